"""Numbers and dates as the reader's language writes them."""

import datetime
from collections.abc import Sequence

from scorekeeper.i18n import Message, _, format_date, format_number

UNKNOWN = "?"

_BY_MONTH = (
    Message("%(day)d January %(year)d"),
    Message("%(day)d February %(year)d"),
    Message("%(day)d March %(year)d"),
    Message("%(day)d April %(year)d"),
    Message("%(day)d May %(year)d"),
    Message("%(day)d June %(year)d"),
    Message("%(day)d July %(year)d"),
    Message("%(day)d August %(year)d"),
    Message("%(day)d September %(year)d"),
    Message("%(day)d October %(year)d"),
    Message("%(day)d November %(year)d"),
    Message("%(day)d December %(year)d"),
)


def figure(number: int) -> str:
    """Spell a number with separators and a true minus sign, which is wide and hard to miss."""
    return format_number(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def counted(number: int, noun: str) -> str:
    """Count a noun for the commands, which speak only English. Pages use `ngettext`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def totals_of(columns: Sequence[int]) -> str:
    """Spell one side's total in each column. With no totals, its points are shown as unknown."""
    return " · ".join(map(figure, columns)) or UNKNOWN


def describe_day(iso: str) -> str:
    """Spell a stored date, which is empty if unknown."""
    return format_date(datetime.date.fromisoformat(iso)) if iso else _("No date")


def spelt_date(date: datetime.date) -> Message:
    return _BY_MONTH[date.month - 1].with_values(day=date.day, year=date.year)
