"""Who is here, for the start of a night and for late arrivals, and the night's date."""

import re
from collections.abc import Sequence
from typing import Any

from wtforms import Field, RadioField, SelectMultipleField, TextAreaField, ValidationError

from scorekeeper.gin.names import clean_name, fold
from scorekeeper.gin.nights.pairing import Pairing
from scorekeeper.i18n import Message, _
from scorekeeper.store.players import Player
from scorekeeper.web.club.night_presenter import pairing_titles
from scorekeeper.web.common.date_field import DayField, is_likely_day
from scorekeeper.web.common.forms import Form, as_field_error

_BETWEEN_NAMES = re.compile(r"[\r\n\t,;\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}]")


class AttendanceForm(Form):
    here = SelectMultipleField(validate_choice=False)
    new_names = TextAreaField()

    def __init__(self, offered: Sequence[Player], **values: Any) -> None:
        super().__init__(**values)
        self._offered = {str(player.id): player.name for player in offered}
        self.here.choices = list(self._offered.items())

    @property
    def names(self) -> list[str]:
        """A name that is both ticked and typed counts once."""
        ticked = [self._offered[player_id] for player_id in self.here.data or ()]
        return list({fold(name): name for name in (*self._typed(), *ticked)}.values())

    def validate_here(self, field: Field) -> None:
        if not set(field.data or ()) <= self._offered.keys():
            raise ValidationError(_("The list of players has changed. Check it, and try again."))

    def validate_new_names(self, field: Field) -> None:
        with as_field_error():
            typed = self._typed()
        seen = set()
        for name in typed:
            if fold(name) in seen:
                message = _(
                    "Two players are called %(name)s. Give one a different name.", name=name
                )
                raise ValidationError(message)
            seen.add(fold(name))

    def _typed(self) -> list[str]:
        parts = _BETWEEN_NAMES.split(self.new_names.data or "")
        return [clean_name(part) for part in parts if part.strip()]


def night_date_field() -> DayField:
    hint = Message("Empty for the day of the first score")
    return DayField(Message("Date"), [is_likely_day], description=hint)


class NightDateForm(Form):
    date = night_date_field()


class NewNightForm(AttendanceForm):
    pairing = RadioField(validate_choice=False)
    date = night_date_field()

    def __init__(self, offered: Sequence[Player], pairing: Pairing) -> None:
        super().__init__(offered, pairing=pairing.value)
        self.pairing.choices = [(way.value, title) for way, title in pairing_titles().items()]

    def validate_pairing(self, field: Field) -> None:
        if field.data not in list(Pairing):
            raise ValidationError(_("Choose one from the list."))
