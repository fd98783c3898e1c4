"""Numbers as players read them."""

from collections.abc import Sequence

from scorekeeper.i18n import format_number

UNKNOWN = "?"


def figure(number: int) -> str:
    """With separators and a true minus sign, which is as wide as a digit and hard to miss."""
    return format_number(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def counted(number: int, noun: str) -> str:
    """For the commands, which speak English only. Pages use `ngettext`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def totals_of(columns: Sequence[int]) -> str:
    """One side's total in each column. With none, its points are unknown."""
    return " · ".join(map(figure, columns)) or UNKNOWN
