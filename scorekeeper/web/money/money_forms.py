"""The forms for a payment, for the stakes of many games, and for the currency."""

import datetime
from collections.abc import Mapping
from decimal import Decimal

from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies
from wtforms import BooleanField, SelectChoice, SelectField, ValidationError

from scorekeeper.gin.names import name_order
from scorekeeper.gin.stakes import Debt
from scorekeeper.i18n import Message, _, current_locale
from scorekeeper.services.money import Stakes
from scorekeeper.store.games.listing import Filter
from scorekeeper.web.common.forms import DatesForm, DayField, Form, is_likely_day, name_choice

from .amounts import AmountField


def _player_choices(names: Mapping[int, str]) -> list[SelectChoice]:
    in_order = sorted(names.items(), key=lambda item: name_order(item[1]))
    return [name_choice(player_id, name) for player_id, name in in_order]


class PaidAmountField(AmountField):
    """This field has a higher limit, since a debt can be far larger than any stake."""

    limit = 10**18


class PaymentForm(Form):
    """A payment that Settle up did not propose, such as part of a debt."""

    payer = SelectField(Message("Who paid"))
    payee = SelectField(Message("Who was paid"))
    amount = PaidAmountField(Message("Amount"))
    date = DayField(Message("Date"), [is_likely_day], description=Message("Empty for today"))

    def offer(self, names: Mapping[int, str]) -> None:
        self.payer.choices = self.payee.choices = _player_choices(names)

    def validate_payee(self, field: SelectField) -> None:
        if field.data == self.payer.data:
            raise ValidationError(_("Choose two different players."))

    def validate_amount(self, field: AmountField) -> None:
        if field.data is None:
            raise ValidationError(_("Enter the amount that was paid."))

    @property
    def paid(self) -> Debt[int]:
        return Debt(int(self.payer.data), int(self.payee.data), Decimal(self.amount.data or 0))

    def day(self, today: datetime.date) -> datetime.date:
        return datetime.date.fromisoformat(self.date.data) if self.date.data else today


class PastStakesForm(DatesForm):
    stake = AmountField(Message("Stake per point"), description=Message("Such as 0.05"))
    game_stake = AmountField(
        Message("Stake for the game"), description=Message("Each loser pays it to the winner")
    )
    player = SelectField(Message("Player"), default="")
    staked_too = BooleanField(
        Message("Replace existing stakes too"),
        description=Message("With both stakes empty, this removes their stakes"),
    )

    def offer(self, names: Mapping[int, str]) -> None:
        self.player.choices = [SelectChoice("", _("Anyone")), *_player_choices(names)]

    def validate_stake(self, field: AmountField) -> None:
        if not any(self.stakes) and not self.staked_too.data:
            raise ValidationError(_("Enter a stake per point, a stake for the game, or both."))

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.stake.data, self.game_stake.data)

    @property
    def currency(self) -> str | None:
        return self.stake.currency or self.game_stake.currency

    @property
    def chosen(self) -> Filter:
        player_id = int(self.player.data) if self.player.data else None
        return Filter(self.dates, player_id)


class CurrencyForm(Form):
    currency = SelectField(Message("Currency"))

    def offer(self, current: str | None) -> None:
        """Offer the currencies that some country uses today, and the group's own."""
        codes = {
            code
            for territory in get_global("territory_currencies")
            for code in get_territory_currencies(territory)
        }
        if current:
            codes.add(current)
        names = {code: get_currency_name(code, locale=current_locale()) for code in codes}
        in_order = sorted(codes, key=lambda code: name_order(names[code]))
        self.currency.choices = [
            SelectChoice("", _("None: plain numbers")),
            *(SelectChoice(code, f"{names[code]} ({code})") for code in in_order),
        ]
