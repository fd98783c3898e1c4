"""What the player has entered is a fact, and a disagreement is a question."""

import json
from random import Random
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import pytest

from scorekeeper.gin.game import Game
from scorekeeper.gin.hands.cards import DECK, parse_cards
from scorekeeper.gin.hands.counted_table import count_round
from scorekeeper.gin.rounds import GoOut
from scorekeeper.web.cards.counting import Count
from scorekeeper.web.cards.entered_round import EnteredRound

KNOCKER = "7h 8h 9h 2s 2d 2c Ks Kh Kd 4c"
OPPONENT = "th jh 3s 4s 5s kc ad 6d 9c qs"
TEN_MELDED = "7h 8h 9h th 2s 2d 2c Ks Kh Kd"
# A run of diamonds leaves 5, and a set of twos leaves 8.
TWO_WAYS = "2s 2h 2d ks kh kd kc 3d 4d as"
LAYS_OFF_ON_THE_RUN = "5d 6d 7c 8h 9s tc jh qs 7s 9h"


@pytest.fixture
def settings(sqlite_settings):
    return sqlite_settings


def count(phone, entered, seats="0,1", **fields):
    query = urlencode({"seats": seats, "round": json.dumps(entered), **fields})
    return phone.open(f"{phone.game}/cards?{query}")


def verdict(page):
    return page.root.one(id="verdict").one("p").text


def carried(phone):
    """The round that the script would take to the play screen, or None."""
    links = list(phone.client.get(f"{phone.page.url}&live=1").text.split("/counted/")[1:])
    return json.loads(unquote(links[0].partition('"')[0])) if links else None


def test_the_first_question_is_who_went_out(phone):
    phone.start()
    assert "Who went out?" in count(phone, {}).text
    phone.press("Bob went out")
    phone.press("Count", {"hand1": KNOCKER})
    assert carried(phone)["by"] == 1


@pytest.mark.parametrize("hands", [{}, {"hand0": TEN_MELDED + " kc"}])
def test_big_gin_stays_big_gin(phone, hands):
    phone.start()
    count(phone, {"outcome": "big_gin", "by": 0}, hand1="as 3h 5d 7c 9s jc qd 4s 6c 8d", **hands)
    assert (carried(phone)["outcome"], carried(phone)["deadwood"]["1"]) == ("big_gin", 63)


def test_big_gin_with_ten_cards_is_a_question(phone):
    phone.start()
    page = count(phone, {"outcome": "big_gin", "by": 0}, hand0=TEN_MELDED)
    assert verdict(page) == "Big gin was entered for Ann, which takes one more card."
    assert carried(phone) is None
    phone.press("Keep big gin")
    assert carried(phone) == {"outcome": "big_gin", "by": 0}
    phone.press("Change to gin", on=page)
    assert carried(phone)["outcome"] == "gin"


def test_an_entered_knock_tells_how_the_hand_was_laid_down(phone):
    phone.start()
    entered = {"outcome": "knock", "by": 0, "deadwood": {"0": 8}}
    page = count(phone, entered, hand0=TWO_WAYS, hand1=LAYS_OFF_ON_THE_RUN)
    assert verdict(page) == "Ann may knock with 8. Bob has 81."
    assert carried(phone)["deadwood"] == {"0": 8, "1": 81}


def test_a_picked_lay_down_is_remembered(phone):
    phone.start()
    count(phone, {"by": 0}, hand0="3s 3h 3d 3c 4d 5d 6d as 2h ah")
    assert carried(phone) is None
    phone.press("3 ♦ 4 ♦ 5 ♦ 6 ♦ 3 ♠ 3 ♥ 3 ♣")
    first = carried(phone)
    count(phone, first, hand1="2d ad 7c 8h 9s tc jh qs 7s 9h")
    assert carried(phone)["cards"]["melds"] == first["cards"]["melds"]
    assert carried(phone)["deadwood"] == {"0": 4, "1": 70}


