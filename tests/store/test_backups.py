import datetime
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from random import Random
from urllib.parse import quote

import pytest

from scorekeeper.errors import ScorekeeperError
from scorekeeper.settings import Settings
from scorekeeper.store.database.backups import back_up, keep_daily_copy, restore
from scorekeeper.store.database.connection import Database, sqlite_url
from scorekeeper.store.database.copies import open_read_only
from scorekeeper.store.database.schema import check_sqlite, open_database
from tests.faults.players import Player, playing, saved
from tests.store.contents import TODAY, add_season, all_rows, checked_rounds, rows_of, sqlite_file
from tests.support.client import Client
from tests.support.forked import ForkedServer
from tests.support.phone import Phone, gin
from tests.support.servers import wait_until

pytestmark = pytest.mark.both_databases


def backup_of(settings, path):
    with closing(open_database(settings)) as database:
        back_up(database, path)
    return path


def test_backups_taken_during_writes_restore(settings, tmp_path):
    add_season(settings)
    taken = {}
    with ForkedServer(settings) as server:
        players = [Player(Client(server.port).start_game()) for _ in range(3)]
        with playing(players):
            for number in range(4):
                goal = saved(players) + 3
                wait_until(lambda goal=goal: saved(players) >= goal)
                confirmed = [len(player.confirmed) for player in players]
                taken[backup_of(settings, tmp_path / f"backup-{number}")] = confirmed
    for backup, confirmed in taken.items():
        restore(fresh := Settings(tmp_path / f"from-{backup.name}"), backup)
        with closing(open_database(fresh)) as database:
            rounds = checked_rounds(database)
        assert len(rounds) == 25 + 3
        for player, count in zip(players, confirmed, strict=True):
            assert rounds[player.uid] == player.confirmed[: max(count, len(rounds[player.uid]))]


def test_a_backup_moves_from_sqlite_to_postgres_and_back(
    make_app, sqlite_settings, postgres, tmp_path
):
    secrets = [add_season(sqlite_settings, seed=seed) for seed in (1, 2)]
    phone = Phone(make_app(sqlite_settings))
    phone.start("Zoë", "李小龍", save_as="Lake rules")
    phone.play(gin(0, 10))
    phone.upload(b"Ann,Bob\n9,0\n0,12\n")
    rows = all_rows(sqlite_settings)
    assert all(rows[table] for table in ("groups", "players", "games", "rounds", "imports"))

    hosted = Settings(tmp_path / "hosted", postgres.new_database())
    restore(hosted, backup_of(sqlite_settings, tmp_path / "from-sqlite"))
    assert all_rows(hosted) == rows
    restore(home := Settings(tmp_path / "home"), backup_of(hosted, tmp_path / "from-postgres"))
    assert all_rows(home) == rows

    for moved in (hosted, home):
        other = Phone(make_app(moved))
        assert [other.open(f"/g/{secret}/stats").status for secret in secrets] == [200, 200]
        assert other.open(phone.home).totals == [35, 0]
        assert other.play(gin(1, 1)).totals == [35, 26]
        # New rows must not be given the ids of restored ones.
        assert other.start("Cy", "Dee", save_as="Train rules").status == 200
        add_season(moved, games=1)


def test_restore_keeps_what_it_replaces(settings, tmp_path):
    add_season(settings, games=3)
    earlier, backup = all_rows(settings), backup_of(settings, tmp_path / "backup")
    add_season(settings, games=2)
    later = all_rows(settings)
    kept = restore(settings, backup)
    assert all_rows(settings) == earlier
    restore(settings, kept)
    assert all_rows(settings) == later


def test_restore_refuses_while_a_server_runs_and_not_once_it_is_killed(settings, tmp_path):
    backup = backup_of(settings, tmp_path / "backup")
    with ForkedServer(settings) as server:
        player = Player(Client(server.port).start_game())
        with pytest.raises(ScorekeeperError, match=r"A server is using the database\. Stop it"):
            restore(settings, backup)
        player.save_round()
    kept = restore(settings, backup)
    assert all_rows(settings)["groups"] == []
    with closing(Database(sqlite_url(kept))) as database:
        assert checked_rounds(database) == {player.uid: player.confirmed}


def test_restore_refuses_while_an_app_has_served_nobody_yet(settings, make_app, tmp_path):
    backup = backup_of(settings, tmp_path / "backup")
    make_app(settings)
    with pytest.raises(ScorekeeperError, match="A server is using the database"):
        restore(settings, backup)


def test_restore_replaces_a_damaged_database_and_keeps_it(sqlite_settings, tmp_path):
    add_season(sqlite_settings, games=3)
    rows, backup = all_rows(sqlite_settings), backup_of(sqlite_settings, tmp_path / "backup")
    sqlite_file(sqlite_settings).write_bytes(b"ruined" * 999)
    assert restore(sqlite_settings, backup).read_bytes() == b"ruined" * 999
    assert all_rows(sqlite_settings) == rows


def test_restore_is_not_spoilt_by_the_log_of_a_deleted_database(sqlite_settings, tmp_path):
    add_season(sqlite_settings, games=3)
    rows, backup = all_rows(sqlite_settings), backup_of(sqlite_settings, tmp_path / "backup")
    with ForkedServer(sqlite_settings) as server:
        Client(server.port).start_game()
    sqlite_file(sqlite_settings).unlink()
    assert restore(sqlite_settings, backup) is None
    assert all_rows(sqlite_settings) == rows


