"""The printouts, the ways to them from a group, and the ways back."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from scorekeeper.gin.evenings import evenings_of
from scorekeeper.gin.sheet import score_game
from scorekeeper.store.games.evenings import last_evening, uids_on, wins_after
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.store.games.listing import Dates, Filter, list_games, split_by_evening
from scorekeeper.store.games.saved_game import SavedGame, write_side
from scorekeeper.store.money import group_currency
from scorekeeper.store.players import player_names
from scorekeeper.store.statistics.player_totals import group_stats
from scorekeeper.store.statistics.rivalries import wins_by_side
from scorekeeper.web.common.access import GAME, GROUP, database, read_game
from scorekeeper.web.common.forms import DayField, Form, page_number, page_of
from scorekeeper.web.common.responses import CONTENT_POLICY
from scorekeeper.web.group.share_routes import shared_link
from scorekeeper.web.history import list_presenter
from scorekeeper.web.history.filter_form import FilterForm
from scorekeeper.web.stats.period_form import PeriodForm
from scorekeeper.web.stats.stats_presenter import overview, rows_by_player

from .blank_form import BlankForm
from .box_card import name_to_try, proof_of
from .print_access import group_of_printout, printing_group, printout_url, to_printout
from .printout_presenter import Printout, present_blank, present_game

blueprint = Blueprint("printing", __name__)
blueprint.add_app_template_global(printout_url)

_GAMES_AT_ONCE = 200
# Each printout of a whole group has its own endpoint, and that of the page that Back leads to.
_PAGES = {
    "games": (".games", "games.index"),
    "stats": (".stats", "stats.show"),
    "card": (".card", "share.show"),
    "season": ("night_printing.season", "nights.season"),
}
_PAGE = f"<any({', '.join(_PAGES)}):page>"


class EveningForm(Form):
    date = DayField()


@blueprint.get(GAME + "/print")
def to_game(uid: str) -> ResponseReturnValue:
    return to_printout(".game", uid=read_game(uid).uid)


@blueprint.get(f"{GROUP}/print/{_PAGE}")
def to_page(page: str) -> ResponseReturnValue:
    endpoint, _back = _PAGES[page]
    return to_printout(endpoint, **_choice_in_address())


@blueprint.get("/print/games/<uid:uid>")
def game(uid: str) -> str:
    group_id = printing_group().id
    with database().reading() as connection:
        saved = load_game(connection, group_id, uid)
        printout = _printout(connection, saved)
        date = last_evening(saved)
        has_others = bool(date) and len(uids_on(connection, group_id, date)) > 1
    has_evening = has_others or date != saved.facts["date"]
    return render_template(
        "printing/game.html",
        back=printout_url(".back", uid=uid),
        printout=printout,
        evening=printout_url(".evening", uid=uid) if has_evening else None,
    )


@blueprint.get("/print/evenings/<uid:uid>")
def evening(uid: str) -> str:
    """Print each game with a round on the evening of `date`, by default this game's last evening.

    A game with no date is printed alone.
    """
    group_id, skipped = printing_group().id, (page_number() - 1) * _GAMES_AT_ONCE
    with database().reading() as connection:
        date = EveningForm(request.args).date.data
        date = date or last_evening(load_game(connection, group_id, uid))
        uids = uids_on(connection, group_id, date) if date else [uid]
        page = page_of(uids[skipped : skipped + _GAMES_AT_ONCE + 1], _GAMES_AT_ONCE)
        loaded = [load_game(connection, group_id, other) for other in page.items]
        printouts = [_printout(connection, one, date) for one in loaded if one.rounds.count]
        standings = group_stats(connection, group_id, Filter(Dates(date, date))) if date else None
        names = player_names(connection, group_id)
    further = printout_url(".evening", uid=uid, date=date, page=page.number + 1)
    return render_template(
        "printing/evening.html",
        back=printout_url(".back", uid=uid),
        date=date,
        stats=standings,
        names=names,
        printouts=printouts,
        further=further if page.has_more else None,
    )


@blueprint.get("/print/games")
def games() -> str:
    group_id, chosen = printing_group().id, FilterForm().chosen
    with database().reading() as connection:
        listed = list_games(connection, group_id, chosen)
        by_evening = split_by_evening(connection, listed, *chosen.dates.bounds)
        stats = group_stats(connection, group_id, chosen)
        names = player_names(connection, group_id)
    return render_template(
        "printing/summary.html",
        back=printout_url(".back", page="games", **_choice_in_address()),
        count=len(listed),
        dates=list_presenter.describe_dates(chosen.dates),
        filters=list_presenter.describe_filter(chosen._replace(dates=Dates()), names),
        games=[list_presenter.present_game(game) for game in by_evening],
        stats=stats,
        names=names,
    )


@blueprint.get("/print/stats")
def stats() -> str:
    group_id, form = printing_group().id, PeriodForm()
    with database().reading() as connection:
        page = overview(connection, group_id, form.dates, request.args.get("pair", ""))
        rows = rows_by_player(connection, group_id, form.dates)
    back = printout_url(".back", page="stats", **_choice_in_address())
    return render_template("printing/stats.html", back=back, form=form, page=page, rows=rows)


@blueprint.get("/print/card")
def card() -> Response:
    link = shared_link(url_for("screen.land", secret=printing_group().secret))
    name = name_to_try()
    page = render_template(
        "printing/card.html",
        back=printout_url(".back", page="card"),
        link=link,
        name_to_try=name,
    )
    response = make_response(page)
    if name:
        response.headers["Content-Security-Policy"] = f"{CONTENT_POLICY}; connect-src {name.origin}"
    return response


@blueprint.get("/print/same-server")
def same_server() -> Response:
    """The card's page asks this at the computer's name, which to a browser is another site."""
    proof = proof_of(request.args.get("challenge", ""))
    return Response(proof, mimetype="text/plain", headers={"Access-Control-Allow-Origin": "*"})


@blueprint.get(f"/back/{_PAGE}")
@blueprint.get("/back/games/<uid:uid>")
def back(page: str = "", uid: str = "") -> ResponseReturnValue:
    """The way back from a printout. An app on a phone's home screen has no other."""
    group = group_of_printout()
    if group is None:
        return redirect(url_for("start.home"))
    if uid:
        return redirect(url_for("game.show", secret=group.secret, uid=uid))
    _own, endpoint = _PAGES[page]
    return redirect(url_for(endpoint, secret=group.secret, **_choice_in_address()))


