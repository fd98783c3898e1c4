"""A couple's record from before the app."""

import re
from collections.abc import Mapping, Sequence

from wtforms import Field, SelectField, StringField, ValidationError

from scorekeeper.codec.ledger_json import MAX_EARLIER_WINS
from scorekeeper.i18n import Message, _
from scorekeeper.store.players import Player
from scorekeeper.web.common.forms import Form, name_choice
from scorekeeper.web.common.inputs import whole_number

_WITH_SEPARATORS = re.compile(r"\d{1,3}([,.'’\s]\d{3})+")


def read_games_won(typed: str | None) -> int | None:
    """Takes “3,112” and “3 112”. An empty field is 0, and anything else None."""
    text = (typed or "").strip() or "0"
    if _WITH_SEPARATORS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    number = whole_number(text)
    return number if number is not None and 0 <= number <= MAX_EARLIER_WINS else None


def _is_games_won(form: Form, field: Field) -> None:
    if read_games_won(field.data) is None:
        raise ValidationError(_("Enter a number of games from 0 to %(max)s.", max=MAX_EARLIER_WINS))


class CoupleForm(Form):
    """Whose record it is, from the address."""

    one = SelectField(Message("One player"))
    other = SelectField(Message("The other player"))

    def offer(self, players: Sequence[Player]) -> None:
        choices = [name_choice(player.id, player.name) for player in players]
        self.one.choices = self.other.choices = choices

    def validate_other(self, field: SelectField) -> None:
        if field.data == self.one.data:
            raise ValidationError(_("Choose two different players."))

    @property
    def player_ids(self) -> tuple[int, int]:
        return int(self.one.data), int(self.other.data)


class EarlierRecordForm(Form):
    one_won = StringField(validators=[_is_games_won])
    other_won = StringField(validators=[_is_games_won])

    def wins(self, player_ids: tuple[int, int]) -> Mapping[int, int]:
        typed = (self.one_won.data, self.other_won.data)
        return {id_: read_games_won(text) or 0 for id_, text in zip(player_ids, typed, strict=True)}
