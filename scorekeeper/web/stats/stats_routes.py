"""The statistics, a page for each player, and a couple's earlier record."""

from typing import Any

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import _
from scorekeeper.services.earlier_records import save_earlier_record
from scorekeeper.store.games.lineups import write_lineup
from scorekeeper.store.games.listing import past_years
from scorekeeper.store.players import list_players
from scorekeeper.store.statistics.earlier_wins import earlier_wins
from scorekeeper.web.common.access import GROUP, database

from .earlier_record_form import CoupleForm, EarlierRecordForm
from .figure_presenter import percent
from .period_form import PeriodForm
from .stats_presenter import overview, player_page, rows_by_player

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


@blueprint.route("/earlier-record", methods=["GET", "POST"])
def earlier_record() -> ResponseReturnValue:
    with database().reading() as connection:
        players = list_players(connection, g.group.id)
        entered = earlier_wins(connection, g.group.id)
    names = {player.id: player.name for player in players}
    # A couple need not be asked who they are. Others start from their first two players.
    first_two = dict(zip(("one", "other"), map(str, sorted(names)), strict=False))
    couple = CoupleForm(formdata=request.args, data=first_two)
    couple.offer(players)
    is_chosen = "one" in request.args or len(players) == 2
    if not (is_chosen and couple.validate()):
        return render_template("stats/choose_couple.html", form=couple, players=players)
    one, other = couple.player_ids
    form = EarlierRecordForm(one_won=entered.get((one, other)), other_won=entered.get((other, one)))
    if form.validate_on_submit():
        save_earlier_record(database(), g.group.id, form.wins(couple.player_ids))
        flash(_("The earlier record is saved."))
        return redirect(url_for(".show", pair=write_lineup([[one], [other]])), 303)
    page = render_template("stats/earlier_record.html", form=form, names=(names[one], names[other]))
    return page, 422 if form.errors else 200


def stats_values(group_id: int) -> dict[str, Any]:
    """What the printout shows."""
    form = PeriodForm()
    with database().reading() as connection:
        page = overview(connection, group_id, form.dates, request.args.get("pair", ""))
        return {
            "form": form,
            "page": page,
            "rows": rows_by_player(connection, group_id, form.dates),
        }
