"""The script's arithmetic and wording equal Python's, over whole games."""

import json
from dataclasses import asdict, replace
from decimal import Decimal

import pytest

from scorekeeper.codec.game_json import read_record
from scorekeeper.codec.round_json import RoundJson
from scorekeeper.gin.rules import SETTINGS
from scorekeeper.gin.sheet import score_game
from scorekeeper.gin.stakes import debts_between_parties
from scorekeeper.web.play.facts import standing_facts
from scorekeeper.wording.line_words import line_detail, line_headline
from scorekeeper.wording.money_words import describe_worth, stakes_in_brief
from scorekeeper.wording.round_words import describe_round
from scorekeeper.wording.rule_words import rules_in_brief, way_title
from tests.games import GAME_CASES, WAYS, generated_game
from tests.support.node import run_script

SCREEN = "play/running.js"
SCORE = """(game) => {
  const sheet = scoreGame(game);
  const { way, standing } = sheet;
  const { seats, firstDealer } = way.rematch(standing.seating.dealer);
  return {
    lines: sheet.lines.map((line) => [
      line.score.result, line.score.points, line.score.winners, line.written, line.after,
      lineHeadline(line, way, game.players), lineDetail(line, way, game.players),
      describeRound(line.round, game.players),
    ]),
    tallies: talliesOf(standing.columns, way).map((tally) => tally && [
      tally.points, tally.boxes, tally.gameBonus, tally.shutoutBonus, tally.totals, tally.doubling,
    ]),
    debts: debtsBetweenParties(sheet).map((d) => [d.payer, d.payee, asDecimal(d.amount)]),
    worth: describeWorth(sheet, game.players),
    seatings: way.seatings(standing.seating),
    rematch: [seats, firstDealer],
    title: wayTitle(game),
    brief: rulesInBrief(game),
    settings: Object.keys(DECLARED.settings).filter((name) => settingApplies(name, way)),
  };
}"""


def as_facts(game):
    codec = RoundJson(game.players, by_seat=True)
    return {
        "players": game.players,
        "rules": asdict(game.rules),
        "opening": codec.keyed(game.opening),
        "first_dealer": game.first_dealer,
        "deal": {},
        "rounds": [{"data": codec.write(round_)} for round_ in game.rounds],
    }


def by_python(game):
    sheet, way = score_game(game), game.way
    debts = debts_between_parties(way, balance) if (balance := sheet.balance()) else []
    unstaked = replace(game, rules=game.rules.without_stakes())
    # The next player becomes the captain, and deals.
    passed_on = [(*way.seats[1:], 0), 0]
    scored = {
        "lines": [
            [
                line.score.result,
                line.score.points,
                line.score.winners,
                line.written,
                standing_facts(line.after),
                line_headline(line, way),
                line_detail(line, way),
                describe_round(line.round, game.players),
            ]
            for line in sheet.lines
        ],
        "tallies": sheet.tallies,
        "debts": [
            (payer, payee, str(amount.quantize(Decimal("0.0000001"))))
            for payer, payee, amount in debts
        ],
        "worth": describe_worth(way, balance, None),
        "seatings": [seating._asdict() for seating in way.seatings(sheet.standing.seating)],
        "rematch": passed_on if game.rules.captain else [way.seats, sheet.standing.seating.dealer],
        "title": way_title(game),
        "brief": rules_in_brief(unstaked) + stakes_in_brief(game.rules, None),
        "settings": [name for name, setting in SETTINGS.items() if setting.applies(way)],
    }
    return json.loads(json.dumps(scored))


def assert_agree(games):
    by_script = run_script(SCREEN, SCORE, [as_facts(game) for game in games])
    for game, scored in zip(games, by_script, strict=True):
        assert scored == by_python(game), game


@pytest.mark.parametrize("way", WAYS)
def test_generated_games(way):
    assert_agree([generated_game(way, seed) for seed in range(100)])


def test_the_worked_cases_and_the_money_cases():
    games = [read_record(case["game"]).game for case in GAME_CASES if "expect" in case]
    assert len(games) > 55
    assert_agree(games)


def test_the_first_table_to_finish_waits_for_the_second():
    first = {"outcome": "knock", "by": 1, "deadwood": {"1": 1, "2": 5}}
    second = {"outcome": "knock", "by": 3, "deadwood": {"3": 2, "0": 9}}
    collect = """([first, second]) => {
      const way = wayFor({ players: ["", "", "", ""], rules: DECLARED.defaults });
      const { deal } = way.collect({}, way.firstSeating(0), 1, first);
      return [deal, way.collect(deal, deal.seating, 0, second).round];
    }"""
    ((waiting, round_),) = run_script(SCREEN, collect, [[first, second]])
    crossed = {"dealer": 0, "tables": [[0, 3], [1, 2]]}
    assert waiting == {"seating": crossed, "finished": {"1": first}}
    assert round_ == {"outcome": "tables", "tables": [second, first]}


@pytest.mark.parametrize(
    "players",
    [
        ["Christopher Montgomery", "Christopher Montague"],
        ["Alexandria Fitzwilliam I", "Alexandria Fitzwilliam II", "Alexandria Fitzgerald"],
        ["W" * 40, "W" * 39, "W" * 20 + "x" + "W" * 19, "Al"],
    ],
)
def test_names_that_are_shortened_stay_distinct(players):
    (shown,) = run_script("play/words/names.js", "shownNames", [players])
    assert len(set(shown)) == len(players)