@blueprint.get("/blank")
def choose_blank() -> str:
    return render_template("printing/choose_blank.html", form=BlankForm())


@blueprint.get("/print/blank")
def blank() -> ResponseReturnValue:
    form = BlankForm()
    if not form.validate():
        return render_template("printing/choose_blank.html", form=form), 422
    return render_template(
        "printing/game.html",
        back=url_for(".choose_blank", **form.data),
        printout=present_blank(score_game(form.game())),
        evening=None,
    )


def _choice_in_address() -> dict[str, Any]:
    return FilterForm().query | {"pair": request.args.get("pair")}


def _printout(connection: Connection, saved: SavedGame, evening: str | None = None) -> Printout:
    """Among the sheets of an `evening`, a running tally has only that evening's rounds."""
    sheet = saved.sheet
    if evening and saved.setup.rules.is_running_tally:
        dated = zip(sheet.game.rounds, evenings_of(sheet.lines, saved.facts["date"]), strict=True)
        rounds = tuple(round_ for round_, played_on in dated if played_on == evening)
        sheet = score_game(replace(sheet.game, rounds=rounds, opening={}))
    # Leave out later games, so that a sheet printed a year later gives the standing of its day.
    until_now = wins_by_side(connection, saved.group_id, saved.lineup, Dates())
    later = wins_after(connection, saved)
    return present_game(
        sheet,
        date=saved.facts["date"],
        note=saved.facts["note"],
        abandoned=saved.facts["abandoned"],
        wins=[until_now[side] - later[write_side(side)] for side in saved.sides],
        currency=group_currency(connection, saved.group_id),
        compact=evening is not None,
    )
