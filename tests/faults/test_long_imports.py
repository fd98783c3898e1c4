import json
import os
import signal
import subprocess
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import func, select

from scorekeeper.store import housekeeping
from scorekeeper.store.database.connection import now
from scorekeeper.store.database.schema import open_database
from scorekeeper.store.groups import list_groups
from scorekeeper.store.imports import STALLED_AFTER
from scorekeeper.store.models.games import GameRow
from scorekeeper.store.models.groups import ImportRow
from tests.store.contents import checked_rounds
from tests.support.phone import Phone, gin
from tests.support.servers import APP_IN_A_TERMINAL, environment, wait_until

pytestmark = pytest.mark.both_databases

GAMES = 2500


@contextmanager
def long_import(settings, database, *options):
    """The import's process, from when it has written its first batch."""
    rounds = [{"outcome": "points", "points": {"Cy": 60}}] * 2
    games = [{"players": ["Cy", "Dee"], "rounds": rounds, "note": str(n)} for n in range(GAMES)]
    file = settings.data_dir.parent / "games.json"
    file.write_text(json.dumps({"format": 1, "games": games}))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [*APP_IN_A_TERMINAL, "import", file, *options]
    with subprocess.Popen(command, env=environment(settings), **pipes) as process:
        try:
            wait_until(lambda: written(database) or process.poll() is not None)
            yield process
        finally:
            process.kill()


def written(database):
    with database.connect() as connection:
        return connection.scalar(select(func.max(ImportRow.written))) or 0


def games_shown(database):
    with database.reading() as connection:
        return [group.games for group in list_groups(connection) if not group.deleted_at]


def games_stored(database):
    with database.connect() as connection:
        return connection.scalar(select(func.count(GameRow.id)))


def test_rounds_are_saved_while_a_long_import_is_writing(settings, database, phone):
    phone.start(way="tally")
    seen = set()
    with long_import(settings, database, "--group", phone.home) as process:
        while process.poll() is None:
            phone.play(gin(0, 5))
            shown = games_shown(database)
            if (so_far := written(database)) < GAMES:
                assert shown == [1]
                seen.add(so_far)
        out, err = process.communicate()
    assert len(seen) >= 2, "rounds were saved between its batches"
    assert games_shown(database) == [GAMES + 1]
    assert out.splitlines()[0] == "Imported 2,500 games."
    assert [line.endswith("of 2,500 games") for line in err.splitlines()] == [True, True]


def test_a_killed_import_shows_nothing_and_is_cleared(make_app, sqlite_settings, monkeypatch):
    phone = Phone(app := make_app(sqlite_settings))
    phone.start()
    database = app.extensions["database"]
    with long_import(sqlite_settings, database, "--group", phone.home) as process:
        process.kill()
    housekeeping.clear_out(database)
    assert (games_shown(database), games_stored(database) > 1) == ([1], True)
    assert "Cy" not in phone.open(f"{phone.home}players").text
    monkeypatch.setattr(housekeeping, "now", lambda: now() + STALLED_AFTER + 1)
    housekeeping.clear_out(database)
    assert list(checked_rounds(database).values()) == [[]]


def test_a_killed_import_can_be_run_again_at_once(make_app, sqlite_settings):
    phone = Phone(app := make_app(sqlite_settings))
    phone.start()
    database = app.extensions["database"]
    with long_import(sqlite_settings, database, "--group", phone.home) as process:
        process.kill()
    phone.import_games({"players": ["Cy", "Dee"]})
    assert games_shown(database) == [2]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send one process a Ctrl+C")
def test_ctrl_c_during_an_import_leaves_no_empty_group(sqlite_settings):
    with closing(open_database(sqlite_settings)) as database:
        with long_import(sqlite_settings, database) as process:
            process.send_signal(signal.SIGINT)
            out, err = process.communicate()
        assert (process.returncode, out, "Traceback" in err) == (130, "", False)
        assert games_shown(database) == []
        housekeeping.clear_out(database)
        assert games_stored(database) == 0
