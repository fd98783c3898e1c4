"""Each way of play, scored with plain forms alone."""

import pytest

from tests.support.phone import gin

PLAYERS = ("Ann", "Bob", "Cy", "Dee")
DRAW = {"outcome": "draw"}


def test_a_round_sent_twice_counts_once(phone):
    form = phone.start()
    for _ in range(2):
        page = phone.press("Save round", {"by": "0", "knock": "6", "other": "15"}, on=form)
    assert page.totals == [9, 0]


def test_a_stale_token_hands_the_entry_back_to_send_again(phone):
    phone.start()
    phone.client.delete_cookie("scorekeeper_session")
    gin = {"outcome": "gin", "by": "1", "other": "0"}
    assert "nothing was saved yet" in phone.press("Save round", gin).text
    assert phone.press("Send it again").totals == [0, 25]


def test_oklahoma_asks_for_the_upcard_and_holds_the_knock_to_it(phone):
    phone.start(way="oklahoma")
    page = phone.press("Save round", {"by": "0", "knock": "5", "other": "10"})
    assert page.error_at("upcard") == "In Oklahoma, a knock or gin needs the upcard."
    page = phone.press("Save round", {"upcard": "4", "spade": "y"})
    assert page.error_at("knock") == "Ann cannot knock with 5: the limit is 4."
    assert phone.press("Save round", {"knock": "4"}).totals == [12, 0]


def test_three_players_can_choose_who_plays(phone):
    phone.start(*PLAYERS[:3], way="three")
    page = phone.press("Save round", {"outcome": "gin", "by": "2", "other": "10"})
    assert page.error_at("against") == "Choose the player who faced Cy."
    assert "Ann deals 0 needs 100 Bob sits out" in phone.press("Save round", {"against": "1"}).text


def test_partners_enter_a_table_at_a_time_and_edit_both_together(phone):
    phone.start(*PLAYERS, way="partnership")
    phone.follow("Bob v Dee")
    phone.press("Save round", DRAW)
    phone.follow("Ann v Cy")
    assert phone.press("Save round", {"by": "2", "knock": "3", "other": "9"}).totals == [0, 6]
    phone.follow("Edit round 1")
    table = {"outcome": "gin", "by": "1", "against": "3", "other": "2"}
    page = phone.press("Save round", {f"tables.1.{name}": v for name, v in table.items()})
    assert page.totals == [21, 0]


def test_penalty_scoring_asks_for_every_opponent(phone):
    phone.start(*PLAYERS[:3], way="penalty")
    page = phone.press("Save round", {"by": "1", "knock": "4", "deadwood.0": "9"})
    assert page.error_at("deadwood.2") == "Cy's deadwood is missing."
    assert phone.press("Save round", {"deadwood.2": "20"}).totals == [-5, 10, -16]


@pytest.mark.parametrize(
    ("sets", "told"), [("3", "Round to Ann, +36"), ("5", "a set has three or four")]
)
def test_meld_scoring_asks_for_each_players_counts(phone, sets, told):
    phone.start(way="melds")
    counts = {"0.runs": "3", "0.sets": sets, "0.deadwood": "9"}
    counts |= {"1.runs": "0", "1.sets": "0", "1.deadwood": "60"}
    assert told in phone.press("Save round", {f"hands.{n}": v for n, v in counts.items()}).text


def test_a_phone_returns_to_its_own_players_game(phone, other_phone):
    own = phone.start().url
    other_phone.open(phone.home)
    other_phone.start("Cy", "Dee")
    other_phone.press("Save round", DRAW)
    assert phone.open(phone.home).url == own


def test_a_game_with_no_rounds_takes_the_date_of_its_first(phone):
    phone.start(now="2026-03-14T20:00")
    phone.press("Save round", DRAW | {"now": "2026-03-21T20:00"})
    assert phone.client.get(f"{phone.game}/export.json").json["games"][0]["date"] == "2026-03-21"


def test_a_round_for_a_game_that_has_ended_meanwhile_moves_to_the_next(phone, other_phone):
    phone.start()
    other_phone.open(phone.game)
    phone.play(gin(0, 90))
    other_phone.press("Save round", {"by": "1", "knock": "2", "other": "12"})
    assert other_phone.press("Move it to the next game").totals == [0, 10]
    assert phone.open(phone.game).totals == [115, 0]
