import pytest

from scorekeeper.gin.rounds import Deal, Draw, MeldCount, Melds, Points, Seating, Tables, Upcard
from scorekeeper.wording import figures, round_words, rule_words
from scorekeeper.wording.line_words import line_headline
from tests.games import NAMES
from tests.gin.playing import ANN, BOB, CY, DEE, game, out, sheet

TABLES = Tables((out({ANN: 0, CY: 10}), out({DEE: 2, BOB: 9})))
MELDS = Melds({ANN: MeldCount(7, 3, 0), BOB: MeldCount(0, 4, 31)})
SPADE = out({ANN: 3, BOB: 9}, upcard=Upcard(7, True))


def test_numbers_have_a_true_minus_sign_and_nouns_a_plural():
    assert [figures.figure(n) for n in (-5, 0, 5)] == ["−5", "0", "5"]
    assert [figures.signed(n) for n in (-5, 0, 5)] == ["−5", "0", "+5"]
    assert [figures.counted(n, "game") for n in (0, 1, 1200)] == [
        "0 games",
        "1 game",
        "1,200 games",
    ]


@pytest.mark.parametrize(
    ("round_", "said"),
    [
        (out({BOB: 6, ANN: 15}), "Bob knocks with 6, Ann has 15"),
        (out({ANN: 0, BOB: 4}, big_gin=True), "Ann goes big gin, Bob has 4"),
        (out({ANN: 0, BOB: 4}, upcard=Upcard(1, True)), "Ann goes gin, Bob has 4, upcard A♠"),
        (Draw(), "No winner"),
        (Points({BOB: -3, ANN: 8}), "Points: Ann +8, Bob −3"),
        (Points({BOB: 2}, correction=True), "Correction: Bob +2"),
        (TABLES, "Ann goes gin, Cy has 10; Dee knocks with 2, Bob has 9"),
        (Melds({ANN: MeldCount(4, 3, 12)}), "Ann has 4 in runs, 3 in sets, deadwood 12"),
    ],
)
def test_a_round_is_told_as_players_would_say_it(round_, said):
    assert round_words.describe_round(round_, NAMES) == said


@pytest.mark.parametrize(
    ("settings", "round_", "brief", "working"),
    [
        ({}, out({ANN: 6, BOB: 15}), "Ann knocked", "knock, 15 − 6"),
        ({"knock_bonus": 10}, out({ANN: 6, BOB: 15}), "Ann knocked", "knock, 10 + 15 − 6"),
        ({}, out({ANN: 6, BOB: 2}), "Bob undercut Ann", "undercut, 25 + 4"),
        ({}, out({BOB: 0, ANN: 2}, big_gin=True), "Bob went big gin", "big gin, 31 + 2"),
        ({}, Draw(), "No winner", "draw"),
        ({"oklahoma": True}, SPADE, "Ann knocked", "knock, (9 − 3) × 2 for ♠"),
        ({"preset": "penalty"}, out({ANN: 0, BOB: 7}), "Ann went gin", "gin, 25; Bob loses 2 × 7"),
        (
            {"preset": "melds"},
            MELDS,
            "Round to Ann",
            "Ann: 7 × 10 + 3 × 5 + 20; Bob: 0 × 10 + 4 × 5 − 31",
        ),
        (
            {"players": 4},
            TABLES,
            "Round to Ann & Bob",
            "Ann: gin, 25 + 10 = 35; Dee: knock, 9 − 2 = 7; net 35 − 7",
        ),
    ],
)
def test_a_score_has_a_brief_outcome_and_shows_its_arithmetic(settings, round_, brief, working):
    scored = sheet(round_, **settings)
    (line,) = scored.lines
    assert (line_headline(line, scored.game.way), str(line.score.working)) == (brief, working)


def test_the_round_in_play_tells_what_is_known_so_far():
    seating = Seating(BOB, ((ANN, CY), (BOB, DEE)))
    deal = Deal(seating, {0: Upcard(4), 1: Upcard(9)}, {0: Draw()})
    assert round_words.describe_deal(deal, NAMES) == "upcard 9; No winner"
    assert round_words.describe_deal(Deal(), NAMES) == "nothing entered"


@pytest.mark.parametrize(
    ("settings", "title"),
    [
        ({}, "Gin"),
        ({"oklahoma": True, "hollywood": True}, "Oklahoma, Hollywood"),
        ({"players": 4, "oklahoma": True}, "Partners, Oklahoma"),
        ({"preset": "penalty"}, "Penalty scoring"),
    ],
)
def test_a_game_is_titled_by_its_way_of_play(settings, title):
    assert rule_words.way_title(game(**settings)) == title


@pytest.mark.parametrize(
    ("settings", "brief"),
    [
        (
            {"preset": "traditional", "stake": "0.05"},
            "to 100, knock with 10 or less, gin 20, undercut 10, box 20, game 100, "
            "shutout: game bonus doubled, 0.05 a point",
        ),
        ({"preset": "straight", "target": None}, "running tally, gin only, gin 25, big gin 31"),
        (
            {"preset": "penalty", "round_limit": 5, "oklahoma": True, "tie_undercuts": False},
            "to 100 or 5 rounds, −100 ends it too, the upcard sets the knock limit, "
            "an ace allows gin only, spades double, gin 25, knock 10, undercut 20, "
            "a tie goes to the knocker",
        ),
        ({"preset": "melds"}, "to 100, runs 10 a card, sets 5 a card, all melded 20"),
    ],
)
def test_the_rules_in_brief_name_only_what_bears_on_the_score(settings, brief):
    assert ", ".join(rule_words.rules_in_brief(game(**settings))) == brief
