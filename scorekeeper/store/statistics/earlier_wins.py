"""A couple's record from before the app: how many games each won against the other."""

from collections import Counter
from collections.abc import Mapping
from itertools import permutations

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.codec.stamps import stamp_after
from scorekeeper.copies.players import Couple
from scorekeeper.store.models.groups import EarlierWinsRow

EarlierWins = Mapping[tuple[int, int], int]
"""By the ids of the winner and the loser."""


def earlier_wins(connection: Connection, group_id: int) -> EarlierWins:
    return {
        (winner, loser): wins[winner]
        for wins, _stamp in earlier_records(connection, group_id).values()
        if any(wins.values())
        for winner, loser in permutations(wins)
    }


def earlier_records(connection: Connection, group_id: int) -> dict[frozenset[int], Couple]:
    """By the ids of their players, with those that were cleared."""
    query = select(EarlierWinsRow).filter_by(group_id=group_id)
    records: dict[frozenset[int], Couple] = {}
    for row in connection.execute(
        query.order_by(EarlierWinsRow.player_id, EarlierWinsRow.opponent_id)
    ):
        pair = frozenset((row.player_id, row.opponent_id))
        records.setdefault(pair, Couple({}, row.stamp)).wins[row.player_id] = row.wins
    return records


def enter_earlier_record(connection: Connection, group_id: int, wins: Mapping[int, int]) -> None:
    """Replaces the record of the two players whose ids `wins` has. No wins at all clears it."""
    latest = max(
        (record.stamp for record in earlier_records(connection, group_id).values()), default=0
    )
    write_earlier_record(connection, group_id, Couple(dict(wins), stamp_after(latest)))


def write_earlier_record(
    connection: Connection, group_id: int, record: Couple, import_id: int = 0
) -> None:
    first, second = record.wins
    for player_id, opponent_id in ((first, second), (second, first)):
        key = {"group_id": group_id, "player_id": player_id, "opponent_id": opponent_id}
        connection.execute(delete(EarlierWinsRow).filter_by(**key))
        values = {"wins": record.wins[player_id], "stamp": record.stamp, "import_id": import_id}
        connection.execute(insert(EarlierWinsRow), key | values)


def merge_earlier_wins(connection: Connection, group_id: int, gone_id: int, kept_id: int) -> None:
    """Records against the same opponent are added up. One that was cleared stays so."""
    records = earlier_records(connection, group_id)
    for pair, (wins, _stamp) in records.items():
        if gone_id in pair and kept_id not in pair:
            (opponent_id,) = pair - {gone_id}
            merged = Counter({kept_id: wins[gone_id], opponent_id: wins[opponent_id]})
            merged.update(records.get(frozenset((kept_id, opponent_id)), Couple({}, 0)).wins)
            enter_earlier_record(connection, group_id, merged)
