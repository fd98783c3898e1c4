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


class Figure(NamedTuple):
    value: str
    basis: str = ""
    """What the figure was counted over, so that a small sample is seen to be small."""


class FigureRow(NamedTuple):
    label: str
    figures: list[Figure]
    scoring: str = ""
    """The kind of scoring, which is named only if the group has more than classic scoring."""


def side_name(side: Side, names: Mapping[int, str]) -> str:
    return " & ".join(names[player_id] for player_id in side)


def percent(part: int, whole: int) -> str:
    return format_percent(part / whole, locale=current_locale()) if whole else NO_FIGURE


def rate(part: int, whole: int, basis: Callable[[int, int], str] | None = None) -> Figure:
    if not whole:
        return Figure(NO_FIGURE)
    words = basis(part, whole) if basis else _("%(part)s of %(whole)s", part=part, whole=whole)
    return Figure(percent(part, whole), words)


def scoring_note(scoring: str, played: Mapping[str, object]) -> str:
    return "" if list(played) == [Scoring.CLASSIC] else str(_SCORINGS[Scoring(scoring)])


def player_rows(stats: PlayerStats) -> list[FigureRow]:
    counts = stats.counts
    showdowns, knocks = counts["showdowns"], counts["knocks"]
    over_knocks = ngettext("over %(num)s knock", "over %(num)s knocks", knocks)
    figures = {
        _("Games won"): rate(counts["won"], counts["finished"], _of_games),
        _("Gins"): rate(counts["gins"], showdowns, _of_rounds),
        _("Knocks"): rate(knocks, showdowns, _of_rounds),
        _("Knocks that held"): rate(counts["knocks_held"], knocks, _of_knocks),
        _("Average knock count"): _average(counts["knock_total"], knocks, over_knocks),
        _("Undercuts made"): Figure(figure(counts["undercuts"])),
        _("Undercuts suffered"): Figure(figure(knocks - counts["knocks_held"])),
    }
    rows = [FigureRow(label, [shown]) for label, shown in figures.items()]
    for scoring, sums in stats.by_scoring.items():
        note, won = scoring_note(scoring, stats.by_scoring), sums["rounds_won"]
        over_rounds = ngettext("over %(num)s round", "over %(num)s rounds", won)
        average = _average(sums["points_in_rounds_won"], won, over_rounds)
        rows.append(FigureRow(_("Points for each round won"), [average], note))
        rows.append(FigureRow(_("Points"), [Figure(figure(sums["points"]))], note))
    return [*rows, FigureRow(_("Shutouts"), [Figure(figure(counts["shutouts"]))])]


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


def _average(total: int, count: int, basis: str) -> Figure:
    if not count:
        return Figure(NO_FIGURE)
    return Figure(format_decimal(total / count, "#,##0.0", locale=current_locale()), basis)


def _of_games(part: int, whole: int) -> str:
    return ngettext("%(part)s of %(num)s game", "%(part)s of %(num)s games", whole, part=part)


def _of_rounds(part: int, whole: int) -> str:
    return ngettext("%(part)s of %(num)s round", "%(part)s of %(num)s rounds", whole, part=part)


def _of_knocks(part: int, whole: int) -> str:
    return ngettext("%(part)s of %(num)s knock", "%(part)s of %(num)s knocks", whole, part=part)
