from contextlib import closing

import pytest
from sqlalchemy import event

from scorekeeper.store.database.schema import open_database
from tests.faults.players import Player, totals_shown
from tests.store.contents import checked_rounds
from tests.support.client import Client
from tests.support.forked import ForkedServer
from tests.support.pages import Page
from tests.support.phone import Phone, change, gin
from tests.support.servers import wait_until

pytestmark = pytest.mark.both_databases


def post_plain_form(client):
    """Bob goes gin, and Ann has 7."""
    _, action, fields = client.page.submission("Save round")
    reply = client.request(action, fields | {"by": 1, "knock": 0, "other": 7}, "text/html")
    return Page(reply.text, action, reply.status)


def send_again(client, page):
    _, action, fields = page.submission("Send it again")
    return client.request(action, fields, "text/html").text


def assert_stored(settings, player, *more_keys):
    with closing(open_database(settings)) as database:
        assert checked_rounds(database) == {player.uid: [*player.confirmed, *more_keys]}


def test_a_disk_that_takes_no_more_keeps_the_entry_until_there_is_room(sqlite_settings):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux, to limit the file sizes of another process")
    with ForkedServer(sqlite_settings) as server:
        player = Player(client := Client(server.port).start_game())
        player.save_round()
        entry = change(round=gin(1, 7))
        client.open(client.game)
        wait_until(lambda: list(sqlite_settings.data_dir.glob("backups/daily-*")))
        room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        log = sqlite_settings.data_dir / "scorekeeper.sqlite3-wal"
        # Part of the next transaction still fits.
        limit = (log.stat().st_size + 6000, room[1])
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)

        message = "The disk that keeps your scores is full, or takes no writing."
        assert client.send(entry) == (503, {"message": message})
        page = post_plain_form(client)
        assert (page.status, message in page.text) == (503, True)
        assert totals_shown(client) == [35, 0]

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
        assert client.send(entry)[1]["accepted"] == [entry["key"]]
        assert "The game has changed on another phone." in send_again(client, page)
        assert totals_shown(client) == [35, 32]
    assert_stored(sqlite_settings, player, entry["round_key"])
    assert "The server cannot write to its disk" in server.output
    assert client.game.split("/")[2] not in server.output


def test_a_full_database_says_so_and_goes_on_once_it_can_grow(make_app, sqlite_settings):
    phone = Phone(app := make_app(sqlite_settings))
    phone.start(way="tally")
    database, most_pages = app.extensions["database"], 1

    @event.listens_for(database.engine, "checkout")
    def limit(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {most_pages}")

    keys = []
    for _ in range(200):
        entry = change(round=gin(0, 5))
        keys.append(entry["round_key"])
        if (reply := phone.send(entry)).status_code != 200:
            break
        phone.open(phone.game)
    assert (reply.status_code, reply.json) == (
        503,
        {"message": "The disk that keeps your scores is full, or takes no writing."},
    )
    assert list(checked_rounds(database).values()) == [keys[:-1]]
    most_pages = 10**6
    assert phone.send(entry).status_code == 200
    assert list(checked_rounds(database).values()) == [keys]


def test_postgres_goes_away_and_returns(postgres, postgres_settings):
    with ForkedServer(postgres_settings) as server:
        player = Player(client := Client(server.port).start_game())
        player.save_round()
        entry = change(round=gin(1, 7))
        client.open(client.game)
        postgres.stop()
        try:
            assert client.send(entry) == (503, {"message": "The database cannot be reached."})
            page = post_plain_form(client)
            assert (page.status, "cannot be reached" in page.text) == (503, True)
            for path in ("/health", "/", client.game, f"{client.game}/poll"):
                assert client.request(path, accept="text/html").status == 503
        finally:
            postgres.start()
        assert client.request("/health").text == "ok"
        assert client.send(entry)[1]["accepted"] == [entry["key"]]
        assert "The game has changed on another phone." in send_again(client, page)
        assert totals_shown(client) == [35, 32]
    assert_stored(postgres_settings, player, entry["round_key"])
    assert "Traceback" not in server.output
    assert client.game.split("/")[2] not in server.output


def test_a_connection_cut_in_the_middle_of_a_save_leaves_nothing_of_it(make_app, postgres_settings):
    phone = Phone(app := make_app(postgres_settings))
    phone.start()
    database = app.extensions["database"]

    @event.listens_for(database.engine, "before_cursor_execute")
    def cut(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO results"):
            cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")

    entry = change(round=gin(0, 5))
    assert phone.send(entry).status_code == 503
    assert list(checked_rounds(database).values()) == [[]]
    event.remove(database.engine, "before_cursor_execute", cut)
    assert phone.send(entry).status_code == 200
    assert list(checked_rounds(database).values()) == [[entry["round_key"]]]
