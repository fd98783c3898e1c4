"""A poll, the game page and a save, against a bare page and against a large database."""

import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.servers import Server

from .rig import Stopwatch, medians, report
from .table import Table

BARE = (sys.executable, str(Path(__file__).with_name("bare.py")))
MOST = {"poll": 2.5, "game page": 6, "save": 12}


def run(rig):
    with ExitStack() as stack:
        bare = Stopwatch(stack.enter_context(Server(rig.empty(), BARE)).port)
        probe = stack.enter_context((rig.folder / "probe").open("wb", buffering=0))
        work = {"bare": lambda: bare.time("/"), "disk": lambda: _disk_wait(probe)}
        for games in (100, 10_000):
            settings, home = rig.demo(games)
            server = stack.enter_context(Server(settings))
            read, written = Table(server, home), Table(server, home)
            for _ in range(5):
                read.save()
            timed = zip(MOST, (read.poll, read.page, written.save), strict=True)
            work |= {(name, games): request for name, request in timed}
        medians(work, turns=10)
        ms = medians(work, turns=100)
    report("bare page", ms["bare"], "ms")
    report("wait for the disk, in each save", ms["disk"], "ms")
    for name, most in MOST.items():
        own = ms[name, 100] - (ms["disk"] if name == "save" else 0)
        label = "save, less the wait for the disk" if name == "save" else name
        report(f"{label} ÷ bare page", own / ms["bare"], "×", most, f"{own:.2f} ms")
    for name in MOST:
        report(f"{name} at 10,000 games ÷ at 100", ms[name, 10_000] / ms[name, 100], "×", 1.2)


def _disk_wait(file):
    """A commit overwrites about eight pages of SQLite's log, and waits for them once."""
    file.seek(0)
    file.write(os.urandom(8 * 4096))
    start = time.perf_counter()
    os.fdatasync(file.fileno())
    return 1000 * (time.perf_counter() - start)
