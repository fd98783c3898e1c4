"""A night as its organiser sees it: its tables, who is here, and its end."""

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import _
from scorekeeper.services.nights import running
from scorekeeper.store.failures import StoreError
from scorekeeper.store.players import Player, list_players
from scorekeeper.web.club.night_links import NIGHT, board_path, guest_path, night_address
from scorekeeper.web.club.night_pages import live_page, read_night, table_page
from scorekeeper.web.club.night_presenter import NightPage
from scorekeeper.web.common.access import database
from scorekeeper.web.common.inputs import number_in
from scorekeeper.web.group.share_routes import shared_link

from .attendance_form import AttendanceForm
from .settle_up_presenter import payments_of

blueprint = Blueprint("night", __name__, url_prefix=NIGHT)


@blueprint.get("")
def show(night_id: int) -> ResponseReturnValue:
    page = read_night(g.group.id, night_id)
    number = number_in("sitting")
    return live_page(
        "club/results.html" if page.night.is_closed else "club/night.html",
        page,
        sitting=page.sitting(number) if number in page.sitting_numbers else page.current,
        link=shared_link(guest_path(g.group.secret, page.night)),
        board=board_path(g.group.secret, page.night),
        payments=payments_of(page.night) if page.night.is_closed else [],
    )


@blueprint.route("/games/<uid:uid>", methods=["GET", "POST"])
def table(night_id: int, uid: str) -> ResponseReturnValue:
    back, keypad = url_for(".show", night_id=night_id), url_for("game.show", uid=uid)
    return table_page(g.group.id, night_id, uid, back=back, keypad=keypad)


@blueprint.route("/players", methods=["GET", "POST"])
def attendance(night_id: int) -> ResponseReturnValue:
    page = read_night(g.group.id, night_id)
    known = _known_players(page)
    form = AttendanceForm(known)
    if form.validate_on_submit():
        try:
            running.add_arrivals(night_address(night_id), form.names)
            return redirect(url_for(".show", night_id=night_id), 303)
        except StoreError as error:
            form.form_errors = [str(error)]
    # Those who are here are valid, for a form that is sent twice, but are not offered.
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
    return redirect(url_for(".show", night_id=night_id), 303)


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


def _known_players(page: NightPage) -> list[Player]:
    with database().connect() as connection:
        players = list_players(connection, g.group.id)
    return [one for one in players if not one.hidden or one.id in page.night.players]
