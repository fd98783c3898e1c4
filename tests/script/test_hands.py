"""The script counts cards as Python does, and changes no entered count without an answer."""

import json
from random import Random

import pytest

from scorekeeper.codec.round_json import RoundJson
from scorekeeper.gin.game import Game
from scorekeeper.gin.hands.cards import DECK, code, each, parse_cards, rank_of, value
from scorekeeper.gin.hands.counted_table import cards_agree, count_table, meld_count
from scorekeeper.gin.hands.solver import arrange_drawn, arrange_for_points, meld_points
from scorekeeper.gin.presets import PRESETS
from tests.support.node import run_script
from tests.support.servers import ROOT

KNOCKER = "7h 8h 9h 2s 2d 2c Ks Kh Kd 4c"
OPPONENT = "th jh 3s 4s 5s kc ad 6d 9c qs"
TEN_MELDED = "7h 8h 9h th 2s 2d 2c Ks Kh Kd"
# A run of diamonds leaves 5, and a set of twos leaves 8.
TWO_WAYS = "2s 2h 2d ks kh kd kc 3d 4d as"
LAYS_OFF_ON_THE_RUN = "5d 6d 7c 8h 9s tc jh qs 7s 9h"
NAMES = ("Ann", "Bob", "Cy")

# Answers each question in turn with the next of `choices`, and says where that ends.
COUNT = """({ rules, players, entered, typed, choices }) => {
  const way = wayFor({ players, rules });
  const hands = new Map(typed.map(([seat, cards]) => [seat, parseCards(cards)]));
  const said = { answers: {} };
  const recount = () => new Count(way, way.seats, entered, hands, said);
  for (const choice of choices) {
    const count = recount();
    said.answers[count.openDisagreement.seat] = answerTo(count.openDisagreement, choice);
  }
  const count = recount();
  const { play, openLayDowns, openDisagreement } = count;
  const figuresOf = ([seat, hand]) => [seat, countedFigures(way, hand), cardsCode(hand.discard)];
  const figures = [...count.table].map(figuresOf);
  const asked = openDisagreement && describeDisagreement(count, openDisagreement, players);
  const text = asked ?? describeCount(count, players);
  const keepsCards = play?.cards && withoutFalseCards(way, play).cards === play.cards;
  const melds = count.meldsOn(count.table).map(cardsCode);
  return { play, figures, melds, text, keepsCards, layDowns: openLayDowns.length };
}"""


def case(entered, *hands, choices=(), preset="standard", players=2):
    typed = [(seat, hand) for seat, hand in enumerate(hands) if hand]
    rules = PRESETS[preset].settings()
    given = {"entered": entered, "typed": typed, "choices": choices}
    return given | {"rules": rules, "players": NAMES[:players]}


def count_all(cases):
    return run_script("play/pages/cards/count_pages.js", COUNT, cases)


def count(*arguments, **options):
    return count_all([case(*arguments, **options)])[0]


def assert_discards_best(way, hand, discard, figures):
    """Among equal discards, the highest card goes."""
    if way.counts_melds:
        bonus = way.rules.gin_bonus
        merits = {
            card: (meld_points(arrange_for_points(hand ^ card, bonus), bonus), value(card))
            for card in each(hand)
        }
        assert merits[discard] == max(merits.values()), code(hand)
    else:
        best = arrange_drawn(hand)
        assert (figures["deadwood"], value(discard)) == (best.deadwood, value(best.discard))


def test_the_worked_hands():
    hands = json.loads((ROOT / "tests/cases/hands.json").read_text())
    solve = """({ cards, lay_off_on: table = [] }) => {
      const hand = parseCards(cards);
      const isDrawn = [8, 11].includes(cardCount(hand));
      if (!isDrawn) return arrange(hand, table.map(parseCards)).deadwood;
      return waysToLayDown({ handSize: cardCount(hand) - 1 }, hand)[0].deadwood;
    }"""
    found = run_script("play/gin/hands/count.js", solve, hands)
    assert found == [hand["deadwood"] for hand in hands]


