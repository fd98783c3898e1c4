"""The file that `score` and `import` read, and the options that say how."""

import io
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from scorekeeper.files.findings import AmbiguousFileError, FileError, Reading
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.grids.date_cells import ORDERS
from scorekeeper.files.spreadsheets.plan import LEAVE_OUT, USE, End, Numbers, Options
from scorekeeper.files.spreadsheets.typed_options import (
    read_ends,
    read_parts,
    read_players,
    read_target,
)

MAX_FILE = 1_000_000_000
_PIECE = 1 << 20


def _typed(read: Callable[[str], object]) -> Callable[..., Any]:
    """Make a reader of an option's text into click's callback."""

    def callback(context: click.Context, parameter: click.Parameter, text: str | None) -> object:
        try:
            return None if text is None else read(text)
        except FileError as error:
            raise click.BadParameter(str(error)) from None

    return callback


def _parts(context: click.Context, parameter: click.Parameter, texts: list[str]) -> frozenset[str]:
    return frozenset().union(*(_typed(read_parts)(context, parameter, text) for text in texts))


_PARAMETERS = [
    click.argument("file"),
    click.option("--dates", type=click.Choice(ORDERS), help="How to read a date such as 1/2/2026."),
    click.option(
        "--numbers",
        type=click.Choice([kind.value for kind in Numbers]),
        help="What a row holds: a round's points, running totals, a final score, or games won.",
    ),
    click.option(
        "--target",
        metavar="N|none",
        callback=_typed(read_target),
        help="The total that wins a game.",
    ),
    click.option(
        "--players",
        metavar='"Ann,Bob"',
        callback=_typed(read_players),
        help="Which columns are players, or their names if the sheet gives none.",
    ),
    click.option(
        "--ends",
        metavar="LIST",
        callback=_typed(read_ends),
        help=f"What ends a game: any of {', '.join(End)}, or nothing.",
    ),
    click.option(
        "--leave-out",
        metavar="LIST",
        multiple=True,
        callback=_parts,
        help="Rows and columns to leave out, such as 7,12-15,D. On one tab: March!7. "
        "The word zeros reads a 0 as a player who was absent.",
    ),
    click.option(
        "--use",
        metavar="LIST",
        multiple=True,
        callback=_parts,
        help="Rows and columns to use, though they are doubted or would be left out.",
    ),
    click.option(
        "--doubtful",
        type=click.Choice([USE, LEAVE_OUT]),
        help="One answer for all doubtful labels, and unused columns of names or dates.",
    ),
]


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the argument `file`, and the options that become its `Options`."""
    for add_parameter in reversed(_PARAMETERS):
        command = add_parameter(command)
    return command


def read_named_file(name: str, options: Options) -> Reading:
    """Read the command's file, and say on standard error what was left out of it."""
    try:
        reading = read_file(_contents(name), options)
    except AmbiguousFileError as error:
        asked = f"{error} {error.hint}" if error.hint else str(error)
        raise FileError(f"{asked} Add {_ways_to_answer(error)}.") from None
    if reading.left_out:
        print(f"Columns left out: {', '.join(reading.left_out)}.", file=sys.stderr)
    for remark in (*reading.routine, *reading.remarks):
        print(remark, file=sys.stderr)
    return reading


def _ways_to_answer(question: AmbiguousFileError) -> str:
    if not question.replies:
        return '--players "Ann,Bob", with their names in the order of the columns'
    ways = []
    for option, value, words, result in question.replies:
        meaning = f"{words}. {result}" if result else f"{words}."
        ways.append(f"--{option.replace('_', '-')} {shlex.quote(value)} ({meaning})")
    return " or ".join(ways)


def _contents(name: str) -> bytes:
    too_large = FileError(f"{name} is larger than {MAX_FILE // 10**6:,} MB.")
    data = io.BytesIO()
    try:
        if name != "-" and Path(name).stat().st_size > MAX_FILE:
            raise too_large
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            # One read of the largest size would reserve that much memory, even for a small file.
            while data.tell() <= MAX_FILE and (piece := file.read(_PIECE)):
                data.write(piece)
    except OSError as error:
        raise FileError(f"Cannot read {name}: {error.strerror}.") from None
    if data.tell() > MAX_FILE:
        raise too_large
    return data.getvalue()
