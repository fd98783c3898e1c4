"""A night and a season on paper. printing/print_access.py says who may open them."""

from flask import Blueprint, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store.club.night_reading import group_name, nights_between
from scorekeeper.web.common.access import database
from scorekeeper.web.group.share_routes import shared_link
from scorekeeper.web.printing import print_access
from scorekeeper.web.stats.period_form import PeriodForm

from .night_links import NIGHT, guest_path
from .night_pages import payments_of, read_night
from .season import add_up

blueprint = Blueprint("night_printing", __name__)

_PRINTOUT = "/<any(seating, slips, results):printout>"


@blueprint.get(NIGHT + "/print" + _PRINTOUT)
def to_printout(night_id: int, printout: str) -> ResponseReturnValue:
    night = read_night(g.group.id, night_id).night
    return print_access.to_printout(".show", night_id=night.id, printout=printout)


@blueprint.get("/print/nights/<id:night_id>" + _PRINTOUT)
def show(night_id: int, printout: str) -> str:
    group = print_access.printing_group()
    page = read_night(group.id, night_id)
    return render_template(
        f"club/paper/{printout}.html",
        back=print_access.printout_url(".back", night_id=night_id),
        page=page,
        link=shared_link(guest_path(group.secret, page.night)),
        payments=payments_of(page.night) if printout == "results" else [],
    )


@blueprint.get("/back/nights/<id:night_id>")
def back(night_id: int) -> ResponseReturnValue:
    secret = print_access.printing_group().secret
    return redirect(url_for("night.show", secret=secret, night_id=night_id))


@blueprint.get("/print/season")
def season() -> str:
    group, form = print_access.printing_group(), PeriodForm()
    with database().reading() as connection:
        table = add_up(nights_between(connection, group.id, form.dates))
        club = group_name(connection, group.id)
    return render_template(
        "club/paper/season.html",
        back=print_access.printout_url("printing.back", page="season", **form.query),
        season=table,
        club=club,
        dates=form.title,
    )
