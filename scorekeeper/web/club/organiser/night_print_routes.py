"""A night on paper. As with other printouts, the cookie lets the browser in, not the address."""

from flask import Blueprint, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web.club.night_links import NIGHT, guest_path
from scorekeeper.web.club.night_pages import read_night
from scorekeeper.web.group.share_routes import shared_link
from scorekeeper.web.printing import print_access

from .settle_up_presenter import payments_of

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
    group = print_access.printing_group()
    night = read_night(group.id, night_id).night
    return redirect(url_for("night.show", secret=group.secret, night_id=night.id))
