"""Renaming, hiding and merging players."""

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, SelectChoice, SelectField, StringField, ValidationError

from scorekeeper.gin.names import clean_name
from scorekeeper.i18n import Message, _
from scorekeeper.services.players import (
    MergeError,
    NameTakenError,
    merge_candidates,
    merge_players,
    save_player,
)
from scorekeeper.store import players
from scorekeeper.store.players import Player
from scorekeeper.web.common.access import GROUP, MAX_ID, database
from scorekeeper.web.common.forms import Form, as_field_error, name_choice, whole_number

blueprint = Blueprint("players", __name__, url_prefix=GROUP + "/players")


class PlayerForm(Form):
    name = StringField(Message("Name"), description=Message("It changes in every game."))
    hidden = BooleanField(
        Message("Hide from the new-game page"),
        description=Message("For someone who no longer plays. Their games stay."),
        # A browser sends a box only when it is ticked, whatever its value.
        false_values=(False,),
    )

    def validate_name(self, field: StringField) -> None:
        with as_field_error():
            field.data = clean_name(field.data or "")


class MergeForm(Form):
    # The service checks the choice, and can say why a player is no longer on offer.
    into = SelectField(Message("Merge into"), validate_choice=False)

    @property
    def kept_id(self) -> int:
        return whole_number(self.into.data or "") or 0

    def offer(self, candidates: list[Player]) -> None:
        choices = [name_choice(player.id, player.name) for player in candidates]
        self.into.choices = [SelectChoice("", _("Choose a player")), *choices]

    def validate_into(self, field: SelectField) -> None:
        if not 0 < self.kept_id <= MAX_ID:
            raise ValidationError(_("Choose the player who is the same person."))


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
            save_player(database(), g.group.id, player)
        except NameTakenError as error:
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
            kept = merge_players(database(), g.group.id, player_id, form.kept_id)
        except MergeError as error:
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
        candidates = merge_candidates(connection, g.group.id, player_id)
    merge_form = merge_form or MergeForm(formdata=None)
    merge_form.offer(candidates)
    return render_template(
        "group/player.html",
        player=player,
        form=form or PlayerForm(formdata=None, obj=player),
        merge_form=merge_form,
        can_merge=bool(candidates),
    )
