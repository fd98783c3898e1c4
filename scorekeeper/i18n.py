"""Marking sentences for translation, and wording them in the reader's language.

Code that decides something returns or raises a `Message`: a sentence's id with its values. Code
that shows something calls `_`, `ngettext` or `str(message)`. The web layer sets the language for
each request. Everywhere else it is English.

In a sentence, `%(name)s` shows a whole number with separators, and `%(name)d` without.
"""

import datetime
import gettext
import html
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple


class Language(NamedTuple):
    translations: gettext.NullTranslations
    format_number: Callable[[int], str]
    format_date: Callable[[datetime.date], str]
    format_text: Callable[[str], str]
    locale: str = "en"
    """The locale as Babel names it, with its region if that is known."""
    decimal_mark: str = "."


_ENGLISH = Language(gettext.NullTranslations(), "{:,}".format, datetime.date.isoformat, str)
_language = ContextVar("language", default=_ENGLISH)


@contextmanager
def using_language(language: Language) -> Iterator[None]:
    previous = _language.get()
    _language.set(language)
    try:
        yield
    finally:
        _language.set(previous)


def _(text: str, /, **values: object) -> str:
    return _fill(_language.get().translations.gettext(text), values)


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    """The sentence gets the count as `num`."""
    text = _language.get().translations.ngettext(singular, plural, num)
    return _fill(text, {"num": num, **values})


def pgettext(context: str, text: str, /, **values: object) -> str:
    """Translate a short English text that other languages word differently from place to place."""
    return _fill(_language.get().translations.pgettext(context, text), values)


def format_number(number: int) -> str:
    return _language.get().format_number(number)


def format_date(date: datetime.date) -> str:
    return _language.get().format_date(date)


def current_translations() -> gettext.NullTranslations:
    return _language.get().translations


def current_locale() -> str:
    return _language.get().locale


@dataclass(init=False)
class Message:
    """A sentence that is not worded until it is shown."""

    text: str
    plural: str | None
    values: dict[str, Any]

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.plural, self.values = text, None, values

    @classmethod
    def counted(cls, singular: str, plural: str, num: int, /, **values: object) -> "Message":
        message = cls(singular, num=num, **values)
        message.plural = plural
        return message

    def with_values(self, **values: object) -> "Message":
        message = Message(self.text, **self.values | values)
        message.plural = self.plural
        return message

    def __str__(self) -> str:
        if self.plural is None:
            return _(self.text, **self.values)
        return ngettext(self.text, self.plural, self.values["num"], **self.values)

    # With these two methods, WTForms accepts a message wherever it accepts a lazy string.
    def __html__(self) -> str:
        return html.escape(str(self))

    def __mod__(self, values: object) -> str:
        return str(self) % values


class _Number(int):
    def __str__(self) -> str:
        return format_number(int(self))


def _fill(text: str, values: dict[str, object]) -> str:
    return text % {name: _shown(value) for name, value in values.items()}


def _shown(value: object) -> object:
    if isinstance(value, int):
        return _Number(value)
    if isinstance(value, Decimal):
        return f"{value:f}".replace(".", _language.get().decimal_mark)
    if isinstance(value, str):
        return _language.get().format_text(value)
    return value
