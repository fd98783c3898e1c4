"""A game's whole sheet with its date and note, and abandoning, deleting and restoring it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import _, ngettext
from scorekeeper.services.games import game_details
from scorekeeper.services.games.changing import StaleError
from scorekeeper.store.database.connection import BIN_DAYS
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.web.common.access import GAME, address_of, read_game
from scorekeeper.web.common.charts import race_charts
from scorekeeper.web.common.inputs import page_number, submission

from .details_form import DetailsForm
from .past_game_presenter import present_past_game

blueprint = Blueprint("sheet", __name__, url_prefix=GAME)


@blueprint.route("/sheet", methods=["GET", "POST"])
def show(uid: str) -> ResponseReturnValue:
    stored = read_game(uid)
    version = game_details.details_version(stored)
    form = DetailsForm(date=stored.facts["date"], note=stored.facts["note"], seen=version)
    if request.method != "POST":
        return _page(stored, form)
    if form.validate():
        try:
            date, note = form.date.data, form.note.data or ""
            game_details.save_details(address_of(uid), date, note, submission())
        except StaleError as error:
            form.note.errors, form.seen.data = [str(error)], version
        else:
            flash(_("The date and note are saved."))
            return redirect(url_for(".show", uid=uid), 303)
    return _page(stored, form), 422


@blueprint.post("/abandon")
def abandon(uid: str) -> ResponseReturnValue:
    abandoned = "resume" not in request.form
    game_details.set_abandoned(address_of(uid), submission(), abandoned=abandoned)
    return redirect(url_for("game.show", uid=uid), 303)


@blueprint.post("/delete")
def delete(uid: str) -> ResponseReturnValue:
    game_details.delete_game(address_of(uid))
    flash(
        ngettext(
            "The game is in the bin, where it stays for %(num)s day.",
            "The game is in the bin, where it stays for %(num)s days.",
            BIN_DAYS,
        )
    )
    return redirect(url_for("games.binned"), 303)


@blueprint.post("/restore")
def restore(uid: str) -> ResponseReturnValue:
    game_details.restore_game(address_of(uid))
    flash(_("The game is restored."))
    return redirect(url_for("game.show", uid=uid), 303)


def _page(stored: StoredGame, form: DetailsForm) -> str:
    return render_template(
        "history/sheet.html",
        uid=stored.uid,
        game=present_past_game(stored, page_number()),
        form=form,
        charts=race_charts(stored.sheet),
        way=stored.setup.way,
    )
