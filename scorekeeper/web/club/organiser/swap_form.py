"""Choosing two players to change places."""

from wtforms import Field, SelectField, ValidationError

from scorekeeper.gin.names import name_order
from scorekeeper.gin.nights.pairing import Pair
from scorekeeper.i18n import _
from scorekeeper.store.club.stored_night import StoredNight
from scorekeeper.web.common.forms import Form
from scorekeeper.web.common.inputs import whole_number


def _is_a_player(form: Form, field: Field) -> None:
    if whole_number(field.data or "") is None:
        raise ValidationError(_("Choose one from the list."))


class SwapForm(Form):
    one = SelectField(validators=[_is_a_player], validate_choice=False)
    other = SelectField(validators=[_is_a_player], validate_choice=False)

    def __init__(self, night: StoredNight) -> None:
        super().__init__()
        self.movable = _movable(night)
        self.one.choices = self.other.choices = [("", _("Choose a player")), *self.movable]

    @property
    def pair(self) -> Pair:
        return whole_number(self.one.data) or 0, whole_number(self.other.data) or 0


def _movable(night: StoredNight) -> list[tuple[str, str]]:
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
