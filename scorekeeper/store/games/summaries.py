"""The columns of a game's row that lists read. They are derived, and written with each change."""

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.names import fold_for_search

from .lineups import write_side
from .stored_game import StoredGame
from .tallies import last_evening


def summary_columns(stored: StoredGame) -> Json:
    game, standing = stored.setup, stored.sheet_end.standing
    winner = None if stored.facts["abandoned"] else standing.winner
    winners = None
    if winner is not None and stored.deleted_at is None:
        winners = write_side(stored.sides[winner])
    return stored.rounds.cache_columns(stored.sheet_end) | {
        "unfinished": not stored.is_over,
        "is_tally": game.rules.is_running_tally,
        "folded_note": fold_for_search(stored.facts["note"]),
        "way": game.way.name,
        "variants": " ".join(game.variants),
        "lineup": stored.lineup,
        "winners": winners,
        "summary": {
            "sides": game.way.sides,
            "totals": list(zip(*(column.totals for column in standing.columns), strict=True)),
            "winner": winner,
            "rounds": standing.entered,
            "final_only": stored.sheet_end.is_final_score_only,
            "feat": stored.feat,
            "unknown": stored.sheet_end.unknown_sides,
            "last": last_evening(stored),
        },
    }


def columns_of_unscorable(stored: StoredGame, summary: Json) -> Json:
    """Lists show the last known summary. They must not score the game, nor lead a phone to it."""
    missing = {"final_only": False, "feat": None, "unknown": [], "last": stored.facts["date"]}
    return {
        "summary": missing | summary,
        "checkpoint": None,
        "unfinished": False,
        "is_tally": False,
        "variants": "",
    }
