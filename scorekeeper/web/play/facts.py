"""What the play screen is told about a game. static/play/types.js describes the same shapes."""

from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.sheet import Standing
from scorekeeper.gin.stakes import has_stake
from scorekeeper.i18n import _
from scorekeeper.store.club.night_reading import open_table_of
from scorekeeper.store.database.connection import now
from scorekeeper.store.games import change_log
from scorekeeper.store.games.change_log import Change
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.games.succession import reopened_before, successor_of
from scorekeeper.store.money import nets_on_its_evening
from scorekeeper.store.players import player_names
from scorekeeper.store.statistics.milestones import earned_by
from scorekeeper.store.statistics.rivalries import wins_by_side
from scorekeeper.wording.result_words import describe_feat

_HISTORY = 40
_SHORT_GAME = 200
_LOG_AFTER_RESTORE = 200


class Held(NamedTuple):
    """What a phone has of a long game, and so need not be sent."""

    revision: int | None = None
    skipped: int = 0
    """How many first rounds the phone stores apart. If one changed, the whole game is sent."""
    wants_all: bool = False
    last_change: str = ""
    """The last change that it saw, which a restored database may not know."""


def game_facts(connection: Connection, saved: SavedGame, held: Held) -> Json:
    undo = change_log.undoable(connection, saved, _HISTORY, of_any_deal=True)
    redo = change_log.redoable(connection, saved, _HISTORY, of_any_deal=True)
    went_back = _went_back(connection, saved, held)
    table = open_table_of(connection, saved.id) if saved.date_is_set else None
    successor = successor_of(connection, saved)
    if went_back:
        held = Held(wants_all=True)
    return {
        **saved.facts,
        **_rounds(connection, saved, held),
        "uid": saved.uid,
        "id": saved.file_id,
        "stamps": {
            "origin": saved.origin,
            "details": saved.detail_stamps,
            "latest": saved.last_stamp,
        },
        "revision": saved.revision,
        "recent": change_log.last_keys(connection, saved, _HISTORY),
        "log": _log(connection, saved) if went_back else None,
        "date_is_set": saved.date_is_set,
        "players": saved.players,
        "player_uids": saved.player_uids,
        "deleted": saved.deleted_at is not None,
        "history": {
            "undo": [_change(change) for change in reversed(undo)],
            "redo": [_change(change) for change in reversed(redo)],
            "more": len(undo) == _HISTORY,
        },
        "next": successor and successor.uid,
        "next_is_alike": bool(successor and successor.is_alike),
        "next_is_earlier": bool(successor and successor.is_earlier),
        "table": table and table._asdict(),
        "reopened": reopened_before(connection, saved),
        "wins": _games_won(connection, saved),
        "evening_nets": nets_on_its_evening(connection, saved)
        if has_stake(saved.setup.rules)
        else None,
        "earned": _earned(connection, saved),
        "now": now(),
    }


def _earned(connection: Connection, saved: SavedGame) -> str:
    feat = earned_by(connection, saved)
    if (
        feat
        and feat != saved.feat
        and len(player_names(connection, saved.group_id)) > len(saved.players)
    ):
        # In a larger group, the feat is true only of these players' games against each other.
        return _("Head to head: %(line)s", line=describe_feat(feat))
    return describe_feat(feat)


def _games_won(connection: Connection, saved: SavedGame) -> Json:
    """Count the games that each side has won against the same opponents."""

    def between(dates: Dates) -> list[int]:
        by_side = wins_by_side(connection, saved.group_id, saved.lineup, dates)
        return [by_side[side] for side in saved.sides]

    date = saved.facts["date"]
    return {"evening": between(Dates(date, date)) if date else [], "all_time": between(Dates())}


def standing_facts(standing: Standing) -> Json:
    columns = [column._asdict() for column in standing.columns]
    return standing._asdict() | {"columns": columns, "seating": standing.seating._asdict()}


def _went_back(connection: Connection, saved: SavedGame, held: Held) -> bool:
    if held.last_change in ("", saved.last_change):
        return False
    known = change_log.change_by_key(connection, saved, held.last_change)
    return known is None or known.kind == change_log.Kind.RECEIPT


def _log(connection: Connection, saved: SavedGame) -> list[Json]:
    """From this log, a phone works out where its own history and the server's parted."""
    changes = change_log.list_changes(connection, saved, 0, _LOG_AFTER_RESTORE)
    return [_change(change) for change in changes]


def _rounds(connection: Connection, saved: SavedGame, held: Held) -> Json:
    """Return the rounds after the `skipped` ones, which the phone has or `start` stands for."""
    skipped, start, end = 0, None, saved.sheet_end
    if held == Held() and end.start.entered > _SHORT_GAME:
        skipped, start = end.start.entered, standing_facts(end.start)
    elif not held.wants_all and held.revision is not None and held.revision <= saved.revision:
        unchanged = change_log.rounds_unchanged_since(connection, saved, held.revision)
        skipped = unchanged if unchanged >= held.skipped else 0
    sent = saved.rounds.after(skipped)
    return {"skipped": skipped, "start": start, "rounds": [round_._asdict() for round_ in sent]}


def _change(change: Change) -> Json:
    return {
        "key": change.key,
        "at": change.at,
        "round_key": change.round_key,
        "position": change.position,
        "after_key": change.after_key,
        "old": change.old,
        "new": change.new,
    }
