"""Filling a database, and looking at what it holds."""

import datetime
import json
from contextlib import closing
from dataclasses import replace
from operator import itemgetter

from sqlalchemy import select

from scorekeeper.files.demo import demo_season
from scorekeeper.services.transfer.importing import import_reading
from scorekeeper.store import groups
from scorekeeper.store.database.schema import open_database
from scorekeeper.store.games.game_rows import load_game, summary_columns
from scorekeeper.store.models import Base
from scorekeeper.store.models.games import GameRow, ResultRow, RoundRow
from scorekeeper.store.statistics.result_rows import result_rows

TODAY = datetime.date(2026, 3, 14)
_ADDED_UP = (
    *("rounds", "opening", "points", "half_stakes_won", "showdowns", "gins", "knocks"),
    *("knocks_held", "knock_total", "undercuts", "rounds_won", "points_in_rounds_won"),
)


def sqlite_file(settings):
    return settings.data_dir / "scorekeeper.sqlite3"


def add_season(settings, games=25, seed=1):
    """A new group with games of every way of play. Returns its secret."""
    with closing(open_database(settings)) as database:
        with database.writing() as connection:
            group = groups.make_group(connection)
        import_reading(database, group.id, "season", demo_season(games, seed, TODAY))
    return group.secret


def rows_of(database):
    """Every row, by table, in a form that compares across kinds of database."""
    with database.reading() as connection:
        return {
            table.name: sorted(connection.execute(select(table)).all(), key=repr)
            for table in Base.metadata.sorted_tables
        }


def all_rows(settings):
    with closing(open_database(settings)) as database:
        return rows_of(database)


def checked_rounds(database):
    """Each game's round keys in order, by uid. Fails unless its summaries follow from them."""
    with database.reading() as connection:
        games = connection.execute(select(GameRow)).all()
        return {row.uid: _checked(connection, row) for row in games}


def _checked(connection, row):
    loaded = load_game(connection, row.group_id, row.uid)
    whole = replace(loaded, rounds=loaded.rounds.without_checkpoint())
    positions = connection.scalars(select(RoundRow.position).filter_by(game_id=row.id))
    assert sorted(positions) == list(range(1, whole.rounds.count + 1))
    derived = json.loads(json.dumps(summary_columns(whole)))
    del derived["checkpoint"]
    assert {name: getattr(row, name) for name in derived} == derived
    assert loaded.sheet_end.standing == whole.sheet.standing
    results = connection.execute(select(ResultRow).filter_by(game_id=row.id))
    assert _by_evening(result._asdict() for result in results) == _by_evening(result_rows(whole))
    return [round_.key for round_ in whole.rounds]


def _by_evening(results):
    """A tally's evening is stored in several rows, cut wherever a checkpoint has stood."""
    joined = {}
    for result in sorted(results, key=itemgetter("first_round")):
        evening = joined.setdefault((result["player_id"], result["date"]), result)
        if evening is not result:
            for name in _ADDED_UP:
                evening[name] += result.pop(name)
            best = max(evening["best_round"] or 0, result.pop("best_round") or 0)
            evening["best_round"] = best or None
            del result["first_round"]
            assert result.items() <= evening.items()
    return joined
