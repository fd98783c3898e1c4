from dataclasses import replace

import pytest

from scorekeeper.gin.rounds import Deal, Draw, Points, Seating, Tables
from scorekeeper.gin.sheet import score_game
from tests.gin.playing import ANN, BOB, CY, DEE, game, out, sheet

ANN_WINS = out({ANN: 5, BOB: 9})
ANN_IS_UNDERCUT = out({ANN: 5, BOB: 4})
STRAIGHT = ((ANN, CY), (BOB, DEE))
CROSSED = ((ANN, DEE), (BOB, CY))


def dealers(played):
    return [line.after.seating.dealer for line in played.lines]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("alternate", [BOB, ANN, ANN, BOB]),
        ("winner", [ANN, ANN, ANN, BOB]),
        ("loser", [BOB, BOB, BOB, ANN]),
    ],
)
def test_two_players_deal_by_their_rule_and_again_after_a_draw(rule, expected):
    assert dealers(sheet(ANN_WINS, ANN_WINS, Draw(), ANN_IS_UNDERCUT, next_dealer=rule)) == expected


def test_the_deal_alternates_when_a_round_has_no_winner_and_stays_for_a_correction():
    rounds = (Points({ANN: 5, BOB: 5}), Points({ANN: 5}, correction=True))
    assert dealers(sheet(*rounds, next_dealer="winner")) == [BOB, BOB]


def test_the_deal_moves_on_from_whoever_really_dealt():
    assert dealers(sheet(replace(ANN_WINS, seating=Seating(BOB, ((ANN, BOB),))))) == [ANN]


def test_the_seating_chosen_for_the_round_in_play_replaces_the_proposal():
    chosen = Seating(CY, ((BOB, CY),))
    assert score_game(replace(game(players=3), deal=Deal(chosen))).seating == chosen


def test_with_three_under_penalty_scoring_the_deal_goes_round_whoever_wins():
    knock = out({ANN: 1, BOB: 5, CY: 5})
    played = sheet(knock, knock, knock, players=3, preset="penalty", next_dealer="winner")
    assert dealers(played) == [BOB, CY, ANN]


def test_of_three_players_the_first_dealer_faces_the_next_in_seat_order():
    first = score_game(replace(game(players=3), first_dealer=CY)).seating
    assert first == Seating(CY, ((ANN, CY),))


def test_of_three_players_the_loser_sits_out_and_the_one_who_comes_in_deals():
    played = sheet(ANN_WINS, Draw(), out({ANN: 5, CY: 5}), Points({BOB: 7}), players=3)
    assert [line.after.seating for line in played.lines] == [
        Seating(CY, ((ANN, CY),)),
        Seating(CY, ((ANN, CY),)),
        Seating(BOB, ((BOB, CY),)),
        Seating(ANN, ((ANN, BOB),)),
    ]


def test_of_three_players_any_pair_may_play():
    assert sheet(out({CY: 2, BOB: 9}), players=3).seating == Seating(ANN, ((ANN, CY),))


def test_partners_swap_opponents_each_round_and_deal_in_seat_order():
    straight = Tables((out({ANN: 1, CY: 5}), Draw()))
    crossed = Tables((Draw(), out({CY: 1, BOB: 5})))
    played = sheet(straight, crossed, crossed, players=4)
    assert played.start.seating == Seating(ANN, STRAIGHT)
    assert [line.after.seating for line in played.lines] == [
        Seating(BOB, CROSSED),
        Seating(CY, STRAIGHT),
        Seating(DEE, STRAIGHT),
    ]
