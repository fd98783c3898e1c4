"""A date with its month in full, for where the order of day and month is in doubt."""

import datetime

from scorekeeper.i18n import Message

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


def spelt_date(date: datetime.date) -> Message:
    return _BY_MONTH[date.month - 1].with_values(day=date.day, year=date.year)
