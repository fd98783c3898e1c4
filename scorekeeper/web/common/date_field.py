"""The one way in which forms read a date."""

import datetime

from markupsafe import Markup
from wtforms import Field, ValidationError
from wtforms.form import BaseForm
from wtforms.widgets import DateInput

from scorekeeper.codec.years import full_year
from scorekeeper.gin.evenings import server_time
from scorekeeper.i18n import _

_FIRST_YEAR = 1900


def with_century(day: datetime.date, today: datetime.date) -> datetime.date:
    """A browser sends a year typed as 26 as 0026."""
    return day if day.year >= 100 else day.replace(year=full_year(day.year, today))


def is_likely_day(form: BaseForm, field: Field) -> None:
    """For a date that is stored, as opposed to one that is searched for."""
    if field.data and field.data != field.object_data:
        year = int(field.data[:4])
        if not _FIRST_YEAR <= year <= server_time().year + 1:
            raise ValidationError(_("The year %(year)d looks like a slip. Check it.", year=year))


class DayField(Field):
    """`data` is a date as it is stored, such as "2026-03-14", or "" for none or a faulty one."""

    widget = DateInput()
    data: str

    def process_data(self, value: str | None) -> None:
        self.data = value or ""

    def process_formdata(self, valuelist: list[str]) -> None:
        if not valuelist:
            return
        self.data, typed = "", valuelist[0].strip()
        if not typed:
            return
        try:
            day = datetime.date.fromisoformat(typed)
        except ValueError:
            raise ValueError(_("Write the date as year, month and day: 2026-03-14.")) from None
        day = with_century(day, server_time().date())
        if day.year < 1000:
            raise ValueError(_("The year %(year)d lacks a digit.", year=day.year))
        self.data = day.isoformat()

    def _value(self) -> str:
        if self.process_errors and self.raw_data:
            return str(self.raw_data[0])
        return self.data

    def __call__(self, **attributes: object) -> Markup:
        if self.process_errors:
            # A date input would drop what was typed.
            attributes["type"] = "text"
        return super().__call__(**attributes)
