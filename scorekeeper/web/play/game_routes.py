"""A game's own page, and what its buttons do. Release 1's script uses these routes too."""

import json

from flask import Blueprint, flash, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.codec.shapes import Json, as_object
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message
from scorekeeper.services.games.corrections import undo_or_redo
from scorekeeper.services.games.entering import enter
from scorekeeper.services.games.entry_conflicts import ConflictError
from scorekeeper.services.games.starting import start_rematch
from scorekeeper.store.failures import NotFoundError, StoreError
from scorekeeper.store.games.change_log import Kind
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.web.common.access import GAME, address_of, database, read_game, remember_game
from scorekeeper.web.common.inputs import form_key, json_in, number_in, players_now
from scorekeeper.web.common.responses import from_script
from scorekeeper.wording.change_words import describe_redo, describe_undo
from scorekeeper.wording.round_words import describe_versus

from .game_presenter import render_game

blueprint = Blueprint("game", __name__, url_prefix=GAME)


@blueprint.get("")
def show(uid: str) -> ResponseReturnValue:
    with database().reading() as connection:
        stored = load_game(connection, g.group.id, uid)
        if stored.deleted_at is not None:
            if from_script():
                raise NotFoundError(Message("This game was moved to the bin."))
            players = describe_versus(stored.game.way.side_names)
            return render_template("play/binned.html", uid=uid, players=players), 404
        page = render_game(connection, stored)
    return jsonify(page=page) if from_script() else page


@blueprint.post("/entries")
def add_entry(uid: str) -> ResponseReturnValue:
    return save_entry(uid, as_object(json_in("entry"), Message("An entry")))


@blueprint.post("/undo")
def undo(uid: str) -> ResponseReturnValue:
    try:
        change = undo_or_redo(address_of(uid), number_in("change"))
    except NotFoundError:
        raise
    except (StoreError, GinError) as error:
        return _done(uid, error.message)
    stored = read_game(uid)
    describe = describe_redo if change.kind == Kind.UNDO else describe_undo
    return _done(uid, describe(change.new, change.old, change.position, stored.players))


@blueprint.post("/rematch")
def rematch(uid: str) -> ResponseReturnValue:
    try:
        uid = start_rematch(address_of(uid), players_now())
    except NotFoundError:
        raise
    except StoreError as error:
        flash(str(error))
    remember_game(uid)
    return redirect(url_for(".show", uid=uid), 303)


def save_entry(uid: str, data: Json) -> ResponseReturnValue:
    """A script sends whole entries. A plain form has the key and the place in other fields."""
    now = None
    if "key" not in data:
        now = players_now()
        place = {"after": request.form.get("after", ""), "position": number_in("position")}
        data = {"key": form_key(), "table": number_in("table"), **place, **data}
    try:
        notice = enter(address_of(uid), data, now)
    except ConflictError as conflict:
        if from_script():
            raise
        choices = [(label, json.dumps(data | amendment)) for label, amendment in conflict.choices]
        page = render_template("play/conflict.html", uid=uid, message=conflict, choices=choices)
        return page, 409
    remember_game(uid)
    return _done(uid, notice)


def _done(uid: str, notice: Message | str | None) -> ResponseReturnValue:
    """A script gets the new page with the reply, which saves it a trip."""
    if from_script():
        with database().reading() as connection:
            stored = load_game(connection, g.group.id, uid)
            return jsonify(page=render_game(connection, stored, str(notice or "")))
    if notice:
        flash(str(notice))
    return redirect(url_for("game.show", uid=uid), 303)
