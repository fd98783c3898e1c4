"""A game's list of changes."""

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import _
from scorekeeper.services.games.plain_play import take_back_change
from scorekeeper.store.failures import NotFoundError, StoreError
from scorekeeper.store.games.change_log import list_changes
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.web.common.access import GAME, address_of, database
from scorekeeper.web.common.forms import page_number, page_of
from scorekeeper.wording.change_words import describe_change

blueprint = Blueprint("changes", __name__, url_prefix=GAME + "/changes")

_PAGE_SIZE = 50


@blueprint.get("")
def index(uid: str) -> str:
    skip = (page_number() - 1) * _PAGE_SIZE
    with database().reading() as connection:
        saved = load_game(connection, g.group.id, uid)
        changes = list_changes(connection, saved, skip, _PAGE_SIZE + 1)
    described = [
        (change, describe_change(change.old, change.new, change.position, saved.players))
        for change in changes
    ]
    return render_template("history/changes.html", uid=uid, page=page_of(described, _PAGE_SIZE))


@blueprint.post("/<id:change_id>/take-back")
def reverse(uid: str, change_id: int) -> ResponseReturnValue:
    try:
        take_back_change(address_of(uid), change_id)
    except NotFoundError:
        raise
    except (StoreError, GinError) as error:
        flash(_("Nothing was taken back. %(reason)s", reason=error))
        return redirect(url_for(".index", uid=uid), 303)
    return redirect(url_for("game.show", uid=uid), 303)