def test_an_answer_holds_only_for_the_count_that_was_asked_about(phone):
    phone.start()
    entered = {"outcome": "knock", "by": 0, "deadwood": {"0": 4, "1": 23}}
    page = count(phone, entered, hand0=KNOCKER, hand1=OPPONENT)
    assert verdict(page) == "You entered deadwood 23 for Bob, but the cards make deadwood 26."
    phone.press("Keep")
    assert (carried(phone)["deadwood"]["1"], list(carried(phone)["cards"]["hands"])) == (23, ["0"])
    phone.press("Change", on=page)
    assert carried(phone)["deadwood"]["1"] == 26
    phone.press("Count", {"hand1": OPPONENT.replace("9c", "8c")})
    assert carried(phone) is None


def test_other_players_counts_and_the_upcard_are_kept(phone):
    phone.import_games({"players": ["Ann", "Bob", "Cy"], "rules": {"preset": "penalty"}})
    phone.open(f"{phone.home}games")
    phone.open(next(phone.page.root.one("main").all("li")).one("a").attrs["href"])
    entered = {"outcome": "knock", "by": 0, "deadwood": {"0": 3, "1": 20}, "upcard": 7}
    count(phone, entered, "0,1,2", hand2="as 3h 5d 7c 9s jc qd")
    assert carried(phone).items() >= (entered | {"deadwood": {"0": 3, "1": 20, "2": 45}}).items()


def test_a_count_for_a_player_who_has_left_the_table_is_left_behind(phone):
    phone.start("Ann", "Bob", "Cy", way="three")
    count(phone, {"by": 0, "deadwood": {"1": 20}}, "0,2", hand0=KNOCKER, hand2=OPPONENT)
    assert carried(phone)["deadwood"] == {"0": 4, "2": 26}


def test_a_round_with_no_winner_is_replaced_only_when_the_player_says_so(phone):
    phone.start()
    page = count(phone, {"outcome": "draw"}, by=0, hand0=KNOCKER)
    assert "This round was entered with no winner." in page.text
    assert carried(phone) is None
    phone.press("Replace it")
    assert carried(phone)["outcome"] == "knock"


def test_a_saved_round_is_corrected_by_the_plain_form(phone):
    saved = {"outcome": "knock", "by": "Ann", "deadwood": {"Ann": 4, "Bob": 23}}
    phone.import_games({"players": ["Ann", "Bob"], "rounds": [saved]})
    phone.open(f"{phone.home}games")
    phone.open(next(phone.page.root.one("main").all("li")).one("a").attrs["href"])
    key = phone.open(phone.game).game["rounds"][0]["key"]
    phone.open(f"{phone.game}/cards?{urlencode({'key': key, 'hand0': KNOCKER, 'hand1': OPPONENT})}")
    link = urlsplit(phone.press("Change").control("a", "Use in the round").attrs["href"])
    assert link.path == f"{phone.game}/rounds/{key}"
    assert dict(parse_qsl(link.query)).items() >= {"deadwood.1": "26", "position": "1"}.items()


@pytest.mark.parametrize(
    "entered",
    [[], {"by": 7}, {"outcome": []}, {"deadwood": {"0": "x"}}, {"outcome": "tables"}, {"cards": 1}],
)
def test_a_damaged_round_is_refused(phone, entered):
    phone.start()
    assert 400 <= count(phone, entered, hand0=KNOCKER).status < 500


def test_no_hand_changes_an_entered_count_without_an_answer():
    way, random, knocker = Game(("Ann", "Bob")).way, Random(1), parse_cards(TWO_WAYS)
    others, settled = [card for card in DECK if not card & knocker], 0
    for _ in range(200):
        entered = EnteredRound("knock", 0, {0: random.randint(4, 9)})
        hands = {0: knocker, 1: sum(random.sample(others, 10))}
        if merged := Count(way, (0, 1), entered, hands).merged:
            settled += 1
            assert merged.deadwood[0] == entered.deadwood[0]
            assert count_round(way, GoOut(0, merged.deadwood, cards=merged.cards))
    assert 0 < settled < 200


def test_junk_in_any_field_gives_no_server_error(phone):
    phone.start()
    fields = ("seats", "round", "key", "after", "table", "position", "by", "melds", "answer1")
    for name in fields:
        for junk in ("", "-1", "9" * 30, "²,7", "\x00", "[" * 3000, '{"cards": "\\ud800"}'):
            query = {"hand0": KNOCKER, "hand1": OPPONENT, name: junk}
            assert phone.client.get(f"{phone.game}/cards", query_string=query).status_code < 500
