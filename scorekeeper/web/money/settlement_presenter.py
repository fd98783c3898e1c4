"""A settlement in words."""

from decimal import Decimal
from typing import NamedTuple

from scorekeeper.gin.names import name_order
from scorekeeper.gin.stakes import Debt
from scorekeeper.i18n import _
from scorekeeper.services.money import Settlement
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.money import Payment, StakeChange
from scorekeeper.web.history.list_presenter import describe_dates
from scorekeeper.wording.money_words import format_money, signed_money

from .money_forms import write_proposal


class Proposal(NamedTuple):
    sentence: str
    value: str


class Recorded(NamedTuple):
    sentence: str
    date: str
    key: str


class NetRow(NamedTuple):
    name: str
    amount: str


class LedgerRow(NamedTuple):
    name: str
    won: str
    paid: str
    was_received: bool
    left: str
    owes: bool


def payment_sentences(settlement: Settlement) -> list[str]:
    """What is left to pay."""
    return [proposal.sentence for proposal in proposals(settlement)]


def proposals(settlement: Settlement) -> list[Proposal]:
    return [
        Proposal(
            _("%(payer)s pays %(payee)s %(amount)s", **_parts(settlement, debt)),
            write_proposal(debt),
        )
        for debt in settlement.to_pay
    ]


def recorded(settlement: Settlement, payment: Payment) -> Recorded:
    parts = _parts(settlement, Debt(payment.payer_id, payment.payee_id, payment.amount))
    return Recorded(_("%(payer)s paid %(payee)s %(amount)s", **parts), payment.date, payment.key)


def ledger_rows(settlement: Settlement) -> list[LedgerRow]:
    """Whoever is owed most comes first."""
    names, currency, left = settlement.names, settlement.currency, settlement.unpaid
    rows = []
    for id_ in sorted(left, key=lambda id_: (-left[id_], name_order(names[id_]))):
        won, received = settlement.won.get(id_, Decimal(0)), settlement.received[id_]
        rows.append(
            LedgerRow(
                names[id_],
                signed_money(won, currency),
                format_money(abs(received), currency),
                received > 0,
                signed_money(left[id_], currency),
                left[id_] < 0,
            )
        )
    return rows


def net_rows(settlement: Settlement, asked: Dates) -> list[NetRow]:
    """What was won on the days asked for, if the ledger has to cover more days than those."""
    nets = settlement.nets if settlement.dates != asked else {}
    return [
        NetRow(settlement.names[player_id], signed_money(amount, settlement.currency))
        for player_id, amount in sorted(nets.items(), key=lambda net: net[1], reverse=True)
    ]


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
