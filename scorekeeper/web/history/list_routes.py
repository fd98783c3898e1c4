"""The list of games, and the bin."""

from flask import Blueprint, g, render_template

from scorekeeper.store.club.night_reading import open_nights
from scorekeeper.store.database.connection import BIN_DAYS, now
from scorekeeper.store.games.listing import Filter, games_in_play, list_bin, list_evenings
from scorekeeper.store.players import first_couple, list_players
from scorekeeper.web.common.access import GROUP, database
from scorekeeper.web.common.forms import Page, page_number, page_of, tonight

from .filter_form import FilterForm
from .list_presenter import (
    describe_filter,
    describe_time_left,
    group_standing,
    present_evening,
    present_game,
)

blueprint = Blueprint("games", __name__, url_prefix=GROUP)

_PAGE_SIZE = 25
_IN_PLAY_SHOWN = 3


@blueprint.get("/games")
def index() -> str:
    form, number, group_id = FilterForm(), page_number(), g.group.id
    is_home = number == 1 and form.chosen == Filter()
    with database().reading() as connection:
        evenings, has_more = list_evenings(connection, group_id, form.chosen, number, _PAGE_SIZE)
        players = list_players(connection, group_id)
        nights = open_nights(connection, group_id)
        standing = group_standing(connection, group_id, players) if is_home else None
        in_play = games_in_play(connection, group_id, _IN_PLAY_SHOWN) if is_home else []
    form.offer(players)
    couple = first_couple(players)
    return render_template(
        "history/list.html",
        page=Page(number, [present_evening(evening, couple) for evening in evenings], has_more),
        tonight=tonight().isoformat(),
        form=form,
        standing=standing,
        in_play=[(present_game(game), (game.rounds or 0) + 1) for game in in_play],
        nights=nights,
        tables={table.uid: table for night in nights for table in night.tables},
        has_games=bool(players),
        filters=describe_filter(form.chosen, {player.id: player.name for player in players}),
    )


@blueprint.get("/bin")
def binned() -> str:
    skip = (page_number() - 1) * _PAGE_SIZE
    with database().reading() as connection:
        games = list_bin(connection, g.group.id, skip, _PAGE_SIZE + 1)
    cards = [(present_game(game), describe_time_left(game, now())) for game in games]
    return render_template("history/bin.html", page=page_of(cards, _PAGE_SIZE), days=BIN_DAYS)
