"""Importing by command and by upload, while a table on the same database goes on saving rounds."""

import datetime
import io
import json
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scorekeeper.codec.records import Record
from scorekeeper.files.demo import demo_season
from scorekeeper.files.game_file import write_game_file
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.export.export_writing import write_csv, write_xlsx
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.services.transfer.importing import import_reading
from scorekeeper.store.database.schema import open_database
from tests.files.sheets import ods
from tests.games import game_of_length
from tests.support.client import Client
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
    for rounds in (1000, 10_000):
        _extend_tally(rig, rounds)


def _extend_tally(rig, rounds):
    """The group has the first half, and a later export brings the rest."""
    settings, _home = rig.demo(100)
    tally = game_of_length("tally", rounds, finished=False)
    for count in (rounds // 2, rounds):
        record = Record(replace(tally, rounds=tally.rounds[:count]), "0123456789abcdef")
        reading = read_file("".join(write_game_file([record])).encode(), Options())
        with closing(open_database(settings)) as database:
            began = time.perf_counter()
            done = import_reading(database, 1, "tally.json", reading)
    assert done.updated == 1
    report(f"extending a tally to {rounds:,} rounds", time.perf_counter() - began, "s")


def run_uploads(rig):
    for name, data in chain(_costly_uploads(), _large_uploads()):
        settings, home = rig.demo(100)
        with Server(settings) as server, ThreadPoolExecutor() as threads:
            table = Table(server, home)
            upload, saves = threads.submit(_upload, server, home, data), [table.save()]
            while not upload.done():
                saves.append(table.save())
                time.sleep(0.1)
            for step, (seconds, processor) in upload.result().items():
                report(f"{name}: {step}", seconds, "s", 30, f"processor: {processor:.1f} s")
            report("  slowest save", max(saves), "ms", 1000)
            report("  the server's peak memory", peak_megabytes(server.process), "MB", 400)


def _large_uploads():
    records = demo_season(10_000, 1, datetime.date(2026, 1, 1)).records
    yield "10,000 games.json", "".join(write_game_file(records)).encode()
    yield "10,000 games.csv", "".join(write_csv(records)).encode()
    yield "10,000 games.xlsx", write_xlsx(records)


def _costly_uploads():
    """Those that cost the most for their size, within or just past each limit."""
    yield "100,000 rows of 100,7", b"Ann,Bob\n" + b"100,7\n" * 100_000
    yield (
        "149,000 running totals",
        b"Ann,Bob\n" + b"".join(b"%d,7\n" % (11 * (n % 10 + 1)) for n in range(149_000)),
    )
    yield (
        "50 MB of different cells",
        b"\n".join(
            b",".join(b"c%010d" % (30 * row + n) for n in range(30)) for row in range(135_000)
        ),
    )
    rules = [{"name": str(n), "players": 2, "rules": {}} for n in range(10_000)]
    yield "10,000 saved rules", json.dumps({"games": [], "saved_rules": rules}).encode()
    long_game = {"players": ["Cy", "Dee"], "rounds": [{"outcome": "draw"}] * 20_000}
    yield "7 games of 20,000 rounds", json.dumps([long_game] * 7).encode()
    keys = [{f"key{n:020}": "some text"} for n in range(990_000)]
    yield "40 MB of small objects", json.dumps(keys).encode()
    same = [{"key": [n, "some text"]} for n in range(330_000)]
    yield "JSON just within the limits", json.dumps(same).encode()
    yield "50 MB with an emoji", ("🃏" + " " * 49_000_000).encode()
    yield (
        "33 MB with an emoji",
        json.dumps({"players": ["🃏", "x" * 33_000_000]}, ensure_ascii=False).encode(),
    )
    yield "a workbook of 90 million cells", ods([["1"] * 90], repeated=1_000_000)


def _upload(server, home, data):
    """Previews the file, and imports it if that is offered. Gives the time of each step."""
    client = Client(server.port)
    client.connection.timeout = 600
    page = client.request(f"{home}import", accept="text/html").text
    token = {"csrf_token": re.search(r'name="csrf_token" value="([^"]+)"', page)[1]}
    boundary, body = encode_multipart(token | {"file": FileStorage(io.BytesIO(data), "scores")})
    headers = {
        "Content-Type": f"multipart/form-data; boundary={boundary}",
        "Cookie": "; ".join(f"{name}={value}" for name, value in client.cookies.items()),
    }
    start = _clocks(server)
    client.connection.request("POST", f"{home}import", body, headers)
    page = client.connection.getresponse().read().decode()
    previewed = _clocks(server)
    if "games found" not in page:
        return {"refused": _between(start, previewed)}
    address = re.search(r'action="([^"]+/imports/\d+)"', page)[1]
    client.request(address, token, "text/html")
    while "<progress" in (page := client.request(address, accept="text/html").text):
        time.sleep(0.5)
    assert "Imported" in page
    return {"preview": _between(start, previewed), "import": _between(previewed, _clocks(server))}


def _clocks(server):
    """The time, and the processor time of the server and its finished children, on Linux."""
    ticks = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:17]
    return time.perf_counter(), sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _between(start, end):
    return [after - before for before, after in zip(start, end, strict=True)]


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
