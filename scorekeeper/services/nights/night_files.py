"""Nights on their way into a game file, and out of one."""

import datetime
import time
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from scorekeeper.codec.night_json import Club, NightRecord, SittingRecord, TableRecord
from scorekeeper.gin.names import fold
from scorekeeper.store.club import night_writing
from scorekeeper.store.club.night_reading import group_name, night_file_ids, nights_between
from scorekeeper.store.club.night_writing import NewTable, add_tables, free_games
from scorekeeper.store.club.saved_night import SavedNight
from scorekeeper.store.database.connection import Database
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.groups import lock_group, update_group
from scorekeeper.store.players import find_or_add

# An import holds the database only so long at a time, so that tables in play can save.
_SECONDS_TO_A_BATCH = 0.1
_GAP_SECONDS = 0.025


def club_of(connection: Connection, group_id: int) -> Club:
    nights = nights_between(connection, group_id, Dates())
    return Club(group_name(connection, group_id), [_record(night) for night in nights])


def adopt_group_name(connection: Connection, group_id: int, name: str) -> None:
    """A group that has a name keeps it."""
    if name and not group_name(connection, group_id):
        update_group(connection, group_id, name=name)


def store_nights(
    database: Database,
    group_id: int,
    import_id: int,
    nights: Sequence[NightRecord],
    player_ids: Mapping[str, int],
) -> None:
    """Call this once the import's games are written.

    A night stays hidden for as long as they do. `player_ids` is by folded name. A night that the
    group already has stays as it is.
    """
    with database.reading() as connection:
        known = night_file_ids(connection, group_id)
    waiting = list({night.id: night for night in nights if night.id not in known}.values())[::-1]
    while waiting:
        with database.writing() as connection:
            lock_group(connection, group_id)
            until = time.monotonic() + _SECONDS_TO_A_BATCH
            while waiting and time.monotonic() < until:
                _store(connection, group_id, import_id, waiting.pop(), player_ids)
        time.sleep(_GAP_SECONDS)


def _record(night: SavedNight) -> NightRecord:
    sittings = [
        SittingRecord(
            [
                TableRecord(
                    table.number, table.file_id, tuple(map(night.name_of, table.player_ids))
                )
                for table in night.tables_of(number)
            ],
            night.name_of(night.byes[number]) if number in night.byes else None,
            tuple(map(night.name_of, night.walkovers.get(number, []))),
        )
        for number in range(1, night.sitting + 1)
    ]
    return NightRecord(
        night.file_id,
        datetime.date.fromisoformat(night.date),
        night.pairing,
        night.rules,
        night.is_closed,
        tuple(player.name for player in night.players.values()),
        tuple(player.name for player in night.players.values() if player.has_left),
        sittings,
    )


def _store(
    connection: Connection,
    group_id: int,
    import_id: int,
    night: NightRecord,
    player_ids: Mapping[str, int],
) -> None:
    """A table is left out if its game is not in the file, as when that was in the bin on export."""
    named = {table.game for sitting in night.sittings for table in sitting.tables}
    games = free_games(connection, group_id, import_id, named)
    tables: list[NewTable] = []
    seated: list[int] = []
    ids = dict(player_ids)
    for number, sitting in enumerate(night.sittings, 1):
        for table in sitting.tables:
            if game := games.pop(table.game, None):
                tables.append(NewTable(game.uid, number, table.number))
                seated += game.player_ids
                # The group may know them by other names than the file does.
                ids |= zip(map(fold, table.players), game.player_ids, strict=True)
    if not tables:
        return

    byes = {number: sitting.bye for number, sitting in enumerate(night.sittings, 1) if sitting.bye}
    walkovers = [(n, name) for n, one in enumerate(night.sittings, 1) for name in one.walkovers]
    names = [*night.players, *byes.values(), *(name for _number, name in walkovers)]
    if unknown := [name for name in names if fold(name) not in ids]:
        ids |= {fold(name): id_ for name, id_ in find_or_add(connection, group_id, unknown).items()}
    night_id = night_writing.add_night(
        connection,
        group_id,
        night.id,
        date=night.date.isoformat(),
        date_is_set=True,
        pairing=night.pairing.value,
        rules=night.rules.settings(),
        sitting=len(night.sittings),
        closed_at=0 if night.is_closed else None,
        last_key="",
    )
    add_tables(connection, night_id, tables)
    attendees = dict.fromkeys([*(ids[fold(name)] for name in names), *seated])
    night_writing.add_attendees(connection, night_id, attendees)
    left = [ids[name] for name in map(fold, night.left) if name in ids]
    night_writing.set_has_left(connection, night_id, left, has_left=True)
    for number, name in byes.items():
        night_writing.set_bye(connection, night_id, number, ids[fold(name)])
    for number, name in walkovers:
        night_writing.add_walkover(connection, night_id, number, ids[fold(name)])
