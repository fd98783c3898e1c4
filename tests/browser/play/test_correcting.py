"""Correcting on the keypad, with the server stopped throughout."""

import pytest
from playwright.sync_api import expect

from tests.support.outages import stored_games

FOUR = ("Ann", "Bob", "Cy", "Dee")


@pytest.fixture
def two_rounds_in(own_server, ann):
    ann.play("Ann knocks with 3", 9)
    ann.play("Bob goes gin", 12)
    own_server.kill()
    return ann


def arrives_as(server, player, *totals):
    """A phone that never saw the game finds the same totals."""
    player.sees_totals(*totals)
    server.start()
    player.sees_all_saved()
    player.page.evaluate("localStorage.clear()")
    player.page.reload()
    player.sees_totals(*totals)


def test_an_inserted_round_shows_the_new_totals(two_rounds_in):
    ann = two_rounds_in
    ann.click("Edit round 1")
    ann.tap("Insert before", "Ann goes gin", "5")
    ann.sees("The totals become 36 and 37.")


def test_the_result_shows_before_save(own_server, two_rounds_in):
    ann = two_rounds_in
    ann.click("Edit round 1")
    ann.sees("Correcting round 1")
    ann.tap("Bob had 9", "1", "Back", "Bob had 9", "2", "3")
    ann.sees("The totals become 20 and 37.")
    ann.sees_totals(6, 37)
    ann.tap("Save: Ann +20…")
    ann.sees("Round 1 is now: Ann knocks with 3, Bob has 23.")
    arrives_as(own_server, ann, 20, 37)


@pytest.mark.parametrize("taps", [["Swap players"], ["Ann went out", "Bob knocks with 3"]])
def test_changing_who_went_out_swaps_the_players(own_server, two_rounds_in, taps):
    two_rounds_in.click("Edit round 1")
    two_rounds_in.tap(*taps, "Save: Bob +6")
    arrives_as(own_server, two_rounds_in, 0, 43)


def test_the_other_name_and_back_keeps_a_gins_deadwood(two_rounds_in):
    ann = two_rounds_in
    ann.click("Edit round 2")
    ann.tap("Bob went out", "Ann goes gin", "Ann went out", "Bob goes gin")
    expect(ann.control("Ann had 12")).to_be_visible()
    ann.tap("Big gin", "Save: Bob +43")


def test_a_round_becomes_another_kind(own_server, two_rounds_in):
    ann = two_rounds_in
    ann.click("Edit round 1")
    ann.tap("Knocked with 3", "No winner", "Save: no points")
    ann.click("Edit round 1")
    ann.tap("No winner", "Points", "5", "Next", "Save…")
    ann.click("Edit round 1")
    ann.tap("Bob 0", "8", "Save…")
    arrives_as(own_server, ann, 5, 45)


def test_insert_delete_undo_and_redo_to_any_depth(own_server, two_rounds_in):
    ann = two_rounds_in
    ann.click("Edit round 2")
    ann.tap("Insert before")
    ann.enter("Ann goes gin", 1)
    ann.sees("Inserted round 2: Ann goes gin, Bob has 1.")
    ann.click("Edit round 1")
    ann.tap("Delete")
    ann.sees("Deleted round 1: Ann knocks with 3, Bob has 9.")
    for told, totals in [
        ("Put back round 1: Ann knocks with 3", (32, 37)),
        ("Took back round 2: Ann goes gin", (6, 37)),
        ("Took back round 2: Bob goes gin", (6, 0)),
        ("Took back round 1: Ann knocks with 3", (0, 0)),
    ]:
        ann.tap("Undo")
        ann.sees(told, "#notice")
        ann.sees_totals(*totals)
    expect(ann.control("Undo")).to_be_disabled()
    ann.tap("Redo", "Redo")
    ann.sees("Put back round 2: Bob goes gin", "#notice")
    arrives_as(own_server, ann, 6, 37)
    ann.tap("Redo", "Redo")
    ann.sees("Deleted round 1", "#notice")
    ann.sees_totals(26, 37)
    expect(ann.control("Redo")).to_be_disabled()


def test_a_waiting_table_and_a_whole_round_of_partners(own_server, new_player):
    ann = new_player().start(*FOUR, way="partnership")
    own_server.kill()
    ann.tap("Ann v Cy")
    ann.enter("Ann goes gin", 20)
    ann.click("Edit the table that has finished")
    ann.tap("Cy had 20", "5", "Save…")
    ann.enter("Dee knocks with 2", 12)
    ann.sees_totals(20, 0)
    ann.click("Edit round 1")
    ann.tap("Bob v Dee", "Swap players", "Save: Ann & Bob +40")
    ann.click("Edit round 1")
    ann.tap("Insert before", "Bob v Dee", "No winner")
    ann.enter("Cy goes gin", 0)
    arrives_as(own_server, ann, 40, 25)


def test_another_pair_of_three_players(own_server, new_player):
    ann = new_player().start(*FOUR[:3], way="three")
    own_server.kill()
    ann.enter("Bob knocks with 5", 25)
    ann.click("Edit round 1")
    ann.tap("Ann v Bob", "Ann deals to Cy", "Save: Cy +20")
    ann.sees("Bob sat out", "#sheet")
    arrives_as(own_server, ann, 0, 0, 20)


def test_an_upcard_that_forbids_the_knock_cannot_be_saved(own_server, new_player):
    ann = new_player().start(way="oklahoma")
    own_server.kill()
    ann.tap("Upcard 7")
    ann.enter("Ann knocks with 6", 16)
    ann.click("Edit round 1")
    ann.tap("Upcard 7", "Upcard 4")
    ann.sees("The knock limit is 4.")
    expect(ann.control("Save…")).to_be_disabled()
    ann.tap("Upcard 4", "Upcard 8♠", "Save: Ann +20")
    arrives_as(own_server, ann, 20, 0)


def test_penalty_scoring_and_meld_scoring(own_server, new_player):
    ann = new_player().start(*FOUR[:3], way="penalty")
    bob = new_player().start(way="melds")
    own_server.kill()
    ann.tap("Cy went out")
    ann.enter("Cy knocks with 4", 14, 20)
    ann.click("Edit round 1")
    ann.tap("Cy went out", "Ann went out", "Bob had 20", "9", "Save…")
    bob.tap("4", "3", "1", "2", "Next", "0", "3", "4", "0", "Save…")
    bob.click("Edit round 1")
    bob.tap("Bob has…", "3", "3", "9", "Save…")
    bob.sees_totals(43, 36)
    arrives_as(own_server, ann, 10, -5, -10)
    bob.sees_all_saved()
    assert stored_games(own_server, bob)[0]["rounds"][0]["hands"]["Bob"]["runs"] == 3


def test_undo_of_an_oklahoma_table_names_that_table(new_player):
    ann = new_player()
    rules = {"preset": "partnership", "oklahoma": True}
    ann.open_game({"players": FOUR, "rules": rules})
    ann.tap("Ann v Cy", "Upcard 7")
    ann.play("Ann goes gin", 20)
    ann.tap("Undo")
    ann.sees("Took back: Ann goes gin, Cy has 20, upcard 7.", "#notice")
