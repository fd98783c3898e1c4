"""The statistics, and a page for each player."""

from flask import Blueprint, g, render_template, request

from scorekeeper.store.games.listing import past_years
from scorekeeper.store.money import group_currency, in_coins, nets_by_player
from scorekeeper.store.players import find_player, player_names
from scorekeeper.store.statistics.best_figures import best_figures
from scorekeeper.store.statistics.player_totals import stats_by_player
from scorekeeper.store.statistics.selection import select_results
from scorekeeper.web.common.access import GROUP, database

from .figure_presenter import percent, player_rows, shown_record
from .period_form import PeriodForm
from .rivalry_presenter import earlier_wins_within, meetings
from .stats_presenter import overview

blueprint = Blueprint("stats", __name__, url_prefix=GROUP + "/stats")
blueprint.add_app_template_filter(percent, "percent_of")

_MAX_MEETINGS = 100


@blueprint.get("")
def show() -> str:
    form = PeriodForm()
    with database().reading() as connection:
        page = overview(connection, g.group.id, form.dates, request.args.get("pair", ""))
        years = past_years(connection, g.group.id)
    return render_template("stats/overview.html", form=form, page=page, years=years)


@blueprint.get("/players/<id:player_id>")
def player(player_id: int) -> str:
    form, group_id = PeriodForm(), g.group.id
    with database().reading() as connection:
        found = find_player(connection, group_id, player_id)
        names, currency = player_names(connection, group_id), group_currency(connection, group_id)
        results = select_results(connection, group_id, form.dates)
        own = results.matching(player_id=player_id)
        stats = stats_by_player(own, earlier_wins_within(results, group_id, form.dates))
        return render_template(
            "stats/one_player.html",
            form=form,
            player=found,
            rows=player_rows(stats[player_id]) if player_id in stats else [],
            net=in_coins(nets_by_player(results), currency).get(player_id),
            currency=currency,
            records=[shown_record(best, names) for best in best_figures(own)],
            meetings=meetings(results, group_id, player_id, form.dates, names)[:_MAX_MEETINGS],
        )
