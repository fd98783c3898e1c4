"""Reading back what a `Phone` has stored, without the game's page."""

from scorekeeper.store.games.game_rows import load_game
from scorekeeper.store.groups import find_group


def stored_game(phone):
    """The game that the phone was at last."""
    _, _, secret, _, uid = phone.game.split("/")
    with phone.client.application.extensions["database"].reading() as connection:
        return load_game(connection, find_group(connection, secret).id, uid).game
