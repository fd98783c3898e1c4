"""What pages, the board and printouts show of a night."""

from collections.abc import Sequence
from typing import NamedTuple

from babel.lists import format_list

from scorekeeper.gin.game import Game
from scorekeeper.gin.names import name_order
from scorekeeper.gin.nights.pairing import Pairing
from scorekeeper.gin.nights.standings import Rank, leaders
from scorekeeper.gin.stakes import are_boxes_played_for
from scorekeeper.i18n import Message, _, current_locale, ngettext, pgettext
from scorekeeper.services.games.deciding import digest
from scorekeeper.store.club.saved_night import SavedNight, Table
from scorekeeper.wording.money_words import describe_stakes
from scorekeeper.wording.rule_words import rules_in_brief

PAIRINGS = {
    Pairing.EVERYONE: Message("Everyone meets everyone"),
    Pairing.WINNERS: Message("Winners meet winners"),
}
_LINES_TO_100, _MOST_LINES = 16, 36


class ShownTable(NamedTuple):
    table: Table
    names: list[str]
    state: str


class ShownSitting(NamedTuple):
    number: int
    tables: list[ShownTable]
    bye: str
    """Sentences about its bye and its walkovers, or empty."""


class ShownRank(NamedTuple):
    rank: Rank
    name: str
    remark: str


class NightPage:
    def __init__(self, night: SavedNight, club: str, currency: str | None = None) -> None:
        self.night, self.club, self.currency = night, club, currency
        self.payments: object = None

    @property
    def version(self) -> str:
        """Return a digest that changes whenever anything shown does."""
        return digest(repr(self.night), self.club, self.payments)

    @property
    def title(self) -> str:
        return self.club or _("Club night")

    @property
    def rules(self) -> str:
        return " · ".join(rules_in_brief(Game(("", ""), self.night.rules), self.currency))

    @property
    def stakes(self) -> str:
        return describe_stakes(self.night.rules, self.currency)

    @property
    def asks_for_boxes(self) -> bool:
        return are_boxes_played_for(self.night.rules)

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
        night, sentences = self.night, []
        if player_id := night.byes.get(number):
            name = night.name_of(player_id)
            sentences.append(_("%(name)s has a bye, which counts as a win.", name=name))
        for name in map(night.name_of, night.walkovers.get(number, [])):
            sentences.append(_("%(name)s has a walkover, which counts as a win.", name=name))
        if sentences and night.is_closed and not night.was_played(number):
            sentences = [_("Nobody played this sitting, so it counts for nothing.")]
        tables = list(map(self._table, night.tables_of(number)))
        return ShownSitting(number, tables, " ".join(sentences))

    @property
    def unfinished(self) -> list[ShownSitting]:
        """Each sitting that has tables still in play, with only those."""
        sittings = (
            sitting._replace(tables=[one for one in sitting.tables if not one.table.is_over])
            for sitting in self.sittings
        )
        return [sitting for sitting in sittings if sitting.tables]

    @property
    def reseated(self) -> list[ShownSitting]:
        """Each table that finished its game although it had been reseated, in its sitting."""
        return [ShownSitting(t.sitting, [self._table(t)], "") for t in self.night.reseated]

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
        taking_part = night.taking_part(night.sitting)
        names = [night.name_of(id_) for id_ in night.present if id_ not in taking_part]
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
        return str(PAIRINGS[self.night.pairing])

    @property
    def standings(self) -> list[ShownRank]:
        return [
            ShownRank(rank, self.night.name_of(rank.player), self._remark(rank.player))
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
        return sorted(chosen, key=lambda player: name_order(player[1]))

    def whereabouts(self, player_id: int) -> str:
        """Say what comes next for one player."""
        night, name = self.night, self.night.name_of(player_id)
        table = night.table_of(player_id)
        if table and not table.is_over:
            opponent = night.name_of(table.opponent_of(player_id))
            return f"{name}: {describe_seat(table.sitting, table.number, opponent)}"
        if night.players[player_id].has_left:
            return _("%(name)s, you are marked as gone. To play on, tell the organiser.", name=name)
        if table:
            return _("%(name)s, your game is over. Wait for the next sitting.", name=name)
        if player_id == night.current_bye:
            return _("%(name)s, you have a bye this sitting. It counts as a win.", name=name)
        if player_id in night.current_walkovers:
            return _("%(name)s, you have a walkover this sitting. It counts as a win.", name=name)
        return _("%(name)s, you join at the next sitting.", name=name)

    def was_reseated(self, player_id: int) -> bool:
        return any(player_id in table.player_ids for table in self.night.reseated)

    def left_unfinished(self, player_id: int) -> list[tuple[str, str]]:
        """Return a uid and words for each of the player's unfinished games of earlier sittings."""
        night = self.night
        return [
            (
                table.uid,
                describe_unfinished(table.sitting, night.name_of(table.opponent_of(player_id))),
            )
            for table in night.tables
            if player_id in table.player_ids and table.sitting < night.sitting and not table.is_over
        ]

    @property
    def deserted(self) -> list[int]:
        """Return the players who have left while their table is unfinished."""
        return [
            id_
            for table in self.night.current_tables
            for id_ in table.player_ids
            if table.winner is None
            and self.night.players[id_].has_left
            and table.opponent_of(id_) in self.night.present
        ]

    def free_players(self, besides: Table) -> list[int]:
        """Return the players with no table, and those whose opponent left before they began."""
        tables = ((self.night.table_of(leaver), leaver) for leaver in self.deserted)
        return self.night.without_table + [
            table.opponent_of(leaver)
            for table, leaver in tables
            if table and table != besides and not table.has_begun
        ]

    @property
    def slip_lines(self) -> int:
        rules = self.night.rules
        to_target = max(_LINES_TO_100, _LINES_TO_100 * (rules.target or 0) // 100)
        return min(rules.round_limit or to_target, _MOST_LINES)

    def _table(self, table: Table) -> ShownTable:
        names = [self.night.name_of(id_) for id_ in table.player_ids]
        return ShownTable(table, names, _state(table, night_is_closed=self.night.is_closed))

    def _remark(self, player_id: int) -> str:
        remarks = []
        if byes := self.night.counted_byes.count(player_id):
            remarks.append(ngettext("%(num)d bye", "%(num)d byes", byes))
        if walkovers := self.night.counted_walkovers.count(player_id):
            remarks.append(ngettext("%(num)d walkover", "%(num)d walkovers", walkovers))
        if self.night.players[player_id].has_left:
            remarks.append(pgettext("a player who went home", "left"))
        return " · ".join(remarks)


def describe_seat(sitting: int, table: int, opponent: str) -> str:
    values = {"sitting": sitting, "table": table, "name": opponent}
    return _("Sitting %(sitting)d, table %(table)d, against %(name)s.", **values)


def describe_unfinished(sitting: int, opponent: str) -> str:
    return _("Unfinished: sitting %(sitting)d, against %(name)s", sitting=sitting, name=opponent)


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
