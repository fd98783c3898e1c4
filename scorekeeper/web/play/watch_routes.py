"""The watch-only page."""

from flask import Blueprint, Response, jsonify, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import Message
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games.game_rows import GameRevision, find_revision, load_game
from scorekeeper.web.common.access import database, require_token, watch_token
from scorekeeper.web.common.responses import from_script
from scorekeeper.web.common.sheet_presenter import present_sheet
from scorekeeper.wording.round_words import describe_versus

from .poll_routes import poll_response

blueprint = Blueprint("watch", __name__)

_WATCH = "/w/<secret:token>/<uid:uid>"
_RECENT_ROUNDS = 12


@blueprint.get(_WATCH + "/poll")
def poll(token: str, uid: str) -> Response:
    return poll_response(_watched(token, uid))


@blueprint.get(_WATCH)
def show(token: str, uid: str) -> ResponseReturnValue:
    group_id = _watched(token, uid).group_id
    with database().reading() as connection:
        saved = load_game(connection, group_id, uid)
    if saved.deleted_at is not None:
        raise NotFoundError(Message("This game was deleted."))
    sheet, abandoned = saved.sheet_end, saved.facts["abandoned"]
    page = render_template(
        "play/watch.html",
        title=describe_versus(saved.setup.way.side_names),
        revision=saved.revision,
        shown=present_sheet(sheet, sheet.lines[-_RECENT_ROUNDS:], abandoned=abandoned),
    )
    return jsonify(page=page) if from_script() else page


def _watched(token: str, uid: str) -> GameRevision:
    with database().connect() as connection:
        found = find_revision(connection, uid)
    require_token(token, watch_token(found.secret, uid))
    return found
