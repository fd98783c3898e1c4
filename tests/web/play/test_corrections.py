"""Corrections as the server takes them, and taking changes back on its own pages."""

import pytest
from sqlalchemy import func, select

from scorekeeper.store.models.games import GameRow
from tests.support.phone import change, gin, knock

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def two_rounds_in(phone):
    phone.start()
    phone.play(knock(0, 6, 15), gin(1, 12))


def test_undo_names_what_it_took_back_and_offers_redo(phone):
    assert "Took back round 2: Bob goes gin, Ann has 12." in phone.press("Undo").text
    assert phone.press("Undo").totals == [0, 0]
    assert [phone.press("Redo").totals for _ in range(2)] == [[9, 0], [9, 37]]
    assert "Redone. Round 2 entered: Bob goes gin, Ann has 12." in phone.page.text
    assert "Undo Redo" not in phone.page.text


def test_undo_sent_twice_takes_back_one_round(phone):
    page = phone.page
    assert [phone.press("Undo", on=page).totals for _ in range(2)] == [[9, 0], [9, 0]]


def test_undo_from_a_stale_page_leaves_what_its_author_did_not_see(phone, other_phone):
    other_phone.open(phone.game)
    phone.play(knock(0, 1, 3))
    page = other_phone.press("Undo")
    assert (page.totals, "nothing was taken back" in page.text) == ([11, 37], True)


def test_an_edit_can_end_a_game_early_and_reopen_it(phone):
    page = phone.correct(1, gin(0, 80))
    assert "Ann wins in 1 round" in page.text
    assert "2 After the end, not counted" in page.text
    assert "Round 3 · to 100" in phone.correct(1, gin(0, 8)).text


def test_a_deleted_round_comes_back_in_its_place_with_undo(phone):
    assert "1 Bob went gin" in phone.correct(1, None).text
    assert "1 Ann knocked, +9 15 − 6 Ann 9 Bob 0 2 Bob went gin" in phone.press("Undo").text


def test_house_rules_are_corrected_mid_game(phone):
    assert phone.set(rules={"gin_bonus": 20}).totals == [9, 32]
    assert "you score 20 plus" in phone.follow("Rules").text
    phone.open(phone.game)
    assert "Took back: Gin bonus: 20." in phone.press("Undo").text


def test_house_rules_that_make_a_round_impossible_are_refused_by_its_number(phone):
    refusal = phone.send(change(rules={"knock_limit": 5})).json["refusal"]
    assert "Round 1: Ann cannot knock with 6" in refusal["message"]


def test_changes_are_listed_with_old_and_new_and_can_be_taken_back(phone):
    phone.correct(1, knock(0, 6, 20))
    phone.play(knock(1, 2, 4))
    phone.follow("Sheet")
    listed = phone.follow("Changes")
    assert "Old: Ann knocks with 6, Bob has 15 New: Ann knocks with 6, Bob has 20" in listed.text

    def take_back(place):
        action = list(listed.root.all("form"))[place].attrs["action"]
        return phone.client.post(action, data=listed.submission("Take")[2], follow_redirects=True)

    assert "Take back the later change first" in take_back(3).text
    take_back(1)
    assert phone.open(phone.game).totals == [9, 39]


def test_a_long_tally_is_scored_from_a_checkpoint_and_stays_right(phone, database):
    phone.start(way="tally")
    phone.play(*[knock(0, 1, 3)] * 45)
    with database.reading() as connection:
        assert connection.scalar(select(func.count(GameRow.checkpoint))) == 1
    assert phone.correct(2, knock(0, 1, 13)).totals == [100, 0]
    assert [phone.press("Undo").totals[0] for _ in range(30)] == list(range(90, 30, -2))


def test_taking_back_a_deletion_puts_the_round_behind_the_one_it_followed(phone):
    phone.play(knock(0, 1, 3))
    deletion = phone.correct(2, None).submission("Undo")[2]
    phone.save(change(round={"outcome": "draw"}) | {"position": 1})
    path = f"{phone.game}/changes/{deletion['change']}/take-back"
    phone.client.post(path, data={"csrf_token": deletion["csrf_token"]})
    assert "3 Bob went gin" in phone.open(phone.game).text


def test_undo_of_an_oklahoma_table_names_that_table(phone):
    phone.start("Ann", "Bob", "Cy", "Dee", way="partnership", oklahoma=True)
    phone.save(change(deal={"upcards": {"0": {"upcard": 7}}}))
    phone.save(
        change(deal=phone.page.game["deal"] | {"finished": {"0": gin(0, None, 20) | {"upcard": 7}}})
    )
    assert "Took back: Ann goes gin, Cy has 20, upcard 7." in phone.press("Undo").text


def test_an_earlier_rounds_upcard_is_not_this_rounds(phone):
    phone.start(way="oklahoma")
    dealt = {"upcards": {"0": {"upcard": 7}}}
    first = phone.save(change(deal=dealt)).submission("Undo")[2]["change"]
    phone.save(change(round=knock(0, 1, 3) | {"upcard": 7}, deal={}), change(deal=dealt))
    phone.post(f"{phone.game}/changes/{first}/take-back")
    assert "That was for round 1." in phone.open(phone.game).text
    assert phone.page.game["deal"] == dealt
