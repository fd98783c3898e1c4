"""A night as its organiser sees it: its tables, who is here, and its end."""

import textwrap

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import _
from scorekeeper.services.nights import running
from scorekeeper.store.failures import StoreError
from scorekeeper.store.players import list_players
from scorekeeper.web.common.access import database
from scorekeeper.web.common.forms import number_in
from scorekeeper.web.group.share_routes import shared_link

from .night_forms import AttendanceForm
from .night_links import NIGHT, board_path, guest_path, night_address, tv_code
from .night_pages import live_page, payments_of, read_night, table_page
from .night_presenter import listed

blueprint = Blueprint("night", __name__, url_prefix=NIGHT)


@blueprint.get("")
def show(night_id: int) -> ResponseReturnValue:
    page = read_night(g.group.id, night_id)
    night, number = page.night, number_in("sitting")
    if night.is_closed:
        payments = payments_of(night)
    else:
        leavers = night.players.keys() - night.present
        payments = payments_of(night, leavers) if leavers else []
    return live_page(
        "club/results.html" if night.is_closed else "club/night.html",
        page,
        sitting=page.sitting(number) if number in page.sitting_numbers else page.current,
        link=shared_link(guest_path(g.group.secret, night)),
        board=board_path(g.group.secret, night),
        tv=shared_link(url_for("night_board.by_code")).address.partition("//")[2],
        tv_code=" ".join(textwrap.wrap(tv_code(g.group.secret, night), 4)),
        payments=payments,
    )


@blueprint.route("/games/<uid:uid>", methods=["GET", "POST"])
def table(night_id: int, uid: str) -> ResponseReturnValue:
    back, keypad = url_for(".show", night_id=night_id), url_for("game.show", uid=uid)
    return table_page(g.group.id, night_id, uid, back=back, keypad=keypad)


@blueprint.route("/players", methods=["GET", "POST"])
def attendance(night_id: int) -> ResponseReturnValue:
    page = read_night(g.group.id, night_id)
    with database().connect() as connection:
        players = list_players(connection, g.group.id)
    known = [one for one in players if not one.hidden or one.id in page.night.players]
    form = AttendanceForm(known)
    is_valid = form.validate_on_submit()
    if is_valid and not form.names:
        form.form_errors = [_("Tick or type who has arrived.")]
    elif is_valid:
        try:
            running.add_arrivals(night_address(night_id), form.names)
            flash(_("Here now: %(names)s.", names=listed(form.names)))
            return redirect(url_for(".show", night_id=night_id), 303)
        except StoreError as error:
            form.form_errors = [str(error)]
    # Players who are here already are not offered, but stay valid in case the form is sent twice.
    form.here.choices = [
        (str(one.id), one.name) for one in known if one.id not in page.night.present
    ]
    return render_template(
        "club/attendance.html", page=page, form=form
    ), 422 if form.errors else 200


@blueprint.post("/players/<id:player_id>/leave")
def leave(night_id: int, player_id: int) -> ResponseReturnValue:
    name = running.mark_as_left(night_address(night_id), player_id)
    flash(_("%(name)s will not be seated again. Their results stay.", name=name))
    return redirect(url_for(".leaver", night_id=night_id, player_id=player_id), 303)


@blueprint.get("/players/<id:player_id>")
def leaver(night_id: int, player_id: int) -> ResponseReturnValue:
    """Ask what becomes of an opponent who is left without a game."""
    page = read_night(g.group.id, night_id)
    running.check_attendees(page.night, [player_id])
    table = page.night.table_of(player_id)
    if not table or player_id not in page.deserted:
        return redirect(url_for(".show", night_id=night_id))
    free = [] if table.has_begun else page.free_players(besides=table)
    return render_template(
        "club/leaver.html", page=page, player_id=player_id, table=table, free=free
    )


@blueprint.route("/close", methods=["GET", "POST"])
def close(night_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("club/close.html", page=read_night(g.group.id, night_id))
    running.close_night(night_address(night_id))
    return redirect(url_for(".show", night_id=night_id), 303)


@blueprint.post("/reopen")
def reopen(night_id: int) -> ResponseReturnValue:
    running.reopen_night(night_address(night_id))
    return redirect(url_for(".show", night_id=night_id), 303)
