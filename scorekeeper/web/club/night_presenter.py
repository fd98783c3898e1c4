"""What pages, the board and printouts show of a night."""

from collections.abc import Sequence
from typing import NamedTuple

from babel.lists import format_list

from scorekeeper.gin.game import Game
from scorekeeper.gin.names import fold
from scorekeeper.gin.nights.pairing import Pairing
from scorekeeper.gin.nights.standings import leaders
from scorekeeper.i18n import _, current_locale, ngettext, pgettext
from scorekeeper.services.submissions import digest
from scorekeeper.store.club.stored_night import StoredNight, Table
from scorekeeper.web.money.amount_field import currency_of_this_group
from scorekeeper.wording.rule_words import rules_in_brief


class ShownSeat(NamedTuple):
    name: str
    total: int
    has_won: bool


class ShownTable(NamedTuple):
    number: int
    uid: str
    seats: list[ShownSeat]
    state: str
    is_over: bool
    has_begun: bool


class ShownSitting(NamedTuple):
    number: int
    tables: list[ShownTable]
    bye: str
    """A sentence, or empty."""


class ShownRank(NamedTuple):
    place: int
    player_id: int
    name: str
    wins: int
    losses: int
    difference: int
    remark: str


class NightPage:
    def __init__(self, night: StoredNight, club: str) -> None:
        self.night, self.club = night, club

    @property
    def version(self) -> str:
        """Changes with anything that is shown."""
        return digest(repr(self.night), self.club)

    @property
    def title(self) -> str:
        return self.club or _("Club night")

    @property
    def rules(self) -> str:
        return " · ".join(
            rules_in_brief(Game(("", ""), self.night.rules), currency_of_this_group())
        )

    @property
    def current(self) -> ShownSitting:
        return self.sitting(self.night.sitting)

    @property
    def sitting_numbers(self) -> list[int]:
        return sorted({self.night.sitting, *(table.sitting for table in self.night.tables)})

    @property
    def sittings(self) -> list[ShownSitting]:
        return [self.sitting(number) for number in self.sitting_numbers]

    def sitting(self, number: int) -> ShownSitting:
        bye = ""
        if player_id := self.night.byes.get(number):
            bye = _(
                "%(name)s has a bye, which counts as a win.", name=self.night.name_of(player_id)
            )
        return ShownSitting(number, list(map(self._table, self.night.tables_of(number))), bye)

    @property
    def unfinished(self) -> list[ShownSitting]:
        """Each sitting that has tables still in play, with only those."""
        sittings = (
            sitting._replace(tables=[table for table in sitting.tables if not table.is_over])
            for sitting in self.sittings
        )
        return [sitting for sitting in sittings if sitting.tables]

    @property
    def sitting_is_over(self) -> bool:
        return all(table.is_over for table in self.night.current_tables)

    @property
    def sitting_has_begun(self) -> bool:
        return any(table.has_begun for table in self.night.current_tables)

    @property
    def waiting(self) -> str:
        """A sentence about those who arrived after this sitting was seated, or empty."""
        night = self.night
        names = [night.name_of(id_) for id_ in night.without_table if id_ != night.current_bye]
        if not names or night.is_closed:
            return ""
        return ngettext(
            "%(names)s joins at the next sitting.",
            "%(names)s join at the next sitting.",
            len(names),
            names=listed(names),
        )

    @property
    def extra_table(self) -> str:
        """The label of the button that seats two who are idle, or empty."""
        names = [self.night.name_of(id_) for id_ in self.night.without_table]
        if len(names) < 2:
            return ""
        return _("Seat %(first)s and %(second)s now", first=names[0], second=names[1])

    @property
    def all_have_met(self) -> bool:
        night, here = self.night, set(self.night.present)
        met = {frozenset(pair) for sitting in night.sittings for pair in sitting.pairs}
        pairs = len(here) * (len(here) - 1) // 2
        return pairs > 0 and sum(pair <= here for pair in met) == pairs

    @property
    def pairing(self) -> str:
        return pairing_titles()[self.night.pairing]

    @property
    def standings(self) -> list[ShownRank]:
        return [
            ShownRank(
                rank.place,
                rank.player,
                self.night.name_of(rank.player),
                rank.wins,
                rank.losses,
                rank.difference,
                self._remark(rank.player, rank.byes),
            )
            for rank in self.night.standings
        ]

    @property
    def outcome(self) -> str:
        names = [self.night.name_of(id_) for id_ in leaders(self.night.standings)]
        if not names:
            return _("No game was finished, so the night has no winner.")
        if len(names) == 1:
            return _("%(name)s wins the night.", name=names[0])
        return _("%(names)s share the win.", names=listed(names))

    def by_name(self, *, has_left: bool) -> list[tuple[int, str]]:
        players = self.night.players.items()
        chosen = [(id_, player.name) for id_, player in players if player.has_left == has_left]
        return sorted(chosen, key=lambda player: fold(player[1]))

    def whereabouts(self, player_id: int) -> str:
        name = self.night.name_of(player_id)
        if table := self.night.table_of(player_id):
            return _("%(name)s, you are at table %(number)d.", name=name, number=table.number)
        if player_id == self.night.current_bye:
            return _("%(name)s, you have a bye this sitting. It counts as a win.", name=name)
        if self.night.players[player_id].has_left:
            return _("%(name)s, you are marked as gone. To play on, tell the organiser.", name=name)
        return _("%(name)s, you join at the next sitting.", name=name)

    def _table(self, table: Table) -> ShownTable:
        seats = [
            ShownSeat(self.night.name_of(id_), table.totals[seat], seat == table.winner)
            for seat, id_ in enumerate(table.player_ids)
        ]
        state = _state(table, night_is_closed=self.night.is_closed)
        return ShownTable(table.number, table.uid, seats, state, table.is_over, table.has_begun)

    def _remark(self, player_id: int, byes: int) -> str:
        remarks = []
        if byes:
            remarks.append(ngettext("%(num)d bye", "%(num)d byes", byes))
        if self.night.players[player_id].has_left:
            remarks.append(pgettext("a player who went home", "left"))
        return " · ".join(remarks)


def pairing_titles() -> dict[Pairing, str]:
    return {
        Pairing.EVERYONE: _("Everyone meets everyone"),
        Pairing.WINNERS: _("Winners meet winners"),
    }


def listed(names: Sequence[str]) -> str:
    return format_list(names, locale=current_locale())


def _state(table: Table, *, night_is_closed: bool) -> str:
    if table.abandoned:
        return pgettext("a table's game", "Abandoned")
    if table.winner is not None:
        return pgettext("a table's game", "Finished")
    if night_is_closed:
        return pgettext("a table's game", "Unfinished")
    if table.has_begun:
        return _("Round %(number)d", number=table.rounds + 1)
    return pgettext("a table's game", "Not begun")
