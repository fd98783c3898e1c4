"""Lists of games, read from their summaries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, select, true

from scorekeeper.gin.evenings import server_time
from scorekeeper.gin.names import fold_for_search
from scorekeeper.gin.play_counts import Feat
from scorekeeper.gin.ways import VARIANTS
from scorekeeper.store.database.connection import BIN_DAYS, DAY, now
from scorekeeper.store.models import GameRow, NightTableRow, PlayerRow, SeatRow

from .game_rows import games_where
from .saved_game import SavedGame
from .succession import WAS_LEFT
from .tallies import Part, is_on_evenings, part_between, parts_by_evening
from .visibility import live_games, revealed

_MAX_SEARCH_WORDS = 10
_IDS_AT_ONCE = 500
_MOST_OF_AN_EVENING = 100
_YEARS = 30

_IN_PLAY = (
    select(GameRow.uid)
    .where(live_games(bindparam("group_id")), GameRow.unfinished == true(), GameRow.played_at > 0)
    .order_by(GameRow.played_at.desc(), GameRow.id.desc())
    .limit(1)
)


class Dates(NamedTuple):
    """A range of ISO dates, both included. An empty date means no bound."""

    first: str = ""
    last: str = ""

    @property
    def bounds(self) -> tuple[str, str]:
        """Dates compare as text. A game with no date has "", which comes before any bound."""
        return self.first or "0", self.last or "9999-12-31"


class Filter(NamedTuple):
    dates: Dates = Dates()
    player_id: int | None = None
    way: str = ""
    note: str = ""

    def conditions(self, group_id: int) -> list[ColumnElement[bool]]:
        conditions = [live_games(group_id)]
        if any(self.dates):
            conditions.append(is_on_evenings(*self.dates.bounds))
        if self.player_id:
            seat = select(SeatRow.seat).filter_by(game_id=GameRow.id, player_id=self.player_id)
            conditions.append(seat.exists())
        if self.way in VARIANTS:
            conditions.append(GameRow.variants.contains(self.way))
        elif self.way:
            conditions.append(GameRow.way == self.way)
        if self.way == "classic":
            conditions.append(GameRow.variants == "")
        for word in fold_for_search(self.note).split()[:_MAX_SEARCH_WORDS]:
            conditions.append(GameRow.folded_note.contains(word, autoescape=True))
        return conditions


class ListedGame(NamedTuple):
    uid: str
    date: str
    note: str
    way: str
    variants: list[str]
    sides: list[str]
    totals: list[list[int]]
    """The totals by side, then by column. They are empty for a side whose points are unknown."""
    winner: int | None
    rounds: int | None
    """None for a game of which only the final score is known."""
    abandoned: bool
    deleted_at: int | None
    is_tally: bool
    last_date: str
    feat: Feat | None = None
    players: Sequence[Sequence[str]] = ()
    """The players' names, by side."""

    def cut_to(self, part: Part) -> "ListedGame":
        """A running tally, with only what was played on some of its evenings."""
        if self.abandoned and not self.rounds:
            return self
        totals = [[points] for points in part.points]
        dated = self._replace(date=part.first, last_date=part.last)
        return dated._replace(totals=totals, rounds=len(part.lines))


class ListedEvening(NamedTuple):
    games: list[ListedGame]
    is_whole: bool


_LISTED = select(
    GameRow.id,
    GameRow.uid,
    GameRow.date,
    GameRow.note,
    GameRow.way,
    GameRow.variants,
    GameRow.summary,
    GameRow.abandoned,
    GameRow.deleted_at,
    GameRow.is_tally,
)


def list_games(
    connection: Connection, group_id: int, chosen: Filter, skip: int = 0, limit: int | None = None
) -> list[ListedGame]:
    """The newest game comes first."""
    query = _LISTED.where(*chosen.conditions(group_id))
    query = query.order_by(GameRow.date.desc(), GameRow.id.desc())
    games = _listed(connection, query.offset(skip).limit(limit))
    if not any(chosen.dates):
        return games
    parts = {t.uid: part_between(t, *chosen.dates.bounds) for t in _tallies(connection, games)}
    return [game.cut_to(part) if (part := parts.get(game.uid)) else game for game in games]


def split_by_evening(
    connection: Connection, games: list[ListedGame], dates: Dates
) -> list[ListedGame]:
    """The same games, with each running tally once for each of its evenings."""
    first, last = dates.bounds
    parts = {tally.uid: parts_by_evening(tally) for tally in _tallies(connection, games)}
    return [game for game in games if not game.is_tally] + [
        game.cut_to(part)
        for game in games
        for evening, part in parts.get(game.uid, {}).items()
        if not any(dates) or first <= evening <= last
    ]


