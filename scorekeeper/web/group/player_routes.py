"""Renaming, hiding and merging players."""

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import _
from scorekeeper.services import managing_players
from scorekeeper.store import players
from scorekeeper.store.players import Player
from scorekeeper.web.common.access import GROUP, database

from .player_form import MergeForm, PlayerForm

blueprint = Blueprint("players", __name__, url_prefix=GROUP + "/players")


@blueprint.get("")
def index() -> str:
    with database().reading() as connection:
        listed = players.list_players(connection, g.group.id)
        games = players.count_games(connection, g.group.id)
    return render_template("group/players.html", players=listed, games=games)


@blueprint.route("/<id:player_id>", methods=["GET", "POST"])
def edit(player_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return _page(player_id)
    form = PlayerForm()
    if form.validate():
        player = Player(player_id, form.name.data or "", form.hidden.data)
        try:
            managing_players.save_player(database(), g.group.id, player)
        except managing_players.NameTakenError as error:
            form.name.errors = [str(error)]
        else:
            flash(_("%(name)s is saved.", name=player.name))
            return redirect(url_for(".index"), 303)
    return _page(player_id, form=form), 422


@blueprint.post("/<id:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    form = MergeForm()
    if form.validate():
        try:
            kept = managing_players.merge_players(database(), g.group.id, player_id, form.kept_id)
        except managing_players.MergeError as error:
            form.into.errors = [str(error)]
        else:
            flash(_("The two are now one player, %(name)s.", name=kept.name))
            return redirect(url_for(".index"), 303)
    return _page(player_id, merge_form=form), 422


def _page(
    player_id: int, form: PlayerForm | None = None, merge_form: MergeForm | None = None
) -> str:
    with database().reading() as connection:
        player = players.find_player(connection, g.group.id, player_id)
        candidates = managing_players.merge_candidates(connection, g.group.id, player_id)
    merge_form = merge_form or MergeForm(formdata=None)
    merge_form.offer(candidates)
    return render_template(
        "group/player.html",
        player=player,
        form=form or PlayerForm(formdata=None, obj=player),
        merge_form=merge_form,
        can_merge=bool(candidates),
    )
