"""A poll, the game page and a save, against a bare page and against a large database."""

import itertools
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.settings import Settings
from tests.support.servers import Server

from .rig import Stopwatch, medians, report
from .table import Table

BARE = (sys.executable, str(Path(__file__).with_name("bare.py")))


def run(rig):
    with ExitStack() as stack:
        bare = Stopwatch(stack.enter_context(Server(rig.empty(), BARE)).port)
        in_memory = Settings(Path(stack.enter_context(TemporaryDirectory(dir="/dev/shm"))))
        diskless = Table(stack.enter_context(Server(in_memory)), "/")
        work = {"bare": lambda: bare.time("/"), "diskless": diskless.save}
        for games in (100, 10_000):
            settings, home = rig.demo(games)
            requests = _requests(stack.enter_context(Server(settings)), home)
            work |= {(name, games): request for name, request in requests.items()}
        medians(work, turns=10)
        ms = medians(work, turns=100)
    report("bare page", ms["bare"], "ms")
    for what, taken, most in [
        ("poll", ms["poll", 100], 2.5),
        ("game page", ms["game page", 100], 6),
        ("game page, drawn afresh", ms["drawn afresh", 100], 6),
        ("save, with no disk to wait for", ms["diskless"], 12),
        ("save, with the disk", ms["save", 100], None),
    ]:
        report(f"{what} ÷ bare page", taken / ms["bare"], "×", most, f"{taken:.2f} ms")
    for name in requests:
        report(f"{name} at 10,000 games ÷ at 100", ms[name, 10_000] / ms[name, 100], "×", 1.2)


def _requests(server, home):
    read, written, numbers = Table(server, home), Table(server, home), itertools.count()
    for _ in range(5):
        read.save()
    return {
        "poll": read.poll,
        "game page": read.page,
        # A step that was never asked for has no page kept for it.
        "drawn afresh": lambda: read.stopwatch.time(f"{read.client.game}?step={next(numbers)}"),
        "save": written.save,
    }
