"""Making two players one. Every table that points to a player is dealt with here."""

from sqlalchemy import Connection, case, delete, func, select, update

from .club.night_writing import merge_attendees
from .games.saved_game import read_lineup, write_lineup, write_side
from .models.games import GameRow, ResultRow, SeatRow
from .models.groups import PlayerRow
from .money import merge_payments
from .players import merge_names, raise_revisions
from .statistics.earlier_wins import merge_earlier_wins


def merge_players(connection: Connection, group_id: int, gone_id: int, kept_id: int) -> None:
    """The group must be locked, and the two must have no game in common."""
    raise_revisions(connection, gone_id)
    lineups = select(GameRow.lineup).join(SeatRow).where(SeatRow.player_id == gone_id)
    for lineup in connection.scalars(lineups.distinct()).all():
        _rewrite_lineup(connection, group_id, lineup, {gone_id: kept_id})
    # A new table with a player's id needs a line here, to hand its rows to the kept player.
    connection.execute(update(SeatRow).filter_by(player_id=gone_id).values(player_id=kept_id))
    merge_names(connection, gone_id, kept_id)
    merge_attendees(connection, gone_id, kept_id)
    merge_payments(connection, gone_id, kept_id)
    merge_earlier_wins(connection, group_id, gone_id, kept_id)
    connection.execute(delete(PlayerRow).filter_by(id=gone_id))


def games_in_common(connection: Connection, player_id: int) -> dict[int, int]:
    """How many games each other player has shared with this one, counting the bin."""
    theirs = select(SeatRow.game_id).where(SeatRow.player_id == player_id)
    query = select(SeatRow.player_id, func.count().label("games")).group_by(SeatRow.player_id)
    query = query.where(SeatRow.game_id.in_(theirs), SeatRow.player_id != player_id)
    return {row.player_id: row.games for row in connection.execute(query)}


def _rewrite_lineup(
    connection: Connection, group_id: int, lineup: str, new: dict[int, int]
) -> None:
    sides = {side: [new.get(id_, id_) for id_ in side] for side in read_lineup(lineup)}
    renamed = {write_side(before): write_side(after) for before, after in sides.items()}
    merged = write_lineup(sides.values())
    connection.execute(
        update(GameRow)
        .filter_by(group_id=group_id, lineup=lineup)
        .values(lineup=merged, winners=case(renamed, value=GameRow.winners))
    )
    player_id = case(new, value=ResultRow.player_id, else_=ResultRow.player_id)
    connection.execute(
        update(ResultRow)
        .filter_by(group_id=group_id, lineup=lineup)
        .values(lineup=merged, player_id=player_id)
    )
