"""Ending a game early, reopening an old one, moving a tally's rounds, and links to a round."""

import pytest
from playwright.sync_api import expect

from tests.support.outages import reconnect_in_turn, stored_games
from tests.support.phone import gin

GIN = {"outcome": "gin", "by": "Ann", "deadwood": {"Bob": 5}}


def points(**given):
    return {"outcome": "points", "points": given}


def to_ending(player):
    player.from_menu("Game details")
    player.follow("End the game now")


def test_an_early_end_can_be_undone_and_is_not_the_next_games_rule(new_player):
    ann = new_player().start(target=None, round_limit=10)
    ann.play("Ann goes gin", 5)
    to_ending(ann)
    ann.click("Count it as it stands")
    ann.tap("Undo")
    ann.sees("Round 2 · 10 rounds")
    ann.tap("Redo")
    ann.from_menu("New game")
    ann.sees("Gin, 10 rounds")


def test_a_game_that_is_not_counted_is_nobodys_win_and_can_be_resumed(server, ann):
    ann.play("Ann goes gin", 5)
    to_ending(ann)
    ann.click("Do not count it")
    ann.sees_all_saved()
    assert stored_games(server, ann)[0]["abandoned"]
    ann.tap("Resume this game")
    ann.play("Bob goes gin", 1)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        ({"rounds": [points(Ann=5), points(Bob=5)]}, "someone leads"),
        ({"opening": {"Ann": 40}}, "once a round is played"),
        ({"rounds": [GIN], "rules": {"hollywood": True}}, "A Hollywood series cannot"),
        ({"rounds": [GIN], "rules": {"target": None}}, "A running tally has no winner."),
        ({"rounds": [GIN, points(Bob=40) | {"correction": True}]}, "its last line is a correction"),
    ],
)
def test_a_game_that_cannot_be_counted_says_why(new_player, game, reason):
    ann = new_player().open_game({"players": ["Ann", "Bob"]} | game)
    to_ending(ann)
    ann.sees(reason)
    expect(ann.control("Count it as it stands")).to_have_count(0)


def test_undo_asks_before_it_reopens_an_earlier_evenings_game(new_player):
    ann = new_player().start()
    ann.by_http().play(gin(0, 80) | {"entered": "2026-03-14T20:00:00"})
    ann.sees("Ann wins")
    ann.tap("Undo")
    ann.sees("changes the all-time count")
    ann.tap("Leave it as it is")
    ann.sees("Ann wins")
    ann.tap("Undo", "Reopen the game")
    ann.sees_totals(0, 0)


def test_last_nights_rounds_move_to_last_night(own_server, new_player):
    ann = new_player()
    ann.context.clock.set_system_time("2026-03-15T09:00:00")
    ann.start(way="tally")
    bob = new_player().open(ann.game)
    for count in (5, 6):
        ann.play("Ann goes gin", count)
    bob.sees_rounds(2)
    own_server.kill()
    ann.from_menu("Game details")
    expect(ann.page.get_by_label("Date")).to_have_count(0)
    ann.follow("Move rounds to another evening")
    ann.click("Move the rounds")
    ann.sees("2 rounds now belong to 14 Mar 2026.")
    ann.tap("Undo")
    ann.sees("Tonight: Ann +61")
    ann.tap("Redo")
    bob.click("Edit round 1")
    bob.tap("Bob had 5", "7", "Save…")
    reconnect_in_turn(own_server, bob, ann)
    ann.sees_totals(63, 0)
    ann.play("Bob goes gin", 1)
    phone = ann.by_http()
    for day, listed in (("14", "Ann 63 Bob 0"), ("15", "Ann 0 Bob 26")):
        assert listed in phone.open(f"{phone.home}games?from=2026-03-{day}&to=2026-03-{day}").text

    ann.click("Edit round 3")
    ann.follow("Another evening")
    ann.fill(date="2026-03-16")
    ann.click("Move the rounds")
    ann.sees("That evening has not come yet.")


def test_a_tap_on_a_round_of_the_sheet_opens_its_correction(new_player):
    tally = {"players": ["Ann", "Bob"], "rules": {"target": None}, "rounds": [GIN] * 300}
    ann = new_player().open_game(tally)
    bob = new_player().open(f"{ann.game}/sheet")
    bob.follow("Edit round 2")
    bob.sees("Correcting round 2")
    bob.tap("Swap players", "Save…")
    ann.sees_totals("8,970", 30)


def test_a_game_that_ended_early_goes_on_when_its_rounds_or_its_length_change(server, ann):
    for count in (5, 6):
        ann.play("Ann goes gin", count)
    ann.from_menu("Game details")
    ann.fill(note="Typed on the way")
    ann.follow("End the game now")
    ann.click("Count it as it stands")
    ann.change_house_rules(gin_bonus=20, save_as="Usual")
    ann.sees("Ann wins")
    ann.click("Edit round 1")
    ann.tap("Delete")
    ann.sees("Round 2 · to 100")
    ann.tap("Undo")
    ann.change_house_rules(target=150)
    ann.sees("Round 3 · to 150")
    ann.sees_all_saved()
    assert stored_games(server, ann)[0]["note"] == "Typed on the way"
    assert ann.by_http().ask("play/group")["group"]["saved"][0]["rules"]["round_limit"] is None


def test_oklahoma_says_why_it_cannot_begin_after_plain_rounds(ann):
    ann.play("Ann goes gin", 5)
    ann.from_menu("Rules")
    ann.choose_way("oklahoma")
    ann.click("Save and rescore")
    ann.sees("Oklahoma must wait for the next game.")
