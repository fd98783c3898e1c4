"""Which group a printout is of.

Browsers print a page's address, so it must not hold the group's link. It holds a mark that opens
nothing by itself, and a cookie of that name holds the link. So a reloaded printout keeps its group,
even after the browser has opened another.
"""

from typing import Any

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import Message
from scorekeeper.store.database.connection import DAY
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.groups import Group
from scorekeeper.web.common.access import remembered_group, set_lasting_cookie, signature

_COOKIE_PREFIX = "scorekeeper_print_"
_COOKIE_SECONDS = 30 * DAY


def to_printout(endpoint: str, **values: Any) -> ResponseReturnValue:
    """Redirect to a printout from a page under the group's link."""
    mark = signature(g.group.secret, "print")[:6]
    response = redirect(url_for(endpoint, **values, group=mark))
    set_lasting_cookie(response, _COOKIE_PREFIX + mark, g.group.secret, _COOKIE_SECONDS)
    return response


def printout_url(endpoint: str, **values: Any) -> str:
    """Return the address of another printout of the same group, or of the way back."""
    return url_for(endpoint, **values, group=request.args.get("group"))


def group_of_printout() -> Group | None:
    return remembered_group(_COOKIE_PREFIX + request.args.get("group", ""))


def printing_group() -> Group:
    if group := group_of_printout():
        return group
    message = Message("Open your group's link and tap Print there. Printing needs cookies.")
    raise NotFoundError(message)
