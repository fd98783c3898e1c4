"""The list and the statistics as a group grows, and very long games."""

import datetime
import json
from contextlib import ExitStack
from functools import partial

from tests.support.client import Client
from tests.support.servers import Server

from .rig import command, medians, milliseconds, report
from .table import Table

GROUP_SIZES = (100, 10_000)
# The shorter one fills the first page of Games, as the longer one does.
TALLY_SIZES = (250, 10_000)
LAST_EVENING = datetime.date(2026, 3, 14)
# A game holds 20,000 rounds at most, and some are added here.
GAMES = {
    "a tally of 20 rounds": (20, {"target": None}),
    "a tally of 20,000 rounds": (19_950, {"target": None}),
    "a Hollywood game of 2,000 rounds": (2000, {"target": 9999, "hollywood": True}),
}


def run(rig):
    with ExitStack() as stack:
        work = {}
        for games in GROUP_SIZES:
            settings, home = rig.demo(games)
            client = Client(stack.enter_context(Server(settings)).port)
            for page in ("games", "stats", "play/group"):
                work[f"/{page} with {games:,} games"] = partial(time_page, client, home + page)
        for name, (rounds, rules) in GAMES.items():
            settings, home = _long_game(rig, rounds, rules)
            server = stack.enter_context(Server(settings))
            exported = json.loads(Client(server.port).request(f"{home}export.json").text)
            table = Table(server, home, exported["games"][0]["id"])
            work[f"open {name}"] = table.open
            work[f"add to {name}"] = table.save
            work[f"correct the last of {name}"] = table.correct_last_round
        for rounds in TALLY_SIZES:
            settings, home = _imported(rig, _tally_of_evenings(rounds))
            client = Client(stack.enter_context(Server(settings)).port)
            evening = f"?from={LAST_EVENING}&to={LAST_EVENING}"
            for page in ("games", f"stats{evening}", f"settle-up{evening}"):
                name = f"/{page.partition('?')[0]} with a tally of {rounds:,} rounds"
                work[name] = partial(time_page, client, home + page)
        for name, ms in medians(work, turns=10, repeats=3).items():
            report(name, ms, "ms")


def time_page(client, path):
    def fetch():
        assert client.request(path, accept="text/html").status == 200

    return milliseconds(fetch)


def _long_game(rig, rounds, rules):
    """Low scores, so that 2,000 rounds stay under the highest target."""
    anns = {"outcome": "knock", "by": "Ann", "deadwood": {"Ann": 1, "Bob": 3}}
    bobs = {"outcome": "knock", "by": "Bob", "deadwood": {"Bob": 1, "Ann": 3}}
    game = {"players": ["Ann", "Bob"], "rules": rules, "rounds": [anns, bobs] * (rounds // 2)}
    return _imported(rig, game)


def _tally_of_evenings(count):
    """Ten rounds a night, for a stake."""
    days = [LAST_EVENING - datetime.timedelta(days=back // 10) for back in reversed(range(count))]
    gin = {"outcome": "gin", "by": "Ann", "deadwood": {"Bob": 3}}
    rounds = [gin | {"entered": f"{day}T20:00:00"} for day in days]
    rules = {"target": None, "stake": "0.01"}
    return {"players": ["Ann", "Bob"], "date": str(days[0]), "rules": rules, "rounds": rounds}


def _imported(rig, game):
    file, settings = rig.folder / "long.json", rig.empty()
    file.write_text(json.dumps(game))
    return settings, command(settings, "import", file)
