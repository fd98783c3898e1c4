"""Where a browser that runs no script goes when it opens its group's link."""

from scorekeeper.store.database.connection import Database
from scorekeeper.store.games.game_rows import game_if_any, load_game
from scorekeeper.store.games.listing import game_in_play
from scorekeeper.store.games.succession import last_successor


def game_to_return_to(database: Database, group_id: int, own_uid: str) -> str | None:
    """Its players' latest game, if that is in play. With no game of its own, the group's."""
    with database.reading() as connection:
        own = game_if_any(connection, group_id, own_uid)
        if own is None or own.deleted_at is not None:
            own = game_if_any(connection, group_id, game_in_play(connection, group_id) or "")
        if own and (successor := last_successor(connection, own)):
            own = load_game(connection, group_id, successor)
        return None if own is None or own.is_over else own.uid
