"""Reading an amount of money as people type it: “0.05”, “$0.25”, “0,05 €”, “10p”."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from babel.numbers import (
    get_currency_precision,
    get_currency_symbol,
    is_currency,
)
from flask import g
from wtforms import Field
from wtforms.form import BaseForm
from wtforms.validators import StopValidation
from wtforms.widgets import TextInput

from scorekeeper.errors import ScorekeeperError
from scorekeeper.i18n import Message, _, current_locale
from scorekeeper.store.money import group_currency
from scorekeeper.web.common.access import database
from scorekeeper.wording.currency_signs import HUNDREDTHS, SIGNS, VAGUE_SIGNS

_SIGN = r"[^\d\s.,+\-−]*"
_TYPED = re.compile(
    rf"(?:(?P<before>{_SIGN})(?:\.\s|\s)?)"
    r"(?P<number>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?)"
    rf"\s?(?P<after>{_SIGN})\.?"
)
_PLAIN = re.compile(r"(?P<whole>[0-9]*)(?:[.,](?P<fraction>[0-9]+))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<separator>[.,'’ ])(?:[0-9]{2,3}(?P=separator))*[0-9]{3})"
    r"(?:(?!(?P=separator))[.,](?P<fraction>[0-9]+))?"
)
_NO_AMOUNT = Message("Write an amount of money, such as 0.05, $0.25 or 0,05 €.")

_MAX_PLACES = 6


class AmountError(ScorekeeperError):
    pass


class TypedAmount(NamedTuple):
    amount: Decimal
    currency: str | None
    """None if it was typed with no sign, or with one that many currencies share."""


def read_amount(text: str, group_currency: str | None = None) -> TypedAmount:
    """Raises AmountError if it is no amount, could be two, or is not in the group's currency."""
    found = _TYPED.fullmatch(_with_own_sign(_plain(text).removeprefix("+"), group_currency))
    if not found or (found["before"] and found["after"]):
        raise AmountError(_NO_AMOUNT)
    sign = found["before"] or found["after"]
    currency = _read_sign(sign, group_currency)
    amount = _read_number(found["number"], currency or group_currency)
    # A single letter means cents only after the figures. Before them it is more likely a typing
    # error.
    if found["after"] in HUNDREDTHS or sign == "¢":
        amount /= 100
    elif sign in HUNDREDTHS:
        raise AmountError(_NO_AMOUNT)
    return TypedAmount(amount, currency)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _with_own_sign(text: str, currency: str | None) -> str:
    """Replace the currency's sign by its code, since a sign such as “F CFA” has a space."""
    if currency is None:
        return text
    sign = re.escape(_plain(get_currency_symbol(currency, current_locale())))
    return re.sub(rf"^{sign}(?= ?[0-9])|(?<=[0-9]) ?{sign}$", currency.lower(), text)


def _read_number(text: str, currency: str | None) -> Decimal:
    plain, grouped = _PLAIN.fullmatch(text), _GROUPED.fullmatch(text)
    if plain and grouped and currency and not get_currency_precision(currency):
        # Such a currency has no cents, and the app shows its thousands in this way.
        plain = None
    if plain and grouped:
        # The phone's language does not say how its owner writes numbers.
        message = Message(
            "“%(typed)s” can be read in two ways. Write %(large)s, or %(small)s.",
            typed=text,
            large=plain["whole"] + plain["fraction"],
            small=text[:-1] if text.endswith("0") else text + "0",
        )
        raise AmountError(message)
    found = plain or grouped
    if not found:
        raise AmountError(_NO_AMOUNT)
    whole = re.sub("[^0-9]", "", found["whole"]) or "0"
    return Decimal(f"{whole}.{found['fraction']}" if found["fraction"] else whole)


def _read_sign(sign: str, group_currency: str | None) -> str | None:
    if sign in VAGUE_SIGNS:
        return None
    currencies = SIGNS.get(sign) or (sign.upper(),)
    if not is_currency(currencies[0]):
        raise AmountError(_NO_AMOUNT)
    if group_currency and group_currency not in currencies:
        message = Message(
            "This group counts in %(currency)s. Leave out the sign, "
            "or change the currency under Settle up.",
            currency=group_currency,
        )
        raise AmountError(message)
    return group_currency or currencies[0]


class AmountField(Field):
    """A field that takes “0.05”, “$0.25” or “0,05 €”.

    `data` is a decimal string, as the rules hold a stake, or None for an empty field or zero. If
    the text is not an amount, `data` is that text and the field does not validate. Once the form is
    saved, pass `currency` to `adopt_currency` in services/money.py.
    """

    widget = TextInput()
    data: str | None
    currency: str | None = None
    """The ISO code of the currency that the amount was typed in, if it named one."""
    limit = 1_000_000
    _refusal: str | None = None

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = (valuelist[0].strip() if valuelist else "") or None
        if self.data is None:
            return
        try:
            amount, self.currency = read_amount(self.data, currency_of_this_group())
            self._check_size(amount)
        except AmountError as error:
            self._refusal = str(error)
        else:
            self.data = f"{amount:f}" if amount else None

    def pre_validate(self, form: BaseForm) -> None:
        if self._refusal:
            raise StopValidation(self._refusal)

    def _check_size(self, amount: Decimal) -> None:
        if amount >= self.limit:
            raise AmountError(_("The amount must be less than %(limit)s.", limit=self.limit))
        if -int(amount.as_tuple().exponent) > _MAX_PLACES:
            raise AmountError(_("An amount has at most %(max)d decimal places.", max=_MAX_PLACES))

    def _value(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else self.data or ""


def currency_of_this_group() -> str | None:
    with database().reading() as connection:
        return group_currency(connection, g.group.id)
