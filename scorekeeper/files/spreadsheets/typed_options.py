"""A plan's options as people type them, after a command's flag or in the preview."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from scorekeeper.files.findings import FileError, Reply
from scorekeeper.gin.names import clean_players
from scorekeeper.gin.refusals import quoted
from scorekeeper.gin.rules import MAX_POINTS
from scorekeeper.i18n import Message

from .plan import NO_TARGET, ZEROS, End, Options

NOTHING = "nothing"
MAX_LISTED_ROWS = 5000
_PART = re.compile(rf"(?:([0-9]{{1,7}})(?:-([0-9]{{1,7}}))?|[A-Z]{{1,2}}|{ZEROS.upper()})")


def read_target(text: str) -> int:
    if text.lower() == "none":
        return NO_TARGET
    if not text.isdecimal() or len(text) > 7 or int(text) > MAX_POINTS:
        raise FileError(Message("Enter a total such as 150, or 0 for no target."))
    return int(text)


def read_players(text: str) -> tuple[str, ...]:
    return clean_players(text.split(","))


def read_ends(text: str) -> frozenset[End]:
    words = {word.strip() for word in text.split(",")} - {NOTHING}
    if unknown := words.difference(End):
        raise FileError(Message("%(cell)s cannot end a game.", cell=quoted(min(unknown))))
    return frozenset(map(End, words))


def spell_ends(ends: Collection[End]) -> str:
    return ",".join(end for end in End if end in ends) or NOTHING


def read_parts(text: str) -> frozenset[str]:
    """Read rows and columns, such as “7, 12-15, D”. “March!7, D” means those on that tab."""
    tab, mark, listed = text.rpartition("!")
    parts: set[str] = set()
    for typed in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", listed.upper())):
        found = _PART.fullmatch(typed)
        if found and not found[1]:
            parts.add(ZEROS if typed == ZEROS.upper() else typed)
            continue
        rows = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not rows or len(parts) + len(rows) > MAX_LISTED_ROWS:
            message = Message("List up to %(max)s rows or columns, as in 7, 12-15, D.")
            raise FileError(message.with_values(max=MAX_LISTED_ROWS))
        parts.update(map(str, rows))
    return frozenset(tab + mark + part for part in parts)


def spell_parts(parts: Iterable[str]) -> str:
    """Rows 7, 8 and 9 are “7-9”."""
    runs: list[list[str]] = []
    for part in parts:
        if runs and part.isdigit() and runs[-1][-1] == str(int(part) - 1):
            runs[-1][1:] = [part]
        else:
            runs.append([part])
    return ",".join(map("-".join, runs))


def with_reply(options: Options, reply: Reply) -> Options:
    value: Any = reply.value
    if reply.option in ("use", "leave_out"):
        value = read_parts(value).union(getattr(options, reply.option) or ())
    elif read := {"target": read_target, "ends": read_ends}.get(reply.option):
        value = read(value)
    return replace(options, **{reply.option: value})
