"""Lists of games, read from their summaries."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    bindparam,
    cast,
    func,
    select,
    true,
)

from scorekeeper.gin.evenings import server_time
from scorekeeper.gin.names import fold_for_search
from scorekeeper.gin.play_counts import Feat
from scorekeeper.gin.ways import VARIANTS
from scorekeeper.store.database.connection import BIN_DAYS, DAY, batches, now
from scorekeeper.store.models.games import GameRow, ResultRow, SeatRow
from scorekeeper.store.models.groups import PlayerRow
from scorekeeper.store.models.nights import NightTableRow

from .evenings import is_on_evenings
from .succession import WAS_LEFT
from .visibility import live_games, revealed

_MAX_SEARCH_WORDS = 10
_MOST_OF_AN_EVENING = 100
_YEARS = 30

_Entry = tuple[str, int]
"""An evening and the id of a game that was played in it."""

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
        """Dates compare as text. A game with no date has "", which only all time includes."""
        return self.first or ("0" if self.last else ""), self.last or "9999-12-31"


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


def list_games(connection: Connection, group_id: int, chosen: Filter) -> list[ListedGame]:
    """The newest game comes first."""
    query = _LISTED.where(*chosen.conditions(group_id))
    return _listed(connection, query.order_by(GameRow.date.desc(), GameRow.id.desc()))


def split_by_evening(
    connection: Connection, games: list[ListedGame], first: str, last: str
) -> list[ListedGame]:
    """The same games, with each running tally once for each of its evenings."""
    tallies = {game.uid: game for game in games if game.is_tally}
    if not tallies:
        return games
    columns = ResultRow.date, GameRow.uid, PlayerRow.name
    sums = cast(func.sum(ResultRow.points), BigInteger), func.sum(ResultRow.rounds)
    query = select(*columns, *sums).select_from(ResultRow).join(GameRow).group_by(*columns)
    query = query.join(PlayerRow, PlayerRow.id == ResultRow.player_id)
    query = query.where(GameRow.uid.in_(tallies), ResultRow.date.between(first, last))
    points: dict[tuple[str, str, int], dict[str, int]] = defaultdict(dict)
    for date, uid, name, scored, rounds in connection.execute(query.order_by(ResultRow.date)):
        points[date, uid, rounds][name] = scored
    return [game for game in games if not game.is_tally] + [
        _part_of(tallies[uid], date, rounds, scored)
        for (date, uid, rounds), scored in points.items()
    ]


def _part_of(tally: ListedGame, date: str, rounds: int, points: dict[str, int]) -> ListedGame:
    if not tally.rounds:
        return tally
    totals = [[points[first]] for first, *_partners in tally.players]
    return tally._replace(date=date, last_date=date, totals=totals, rounds=rounds)


def list_evenings(
    connection: Connection, group_id: int, chosen: Filter, page: int, size: int
) -> tuple[list[ListedEvening], bool]:
    """One page of evenings, the newest first, and whether another follows.

    A page ends with the evening that brings it to `size` games. Only a huge evening is split.
    """
    entries = _newest_entries(connection, group_id, chosen, page * (size + _MOST_OF_AN_EVENING))
    pages = _pages_of(entries, size)
    if page > len(pages):
        return [], False
    own = pages[page - 1]
    query = _LISTED.where(GameRow.id.in_(id_ for _date, id_ in own))
    games = _listed(connection, query.order_by(GameRow.is_tally.desc(), GameRow.id.desc()))
    games = split_by_evening(connection, games, own[-1][0], own[0][0])
    games.sort(key=lambda game: not game.is_tally)
    is_searched = chosen != Filter(chosen.dates)
    all_counts, own_counts = (Counter(date for date, _id in some) for some in (entries, own))
    evenings = [
        ListedEvening(
            [game for game in games if game.date == date],
            is_whole=not is_searched and count == all_counts[date],
        )
        for date, count in own_counts.items()
    ]
    return evenings, page < len(pages)


def _newest_entries(
    connection: Connection, group_id: int, chosen: Filter, most: int
) -> list[_Entry]:
    games = select(GameRow.date, GameRow.id).where(*chosen.conditions(group_id))
    newest = games.where(~GameRow.is_tally).order_by(GameRow.date.desc(), GameRow.id.desc())
    entries = [(date, id_) for date, id_ in connection.execute(newest.limit(most))]
    for _date, id_ in connection.execute(games.where(GameRow.is_tally == true())).all():
        evenings = select(ResultRow.date).distinct().filter_by(game_id=id_)
        evenings = evenings.where(ResultRow.date.between(*chosen.dates.bounds))
        dates = connection.scalars(evenings.order_by(ResultRow.date.desc()).limit(most))
        entries += [(date, id_) for date in dates]
    return sorted(entries, reverse=True)[:most]


def _pages_of(entries: list[_Entry], size: int) -> list[list[_Entry]]:
    pages: list[list[_Entry]] = []
    for _date, of_evening in groupby(entries, key=itemgetter(0)):
        while some := list(islice(of_evening, _MOST_OF_AN_EVENING)):
            if not pages or len(pages[-1]) >= size:
                pages.append([])
            pages[-1] += some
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
    earliest = max(int(first[:4]) if first else this_year, this_year - _YEARS)
    return range(this_year - 1, earliest - 1, -1)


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


def has_running_tally(connection: Connection, group_id: int) -> bool:
    tallies = select(GameRow.id).where(live_games(group_id), GameRow.is_tally == true())
    return connection.scalar(tallies.limit(1)) is not None


def has_one_game_at_most(connection: Connection, group_id: int) -> bool:
    second = select(GameRow.id).where(live_games(group_id)).offset(1).limit(1)
    return connection.scalar(second) is None


def _listed(connection: Connection, query: Select[*tuple[object, ...]]) -> list[ListedGame]:
    rows = connection.execute(query).all()
    names = defaultdict(list)
    seats = select(SeatRow.game_id, PlayerRow.name).join(PlayerRow).order_by(SeatRow.seat)
    for ids in batches([row.id for row in rows]):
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
