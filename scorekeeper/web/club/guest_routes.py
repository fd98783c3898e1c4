"""The pages behind a night's link."""

from flask import Blueprint, flash, g, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.nights.running import check_attendees
from scorekeeper.store.database.connection import DAY
from scorekeeper.web.common.access import set_lasting_cookie
from scorekeeper.web.common.forms import number_in

from .night_links import GUEST, PLAYER_COOKIE, NightClosedError, tapped_player
from .night_pages import live_page, payments_of, read_night, table_page
from .night_presenter import NightPage

blueprint = Blueprint("night_guest", __name__, url_prefix=GUEST)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    """Ask for a name once. After that, the script takes the phone to its table's keypad."""
    page = _night()
    if tapped_player() not in page.night.players and not page.night.is_closed:
        return live_page("club/choose_name.html", page)
    return _overview(page, goes_to_keypad=True)


@blueprint.get("/standings")
def standings() -> ResponseReturnValue:
    return _overview(_night(), goes_to_keypad=False)


@blueprint.route("/name", methods=["GET", "POST"])
def choose_name() -> ResponseReturnValue:
    page = _night()
    if request.method != "POST":
        return live_page("club/choose_name.html", page)
    player_id = number_in("player")
    check_attendees(page.night, [player_id])
    response = redirect(url_for(".home"), 303)
    set_lasting_cookie(response, PLAYER_COOKIE, str(player_id), 30 * DAY, url_for(".home"))
    return response


@blueprint.route("/games/<uid:uid>", methods=["GET", "POST"])
def table(uid: str) -> ResponseReturnValue:
    back, keypad = url_for(".standings"), url_for("night_keypad.show", _anchor=uid)
    if request.method == "POST":
        back = url_for(".home")
    return table_page(g.night.group_id, g.night.id, uid, back=back, keypad=keypad)


@blueprint.errorhandler(NightClosedError)
def closed(error: NightClosedError) -> ResponseReturnValue:
    flash(str(error))
    return make_response(_overview(_night(), goes_to_keypad=False)), 404


def _night() -> NightPage:
    return read_night(g.night.group_id, g.night.id)


def _overview(page: NightPage, *, goes_to_keypad: bool) -> ResponseReturnValue:
    me = tapped_player() if tapped_player() in page.night.players else None
    payments = payments_of(page.night, [me]) if me and page.night.is_closed else []
    return live_page(
        "club/guest.html", page, me=me, payments=payments, goes_to_keypad=goes_to_keypad
    )
