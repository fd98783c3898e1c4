"""A running tally, which belongs to every evening on which it has a round."""

import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, select

from scorekeeper.gin.columns import sum_by_side
from scorekeeper.gin.evenings import EVENING_ENDS, evening_of_round, lines_by_evening
from scorekeeper.gin.sheet import Line
from scorekeeper.store.models import GameRow, RoundRow

from .saved_game import SavedGame


class Part(NamedTuple):
    """The part of a running tally that was played in a range of evenings."""

    first: str
    last: str
    lines: list[Line]
    points: tuple[int, ...]
    """The points, by side."""


def parts_by_evening(tally: SavedGame) -> dict[str, Part]:
    """A tally with no round yet has an empty part on its own date."""
    date = tally.facts["date"]
    by_evening = lines_by_evening(tally.sheet, date) or {date: []}
    return {day: _part(tally, day, day, lines) for day, lines in sorted(by_evening.items())}


def part_between(tally: SavedGame, first: str, last: str) -> Part | None:
    parts = [part for day, part in parts_by_evening(tally).items() if first <= day <= last]
    if not parts:
        return None
    lines = [line for part in parts for line in part.lines]
    return _part(tally, parts[0].first, parts[-1].last, lines)


def last_evening(saved: SavedGame) -> str:
    """Return the evening of a game's last round.

    Only a running tally's can be later than its date.
    """
    date, lines = str(saved.facts["date"]), saved.sheet_end.lines
    if saved.setup.rules.is_running_tally and lines:
        return max(date, evening_of_round(lines[-1].round))
    return date


def is_on_evenings(first: str, last: str) -> ColumnElement[bool]:
    """Whether a game belongs to one of these evenings. It asks in SQL what `part_between` does."""
    entered = RoundRow.data["entered"].as_string()
    its_rounds = select(RoundRow.key).where(RoundRow.game_id == GameRow.id)
    timed = [entered >= f"{first}T{EVENING_ENDS}"]
    if last < datetime.date.max.isoformat():
        morning = datetime.date.fromisoformat(last) + datetime.timedelta(days=1)
        timed.append(entered < f"{morning}T{EVENING_ENDS}")
    starts_with_time = its_rounds.where(RoundRow.position == 1, entered.is_not(None)).exists()
    by_its_date = and_(GameRow.date.between(first, last), ~GameRow.is_tally | ~starts_with_time)
    return by_its_date | and_(GameRow.is_tally, its_rounds.where(*timed).exists())


def _part(tally: SavedGame, first: str, last: str, lines: list[Line]) -> Part:
    nothing = (0,) * len(tally.setup.way.sides)
    return Part(first, last, lines, sum_by_side(nothing, *(line.score.points for line in lines)))
