"""The file that `score` and `import` read, and the options that say how."""

import io
import sys
from collections.abc import Callable
from pathlib import Path

import click

from scorekeeper.files.findings import AmbiguousFileError, FileError, Reading
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.grids.date_cells import ORDERS
from scorekeeper.files.spreadsheets.plan import LEAVE_OUT, NO_TARGET, USE, End, Numbers, Options
from scorekeeper.gin.names import clean_players
from scorekeeper.gin.rules import MAX_POINTS

MAX_FILE = 1_000_000_000
_PIECE = 1 << 20


def _target(context: click.Context, parameter: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if text.lower() == "none":
        return NO_TARGET
    if not text.isdecimal() or len(text) > 7 or not 1 <= int(text) <= MAX_POINTS:
        raise click.BadParameter(f"Give a number from 1 to {MAX_POINTS:,}, or none.")
    return int(text)


def _players(
    context: click.Context, parameter: click.Parameter, text: str | None
) -> tuple[str, ...] | None:
    return None if text is None else clean_players(text.split(","))


def _ends(
    context: click.Context, parameter: click.Parameter, text: str | None
) -> frozenset[End] | None:
    if text is None:
        return None
    choice = click.Choice([*(end.value for end in End), "nothing"])
    words = {choice.convert(word.strip(), parameter, context) for word in text.split(",")}
    return frozenset(map(End, words - {"nothing"}))


_PARAMETERS = [
    click.argument("file"),
    click.option("--dates", type=click.Choice(ORDERS), help="How to read a date such as 1/2/2026."),
    click.option(
        "--numbers",
        type=click.Choice([kind.value for kind in Numbers]),
        help="What a row holds: a round's points, running totals, a final score, or a win.",
    ),
    click.option(
        "--target", metavar="N|none", callback=_target, help="The total that wins a game."
    ),
    click.option(
        "--players",
        metavar='"Ann,Bob"',
        callback=_players,
        help="Which columns are players, or their names if the sheet gives none.",
    ),
    click.option(
        "--ends",
        metavar="LIST",
        callback=_ends,
        help=f"What ends a game: any of {', '.join(End)}, or nothing.",
    ),
    click.option(
        "--doubtful",
        type=click.Choice([USE, LEAVE_OUT]),
        help="What to do with rows or columns that seem to belong, but would be left out.",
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
        raise FileError(f"{error} Add {_ways_to_answer(error)}.") from None
    if reading.left_out:
        print(f"Columns left out: {', '.join(reading.left_out)}.", file=sys.stderr)
    for remark in (*reading.routine, *reading.remarks):
        print(remark, file=sys.stderr)
    return reading


def _ways_to_answer(question: AmbiguousFileError) -> str:
    if not question.answers:
        return '--players "Ann,Bob", with their names in the order of the columns'
    if question.option == "players":
        return " or ".join(f'--players "{names}"' for names in question.answers)
    answers = ((value, str(wording)) for value, wording in question.answers.items())
    ways = [f"--{question.option} {value} ({text[0].lower()}{text[1:]})" for value, text in answers]
    if question.option == "ends":
        ways.append("--target N|none (the sheet's marks end games too)")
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
