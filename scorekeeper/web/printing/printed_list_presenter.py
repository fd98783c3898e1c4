"""The printed list of games."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.i18n import _
from scorekeeper.store.games.listing import Filter, ListedGame
from scorekeeper.web.common.language import long_date
from scorekeeper.web.history.list_presenter import GameCard, present_game
from scorekeeper.wording.rule_choices import WAY_CHOICES
from scorekeeper.wording.rule_words import title_of

from .print_access import printout_url


class PrintedDay(NamedTuple):
    date: str
    sheets: str | None
    """The address of the evening's sheets."""
    games: list[tuple[GameCard, str]]
    """Each game, with the title of its way of play."""


def present_days(games: Sequence[ListedGame]) -> list[PrintedDay]:
    """The newest day comes first."""
    days = []
    by_date = sorted(games, key=lambda game: game.date, reverse=True)
    for date, of_the_day in groupby(by_date, key=lambda game: game.date):
        listed = list(of_the_day)
        sheets = printout_url(".evening", uid=listed[0].uid, date=date) if date else None
        cards = [(present_game(game), title_of(game.way, game.variants)) for game in listed]
        days.append(PrintedDay(long_date(date) or _("No date"), sheets, cards))
    return days


def describe_filter(chosen: Filter, names: Mapping[int, str]) -> str:
    sentences = []
    if chosen.player_id and chosen.player_id in names:
        sentences.append(_("With %(name)s.", name=names[chosen.player_id]))
    if chosen.way in WAY_CHOICES:
        sentences.append(_("%(way)s only.", way=WAY_CHOICES[chosen.way].title))
    if chosen.note:
        sentences.append(_("Notes with “%(words)s”.", words=chosen.note))
    return " ".join(sentences)
