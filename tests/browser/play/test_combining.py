"""Two phones that both kept score while the server was stopped."""

import pytest

from tests.support.outages import reconnect_in_turn, stored_games

FOUR = ("Ann", "Bob", "Cy", "Dee")


@pytest.fixture
def apart(own_server, ann, bob):
    """Both lose the server after round 1."""
    ann.play("Ann knocks with 2", 15)
    bob.sees_rounds(1)
    own_server.kill()


@pytest.mark.parametrize(
    ("taps", "totals"),
    [
        (["Combine them"], (63, 10)),
        (["Keep the saved sheet"], (63, 0)),
    ],
)
def test_a_round_that_one_phone_missed(own_server, ann, bob, apart, taps, totals):
    ann.enter("Bob knocks with 2", 12)
    for player in (ann, bob):
        player.enter("Ann goes gin", 25)
    reconnect_in_turn(own_server, bob, ann)
    ann.sees("Two phones kept score")
    ann.sees("only on this phone", ".marked")
    ann.sees_totals(63, 10)
    ann.tap(*taps)
    ann.sees_all_saved()
    for player in (ann, bob):
        player.sees_totals(*totals)
    if totals[1]:
        bob.sees("Round 2 was inserted on another phone: Bob knocks with 2, Ann has 12.")


def test_the_phone_that_missed_it_is_asked_nothing(own_server, ann, bob, apart):
    ann.enter("Bob knocks with 2", 12)
    for player in (ann, bob):
        player.enter("Ann goes gin", 25)
    reconnect_in_turn(own_server, ann, bob)
    bob.sees_rounds(3)
    bob.sees("What both phones entered counts once.")
    bob.sees_totals(63, 10)


def test_rounds_are_chosen_one_by_one(own_server, ann, bob, apart):
    ann.enter("Bob knocks with 2", 12)
    bob.enter("Ann goes gin", 25)
    reconnect_in_turn(own_server, bob, ann)
    ann.tap("Choose by round")
    ann.click("Ann goes gin, Bob has 25", "checkbox")
    ann.sees_totals(13, 10)
    ann.tap("Use this sheet")
    bob.sees_totals(13, 10)


@pytest.mark.parametrize(
    ("choice", "total"),
    [("Keep the saved one", 63), ("Replace it with mine", 64), ("Combine…", 114)],
)
def test_one_round_typed_two_ways(own_server, ann, bob, apart, choice, total):
    ann.enter("Ann goes gin", 26)
    bob.enter("Ann goes gin", 25)
    reconnect_in_turn(own_server, bob, ann)
    ann.sees("Saved: Ann goes gin, Bob has 25.\nYours: Ann goes gin, Bob has 26.")
    ann.tap(choice)
    for player in (ann, bob):
        player.sees_totals(total, 0)


def test_a_correction_and_a_new_round_need_no_question(own_server, ann, bob, apart):
    ann.click("Edit round 1")
    ann.tap("Swap players", "Save…")
    bob.enter("Ann goes gin", 25)
    reconnect_in_turn(own_server, bob, ann)
    bob.sees("Round 1 was corrected on another phone, to: Bob knocks with 2, Ann has 15.")
    for player in (ann, bob):
        player.sees_totals(50, 13)


def test_undoing_and_retyping_meets_the_same_correction(own_server, ann, bob, apart):
    ann.tap("Undo")
    ann.enter("Ann knocks with 2", 18)
    bob.click("Edit round 1")
    bob.tap("Bob had 15", "1", "8", "Save…")
    reconnect_in_turn(own_server, bob, ann)
    ann.sees_rounds(1)
    ann.sees_totals(16, 0)


@pytest.mark.parametrize("bobs_table", ["Ann v Cy", "Bob v Dee"])
def test_partners_tables_meet(own_server, new_player, bobs_table):
    ann = new_player().start(*FOUR, way="partnership")
    bob = new_player().open(ann.page.url)
    bob.sees("Which table?")
    own_server.kill()
    ann.tap("Ann v Cy", "No winner")
    bob.tap(bobs_table, "No winner")
    reconnect_in_turn(own_server, bob, ann)
    ann.sees_all_saved()
    (game,) = stored_games(own_server, ann)
    assert (len(game["rounds"]), "in_play" in game) == (
        (0, True) if "Cy" in bobs_table else (1, False)
    )


def test_a_round_with_another_upcard_is_asked_about(own_server, new_player):
    ann = new_player().start(way="oklahoma")
    bob = new_player().open(ann.page.url)
    bob.sees("The upcard")
    own_server.kill()
    bob.tap("Upcard 7♠")
    ann.tap("Upcard 7")
    ann.enter("Ann knocks with 6", 20)
    reconnect_in_turn(own_server, bob, ann)
    ann.sees("Saved: Ann knocks with 6, Bob has 20, upcard 7♠.")
    ann.tap("Keep the saved one")
    bob.sees_totals(28, 0)


def test_both_phones_score_two_rematches(own_server, ann, bob, apart):
    for player in (ann, bob):
        for count in (80, 81):
            player.enter("Ann goes gin", count)
            player.tap("Rematch")
        player.enter("Bob goes gin", 5)
    bob.enter("Bob goes gin", 6)
    reconnect_in_turn(own_server, ann, bob)
    bob.sees_all_saved()
    ann.sees_totals(0, 61)
    assert ann.game == bob.game
    assert [len(game["rounds"]) for game in stored_games(own_server, ann)] == [2, 1, 2]


@pytest.mark.parametrize(("choice", "games"), [("Combine them", [1, 2]), ("Keep them…", [1, 1, 1])])
def test_two_new_games_with_other_rounds_are_asked_about(
    own_server, ann, bob, apart, choice, games
):
    for player, names in ((ann, ("Ann", "Cy")), (bob, ("cy", "Ann"))):
        player.from_menu("New game")
        player.name_players(*names)
    ann.enter("Ann goes gin", 5)
    bob.enter("cy knocks with 1", 4)
    reconnect_in_turn(own_server, ann, bob)
    bob.tap(choice)
    bob.sees_all_saved()
    assert [len(game["rounds"]) for game in stored_games(own_server, ann)] == games
    ann.sees_totals(30, 3 if len(games) == 2 else 0)
