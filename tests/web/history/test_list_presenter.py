import pytest

from scorekeeper.store.database.connection import DAY
from scorekeeper.store.games.listing import Dates, ListedGame
from scorekeeper.web.history.list_presenter import describe_dates, describe_time_left, present_game

GAME = ListedGame(
    uid="0" * 16,
    date="",
    note="",
    way="classic",
    variants=["hollywood"],
    sides=["Margaret", "Jonathan"],
    totals=[[1200, 30, 0], [-5, 0, 0]],
    winner=None,
    rounds=1,
    abandoned=False,
    deleted_at=DAY,
    is_tally=False,
    last_date="",
)


def test_a_card_has_the_facts_and_each_columns_total():
    card = present_game(GAME)
    assert card.facts == ["No date", "Hollywood", "1 round"]
    assert [side.totals for side in card.sides] == ["1,200 · 30 · 0", "−5 · 0 · 0"]


@pytest.mark.parametrize(
    ("change", "state", "won"),
    [
        ({}, "unfinished", [False, False]),
        ({"abandoned": True}, "abandoned", [False, False]),
        ({"winner": 0}, "", [True, False]),
    ],
)
def test_a_card_says_how_the_game_stands(change, state, won):
    card = present_game(GAME._replace(**change))
    assert (card.state, [side.won for side in card.sides]) == (state, won)


@pytest.mark.parametrize(("days_later", "left"), [(0, "30 more days"), (29.5, "1 more day")])
def test_the_bin_counts_a_started_day_as_left(days_later, left):
    assert describe_time_left(GAME, DAY + int(days_later * DAY)) == f"Kept for {left}"


@pytest.mark.parametrize(
    ("dates", "words"),
    [
        (Dates(), "All time"),
        (Dates("2026-03-01", ""), "Since 2026-03-01"),
        (Dates("2026-03-01", "2026-03-01"), "2026-03-01"),
        (Dates("2026-03-01", "2026-03-02"), "2026-03-01 to 2026-03-02"),
    ],
)
def test_a_range_of_dates_is_worded(dates, words):
    assert describe_dates(dates) == words
