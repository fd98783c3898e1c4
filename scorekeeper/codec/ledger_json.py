"""What a game file holds of a group besides its games: currency, payments and earlier records."""

import datetime
import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from babel.numbers import is_currency

from scorekeeper.gin.names import clean_players
from scorekeeper.gin.refusals import GinError, quoted
from scorekeeper.i18n import Message

from .shapes import Json, as_list, as_object, as_text, without_empty

MAX_EARLIER_WINS = 1_000_000
_PAYMENT_KEYS = frozenset({"id", "payer", "payee", "amount", "date", "games_from", "games_to"})


class FiledPayment(NamedTuple):
    id: str
    payer: str
    payee: str
    amount: Decimal
    date: str
    games_from: str
    games_to: str


class Ledger(NamedTuple):
    currency: str | None = None
    payments: Sequence[FiledPayment] = ()
    earlier_records: Sequence[Mapping[str, int]] = ()
    """Each record has the games that two players won, by name."""

    @property
    def player_names(self) -> set[str]:
        parties = {name for payment in self.payments for name in (payment.payer, payment.payee)}
        return parties.union(*self.earlier_records)


def write_ledger(ledger: Ledger) -> Json:
    payments = [
        without_empty(payment._asdict() | {"amount": f"{payment.amount:f}"})
        for payment in ledger.payments
    ]
    return without_empty(ledger._asdict() | {"payments": payments})


def read_currency(data: object) -> str | None:
    if data is not None and not is_currency(as_text(data, "“currency”")):
        message = Message('“currency” must be a code such as "USD" or "EUR", not %(given)s.')
        raise GinError(message.with_values(given=quoted(data)))
    return None if data is None else str(data)


def read_ledger(data: Json) -> Ledger:
    """`data` is the top level of a game file."""
    currency = read_currency(data.get("currency"))
    payments = as_list(data.get("payments", []), "“payments”")
    records = as_list(data.get("earlier_records", []), "“earlier_records”")
    return Ledger(currency, list(_read_payments(payments)), list(map(read_wins, records)))


def _read_payments(payments: list[Any]) -> Iterator[FiledPayment]:
    seen: Counter[FiledPayment] = Counter()
    for number, data in enumerate(payments, 1):
        try:
            payment = _read_payment(as_object(data, Message("A payment"), _PAYMENT_KEYS))
        except GinError as error:
            message = Message("Payment %(number)d: %(fault)s", number=number, fault=error.message)
            raise GinError(message) from None
        if not payment.id:
            # The same file gives the same ids each time, and two equal payments in it both count.
            seen[payment] += 1
            text = "\n".join(map(str, (*payment, seen[payment])))
            payment = payment._replace(id=hashlib.sha256(text.encode()).hexdigest()[:16])
        yield payment


def _read_payment(data: Json) -> FiledPayment:
    id_ = as_text(data.get("id", ""), "“id”")
    if not re.fullmatch("[A-Za-z0-9_-]{0,64}", id_):
        raise GinError(Message("An id holds up to 64 letters, digits, hyphens and underscores."))
    payer, payee = clean_players(as_text(data.get(key), f"“{key}”") for key in ("payer", "payee"))
    amount = as_text(data.get("amount"), "“amount”")
    if not re.fullmatch(r"[0-9]{1,20}(\.[0-9]{1,6})?", amount) or not Decimal(amount):
        message = Message('“amount” must be above zero, such as "4.25", not %(given)s.')
        raise GinError(message.with_values(given=quoted(amount)))
    date, first, last = (_read_date(data, key) for key in ("date", "games_from", "games_to"))
    if last and first > last:
        raise GinError(Message("The first date is after the last."))
    return FiledPayment(id_, payer, payee, Decimal(amount), date, first, last)


def _read_date(data: Json, key: str) -> str:
    text = as_text(data.get(key) or "", f"“{key}”")
    try:
        return datetime.date.fromisoformat(text).isoformat() if text else ""
    except ValueError:
        message = Message("“%(key)s” must be a date such as 2026-03-14, not %(given)s.")
        raise GinError(message.with_values(key=key, given=quoted(text))) from None


def read_wins(data: object) -> dict[str, int]:
    wins = as_object(data, Message("An earlier record"))
    are_counts = all(type(n) is int and 0 <= n <= MAX_EARLIER_WINS for n in wins.values())
    if len(wins) != 2 or not are_counts:
        message = Message(
            "An earlier record gives two players' names, each with 0 to %(max)s games won.",
            max=MAX_EARLIER_WINS,
        )
        raise GinError(message)
    return dict(zip(clean_players(wins), wins.values(), strict=True))
