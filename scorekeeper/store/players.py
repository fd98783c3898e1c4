"""A group's players. Games point to them, so a new name or a merge carries their history."""

import secrets
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    SQLColumnExpression,
    func,
    insert,
    literal,
    or_,
    select,
    update,
)

from scorekeeper.codec.stamps import DELETED, StampedPlayer, stamp_after
from scorekeeper.copies.names import renamed, unused_alias, unused_name
from scorekeeper.gin.names import fold, match_names, name_order
from scorekeeper.i18n import Message

from .failures import NotFoundError
from .games.visibility import live_games, revealed
from .groups import lock_group
from .models.games import GameRow, SeatRow
from .models.groups import EarlierWinsRow, FormerNameRow, GroupRow, PaymentRow, PlayerRow
from .models.nights import NightPlayerRow, NightTableRow


class Player(NamedTuple):
    id: int
    name: str
    hidden: bool
    uid: str = ""


_PLAYERS = select(PlayerRow.id, PlayerRow.name, PlayerRow.hidden, PlayerRow.uid)


def list_players(connection: Connection, group_id: int) -> list[Player]:
    """List the players who have a game, are at a night, or are in the ledger.

    An import's players come and go with it, though Undo import leaves their games in the bin.
    """
    was_deleted = GameRow.detail_stamps[DELETED].as_string().is_not(None)
    counts = revealed(GameRow, group_id) & (GameRow.deleted_at.is_(None) | was_deleted)
    a_game = select(GameRow.id).where(GameRow.id == SeatRow.game_id, counts)
    a_seat = select(SeatRow.seat).where(SeatRow.player_id == PlayerRow.id, a_game.exists())
    a_table = select(NightTableRow.game_id).join(GameRow).where(counts)
    a_night = select(NightPlayerRow.night_id).where(
        NightPlayerRow.player_id == PlayerRow.id,
        a_table.where(NightTableRow.night_id == NightPlayerRow.night_id).exists(),
    )
    is_listed = a_seat.exists() | a_night.exists() | is_in_ledger(PlayerRow.id)
    query = _PLAYERS.where(PlayerRow.group_id == group_id, is_listed)
    players = map(Player._make, connection.execute(query))
    return sorted(players, key=lambda player: name_order(player.name))


def first_couple(players: Iterable[Player]) -> list[str]:
    """The names of the two who began the group. They keep these sides, and so their colours."""
    return [player.name for player in sorted(players)[:2]]


def is_in_ledger(player_id: SQLColumnExpression[int]) -> ColumnElement[bool]:
    """Whether a payment or an earlier record names the player, who must then be kept."""
    is_party = or_(PaymentRow.payer_id == player_id, PaymentRow.payee_id == player_id)
    a_payment = select(PaymentRow.id).where(is_party, ~PaymentRow.taken_back)
    a_record = select(EarlierWinsRow.wins).filter_by(player_id=player_id)
    return or_(a_payment.exists(), a_record.exists())


def player_names(connection: Connection, group_id: int) -> dict[int, str]:
    query = _PLAYERS.where(PlayerRow.group_id == group_id)
    return {row.id: row.name for row in connection.execute(query)}


def share_a_group(connection: Connection, names: Iterable[str], form: str) -> bool:
    """Whether one group has all these players, apart from the one that this `form` has made."""
    folded = {fold(name) for name in names}
    groups = select(PlayerRow.group_id).join(GroupRow).group_by(PlayerRow.group_id)
    groups = groups.where(GroupRow.deleted_at.is_(None), GroupRow.form.is_distinct_from(form))
    with_all = groups.where(PlayerRow.folded.in_(folded)).having(func.count() == len(folded))
    return connection.scalar(with_all.limit(1)) is not None


def former_names(connection: Connection, group_id: int) -> list[str]:
    """The names that players had before a rename or a merge, folded."""
    query = select(FormerNameRow.folded).join(PlayerRow).where(PlayerRow.group_id == group_id)
    return list(connection.scalars(query))


def find_player(connection: Connection, group_id: int, player_id: int) -> Player:
    row = connection.execute(_PLAYERS.filter_by(group_id=group_id, id=player_id)).first()
    if row is None:
        raise NotFoundError(Message("There is no such player in this group."))
    return Player(*row)


def count_games(connection: Connection, group_id: int) -> dict[int, int]:
    """Count each player's games by id, without those in the bin."""
    query = select(SeatRow.player_id, func.count().label("games")).join(GameRow)
    query = query.where(live_games(group_id)).group_by(SeatRow.player_id)
    return {row.player_id: row.games for row in connection.execute(query)}


