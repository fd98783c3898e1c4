"""What the Stats page and its printout show."""

from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.store.games.listing import Dates, has_points_from_paper
from scorekeeper.store.games.saved_game import read_lineup
from scorekeeper.store.players import first_couple, list_players, player_names
from scorekeeper.store.statistics.best_figures import best_figures
from scorekeeper.store.statistics.player_totals import Stats, stats_by_player, stats_of
from scorekeeper.store.statistics.selection import select_results
from scorekeeper.web.common.standing import Standing, standing_of

from . import rivalry_presenter as rivalries
from .figure_presenter import FigureRow, ShownRecord, player_rows, shown_record, side_name
from .rivalry_presenter import HeadToHead


class Overview(NamedTuple):
    stats: Stats
    names: dict[int, str]
    head_to_head: HeadToHead | None
    other_rivalries: dict[str, list[str]]
    """The names of the two sides, by lineup."""
    records: list[ShownRecord]
    standing: Standing | None
    """The head of the ranking, as Games has it."""

    @property
    def lineup(self) -> str | None:
        return self.head_to_head.lineup if self.head_to_head else None

    @property
    def needs_ranking(self) -> bool:
        return not self.is_empty and len(self.stats.ranking) > 2

    @property
    def usual_records(self) -> list[ShownRecord]:
        """Return the records of classic scoring, unless the group plays only other scorings."""
        return [best for best in self.records if not best.scoring] or self.records

    @property
    def is_empty(self) -> bool:
        """The page is also empty while the only games have no score yet."""
        has_score = any(player.finished or player.points for player in self.stats.ranking)
        return not has_score and not self.head_to_head


def overview(connection: Connection, group_id: int, dates: Dates, asked_lineup: str) -> Overview:
    results = select_results(connection, group_id, dates)
    names = player_names(connection, group_id)
    lineups = rivalries.top_lineups(results, group_id, dates)
    lineup = next(iter(lineups), None)
    if asked_lineup in lineups or rivalries.has_met(results, asked_lineup):
        lineup = asked_lineup
    rivals = rivalries.head_to_head(results, group_id, lineup, dates, names) if lineup else None
    stats = stats_of(results, group_id, rivalries.earlier_wins_within(results, group_id, dates))
    couple = first_couple(list_players(connection, group_id))
    has_grand_total = not any(dates) and has_points_from_paper(connection, group_id)
    return Overview(
        stats,
        names,
        rivals if rivals and any(rivals.standing.figures) else None,
        {
            other: [side_name(side, names) for side in read_lineup(other)]
            for other in lineups
            if other != lineup
        },
        [shown_record(best, names) for best in best_figures(results)],
        standing_of(stats.ranking, names, couple, has_grand_total=has_grand_total),
    )


def rows_by_player(
    connection: Connection, group_id: int, dates: Dates
) -> dict[int, list[FigureRow]]:
    """Return every player's figures for the printout, which cannot link to their pages."""
    results = select_results(connection, group_id, dates)
    players = stats_by_player(results, rivalries.earlier_wins_within(results, group_id, dates))
    return {player_id: player_rows(stats) for player_id, stats in players.items()}
