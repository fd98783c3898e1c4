"""Head to head, and the lists of who has met whom."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from babel.dates import format_date

from scorekeeper.i18n import _, current_locale, ngettext
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.saved_game import read_lineup, write_lineup
from scorekeeper.store.statistics.earlier_wins import EarlierWins, earlier_wins
from scorekeeper.store.statistics.player_totals import PlayerStats, stats_by_player
from scorekeeper.store.statistics.rivalries import Rivalry, most_played, rivalry
from scorekeeper.store.statistics.selection import Results
from scorekeeper.web.common.standing import Standing

from .figure_presenter import scoring_note, side_name

MAX_RIVALRIES = 20


class ComparedLine(NamedTuple):
    label: str
    amounts: list[int]
    scoring: str = ""
    has_bar: bool = True

    @property
    def share(self) -> int:
        """Return the first side's share of the wins, in percent."""
        first, second = (max(amount, 0) for amount in self.amounts)
        return round(100 * first / (first + second)) if first + second else 50


class Month(NamedTuple):
    initial: str
    title: str
    wins: list[int]


class HeadToHead(NamedTuple):
    lineup: str
    standing: Standing
    earlier_note: str
    lines: list[ComparedLine]
    months: list[Month]

    @property
    def most_in_a_month(self) -> int:
        return max(wins for month in self.months for wins in month.wins)


class Meeting(NamedTuple):
    lineup: str
    names: list[str]
    wins: list[int]


def top_lineups(results: Results, group_id: int, dates: Dates) -> list[str]:
    """Return the lineups of two sides, the most played first."""
    games = most_played(results, MAX_RIVALRIES)
    for (winner, loser), wins in earlier_wins_within(results, group_id, dates).items():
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
    # A side's players share its games and points, so the first player's figures stand for all.
    sides = [players.get(side[0], PlayerStats(Counter(), {})) for side in rivals.sides]
    wins = [side.counts["won"] + before for side, before in zip(sides, rivals.earlier, strict=True)]
    points = [sum(sums["points"] for sums in side.by_scoring.values()) for side in sides]
    named = [side_name(side, names) for side in rivals.sides]
    standing = Standing(named, wins) if any(wins) else Standing(named, points, is_points=True)
    lines = _lines(rivals, players)
    return HeadToHead(lineup, standing, _earlier_note(*rivals.earlier), lines, _months(rivals))


def meetings(
    results: Results, group_id: int, player_id: int, dates: Dates, names: Mapping[int, str]
) -> list[Meeting]:
    """Return a player's lineups of two sides, most played first, with their own side first."""
    wins: dict[str, Counter[str]] = defaultdict(Counter)
    own = results.matching(player_id=player_id)
    for (lineup,), sums in own.sums(["lineup"], ["won", "finished"]).items():
        if len(read_lineup(lineup)) == 2:
            wins[lineup].update(won=sums["won"], lost=sums["finished"] - sums["won"])
    for (winner, loser), count in earlier_wins_within(results, group_id, dates).items():
        if player_id in (winner, loser):
            outcome = "won" if winner == player_id else "lost"
            wins[write_lineup([[winner], [loser]])][outcome] += count
    found = []
    for lineup, games in sorted(wins.items(), key=lambda item: (-item[1].total(), item[0])):
        sides = sorted(read_lineup(lineup), key=lambda side: player_id not in side)
        named = [side_name(side, names) for side in sides]
        found.append(Meeting(lineup, named, [games["won"], games["lost"]]))
    return found


def earlier_wins_within(results: Results, group_id: int, dates: Dates) -> EarlierWins:
    return {} if any(dates) else earlier_wins(results.connection, group_id)


def _lines(rivals: Rivalry, players: Mapping[int, PlayerStats]) -> list[ComparedLine]:
    """A line that is zero for both is left out."""
    if not players:
        return []
    firsts, lines = [players[side[0]] for side in rivals.sides], []
    played = firsts[0].by_scoring
    for scoring in played:
        for label, name in ((_("Points"), "points"), (_("Final tallies"), "final_tally")):
            amounts = [first.by_scoring[scoring][name] for first in firsts]
            lines.append(ComparedLine(label, amounts, scoring_note(scoring, played)))
    for label, name in ((_("Gins"), "gins"), (_("Undercuts"), "undercuts")):
        own = [sum(players[id_].counts[name] for id_ in side) for side in rivals.sides]
        lines.append(ComparedLine(label, own))
    # One win is no streak.
    if max(rivals.longest) > 1:
        lines.append(ComparedLine(_("Longest streak"), rivals.longest, has_bar=False))
    if rivals.streak and rivals.streak[1] > 1:
        holder, length = rivals.streak
        current = [length if side == holder else 0 for side in rivals.sides]
        lines.append(ComparedLine(_("Current streak"), current, has_bar=False))
    return [line for line in lines if any(line.amounts)]


def _months(rivals: Rivalry) -> list[Month]:
    """Return the twelve months up to the last game, if more than one of them has a game."""
    if not rivals.by_month:
        return []
    year, month = map(int, max(rivals.by_month).split("-"))
    last, locale = 12 * year + month - 1, current_locale()
    months = []
    for count in range(max(last - 11, 12), last + 1):
        day = datetime.date(count // 12, count % 12 + 1, 1)
        wins = rivals.by_month.get(day.isoformat()[:7], [0, 0])
        months.append(
            Month(format_date(day, "LLLLL", locale), format_date(day, "LLLL y", locale), wins)
        )
    return months if sum(any(month.wins) for month in months) > 1 else []


def _earlier_note(first: int, second: int) -> str:
    if not first and not second:
        return ""
    return ngettext(
        "With %(num)s game to %(other)s won on paper.",
        "With %(num)s games to %(other)s won on paper.",
        first,
        other=second,
    )
