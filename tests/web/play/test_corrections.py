"""Undo, edits and house rules, through plain forms."""

import pytest
from sqlalchemy import func, select

from scorekeeper.store.models import GameRow
from tests.support.phone import change, gin, knock

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def two_rounds_in(phone):
    phone.start()
    phone.play(knock(0, 6, 15), gin(1, 12))


def edit(phone, number, typed, button="Save round"):
    phone.open(phone.game)
    phone.follow(f"Edit round {number}")
    return phone.press(button, typed)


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


def test_the_edit_form_is_filled_in_and_saving_rescores(phone):
    form = phone.follow("Edit round 1")
    assert (form.value("knock"), form.value("other")) == ("6", "15")
    assert phone.press("Save round", {"deadwood.1": "0"}).totals == [0, 68]


def test_a_bad_edit_is_refused_beside_its_field_and_kept(phone):
    page = edit(phone, 1, {"knock": "14", "other": "20"})
    assert page.error_at("knock") == "Ann cannot knock with 14: the limit is 10."
    assert (page.status, page.value("other")) == (422, "20")


def test_an_edit_can_end_a_game_early_and_reopen_it(phone):
    page = edit(phone, 1, {"outcome": "gin", "deadwood.0": "", "deadwood.1": "80"})
    assert "Ann wins in 1 round" in page.text
    assert "2 After the end, not counted" in page.text
    assert "Round 3 · to 100" in edit(phone, 1, {"other": "8"}).text


def test_a_round_is_inserted_once_however_often_the_form_is_sent(phone):
    phone.follow("Edit round 2")
    form = phone.follow("Insert")
    for _ in range(2):
        page = phone.press("Save round", {"outcome": "points", "points.0": "-4"}, on=form)
    assert page.totals == [5, 37]
    assert "2 Points Ann 5 −4 Bob 0 3 Bob went gin" in page.text


def test_a_deleted_round_comes_back_in_its_place_with_undo(phone):
    assert "1 Bob went gin" in edit(phone, 1, {}, "Delete round").text
    assert "1 Ann knocked, +9 6 against 15 Ann 9 Bob 0 2 Bob went gin" in phone.press("Undo").text


@pytest.mark.parametrize("button", ["Save round", "Delete round"])
def test_a_stale_form_shows_the_newer_round_before_it_changes_it(phone, other_phone, button):
    other_phone.open(phone.game)
    other_phone.follow("Edit round 1")
    edit(phone, 1, {"deadwood.1": "20"})
    page = other_phone.press(button, {"deadwood.1": "30"})
    assert "Someone changed this round meanwhile" in page.text
    assert "Bob has 20" in page.text
    assert phone.open(phone.game).totals == [14, 37]
    assert other_phone.press(button).totals == [24 if button == "Save round" else 0, 37]


def test_an_edit_of_a_removed_round_is_kept_and_can_be_put_back(phone, other_phone):
    other_phone.open(phone.game)
    other_phone.follow("Edit round 1")
    edit(phone, 1, {}, "Delete round")
    assert "Someone removed" in other_phone.press("Save round", {"deadwood.1": "30"}).text
    assert "1 Ann knocked, +24 6 against 30" in other_phone.press("Save round").text


def test_house_rules_are_corrected_mid_game(phone):
    phone.open(f"{phone.game}/house-rules")
    assert phone.press("Save house rules", {"gin_bonus": "20"}).totals == [9, 32]
    assert "you score 20 plus" in phone.follow("Rules").text
    phone.open(phone.game)
    assert "Took back: Gin bonus: 20." in phone.press("Undo").text


def test_house_rules_that_make_a_round_impossible_are_refused_by_its_number(phone):
    phone.open(f"{phone.game}/house-rules")
    page = phone.press("Save house rules", {"knock_limit": "5"})
    assert "Round 1: Ann cannot knock with 6" in page.text
    assert page.value("knock_limit") == "5"


def test_stale_house_rules_do_not_replace_newer_ones_unseen(phone, other_phone):
    other_phone.open(f"{phone.game}/house-rules")
    phone.open(f"{phone.game}/house-rules")
    phone.press("Save house rules", {"gin_bonus": "20"})
    assert "meanwhile" in other_phone.press("Save house rules", {"target": "150"}).text
    assert other_phone.press("Save house rules").game["rules"]["target"] == 150


def test_changes_are_listed_with_old_and_new_and_can_be_taken_back(phone):
    edit(phone, 1, {"deadwood.1": "20"})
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
    phone.follow("Earlier rounds")
    phone.follow("Edit round 2")
    assert phone.press("Save round", {"deadwood.1": "13"}).totals == [100, 0]
    assert [phone.press("Undo").totals[0] for _ in range(30)] == list(range(90, 30, -2))


def test_a_preset_leaves_the_target_and_the_stake_alone(phone):
    phone.start(target="250", stake="0.05")
    phone.open(f"{phone.game}/house-rules")
    phone.press("Traditional")
    rules = phone.press("Save house rules").game["rules"]
    assert (rules["target"], rules["stake"], rules["gin_bonus"]) == (250, "0.05", 20)


@pytest.mark.parametrize(("number", "by", "totals"), [(1, "1", [0, 46]), (2, "0", [46, 0])])
def test_changing_only_who_went_out_swaps_the_players(phone, number, by, totals):
    assert edit(phone, number, {"by": by}).totals == totals


def test_a_knock_becomes_gin_without_clearing_its_count(phone):
    assert edit(phone, 1, {"outcome": "gin"}).totals == [40, 37]


def test_taking_back_a_deletion_puts_the_round_behind_the_one_it_followed(phone):
    phone.play(knock(0, 1, 3))
    deletion = edit(phone, 2, {}, "Delete round").submission("Undo")[2]
    phone.follow("Edit round 1")
    phone.follow("Insert")
    phone.press("Save round", {"outcome": "draw"})
    path = f"{phone.game}/changes/{deletion['change']}/take-back"
    phone.client.post(path, data={"csrf_token": deletion["csrf_token"]})
    assert "3 Bob went gin" in phone.open(phone.game).text


def test_undo_of_an_oklahoma_table_names_that_table(phone):
    phone.start("Ann", "Bob", "Cy", "Dee", way="partnership", oklahoma="y")
    phone.save(change(deal={"upcards": {"0": {"upcard": 7}}}))
    phone.follow("Ann v Cy")
    phone.press("Save round", {"outcome": "gin", "by": "0", "other": "20"})
    assert "Took back: Ann goes gin, Cy has 20, upcard 7." in phone.press("Undo").text
