"""What a column's heading says about its cells."""

import re
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.files.spreadsheets.plan import NAME_ROLES, SCORE_ROLES, Numbers, Role
from scorekeeper.files.spreadsheets.vocabulary import (
    HEADINGS,
    LOSERS,
    NO_NAMES,
    NOT_PLAYERS,
    SPEAKERS,
    TOTALS,
    WINS,
    plain_words,
)

LOSER = "loser"


class Meaning(NamedTuple):
    role: Role | None
    """None for a heading that is not known, which may be a player's name."""
    part: str = ""
    """Whose name or number it is: a seat's digit, `winner`, `loser` or `knocker`."""
    player: str = ""
    holds: Numbers | None = None
    """Running totals for “Ann total”, and games won for “Ann wins”."""


_WINS = Meaning(Role.POINTS, holds=Numbers.WINS)
_ROLES = {word: role for role, words in HEADINGS.items() for word in words}
_GAP = re.compile(
    r"(?:['’][sS])?[ _.:(-]+(?:(?:of|for|del?|du|von) )?|(?<=\D)(?=\d$)|(?<=[a-z]{3})(?=[A-Z])"
)
_SEAT = re.compile(r"(?:(?:player|name|p|jugador|joueur|spieler) ?)?([1-4])(?: name)?")


@lru_cache(1024)
def meaning_of(heading: str) -> Meaning:
    heading = " ".join(heading[:80].split())
    if known := _known(heading):
        return known
    for owner, measure in _splits(heading):
        score = _WINS if plain_words(measure) in WINS else _known(measure)
        if score and score.role in SCORE_ROLES:
            if (part := _known(owner)) and part.role in NAME_ROLES:
                return score._replace(part=part.part)
            if part or _is_no_name(owner):
                return Meaning(Role.LEFT_OUT)
            return score._replace(player=SPEAKERS.get(owner.lower(), owner))
    return Meaning(Role.LEFT_OUT if _is_no_name(heading) else None)


def _splits(heading: str) -> list[tuple[str, str]]:
    """Return each way to split “Ann's points” or “Puntos de Ana” into an owner and a measure."""
    gaps = list(_GAP.finditer(heading))
    parts = [(heading[: gap.start()], heading[gap.end() :].rstrip(")")) for gap in gaps]
    return parts + [(after, before) for before, after in reversed(parts)]


def _known(heading: str) -> Meaning | None:
    words = plain_words(heading)
    if seat := _SEAT.fullmatch(words):
        return Meaning(Role.NAME, seat[1])
    words = re.sub(r" (?:no|nr|n|number|name|id)$|^(?:n|no|nr|numero) (?:de )?", "", words)
    if role := _ROLES.get(words):
        if role in (Role.WINNER, Role.KNOCKER):
            return Meaning(role, role.value)
        holds = Numbers.TOTALS if words in TOTALS else None
        return Meaning(role, LOSER if words in LOSERS else "", holds=holds)
    # A bracket may hold a hint, as in "Date (d/m/y)", but also whose points they are.
    hinted = _ROLES.get(plain_words(heading.partition("(")[0]))
    return Meaning(hinted) if hinted in (Role.DATE, Role.NOTE) else None


def _is_no_name(heading: str) -> bool:
    words = plain_words(heading)
    return heading == "#" or words in NOT_PLAYERS or not NO_NAMES.isdisjoint(words.split())
