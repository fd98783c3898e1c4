"""Single statistics in words: rates and averages with their counts, and a player's figures."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from babel.numbers import format_decimal, format_percent

from scorekeeper.gin.rules import Scoring
from scorekeeper.i18n import Message, _, current_locale, ngettext
from scorekeeper.store.games.saved_game import Side
from scorekeeper.store.statistics.best_figures import Best
from scorekeeper.store.statistics.player_totals import PlayerStats
from scorekeeper.wording.figures import describe_day, figure

NO_FIGURE = "–"
_SCORINGS = {
    Scoring.CLASSIC: Message("Classic scoring"),
    Scoring.PENALTY: Message("Penalty scoring"),
    Scoring.MELDS: Message("Meld scoring"),
}


class FigureRow(NamedTuple):
    label: str
    value: str
    basis: str = ""
    """What the figure was counted over, so that a small sample is seen to be small."""
    scoring: str = ""
    """The kind of scoring, which is named only if the group has more than classic scoring."""


def side_name(side: Side, names: Mapping[int, str]) -> str:
    return " & ".join(names[player_id] for player_id in side)


def percent(part: int, whole: int) -> str:
    return format_percent(part / whole, locale=current_locale()) if whole else NO_FIGURE


def scoring_note(scoring: str, played: Mapping[str, object]) -> str:
    return "" if list(played) == [Scoring.CLASSIC] else str(_SCORINGS[Scoring(scoring)])


def player_rows(stats: PlayerStats) -> list[FigureRow]:
    counts = stats.counts
    showdowns, knocks = counts["showdowns"], counts["knocks"]
    over_knocks = ngettext("over %(num)s knock", "over %(num)s knocks", knocks)
    rows = [
        _rate(_("Games won"), counts["won"], counts["finished"], _of_games),
        _rate(_("Gins"), counts["gins"], showdowns, _of_rounds),
        _rate(_("Knocks"), knocks, showdowns, _of_rounds),
        _rate(_("Knocks that held"), counts["knocks_held"], knocks, _of_knocks),
        _average(_("Average knock count"), counts["knock_total"], knocks, over_knocks),
        FigureRow(_("Undercuts made"), figure(counts["undercuts"])),
        FigureRow(_("Undercuts suffered"), figure(knocks - counts["knocks_held"])),
    ]
    for scoring, sums in stats.by_scoring.items():
        note, won = scoring_note(scoring, stats.by_scoring), sums["rounds_won"]
        basis = ngettext("over %(num)s round", "over %(num)s rounds", won)
        average = _average(_("Points for each round won"), sums["points_in_rounds_won"], won, basis)
        rows.append(average._replace(scoring=note))
        rows.append(FigureRow(_("Points"), figure(sums["points"]), scoring=note))
    return [*rows, FigureRow(_("Shutouts"), figure(counts["shutouts"]))]


class ShownRecord(NamedTuple):
    title: str
    scoring: str
    holder: str
    when: str
    uid: str


def shown_record(best: Best, names: Mapping[int, str]) -> ShownRecord:
    if best.name == "best_round":
        title = ngettext(
            "Biggest round: %(num)s point", "Biggest round: %(num)s points", best.value
        )
    elif best.name == "comeback":
        title = ngettext(
            "Biggest comeback: %(num)s point behind",
            "Biggest comeback: %(num)s points behind",
            best.value,
        )
    else:
        title = ngettext(
            "Shortest game: %(num)s round", "Shortest game: %(num)s rounds", best.value
        )
    scoring = scoring_note(best.scoring, {best.scoring: best})
    when = describe_day(best.date)
    return ShownRecord(title, scoring, side_name(best.holder, names), when, best.uid)


def _rate(label: str, part: int, whole: int, basis: Callable[[int, int], str]) -> FigureRow:
    return FigureRow(label, percent(part, whole), basis(part, whole) if whole else "")


def _average(label: str, total: int, count: int, basis: str) -> FigureRow:
    if not count:
        return FigureRow(label, NO_FIGURE)
    return FigureRow(label, format_decimal(total / count, "#,##0.0", current_locale()), basis)


def _of_games(part: int, whole: int) -> str:
    return ngettext("%(part)s of %(num)s game", "%(part)s of %(num)s games", whole, part=part)


def _of_rounds(part: int, whole: int) -> str:
    return ngettext("%(part)s of %(num)s round", "%(part)s of %(num)s rounds", whole, part=part)


def _of_knocks(part: int, whole: int) -> str:
    return ngettext("%(part)s of %(num)s knock", "%(part)s of %(num)s knocks", whole, part=part)
