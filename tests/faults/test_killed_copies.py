"""A backup or restore that is killed leaves no large file full of links behind."""

import os
import signal

import pytest

from scorekeeper.store.database.connection import DAY, now
from scorekeeper.store.database.copies import remove_abandoned_files, scratch_file
from scorekeeper.store.database.schema import open_database
from tests.store.contents import add_season, all_rows
from tests.support.servers import app_after, run_command

pytestmark = [
    pytest.mark.skipif(os.name == "nt", reason="needs signals"),
    pytest.mark.both_databases,
]


def signalled_before_it_finishes(number):
    """Each copy is synced to disk just before it takes its name."""
    return app_after(f"import os, signal; os.fsync = lambda _: signal.raise_signal({int(number)})")


def leftovers(folder):
    return list(folder.rglob(".partial-*"))


@pytest.mark.slow
@pytest.mark.parametrize("action", ["backup", "restore"])
def test_a_terminated_command_cleans_up_and_a_killed_one_is_cleaned_up(settings, tmp_path, action):
    add_season(settings, games=2)
    backup = tmp_path / "gin.backup"
    assert run_command(settings, "backup", backup).returncode == 0
    add_season(settings, games=1)
    rows, contents = all_rows(settings), backup.read_bytes()

    terminated = signalled_before_it_finishes(signal.SIGTERM)
    assert run_command(settings, action, backup, command=terminated).returncode == 143
    assert not leftovers(tmp_path)

    killed = signalled_before_it_finishes(signal.SIGKILL)
    assert run_command(settings, action, backup, command=killed).returncode == -signal.SIGKILL
    assert leftovers(tmp_path)
    assert backup.read_bytes() == contents
    if action == "backup":
        assert run_command(settings, "backup", tmp_path / "next.backup").returncode == 0
    else:
        open_database(settings).close()
    assert not leftovers(tmp_path)
    assert all_rows(settings) == rows


def test_a_copy_that_is_being_written_is_left_alone(sqlite_settings):
    with scratch_file(sqlite_settings.folder("backups")) as scratch:
        open_database(sqlite_settings).close()
        assert run_command(sqlite_settings, "groups").returncode == 0
        assert scratch.exists()


def test_without_a_lock_only_an_old_copy_of_this_apps_is_removed(tmp_path):
    for name, file, age in [
        (".partial-killed", "copy", 2 * DAY),
        (".partial-running", "copy", 0),
        (".partial-download", "film.mp4", 2 * DAY),
    ]:
        (tmp_path / name).mkdir()
        (tmp_path / name / file).touch()
        os.utime(tmp_path / name, (now() - age, now() - age))
    remove_abandoned_files(tmp_path)
    assert {path.name for path in leftovers(tmp_path)} == {".partial-running", ".partial-download"}
