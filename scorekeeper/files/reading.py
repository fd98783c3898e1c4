"""Reading any file that people bring: find out its kind, and hand it to that reader."""

import re
from contextlib import suppress

import chardet

from scorekeeper.i18n import Message

from .bg_stats import is_bg_stats, read_bg_stats
from .findings import FileError, Reading
from .game_file import parse_json, read_game_file
from .limits import COMMAND_LIMITS, Limits
from .spreadsheets.grids.delimited import split_text
from .spreadsheets.grids.workbook import WORKBOOK_SIGNATURES, unpack_workbook
from .spreadsheets.plan import Options
from .spreadsheets.tabs import read_tabs

_FOREIGN = {
    b"%PDF-": Message("The file is a PDF."),
    b"SQLite format 3\0": Message("The file is a database, such as a backup."),
    b"{\\rtf": Message("The file is a text document."),
}
# Left to choose among all encodings, a detector misreads short files.
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_WINDOWS = ["cp1252", "cp1251", "cp1253", "cp1255", "cp932"]
_FENCE = re.compile(r"\s*```\w*[ \t]*(?=[\r\n])")
# A leading comment is not valid JSON, but the JSON reader gives the clearest message for it.
_JSON = re.compile(r'\s*(?://[^\r\n]*+\s*)?(?:\{|\[\s*(?:[\[\]{"]|$))')
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table)", re.IGNORECASE)
# Python takes up to four bytes for each character of a text, and copies it as it decodes.
_MEMORY_FOR_EACH_BYTE = 6


def read_file(data: bytes, options: Options, limits: Limits = COMMAND_LIMITS) -> Reading:
    """Raises FileError, whatever is wrong with the bytes."""
    reading = examine_file(data, options, limits)
    if reading.problem:
        raise reading.problem
    return reading


def examine_file(data: bytes, options: Options, limits: Limits) -> Reading:
    """As `read_file`, but a fault that another plan may mend is returned with the plan."""
    if data.startswith(WORKBOOK_SIGNATURES):
        reading = read_tabs(unpack_workbook(data, limits), options, limits)
    else:
        reading = _read_text(data, options, limits)
    games = [record.game for record in reading.records]
    limits.check(games=len(games), rounds=sum(len(game.rounds) for game in games))
    limits.check(players=len({name for game in games for name in game.players}))
    return reading


def _read_text(data: bytes, options: Options, limits: Limits) -> Reading:
    for signature, kind in _FOREIGN.items():
        if data.startswith(signature):
            raise _unreadable(kind)
    if not data.isascii():
        limits.check(memory=_MEMORY_FOR_EACH_BYTE * len(data))
    text, encoding = _decode(data)
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise FileError(Message("The file is empty."))
    if _MARKUP.match(text):
        raise _unreadable(Message("The file is a web page or XML."))
    if _JSON.match(text):
        parsed = parse_json(text, limits)
        del text
        if is_bg_stats(parsed):
            reading = read_bg_stats(parsed, options, limits)
        else:
            reading = read_game_file(parsed, limits)
    else:
        reading = read_tabs([split_text(text, limits)], options, limits)
    if encoding in _WINDOWS and not data.isascii():
        remark = Message(
            "The file is not UTF-8, so it was read as Windows-%(page)s. Check the names."
        )
        reading.remarks.append(remark.with_values(page=encoding.removeprefix("cp")))
    return reading


def _decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _WINDOWS, compat_names=False
    )["encoding"]
    with suppress(UnicodeDecodeError):
        if encoding:
            return data.decode(encoding), encoding
    raise _unreadable(Message("The file is damaged, or not text."))


def _unreadable(cause: Message) -> FileError:
    return FileError(
        Message("%(cause)s Save the scores as .xlsx or CSV, or paste their cells.", cause=cause)
    )
