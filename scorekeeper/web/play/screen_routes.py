"""The play screen: its page, which holds no data, and the JSON that its script trades."""

from flask import Blueprint, Response, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from scorekeeper.codec.batch_json import Batch, read_batch
from scorekeeper.codec.shapes import Json
from scorekeeper.services.games.changing import GameAddress
from scorekeeper.services.games.returning import game_to_return_to
from scorekeeper.services.games.syncing import sync_game
from scorekeeper.store.database.connection import DAY
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.web.common.access import (
    GROUP,
    address_of,
    database,
    remember_game,
    remembered_game,
)
from scorekeeper.web.common.inputs import json_in, number_in
from scorekeeper.web.common.static_files.assets import release

from .facts import Held, game_facts
from .group_facts import group_facts

blueprint = Blueprint("screen", __name__, url_prefix=GROUP)

# The script sets it, so a browser that has it can run the screen.
_SCREEN_COOKIE = "scorekeeper_screen"
_KEEP_FOR_A_YEAR = f"private, max-age={365 * DAY}"


@blueprint.get("/")
def land() -> ResponseReturnValue:
    if _SCREEN_COOKIE in request.cookies:
        return redirect_to_screen(url_for(".show"))
    uid = game_to_return_to(database(), g.group.id, remembered_game())
    return redirect(url_for("game.show", uid=uid) if uid else url_for("games.index"))


@blueprint.get("/play")
def show() -> Response:
    return screen_response(url_for(".land"), without_script=url_for("games.index"))


@blueprint.get("/play/group")
def group() -> Response:
    with database().reading() as connection:
        return jsonify(group=group_facts(connection), release=release(), token=generate_csrf())


@blueprint.get("/play/games/<uid:uid>")
def game(uid: str) -> Response:
    return jsonify(game_reply(address_of(uid)))


@blueprint.post("/play/games/<uid:uid>")
def sync(uid: str) -> Response:
    reply = sync_reply(address_of(uid), posted_batch())
    if "game" in reply:
        remember_game(uid)
    return jsonify(reply)


def redirect_to_screen(location: str) -> ResponseReturnValue:
    """A browser that runs the screen keeps the redirect, and so gets there with no server."""
    headers = {"Cache-Control": _KEEP_FOR_A_YEAR} if _SCREEN_COOKIE in request.cookies else {}
    return redirect(location), 302, headers


def screen_response(home: str, without_script: str | None = None) -> Response:
    """The browser keeps it. The script replaces that copy when it hears of a new release."""
    page = render_template("play/screen.html", home=home, without_script=without_script or home)
    return Response(page, headers={"Cache-Control": _KEEP_FOR_A_YEAR})


def posted_batch() -> Batch:
    return read_batch(json_in("batch"))


def game_reply(address: GameAddress) -> Json:
    revision = number_in("since") if "since" in request.args else None
    held = Held(revision, number_in("skipped"), "all" in request.args)
    with address.database.reading() as connection:
        stored = load_game(connection, address.group_id, address.uid)
        return {"game": game_facts(connection, stored, held), "release": release()}


def sync_reply(address: GameAddress, batch: Batch) -> Json:
    synced = sync_game(address, batch)
    if synced.twins:
        with address.database.reading() as connection:
            twins = [load_game(connection, address.group_id, uid) for uid in synced.twins]
            return {"twins": [game_facts(connection, twin, Held(wants_all=True)) for twin in twins]}
    reply = game_reply(address) | {"accepted": synced.accepted}
    if synced.refusal:
        reply["refusal"] = {"key": synced.refusal.key, "message": str(synced.refusal.error)}
    return reply
