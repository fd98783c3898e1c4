"""Settle up, the group's currency, and a stake for many games at once."""

import re
from decimal import Decimal

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.gin.rules import Rules
from scorekeeper.gin.stakes import Debt
from scorekeeper.i18n import _, ngettext
from scorekeeper.services import money
from scorekeeper.services.games.changing import StaleError
from scorekeeper.services.money import adopt_currency
from scorekeeper.store.groups import update_group
from scorekeeper.store.money import (
    games_moved_since_paid,
    group_currency,
    plays_for_money,
    stake_changes,
)
from scorekeeper.store.players import list_players
from scorekeeper.web.common.access import GROUP, database
from scorekeeper.web.common.forms import form_key, page_number, page_of, submission, tonight
from scorekeeper.web.stats.period_form import PeriodForm
from scorekeeper.wording.money_words import stakes_in_brief

from . import settlement_presenter as presenter
from .money_forms import CurrencyForm, PastStakesForm, PaymentForm

blueprint = Blueprint("money", __name__, url_prefix=GROUP)
blueprint.add_app_template_global(presenter.describe_debt)
blueprint.add_app_template_global(presenter.describe_payment)

_PAYMENTS_ON_A_PAGE = 20
_STAKE_CHANGES_SHOWN = 10
# The value of a Paid button: the payer's id, the payee's id and the amount.
_PROPOSAL = re.compile(r"([0-9]{1,10}):([0-9]{1,10}):([0-9]{1,24}(?:\.[0-9]{1,6})?)")


@blueprint.app_template_global()
def group_plays_for_money() -> bool:
    with database().connect() as connection:
        return plays_for_money(connection, g.group.id)


@blueprint.get("/settle-up")
def settle_up() -> str:
    form = PeriodForm()
    with database().reading() as connection:
        settlement = money.settle_dates(connection, g.group.id, form.dates)
        moved = games_moved_since_paid(connection, g.group.id, settlement.dates)
    skip = (page_number() - 1) * _PAYMENTS_ON_A_PAGE
    paid = page_of(settlement.paid[skip:], _PAYMENTS_ON_A_PAGE)
    return render_template(
        "money/settle_up.html",
        form=form,
        settlement=settlement,
        moved=moved,
        ledger=presenter.most_owed_first(settlement),
        widening_note=presenter.widening_note(settlement, form.dates),
        paid=paid,
    )


@blueprint.post("/settle-up/paid")
def mark_paid() -> ResponseReturnValue:
    if found := _PROPOSAL.fullmatch(request.form.get("payment", "")):
        debt = Debt(int(found[1]), int(found[2]), Decimal(found[3]))
        try:
            money.mark_paid(database(), g.group.id, debt, PeriodForm().dates, submission())
        except StaleError as error:
            flash(str(error))
    return _back_to_settle_up()


@blueprint.post("/settle-up/take-back")
def take_back_payment() -> ResponseReturnValue:
    money.take_back_payment(database(), g.group.id, _key_in("payment"))
    flash(_("The payment is taken back."))
    return _back_to_settle_up()


@blueprint.route("/settle-up/payment", methods=["GET", "POST"])
def other_payment() -> ResponseReturnValue:
    period = PeriodForm()
    with database().reading() as connection:
        settlement = money.settle_dates(connection, g.group.id, period.dates)
    likely = settlement.to_pay[0] if settlement.to_pay else None
    form = PaymentForm(payer=likely and likely.payer, payee=likely and likely.payee)
    form.offer(settlement.names)
    if form.validate_on_submit():
        day = form.day(tonight())
        adopt_currency(database(), g.group.id, form.amount.currency)
        money.record_payment(database(), g.group.id, form.paid, period.dates, form_key(), day)
        return _back_to_settle_up()
    page = render_template("money/payment.html", form=form, period=period)
    return page, 422 if form.errors else 200


@blueprint.route("/currency", methods=["GET", "POST"])
def currency() -> ResponseReturnValue:
    with database().connect() as connection:
        current = group_currency(connection, g.group.id)
    form = CurrencyForm(currency=current or "")
    form.offer(current)
    if form.validate_on_submit():
        with database().writing() as connection:
            update_group(connection, g.group.id, currency=form.currency.data or None)
        return _back_to_settle_up()
    return render_template("money/currency.html", form=form), 422 if form.errors else 200


@blueprint.route("/stakes", methods=["GET", "POST"])
def stakes() -> ResponseReturnValue:
    form = PastStakesForm()
    with database().reading() as connection:
        form.offer({player.id: player.name for player in list_players(connection, g.group.id)})
        currency = group_currency(connection, g.group.id)
        changes = stake_changes(connection, g.group.id, _STAKE_CHANGES_SHOWN)
    if form.validate_on_submit():
        return _set_stakes(form)
    earlier = [
        (change, stakes_in_brief(Rules(stake=change.stake, game_stake=change.game_stake), currency))
        for change in changes
    ]
    page = render_template("money/past_stakes.html", form=form, earlier=earlier)
    return page, 422 if form.errors else 200


@blueprint.post("/stakes/take-back")
def take_back_stakes() -> ResponseReturnValue:
    progress = money.take_back_stakes(database(), g.group.id, _key_in("change"))
    if progress.remaining:
        return _more_to_do(progress)
    flash(_("The stakes are as they were."))
    if progress.changed:
        flash(
            ngettext(
                "%(num)s game was left as it is, because its rules have changed since.",
                "%(num)s games were left as they are, because their rules have changed since.",
                progress.changed,
            )
        )
    return redirect(url_for(".stakes"), 303)


def _set_stakes(form: PastStakesForm) -> ResponseReturnValue:
    adopt_currency(database(), g.group.id, form.currency)
    progress = money.set_stakes(
        database(),
        g.group.id,
        form.chosen,
        form.stakes,
        form_key(),
        staked_too=form.staked_too.data,
    )
    if progress.remaining:
        return _more_to_do(progress)
    if not progress.changed:
        unchanged = _("No game was changed. None fits that choice, or all have a stake already.")
        return render_template("money/past_stakes.html", form=form, earlier=[], notice=unchanged)
    flash(
        ngettext(
            "%(num)s game has the new stakes.",
            "%(num)s games have the new stakes.",
            progress.changed,
        )
    )
    return redirect(url_for(".stakes"), 303)


def _more_to_do(progress: money.Progress) -> str:
    """Offer the same form again. It has the same key, so it goes on where this request stopped."""
    return render_template("money/go_on.html", remaining=progress.remaining)


def _key_in(name: str) -> str:
    """Read a key from the form. PostgreSQL cannot look up text that has a control character."""
    key = request.form.get(name, "")
    return key if key.isprintable() else ""


def _back_to_settle_up() -> ResponseReturnValue:
    return redirect(url_for(".settle_up", **PeriodForm().query), 303)
