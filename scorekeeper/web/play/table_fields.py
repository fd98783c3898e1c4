"""The plain form's fields for how one table ended.

Counts are asked for by role, as “Knocked with” and the other player's, so that changing who went
out swaps the players and not the result. Posts may also give them by seat, as `deadwood.1`.
"""

import json
from typing import Any

from wtforms import BooleanField, Field, StringField

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.refusals import RoundError
from scorekeeper.gin.ways import Way
from scorekeeper.gin.ways.way import Seats
from scorekeeper.i18n import Message, _
from scorekeeper.web.common.forms import Form, WholeNumberField


class TableFields:
    def __init__(self, way: Way, prefix: str, tables: tuple[Seats, ...], table: int | None) -> None:
        self.way, self.prefix = way, prefix
        self.proposed = tables[table or 0]
        # With two tables, each table is known by its player from the first side.
        at_other_tables = {seats[0] for seats in tables if seats != self.proposed}
        self.players = [(s, way.players[s]) for s in way.seats if s not in at_other_tables]

    def declared(self) -> dict[str, Any]:
        fields = {
            "outcome": StringField(_("How it ended")),
            "by": WholeNumberField(_("Who went out")),
            "against": WholeNumberField(_("Against")),
            "knock": WholeNumberField(_("Knocked with"), description=_("Not needed for gin")),
            "other": WholeNumberField(
                _("The other player's deadwood"), description=_("After lay-offs")
            ),
            "upcard": WholeNumberField(_("Upcard, 1 to 10")),
            "spade": BooleanField(_("The upcard is a spade")),
            "cards": StringField(),
        }
        for seat, name in enumerate(self.way.players):
            fields[f"deadwood.{seat}"] = WholeNumberField(_("%(name)s's deadwood", name=name))
        return {self.prefix + name: field for name, field in fields.items()}

    def bind(self, form: Form) -> None:
        self._form = form

    def __getitem__(self, name: str) -> Field:
        field: Field = self._form[self.prefix + name]
        return field

    @property
    def outcomes(self) -> list[tuple[str, str]]:
        return [
            ("knock", _("Knock")),
            ("gin", _("Gin")),
            ("big_gin", _("Big gin")),
            ("draw", _("No winner")),
        ]

    @property
    def is_for_two(self) -> bool:
        return len(self.proposed) == 2

    @property
    def asks_against(self) -> bool:
        return self.is_for_two and len(self.players) > 2 and not self._counts_by_seat()

    @property
    def count_fields(self) -> list[Field]:
        by_seat = [self[f"deadwood.{seat}"] for seat, _name in self.players]
        if self._counts_by_seat() and self.is_for_two:
            return by_seat
        return [self["knock"], self["other"]] if self.is_for_two else [self["knock"], *by_seat]

    def show_counts_by_role(self) -> None:
        by, counts = self["by"].data, self._counts_by_seat()
        if by not in self.way.seats:
            return
        for seat in counts:
            if seat == by:
                self._move(seat, "knock")
            elif self.is_for_two:
                self._move(seat, "other")
                self["against"].data = seat

    def round_data(self) -> Json:
        outcome, by = self["outcome"].data or None, self["by"].data
        if outcome not in ("knock", "gin", "big_gin"):
            return {"outcome": outcome}
        counts = {}
        if by in self.way.seats:
            if outcome == "knock" and self["knock"].data is not None:
                counts[by] = self["knock"].data
            if self.is_for_two and self["other"].data is not None:
                counts[self._opponent(by)] = self["other"].data
        counts |= self._counts_by_seat()
        return {
            "outcome": outcome,
            "by": by,
            "deadwood": {str(seat): count for seat, count in counts.items()},
            "upcard": self["upcard"].data,
            "spade": self["spade"].data,
            "cards": read_cards(self["cards"].data),
        }

    def field_for(self, path: str) -> Field | None:
        """The field on show that an error's path stands for."""
        name = path.removeprefix(self.prefix)
        if name in ("outcome", "by") or (name == "upcard" and self.way.uses_upcard):
            return self[name]
        if name == "against" and self.asks_against:
            return self[name]
        if not name.startswith("deadwood") or self.way.counts_melds:
            return None
        role = "knock" if name == f"deadwood.{self['by'].data}" else "other"
        shown = {field.name: field for field in self.count_fields}
        if role == "knock" and self.prefix + role in shown:
            return self[role]
        return shown.get(path) or shown.get(self.prefix + role)

    def _counts_by_seat(self) -> dict[int, Any]:
        typed = {seat: self[f"deadwood.{seat}"].data for seat in self.way.seats}
        return {seat: count for seat, count in typed.items() if count is not None}

    def _opponent(self, by: int) -> int:
        against = self["against"].data if len(self.players) > 2 else None
        if against is None and by in self.proposed:
            return next(seat for seat in self.proposed if seat != by)
        if against == by or against not in self.way.seats:
            message = Message("Choose the player who faced %(name)s.", name=self.way.players[by])
            raise RoundError(message, f"{self.prefix}against")
        return int(against)

    def _move(self, seat: int, role: str) -> None:
        source = self[f"deadwood.{seat}"]
        self[role].data, self[role].raw_data = source.data, source.raw_data
        source.data, source.raw_data = None, None


def read_cards(text: str | None) -> object:
    """Text that is not JSON is passed on as text, for the round's reader to refuse."""
    try:
        return json.loads(text) if text else None
    except (ValueError, RecursionError):
        return text
