"""A form's field for an amount of money."""

from decimal import Decimal

from flask import g
from wtforms import Field
from wtforms.form import BaseForm
from wtforms.validators import StopValidation
from wtforms.widgets import TextInput

from scorekeeper.i18n import _
from scorekeeper.store.money.currency import group_currency
from scorekeeper.web.common.access import database

from .typed_amounts import AmountError, as_typed, read_amount

_MAX_PLACES = 6


class AmountField(Field):
    """Takes “0.05”, “$0.25” or “0,05 €”.

    `data` is a decimal string, as the rules hold a stake, or None for an empty field or zero. It
    is the typed text if that is no amount, and then the field does not validate. Once the form is
    saved, pass `currency` to `services.currencies.adopt_currency`.
    """

    widget = TextInput()
    data: str | None
    currency: str | None = None
    """The ISO code of the currency that the amount was typed in, if it named one."""
    limit = 1_000_000
    """Amounts are below this."""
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
        return str(self.raw_data[0]) if self.raw_data else as_typed(self.data or "")


def currency_of_this_group() -> str | None:
    """The first game is set up before there is a group."""
    if not g.get("group"):
        return None
    with database().reading() as connection:
        return group_currency(connection, g.group.id)
