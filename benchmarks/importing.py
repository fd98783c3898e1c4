"""Importing by command, while a table on the same database goes on saving rounds."""

import datetime
import subprocess
import time

from scorekeeper.files.demo import demo_season
from scorekeeper.files.game_file import write_game_file
from scorekeeper.files.spreadsheets.export import write_csv, write_xlsx
from tests.support.servers import APP, Server, environment

from .rig import peak_megabytes, report
from .table import Table


def run(rig):
    records = demo_season(10_000, 1, datetime.date(2026, 1, 1)).records
    files = {
        "5,000 games.json": "".join(write_game_file(records[:5000])).encode(),
        "10,000 games.json": "".join(write_game_file(records)).encode(),
        "10,000 games.csv": "".join(write_csv(records)).encode(),
        "10,000 games.xlsx": write_xlsx(records),
    }
    for name, data in files.items():
        (file := rig.folder / name).write_bytes(data)
        settings, home = rig.demo(100)
        with Server(settings) as server:
            seconds, megabytes, saves = _import(settings, file, Table(server, home))
        report(name, seconds, "s", 30, f"slowest of {len(saves)} saves: {max(saves):.0f} ms")
        report("  peak memory", megabytes, "MB", 300)


def _import(settings, file, table):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, saves, megabytes = time.perf_counter(), [], 0
    process = subprocess.Popen([*APP, "import", file], env=environment(settings), **quiet)
    while process.poll() is None:
        megabytes = peak_megabytes(process) or megabytes
        saves.append(table.save())
        time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - start, megabytes, saves
