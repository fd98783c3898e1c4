"""An entry: one table's result for the round in play, as a form with no script reports it."""

import re
from typing import NamedTuple

from scorekeeper.gin.refusals import RoundError
from scorekeeper.gin.rounds import Seating
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.i18n import Message

from .shapes import Json

KEY_PATTERN = "[0-9a-z]{1,32}"


class Entry(NamedTuple):
    key: str
    """An entry that is sent twice with one key changes the game once."""
    after: str
    """The key of the last round that the author saw."""
    position: int
    table: int
    replaces: object
    """What the author has been shown in this place, and chose to replace."""
    round: object
    """The round as it was sent. It is read once the game's players are known."""


def read_entry(data: Json, seating: Seating) -> Entry:
    key, position, table = data.get("key"), data.get("position"), data.get("table", 0)
    if not (isinstance(key, str) and re.fullmatch(KEY_PATTERN, key)):
        raise RoundError(Message("The entry has no key. Reload the page."))
    if type(position) is not int or not 1 <= position <= 2 * MAX_ROUNDS:
        raise RoundError(Message("The entry has no position. Reload the page."))
    if type(table) is not int or not 0 <= table < len(seating.tables):
        raise RoundError(Message("The entry is for a table that this game does not have."))
    after = data.get("after")
    after = after if isinstance(after, str) and re.fullmatch(KEY_PATTERN, after) else ""
    return Entry(key, after, position, table, data.get("replaces"), data.get("round"))
