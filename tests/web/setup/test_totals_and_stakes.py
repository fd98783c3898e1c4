"""Carrying on a score from paper, and choosing money play."""

import pytest

from tests.support.stored_games import stored_game

NAMES = {"player_0": "Margaret", "player_1": "Jonathan"}


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("412,350", 412_350),
        ("412.350", 412_350),
        ("412\u202f350", 412_350),
        ("−1’200", -1200),
        ("100,000,000", 100_000_000),
    ],
)
def test_a_total_is_read_as_people_write_it(visitor, typed, total):
    visitor.press("Carry on", NAMES | {"opening_1": typed})
    assert stored_game(visitor).opening == {1: total}


@pytest.mark.parametrize("typed", ["41,23", "1,234.567", "0,500", "12.5", "100,000,001"])
def test_a_total_that_is_no_whole_number_in_range_is_refused(visitor, typed):
    page = visitor.press("Carry on", NAMES | {"opening_1": typed})
    assert f"to 100,000,000, not “{typed}”" in page.error_at("opening_1")
    assert "open" in page.root.one(id="opening").attrs


@pytest.mark.parametrize(("total", "target"), [("99", 100), ("100", None), ("412,350", None)])
def test_totals_past_the_target_go_on_as_a_running_tally(visitor, total, target):
    visitor.press("Carry on", NAMES | {"opening_0": total})
    assert stored_game(visitor).rules.target == target


def test_a_typed_target_that_the_totals_have_passed_is_asked_about(visitor):
    page = visitor.press("Carry on", NAMES | {"opening_0": "1,200", "target": "1,000"})
    assert "reached this already" in page.error_at("target")


def test_each_side_has_a_field_with_its_names(visitor):
    names = NAMES | {"player_2": "Christopher", "player_3": "Christine"}
    page = visitor.press("Start game", names | {"choose": "partnership"})
    labels = [label.text for label in page.root.one(id="opening").all("label")]
    assert labels == ["Margaret & Jonathan", "Christopher & Christine"]
    visitor.press("Carry on", {"opening_0": "40", "opening_2": "55"})
    assert stored_game(visitor).opening_totals == (40, 55)


def test_hollywood_refuses_totals_beside_the_first_of_them(visitor):
    page = visitor.press("Carry on", NAMES | {"opening_1": "40", "hollywood": "y"})
    assert "cannot start from opening totals" in page.error_at("opening_1")


@pytest.mark.parametrize(
    ("typed", "stake", "shown"), [("$0.25", "0.25", "$0.25"), ("0,05 €", "0.05", "€0.05")]
)
def test_a_stake_brings_its_currency(phone, typed, stake, shown):
    phone.start(stake=typed)
    assert stored_game(phone).rules.stake == stake
    assert f"{shown} a point for the difference" in phone.open(f"{phone.game}/rules").text


def test_a_stake_added_during_a_game_brings_its_currency(visitor):
    visitor.start()
    visitor.open(f"{visitor.game}/house-rules")
    visitor.press("Save house rules", {"game_stake": "£2"})
    assert "pays the winner £2.00" in visitor.open(f"{visitor.game}/rules").text


def test_money_is_folded_away_until_a_group_plays_for_it(visitor):
    def is_open(page):
        return "open" in page.control("summary", "Stakes and extra boxes").parent.attrs

    assert not is_open(visitor.page)
    visitor.start(gin_boxes="2")
    assert is_open(visitor.open(f"{visitor.home}new"))


def test_carrying_on_leads_to_the_record_so_far(visitor):
    assert "enter your record so far under Stats" in visitor.page.text
    visitor.start()
    visitor.open(f"{visitor.home}new")
    page = visitor.follow("Enter your record so far")
    assert (page.status, page.url.rpartition("/")[2]) == (200, "earlier-record")
