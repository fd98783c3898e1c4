"""The statistics, and a page for each player."""

from flask import Blueprint, g, render_template, request

from scorekeeper.store.games.listing import past_years
from scorekeeper.web.common.access import GROUP, database

from .figure_presenter import percent
from .period_form import PeriodForm
from .stats_presenter import overview, player_page

blueprint = Blueprint("stats", __name__, url_prefix=GROUP + "/stats")
blueprint.add_app_template_filter(percent, "percent_of")


@blueprint.get("")
def show() -> str:
    form = PeriodForm()
    with database().reading() as connection:
        page = overview(connection, g.group.id, form.dates, request.args.get("pair", ""))
        years = past_years(connection, g.group.id)
    return render_template("stats/overview.html", form=form, page=page, years=years)


@blueprint.get("/players/<id:player_id>")
def player(player_id: int) -> str:
    form = PeriodForm()
    with database().reading() as connection:
        page = player_page(connection, g.group.id, player_id, form.dates)
    return render_template("stats/one_player.html", form=form, page=page)
