"""The Club night page, with its form to start one and its past nights, and the season's table."""

import datetime
from collections.abc import Sequence

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from scorekeeper.gin.game import Game
from scorekeeper.gin.nights.pairing import Pairing
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import _
from scorekeeper.services.money import adopt_currency
from scorekeeper.services.nights.arranging import arrange_night
from scorekeeper.services.nights.running import NightRequest, name_group, start_night
from scorekeeper.store import groups
from scorekeeper.store.club.night_reading import group_name, latest_nights, nights_between
from scorekeeper.store.club.saved_night import SavedNight
from scorekeeper.store.failures import StoreError
from scorekeeper.store.money import group_currency
from scorekeeper.store.players import list_players
from scorekeeper.web.common.access import GROUP, database
from scorekeeper.web.common.forms import form_key, page_number, page_of, tonight
from scorekeeper.web.play.group_facts import number_facts, rules_facts
from scorekeeper.web.stats.period_form import PeriodForm
from scorekeeper.wording.rule_words import rules_in_brief

from .night_forms import ClubNameForm, NewNightForm, NightForm
from .night_links import night_address
from .night_pages import read_night
from .night_presenter import NightPage
from .season import add_up

blueprint = Blueprint("nights", __name__, url_prefix=GROUP + "/nights")

_NIGHTS_TO_A_PAGE = 20


@blueprint.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    with database().reading() as connection:
        club = group_name(connection, g.group.id)
        skip = (page_number() - 1) * _NIGHTS_TO_A_PAGE
        nights = latest_nights(connection, g.group.id, skip, _NIGHTS_TO_A_PAGE + 1)
        players = [one for one in list_players(connection, g.group.id) if not one.hidden]
        usual_rules = _usual_rules(connection, nights)
    pairing = nights[0].pairing if nights else Pairing.EVERYONE
    form = NewNightForm(players, usual=usual_rules, pairing=pairing.value)
    if form.validate_on_submit() and (night_id := _start(form)):
        if any(not night.is_closed and night.id != night_id for night in nights):
            flash(_("Another night is still open. Both are on top of Games."))
        return redirect(url_for("night.show", night_id=night_id), 303)
    page = render_template(
        "club/index.html",
        club=club,
        last_players=[*map(str, nights[0].players)] if nights else [],
        form=form,
        nights=page_of([NightPage(night, club) for night in nights], _NIGHTS_TO_A_PAGE),
        **_rules_context(form),
    )
    return page, 422 if form.errors else 200


@blueprint.route("/<id:night_id>/arrange", methods=["GET", "POST"])
def arrange(night_id: int) -> ResponseReturnValue:
    """Change the night's date and, until the first score, its rules."""
    page = read_night(g.group.id, night_id)
    night = page.night
    form = NightForm(night.rules, date=night.date if night.date_is_set or night.has_score else "")
    if form.validate_on_submit():
        try:
            arrange_night(night_address(night_id), form.date.data, form.chosen)
        except StoreError as error:
            form.form_errors = [str(error)]
        else:
            adopt_currency(database(), g.group.id, form.currency.data)
            flash(_("The date and rules are saved."))
            return redirect(url_for("night.show", night_id=night_id), 303)
    shown = render_template("club/arrange.html", page=page, form=form, **_rules_context(form))
    return shown, 422 if form.errors else 200


@blueprint.get("/season")
def season() -> ResponseReturnValue:
    form = PeriodForm()
    with database().reading() as connection:
        nights = () if form.errors else nights_between(connection, g.group.id, form.dates)
        table = add_up(nights)
    return render_template("club/season.html", form=form, season=table), 422 if form.errors else 200


@blueprint.route("/name", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    with database().connect() as connection:
        form = ClubNameForm(name=group_name(connection, g.group.id))
    if form.validate_on_submit():
        name_group(database(), g.group.id, form.name.data or "")
        flash(_("The name is saved."))
        return redirect(url_for(".index"), 303)
    return render_template("club/name.html", form=form), 422 if form.errors else 200


def _rules_context(form: NightForm) -> dict[str, object]:
    with database().reading() as connection:
        currency = group_currency(connection, g.group.id)
        saved = groups.saved_rules(connection, g.group.id).values()
    facts = {
        "rules": form.chosen.settings(),
        "saved": [rules_facts(rules) for rules in saved if rules.players == 2],
        **number_facts(currency),
    }
    brief = rules_in_brief(Game(("", ""), form.chosen), currency)
    return {"rules_facts": facts, "rules_in_brief": brief}


def _usual_rules(connection: Connection, nights: Sequence[SavedNight]) -> Rules:
    """Return the last night's rules, or else the last game's if a night can use them."""
    if nights:
        return nights[0].rules
    last = groups.last_choice(connection, g.group.id)
    suits = last and last.players == 2 and not last.rules.is_running_tally
    return last.rules.without_stakes() if last and suits else Rules()


def _start(form: NewNightForm) -> int | None:
    """The night's id, or None with the errors set on the forms."""
    pairing, rules = Pairing(form.pairing.data), form.chosen
    date = datetime.date.fromisoformat(form.date.data) if form.date.data else tonight()
    try:
        asked = NightRequest(form.names, pairing, rules, date, form_key(), bool(form.date.data))
        night_id = start_night(database(), g.group.id, asked)
    except StoreError as error:
        form.form_errors = [str(error)]
        return None
    adopt_currency(database(), g.group.id, form.currency.data)
    return night_id
