"""A game's date and note."""

from wtforms import HiddenField, TextAreaField

from scorekeeper.gin.names import clean_note
from scorekeeper.i18n import Message
from scorekeeper.web.common.date_field import DayField, is_likely_day
from scorekeeper.web.common.forms import Form, as_field_error


class DetailsForm(Form):
    date = DayField(Message("Date"), [is_likely_day])
    note = TextAreaField(Message("Note"))
    seen = HiddenField()

    def validate_note(self, field: TextAreaField) -> None:
        with as_field_error():
            field.data = clean_note(field.data or "")
