"""A round lands in the game that it was played in, once, and every phone ends up there."""

import datetime

import pytest
from playwright.sync_api import expect

from tests.support.outages import reconnect_in_turn, rounds_by_game, stored_games

FOUR = ("Ann", "Bob", "Cy", "Dee")


def test_two_games_scored_in_one_empty_game_are_kept_as_two(own_server, ann, bob):
    own_server.kill()
    ann.enter("Ann goes gin", 80)
    bob.enter("Bob knocks with 2", 40)
    bob.enter("Bob goes gin", 70)
    reconnect_in_turn(own_server, ann, bob)
    bob.tap("Keep them as two games")
    bob.sees_all_saved()
    bob.sees("All time 1–1")
    assert rounds_by_game(own_server, ann) == [1, 2]


def test_a_round_after_an_end_that_the_phone_missed_moves_to_the_next_game(own_server, ann, bob):
    ann.play("Ann knocks with 2", 15)
    bob.sees_rounds(1)
    own_server.kill()
    bob.enter("Ann goes gin", 90)
    bob.tap("Rematch")
    ann.enter("Bob knocks with 2", 12)
    reconnect_in_turn(own_server, bob, ann)
    ann.tap("Move it to the next game")
    for player in (ann, bob):
        player.sees_totals(0, 10)
    assert rounds_by_game(own_server, ann) == [2, 1]


@pytest.mark.parametrize("what_ann_does", ["ends the game", "starts another"])
def test_a_half_entered_round_stays_and_then_moves_with_one_tap(server, ann, bob, what_ann_does):
    bob.tap("Bob knocks with 2", "1")
    if what_ann_does == "ends the game":
        ann.play("Ann goes gin", 80)
        ann.tap("Rematch")
    else:
        ann.from_menu("New game")
        ann.follow("Gin, to 100 …")
        ann.fill_rules(gin_bonus=20)
        ann.click("Start game")
    bob.sees("These players have begun a new game.")
    bob.tap("2", "Save…", "Move it to the next game")
    ann.sees_totals(0, 10)
    assert rounds_by_game(server, ann)[1:] == [1]


def test_a_game_that_is_kept_apart_takes_no_phone_from_the_rematch(own_server, ann, bob):
    own_server.kill()
    now = datetime.datetime.now().astimezone()
    ann.enter("Ann goes gin", 80)
    bob.context.clock.set_system_time(now - datetime.timedelta(minutes=2))
    bob.enter("Bob goes gin", 90)
    bob.context.clock.set_system_time(now)
    bob.tap("Rematch")
    bob.enter("Ann knocks with 2", 20)
    reconnect_in_turn(own_server, ann, bob)
    bob.tap("Open it", "Keep them as two games")
    bob.sees_all_saved()
    for player in (ann, bob):
        player.sees_totals(18, 0)
    assert rounds_by_game(own_server, ann) == [1, 1, 1]


def test_a_waiting_round_stays_in_its_game_if_the_next_has_other_players(server, ann, bob):
    bob.context.set_offline(True)
    bob.enter("Bob knocks with 2", 12)
    ann.start(*FOUR, way="partnership")
    bob.context.set_offline(False)
    bob.sees_all_saved()
    assert rounds_by_game(server, ann) == [1, 0]


@pytest.mark.parametrize("year", [1970, 2099])
def test_a_phone_whose_clock_is_plainly_wrong_goes_by_the_servers(server, new_player, year):
    ann = new_player()
    ann.context.clock.install(time=f"{year}-06-01T20:00:00")
    ann.start().play("Ann goes gin", 80)
    ann.tap("Rematch")
    ann.play("Bob goes gin", 5)
    games = stored_games(server, ann)
    assert len(games) == 2 and all("2020" < game["date"] < "2099" for game in games)


def test_a_phone_follows_a_game_that_was_started_from_games(ann, bob):
    ann.play("Ann goes gin", 5)
    ann.follow("Games")
    ann.follow("New game")
    ann.name_players("Bob", "Ann")
    bob.sees("This phone has followed them")
    assert bob.game == ann.game


def test_a_code_opens_the_game_that_it_was_shown_in(new_player, ann, bob):
    ann.play("Ann goes gin", 5)
    cy = new_player().open(ann.home).start("Cy", "Dee")
    cy.from_menu("Add a phone")
    bob.open(cy.page.locator("#join").inner_text()).sees("Dee")
    bob.open(ann.home).sees("Dee")