def list_evenings(
    connection: Connection, group_id: int, chosen: Filter, page: int, size: int
) -> tuple[list[ListedEvening], bool]:
    """One page of evenings, the newest first, and whether another follows.

    A page ends with the evening that brings it to `size` games. Only a huge evening is split.
    """
    conditions = chosen.conditions(group_id)
    tallies = _listed(connection, _LISTED.where(*conditions, GameRow.is_tally == true()))
    parts = defaultdict(list)
    for part in split_by_evening(connection, tallies, chosen.dates):
        parts[part.date].append(part)
    query = select(GameRow.date, func.count()).where(*conditions, ~GameRow.is_tally)
    counts = dict(connection.execute(query.group_by(GameRow.date)).all())
    pages = _pages_of({date: counts.get(date, 0) for date in {*counts, *parts}}, size)
    if page > len(pages):
        return [], False
    skip, own = sum(sum(earlier.values()) for earlier in pages[: page - 1]), pages[page - 1]
    newest = _LISTED.where(*conditions, ~GameRow.is_tally).order_by(
        GameRow.date.desc(), GameRow.id.desc()
    )
    games = _listed(connection, newest.offset(skip).limit(sum(own.values())))
    is_searched = chosen != Filter(chosen.dates)
    evenings = [
        ListedEvening(
            parts[date] + [game for game in games if game.date == date],
            is_whole=not is_searched and count == counts.get(date, 0),
        )
        for date, count in own.items()
    ]
    return evenings, page < len(pages)


def _pages_of(counts: dict[str, int], size: int) -> list[dict[str, int]]:
    """Return, for each page, how many games it takes of each date.

    A tally counts once an evening.
    """
    pages: list[dict[str, int]] = []
    filled = size
    for date in sorted(counts, reverse=True):
        for start in range(0, counts[date] or 1, _MOST_OF_AN_EVENING):
            if filled >= size:
                pages.append({})
                filled = 0
            pages[-1][date] = min(counts[date] - start, _MOST_OF_AN_EVENING)
            filled += pages[-1][date] or 1
    return pages


def games_in_play(connection: Connection, group_id: int, limit: int) -> list[ListedGame]:
    """Running tallies, and unfinished games of the last day that their players have not left."""
    is_fresh = (GameRow.played_at > 1000 * (now() - DAY)) & ~WAS_LEFT
    at_a_night = select(NightTableRow.game_id).filter_by(game_id=GameRow.id).exists()
    query = _LISTED.where(live_games(group_id), GameRow.unfinished == true(), ~at_a_night)
    query = query.where(GameRow.is_tally | is_fresh).order_by(
        GameRow.played_at.desc(), GameRow.id.desc()
    )
    return _listed(connection, query.limit(limit))


def past_years(connection: Connection, group_id: int) -> range:
    """Return the years from last year back to the group's first."""
    query = select(func.min(GameRow.date)).where(live_games(group_id), GameRow.date != "")
    first = connection.scalar(query)
    this_year = server_time().year
    return range(
        this_year - 1, max(int(first[:4]) if first else this_year, this_year - _YEARS) - 1, -1
    )


def list_bin(connection: Connection, group_id: int, skip: int, limit: int) -> list[ListedGame]:
    query = _LISTED.where(revealed(GameRow, group_id), GameRow.deleted_at > now() - BIN_DAYS * DAY)
    query = query.order_by(GameRow.deleted_at.desc(), GameRow.id.desc())
    return _listed(connection, query.offset(skip).limit(limit))


def game_in_play(connection: Connection, group_id: int) -> str | None:
    """The unfinished game that was played last. One that was only imported does not count."""
    return connection.scalar(_IN_PLAY, {"group_id": group_id})


def has_points_from_paper(connection: Connection, group_id: int) -> bool:
    """Points over many games on paper are kept as a running tally that is closed with no round."""
    closed = select(GameRow.summary).where(live_games(group_id), GameRow.is_tally == true())
    return any(not s["rounds"] for s in connection.scalars(closed.where(GameRow.abandoned)))


def has_one_game_at_most(connection: Connection, group_id: int) -> bool:
    second = select(GameRow.id).where(live_games(group_id)).offset(1).limit(1)
    return connection.scalar(second) is None


def _tallies(connection: Connection, games: list[ListedGame]) -> Iterator[SavedGame]:
    return games_where(connection, GameRow.uid.in_([game.uid for game in games if game.is_tally]))


def _listed(connection: Connection, query: Select[*tuple[object, ...]]) -> list[ListedGame]:
    rows = connection.execute(query).all()
    names = defaultdict(list)
    seats = select(SeatRow.game_id, PlayerRow.name).join(PlayerRow).order_by(SeatRow.seat)
    for start in range(0, len(rows), _IDS_AT_ONCE):
        ids = [row.id for row in rows[start : start + _IDS_AT_ONCE]]
        for game_id, name in connection.execute(seats.where(SeatRow.game_id.in_(ids))):
            names[game_id].append(name)
    return [
        ListedGame(
            row.uid,
            row.date,
            row.note,
            row.way,
            row.variants.split(),
            [" & ".join(names[row.id][seat] for seat in side) for side in row.summary["sides"]],
            [
                [] if side in row.summary["unknown"] else totals
                for side, totals in enumerate(row.summary["totals"])
            ],
            row.summary["winner"],
            None if row.summary["final_only"] else row.summary["rounds"],
            row.abandoned,
            row.deleted_at,
            row.is_tally,
            row.summary["last"],
            row.summary["feat"] and Feat(*row.summary["feat"]),
            [[names[row.id][seat] for seat in side] for side in row.summary["sides"]],
        )
        for row in rows
    ]
