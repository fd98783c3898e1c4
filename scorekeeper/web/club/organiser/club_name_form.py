"""The group's name."""

from wtforms import Field, StringField

from scorekeeper.gin.names import clean_name
from scorekeeper.web.common.forms import Form, as_field_error


class ClubNameForm(Form):
    name = StringField()

    def validate_name(self, field: Field) -> None:
        typed = field.data or ""
        with as_field_error():
            field.data = clean_name(typed) if typed.strip() else ""
