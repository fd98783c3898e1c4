"""Polls: a page asks if its game or the release has changed, and a monitor if the app is up."""

from flask import Blueprint, Response, jsonify

from scorekeeper.store.games.game_rows import GameRevision, find_revision
from scorekeeper.store.groups import group_if_any
from scorekeeper.web.common.access import database, require_token
from scorekeeper.web.common.assets import release

blueprint = Blueprint("polls", __name__)


# Naming the part `link` and not `secret` skips loading the group. One query checks both here.
@blueprint.get("/g/<secret:link>/games/<uid:uid>/poll")
def poll(link: str, uid: str) -> Response:
    with database().connect() as connection:
        found = find_revision(connection, uid)
    require_token(link, found.secret)
    return poll_response(found)


@blueprint.get("/health")
def health() -> Response:
    with database().connect() as connection:
        group_if_any(connection, "")
    return Response("ok", headers=[("Cache-Control", "no-store")], content_type="text/plain")


def poll_response(found: GameRevision) -> Response:
    # The status is always 200, since waitress closes the connection after a 304.
    response = jsonify(revision=found.revision, last_change=found.last_change, release=release())
    response.headers["Cache-Control"] = "no-store"
    return response
