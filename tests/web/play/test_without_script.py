"""Plain gin with JavaScript off. A form's round counts once, and never over another's."""

import pytest

from tests.support.phone import gin, knock

DRAW = {"by": "nobody"}


def enter(phone, by, count, other, on=None, **more):
    return phone.press("Save round", {"by": by, "knock": count, "other": other} | more, on=on)


def test_a_round_sent_twice_counts_once(phone):
    form = phone.start()
    for _ in range(2):
        page = phone.press("Save round", {"by": "0", "knock": "6", "other": "15"}, on=form)
    assert page.totals == [9, 0]


def test_a_stale_token_hands_the_entry_back_to_send_again(phone):
    phone.start()
    phone.client.delete_cookie("scorekeeper_session")
    typed = {"by": "1", "knock": "0", "other": "0"}
    assert "nothing was saved yet" in phone.press("Save round", typed).text
    assert phone.press("Send it again").totals == [0, 25]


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


@pytest.mark.parametrize(
    ("count", "more", "totals"),
    [
        (6, {}, [9, 0]),
        (0, {}, [40, 0]),
        (0, {"big_gin": "y"}, [46, 0]),
        ("", {"big_gin": "y"}, [46, 0]),
    ],
)
def test_each_way_of_going_out_is_scored(phone, count, more, totals):
    phone.start()
    assert enter(phone, 0, count, 15, **more).totals == totals


def test_equal_rounds_in_a_row_both_count(phone):
    phone.start()
    assert [enter(phone, 0, 6, 15).totals for _ in range(2)] == [[9, 0], [18, 0]]


def test_a_late_copy_of_an_undone_form_does_not_bring_its_round_back(phone):
    form = phone.start()
    enter(phone, 0, 6, 15)
    phone.press("Undo")
    assert enter(phone, 0, 6, 15, on=form).totals == [0, 0]


@pytest.mark.parametrize(
    ("count", "other", "field", "message"),
    [
        ("14", "20", "knock", "Ann cannot knock with 14: the limit is 10."),
        ("", "20", "knock", "Ann's deadwood is missing."),
        ("5", "99", "other", "Bob's deadwood cannot be 99. A hand holds 0 to 98."),
        ("5", "many", "other", "Bob's deadwood must be a whole number, not “many”."),
        ("5", "", "other", "Bob's deadwood is missing."),
    ],
)
def test_an_impossible_round_is_refused_beside_its_cause_and_kept(
    phone, count, other, field, message
):
    phone.start()
    page = enter(phone, 0, count, other)
    assert (page.status, page.error_at(field)) == (422, message)
    assert (page.value("knock"), page.value("other")) == (count, other)


def test_a_form_that_missed_another_phones_round_shows_it_and_keeps_its_own(phone, other_phone):
    other_phone.open(phone.start().url)
    phone.play(knock(0, 6, 15))
    page = enter(other_phone, 0, 6, 16)
    assert "changed on another phone" in page.text and "Ann knocked, +9" in page.text
    assert other_phone.press("Save round").totals == [19, 0]


def test_a_round_for_a_game_that_has_ended_meanwhile_is_still_shown(phone, other_phone):
    other_phone.open(phone.start().url)
    phone.play(gin(0, 90))
    page = enter(other_phone, 1, 2, 12)
    assert "This game is over" in page.text
    assert (page.totals, page.value("other")) == ([115, 0], "12")


@pytest.mark.parametrize("way", ["oklahoma", "three", "partnership", "penalty", "melds"])
def test_other_ways_can_be_read_and_say_that_they_need_javascript(phone, way):
    phone.start(way=way)
    text = phone.play({"outcome": "points", "points": {"0": 7}}).text
    assert "+7" in text and "need JavaScript" in text and "Save round" not in text
