"""A settlement in words."""

from decimal import Decimal

from scorekeeper.gin.names import name_order
from scorekeeper.gin.stakes import Debt
from scorekeeper.i18n import _
from scorekeeper.services.money import Settlement
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.money import Payment, StakeChange
from scorekeeper.web.history.list_presenter import describe_dates
from scorekeeper.wording.money_words import format_money


def describe_debt(settlement: Settlement, debt: Debt[int]) -> str:
    return _("%(payer)s pays %(payee)s %(amount)s", **_parts(settlement, debt))


def describe_payment(settlement: Settlement, payment: Payment) -> str:
    debt = Debt(payment.payer_id, payment.payee_id, payment.amount)
    return _("%(payer)s paid %(payee)s %(amount)s", **_parts(settlement, debt))


def most_owed_first(settlement: Settlement) -> list[int]:
    left = settlement.unpaid
    return sorted(left, key=lambda id_: (-left[id_], name_order(settlement.names[id_])))


def widening_note(settlement: Settlement, asked: Dates) -> str:
    if settlement.dates == asked:
        return ""
    return _(
        "A payment covered these days together with others, so this list is for: %(dates)s.",
        dates=describe_dates(settlement.dates),
    )


def describe_stakes(change: StakeChange, currency: str | None) -> str:
    point, game = (
        format_money(Decimal(stake or 0), currency) for stake in (change.stake, change.game_stake)
    )
    if change.stake and change.game_stake:
        return _("%(point)s a point and %(game)s a game", point=point, game=game)
    if change.stake:
        return _("%(value)s a point", value=point)
    return _("%(value)s a game", value=game) if change.game_stake else _("No stake")


def _parts(settlement: Settlement, debt: Debt[int]) -> dict[str, str]:
    return {
        "payer": settlement.names[debt.payer],
        "payee": settlement.names[debt.payee],
        "amount": format_money(debt.amount, settlement.currency),
    }
