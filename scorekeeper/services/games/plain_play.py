"""What the server's own pages do to a game: enter the next round, and take a change back."""

from dataclasses import replace

from scorekeeper.codec.shapes import Json
from scorekeeper.i18n import Message
from scorekeeper.services.nights.arranging import follow_first_score
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import Change, change_by_key, find_change

from .changing import GameAddress, locked_game, make_change, take_back
from .deciding import Edit, Submission


def enter_round(address: GameAddress, data: Json, sent: Submission) -> None:
    """Raises StoreError if the game has changed since the form was shown."""
    with locked_game(address) as (connection, saved):
        if change_by_key(connection, saved, sent.key):
            return
        round_ = replace(saved.codec.read(data), entered=sent.now)
        saved.setup.way.score(round_)
        if saved.is_over:
            raise StoreError(Message("This game is over, so the round was not saved."))
        if sent.seen != str(saved.revision):
            message = Message(
                "The game has changed on another phone. Look at its rounds, "
                "and save again if yours is not among them."
            )
            raise StoreError(message)
        edit = Edit(sent.key, {"round": saved.codec.write(round_)}, {}, sent.key)
        make_change(connection, saved, edit)
    follow_first_score(address, saved)


def undo_or_redo(address: GameAddress, change_id: int) -> Change:
    """The page names the change that it offered, so a stale one cannot take back another."""
    with locked_game(address) as (connection, saved):
        change = find_change(connection, saved, change_id)
        if not change.taken_back and change.id not in (saved.undo, saved.redo):
            message = Message("The game had changed, so nothing was taken back. Look again.")
            raise StoreError(message)
        take_back(connection, saved, change)
    return change


def take_back_change(address: GameAddress, change_id: int) -> None:
    """Take back any change from the game's list of changes."""
    with locked_game(address) as (connection, saved):
        take_back(connection, saved, find_change(connection, saved, change_id))
