"""Choosing games by player, dates, way of play and note, from the address."""

from flask import request
from wtforms import SearchField, SelectChoice, SelectField

from scorekeeper.gin.ways import VARIANTS, WAYS
from scorekeeper.i18n import Message, _
from scorekeeper.store.games.listing import Filter
from scorekeeper.store.players import Player
from scorekeeper.web.common.forms import DatesForm, name_choice, number_in

WAY_TITLES = {way.name: way.title for way in WAYS} | VARIANTS
_MAX_SEARCH_LENGTH = 200


def _printable(typed: str | None) -> str:
    text = (typed or "")[:_MAX_SEARCH_LENGTH]
    return "".join(c if c.isprintable() else " " for c in text).strip()


class FilterForm(DatesForm):
    """The form is validated as it is made. A faulty or unknown value filters nothing."""

    note = SearchField(Message("Words in the note"), filters=[_printable])
    player = SelectField(Message("Player"), validate_choice=False)
    way = SelectField(Message("Way of play"), validate_choice=False)

    def __init__(self) -> None:
        super().__init__(formdata=request.args)
        ways = [SelectChoice(name, str(title)) for name, title in WAY_TITLES.items()]
        self.way.choices = [SelectChoice("", _("Any way")), *ways]
        self.validate()

    def offer(self, players: list[Player]) -> None:
        choices = [name_choice(player.id, player.name) for player in players]
        self.player.choices = [SelectChoice("", _("Anyone")), *choices]

    @property
    def chosen(self) -> Filter:
        return Filter(
            self.dates,
            number_in("player") or None,
            self.way.data if self.way.data in WAY_TITLES else "",
            self.note.data or "",
        )

    @property
    def query(self) -> dict[str, object]:
        """The choice, for links that keep it."""
        (first, last), player, way, note = self.chosen
        values = {"from": first, "to": last, "player": player, "way": way, "note": note}
        return {name: value for name, value in values.items() if value}
