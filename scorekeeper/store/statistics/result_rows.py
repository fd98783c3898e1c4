"""Each player's figures in one game, which the statistics add up. Written with each change."""

from collections.abc import Sequence

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.columns import is_shutout, sum_by_side
from scorekeeper.gin.play_counts import PlayCounts, count_plays
from scorekeeper.gin.sheet import Sheet
from scorekeeper.gin.stakes import Balance, winnings
from scorekeeper.store.games.evenings import Run, runs_since_checkpoint
from scorekeeper.store.games.saved_game import SavedGame


def result_rows(saved: SavedGame) -> list[Json]:
    """For a running tally, these are only the rows since its checkpoint."""
    if saved.deleted_at is not None:
        return []
    sheet, opening = saved.sheet_end, saved.setup.opening_totals
    if saved.setup.rules.is_running_tally:
        return [row for run in runs_since_checkpoint(saved) for row in _rows_of_run(saved, run)]
    rows = _rows(saved, saved.rounds.play_counts(sheet), saved.balance)
    for seat, row in enumerate(rows):
        side = sheet.game.way.side_of[seat]
        row["points"] = 0 if side in sheet.unknown_sides else opening[side] + row["points"]
    return rows


def _rows_of_run(tally: SavedGame, run: Run) -> list[Json]:
    way = tally.setup.way
    nothing = (0,) * len(way.sides)
    points = sum_by_side(nothing, *(line.score.points for line in run.lines))
    rows = _rows(tally, count_plays(way, run.lines), tally.balance and Balance(points, nothing))
    opening = tally.setup.opening_totals if run.first_round == 1 else nothing
    own = {"date": run.evening, "first_round": run.first_round, "rounds": len(run.lines)}
    return [row | own | {"opening": opening[way.side_of[seat]]} for seat, row in enumerate(rows)]


def _rows(saved: SavedGame, counts: Sequence[PlayCounts], balance: Balance | None) -> list[Json]:
    way = saved.setup.way
    shared = {
        "group_id": saved.group_id,
        "lineup": saved.lineup,
        "scoring": way.rules.scoring.value,
        "game_id": saved.id,
        "import_id": saved.import_id,
        "date": saved.facts["date"],
        "first_round": 0,
        "rounds": saved.sheet_end.standing.entered,
        "opening": 0,
    }
    money = _money_columns(saved, balance)
    return [
        shared
        | {"player_id": saved.player_ids[seat], "points": own.points}
        | _outcome_columns(saved, way.side_of[seat], own)
        | _round_columns(saved.sheet_end, own)
        | money[seat]
        for seat, own in enumerate(counts)
    ]


def _outcome_columns(saved: SavedGame, side: int, counts: PlayCounts) -> Json:
    game, standing = saved.setup, saved.sheet_end.standing
    finished = standing.winner is not None and not saved.facts["abandoned"]
    finals = saved.sheet_end.finals if finished else None
    won = finished and side == standing.winner
    shutouts = [c for c in standing.columns if c.winner == side and is_shutout(c)]
    # A game's length counts as a record only if it ran from zero to the target, round by round.
    is_race = game.rules.round_limit is None and not any(game.opening_totals)
    has_length = won and is_race and not saved.sheet_end.is_final_score_only
    return {
        "finished": int(finished),
        "won": int(won),
        "final_tally": finals[side] if finals and side not in saved.sheet_end.unknown_sides else 0,
        "shutouts": len(shutouts) if finished and not saved.sheet_end.unknown_sides else 0,
        "comeback": counts.worst_deficit if won and counts.worst_deficit else None,
        "length": standing.played if has_length else None,
    }


def _round_columns(sheet: Sheet, counts: PlayCounts) -> Json:
    if sheet.is_final_score_only:
        counts = PlayCounts()
    return {
        "showdowns": counts.showdowns,
        "gins": counts.gins,
        "knocks": counts.knocks,
        "knocks_held": counts.knocks_held,
        "knock_total": counts.knock_total,
        "undercuts": counts.undercuts,
        "rounds_won": counts.rounds_won,
        "points_in_rounds_won": counts.points_in_rounds_won,
        "best_round": counts.best_round or None,
    }


def _money_columns(saved: SavedGame, balance: Balance | None) -> list[Json]:
    """Return the columns by seat. A game in play has its stakes, but no winnings."""
    way = saved.setup.way
    nothing = (0,) * len(way.sides)
    game_stake = None if way.rules.is_running_tally else way.rules.game_stake
    return [
        {
            "stake": way.rules.stake or "",
            "game_stake": game_stake or "",
            "half_stakes_won": int(2 * won.points),
            "half_game_stakes_won": int(2 * won.games),
        }
        for won in winnings(way, balance or Balance(nothing, nothing))
    ]
