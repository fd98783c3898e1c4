"""A game's own page, with plain forms for a round and for Undo. With script, the screen opens."""

from flask import Blueprint, flash, g, get_flashed_messages, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import _
from scorekeeper.services.games.plain_play import enter_round, undo_or_redo
from scorekeeper.store.failures import NotFoundError, StoreError
from scorekeeper.store.games.change_log import Kind
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.web.common.access import GAME, address_of, database, read_game, remember_game
from scorekeeper.web.common.forms import number_in, submission, tonight
from scorekeeper.web.common.sheet_presenter import present_sheet
from scorekeeper.wording.change_words import describe_redo, describe_undo
from scorekeeper.wording.money_words import describe_stakes, describe_worth
from scorekeeper.wording.result_words import describe_wins
from scorekeeper.wording.round_words import describe_round, describe_versus

from .facts import Held, game_facts
from .group_facts import group_facts
from .round_form import RoundForm, takes_plain_round

blueprint = Blueprint("game", __name__, url_prefix=GAME)

_RECENT_ROUNDS = 25


@blueprint.get("")
def show(uid: str, refused: RoundForm | None = None) -> ResponseReturnValue:
    with database().reading() as connection:
        saved = load_game(connection, g.group.id, uid)
        if saved.deleted_at is not None:
            players = describe_versus(saved.setup.way.side_names)
            return render_template("play/binned.html", uid=uid, players=players), 404
        if saved.fault:
            return render_template("play/unscorable.html", uid=uid, cause=str(saved.fault)), 422
        return _render_game(connection, saved, refused), 422 if refused else 200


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


def _render_game(connection: Connection, saved: SavedGame, refused: RoundForm | None) -> str:
    sheet, way = saved.sheet_end, saved.setup.way
    group, game = group_facts(connection), game_facts(connection, saved, Held())
    notice = " ".join(map(str, get_flashed_messages()))
    is_open = saved.rounds.count and not saved.is_over and not way.rules.is_running_tally
    return render_template(
        "play/game.html",
        saved=saved,
        title=describe_versus(way.side_names),
        is_old=is_open and "" < game["date"] < tonight().isoformat(),
        shown=present_sheet(sheet, sheet.lines[-_RECENT_ROUNDS:], abandoned=game["abandoned"]),
        waiting=[describe_round(play, way.players) for play in saved.setup.deal.finished.values()],
        results=_results(saved, game["wins"], group["currency"]),
        form=refused or (RoundForm(saved.players) if takes_plain_round(saved) else None),
        facts={"group": group, "game": game, "notice": notice},
    )


def _results(saved: SavedGame, wins: Json, currency: str | None) -> list[str]:
    """What the game is played for or was worth, and at the end of a game, how its players stand."""
    way = saved.setup.way
    sentences = describe_worth(way, saved.balance, currency)
    if saved.facts["abandoned"]:
        return sentences
    if saved.sheet_end.standing.winner is None:
        return list(filter(None, [describe_stakes(way.rules, currency), *sentences]))
    if sum(wins["evening"]) > 1:
        standing = describe_wins(way, wins["evening"])
        if saved.facts["date"] >= tonight().isoformat():
            sentences.append(_("This evening: %(standing)s.", standing=standing))
        else:
            sentences.append(_("That evening: %(standing)s.", standing=standing))
    if sum(wins["all_time"]):
        sentences.append(
            _("All time: %(standing)s.", standing=describe_wins(way, wins["all_time"]))
        )
    return sentences
