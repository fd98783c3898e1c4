"""Each statistic against figures worked out here, from the export and the rules alone."""

from collections import Counter, defaultdict
from decimal import Decimal
from itertools import groupby
from random import Random

import pytest

from scorekeeper.cli.sheet_output import sheet_json
from scorekeeper.codec.game_json import read_record, write_record
from scorekeeper.codec.records import Record
from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.simulate import play_game
from scorekeeper.store.games.listing import Dates, Filter
from scorekeeper.store.groups import list_groups
from scorekeeper.store.money import in_coins, nets_by_player
from scorekeeper.store.players import player_names
from scorekeeper.store.statistics.best_figures import best_figures
from scorekeeper.store.statistics.player_totals import group_stats, stats_by_player
from scorekeeper.store.statistics.rivalries import most_played, rivalry
from scorekeeper.store.statistics.selection import select_results
from tests.games import NAMES, WAYS, generated_game

pytestmark = pytest.mark.both_databases


class Tally:
    """Counts from a game file's JSON. Only each round's points come from the app's scoring."""

    def __init__(self, games):
        self.counts = defaultdict(Counter)
        self.records = defaultdict(list)
        self.nets = Counter()
        self.winners = defaultdict(list)
        for game in games:
            self.add(game, sheet_json(read_record(game)))

    def add(self, game, sheet):
        sides, scoring = sheet["sides"], game["rules"]["scoring"]
        winner = None if game.get("abandoned") else sheet["winner"]
        rounds = [
            (entered, scored["points"], self.round_winners(game, entered, scored, sides))
            for entered, scored in zip(game["rounds"], sheet["rounds"], strict=True)
            if scored["result"] != "uncounted"
        ]
        for place, side in enumerate(sides):
            won = [points[place] for _, points, winners in rounds if side in winners]
            self.records["best_round", scoring] += won
            opening = sum(game.get("opening", {}).get(name, 0) for name in side.split(" & "))
            for name in side.split(" & "):
                if game["rules"]["captain"] and " & " in side:
                    won = [
                        points[place]
                        for entered, points, winners in rounds
                        if side in winners
                        and name in (entered.get("by"), *entered.get("deadwood", ()))
                    ]
                self.counts[name].update(games=1, finished=bool(winner), won=side == winner)
                self.counts[name, scoring].update(
                    points=opening + sum(points[place] for _, points, _ in rounds),
                    final_tally=sum(c["final"][place] for c in sheet["columns"]) if winner else 0,
                    rounds_won=len(won),
                    points_in_rounds_won=sum(won),
                )
        for entered, _, _ in rounds:
            for play in entered.get("tables", [entered]):
                if "by" in play:
                    self.add_showdown(play, game["rules"])
        if winner:
            self.add_result(game, sheet, rounds)
        for name, net in (sheet["net"] or {}).items():
            self.nets[name] += Decimal(net)

    def add_showdown(self, play, rules):
        by, others = play["by"], {n: c for n, c in play["deadwood"].items() if n != play["by"]}
        for name in (by, *others):
            self.counts[name]["showdowns"] += 1
        if play["outcome"] != "knock":
            self.counts[by]["gins"] += 1
            return
        undercutters = self.undercutters(play, rules)
        self.counts[by].update(
            knocks=1, knock_total=play["deadwood"][by], knocks_held=not undercutters
        )
        for name in undercutters:
            self.counts[name]["undercuts"] += 1

    def add_result(self, game, sheet, rounds):
        rules, sides, winner = game["rules"], sheet["sides"], sheet["winner"]
        self.winners[frozenset(sides)].append(winner)
        if not rules["round_limit"] and not any(game.get("opening", {}).values()):
            played = sum(not entered.get("correction") for entered, _, _ in rounds)
            self.records["length", rules["scoring"]].append(played)
        if not rules["hollywood"]:
            opening = game.get("opening", {})
            totals = [sum(opening.get(name, 0) for name in side.split(" & ")) for side in sides]
            for _, points, _ in rounds:
                totals = [total + more for total, more in zip(totals, points, strict=True)]
                behind = max(totals) - totals[sides.index(winner)]
                self.records["comeback", rules["scoring"]].append(behind)
        for column in sheet["columns"]:
            loser = 1 - sides.index(column["winner"])
            boxless = not any(sides[loser] in winners for _, _, winners in rounds)
            if len(sides) == 2 and column["totals"][loser] <= 0 and (boxless or rules["hollywood"]):
                for name in column["winner"].split(" & "):
                    self.counts[name]["shutouts"] += 1

    def round_winners(self, game, entered, scored, sides):
        if "by" in entered:
            names = self.undercutters(entered, game["rules"]) or [entered["by"]]
            return [side for side in sides if set(side.split(" & ")) & set(names)]
        best = max(scored["points"])
        clear = best > 0 and scored["points"].count(best) == 1 and not entered.get("correction")
        return [sides[scored["points"].index(best)]] if clear else []

    @staticmethod
    def undercutters(play, rules):
        mine = play["deadwood"].get(play["by"], 0)
        others = {name: n for name, n in play["deadwood"].items() if name != play["by"]}
        least = min(others.values())
        beaten = mine and least < mine + rules["tie_undercuts"]
        return [name for name, n in others.items() if n == least] if beaten else []


