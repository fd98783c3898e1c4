"""Days, money and running tallies, on every page that shows them."""

import datetime
import json
from pathlib import Path

import pytest

from scorekeeper.gin.evenings import evening_of, server_time
from tests.support.past_games import dates
from tests.support.phone import Phone, gin
from tests.web.money.staked import settle_up, to_pay

pytestmark = pytest.mark.both_databases

CASES = Path(__file__).parents[1] / "cases"
MARCH, APRIL = "2026-03-14", "2026-04-02"


def gin_at(by, other, count, time):
    return {"outcome": "gin", "by": by, "deadwood": {other: count}, "entered": time}


TALLY = {
    "players": ["Émile", "Zoé"],
    "date": MARCH,
    "rules": {"target": None, "stake": "0.10"},
    "opening": {"Émile": 412_350, "Zoé": 398_000},
    "rounds": [
        gin_at("Émile", "Zoé", 5, "2026-03-14T21:00:00"),
        gin_at("Zoé", "Émile", 18, "2026-04-02T23:00:00"),
        gin_at("Zoé", "Émile", 1, "2026-04-03T00:30:00"),
    ],
}


def on(phone, page, day):
    return phone.open(f"{phone.home}{page}?from={day}&to={day}").text


def dates_of_games(phone):
    return [game["date"] for game in phone.client.get(f"{phone.home}export.json").json["games"]]


def test_a_tally_is_on_every_evening_with_a_round_and_no_other(phone):
    phone.import_games(TALLY)
    assert dates(phone) == [2, 14]
    assert "Émile 0 Zoé 69 running tally" in on(phone, "games", APRIL)
    assert "Émile 0 – 69 Points Zoé" in on(phone, "stats", APRIL)
    assert "Émile pays Zoé 6.90" in on(phone, "settle-up", APRIL)
    assert "No games match" in on(phone, "games", "2026-04-03")
    assert "No games on those dates" in on(phone, "stats", "2026-04-03")


def test_a_tally_is_printed_by_evening(phone):
    phone.import_games(TALLY)
    listed = phone.open(f"{phone.home}print/games")
    assert "Émile 0 Zoé 69" in listed.text and "Émile 30 Zoé 0" in listed.text
    evening = phone.open(next(listed.root.one("main").all("a")).attrs["href"])
    assert "Zoé 0 0 69 +6.90 Émile 0 0 0 −6.90" in evening.text and "412,350" not in evening.text
    uid = evening.url.partition("?")[0][-16:]
    sheet = phone.open(f"{phone.home}games/{uid}/print").text
    assert "14 Mar 2026 1 Émile went gin" in sheet and "2 Apr 2026 2 Zoé went gin" in sheet


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_a_tallys_evenings_outlast_each_export(app, phone, kind):
    phone.import_games(TALLY)
    other = Phone(app)
    other.upload(phone.client.get(f"{phone.home}export.{kind}").data, f"scores.{kind}")
    other.confirm_import()
    assert "Émile 0 Zoé 69" in on(other, "games", APRIL)


def test_a_game_begun_just_after_midnight_belongs_to_the_evening_before(phone):
    phone.start(now="2026-03-15T00:20:00")
    assert dates_of_games(phone) == [MARCH]


@pytest.mark.parametrize("now", ["2099-01-01T20:00:00", "1970-01-01T00:10:00"])
def test_a_clock_that_is_plainly_wrong_dates_nothing(phone, now):
    before = evening_of(server_time())
    phone.start(now=now)
    (date,) = map(datetime.date.fromisoformat, dates_of_games(phone))
    assert before <= date <= evening_of(server_time())


@pytest.mark.parametrize(("typed", "kept"), [(MARCH, APRIL), ("2026-01-01", "2026-01-01")])
def test_the_first_round_dates_a_game_unless_a_person_did(phone, typed, kept):
    phone.start(now=f"{MARCH}T20:00:00")
    phone.set(date=typed, note="On the porch")
    phone.play(gin(0, 5) | {"entered": "2026-04-03T01:00:00"})
    assert dates_of_games(phone) == [kept]


