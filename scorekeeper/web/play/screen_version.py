"""Making an earlier release's screen replace itself, before it gets facts that it cannot read.

A browser keeps the screen for a year, and replaces it when a reply names another release.
"""

from flask import Flask, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from scorekeeper.web.common.assets import release

SCREEN_VERSION = "4"
"""Raise this, and its twin in static/play/sync/requests.js, when the facts change their shape."""


def init_app(app: Flask) -> None:
    app.before_request(_turn_away_outdated_screen)


def _turn_away_outdated_screen() -> ResponseReturnValue | None:
    is_for_facts = request.url_rule and "/play/" in request.url_rule.rule
    if not is_for_facts or request.headers.get("Screen-Version") == SCREEN_VERSION:
        return None
    if request.path.endswith("/bin"):
        # A screen forgets a move to the bin after any answer but a failure, such as a stale token.
        return {"release": release(), "token": generate_csrf()}, 400
    # After a 404 a screen asks about its group, and it keeps all that waits meanwhile.
    return {"release": release()}, 200 if request.path.endswith("/group") else 404
