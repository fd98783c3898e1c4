"""The organiser's forms: who is here, the club's name, the night's rules, and a swap of seats."""

import re
from collections.abc import Sequence
from typing import Any

from wtforms import (
    Field,
    HiddenField,
    RadioField,
    SelectField,
    SelectMultipleField,
    StringField,
    TextAreaField,
    ValidationError,
)

from scorekeeper.codec.ledger_json import read_currency
from scorekeeper.codec.shapes import as_object
from scorekeeper.gin.names import clean_name, fold, name_order
from scorekeeper.gin.nights.pairing import Pair
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import Message, _
from scorekeeper.services.nights.running import check_night_rules
from scorekeeper.store.club.saved_night import SavedNight
from scorekeeper.store.players import Player
from scorekeeper.web.common.forms import (
    DayField,
    Form,
    as_field_error,
    is_likely_day,
    json_in,
    name_if_any,
    whole_number,
)

from .night_presenter import PAIRINGS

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


class ClubNameForm(Form):
    name = StringField(validators=[name_if_any])


class NightForm(Form):
    """start_night.js fills in `rules` and `currency`. Without JavaScript the `usual` rules stay."""

    rules = HiddenField()
    currency = HiddenField()
    date = DayField(
        Message("Date"),
        [is_likely_day],
        description=Message("Empty for the day of the first score"),
    )

    def __init__(self, usual: Rules, **values: Any) -> None:
        super().__init__(**values)
        self.chosen = usual

    def validate_rules(self, field: Field) -> None:
        with as_field_error():
            if field.data:
                self.chosen = make_rules(as_object(json_in("rules"), "“rules”"))
            check_night_rules(self.chosen)

    def validate_currency(self, field: Field) -> None:
        with as_field_error():
            field.data = read_currency(field.data or None)


class NewNightForm(AttendanceForm, NightForm):
    pairing = RadioField(
        choices=lambda: [(way.value, str(title)) for way, title in PAIRINGS.items()]
    )


def _is_a_player(form: Form, field: Field) -> None:
    if whole_number(field.data or "") is None:
        raise ValidationError(_("Choose one from the list."))


class SwapForm(Form):
    one = SelectField(validators=[_is_a_player], validate_choice=False)
    other = SelectField(validators=[_is_a_player], validate_choice=False)

    def __init__(self, night: SavedNight) -> None:
        super().__init__()
        self.movable = _movable(night)
        self.one.choices = self.other.choices = [("", _("Choose a player")), *self.movable]

    @property
    def pair(self) -> Pair:
        return whole_number(self.one.data) or 0, whole_number(self.other.data) or 0


def _movable(night: SavedNight) -> list[tuple[str, str]]:
    labels = {
        id_: _("%(name)s (table %(number)d)", name=night.name_of(id_), number=table.number)
        for table in night.current_tables
        if not table.has_begun
        for id_ in table.player_ids
    }
    for id_ in night.without_table:
        labels[id_] = _("%(name)s (waiting)", name=night.name_of(id_))
    if night.current_bye:
        labels[night.current_bye] = _("%(name)s (bye)", name=night.name_of(night.current_bye))
    in_order = sorted(labels, key=lambda id_: name_order(night.name_of(id_)))
    return [(str(id_), labels[id_]) for id_ in in_order]
