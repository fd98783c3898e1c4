"""A game's list of changes."""

import datetime
from typing import NamedTuple

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message, _
from scorekeeper.services.games.plain_play import take_back_change
from scorekeeper.store.failures import NotFoundError, StoreError
from scorekeeper.store.games.change_log import Change, Kind, list_changes
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.web.common.access import GAME, address_of, database
from scorekeeper.web.common.forms import page_number, page_of
from scorekeeper.wording.change_words import ChangeWords, describe_change

_TAGS = {Kind.UNDO.value: Message("undo"), Kind.REDO.value: Message("redo")}

blueprint = Blueprint("changes", __name__, url_prefix=GAME + "/changes")

_PAGE_SIZE = 50


class ShownChange(NamedTuple):
    id: int
    words: ChangeWords
    tag: str
    at: int
    utc_time: str
    """This is shown until the page's script replaces it with the phone's own time."""
    taken_back: bool


def present_change(change: Change, players: tuple[str, ...]) -> ShownChange:
    moment = datetime.datetime.fromtimestamp(change.at, datetime.UTC)
    return ShownChange(
        change.id,
        describe_change(change.old, change.new, change.position, players),
        str(_TAGS.get(change.kind, "")),
        change.at,
        f"{moment:%Y-%m-%d %H:%M} UTC",
        change.taken_back,
    )


@blueprint.get("")
def index(uid: str) -> str:
    skip = (page_number() - 1) * _PAGE_SIZE
    with database().reading() as connection:
        saved = load_game(connection, g.group.id, uid)
        changes = list_changes(connection, saved, skip, _PAGE_SIZE + 1)
    page = page_of([present_change(change, saved.players) for change in changes], _PAGE_SIZE)
    return render_template("history/changes.html", uid=uid, page=page)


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