def test_an_unfinished_game_from_an_earlier_evening_shows_its_date(new_player):
    ann = new_player()
    ann.context.clock.set_fixed_time("2026-03-14T20:00")
    ann.start().play("Ann goes gin", 5)
    assert "This game is from" not in ann.page.inner_text("body")
    ann.context.clock.set_fixed_time("2026-03-21T20:00")
    ann.sees("This game is from 14 Mar 2026.")


def test_a_corrected_result_stays_in_view_and_reaches_the_phone_that_moved_on(ann, bob):
    ann.play("Ann goes gin", 80)
    ann.click("Edit round 1")
    bob.tap("Rematch")
    ann.sees("These players have begun a new game.")
    ann.tap("Swap players", "Save…")
    bob.sees("The last game was corrected. Bob won, 105 to 0.")
    ann.context.clock.set_fixed_time(
        datetime.datetime.now().astimezone() + datetime.timedelta(minutes=2)
    )
    for _ in range(2):
        with ann.page.expect_request_finished(lambda request: request.url.endswith("/poll")):
            pass
    ann.sees("Bob won, 105 to 0.", "h2")
    ann.tap("Rematch")
    assert ann.game == bob.game


def test_as_the_last_game_means_the_players_latest(own_server, ann):
    ann.change_house_rules(gin_bonus=30)
    ann.play("Ann goes gin", 80)
    ann.tap("Rematch")
    ann.sees_all_saved()
    ann.start("Ann", "Bob", gin_bonus=25)
    ann.sees("Round 1")
    own_server.kill()
    ann.from_menu("New game")
    ann.name_players("Ann", "Bob")
    ann.enter("Ann goes gin", 10)
    ann.sees_totals(35, 0)


def test_a_rematch_keeps_its_players_through_a_rename(server, new_player, ann, bob):
    ann.play("Ann goes gin", 80)
    bob.sees("Ann wins")
    for player in (ann, bob):
        player.context.set_offline(True)
        player.tap("Rematch")
        player.enter("Bob goes gin", 5)
    laptop = new_player().open(f"{ann.home}players")
    laptop.follow("Bob…")
    laptop.fill(name="Robert")
    laptop.click("Save player")
    for player in (ann, bob):
        player.context.set_offline(False)
        player.sees_all_saved()
    assert [game["players"] for game in stored_games(server, ann)] == [["Ann", "Robert"]] * 2


def test_discarding_a_refused_table_leaves_the_other_phones_table(server, new_player):
    ann = new_player().start(*FOUR, way="partnership")
    bob = new_player().open(ann.page.url)
    ann.tap("Ann v Cy", "Ann goes gin", "5")
    bob.page.get_by_role("button", name="· Change").click()
    bob.tap("Ann v Dee…", "Bob v Cy")
    bob.play("Bob goes gin", 9)
    ann.sees("Waiting for the other table")
    ann.tap("Save…", "Discard mine")
    ann.sees_all_saved()
    (game,) = stored_games(server, ann)
    assert (game["rounds"], game["in_play"]["finished"]["1"]["by"]) == ([], "Bob")


def test_an_undo_of_one_rule_leaves_another_phones_change_of_another(server, ann, bob):
    ann.change_house_rules(gin_bonus=20)
    bob.sees("gin 20")
    ann.context.set_offline(True)
    ann.tap("Undo")
    bob.change_house_rules(undercut_bonus=10)
    ann.context.set_offline(False)
    ann.sees_all_saved()
    ((gin, undercut),) = [
        (game["rules"]["gin_bonus"], game["rules"]["undercut_bonus"])
        for game in stored_games(server, ann)
    ]
    assert (gin, undercut) == (25, 10)


def test_a_round_for_an_abandoned_game_is_kept_and_asked_about(server, ann, bob):
    bob.context.set_offline(True)
    bob.enter("Bob goes gin", 5)
    ann.by_http().set(abandoned=True)
    bob.context.set_offline(False)
    bob.sees("This game was abandoned on another phone")
    assert rounds_by_game(server, ann) == [0]
    bob.tap("Resume this game")
    ann.sees_totals(0, 30)
    expect(ann.control("Ann goes gin")).to_be_visible()
