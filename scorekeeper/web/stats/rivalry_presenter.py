"""Head to head, and the lists of who has met whom."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.i18n import _, ngettext
from scorekeeper.store.games.lineups import read_lineup, write_lineup
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.statistics.earlier_wins import earlier_wins
from scorekeeper.store.statistics.player_totals import PlayerStats, stats_by_player
from scorekeeper.store.statistics.rivalries import Rivalry, most_played, rivalry
from scorekeeper.store.statistics.selection import Results
from scorekeeper.web.common.charts import Chart, line_chart
from scorekeeper.wording.figures import figure, signed

from .figure_presenter import NO_FIGURE, Figure, FigureRow, rate, scoring_note, side_name

MAX_RIVALRIES = 20


class HeadToHead(NamedTuple):
    lineup: str
    names: list[str]
    headline: list[int]
    """Each side's games won, or its points if no game has ended, as in a running tally."""
    note: str
    rows: list[FigureRow]
    chart: Chart | None
    chart_figures: str


class Meeting(NamedTuple):
    lineup: str
    names: list[str]
    wins: list[int]


def top_lineups(results: Results, group_id: int, dates: Dates) -> list[str]:
    """Of two sides, the most played first."""
    games = most_played(results, MAX_RIVALRIES)
    for (winner, loser), wins in _earlier_wins(results, group_id, dates).items():
        games[write_lineup([[winner], [loser]])] += wins
    return [lineup for lineup, _games in games.most_common(MAX_RIVALRIES)]


def has_met(results: Results, lineup: str) -> bool:
    """`lineup` can be any text from an address."""
    is_plain = lineup.count("|") == 1 and not lineup.strip("0123456789,|")
    return is_plain and bool(results.matching(lineup=lineup).sums(["lineup"], []))


def head_to_head(
    results: Results, group_id: int, lineup: str, dates: Dates, names: Mapping[int, str]
) -> HeadToHead:
    rivals = rivalry(results.connection, group_id, lineup, dates)
    players = stats_by_player(results.matching(lineup=lineup))
    # A side's players share its games and points, so the first speaks for all.
    sides = [players.get(side[0], PlayerStats(Counter(), {})) for side in rivals.sides]
    wins = [side.counts["won"] + before for side, before in zip(sides, rivals.earlier, strict=True)]
    points = [sum(sums["points"] for sums in side.by_scoring.values()) for side in sides]
    # The level is where the lead began: zero would flatten the line after an earlier record.
    chart = line_chart([rivals.leads], rivals.leads[:1]) if rivals.streak else None
    return HeadToHead(
        lineup,
        [side_name(side, names) for side in rivals.sides],
        wins if any(wins) else points,
        _earlier_note(*rivals.earlier) if any(wins) else _("Points"),
        _rows(rivals, sides, wins),
        chart,
        _chart_figures(rivals, chart) if chart else "",
    )


def meetings(
    results: Results, group_id: int, player_id: int, dates: Dates, names: Mapping[int, str]
) -> list[Meeting]:
    """One player's lineups of two sides, the most played first. That player's side leads."""
    wins: dict[str, Counter[str]] = defaultdict(Counter)
    own = results.matching(player_id=player_id)
    for (lineup,), sums in own.sums(["lineup"], ["won", "finished"]).items():
        if len(read_lineup(lineup)) == 2:
            wins[lineup].update(won=sums["won"], lost=sums["finished"] - sums["won"])
    for (winner, loser), count in _earlier_wins(results, group_id, dates).items():
        if player_id in (winner, loser):
            outcome = "won" if winner == player_id else "lost"
            wins[write_lineup([[winner], [loser]])][outcome] += count
    found = []
    for lineup, games in sorted(wins.items(), key=lambda item: (-item[1].total(), item[0])):
        sides = sorted(read_lineup(lineup), key=lambda side: player_id not in side)
        named = [side_name(side, names) for side in sides]
        found.append(Meeting(lineup, named, [games["won"], games["lost"]]))
    return found


def _earlier_wins(results: Results, group_id: int, dates: Dates) -> dict[tuple[int, int], int]:
    return {} if any(dates) else earlier_wins(results.connection, group_id)


def _rows(rivals: Rivalry, sides: list[PlayerStats], wins: list[int]) -> list[FigureRow]:
    rows = [FigureRow(_("Games won"), [rate(won, sum(wins)) for won in wins])] if any(wins) else []
    played = sides[0].by_scoring
    for scoring in played:
        points = [Figure(figure(side.by_scoring[scoring]["points"])) for side in sides]
        rows.append(FigureRow(_("Points"), points, scoring_note(scoring, played)))
    if rivals.streak:
        holder, length = rivals.streak
        current = [Figure(figure(length) if side == holder else NO_FIGURE) for side in rivals.sides]
        rows.append(FigureRow(_("Current streak"), current))
        rows.append(FigureRow(_("Longest streak"), [Figure(figure(n)) for n in rivals.longest]))
    return rows


def _earlier_note(first: int, second: int) -> str:
    if not first and not second:
        return ""
    return ngettext(
        "With their earlier record of %(num)s game to %(other)s.",
        "With their earlier record of %(num)s games to %(other)s.",
        first,
        other=second,
    )


def _chart_figures(rivals: Rivalry, chart: Chart) -> str:
    leads = ", ".join(f"{step}: {signed(rivals.leads[step])}" for step in chart.steps[1:])
    return _("The lead after game %(games_and_leads)s.", games_and_leads=leads)
