"""The games of an evening. A running tally belongs to every evening on which it has a round."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select

from scorekeeper.gin.evenings import evening_of_round, evenings_of
from scorekeeper.gin.sheet import Line
from scorekeeper.store.models.games import GameRow, ResultRow

from .checkpoints import lines_to_pass
from .saved_game import SavedGame
from .visibility import live_games


class Run(NamedTuple):
    """Rounds of a running tally that follow each other on one evening."""

    evening: str
    first_round: int
    lines: list[Line]


def runs_since_checkpoint(tally: SavedGame) -> list[Run]:
    """No run crosses a checkpoint, so saving round 10,000 leaves the results before it alone."""
    end, date = tally.sheet_end, tally.facts["date"]
    evenings = list(evenings_of(end.lines, tally.rounds.evening_at_checkpoint or date))
    passed, runs = lines_to_pass(end), []
    for (evening, _), places in groupby(range(len(evenings)), lambda n: (evenings[n], n < passed)):
        lines = [end.lines[place] for place in places]
        runs.append(Run(evening, lines[0].number, lines))
    return runs or [Run(date, 1, [])]


def last_evening(saved: SavedGame) -> str:
    """The evening of a game's last round. Only a running tally's can be later than its date."""
    date, lines = str(saved.facts["date"]), saved.sheet_end.lines
    if saved.setup.rules.is_running_tally and lines:
        return max(date, evening_of_round(lines[-1].round))
    return date


def is_on_evenings(first: str, last: str) -> ColumnElement[bool]:
    """Whether a game belongs to one of these evenings."""
    its_runs = select(ResultRow.game_id).filter_by(game_id=GameRow.id)
    return or_(
        and_(~GameRow.is_tally, GameRow.date.between(first, last)),
        and_(GameRow.is_tally, its_runs.where(ResultRow.date.between(first, last)).exists()),
    )


def uids_on(connection: Connection, group_id: int, date: str) -> list[str]:
    """The games of one evening, in the order in which they were started."""
    query = select(GameRow.uid).where(live_games(group_id), is_on_evenings(date, date))
    return list(connection.scalars(query.order_by(GameRow.id)))


def wins_after(connection: Connection, saved: SavedGame) -> Counter[str]:
    """Who won the later games of the same lineup, by side as `write_side` spells it."""
    date = saved.facts["date"]
    is_later = or_(GameRow.date > date, and_(GameRow.date == date, GameRow.id > saved.id))
    query = select(GameRow.winners, func.count()).group_by(GameRow.winners)
    query = query.where(live_games(saved.group_id), GameRow.lineup == saved.lineup, is_later)
    return Counter({side: wins for side, wins in connection.execute(query) if side})
