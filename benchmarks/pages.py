"""The list and the statistics as a group grows, and a very long running tally."""

import json
import re
from contextlib import ExitStack
from functools import partial

from tests.support.client import Client
from tests.support.servers import Server

from .rig import Stopwatch, command, medians, report
from .table import Table

MOST = {"games": 2, "stats": 10}


def run(rig):
    with ExitStack() as stack:
        work = {}
        for games in (100, 10_000):
            settings, home = rig.demo(games)
            stopwatch = Stopwatch(stack.enter_context(Server(settings)).port)
            work |= {(page, games): partial(stopwatch.time, home + page) for page in MOST}
        for rounds in (20, 5000):
            settings, home = _running_tally(rig, rounds)
            server = stack.enter_context(Server(settings))
            listed = Client(server.port).request(f"{home}games", accept="text/html").text
            table = Table(server, home, re.search(r'href="([^"]+/games/\w+)"', listed)[1])
            work |= {("open", rounds): table.page, ("add to", rounds): table.save}
        ms = medians(work, turns=20, repeats=3)
    for page, most in MOST.items():
        large = ms[page, 10_000]
        report(
            f"{page} page at 10,000 ÷ at 100", large / ms[page, 100], "×", most, f"{large:.1f} ms"
        )
    for action in ("open", "add to"):
        long = ms[action, 5000]
        what = f"{action} a tally of 5,000 rounds ÷ one begun at 20"
        report(what, long / ms[action, 20], "×", beside=f"{long:.1f} ms")


def _running_tally(rig, rounds):
    played = [{"outcome": "gin", "by": "Ann", "deadwood": {"Bob": n % 60}} for n in range(rounds)]
    file, settings = rig.folder / "tally.json", rig.empty()
    game = {"players": ["Ann", "Bob"], "rules": {"target": None}, "rounds": played}
    file.write_text(json.dumps(game))
    return settings, command(settings, "import", file)
