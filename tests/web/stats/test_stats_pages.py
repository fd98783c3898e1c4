"""Periods, the ranking, records, players' pages and a couple's earlier record."""

import datetime
import json
import time

import pytest

from scorekeeper.gin.evenings import evening_of
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.groups import list_groups
from scorekeeper.store.statistics.rivalries import wins_by_side
from scorekeeper.web.stats.period_form import dates_of
from tests.web.money.staked import game, player_id

pytestmark = pytest.mark.both_databases


def stats(phone):
    return phone.open(f"{phone.home}stats")


@pytest.mark.parametrize(
    ("period", "now", "dates"),
    [
        ("tonight", "2028-02-14T21:00", ("2028-02-14", "2028-02-14")),
        ("tonight", "2028-01-01T00:30", ("2027-12-31", "2027-12-31")),
        ("tonight", "2028-02-15T05:00", ("2028-02-15", "2028-02-15")),
        ("month", "2028-02-14T21:00", ("2028-02-01", "2028-02-29")),
        ("year", "2028-02-14T21:00", ("2028-01-01", "2028-12-31")),
    ],
)
def test_a_period_has_these_dates(period, now, dates):
    assert dates_of(period, evening_of(datetime.datetime.fromisoformat(now))) == dates


def test_each_period_is_one_tap_and_tonight_survives_midnight(phone):
    days = ("2025-12-31", "2026-01-05", "2026-03-01", "2026-03-14")
    phone.import_games(*(game("Ann", "Bob", 10, day) for day in days))
    stats(phone)
    for label, won in (("Tonight", 1), ("This month", 2), ("This year", 3), ("All time", 4)):
        assert f"Ann {won} – 0" in phone.press(label, {"now": "2026-03-15T00:40:00"}).text
    phone.press("Tonight", {"now": "2026-03-15T00:40:00"})
    assert "Games won 100% 1 of 1 game" in phone.follow("More on Ann").text


def test_those_with_few_games_are_listed_apart(phone):
    games = [game("Cy", "Dee", 5), *[game("Ann", "Bob", 5)] * 12, *[game("Bob", "Ann", 5)] * 3]
    phone.import_games(*games, game("Eve", "Fay", 5), {"players": ["Gil", "Ann"]})
    assert (
        "1. Ann 12 3 80% 2. Bob 3 12 20% Too few games to rank "
        "Cy 1 0 100% Eve 1 0 100% Dee 0 1 0% Fay 0 1 0% Gil 0 0 –"
    ) in stats(phone).text


def test_of_equal_games_the_one_played_first_holds_the_record(phone):
    def won_by(name, other, date):
        gin = {"outcome": "gin", "by": name, "deadwood": {other: 80}}
        return {"players": ["Ann", "Bob"], "date": date, "rounds": [gin]}

    phone.import_games(won_by("Ann", "Bob", "2026-03-02"))
    phone.import_games(won_by("Bob", "Ann", "2026-03-01"))
    text = stats(phone).text
    assert "Biggest round: 105 points Bob · 1 Mar 2026" in text
    assert "Shortest game: 1 round Bob · 1 Mar 2026" in text


def test_opening_totals_count_for_all_time_only(phone):
    rounds = [
        {"outcome": "gin", "by": "Ann", "deadwood": {"Bob": 5}, "entered": f"{day}T20:00:00"}
        for day in ("2026-03-14", "2026-04-02")
    ]
    opening = {"Ann": 412_350, "Bob": 398_000}
    phone.import_games(game("Ann", "Bob", 1, target=None) | {"rounds": rounds, "opening": opening})
    assert "Ann 412,410 – 398,000 Points Bob" in stats(phone).text
    assert "Ann 30 – 0" in phone.press("Tonight", {"now": "2026-04-02T22:00:00"}).text
    assert "Ann 30 – 0" in phone.press("This month", {"now": "2026-03-20T22:00"}).text


def enter_record(phone, **wins):
    """As Scores from paper does. Returns Stats."""
    stamps = {"earlier_records": [{"players": list(wins), "stamp": time.time_ns() // 10**6}]}
    file = {"games": [], "earlier_records": [wins], "stamps": stamps}
    assert phone.post(f"{phone.home}play/paper", file=json.dumps(file)).status_code == 200
    return stats(phone)


def test_the_printed_list_ranks_with_games_won_on_paper_for_all_time_only(phone):
    phone.import_games(game("Ann", "Bob", 10))
    enter_record(phone, Ann=2, Bob=7)
    assert "Bob 7 3" in phone.open(f"{phone.home}print/games").text
    assert "Bob 0 1" in phone.open(f"{phone.home}print/games?from=2026-01-01").text
    assert "Imported 0 games" not in phone.open(f"{phone.home}import").text


def test_an_earlier_record_counts_in_head_to_head_for_all_time_only(phone, database):
    phone.import_games(game("Ann", "Bob", 10))
    page = enter_record(phone, Ann=3112, Bob=2987)
    assert "Ann 3,113 – 2,987" in page.text
    assert "With 3,112 games to 2,987 won on paper." in page.text
    assert "Ann v Bob 3,113–2,987" in phone.follow("More on Ann").text
    assert "Games won 51% 3,113 of 6,100 games" in phone.page.text
    assert "Ann v Bob 1–0" in phone.press("This year", {"now": "2026-05-01T12:00"}).text
    lineup = f"{player_id(phone, 'Ann')}|{player_id(phone, 'Bob')}"
    with database.reading() as connection:
        (group,) = list_groups(connection)
        for dates, wins in ((Dates(), [3113, 2987]), (Dates("2026-01-01"), [1, 0])):
            assert list(wins_by_side(connection, group.id, lineup, dates).values()) == wins
    assert "Ann 1 – 0" in enter_record(phone, Ann=0, Bob=0).text


def test_a_larger_group_says_whose_record_it_is(phone):
    phone.import_games(game("Ann", "Bob", 10), game("Ann", "Cy", 10))
    assert "Bob 4 – 9 Games won Cy" in enter_record(phone, Cy=9, Bob=4).text


def test_against_a_captain_a_round_is_won_by_the_teammate_who_played_it(phone):
    rounds = [{"outcome": "gin", "by": "Bob", "deadwood": {"Ann": 15}}]
    phone.import_games(
        {"players": ["Ann", "Bob", "Cy"], "rules": {"preset": "captains"}, "rounds": rounds}
    )
    shown = {}
    for name in ("Bob", "Cy"):
        stats(phone)
        shown[name] = "40.0 over 1 round" in phone.follow(name).text
    assert shown == {"Bob": True, "Cy": False}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("games", [0, 1])
def test_games_won_on_paper_travel_in_a_spreadsheet(phone, other_phone, kind, games):
    phone.import_games(game("Ann", "Bob", 10))
    if not games:
        uid = phone.client.get(f"{phone.home}export.json").json["games"][0]["id"]
        phone.post(f"{phone.home}play/games/{uid}/bin", deleted="true")
    enter_record(phone, Ann=30, Bob=20)
    other_phone.upload(phone.client.get(f"{phone.home}export.{kind}").data, f"games.{kind}")
    other_phone.confirm_import()
    assert f"Ann {30 + games} – 20" in stats(other_phone).text
