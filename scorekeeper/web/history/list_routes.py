"""The list of games, and the bin."""

from flask import Blueprint, g, render_template

from scorekeeper.store.club.night_reading import open_nights
from scorekeeper.store.database.connection import BIN_DAYS, now
from scorekeeper.store.games.listing import list_bin, list_games
from scorekeeper.store.players import list_players
from scorekeeper.web.common.access import GROUP, database
from scorekeeper.web.common.inputs import page_number, page_of

from .filter_form import FilterForm
from .list_presenter import describe_filter, describe_time_left, present_game

blueprint = Blueprint("games", __name__, url_prefix=GROUP)

_PAGE_SIZE = 25


@blueprint.get("/games")
def index() -> str:
    form, skip = FilterForm(), (page_number() - 1) * _PAGE_SIZE
    with database().reading() as connection:
        games = list_games(connection, g.group.id, form.chosen, skip, _PAGE_SIZE + 1)
        players = list_players(connection, g.group.id)
        nights = open_nights(connection, g.group.id)
    form.offer(players)
    return render_template(
        "history/list.html",
        page=page_of([present_game(game) for game in games], _PAGE_SIZE),
        form=form,
        nights=nights,
        tables={table.uid: table for night in nights for table in night.tables},
        has_games=bool(players),
        filters=describe_filter(form.chosen, players),
    )


@blueprint.get("/bin")
def binned() -> str:
    skip = (page_number() - 1) * _PAGE_SIZE
    with database().reading() as connection:
        games = list_bin(connection, g.group.id, skip, _PAGE_SIZE + 1)
    cards = [(present_game(game), describe_time_left(game, now())) for game in games]
    return render_template("history/bin.html", page=page_of(cards, _PAGE_SIZE), days=BIN_DAYS)
