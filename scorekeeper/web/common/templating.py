"""What templates can use."""

import datetime
import re
import secrets
from collections.abc import Iterable

from flask import Flask, request, url_for
from jinja2 import StrictUndefined
from markupsafe import Markup, escape
from wtforms import Field

from scorekeeper.wording.figures import describe_day, figure, signed
from scorekeeper.wording.money_words import format_money, signed_money

from .language import long_date


def init_app(app: Flask) -> None:
    env = app.jinja_env
    env.undefined = StrictUndefined
    env.trim_blocks = env.lstrip_blocks = True
    env.filters.update(day=describe_day, money=format_money)
    for function in (name, unbroken, figure, signed, signed_money, long_date, moment):
        app.add_template_filter(function)
    for helper in (new_key, on_screen, page_address, control_attributes):
        app.add_template_global(helper)


def name(text: str) -> Markup:
    """Mark up a name, so that a browser neither translates it nor reorders the words around it."""
    return Markup('<bdi translate="no">{}</bdi>').format(text)


def unbroken(text: object, names: Iterable[str]) -> Markup:
    """Mark up a sentence so that no line ends inside one of these names."""
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    if not longest_first:
        return escape(text)
    any_name = "|".join(map(re.escape, longest_first))
    parts = re.split(rf"(?<!\w)({any_name})(?!\w)", str(text))
    whole = Markup('<span class="whole" translate="no">{}</span>')
    return Markup().join(whole.format(part) if part in longest_first else part for part in parts)


def new_key() -> str:
    """Return a key for one showing of a form, so that sending the form twice counts once."""
    return secrets.token_hex(12)


def moment(seconds: int, pattern: str = "%Y-%m-%dT%H:%MZ") -> str:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).strftime(pattern)


def on_screen(uid: str, page: str) -> str:
    """The address of one of the screen's pages for a game, by way of the game's own page."""
    return url_for("game.show", uid=uid, _anchor=f"{uid}/{page}")


def page_address(number: int, query: dict[str, object]) -> str:
    """Another page of the list that is being shown."""
    values = {**query, **(request.view_args or {}), "page": number}
    return url_for(request.endpoint or "", **values)


def control_attributes(field: Field, hint: object) -> dict[str, str]:
    """What ties a control to its hint and its error, for a screen reader."""
    attributes, described_by = {}, []
    if hint:
        described_by.append(f"{field.id}-hint")
    if field.errors:
        described_by.append(f"{field.id}-error")
        attributes["aria-invalid"] = "true"
    if described_by:
        attributes["aria-describedby"] = " ".join(described_by)
    return attributes
