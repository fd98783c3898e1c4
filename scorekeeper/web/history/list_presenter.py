"""Games as the list and the bin show them, and the filter in a few words."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.i18n import _, ngettext
from scorekeeper.store.database.connection import BIN_DAYS, DAY
from scorekeeper.store.games.listing import Dates, Filter, ListedGame
from scorekeeper.store.players import Player
from scorekeeper.wording.dates import describe_day
from scorekeeper.wording.feat_words import describe_feat
from scorekeeper.wording.figures import totals_of
from scorekeeper.wording.rule_words import title_of

from .filter_form import WAY_TITLES

_MOST_LETTERS_A_SIDE = 14


class SideScore(NamedTuple):
    name: str
    totals: str
    won: bool
    colour: int


class GameCard(NamedTuple):
    uid: str
    facts: list[str]
    """Its date, its way of play and its length."""
    state: str
    """Empty once it has a winner."""
    in_play: bool
    sides: list[SideScore]
    note: str
    remarks: list[str]
    """What sets it apart among an evening's games."""

    @property
    def fits_one_line(self) -> bool:
        widths = [max(map(len, side.name.split())) + len(side.totals) for side in self.sides]
        return len(widths) == 2 and max(widths) <= _MOST_LETTERS_A_SIDE


def present_game(game: ListedGame, couple: Sequence[str] = ()) -> GameCard:
    """A `couple` keep their order and colours, whichever seats they had."""
    in_play = game.winner is None and not game.abandoned
    state = ""
    if game.abandoned:
        state = _("abandoned")
    elif in_play:
        state = _("running tally") if game.is_tally else _("unfinished")
    days = Dates(game.date or game.last_date, game.last_date)
    facts = [describe_dates(days) if any(days) else _("No date"), title_of(game.way, game.variants)]
    if game.rounds is not None:
        facts.append(ngettext("%(num)s round", "%(num)s rounds", game.rounds))
    in_order = list(enumerate(game.sides))
    if game.sides[::-1] == list(couple):
        in_order.reverse()
    sides = [
        SideScore(name, totals_of(game.totals[side]), side == game.winner, colour)
        for colour, (side, name) in enumerate(in_order)
    ]
    is_plain = game.way == "classic" and not game.variants
    remarks = [
        "" if is_plain else title_of(game.way, game.variants),
        state,
        describe_feat(game.feat),
    ]
    return GameCard(game.uid, facts, state, in_play, sides, game.note, list(filter(None, remarks)))


def describe_time_left(game: ListedGame, now: int) -> str:
    """Of a game in the bin."""
    days = math.ceil(BIN_DAYS - (now - (game.deleted_at or now)) / DAY)
    return ngettext("Kept for %(num)s more day", "Kept for %(num)s more days", max(days, 1))


def describe_filter(chosen: Filter, players: Sequence[Player]) -> list[str]:
    parts = []
    if chosen.note:
        parts.append(_("“%(words)s”", words=chosen.note))
    if chosen.player_id:
        names = {player.id: player.name for player in players}
        parts.append(names.get(chosen.player_id) or _("An unknown player"))
    if chosen.way:
        parts.append(str(WAY_TITLES[chosen.way]))
    if any(chosen.dates):
        parts.append(describe_dates(chosen.dates))
    return parts


def describe_dates(dates: Dates) -> str:
    first, last = describe_day(dates.first), describe_day(dates.last)
    if dates.first and dates.first == dates.last:
        return first
    if dates.first and dates.last:
        return _("%(first)s to %(last)s", first=first, last=last)
    if dates.first:
        return _("Since %(date)s", date=first)
    if dates.last:
        return _("Until %(date)s", date=last)
    return _("All time")
