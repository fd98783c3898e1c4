"""Dates in any usual spelling. One order of day and month holds for a whole column."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from scorekeeper.files.findings import AmbiguousFileError, FileError, Reply
from scorekeeper.gin.evenings import full_year
from scorekeeper.gin.refusals import quoted
from scorekeeper.i18n import Message
from scorekeeper.wording.figures import spelt_date

EXCEL_EPOCH = datetime.date(1899, 12, 30)
ORDERS = ("day-first", "month-first")
# The names are English, German, French, Spanish, Italian, Dutch and Portuguese, without accents.
_MONTH_NAMES = (
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}
_TIME = re.compile(r"(?:t|\b)\d{1,2}:\d\d.*|\b\d{1,2} ?[ap]m$")
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
# These words in a date are ignored: weekdays, endings of ordinals, and small words.
_FILLERS = re.compile(
    r"(?:mon|tue|wed|thu|fri|sat|sun|lun|mie|mer|jue|jeu|vie|ven|sab|sam|dom|dim|die|mit|don|fre"
    r"|son)[a-z]*|martes|mardi|mo|di|mi|do|fr|sa|so|st|nd|rd|th|of|the|at|de|er|le"
)


@lru_cache(4096)
def readings(text: str) -> dict[str, datetime.date]:
    """Return the date that the text gives in each order of day and month, where it gives one."""
    text = unicodedata.normalize("NFKD", text[:60].lower())
    text = _TIME.sub("", "".join(c for c in text if not unicodedata.combining(c))).strip()
    if serial := _SERIAL.fullmatch(text):
        return dict.fromkeys(ORDERS, EXCEL_EPOCH + datetime.timedelta(int(serial[1])))
    found = {}
    for order, (year, month, day) in zip(ORDERS, _parts(text), strict=False):
        with suppress(ValueError, OverflowError):
            if len(year) in (2, 4) and len(day) <= 2:
                whole_year = int(year) if len(year) == 4 else full_year(int(year))
                found[order] = datetime.date(whole_year, int(month), int(day))
    return found


def is_date(text: str) -> bool:
    """Whether the text is evidently a date. A bare serial number is not."""
    return len(text) > 5 and not _SERIAL.fullmatch(text) and bool(readings(text))


def lacks_year(text: str) -> bool:
    return not readings(text) and bool(readings(f"{text} 2000"))


def settle_order(
    texts: Iterable[str], order: str | None, known: Mapping[str, datetime.date]
) -> str:
    """Return `order`, or else the one that the dates show. `known` maps texts to sure dates."""
    if order:
        return order
    open_question = None
    for text in texts:
        found = readings(text)
        fitting = [order for order, date in found.items() if date == known.get(text)] or [*found]
        if len(fitting) == 1:
            return fitting[0]
        if open_question is None and len(set(found.values())) == 2:
            open_question = AmbiguousFileError(
                Message(
                    "Does the day or the month come first in dates such as %(cell)s?",
                    cell=quoted(text),
                ),
                [Reply("dates", order, _spelt(text, date)) for order, date in found.items()],
            )
    if open_question:
        raise open_question
    return ORDERS[0]


def read_date(text: str, order: str | None) -> datetime.date:
    """Raises FileError, with the cause but not the place."""
    found, cell = readings(text), quoted(text)
    if order in found:
        return found[order]
    if not found:
        raise FileError(
            Message("%(cell)s is not a date. Give a day, a month and a year.", cell=cell)
        )
    if order == "day-first":
        raise FileError(Message("%(cell)s cannot be read day-first, as the column is.", cell=cell))
    raise FileError(Message("%(cell)s cannot be read month-first, as the column is.", cell=cell))


def _parts(text: str) -> list[tuple[str, str, str]]:
    """Return the year, month and day in each possible order, or an empty list."""
    compact = _COMPACT.fullmatch(text)
    numbers = list(compact.groups()) if compact else re.findall("[0-9]+", text)
    words = [word for word in re.findall("[a-z]+", text) if not _FILLERS.fullmatch(word)]
    months = [MONTHS[word] for word in words if word in MONTHS]
    if months and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return [(year, str(months[-1]), day)] * 2
    if words or len(numbers) != 3:
        return []
    first, second, third = numbers
    if len(first) == 4:
        return [(first, second, third)] * 2
    return [(third, second, first), (third, first, second)]


def _spelt(text: str, date: datetime.date) -> Message:
    return Message("%(cell)s is %(date)s", cell=text, date=spelt_date(date))
