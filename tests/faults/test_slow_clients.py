"""Phones that stop halfway through a download or an upload hold up nobody else."""

import json
import socket
import sqlite3
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest

from scorekeeper.services.transfer import exporting
from tests.store.contents import add_season, sqlite_file
from tests.support.client import Client
from tests.support.servers import Server, app_after, wait_until

MORE_THAN_THE_THREADS = 14
PADDING = 20 * 2**20
# Blank space makes an export, and one more page, larger than all the buffers on the way.
LARGE_REPLIES = f"""
from itertools import chain
from scorekeeper import server
from scorekeeper.services.transfer import exporting

def padding():
    return (" " * 2**20 for _ in range({PADDING} // 2**20))

def create_app(settings, create=server.create_app):
    app = create(settings)
    app.add_url_rule("/large", view_func=padding)
    return app

group_file = exporting.group_file
exporting.group_file = lambda *arguments: chain(padding(), group_file(*arguments))
server.create_app = create_app
"""


def send(port, request):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", port))
    connection.sendall(request.encode())
    return connection


def start_download(port, path):
    connection = send(port, f"GET {path} HTTP/1.1\r\nHost: gin.test\r\n\r\n")
    assert connection.recv(12) == b"HTTP/1.1 200"
    return connection


def a_snapshot_is_held(settings):
    """SQLite cannot empty its log while a reader still needs what came before it."""
    add_season(settings, games=1)
    with closing(sqlite3.connect(sqlite_file(settings), timeout=10)) as connection:
        busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return bool(busy)


@pytest.mark.parametrize("path", ["/g/{secret}/export.json", "/large"])
def test_stalled_downloads_hold_no_thread_and_no_snapshot(sqlite_settings, path):
    secret = add_season(sqlite_settings, games=3)
    with Server(sqlite_settings, app_after(LARGE_REPLIES)) as server, ExitStack() as stalled:
        for _ in range(MORE_THAN_THE_THREADS):
            stalled.enter_context(start_download(server.port, path.format(secret=secret)))
        client = Client(server.port)
        assert client.request("/health").text == "ok"
        assert not a_snapshot_is_held(sqlite_settings)
        whole = client.request(f"/g/{secret}/export.json")
        assert int(whole.headers["Content-Length"]) == len(whole.text) > PADDING
        assert len(json.loads(whole.text)["games"]) == 3


@pytest.mark.parametrize(
    "sent", ["", f"\r\n{'x' * 600_000}"], ids=["in the headers", "in the file"]
)
def test_stalled_uploads_hold_no_thread(sqlite_settings, sent):
    secret = add_season(sqlite_settings, games=1)
    head = f"POST /g/{secret}/import HTTP/1.1\r\nHost: gin.test\r\nContent-Length: 9000000\r\n"
    with Server(sqlite_settings) as server, ExitStack() as stalled:
        for _ in range(MORE_THAN_THE_THREADS):
            stalled.enter_context(send(server.port, head + sent))
        assert Client(server.port).request("/health").text == "ok"


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="needs Linux")
def test_a_download_that_stays_stalled_is_dropped_with_its_file(sqlite_settings):
    secret = add_season(sqlite_settings, games=1)
    impatient = app_after(f"{LARGE_REPLIES}server._STALLED_SECONDS = 2")
    with Server(sqlite_settings, impatient) as server:
        process = psutil.Process(server.process.pid)
        with start_download(server.port, f"/g/{secret}/export.json"):
            while_stalled = process.num_fds()
            wait_until(lambda: len(process.net_connections()) == 1)
            wait_until(lambda: process.num_fds() <= while_stalled - 2)
    assert "Traceback" not in server.output


def test_exports_beyond_the_limit_are_asked_to_try_again(make_app, sqlite_settings, monkeypatch):
    path = f"/g/{add_season(sqlite_settings, games=1)}/export.json"
    app, may_finish = make_app(sqlite_settings), threading.Event()

    def slow_file(*_):
        assert may_finish.wait(30)
        yield "{}"

    monkeypatch.setattr(exporting, "group_file", slow_file)
    count = exporting.MAX_EXPORTS_IN_PROGRESS + 1
    with ThreadPoolExecutor(count) as pool:
        asked = [pool.submit(app.test_client().get, path) for _ in range(count)]
        (refused,) = wait_until(lambda: [future.result() for future in asked if future.done()])
        may_finish.set()
    assert (refused.status_code, "busy with other exports" in refused.text) == (503, True)
    assert [future.result().status_code for future in asked].count(200) == count - 1
    assert app.test_client().get(path).status_code == 200


def test_with_no_room_for_it_a_large_export_gives_a_message(make_app, sqlite_settings, monkeypatch):
    path = f"/g/{add_season(sqlite_settings, games=1)}/export.json"
    client = make_app(sqlite_settings).test_client()
    monkeypatch.setattr(tempfile, "tempdir", str(sqlite_settings.data_dir / "missing"))
    assert len(client.get(path).json["games"]) == 1
    monkeypatch.setattr(exporting, "group_file", lambda *_: [" " * PADDING])
    reply = client.get(path)
    assert (reply.status_code, "takes no writing" in reply.text) == (503, True)
