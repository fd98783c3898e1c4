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
from scorekeeper.files.limits import Limits, too_large
from scorekeeper.i18n import Message

from . import workbook_process
from .cells import MAX_COLUMNS, Grid, Row, too_wide

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
MAX_TABS = 200


def unpack_workbook(data: bytes, limits: Limits) -> list[Grid]:
    command = [sys.executable, "-P", workbook_process.__file__, str(limits.memory)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        assert process.stdin and process.stdout
        try:
            with suppress(BrokenPipeError), process.stdin:
                process.stdin.write(data)
            grids = _read_grids(process.stdout, limits)
            status = process.wait()
        finally:
            process.kill()
    if status == workbook_process.LOCKED:
        raise FileError(Message("The workbook has a password. Save a copy without one."))
    if status == workbook_process.DAMAGED:
        raise FileError(Message("The workbook is damaged. Open it and save it again."))
    if status:
        raise too_large()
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
                limits.check_rounds(rows)
                limits.check_values(cells)
                limits.check_texts(len(shared))
                limits.check_memory(workbook_process.TEXT_SHARE * size)
    return grids
