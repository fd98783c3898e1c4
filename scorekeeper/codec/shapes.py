"""Checking that a JSON value has the shape that its place needs.

`what` names the place as a file spells it, so these messages are for whoever wrote the file.
"""

import difflib
from typing import Any

from scorekeeper.gin.refusals import RoundError, quoted
from scorekeeper.i18n import Message

KEY_PATTERN = "[0-9a-z]{1,32}"
"""The key of a round or of a change, or a player's uid."""
Json = dict[str, Any]


def as_object(data: object, what: Message | str, known: frozenset[str] | None = None) -> Json:
    """Other programs may add keys of their own, but a misspelt one must not pass unseen."""
    if not isinstance(data, dict):
        message = Message("%(what)s must be a JSON object, not %(given)s.")
        raise RoundError(message.with_values(what=what, given=quoted(data)))
    for key in data.keys() - known if known else ():
        if close := difflib.get_close_matches(key[:40].lower().strip(), known or (), 1, 0.8):
            message = Message("%(key)s is not a known key. Did you mean “%(known)s”?")
            raise RoundError(message.with_values(key=quoted(key), known=close[0]))
    return data


def as_list(data: object, what: Message | str) -> list[Any]:
    if not isinstance(data, list):
        message = Message("%(what)s must be a list, not %(given)s.", what=what, given=quoted(data))
        raise RoundError(message)
    return data


def as_text(data: object, what: Message | str) -> str:
    if not isinstance(data, str):
        message = Message("%(what)s must be text, not %(given)s.", what=what, given=quoted(data))
        raise RoundError(message)
    return data


def as_flag(data: Json, key: str) -> bool:
    value = data.get(key)
    if value is not None and not isinstance(value, bool):
        message = Message("“%(key)s” must be true or false, not %(given)s.")
        raise RoundError(message.with_values(key=key, given=quoted(value)), key)
    return bool(value)


def without_empty(data: Json) -> Json:
    return {key: value for key, value in data.items() if value}
