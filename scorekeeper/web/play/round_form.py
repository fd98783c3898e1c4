"""The plain form for a round. Most fields are named by their path in the round's JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.refusals import GinError
from scorekeeper.gin.rounds import MeldCount
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import _
from scorekeeper.store.failures import NotFoundError, StoreError
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.web.common.forms import Form, WholeNumberField

from .table_fields import TableFields, read_cards


class RoundForm:
    """Builds the Flask-WTF form that a game's way of play needs. The scoring is its validator."""

    def __init__(self, saved: SavedGame, table: int | None, values: Mapping[str, str]) -> None:
        """`table` is the one whose result is being entered, or None for a whole round."""
        self.way = way = saved.setup.way
        tables = saved.sheet_end.seating.tables
        self.play = TableFields(way, "", tables, table)
        self.tables = []
        if len(tables) > 1:
            self.tables = [TableFields(way, f"tables.{n}.", tables, n) for n in range(len(tables))]
        self.shows_tables = bool(self.tables) and table is None
        fields = _round_fields(way)
        for part in (self.play, *self.tables):
            fields |= part.declared()
        self.form = type("RoundFields", (Form,), fields)(formdata=MultiDict(values))
        for part in (self.play, *self.tables):
            part.bind(self.form)
            if part.is_for_two and (part["knock"].raw_data or part["other"].raw_data):
                part.show_counts_by_role()

    @classmethod
    def for_saved_round(
        cls, saved: SavedGame, data: Json, address: Mapping[str, str]
    ) -> "RoundForm":
        """Fill the form with a saved round, and any result that Count cards put in the address."""
        form = cls(saved, None, flatten(data) | dict(address.items()))
        for part in (form.play, *form.tables):
            part.show_counts_by_role()
        return form

    @classmethod
    def for_round_in_play(
        cls, saved: SavedGame, table: int, address: Mapping[str, str]
    ) -> "RoundForm":
        """Fill the form from the upcard, and any result that Count cards put in the address."""
        values = flatten(saved.facts["deal"].get("upcards", {}).get(str(table), {}))
        form = cls(saved, table, values | dict(address.items()))
        form.play.show_counts_by_role()
        return form

    def __getitem__(self, name: str) -> Field:
        field: Field = self.form[name]
        return field

    @property
    def errors(self) -> list[str]:
        """Return the errors that belong to no field."""
        return list(self.form.form_errors)

    @property
    def outcomes(self) -> list[tuple[str, str]]:
        if self.shows_tables:
            played = [("tables", _("Two tables")), ("draw", _("No winner"))]
        elif self.way.counts_melds:
            played = [("melds", _("Hands counted")), ("draw", _("No winner"))]
        else:
            played = self.play.outcomes
        return [*played, ("points", _("Points only"))]

    def round_data(self) -> Json:
        data = self.play.round_data()
        match data.get("outcome"):
            case "points":
                data["points"] = self._numbers("points.", map(str, self.way.seats))
                data["correction"] = self["correction"].data
            case "melds":
                hands = {s: self._numbers(f"hands.{s}.", MeldCount._fields) for s in self.way.seats}
                data["hands"] = {str(seat): hand for seat, hand in hands.items() if hand}
                data["cards"] = read_cards(self["cards"].data)
            case "tables":
                data["tables"] = [table.round_data() for table in self.tables]
        return data

    @contextmanager
    def catching_refusals(self) -> Iterator[None]:
        """Shows a refusal beside the field at fault, or else above the form."""
        try:
            yield
        except NotFoundError:
            raise
        except (GinError, StoreError) as error:
            field = self._field_at_fault(error.field if isinstance(error, GinError) else "")
            if field is None:
                self.form.form_errors = [str(error)]
            else:
                field.errors = [str(error)]

    def _field_at_fault(self, path: str) -> Field | None:
        for part in (*self.tables, self.play) if self.shows_tables else (self.play,):
            if path.startswith(part.prefix) and (field := part.field_for(path)):
                return field
        return self[path] if path.startswith(("points.", "hands.")) and path in self.form else None

    def _numbers(self, prefix: str, names: Iterable[str]) -> Json:
        typed = {name: self[prefix + name].data for name in names}
        return {name: value for name, value in typed.items() if value is not None}


def flatten(data: Json, prefix: str = "") -> dict[str, str]:
    """A round's JSON as the form's fields."""
    values = {}
    for key, value in data.items():
        if key == "cards":
            values[prefix + key] = json.dumps(value)
        elif key == "tables":
            values |= flatten({str(n): play for n, play in enumerate(value)}, f"{prefix}{key}.")
        elif isinstance(value, dict):
            values |= flatten(value, f"{prefix}{key}.")
        elif value is not False:
            values[f"{prefix}{key}"] = str(value)
    return values


def _round_fields(way: Way) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "correction": BooleanField(_("A correction: it moves the totals, and nobody wins it"))
    }
    labels = {"runs": _("Cards in runs"), "sets": _("Cards in sets"), "deadwood": _("Deadwood")}
    for seat, name in enumerate(way.players):
        fields[f"points.{seat}"] = WholeNumberField(_("%(name)s's points", name=name))
        fields |= {f"hands.{seat}.{n}": WholeNumberField(label) for n, label in labels.items()}
    return fields
