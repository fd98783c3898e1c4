"""The board for a TV. Its link outlasts the night, so that the room sees who won."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.web.group.share_routes import shared_link

from .night_links import BOARD, board_path, checked_key, guest_path, key_for_tv_code
from .night_pages import live_page, read_night

blueprint = Blueprint("night_board", __name__)


@blueprint.get(BOARD)
def show(board_token: str, night_id: int) -> ResponseReturnValue:
    key = checked_key(board_token, "board", night_id)
    page = read_night(key.group_id, night_id)
    link = shared_link(guest_path(key.group_secret, page.night))
    return live_page("club/board.html", page, link=link)


@blueprint.route("/tv", methods=["GET", "POST"])
def by_code() -> ResponseReturnValue:
    typed = request.form.get("code", "")
    if key := key_for_tv_code(typed):
        return redirect(board_path(key.group_secret, key), 303)
    is_wrong = request.method == "POST"
    return render_template(
        "club/tv_code.html", typed=typed, is_wrong=is_wrong
    ), 422 if is_wrong else 200
