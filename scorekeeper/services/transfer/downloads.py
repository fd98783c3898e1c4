"""Finding a phone's download where the server has filed its rounds under another game."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.codec.records import Record
from scorekeeper.codec.stamps import Stamps
from scorekeeper.copies.versions import Version
from scorekeeper.gin.names import fold
from scorekeeper.gin.rounds import Draw
from scorekeeper.store.games.game_rows import games_holding
from scorekeeper.store.imports import GameMark, games_by_id
from scorekeeper.store.players import identify


def as_known_here(
    connection: Connection, group_id: int, marks: Sequence[GameMark], record: Record, stamps: Stamps
) -> Version | None:
    """The download under the id of its game here, or None if other games have all its rounds.

    Since the download, the phone may have joined its game to another phone's, or have moved its
    last rounds to the next game.
    """
    origins = {mark.uid: mark.origin for mark in marks}
    holders = games_holding(connection, group_id, stamps.rounds)
    if stamps.origin not in origins.values():
        twins = [mark for mark in marks if mark.uid in holders.values()]
        twin = _twin_among(
            connection, group_id, twins or _of_its_evening(marks, record), record, bool(twins)
        )
        stamps = replace(stamps, origin=twin or stamps.origin)
    elsewhere = {key for key, uid in holders.items() if origins[uid] != stamps.origin}
    if elsewhere and elsewhere == stamps.rounds.keys():
        return None
    rounds = {k: r for k, r in Version(stamps, record).rounds.items() if k not in elsewhere}
    stamps = replace(stamps, rounds={key: stamps.rounds[key] for key in rounds})
    return Version(
        stamps, replace(record, game=replace(record.game, rounds=tuple(rounds.values())))
    )


def _of_its_evening(marks: Sequence[GameMark], record: Record) -> list[GameMark]:
    return [mark for mark in marks if mark.date == str(record.date) and not mark.in_bin]


def _twin_among(
    connection: Connection,
    group_id: int,
    marks: Sequence[GameMark],
    record: Record,
    shares_keys: bool,
) -> str | None:
    """The origin of a game that has the same seats, and shares a key or its first round."""
    first = [round_ for round_ in record.game.rounds[:1] if not isinstance(round_, Draw)]
    ids = identify(connection, group_id, record.game.players, uids={})
    seats = tuple(ids.get(fold(name)) for name in record.game.players)
    for saved in games_by_id(connection, [mark.id for mark in marks]):
        begins_alike = first and list(saved.game.rounds[:1]) == first
        if saved.player_ids == seats and (shares_keys or begins_alike):
            return saved.origin
    return None
