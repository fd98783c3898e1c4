"""Polls, the watch-only page, and the health check."""

import hmac

from flask import Blueprint, Response, jsonify, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import Message
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games.game_rows import GameRevision, find_revision, load_game
from scorekeeper.store.groups import NO_SUCH_LINK, group_if_any
from scorekeeper.web.common import sheet_presenter
from scorekeeper.web.common.access import database, watch_token
from scorekeeper.web.common.responses import from_script
from scorekeeper.web.legacy.release_1_state import poll_text
from scorekeeper.wording.round_words import describe_versus

blueprint = Blueprint("live", __name__)

_WATCH = "/w/<secret:token>/<uid:uid>"
_RECENT_ROUNDS = 12


# Naming the part `link` and not `secret` skips loading the group. One query checks both here.
@blueprint.get("/g/<secret:link>/games/<uid:uid>/poll")
def poll(link: str, uid: str) -> Response:
    with database().connect() as connection:
        found = find_revision(connection, uid)
    _require(link, found.secret)
    return poll_response(found.revision, found.last_change)


@blueprint.get(_WATCH + "/poll")
def watch_poll(token: str, uid: str) -> Response:
    return poll_response(_watched(token, uid).revision)


@blueprint.get(_WATCH)
def watch(token: str, uid: str) -> ResponseReturnValue:
    group_id = _watched(token, uid).group_id
    with database().reading() as connection:
        stored = load_game(connection, group_id, uid)
    if stored.deleted_at is not None:
        raise NotFoundError(Message("This game was deleted."))
    sheet, abandoned = stored.sheet_end, stored.facts["abandoned"]
    page = render_template(
        "play/watch.html",
        title=describe_versus(stored.setup.way.side_names),
        side_names=stored.setup.way.side_names,
        version=poll_text(stored.revision),
        board=sheet_presenter.present_board(sheet, abandoned=abandoned),
        rows=sheet_presenter.present_rounds(sheet, sheet.lines[-_RECENT_ROUNDS:]),
        tallies=sheet_presenter.present_tallies(sheet) if sheet.finals and not abandoned else [],
    )
    return jsonify(page=page) if from_script() else page


@blueprint.get("/health")
def health() -> Response:
    with database().connect() as connection:
        group_if_any(connection, "")
    return _plain_text("ok")


def poll_response(revision: int, last_change: str = "") -> Response:
    """The last change is in a header, because older screens accept no more in the text."""
    # The status is always 200, since waitress closes the connection after a 304.
    response = _plain_text(poll_text(revision))
    response.headers["Last-Change"] = last_change
    return response


def _watched(token: str, uid: str) -> GameRevision:
    with database().connect() as connection:
        found = find_revision(connection, uid)
    _require(token, watch_token(found.secret, uid))
    return found


def _require(given: str, right: str) -> None:
    if not hmac.compare_digest(given, right):
        raise NotFoundError(NO_SUCH_LINK)


def _plain_text(text: str) -> Response:
    return Response(text, headers=[("Cache-Control", "no-store")], content_type="text/plain")
