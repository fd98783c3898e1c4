"""Which evening? static/play/storage/evenings.js gives the same answers.

A round has the evening in which it was entered, and a game has its first round's. A running tally
belongs to every evening on which it has a round. Evenings are ISO dates, and "" is unknown.
"""

import datetime
from collections.abc import Iterable, Iterator

from scorekeeper.i18n import Message

from .rounds import Round
from .sheet import Line

EVENING_ENDS = datetime.time(5)
_SMALL_HOURS = datetime.timedelta(hours=EVENING_ENDS.hour)
_EARLIEST_YEAR = 2020
_FIRST_TYPED_YEAR = 1900
_FURTHEST_AHEAD = datetime.timedelta(days=366)


def evening_of(time: datetime.datetime) -> datetime.date:
    """`time` is by the players' clock. Play before 5 am belongs to the day before."""
    return (time - _SMALL_HOURS).date() if time.date() > datetime.date.min else time.date()


def evening_of_round(round_: Round) -> str:
    return evening_of(round_.entered).isoformat() if round_.entered else ""


def evenings_of(lines: Iterable[Line], evening: str) -> Iterator[str]:
    """A round with no time counts with the one before it, and a first one on `evening`."""
    for line in lines:
        evening = evening_of_round(line.round) or evening
        yield evening


def server_time() -> datetime.datetime:
    return datetime.datetime.now().astimezone().replace(tzinfo=None)


def believed(phone_time: datetime.datetime) -> datetime.datetime:
    """The phone's time, unless its clock is plainly wrong and the server's is not."""
    phone_time, own = phone_time.replace(tzinfo=None), server_time()
    is_wrong = phone_time.year < _EARLIEST_YEAR or phone_time > own + _FURTHEST_AHEAD
    return own if is_wrong and own.year >= _EARLIEST_YEAR else phone_time


def slip_in_year(year: int) -> Message | None:
    """Why a typed year cannot be right, as with 2203 for 2023."""
    if _FIRST_TYPED_YEAR <= year <= server_time().year + 1:
        return None
    return Message("The year %(year)d looks like a slip. Check it.", year=year)


def full_year(two_digits: int, today: datetime.date | None = None) -> int:
    """The latest year that ends so, up to next year: in 2026, 27 is 2027 and 28 is 1928."""
    latest = (today or datetime.datetime.now().astimezone()).year + 1
    return latest - (latest - two_digits) % 100
