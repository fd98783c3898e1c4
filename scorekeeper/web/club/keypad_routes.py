"""The play screen under a night's link: this night's games, and only their rounds."""

from flask import Blueprint, Response, current_app, g, jsonify, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from scorekeeper.codec.shapes import Json
from scorekeeper.i18n import _
from scorekeeper.services.games.changing import GameAddress
from scorekeeper.store.club.night_reading import OwnTable, Seat, find_table, own_tables, table_uids
from scorekeeper.store.games.game_rows import find_revision, revisions_of
from scorekeeper.store.money import group_currency
from scorekeeper.web.common.access import database, signature
from scorekeeper.web.common.assets import release
from scorekeeper.web.play.group_facts import number_facts
from scorekeeper.web.play.poll_routes import poll_response
from scorekeeper.web.play.screen_routes import (
    game_reply,
    games_asked_about,
    screen_response,
    sync_reply,
)

from .night_links import GUEST, NightClosedError, tapped_player
from .night_presenter import describe_seat, describe_unfinished

blueprint = Blueprint("night_keypad", __name__, url_prefix=GUEST)

# These facts tell of the group's other games, so a night's link does not get them.
_BEYOND_THE_NIGHT = dict.fromkeys(("wins", "evening_nets", "next", "reopened", "table", "earned"))


@blueprint.get("/play")
def show() -> Response:
    return screen_response(url_for("night_guest.home"))


@blueprint.get("/play/group")
def group() -> Response:
    with database().reading() as connection:
        tables = own_tables(connection, g.night.id, tapped_player())
        currency = group_currency(connection, g.night.group_id)
    own = next((table for table in tables if table.is_current), None)
    seat = own.seat if own else None
    facts = {
        "tag": signature(str(current_app.secret_key), "night", g.night.id, g.night.file_id),
        "guest": True,
        "current": seat.uid if seat else None,
        "heading": _("Table %(number)d", number=seat.table) if seat else _("Club night"),
        "seat": own and describe_seat(own.seat.sitting, own.seat.table, own.opponent),
        "menu": _menu(seat, tables),
        "links": {"standings": url_for("night_guest.standings")},
        **number_facts(currency),
    }
    return jsonify(group=facts, release=release(), token=generate_csrf())


@blueprint.get("/play/revisions")
def revisions() -> Response:
    with database().reading() as connection:
        uids = table_uids(connection, g.night.id) & set(games_asked_about())
        return jsonify(revisions=revisions_of(connection, g.night.group_id, list(uids)))


@blueprint.get("/play/games/<uid:uid>")
def game(uid: str) -> ResponseReturnValue:
    return _for_guest(*game_reply(_address_of(uid)))


@blueprint.post("/play/games/<uid:uid>")
def sync(uid: str) -> ResponseReturnValue:
    return _for_guest(*sync_reply(_address_of(uid), by_guest=True))


@blueprint.get("/games/<uid:uid>/poll")
def poll(uid: str) -> Response:
    with database().connect() as connection:
        find_table(connection, g.night.id, uid)
        found = find_revision(connection, uid)
    return poll_response(found)


@blueprint.errorhandler(NightClosedError)
def closed(error: NightClosedError) -> ResponseReturnValue:
    """Still serve the screen, which holds no data, so that a phone can offer its waiting rounds."""
    if request.endpoint == "night_keypad.show":
        return show().data, 404
    return jsonify(message=str(error)), 404


def _address_of(uid: str) -> GameAddress:
    with database().connect() as connection:
        find_table(connection, g.night.id, uid)
    return GameAddress(database(), g.night.group_id, uid)


def _for_guest(reply: Json, status: int) -> ResponseReturnValue:
    if "game" in reply:
        reply["game"] |= _BEYOND_THE_NIGHT | {"by_night_link": True}
    return reply, status


def _menu(seat: Seat | None, tables: list[OwnTable]) -> list[tuple[str, str]]:
    addresses = {_("Standings"): url_for("night_guest.standings")}
    if seat:
        addresses[_("Enter only the final score")] = url_for("night_guest.table", uid=seat.uid)
    for table in tables:
        if table.is_unfinished and not table.is_current:
            label = describe_unfinished(table.seat.sitting, table.opponent)
            addresses[label] = url_for(".show", _anchor=table.seat.uid)
    addresses[_("Choose another name")] = url_for("night_guest.choose_name")
    return list(addresses.items())
