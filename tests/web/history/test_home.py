"""Games as the home page, the line that a win earns, and Stats beside it."""

import pytest

from tests.support.past_games import dates, listed, open_listed, won
from tests.support.phone import gin

pytestmark = pytest.mark.both_databases


def close(date, winner="Ann", loser="Bob", last=45, rounds=2):
    """Won with no shutout and no comeback."""
    points = [{loser: 5}, *[{winner: 60 // (rounds - 1)}] * (rounds - 1), {winner: last}]
    played = [{"outcome": "points", "points": one} for one in points]
    return {"players": ["Ann", "Bob"], "date": date, "rounds": played}


def earned(phone, number=0):
    uid = open_listed(phone, number).game["uid"]
    return phone.ask(f"play/games/{uid}")["game"]["earned"]


def in_turn(count):
    pairs = [("Ann", "Bob"), ("Bob", "Ann")] * count
    return [close("2026-03-01", *pair, rounds=3) for pair in pairs[:count]]


@pytest.mark.parametrize(
    ("games", "line"),
    [
        (in_turn(1), ""),
        (in_turn(5), "Into the lead in games won"),
        (in_turn(100), "Game number 100 together"),
        ([close("2026-03-01")] * 3, "3 wins in a row"),
        ([*in_turn(12), close("2026-03-02")], "Quickest win yet: 3 rounds"),
        ([*in_turn(12), close("2026-03-02", last=90, rounds=3)], "Biggest round yet: 90"),
        ([won("2026-03-01")], "Shutout"),
    ],
)
def test_a_win_earns_one_line_at_most_and_later_games_do_not_change_it(phone, games, line):
    phone.import_games(*games)
    assert earned(phone) == line
    phone.import_games(close("2026-04-01", "Bob", "Ann", last=99))
    assert earned(phone, 1) == line


def test_home_has_the_standing_the_game_in_play_and_each_evening_once(phone):
    old = {"players": ["Bob", "Ann"], "date": "2026-03-01"}
    phone.import_games(won("2026-03-02"), old, won("2026-03-01"), won("2026-03-02", "Bob", "Ann"))
    phone.start()
    phone.play(gin(1, 5))
    page = phone.open(f"{phone.home}games")
    assert "Ann 2 – 1 Games won Bob In play, round 2 Ann 0, Bob 30 Continue" in page.text
    assert "Monday 2 March 2026 Ann 1, Bob 1" in page.text and page.text.count("Continue") == 1
    assert listed(phone)[-1] == "Ann 0 Bob 0 unfinished"


def test_a_larger_group_is_led_by_the_first_four_of_its_ranking(phone):
    names = [f"Player {letter}" for letter in "ABCDEFGH"]
    games = [won("2026-03-01", name, "Zoé") for wins, name in enumerate(names) for _ in range(wins)]
    phone.import_games(*games)
    leaders = "7 Player H 100% 6 Player G 100% 5 Player F 100% 0 Zoé 0% New"
    assert leaders in phone.open(f"{phone.home}games").text


def test_pages_split_only_a_huge_evening_and_miss_no_game(phone):
    days = [3] * 24 + [2] * 130 + [1] * 5
    phone.import_games(*(won(f"2026-03-0{day}", note=str(n)) for n, day in enumerate(days)))
    pages = [dates(phone, f"page={number}") for number in (1, 2, 3, 4)]
    assert [len(page) for page in pages] == [124, 30, 5, 0]
    assert [day for page in pages for day in page] == days


def test_stats_shows_wins_by_month_and_leads_to_past_years(phone):
    phone.import_games(won("2025-11-01"), won("2026-02-01", "Bob", "Ann"), won("2026-02-02"))
    page = phone.open(f"{phone.home}stats")
    assert "November 2025: Ann 1, Bob 0 February 2026: Ann 1, Bob 1" in page.text
    assert "Ann 1 – 0" in phone.follow("2025").text


def test_stats_with_no_score_invites_play(phone):
    phone.start()
    page = phone.open(f"{phone.home}stats")
    assert "Nothing to count yet" in page.text and not list(page.root.all("table"))


def test_in_a_larger_group_a_line_says_whose_games_it_counts(phone):
    phone.import_games(won("2026-02-01", "Cy", "Ann"), *[close("2026-03-01")] * 3)
    assert earned(phone) == "Head to head: 3 wins in a row"


def test_partners_take_an_evening_whatever_their_seats(phone):
    def partners(*players):
        rounds = [{"outcome": "points", "points": {players[0]: 130}}]
        return won("2026-03-01") | {"players": players, "rounds": rounds}

    phone.import_games(partners("Ann", "Bob", "Cy", "Dee"), partners("Bob", "Ann", "Dee", "Cy"))
    assert "Ann & Bob 2, Cy & Dee 0" in phone.open(f"{phone.home}games").text
    phone.import_games(won("2026-03-01"))
    assert "Ann 3, Bob 2, Cy 0, Dee 0" in phone.open(f"{phone.home}games").text


def test_a_search_does_not_say_who_took_an_evening(phone):
    phone.import_games(won("2026-03-01", note="cabin"), won("2026-03-01", "Bob", "Ann"))
    assert "Ann 1, Bob 0" not in phone.open(f"{phone.home}games?note=cabin").text
