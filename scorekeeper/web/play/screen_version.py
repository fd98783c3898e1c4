"""Sending an outdated screen for the current one, before it meets facts that it cannot read.

A browser keeps the screen for a year, and replaces it when a reply names another release.
"""

from flask import request
from flask.typing import ResponseReturnValue

from scorekeeper.web.common.assets import release

SCREEN_VERSION = "4"
"""Raise this, and its twin in static/play/sync/requests.js, when the facts change their shape."""


def turn_away_outdated_screen() -> ResponseReturnValue | None:
    is_for_facts = request.url_rule and "/play/" in request.url_rule.rule
    if not is_for_facts or request.headers.get("Screen-Version") == SCREEN_VERSION:
        return None
    # After a 404 a screen keeps its rounds and asks about its group. But it would take a 404 for
    # the answer to a move to the bin, and forget the move.
    statuses = {"group": 200, "bin": 503}
    return {"release": release()}, statuses.get(request.path.rpartition("/")[2], 404)