def test_restore_checks_the_copy_first(settings, tmp_path):
    add_season(settings, games=3)
    rows, backup = all_rows(settings), backup_of(settings, tmp_path / "backup")
    good = backup.read_bytes()

    def changed_by(statement):
        backup.write_bytes(good)
        with closing(sqlite3.connect(backup)) as connection:
            connection.executescript(statement)
        return backup.read_bytes()

    for data, message in [
        (b"", "is empty"),
        (b'{"format": 1, "games": []}', "is damaged"),
        (good[:-5000], "is damaged"),
        (changed_by("UPDATE alembic_version SET version_num = '9000'"), "newer version"),
        (changed_by("DROP TABLE alembic_version"), "not a database of this app"),
        (changed_by("DROP TABLE results"), "is damaged"),
        (changed_by("DELETE FROM players"), "is damaged"),
        (changed_by("UPDATE rounds SET data = '{'"), "is damaged"),
    ]:
        backup.write_bytes(data)
        with pytest.raises(ScorekeeperError, match=message):
            restore(settings, backup)
        assert backup.read_bytes() == data
    assert all_rows(settings) == rows
    assert not list(settings.data_dir.glob("backups/*"))


def test_a_backup_with_junk_in_it_restores_or_is_refused_clearly(sqlite_settings, tmp_path):
    add_season(sqlite_settings, games=10)
    backup = backup_of(sqlite_settings, tmp_path / "backup")
    good, random, refusals = backup.read_bytes(), Random(1), []
    # Most of a small database is empty space, where junk does no harm.
    in_use = [index for index, byte in enumerate(good[:-30]) if byte]
    for _ in range(80):
        at = random.choice(random.choice((range(8192), in_use)))
        backup.write_bytes(good[:at] + random.randbytes(30) + good[at + 30 :])
        try:
            restore(sqlite_settings, backup)
        except ScorekeeperError as error:
            refusals.append(str(error))
    assert len(refusals) >= 10
    assert all(message.endswith("Try another backup.") for message in refusals)
    assert len(all_rows(sqlite_settings)["games"]) == 10


def test_the_server_keeps_a_copy_of_each_of_the_last_seven_days(sqlite_settings):
    days = [TODAY + datetime.timedelta(n) for n in range(9)]
    folder = sqlite_settings.folder("backups")
    (folder / "mine.sqlite3").touch()
    with closing(open_database(sqlite_settings)) as database:
        for day in days:
            add_season(sqlite_settings, games=1)
            keep_daily_copy(database, sqlite_settings, day)
        that_morning = rows_of(database)
        add_season(sqlite_settings, games=1)
        keep_daily_copy(database, sqlite_settings, days[-1])
    names = [f"daily-{day}.sqlite3" for day in days[2:]]
    assert sorted(path.name for path in folder.iterdir()) == [*names, "mine.sqlite3"]
    restore(sqlite_settings, folder / names[-1])
    assert all_rows(sqlite_settings) == that_morning


def test_damage_does_not_push_out_the_good_copies(sqlite_settings):
    add_season(sqlite_settings)
    with closing(open_database(sqlite_settings)) as database:
        database.engine.dispose()
        database.file.write_bytes(database.file.read_bytes()[:-20_000] + b"\xff" * 20_000)
        with pytest.raises(ScorekeeperError, match="damaged"):
            keep_daily_copy(database, sqlite_settings, TODAY)
    assert not list(sqlite_settings.data_dir.glob("backups/*"))


def test_a_backup_on_a_windows_share_opens(sqlite_settings, tmp_path):
    class SharePath(PureWindowsPath):
        """As \\\\tmp\\folder\\file, which Linux finds again as //tmp/folder/file."""

        def absolute(self):
            return self

        def as_uri(self):
            return f"file:{quote(self.as_posix())}"

    add_season(sqlite_settings, games=3)
    backup = backup_of(sqlite_settings, tmp_path / "José's #1 100%.backup")
    with closing(open_read_only(SharePath(f"/{backup}"))) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (3,)


def test_a_file_that_cannot_be_opened_is_not_called_damaged(tmp_path):
    with pytest.raises(ScorekeeperError, match=r"^Cannot open"):
        check_sqlite(tmp_path / "on-a-share-that-went-away", "")


def test_a_restore_keeps_a_link_that_was_replaced_since(settings, make_app, tmp_path):
    app = make_app(settings)
    phone = Phone(app)
    phone.start()
    old = phone.home
    backup_of(settings, tmp_path / "gin.backup")
    phone.open(f"{old}replace-link")
    phone.press("Replace")
    app.extensions["database"].close()
    restore(settings, tmp_path / "gin.backup")
    visitor = Phone(make_app(settings))
    assert visitor.open(f"{old}games").status == 404
    assert "Ann" in visitor.open(f"{phone.home}games").text


def test_another_installs_group_keeps_its_own_link(sqlite_settings, make_app, tmp_path):
    phones = [Phone(make_app(own)) for own in (sqlite_settings, Settings(tmp_path / "other"))]
    for phone in phones:
        phone.start()
        with phone.client.application.extensions["database"].writing() as connection:
            connection.exec_driver_sql("UPDATE groups SET created_at = 1")
        phone.client.application.extensions["database"].close()
    backup_of(Settings(tmp_path / "other"), tmp_path / "gin.backup")
    restore(sqlite_settings, tmp_path / "gin.backup")
    visitor = Phone(make_app(sqlite_settings))
    assert [visitor.open(f"{phone.home}games").status for phone in phones] == [404, 200]
