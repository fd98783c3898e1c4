"""The round of a game that a count is for, and the ways back to it."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote, urlencode

from flask import url_for

from scorekeeper.codec.shapes import Json, as_list, as_object
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.web.play.round_form import flatten

from .entered_round import DAMAGED, EnteredRound

# Counting does not affect these parts of a round, so they are passed back unchanged.
_PASSED_ON = ("seating", "entered")


class Link(NamedTuple):
    plain: str
    with_script: str


@dataclass(frozen=True)
class RoundInGame:
    saved: SavedGame
    data: Json
    """The round so far: one table's, or a partnership's with both."""
    table: int
    position: int
    after: str
    key: str | None = None
    """The key of the saved round that is being corrected."""
    given_seats: tuple[int, ...] = ()

    @property
    def seats(self) -> tuple[int, ...]:
        """Who plays: the seats in the address, those that have a count, or the proposed ones."""
        proposed = self.saved.sheet_end.seating.tables[self.table]
        entered = self._read(self._play)
        with_counts = {*entered.deadwood, entered.by} - {None}
        playing = tuple(seat for seat in self.saved.setup.way.seats if seat in with_counts)
        for seats in (self.given_seats, playing):
            if len(seats) == len(proposed) and set(seats) <= set(self.saved.setup.way.seats):
                return seats
        return proposed

    @property
    def entered(self) -> EnteredRound:
        entered = self._read(self._play).at_table(self.seats)
        if entered.upcard is None and self.position > self.saved.rounds.count:
            return replace(entered, upcard=self.saved.setup.deal.upcards.get(self.table))
        return entered

    @property
    def place(self) -> dict[str, object]:
        """The place is fixed when the page opens, in case another phone enters the round."""
        return {"after": self.after, "position": self.position, "table": self.table}

    @property
    def back(self) -> Link:
        return self._link(url_for("game.show", uid=self.saved.uid), "")

    def link_with(self, merged: EnteredRound) -> Link:
        codec = self.saved.codec
        plain = merged.write(codec)
        whole = _passed_on(self._play) | plain
        if self._tables:
            plain = self._among_tables(plain, [self._read(t).write(codec) for t in self._tables])
            whole = _passed_on(self.data) | self._among_tables(whole, self._tables)
        query = urlencode(self.place | flatten(plain))
        carried = quote(json.dumps(whole, separators=(",", ":")), safe="")
        return self._link(f"{self._plain_form()}?{query}", f"/counted/{carried}")

    @property
    def _tables(self) -> list[Json]:
        if self.data.get("outcome") != "tables":
            return []
        tables = as_list(self.data.get("tables"), Message("A round"))
        if len(tables) != len(self.saved.sheet_end.seating.tables):
            raise GinError(DAMAGED)
        return [as_object(table, Message("A table")) for table in tables]

    @property
    def _play(self) -> Json:
        return self._tables[self.table] if self._tables else self.data

    def _read(self, play: Json) -> EnteredRound:
        return EnteredRound.read(play, self.saved.codec)

    def _among_tables(self, play: Json, tables: list[Json]) -> Json:
        plays = [play if table == self.table else other for table, other in enumerate(tables)]
        return {"outcome": "tables", "tables": plays}

    def _plain_form(self) -> str:
        if self.key:
            return url_for("rounds.edit", uid=self.saved.uid, key=self.key)
        return url_for("rounds.new", uid=self.saved.uid)

    def _link(self, plain: str, fragment_tail: str) -> Link:
        # The play screen, which always gives the seats, knows nothing of a correction that
        # began on the plain form. It would take the count for a new round.
        if self.key and not self.given_seats:
            return Link(plain, plain)
        return Link(plain, f"{url_for('screen.show')}#{self.saved.uid}{fragment_tail}")


def _passed_on(data: Json) -> Json:
    return {key: data[key] for key in _PASSED_ON if key in data}
