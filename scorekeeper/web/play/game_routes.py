"""A game's own page, and what its buttons do."""

import json

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.codec.round_json import RoundJson
from scorekeeper.codec.shapes import Json, as_object
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message, _
from scorekeeper.services.games.corrections import undo_or_redo
from scorekeeper.services.games.entering import ConflictError, enter
from scorekeeper.services.games.starting import start_rematch
from scorekeeper.store.failures import NotFoundError, StoreError
from scorekeeper.store.games.change_log import Kind
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.web.common.access import GAME, address_of, database, read_game, remember_game
from scorekeeper.web.common.forms import form_key, json_in, number_in, players_now
from scorekeeper.wording.change_words import describe_redo, describe_undo
from scorekeeper.wording.round_words import describe_versus

from .game_presenter import render_game

blueprint = Blueprint("game", __name__, url_prefix=GAME)


@blueprint.get("")
def show(uid: str) -> ResponseReturnValue:
    with database().reading() as connection:
        saved = load_game(connection, g.group.id, uid)
        if saved.deleted_at is not None:
            players = describe_versus(saved.setup.way.side_names)
            return render_template("play/binned.html", uid=uid, players=players), 404
        if saved.fault:
            return render_template("play/unscorable.html", uid=uid, cause=str(saved.fault)), 422
        return render_game(connection, saved)


@blueprint.post("/undo")
def undo(uid: str) -> ResponseReturnValue:
    try:
        change = undo_or_redo(address_of(uid), number_in("change"))
    except NotFoundError:
        raise
    except (StoreError, GinError) as error:
        return back_to_game(uid, error.message)
    saved = read_game(uid)
    describe = describe_redo if change.kind == Kind.UNDO else describe_undo
    return back_to_game(uid, describe(change.new, change.old, change.position, saved.players))


@blueprint.post("/rematch")
def rematch(uid: str) -> ResponseReturnValue:
    try:
        uid = start_rematch(address_of(uid), players_now())
    except NotFoundError:
        raise
    except StoreError as error:
        flash(str(error))
    remember_game(uid)
    return redirect(url_for("game.show", uid=uid), 303)


def save_entry(uid: str, data: Json) -> ResponseReturnValue:
    try:
        notice = enter(address_of(uid), data, players_now())
    except ConflictError as conflict:
        return _ask(uid, data, conflict)
    remember_game(uid)
    return back_to_game(uid, notice)


def with_place(data: Json) -> Json:
    """Add the key and the position to an entry, from the fields in which a form sends them."""
    place = {"after": request.form.get("after", ""), "position": number_in("position")}
    return {"key": form_key(), "table": number_in("table"), **place, **data}


def _ask(uid: str, data: Json, conflict: ConflictError) -> ResponseReturnValue:
    """Ask about a conflict. Each answer sends the entry again, amended."""
    choices = [(str(label), amendment) for label, amendment in conflict.choices]
    if read_game(uid).sheet.standing.winner is not None:
        choices.insert(1, (_("Move it to the next game"), {"in_next_game": True}))
    answers = [(label, json.dumps(data | amendment)) for label, amendment in choices]
    return render_template("play/conflict.html", uid=uid, message=conflict, choices=answers), 409


def answer_question(uid: str) -> ResponseReturnValue:
    data = as_object(json_in("entry"), Message("An entry"))
    if data.get("withdrawn"):
        return back_to_game(uid, None)
    if data.pop("in_next_game", False):
        ended, following = read_game(uid), read_game(start_rematch(address_of(uid), players_now()))
        # The next game may seat the same players otherwise.
        by_name = RoundJson(ended.players).write(ended.codec.read(data.get("round")))
        round_ = following.codec.write(RoundJson(following.players).read(by_name))
        uid, data = following.uid, data | {"round": round_, "after": "", "position": 1}
    return save_entry(uid, data)


def back_to_game(uid: str, notice: Message | str | None) -> ResponseReturnValue:
    if notice:
        flash(str(notice))
    return redirect(url_for("game.show", uid=uid), 303)
