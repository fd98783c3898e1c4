"""Starting a game through a `Phone`, and reading back what was stored, without the game's page."""

from scorekeeper.store.games.game_rows import load_game
from scorekeeper.store.groups import find_group


def stored_game(phone):
    """The game that the phone was at last."""
    _, _, secret, _, uid = phone.game.split("/")
    with phone.client.application.extensions["database"].reading() as connection:
        return load_game(connection, find_group(connection, secret).id, uid).game


def game_from(phone, button, typed):
    """Send a form that leads to a game, and return the game. A value of None omits a field."""
    _, action, fields = phone.page.submission(button)
    fields = {name: text for name, text in (fields | typed).items() if text is not None}
    reply = phone.client.post(action, data=fields)
    assert reply.status_code == 303
    phone.game, phone.home = reply.location, reply.location.partition("games/")[0]
    return stored_game(phone)
