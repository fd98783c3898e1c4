"""Another phone changes the game while this one is in the middle of something."""

import pytest
from playwright.sync_api import expect

from tests.support.outages import stored_games

FOUR = ("Ann", "Bob", "Cy", "Dee")


def test_the_last_round_is_not_entered_again_in_the_rematch(server, ann, bob):
    ann.play("Ann goes gin", 80)
    ann.tap("Rematch")
    bob.sees("The next game has begun.")
    bob.enter("Ann goes gin", 80)
    bob.tap("Count it once")
    bob.sees_totals(0, 0)
    assert [len(game["rounds"]) for game in stored_games(server, ann)] == [1, 0]


@pytest.mark.parametrize(
    ("choice", "total"), [("Keep the saved one", 24), ("Replace it with mine", 7)]
)
def test_a_correction_does_not_silently_replace_another(ann, bob, choice, total):
    ann.play("Ann knocks with 6", 23)
    ann.click("Edit round 1")
    bob.click("Edit round 1")
    bob.tap("Bob had 23", "3", "0", "Save…")
    ann.sees_totals(24, 0)
    ann.tap("Bob had 23", "1", "3", "Save…")
    ann.sees("Saved: Ann knocks with 6, Bob has 30.\nYours: Ann knocks with 6, Bob has 13.")
    ann.tap(choice)
    ann.sees_rounds(1)
    bob.sees_totals(total, 0)


def test_deleting_a_waiting_table_never_takes_a_later_rounds(new_player):
    ann = new_player().start(*FOUR, way="partnership")
    ann.tap("Ann v Cy")
    ann.play("Ann goes gin", 20)
    bob = new_player().open(ann.page.url)
    ann.click("Edit the table that has finished")
    bob.play("Dee knocks with 2", 12)
    bob.tap("Ann v Dee")
    bob.play("Ann goes gin", 7)
    ann.sees("Dee has 7", "#sheet")
    ann.sees_totals(35, 0)
    ann.tap("Delete")
    ann.sees("Nothing was deleted")
    expect(ann.control("Edit the table that has finished")).to_be_visible()


def test_a_begun_round_keeps_an_upcard_that_another_phone_takes_back(new_player):
    ann = new_player().start(way="oklahoma")
    ann.tap("Upcard 7", "Ann knocks with 3", "9")
    ann.sees_all_saved()
    bob = new_player().open(ann.page.url)
    bob.tap("Undo")
    ann.sees("Taken back on another phone")
    ann.tap("Save…")
    bob.sees_totals(6, 0)


def test_a_game_of_another_way_of_play_is_no_twin(server, ann, bob):
    ann.play("Ann goes gin", 80)
    bob.sees("Ann wins")
    bob.context.set_offline(True)
    bob.tap("Rematch")
    bob.enter("Bob knocks with 2", 12)
    ann.start(way="melds")
    bob.context.set_offline(False)
    bob.sees_rounds(1)
    games = stored_games(server, ann)
    kinds = [(game["rules"]["scoring"], len(game["rounds"])) for game in games]
    assert sorted(kinds) == [("classic", 1), ("classic", 1), ("melds", 0)]


def test_what_waits_for_a_deleted_game_can_be_discarded(ann, bob):
    bob.context.set_offline(True)
    bob.enter("Bob goes gin", 5)
    ann.delete_game(ann.game)
    bob.context.set_offline(False)
    bob.sees("This game is in the bin.")
    bob.tap("Discard mine")
    bob.sees_all_saved()


def test_the_same_round_is_asked_about_after_an_undo_too(ann, bob):
    ann.play("Ann knocks with 6", 23)
    bob.sees_rounds(1)
    bob.context.set_offline(True)
    bob.enter("Bob goes gin", 5)
    bob.tap("Undo")
    bob.enter("Ann knocks with 6", 23)
    bob.tap("Count it once")
    bob.sees_totals(17, 0)


def test_a_change_of_rules_is_announced_on_coming_back_from_another_page(ann, bob):
    ann.play("Ann goes gin", 7)
    ann.from_menu("Add a phone")
    bob.change_house_rules(gin_bonus=50)
    ann.page.go_back()
    ann.sees_totals(57, 0)
    ann.sees("rules", "#notice")
