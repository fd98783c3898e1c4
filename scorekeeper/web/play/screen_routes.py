"""The play screen: its page, which holds no data, and the JSON that its script trades."""

import re

from flask import Blueprint, Response, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from scorekeeper.codec.batch_json import CHANGE_KEY_PATTERN, UID_PATTERN, read_batch
from scorekeeper.codec.ledger_json import read_currency
from scorekeeper.codec.shapes import Json, as_list, as_object
from scorekeeper.files.game_file import read_game_file, read_saved_rules
from scorekeeper.files.limits import UPLOAD_LIMITS
from scorekeeper.i18n import _
from scorekeeper.services.games.changing import GameAddress, delete_game, restore_game
from scorekeeper.services.games.starting import game_to_return_to, keep_choices
from scorekeeper.services.games.syncing import sync_game
from scorekeeper.services.transfer.importing import import_reading
from scorekeeper.store.database.connection import DAY
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games.game_rows import game_if_any, load_game, revisions_of, was_deleted
from scorekeeper.web.common.access import (
    GROUP,
    address_of,
    database,
    remember_game,
    remembered_game,
)
from scorekeeper.web.common.assets import release
from scorekeeper.web.common.forms import json_in, number_in

from .facts import Held, game_facts
from .group_facts import group_facts

blueprint = Blueprint("screen", __name__, url_prefix=GROUP)

# The script sets this cookie, so a browser that has it can run the screen.
_SCREEN_COOKIE = "scorekeeper_screen"
_MAX_GAMES_CHECKED = 100
_KEEP_FOR_A_YEAR = f"private, max-age={365 * DAY}"


@blueprint.get("/")
def land() -> ResponseReturnValue:
    if uid := _game_in_code():
        remember_game(uid)
        return redirect(url_for("game.show", uid=uid, _anchor="join"))
    if runs_the_screen():
        return redirect_to_screen(url_for(".show"))
    uid = game_to_return_to(database(), g.group.id, remembered_game())
    return redirect(url_for("game.show", uid=uid) if uid else url_for("games.index"))


@blueprint.get("/play")
def show() -> Response:
    return screen_response(url_for(".land"))


@blueprint.get("/play/group")
def group() -> Response:
    with database().reading() as connection:
        return jsonify(group=group_facts(connection), release=release(), token=generate_csrf())


@blueprint.post("/play/group")
def choose_for_group() -> Response:
    choices = as_object(json_in("choices"), "“choices”")
    saved = [read_saved_rules(rules) for rules in as_list(choices.get("saved"), "“saved”")]
    keep_choices(database(), g.group.id, read_currency(choices.get("currency")), saved)
    return group()


@blueprint.post("/play/paper")
def add_from_paper() -> Response:
    """What players kept on paper comes as a small game file, so Undo import can take it back."""
    reading = read_game_file(json_in("file"), UPLOAD_LIMITS)
    import_reading(database(), g.group.id, _("Scores from paper"), reading)
    return group()


@blueprint.get("/play/revisions")
def revisions() -> Response:
    """Give the revisions of a phone's games, so that it learns which changed or are missing."""
    with database().connect() as connection:
        return jsonify(revisions=revisions_of(connection, g.group.id, games_asked_about()))


@blueprint.get("/play/games/<uid:uid>")
def game(uid: str) -> ResponseReturnValue:
    return game_reply(address_of(uid))


@blueprint.post("/play/games/<uid:uid>")
def sync(uid: str) -> ResponseReturnValue:
    reply, status = sync_reply(address_of(uid))
    if "game" in reply:
        remember_game(uid)
    return reply, status


@blueprint.post("/play/games/<uid:uid>/bin")
def move_in_or_out_of_bin(uid: str) -> ResponseReturnValue:
    move = delete_game if request.form.get("deleted") == "true" else restore_game
    move(address_of(uid))
    return {"release": release()}


def runs_the_screen() -> bool:
    return _SCREEN_COOKIE in request.cookies


def redirect_to_screen(location: str) -> ResponseReturnValue:
    """A browser that runs the screen caches the redirect, and so can follow it with no server."""
    headers = {"Cache-Control": _KEEP_FOR_A_YEAR} if runs_the_screen() else {}
    return redirect(location), 302, headers


def screen_response(home: str) -> Response:
    """The browser caches this page, and the script replaces that copy after a new release."""
    page = render_template("play/screen.html", home=home)
    return Response(page, headers={"Cache-Control": _KEEP_FOR_A_YEAR})


def games_asked_about() -> list[str]:
    return re.findall(UID_PATTERN, request.args.get("games", ""))[:_MAX_GAMES_CHECKED]


def game_reply(address: GameAddress) -> tuple[Json, int]:
    """If the game is not there, the reply says whether someone deleted it."""
    revision = number_in("since") if "since" in request.args else None
    seen = re.fullmatch(CHANGE_KEY_PATTERN, request.args.get("seen", ""))
    held = Held(revision, number_in("skipped"), "all" in request.args, seen[0] if seen else "")
    with address.database.reading() as connection:
        if saved := game_if_any(connection, address.group_id, address.uid):
            return {"game": game_facts(connection, saved, held), "release": release()}, 200
        missing = "deleted" if was_deleted(connection, address.group_id, address.uid) else "unknown"
    return {"message": _("There is no such game in this group."), "missing": missing}, 404


def sync_reply(address: GameAddress, *, by_guest: bool = False) -> tuple[Json, int]:
    try:
        synced = sync_game(address, read_batch(json_in("batch")), by_guest=by_guest)
    except NotFoundError:
        return game_reply(address)
    if synced.duplicates:
        with address.database.reading() as connection:
            games = [load_game(connection, address.group_id, uid) for uid in synced.duplicates.uids]
            facts = [game_facts(connection, saved, Held(wants_all=True)) for saved in games]
        return {"twins": facts, "player_uids": synced.duplicates.player_uids}, 200
    reply, status = game_reply(address)
    reply["accepted"] = synced.accepted
    if synced.refusal:
        reply["refusal"] = {"key": synced.refusal.key, "message": str(synced.refusal.error)}
    return reply, status


def _game_in_code() -> str | None:
    """The game in which the link's QR code was shown, unless it has been deleted since."""
    uid = request.args.get("game", "")
    if not re.fullmatch(UID_PATTERN, uid):
        return None
    with database().reading() as connection:
        saved = game_if_any(connection, g.group.id, uid)
    return uid if saved and saved.deleted_at is None else None