def identify(
    connection: Connection,
    group_id: int,
    names: Iterable[str],
    uids: Mapping[str, str] | None = None,
    others: Iterable[str] = (),
) -> dict[str, int]:
    """By folded name, the id of the known player whom it stands for. No two get one player.

    A uid decides first, then the name, spelt loosely. `uids` is given, even if empty, for names
    that a phone or a file has held for a while. If such a name has no uid, it also finds the player
    who last had it. Without `uids`, the names have just been typed, and a former name is free for
    someone new. `others` are the names of players whom these must not be taken for.
    """
    players = connection.execute(_PLAYERS.where(PlayerRow.group_id == group_id)).all()
    ids = {player.name: player.id for player in players}
    by_fold = {fold(name): name for name in names}
    matches = match_names([*others, *by_fold.values()], ids)
    claims = [(name, ids[matches[name]]) for name in by_fold.values() if name in matches]
    if uids is not None:
        query = select(FormerNameRow).join(PlayerRow).where(PlayerRow.group_id == group_id)
        former = connection.execute(query.order_by(FormerNameRow.id.desc())).all()
        named = {uid: name for name, uid in uids.items()}
        uidless = {folded: name for folded, name in by_fold.items() if name not in uids}
        claims = [
            *((named[player.uid], player.id) for player in players if player.uid in named),
            *((named[row.uid], row.player_id) for row in former if row.uid in named),
            *claims,
            *((uidless[row.folded], row.player_id) for row in former if row.folded in uidless),
        ]
    found: dict[str, int] = {}
    for name, player_id in claims:
        if player_id not in found.values():
            found.setdefault(fold(name), player_id)
    return found


def find_or_add(
    connection: Connection,
    group_id: int,
    names: Iterable[str],
    others: Iterable[str] = (),
    uids: Mapping[str, str] | None = None,
) -> dict[str, int]:
    """Each name's player id, as `identify` finds it or else for a new player."""
    lock_group(connection, group_id)
    names = list(names)
    ids = identify(connection, group_id, names, uids, others)
    for name in names:
        if fold(name) not in ids:
            ids[fold(name)] = add_player(connection, group_id, name, (uids or {}).get(name))
    return {name: ids[fold(name)] for name in names}


def stamped_players(connection: Connection, group_id: int) -> dict[int, StampedPlayer]:
    query = select(PlayerRow).filter_by(group_id=group_id).order_by(PlayerRow.id)
    rows = connection.execute(query)
    return {row.id: StampedPlayer(row.name, row.stamp, tuple(row.known_as)) for row in rows}


def update_player(connection: Connection, group_id: int, player: Player) -> None:
    everyone = stamped_players(connection, group_id)
    before = everyone[player.id]
    if player.name != before.name:
        after = renamed(before, player.name, stamp_after(before.stamp), everyone.values())
        write_names(connection, {player.id: after})
    connection.execute(update(PlayerRow).filter_by(id=player.id).values(hidden=player.hidden))


def write_names(connection: Connection, players: Mapping[int, StampedPlayer]) -> None:
    """`players` are by id. Two of them may swap names, so all first give up the names they have."""
    for id_, player in players.items():
        raise_revisions(connection, id_)
        _keep_former_name(connection, id_, id_, PlayerRow.folded != fold(player.name))
        # No name folds to one with a tab in it.
        connection.execute(update(PlayerRow).filter_by(id=id_).values(folded=f"\t{id_}"))
    for id_, player in players.items():
        values = player._asdict() | {"folded": fold(player.name)}
        connection.execute(update(PlayerRow).filter_by(id=id_).values(values))


def merge_names(connection: Connection, gone_id: int, kept_id: int) -> None:
    """Every name and uid of the player who goes will find the one who stays."""
    connection.execute(update(FormerNameRow).filter_by(player_id=gone_id).values(player_id=kept_id))
    _keep_former_name(connection, gone_id, kept_id)


def raise_revisions(connection: Connection, player_id: int) -> None:
    """Lock the player's games and raise their revisions, so that open pages catch up."""
    theirs = select(SeatRow.game_id).where(SeatRow.player_id == player_id)
    connection.execute(
        update(GameRow).where(GameRow.id.in_(theirs)).values(revision=GameRow.revision + 1)
    )


def _keep_former_name(
    connection: Connection, of_id: int, for_id: int, *conditions: ColumnElement[bool]
) -> None:
    now = select(literal(for_id), PlayerRow.folded, PlayerRow.uid)
    now = now.where(PlayerRow.id == of_id, *conditions)
    connection.execute(insert(FormerNameRow).from_select(["player_id", "folded", "uid"], now))


def add_player(connection: Connection, group_id: int, name: str, uid: str | None = None) -> int:
    """A player whom a restore has lost comes back with the uid that phones still know."""
    players = stamped_players(connection, group_id).values()
    # The name is taken only if a rename has given it to another player, or is about to free it.
    name = unused_name(name, (player.name for player in players))
    if not uid or connection.scalar(select(PlayerRow.id).filter_by(group_id=group_id, uid=uid)):
        uid = secrets.token_hex(8)
    values = {"group_id": group_id, "name": name, "folded": fold(name), "uid": uid}
    adding = (
        insert(PlayerRow).values(known_as=[unused_alias(name, players)]).returning(PlayerRow.id)
    )
    return connection.execute(adding, values).scalar_one()
