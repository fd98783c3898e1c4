"""The printed list of games, and the standings that head it or an evening."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from scorekeeper.gin.stakes import nets
from scorekeeper.i18n import _
from scorekeeper.store.games.listing import Dates, Filter, ListedGame
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.web.common.language import long_date
from scorekeeper.web.setup.choices import WAY_CHOICES
from scorekeeper.wording.dates import describe_day
from scorekeeper.wording.figures import figure
from scorekeeper.wording.money_words import format_money
from scorekeeper.wording.rule_words import title_of


class PrintedSide(NamedTuple):
    name: str
    totals: str
    has_won: bool


class PrintedGame(NamedTuple):
    way: str
    sides: list[PrintedSide]
    state: str
    note: str


class PrintedDay(NamedTuple):
    date: str
    uid: str | None
    """Of any of its games, if they make an evening."""
    games: list[PrintedGame]


class EveningPlayer(NamedTuple):
    name: str
    won: int
    lost: int
    net: str


def present_days(games: Sequence[ListedGame]) -> list[PrintedDay]:
    """The newest first."""
    days = []
    by_date = sorted(games, key=lambda game: game.date, reverse=True)
    for date, of_the_day in groupby(by_date, key=lambda game: game.date):
        listed = list(of_the_day)
        uid = listed[0].uid if date else None
        days.append(PrintedDay(long_date(date) or _("No date"), uid, list(map(_game, listed))))
    return days


def describe_dates(dates: Dates) -> str:
    first, last = describe_day(dates.first), describe_day(dates.last)
    if dates.first and dates.first == dates.last:
        return first
    if dates.first and dates.last:
        return _("%(first)s to %(last)s", first=first, last=last)
    if dates.first:
        return _("Since %(date)s", date=first)
    return _("Until %(date)s", date=last) if dates.last else _("All time")


def describe_filter(chosen: Filter, names: Mapping[int, str]) -> str:
    sentences = []
    if chosen.player_id and chosen.player_id in names:
        sentences.append(_("With %(name)s.", name=names[chosen.player_id]))
    if chosen.way in WAY_CHOICES:
        sentences.append(_("%(way)s only.", way=WAY_CHOICES[chosen.way].title))
    if chosen.note:
        sentences.append(_("Notes with “%(words)s”.", words=chosen.note))
    return " ".join(sentences)


def present_evening(games: Sequence[StoredGame], currency: str | None) -> list[EveningPlayer]:
    """Over the games that were played to their end, with the most wins first."""
    won, lost = Counter[str](), Counter[str]()
    gained: dict[str, Decimal] = {}
    for stored in games:
        way, winner = stored.game.way, stored.sheet.standing.winner
        if winner is None or stored.facts["abandoned"]:
            continue
        for seat, name in enumerate(way.players):
            (won if way.side_of[seat] == winner else lost)[name] += 1
        for seat, net in enumerate(nets(way, stored.sheet.balance) or []):
            gained[way.players[seat]] = gained.get(way.players[seat], Decimal(0)) + net
    players = [
        EveningPlayer(name, won[name], lost[name], _net(gained.get(name), currency))
        for name in won + lost
    ]
    return sorted(players, key=lambda player: (-player.won, player.lost, player.name))


def _net(amount: Decimal | None, currency: str | None) -> str:
    if amount is None:
        return ""
    return f"+{format_money(amount, currency)}" if amount > 0 else format_money(amount, currency)


def _game(game: ListedGame) -> PrintedGame:
    sides = [
        PrintedSide(name, " · ".join(map(figure, game.totals[side])), side == game.winner)
        for side, name in enumerate(game.sides)
    ]
    state = ""
    if game.winner is None:
        state = _("abandoned") if game.abandoned else _("in play")
    return PrintedGame(title_of(game.way, game.variants), sides, state, game.note)