def assert_stats_agree(phone, database, dates=("", "")):
    games = phone.client.get(f"{phone.home}export.json").json["games"]
    first, last = dates
    expected = Tally(g for g in games if not first or first <= g["date"] <= last)
    with database.reading() as connection:
        (group,) = list_groups(connection)
        stats = group_stats(connection, group.id, Filter(Dates(*dates)))
        names = player_names(connection, group.id)
        results = select_results(connection, group.id, Dates(*dates))
        nets = nets_by_player(results)
        players, bests = stats_by_player(results), best_figures(results)
        lineups = most_played(results, 100)
        rivalries = [rivalry(connection, group.id, pair, Dates(*dates)) for pair in lineups]

    def called(side):
        return " & ".join(sorted(names[id_] for id_ in side))

    counted = {names[id_]: player.counts for id_, player in players.items()}
    for id_, player in players.items():
        counted |= {(names[id_], kind): sums for kind, sums in player.by_scoring.items()}
    assert counted == expected.counts
    records = {
        key: (min if key[0] == "length" else max)(v) for key, v in expected.records.items() if v
    }
    assert {(r.name, r.scoring): r.value for r in bests} == {k: v for k, v in records.items() if v}
    assert Counter({names[id_]: net for id_, net in nets.items()}) == expected.nets
    assert stats.nets == in_coins(nets, None)
    for rivals in rivalries:
        sides = [called(side) for side in rivals.sides]
        winners = expected.winners[frozenset(sides)]
        streaks = [(name, len(list(run))) for name, run in groupby(winners)]
        by_month = rivals.by_month.values()
        assert [sum(wins[side] for wins in by_month) for side in (0, 1)] == [
            *map(winners.count, sides)
        ]
        assert rivals.longest == [max([n for s, n in streaks if s == side] + [0]) for side in sides]
        assert (rivals.streak and (called(rivals.streak[0]), rivals.streak[1])) == (
            streaks or [None]
        )[-1]


@pytest.fixture
def season(phone):
    games = [generated_game(way, seed) for seed in range(4) for way in WAYS]
    games += [generated_game("standard", seed, ("Eve", "Ann")) for seed in range(4)]
    money = {"stake": "0.05", "game_stake": "2", "gin_boxes": 2, "undercut_boxes": 1}
    for seed, players in enumerate((NAMES[:3], NAMES, NAMES[:3], NAMES)):
        captains = Game(players, make_rules({"preset": "captains"} | money))
        games.append(play_game(captains, Random(seed), 50))
    dated = [
        write_record(Record(g)) | {"date": f"2026-03-{1 + n % 28:02}"} for n, g in enumerate(games)
    ]
    phone.import_games(*dated)


def open_game(phone, place):
    page = phone.open(f"{phone.home}games?way=classic")
    links = [link for link in page.root.all("a") if "winner" in link.text]
    return phone.open(links[place].attrs["href"])


def test_statistics_agree_for_all_time_and_for_a_range_of_dates(phone, database, season):
    assert_stats_agree(phone, database)
    assert_stats_agree(phone, database, ("2026-03-05", "2026-03-17"))


def test_statistics_agree_after_edits_deletes_and_merges(phone, database, season):
    open_game(phone, 0)
    phone.correct(1, {"outcome": "draw"})
    assert_stats_agree(phone, database)
    open_game(phone, 1)
    binned = phone.delete_game()
    assert_stats_agree(phone, database)
    players = phone.open(f"{phone.home}players")
    phone.follow("Eve")
    phone.press("Merge", {"into": players.control("a", "Bob").attrs["href"].rpartition("/")[2]})
    assert_stats_agree(phone, database)
    phone.press("Restore", on=binned)
    assert_stats_agree(phone, database)


def test_the_page_shows_each_rate_with_its_count(phone):
    def knock(by, mine, other, theirs):
        return {"outcome": "knock", "by": by, "deadwood": {by: mine, other: theirs}}

    rounds = [
        knock("Bob", 2, "Ann", 42),
        knock("Ann", 7, "Bob", 10),
        knock("Bob", 9, "Ann", 4),
        {"outcome": "points", "points": {"Ann": 10}},
        knock("Ann", 0, "Bob", 35),
    ]
    game = {"players": ["Ann", "Bob"], "date": "2026-03-01", "rounds": rounds}
    phone.import_games(game, game | {"rounds": [], "abandoned": True})
    text = phone.open(f"{phone.home}stats").text
    assert "Points Ann 103 Bob 40 Final tallies Ann 303 Bob 65 Gins Ann 1 Bob 0" in text
    assert "Undercuts Ann 1 Bob 0" in text and "Ranking" not in text
    assert (
        "Games won 100% 1 of 1 game Gins 25% 1 of 4 rounds Knocks 25% 1 of 4 rounds "
        "Knocks that held 100% 1 of 1 knock Average knock count 7.0 over 1 knock "
        "Undercuts made 1 Undercuts suffered 0 Points for each round won 25.8 over 4 rounds"
    ) in phone.follow("More on Ann").text
    assert "Records" not in text
    phone.import_games(game | {"date": "2026-03-02"})
    assert "Biggest round: 60 points" in phone.open(f"{phone.home}stats").text
    assert "Ann wins in 5 rounds" in phone.follow("Biggest comeback: 40 points behind").text
