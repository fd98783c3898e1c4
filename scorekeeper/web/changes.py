"""A game's list of changes."""

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.gin.errors import GinError
from scorekeeper.store.changes import find_change, list_changes, take_back
from scorekeeper.store.errors import NotFoundError, StoreError
from scorekeeper.store.games import load_game

from .access import GAME, changing_game, database
from .change_words import describe_change
from .inputs import page_number, page_of

blueprint = Blueprint("changes", __name__, url_prefix=GAME + "/changes")

_PAGE = 50


@blueprint.get("")
def index(uid: str) -> str:
    with database().reading() as connection:
        stored = load_game(connection, g.group.id, uid)
        changes = list_changes(connection, stored, (page_number() - 1) * _PAGE, _PAGE + 1)
    page = page_of([(change, describe_change(change, stored)) for change in changes], _PAGE)
    return render_template("changes/index.html", uid=uid, page=page)


@blueprint.post("/<id:change_id>/take-back")
def reverse(uid: str, change_id: int) -> ResponseReturnValue:
    try:
        with changing_game(uid) as (connection, stored):
            take_back(connection, stored, find_change(connection, stored, change_id))
    except NotFoundError:
        raise
    except (StoreError, GinError) as error:
        flash(f"Nothing was taken back. {error}")
        return redirect(url_for(".index", uid=uid), 303)
    return redirect(url_for("game.show", uid=uid), 303)
