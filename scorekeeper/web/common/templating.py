"""What templates can use."""

import datetime
import secrets
from decimal import Decimal

from flask import Flask
from jinja2 import StrictUndefined
from markupsafe import Markup

from scorekeeper.wording import figures
from scorekeeper.wording.figures import describe_day
from scorekeeper.wording.money_words import format_money


def init_app(app: Flask) -> None:
    env = app.jinja_env
    env.undefined = StrictUndefined
    env.trim_blocks = env.lstrip_blocks = True
    env.filters.update(name=name, figure=figures.figure, signed=figures.signed, day=describe_day)
    env.filters.update(money=money, moment=moment)
    env.globals.update(new_key=new_key)


def name(text: str) -> Markup:
    """Mark up a player's name, so that a browser neither translates it nor reorders the words
    around it.
    """
    return Markup('<bdi translate="no">{}</bdi>').format(text)


def new_key() -> str:
    """Return a key for one showing of a form, so that sending the form twice counts once."""
    return secrets.token_hex(12)


def moment(seconds: int) -> str:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).strftime("%Y-%m-%dT%H:%MZ")


def money(amount: Decimal | str, currency: str | None = None) -> str:
    """An amount, or a stake as the rules hold it, in the currency that `group_currency` gives."""
    return format_money(Decimal(amount), currency)
