"""The language of each request, for templates and for `scorekeeper.i18n` alike.

The language decides the words. With the browser's region it makes the locale, which decides how
dates, numbers and money are written.
"""

import datetime
import re
from contextlib import ExitStack
from functools import cache
from typing import Any

from babel import localedata
from babel.dates import format_date, format_skeleton
from babel.numbers import format_decimal, get_decimal_symbol
from flask import Flask, g, request
from flask_babel import Babel

from scorekeeper import i18n
from scorekeeper.i18n import Language, current_locale, using_language

from .catalogues import ENGLISH, language_codes, translations

LANGUAGE_COOKIE = "scorekeeper_language"

_TAG = re.compile(r"(?P<language>[a-z]{2,3})(?:-[a-z]{4})?(?:-(?P<region>[a-z]{2}|\d{3}))?(?:-.*)?")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_FIRST_STRONG_ISOLATE, _POP_ISOLATE = "\u2068", "\u2069"


def init_app(app: Flask) -> None:
    # WTForms finds its own translations through Flask-Babel.
    Babel(app, configure_jinja=False, locale_selector=current_locale)
    env: Any = app.jinja_env
    env.add_extension("jinja2.ext.i18n")
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_callables(
        gettext=lambda text: i18n.current_translations().gettext(text),
        ngettext=lambda one, many, num: i18n.current_translations().ngettext(one, many, num),
        pgettext=lambda context, text: i18n.current_translations().pgettext(context, text),
        newstyle=True,
    )
    env.globals.update(language_tag=language_tag)
    # This runs before `before_request`, so that even a dead link is refused in the right language.
    app.url_value_preprocessor(lambda endpoint, values: _enter_language())
    app.teardown_request(_leave_language)


def chosen_language() -> str:
    """The code of the catalogue: the one that the switch set, or else the browser's."""
    code = request.cookies.get(LANGUAGE_COOKIE, "")
    return code if code in language_codes() else browsers_language()


def browsers_language() -> str:
    """The first of the browser's languages that there is a catalogue for."""
    codes = language_codes()
    for language, locale in _browsers_locales():
        related = [code for code in codes if _without_region(code) == language]
        if related:
            return locale if locale in related else related[0]
    return ENGLISH


def language_tag() -> str:
    """The locale as HTML and scripts name it."""
    return current_locale().replace("_", "-")


def long_date(iso: str) -> str:
    """Spell a date with its weekday and its month in full. A game with no date gives ""."""
    if not iso:
        return ""
    date, locale = datetime.date.fromisoformat(iso), current_locale()
    return format_date(date, "EEEE d MMMM y" if locale == ENGLISH else "full", locale)


def isolated(text: str) -> str:
    """Keep a right-to-left name from reordering the words and figures around it."""
    if _RIGHT_TO_LEFT.search(text):
        return _FIRST_STRONG_ISOLATE + text + _POP_ISOLATE
    return text


def _browsers_locales() -> list[tuple[str, str]]:
    """Return the browser's languages and locales, best first, as in ("de", "de_CH")."""
    locales = []
    for tag, quality in request.accept_languages:
        if quality and (found := _TAG.fullmatch(tag.lower())):
            language, region = found["language"], found["region"]
            locales.append((language, f"{language}_{region.upper()}" if region else language))
    return locales


def _locale_for(code: str) -> str:
    for language, locale in _browsers_locales():
        if language == _without_region(code) and localedata.exists(locale):
            return locale
    return code


def _without_region(code: str) -> str:
    return code.partition("_")[0]


@cache
def language_for(code: str, locale: str) -> Language:
    def number(value: int) -> str:
        return format_decimal(value, locale=locale).replace("-", "−")

    def day(date: datetime.date) -> str:
        # With no region known, the day comes first, as in most countries.
        if locale == ENGLISH:
            return format_date(date, "d MMM y", locale)
        return format_skeleton("yMMMd", date, locale=locale)

    return Language(translations(code), number, day, isolated, locale, get_decimal_symbol(locale))


def _enter_language() -> None:
    code = chosen_language()
    g.language = ExitStack()
    g.language.enter_context(using_language(language_for(code, _locale_for(code))))


def _leave_language(error: BaseException | None) -> None:
    if "language" in g:
        g.pop("language").close()
