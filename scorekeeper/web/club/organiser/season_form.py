"""The range of dates that a season's table adds up, from the address."""

from typing import Any

from flask import request
from wtforms import Field, ValidationError

from scorekeeper.i18n import _
from scorekeeper.store.games.listing import Dates
from scorekeeper.web.common.date_field import DayField
from scorekeeper.web.common.forms import Form


class SeasonForm(Form):
    first = DayField(name="from")
    last = DayField(name="to")

    def __init__(self) -> None:
        super().__init__(formdata=request.args)

    @property
    def dates(self) -> Dates:
        return Dates(self.first.data, self.last.data)

    @property
    def query(self) -> dict[str, Any]:
        return {"from": self.first.data or None, "to": self.last.data or None}

    def validate_last(self, field: Field) -> None:
        if field.data and self.first.data > field.data:
            raise ValidationError(_("The first date is after the last."))
