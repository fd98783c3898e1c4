"""The script's arithmetic and wording equal Python's, over whole games."""

import json
from dataclasses import asdict
from decimal import Decimal
from urllib.parse import urlsplit

import pytest

from scorekeeper.codec.game_json import read_record
from scorekeeper.codec.round_json import RoundJson
from scorekeeper.gin.sheet import score_game
from scorekeeper.gin.stakes import debts_between_parties
from scorekeeper.web.play.facts import standing_facts
from scorekeeper.wording.line_words import line_detail, line_headline
from scorekeeper.wording.round_words import describe_round
from tests.games import GAME_CASES, WAYS, generated_game
from tests.support.servers import ROOT

SCORE = """async (games) => {
  const { scoreGame, talliesOf } = await import("/play/gin/sheet.js");
  const { debtsBetweenParties } = await import("/play/gin/stakes.js");
  const { lineDetail, lineHeadline } = await import("/play/words/line_words.js");
  const { describeRound } = await import("/play/words/round_words.js");
  return JSON.stringify(JSON.parse(games).map((game) => {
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
        tally.points, tally.boxes, tally.gameBonus, tally.shutoutBonus,
        tally.totals, tally.doubling,
      ]),
      debts: debtsBetweenParties(sheet).map(({ payer, payee, amount }) => [payer, payee, amount]),
      seatings: way.seatings(standing.seating),
      rematch: [seats, firstDealer],
    };
  }));
}"""


@pytest.fixture(scope="module")
def page(browser):
    """It loads the modules one by one as they are written, not joined as the app serves them."""

    def serve(route):
        path = urlsplit(route.request.url).path.strip("/")
        route.fulfill(path=ROOT / "static" / path) if path else route.fulfill(body="")

    page = browser.new_page()
    page.route("**/*", serve)
    page.goto("http://gin.test/")
    yield page
    page.close()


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
    debts = debts_between_parties(way, sheet.balance) if sheet.balance else []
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
            (payer, payee, str(amount.quantize(Decimal("0.000001"))))
            for payer, payee, amount in debts
        ],
        "seatings": [seating._asdict() for seating in way.seatings(sheet.standing.seating)],
        "rematch": way.rematch(sheet.standing.seating.dealer),
    }
    return json.loads(json.dumps(scored))


def assert_agree(page, games):
    by_script = json.loads(page.evaluate(SCORE, json.dumps([as_facts(game) for game in games])))
    for game, scored in zip(games, by_script, strict=True):
        assert scored == by_python(game), game


@pytest.mark.parametrize("way", WAYS)
def test_generated_games(page, way):
    assert_agree(page, [generated_game(way, seed) for seed in range(100)])


def test_the_worked_cases_and_the_money_cases(page):
    games = [read_record(case["game"]).game for case in GAME_CASES if "expect" in case]
    assert len(games) > 55
    assert_agree(page, games)


@pytest.mark.parametrize(
    "players",
    [
        ["Christopher Montgomery", "Christopher Montague"],
        ["Alexandria Fitzwilliam I", "Alexandria Fitzwilliam II", "Alexandria Fitzgerald"],
        ["W" * 40, "W" * 39, "W" * 20 + "x" + "W" * 19, "Al"],
    ],
)
def test_names_that_are_shortened_stay_distinct(page, players):
    shorten = "async (names) => (await import('/play/words/names.js')).shownNames(names)"
    assert len(set(page.evaluate(shorten, players))) == len(players)
