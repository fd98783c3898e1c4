"""The tabs of an .xlsx, .xls or .ods workbook, as rows.

A few bytes of workbook can ask for gigabytes, and calamine stops its whole process when it gets
none. So it runs in a process of its own, `workbook_process`, with limits on memory and time.
"""

import json
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress

from scorekeeper.files.findings import FileError
from scorekeeper.files.limits import LimitError, Limits
from scorekeeper.i18n import Message

from . import workbook_process
from .cells import MAX_COLUMNS, Grid, Row, too_wide

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
MAX_TABS = 200
# These exit statuses mean out of memory or time: SIGABRT, SIGKILL, SIGXCPU, or an abort on Windows.
_OUT_OF_ROOM = (workbook_process.TOO_LARGE, -6, -9, -24, 0xC0000409)


def unpack_workbook(data: bytes, limits: Limits) -> list[Grid]:
    command = [sys.executable, "-P", workbook_process.__file__, str(limits.memory)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        assert process.stdin and process.stdout
        try:
            # If the process has stopped, its status says why. Windows raises a plain OSError here.
            with suppress(OSError), process.stdin:
                process.stdin.write(data)
            grids = _read_grids(process.stdout, limits)
            status = process.wait()
        finally:
            process.kill()
    if status == workbook_process.LOCKED:
        raise FileError(Message("The workbook has a password. Save a copy without one."))
    if status == workbook_process.DAMAGED:
        raise FileError(Message("The workbook is damaged. Open it and save it again."))
    if status in _OUT_OF_ROOM:
        raise LimitError(
            Message(
                "The file needs too much memory to open. Delete any stray cells far from the "
                "scores, or split it into smaller files."
            )
        )
    if status:
        raise FileError(
            Message(
                "The part of the app that opens workbooks failed, with status %(status)s. "
                "Save the scores as CSV, or paste their cells.",
                status=str(status),
            )
        )
    return grids


def _read_grids(lines: Iterable[bytes], limits: Limits) -> list[Grid]:
    grids: list[Grid] = []
    # Names and numbers repeat, and one copy of each halves the memory.
    shared: dict[str, str] = {}
    rows = cells = size = 0
    for line in lines:
        if not line.endswith(b"\n"):
            break
        match json.loads(line):
            case {"name": name, "hidden": hidden}:
                grids.append(Grid([], name, hidden))
                if len(grids) > MAX_TABS:
                    raise FileError(
                        Message("The workbook has more than %(max)s tabs. Split it.", max=MAX_TABS)
                    )
            case [number, texts]:
                if len(texts) > MAX_COLUMNS:
                    raise too_wide(number)
                grids[-1].rows.append(Row(number, tuple(map(shared.setdefault, texts, texts))))
                rows, cells, size = rows + 1, cells + len(texts), size + len(line)
                limits.check(rounds=rows, values=cells, texts=len(shared))
                limits.check(memory=workbook_process.TEXT_SHARE * size)
    return grids
