"""Choosing the days for Stats, Settle up and a season: in one tap, or as a range of dates."""

import calendar
import datetime
from typing import Any

from flask import request

from scorekeeper.i18n import Message
from scorekeeper.store.games.listing import Dates
from scorekeeper.web.common.forms import DatesForm, tonight
from scorekeeper.web.history.list_presenter import describe_dates

PERIODS = {
    "tonight": Message("Tonight"),
    "month": Message("This month"),
    "year": Message("This year"),
}


def dates_of(period: str, today: datetime.date) -> Dates:
    if period == "tonight":
        first = last = today
    elif period == "month":
        _weekday, days = calendar.monthrange(today.year, today.month)
        first, last = today.replace(day=1), today.replace(day=days)
    else:
        first, last = today.replace(month=1, day=1), today.replace(month=12, day=31)
    return Dates(first.isoformat(), last.isoformat())


class PeriodForm(DatesForm):
    """A period becomes dates by the phone's clock. Links carry them, and so outlast the period."""

    periods = PERIODS

    def __init__(self) -> None:
        super().__init__(formdata=request.args)
        self.validate()
        asked = request.args.get("period", "")
        self.period = asked if asked in PERIODS else ""
        if self.period and not any(self.dates):
            self.first.data, self.last.data = dates_of(self.period, tonight())

    @property
    def is_all_time(self) -> bool:
        return not any(self.dates)

    @property
    def title(self) -> str:
        return describe_dates(self.dates)

    @property
    def query(self) -> dict[str, Any]:
        values = {"period": self.period, "from": self.dates.first, "to": self.dates.last}
        return {name: value for name, value in values.items() if value}