@pytest.mark.parametrize(("points", "shown"), [(1, "? Bob ?"), (104, "104 Bob ?")])
def test_what_a_final_score_does_not_say_is_unknown(phone, points, shown):
    only = {"outcome": "points", "points": {"Ann": points}}
    rules = {"preset": "simple", "round_limit": 1}
    phone.import_games({"players": ["Ann", "Bob"], "rules": rules, "rounds": [only]})
    games = phone.open(f"{phone.home}games")
    assert f"Ann winner {shown}" in games.text and "1 round" not in games.text
    game = games.root.one("ol").one("a").attrs["href"]
    sheet, printout = phone.open(f"{game}/sheet").text, phone.open(f"{game}/print").text
    assert "wins in" not in sheet and "Won by Ann." in printout and "Deadwood" not in printout
    phone.open(f"{phone.home}stats")
    assert "Shutouts 0" in phone.follow("More on Ann").text


def test_no_wins_in_two_do_not_outrank_a_long_record(phone):
    def won(winner, loser):
        only = {"outcome": "points", "points": {winner: 100, loser: 50}}
        return {"players": [winner, loser], "rounds": [only]}

    phone.import_games(
        *[won("Ann", "Bob")] * 36, *[won("Bob", "Ann")] * 24, *[won("Ann", "Cy")] * 2
    )
    assert "2. Bob 24 36 40% Too few games to rank Cy 0 2" in phone.open(f"{phone.home}stats").text


def test_names_sort_without_regard_to_accents(phone):
    phone.import_games({"players": ["Zoé", "Émile"]}, {"players": ["Fay", "Álvaro"]})
    for page in ("new", "nights", "players"):
        text = phone.open(phone.home + page).html
        assert sorted(["Álvaro", "Émile", "Fay", "Zoé"], key=text.index)[::3] == ["Álvaro", "Zoé"]


def pay(phone, page, sentence):
    button = list(page.root.all("button", name="payment"))[to_pay(page).index(sentence)]
    return phone.press("Paid", {"payment": button.attrs["value"]}, on=page)


def test_paying_a_line_leaves_the_other_lines(phone):
    phone.import_games(*json.loads((CASES / "steady-payments.json").read_text())["games"])
    page = settle_up(phone)
    lines = to_pay(page)
    (lous,) = [line for line in lines if line.startswith("Lou pays Tom")]
    assert to_pay(pay(phone, page, lous)) == [line for line in lines if line != lous]


def test_settle_up_says_when_a_correction_has_moved_a_paid_balance(phone):
    phone.start("Margaret", "Jonathan", stake="0.05", currency="USD")
    assert "Playing for $0.05 a point." in phone.page.text
    assert "Worth $16.75 to Margaret." in phone.play(gin(0, 80)).text
    page = settle_up(phone)
    assert "moved the balance" not in pay(phone, page, "Jonathan pays Margaret $16.75").text
    phone.open(phone.game)
    phone.press("Undo")
    page = settle_up(phone)
    assert "Jonathan $0.00 $16.75 +$16.75 Margaret $0.00 $16.75 received −$16.75" in page.text
    assert "was corrected, reopened or deleted after it was paid for" in page.text


def test_a_level_hollywood_series_says_what_decided_it(phone):
    def won(name, points):
        return {"outcome": "points", "points": {name: points}}

    rules = {"preset": "simple", "hollywood": True}
    rounds = [won("Ann", 300), won("Bob", 150), won("Bob", 150)]
    phone.import_games({"players": ["Ann", "Bob"], "rules": rules, "rounds": rounds})
    game = phone.open(f"{phone.home}games").root.one("ol").one("a").attrs["href"]
    for page in ("sheet", "print"):
        assert "Level at 300, so game 3 decides: won by Bob." in phone.open(f"{game}/{page}").text


@pytest.mark.parametrize("target", [100, None])
def test_an_undo_of_what_was_never_paid_for_moves_no_paid_balance(phone, database, target):
    phone.start(stake="0.01", target=target)
    phone.play(gin(0, 80))
    settle_up(phone)
    phone.press("Paid")
    phone.rematch() if target else phone.open(phone.game)
    phone.play(gin(1, 80))
    phone.press("Undo")
    phone.play(gin(1, 81))
    assert "Ann pays Bob" in settle_up(phone).text and "moved the balance" not in phone.page.text
