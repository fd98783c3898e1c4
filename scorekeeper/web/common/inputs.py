"""Reading what forms and addresses carry, whatever is in them."""

import datetime
import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from flask import request

from scorekeeper.gin.evenings import believed, evening_of, server_time
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message
from scorekeeper.services.submissions import Submission, digest

from .access import MAX_ID

_T = TypeVar("_T")


def whole_number(text: str) -> int | None:
    """Stricter than int(), which takes `1_0` and any number of digits."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    return int(text) if re.fullmatch(r"[-+]?\d{1,10}", text) else None


def number_in(name: str, default: int = 0) -> int:
    """An id, a page or a seat, from the address or the form."""
    number = whole_number(request.values.get(name, ""))
    return number if number is not None and 0 <= number <= MAX_ID else default


def json_in(name: str) -> Any:
    try:
        return json.loads(request.values.get(name) or "null")
    except (ValueError, RecursionError):
        message = Message("The form arrived damaged. Reload the page and try again.")
        raise GinError(message) from None


def players_now() -> datetime.datetime:
    """The time on the phone that sent the form. Without JavaScript, the server's."""
    try:
        return believed(datetime.datetime.fromisoformat(request.values.get("now", "")))
    except ValueError:
        return server_time()


def tonight() -> datetime.date:
    return evening_of(players_now())


def form_key() -> str:
    """The same for a form that is sent twice, and another once its fields have been changed."""
    fields = [
        item for item in request.form.items(multi=True) if item[0] not in ("csrf_token", "now")
    ]
    return digest(request.path, sorted(fields))


def submission() -> Submission:
    return Submission(form_key(), request.form.get("seen", ""), players_now())


class Page(NamedTuple, Generic[_T]):
    number: int
    items: Sequence[_T]
    has_more: bool


def page_number() -> int:
    return min(max(number_in("page"), 1), 1_000_000)


def page_of(fetched: Sequence[_T], size: int) -> Page[_T]:
    """`fetched` holds one item more than `size` if there is a further page."""
    return Page(page_number(), fetched[:size], len(fetched) > size)
