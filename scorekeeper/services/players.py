"""Renaming, hiding and merging players."""

from sqlalchemy import Connection

from scorekeeper.codec.stamps import stamp_after
from scorekeeper.copies.names import as_one, unused_name
from scorekeeper.gin.names import fold, fold_apostrophes
from scorekeeper.i18n import Message
from scorekeeper.store import merging, players
from scorekeeper.store.club.night_reading import nights_of_both
from scorekeeper.store.database.connection import Database
from scorekeeper.store.failures import StoreError
from scorekeeper.store.groups import lock_group
from scorekeeper.store.players import Player
from scorekeeper.store.statistics.earlier_wins import earlier_wins
from scorekeeper.wording.figures import describe_day


class NameTakenError(StoreError):
    pass


class MergeError(StoreError):
    pass


def save_player(database: Database, group_id: int, player: Player) -> None:
    with database.writing() as connection:
        lock_group(connection, group_id)
        before = players.find_player(connection, group_id, player.id)
        names = players.player_names(connection, group_id)
        listed = {one.id for one in players.list_players(connection, group_id)}
        for other_id, name in names.items():
            if other_id == player.id or not _clashes(before.name, player.name, name):
                continue
            if other_id in listed:
                message = Message(
                    "Another player is called %(name)s. If they are one person, merge them."
                )
                raise NameTakenError(message.with_values(name=name))
            # A player from an import that was undone gives up the name.
            aside = Player(other_id, unused_name(name, names.values()), hidden=False)
            players.update_player(connection, group_id, aside)
        players.update_player(connection, group_id, player)


def merge_candidates(connection: Connection, group_id: int, player_id: int) -> list[Player]:
    """Return the players with whom `merge_players` would merge this one."""
    met = merging.games_in_common(connection, player_id)
    return [
        other
        for other in players.list_players(connection, group_id)
        if other.id != player_id and other.id not in met
    ]


def merge_players(database: Database, group_id: int, gone_id: int, kept_id: int) -> Player:
    """Returns the player who remains."""
    with database.writing() as connection:
        lock_group(connection, group_id)
        gone = players.find_player(connection, group_id, gone_id)
        kept = players.find_player(connection, group_id, kept_id)
        if gone == kept:
            raise MergeError(Message("Choose another player to merge with."))
        if cause := why_they_are_two(connection, group_id, gone, kept):
            raise MergeError(cause)
        stamped = players.stamped_players(connection, group_id)
        stamp = stamp_after(max(stamped[gone_id].stamp, stamped[kept_id].stamp))
        merging.merge_players(connection, group_id, gone_id, kept_id)
        merged = as_one(stamped[kept_id]._replace(stamp=stamp), stamped[gone_id])
        players.write_names(connection, {kept_id: merged})
        return kept


def why_they_are_two(
    connection: Connection, group_id: int, one: Player, other: Player
) -> Message | None:
    if games := merging.games_in_common(connection, one.id).get(other.id):
        return Message.counted(
            "%(name)s and %(other)s met in %(num)s game (counting the bin), "
            "so they cannot be one person.",
            "%(name)s and %(other)s met in %(num)s games (counting the bin), "
            "so they cannot be one person.",
            games,
            name=one.name,
            other=other.name,
        )
    both = {one.id, other.id}
    for night in nights_of_both(connection, group_id, both):
        if any(both <= night.taking_part(number) for number in range(1, night.sitting + 1)):
            return Message(
                "%(name)s and %(other)s both took part in one sitting on %(date)s, so they cannot "
                "be one person. If one never came, mark them as leaving first.",
                name=one.name,
                other=other.name,
                date=describe_day(night.date),
            )
    if (one.id, other.id) in earlier_wins(connection, group_id):
        return Message(
            "These two have won games on paper against each other, so they cannot be one "
            "person. If that is a mistake, clear those under Scores from paper first."
        )
    return None


def _clashes(old_name: str, new_name: str, other_name: str) -> bool:
    """Whether the new name is taken. O'Neil and O’Neil may both stay if both are stored."""
    if fold_apostrophes(old_name) == fold_apostrophes(new_name):
        return fold(new_name) == fold(other_name)
    return fold_apostrophes(new_name) == fold_apostrophes(other_name)