@pytest.mark.parametrize(("preset", "players"), [("standard", 2), ("penalty", 3), ("melds", 2)])
def test_seeded_tables_are_counted_as_python_counts_them(preset, players):
    way, random = Game(NAMES[:players], PRESETS[preset]).way, Random(preset)
    tables = []
    for _ in range(400):
        # Cards of few ranks give many melds and lay-offs.
        low = random.choice((0, 0, 0, 3, 7))
        deck = [card for card in DECK if low <= rank_of(card) < low + 6]
        random.shuffle(deck)
        sizes = [way.hand_size + random.randrange(2), *[way.hand_size] * (players - 1)]
        tables.append({seat: sum(deck.pop() for _ in range(n)) for seat, n in enumerate(sizes)})
    entered = {} if way.counts_melds else {"by": 0}
    cases = [case(entered, *map(code, t.values()), preset=preset, players=players) for t in tables]
    codec, played = RoundJson(way.players, by_seat=True), 0
    for hands, found in zip(tables, count_all(cases), strict=True):
        kept, melds = dict(hands), []
        _, figures, discard = found["figures"][0]
        if hands[0].bit_count() > way.hand_size:
            assert_discards_best(way, hands[0], parse_cards(discard), figures)
            kept[0] ^= parse_cards(discard)
            melds = list(map(parse_cards, found["melds"]))
        expected = [
            [
                seat,
                meld_count(hand)._asdict() if way.counts_melds else {"deadwood": hand.deadwood},
                code(hands[seat] ^ kept[seat]),
            ]
            for seat, hand in count_table(way, kept, 0, melds).items()
        ]
        assert found["figures"] == expected, list(map(code, hands.values()))
        if "play" in found:
            played += 1
            play = codec.read(found["play"])
            assert found["keepsCards"] and cards_agree(way, play, play.cards)
    assert played > 50


@pytest.mark.parametrize("own", ["", f"{TEN_MELDED} kc"])
def test_big_gin_stays_big_gin(own):
    play = count({"outcome": "big_gin", "by": 0}, own, "as 3h 5d 7c 9s jc qd 4s 6c 8d")["play"]
    assert (play["outcome"], play["deadwood"]["1"]) == ("big_gin", 63)


def test_big_gin_with_ten_cards_is_a_question():
    entered = {"outcome": "big_gin", "by": 0}
    asked, kept, changed = count_all(
        [case(entered, TEN_MELDED, choices=c) for c in ([], ["keep"], ["use"])]
    )
    assert asked["text"] == "Big gin was entered for Ann, which takes one more card."
    assert ("play" in asked, kept["play"], changed["play"]["outcome"]) == (False, entered, "gin")


def test_an_entered_knock_tells_how_the_hand_was_laid_down():
    found = count(
        {"outcome": "knock", "by": 0, "deadwood": {"0": 8}}, TWO_WAYS, LAYS_OFF_ON_THE_RUN
    )
    assert found["text"] == "Ann may knock with 8. Bob has 81."
    assert found["play"]["deadwood"] == {"0": 8, "1": 81}


def test_the_lay_down_is_asked_only_if_it_can_change_the_score():
    hands = [LAYS_OFF_ON_THE_RUN, "5c 6h 7c 8h 9s tc jh qs 7s 9h"]
    assert [
        found["layDowns"] for found in count_all([case({"by": 0}, TWO_WAYS, h) for h in hands])
    ] == [2, 0]


def test_a_count_that_is_kept_sets_its_cards_aside():
    entered = {"outcome": "knock", "by": 0, "deadwood": {"0": 4, "1": 23}}
    asked, kept, changed = count_all(
        [case(entered, KNOCKER, OPPONENT, choices=c) for c in ([], ["keep"], ["use"])]
    )
    assert asked["text"] == "You entered deadwood 23 for Bob, but the cards make deadwood 26."
    assert (kept["play"]["deadwood"]["1"], list(kept["play"]["cards"]["hands"])) == (23, ["0"])
    assert changed["play"]["deadwood"]["1"] == 26


@pytest.mark.parametrize(
    ("preset", "upcard", "told"),
    [
        ("oklahoma", 3, "the limit is 3."),
        ("oklahoma", 1, "only gin"),
        ("straight", None, "only gin"),
    ],
)
def test_the_rounds_limit_decides_whether_a_hand_may_knock(preset, upcard, told):
    found = count({"by": 0, "upcard": upcard}, KNOCKER, preset=preset)
    assert told in found["text"] and "play" not in found


def test_no_hand_changes_an_entered_count_without_an_answer():
    random, knocker = Random(1), parse_cards(TWO_WAYS)
    others = [card for card in DECK if not card & knocker]
    cases = [
        case(
            {"outcome": "knock", "by": 0, "deadwood": {"0": random.randint(4, 9)}},
            TWO_WAYS,
            code(sum(random.sample(others, 10))),
        )
        for _ in range(200)
    ]
    settled = [
        (one, found) for one, found in zip(cases, count_all(cases), strict=True) if "play" in found
    ]
    assert all(
        found["play"]["deadwood"]["0"] == one["entered"]["deadwood"]["0"] for one, found in settled
    )
    assert 0 < len(settled) < 200


def test_a_corrected_count_drops_only_the_cards_that_contradict_it():
    play = count({"by": 0}, KNOCKER, OPPONENT)["play"] | {"deadwood": {"0": 4, "1": 30}}
    dropping = (
        "(play) => withoutFalseCards(wayFor({ players: ['', ''], rules: DECLARED.defaults }), play)"
    )
    (corrected,) = run_script("play/pages/cards/count_pages.js", dropping, [play])
    assert list(corrected["cards"]["hands"]) == ["0"]
