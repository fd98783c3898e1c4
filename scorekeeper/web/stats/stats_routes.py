"""The statistics, a page for each player, and a couple's earlier record."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Field, SelectField, StringField, ValidationError

from scorekeeper.codec.ledger_json import MAX_EARLIER_WINS
from scorekeeper.i18n import Message, _
from scorekeeper.services.players import save_earlier_record
from scorekeeper.store.games.listing import past_years
from scorekeeper.store.games.saved_game import write_lineup
from scorekeeper.store.players import Player, list_players
from scorekeeper.store.statistics.earlier_wins import earlier_wins
from scorekeeper.web.common.access import GROUP, database
from scorekeeper.web.common.forms import Form, name_choice, whole_number

from .figure_presenter import percent
from .period_form import PeriodForm
from .stats_presenter import overview, player_page, rows_by_player

_WITH_SEPARATORS = re.compile(r"\d{1,3}([,.'’\s]\d{3})+")

blueprint = Blueprint("stats", __name__, url_prefix=GROUP + "/stats")
blueprint.add_app_template_filter(percent, "percent_of")


def read_games_won(typed: str | None) -> int | None:
    """Read a count such as “3,112” or “3 112”. An empty field gives 0, and any other text None."""
    text = (typed or "").strip() or "0"
    if _WITH_SEPARATORS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    number = whole_number(text)
    return number if number is not None and 0 <= number <= MAX_EARLIER_WINS else None


def _is_games_won(form: Form, field: Field) -> None:
    if read_games_won(field.data) is None:
        raise ValidationError(_("Enter a number of games from 0 to %(max)s.", max=MAX_EARLIER_WINS))


class CoupleForm(Form):
    """Whose record it is, from the address."""

    one = SelectField(Message("One player"))
    other = SelectField(Message("The other player"))

    def offer(self, players: Sequence[Player]) -> None:
        choices = [name_choice(player.id, player.name) for player in players]
        self.one.choices = self.other.choices = choices

    def validate_other(self, field: SelectField) -> None:
        if field.data == self.one.data:
            raise ValidationError(_("Choose two different players."))

    @property
    def player_ids(self) -> tuple[int, int]:
        return int(self.one.data), int(self.other.data)


class EarlierRecordForm(Form):
    one_won = StringField(validators=[_is_games_won])
    other_won = StringField(validators=[_is_games_won])

    def wins(self, player_ids: tuple[int, int]) -> Mapping[int, int]:
        typed = (self.one_won.data, self.other_won.data)
        return {id_: read_games_won(text) or 0 for id_, text in zip(player_ids, typed, strict=True)}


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
