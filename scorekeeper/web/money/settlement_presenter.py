"""A settlement in words."""

from scorekeeper.gin.names import name_order
from scorekeeper.gin.stakes import Debt
from scorekeeper.i18n import _
from scorekeeper.services.money import Settlement
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.money import Payment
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


def _parts(settlement: Settlement, debt: Debt[int]) -> dict[str, str]:
    return {
        "payer": settlement.names[debt.payer],
        "payee": settlement.names[debt.payee],
        "amount": format_money(debt.amount, settlement.currency),
    }
