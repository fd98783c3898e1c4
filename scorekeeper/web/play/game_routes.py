"""A game's own page, and its plain forms for the next round and for Undo."""

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.gin.refusals import GinError
from scorekeeper.services.games.plain_play import enter_round, undo_or_redo
from scorekeeper.store.failures import NotFoundError, StoreError
from scorekeeper.store.games.change_log import Kind
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.web.common.access import GAME, address_of, database, read_game, remember_game
from scorekeeper.web.common.forms import number_in, submission
from scorekeeper.wording.change_words import describe_redo, describe_undo
from scorekeeper.wording.round_words import describe_versus

from .game_presenter import render_game
from .round_form import RoundForm

blueprint = Blueprint("game", __name__, url_prefix=GAME)


@blueprint.get("")
def show(uid: str, refused: RoundForm | None = None) -> ResponseReturnValue:
    with database().reading() as connection:
        saved = load_game(connection, g.group.id, uid)
        if saved.deleted_at is not None:
            players = describe_versus(saved.setup.way.side_names)
            return render_template("play/binned.html", uid=uid, players=players), 404
        if saved.fault:
            return render_template("play/unscorable.html", uid=uid, cause=str(saved.fault)), 422
        return render_game(connection, saved, refused), 422 if refused else 200


@blueprint.post("")
def enter(uid: str) -> ResponseReturnValue:
    form = RoundForm(read_game(uid).players)
    try:
        enter_round(address_of(uid), form.round_data(), submission())
    except GinError as error:
        form.refuse(error)
    except StoreError as error:
        form.form_errors = [str(error)]
    else:
        remember_game(uid)
        return redirect(url_for(".show", uid=uid), 303)
    return show(uid, form)


@blueprint.post("/undo")
def undo(uid: str) -> ResponseReturnValue:
    try:
        change = undo_or_redo(address_of(uid), number_in("change"))
    except NotFoundError:
        raise
    except (StoreError, GinError) as error:
        flash(str(error))
    else:
        describe = describe_redo if change.kind == Kind.UNDO else describe_undo
        flash(str(describe(change.new, change.old, change.position, read_game(uid).players)))
    return redirect(url_for(".show", uid=uid), 303)
