"""Amounts of money, stakes and what a game is worth, as the reader's language writes them."""

import re
from decimal import Decimal

from babel.numbers import format_currency, format_decimal, get_decimal_symbol

from scorekeeper.gin.rules import Rules
from scorekeeper.gin.stakes import Balance, debts_between_parties, nets
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import _, current_locale


def format_money(amount: Decimal, currency: str | None) -> str:
    """Spell an amount unrounded, with at least the currency's decimal places, or two with none."""
    locale = current_locale()
    if currency:
        text = format_currency(amount, currency, locale=locale, decimal_quantization=False)
    else:
        text = format_decimal(amount, "#,##0.00", locale=locale, decimal_quantization=False)
    # Add a fourth decimal place where three could be read as thousands, as in 1.125.
    point = re.escape(get_decimal_symbol(locale))
    text = re.sub(rf"(?<![0-9.,])[1-9][0-9]{{0,2}}{point}[0-9]{{3}}(?![0-9])", r"\g<0>0", text)
    return text.replace("-", "−")


def signed_money(amount: Decimal | str, currency: str | None) -> str:
    shown = format_money(Decimal(amount), currency)
    return f"+{shown}" if Decimal(amount) > 0 else shown


def describe_worth(way: Way, balance: Balance | None, currency: str | None) -> list[str]:
    """Say what one game was worth. Only Settle up knows what was paid, and so who owes."""
    debts = debts_between_parties(way, balance) if balance else []
    if len(debts) > 1:
        each = enumerate(nets(way, balance) or [])
        gains = [f"{way.players[seat]} {signed_money(net, currency)}" for seat, net in each]
        return [_("Worth: %(nets)s.", nets=", ".join(gains))]
    return [
        _(
            "Worth %(amount)s to %(payee)s.",
            amount=format_money(amount, currency),
            payee=way.name_of(payee),
        )
        for _payer, payee, amount in debts
    ]


def stakes_in_brief(rules: Rules, currency: str | None) -> list[str]:
    """Return phrases such as “$0.05 a point”."""
    lines = []
    if rules.stake:
        lines.append(_("%(value)s a point", value=format_money(Decimal(rules.stake), currency)))
    if rules.game_stake and not rules.is_running_tally:
        lines.append(_("%(value)s a game", value=format_money(Decimal(rules.game_stake), currency)))
    return lines


def describe_stakes(rules: Rules, currency: str | None) -> str:
    stakes = " · ".join(stakes_in_brief(rules, currency))
    return stakes and _("Playing for %(stakes)s.", stakes=stakes)
