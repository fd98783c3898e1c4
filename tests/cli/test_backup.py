import os
from pathlib import Path

import pytest

from scorekeeper.settings import Settings
from tests.store.contents import add_season, all_rows, sqlite_file

pytestmark = pytest.mark.both_databases


def test_backup_and_restore_bring_back_every_link(command, settings, tmp_path):
    for seed in (1, 2):
        add_season(settings, games=2, seed=seed)
    listed = command(settings, "groups").out
    assert "keep it private" in command(settings, "backup", tmp_path / "gin.backup").out
    assert os.name == "nt" or (tmp_path / "gin.backup").stat().st_mode & 0o077 == 0
    command(settings, "groups", "--new")
    restored = command(settings, "restore", tmp_path / "gin.backup")
    assert command(settings, "groups").out == listed
    assert Path(restored.out.strip().partition(" is kept in ")[2]).is_file()


def test_backup_refuses_what_it_must_not_or_cannot_write(command, sqlite_settings, tmp_path):
    add_season(sqlite_settings, games=1)
    rows = all_rows(sqlite_settings)
    for target, message in [
        (sqlite_file(sqlite_settings), "That is the database itself."),
        (tmp_path, "is not a plain file."),
        (tmp_path / "no/such/folder", "No such file or directory."),
        (tmp_path / ("long" * 99), "name too long"),
    ]:
        assert message in command(sqlite_settings, "backup", target).refusal
    assert all_rows(sqlite_settings) == rows


def test_a_mistyped_data_folder_does_not_give_an_empty_backup(command, tmp_path):
    finished = command(Settings(tmp_path / "typo"), "backup", tmp_path / "gin.backup")
    assert "There is no database to back up" in finished.refusal
    assert not (tmp_path / "gin.backup").exists()


def test_restore_refusals_are_one_line(command, sqlite_settings, make_app, tmp_path):
    backup = tmp_path / "gin.backup"
    assert "There is no file" in command(sqlite_settings, "restore", backup).refusal
    command(sqlite_settings, "backup", backup)
    make_app(sqlite_settings)
    assert "A server is using the database" in command(sqlite_settings, "restore", backup).refusal
