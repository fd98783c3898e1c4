"""The organiser's changes to who sits where."""

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import _
from scorekeeper.services.nights import seating
from scorekeeper.store.failures import StoreError
from scorekeeper.web.common.forms import number_in, submission

from .night_forms import SwapForm
from .night_links import NIGHT, night_address
from .night_pages import read_night

blueprint = Blueprint("night_seating", __name__, url_prefix=NIGHT)
blueprint.add_app_template_global(seating.seating_version)


@blueprint.get("/next")
def confirm_next(night_id: int) -> ResponseReturnValue:
    page = read_night(g.group.id, night_id)
    if page.sitting_is_over:
        return _to_night(night_id)
    return render_template("club/next.html", page=page)


@blueprint.post("/next")
def next_sitting(night_id: int) -> ResponseReturnValue:
    after, is_sure = number_in("after"), bool(number_in("sure"))
    try:
        seating.seat_next_sitting(night_address(night_id), after, even_if_playing=is_sure)
    except seating.StillPlayingError:
        return redirect(url_for(".confirm_next", night_id=night_id), 303)
    return _to_night(night_id)


@blueprint.route("/swap", methods=["GET", "POST"])
def swap(night_id: int) -> ResponseReturnValue:
    page = read_night(g.group.id, night_id)
    form = SwapForm(page.night)
    if form.validate_on_submit():
        try:
            seating.swap_seats(night_address(night_id), form.pair, submission())
            flash(_("The seating has changed."))
            return _to_night(night_id)
        except StoreError as error:
            form.form_errors = [str(error)]
    return render_template("club/swap.html", page=page, form=form), 422 if form.errors else 200


@blueprint.post("/extra-table")
def extra_table(night_id: int) -> ResponseReturnValue:
    seating.seat_waiting_pair(night_address(night_id), submission())
    flash(_("The seating has changed."))
    return _to_night(night_id)


@blueprint.post("/players/<id:player_id>/walkover")
def walkover(night_id: int, player_id: int) -> ResponseReturnValue:
    seating.give_walkover(night_address(night_id), player_id, submission())
    flash(_("The walkover is given."))
    return _to_night(night_id)


@blueprint.post("/games/<uid:uid>/count")
def count_reseated(night_id: int, uid: str) -> ResponseReturnValue:
    if number_in("leave_out"):
        seating.leave_out_reseated_table(night_address(night_id), uid)
        flash(_("The game is in the bin."))
    elif seating.count_reseated_table(night_address(night_id), uid):
        flash(_("The seating has changed."))
    else:
        flash(
            _(
                "Their new table has begun, so this game counts in Stats and for money, "
                "but not in the night's standings."
            )
        )
    return _to_night(night_id)


@blueprint.post("/take-back")
def take_back(night_id: int) -> ResponseReturnValue:
    if seating.take_back_sitting(night_address(night_id), number_in("sitting")):
        flash(_("The sitting is taken back."))
        return _to_night(night_id)
    flash(_("The night is cancelled."))
    return redirect(url_for("nights.index"), 303)


def _to_night(night_id: int) -> ResponseReturnValue:
    return redirect(url_for("night.show", night_id=night_id), 303)
