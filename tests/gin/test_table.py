from dataclasses import replace

import pytest

from scorekeeper.gin.game import Game
from scorekeeper.gin.hands.cards import parse_cards, parse_meld
from scorekeeper.gin.hands.counted_table import (
    cards_agree,
    count_table,
    meld_count,
    without_false_cards,
)
from scorekeeper.gin.hands.solver import meld_points
from scorekeeper.gin.presets import PRESETS
from scorekeeper.gin.rounds import Draw, GoOut, MeldCount, Melds, ShownCards, Tables
from tests.games import NAMES
from tests.gin import exhaustive
from tests.gin.deals import bits, hands

CLASSIC = Game(NAMES[:2]).way
SEVEN_CARDS = Game(NAMES[:3], PRESETS["penalty"]).way
MELD_SCORING = Game(NAMES[:2], PRESETS["melds"]).way

# The 3♠ serves in a set (deadwood 4) or in a run (deadwood 7).
KNOCKER = "AS 2S 3S 3H 3D 9C TC JC QC AH"
AS_A_RUN = ["AS 2S 3S", "9C TC JC QC"]
GIN = "AS 2S 3S 3H 3D 3C 9C TC JC QC"
OPPONENT = "4S 5S KC 7H 7D 7S 2D 6D 9H JH"


def held(*typed):
    return {seat: parse_cards(hand) for seat, hand in enumerate(typed) if hand}


def shown(*typed, melds=()):
    return ShownCards(held(*typed), tuple(map(parse_meld, melds)))


def counted(*typed, way=CLASSIC, melds=()):
    return count_table(way, held(*typed), 0, list(map(parse_meld, melds)))


def deadwood(table):
    return {seat: hand.deadwood for seat, hand in table.items()}


def test_the_knocker_lays_down_in_the_best_way_and_the_opponent_lays_off():
    assert deadwood(counted(KNOCKER, OPPONENT)) == {0: 4, 1: 36}


def test_the_way_that_the_knocker_laid_down_changes_the_lay_offs():
    assert deadwood(counted(KNOCKER, OPPONENT, melds=AS_A_RUN)) == {0: 7, 1: 27}


@pytest.mark.parametrize("drawn", ["", "8C"])
def test_nothing_is_laid_off_after_gin_or_big_gin(drawn):
    table = counted(f"{GIN} {drawn}", OPPONENT)
    assert (deadwood(table), table[1].lay_offs) == ({0: 0, 1: 46}, ())


def test_an_opponent_counted_alone_has_nothing_to_lay_off_on():
    assert deadwood(counted("", OPPONENT)) == {1: 46}


def test_each_opponent_lays_off_on_the_melds_as_the_knocker_laid_them_down():
    typed = ("5H 6H 7H KS KD KC AS", "8H 2S 2D 4C 6C TS QD", "9H KH AD 3C 5S 7D JC")
    assert deadwood(counted(*typed, way=SEVEN_CARDS)) == {0: 1, 1: 34, 2: 35}


@pytest.mark.parametrize(("way", "size"), [(CLASSIC, 10), (SEVEN_CARDS, 7)])
def test_the_knockers_count_is_the_least_and_its_melds_count_the_same_again(way, size):
    for hand in hands(size, 100):
        table = count_table(way, {0: bits(hand)}, 0)
        assert table[0].deadwood == exhaustive.least_deadwood(hand), hand
        assert count_table(way, {0: bits(hand)}, 0, table[0].melds) == table


def test_meld_scoring_finds_the_most_points_and_gives_counts_that_score_the_same():
    for hand in hands(10, 60):
        best = count_table(MELD_SCORING, {0: bits(hand)}, 0)[0]
        most = exhaustive.most_points(set(hand), 20)
        assert meld_points(best, 20) == most, hand
        assert MELD_SCORING.score(Melds(dict.fromkeys((0, 1), meld_count(best)))).points[0] == most


@pytest.mark.parametrize(
    ("way", "play", "typed"),
    [
        (CLASSIC, GoOut(0, {0: 0, 1: 9}), ["AS 2S 3S"]),
        (CLASSIC, GoOut(0, {0: 0, 1: 9}, big_gin=True), [f"{GIN} KD"]),
        (CLASSIC, GoOut(0, {0: 0, 1: 56}, big_gin=True), ["", f"{OPPONENT} KD"]),
        (SEVEN_CARDS, GoOut(0, {0: 0, 1: 9, 2: 9}), [GIN]),
        (MELD_SCORING, Melds({1: MeldCount(0, 0, 10)}), ["", "KD"]),
        (CLASSIC, GoOut(0, {0: 0, 1: 9}), []),
    ],
)
def test_hands_that_cannot_be_agree_with_no_count(way, play, typed):
    assert not cards_agree(way, play, shown(*typed))


def test_melds_that_the_knocker_does_not_hold_agree_with_no_count():
    cards = shown(KNOCKER, melds=["AS 2S 3S", "9C TC JC QC KC"])
    assert not cards_agree(CLASSIC, GoOut(0, {0: 7, 1: 27}), cards)


def test_cards_stay_with_a_round_until_its_counts_disagree():
    knock = GoOut(0, {0: 7, 1: 27}, cards=shown(KNOCKER, OPPONENT, melds=AS_A_RUN))
    assert without_false_cards(CLASSIC, knock).cards == knock.cards
    knockers_only = without_false_cards(CLASSIC, replace(knock, deadwood={0: 7, 1: 28})).cards
    assert knockers_only == knock.cards._replace(hands={0: knock.cards.hands[0]})
    for edit in ({"deadwood": {0: 4, 1: 37}}, {"by": 1, "deadwood": {0: 27, 1: 7}}):
        assert without_false_cards(CLASSIC, replace(knock, **edit)).cards is None
    assert without_false_cards(CLASSIC, Draw(cards=knock.cards)).cards is None


def test_hands_given_without_melds_are_laid_down_in_the_best_way():
    assert cards_agree(CLASSIC, GoOut(0, {0: 4, 1: 36}), shown(KNOCKER, OPPONENT))


@pytest.mark.parametrize("big_gin", [False, True])
@pytest.mark.parametrize("drawn", ["", "8C"])
def test_cards_agree_with_big_gin_only_if_there_are_eleven(big_gin, drawn):
    gin = GoOut(0, {0: 0, 1: 46}, big_gin)
    assert cards_agree(CLASSIC, gin, shown(f"{GIN} {drawn}")) == (big_gin == bool(drawn))


def test_a_meld_round_keeps_its_cards_only_while_runs_and_sets_agree():
    assert cards_agree(MELD_SCORING, Melds({0: MeldCount(7, 3, 0)}), shown(GIN))
    assert not cards_agree(MELD_SCORING, Melds({0: MeldCount(4, 6, 0)}), shown(GIN))


def test_each_table_of_a_partnership_keeps_or_loses_its_own_cards():
    true = GoOut(0, {0: 0, 2: 9}, cards=ShownCards(held(GIN)))
    false = GoOut(1, {1: 5, 3: 9}, cards=ShownCards(held("", GIN)))
    checked = without_false_cards(Game(NAMES).way, Tables((true, false)))
    assert [play.cards for play in checked.tables] == [true.cards, None]
