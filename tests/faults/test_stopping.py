"""How the server ends: by a fault, by Ctrl+C, or when it is told to."""

import signal
import socket
from contextlib import suppress

from tests.support.client import Client
from tests.support.servers import APP_IN_A_TERMINAL, Server, app_after


def test_a_server_that_stops_for_a_fault_exits_with_status_1(sqlite_settings):
    faulty = app_after("""
        from waitress.server import BaseWSGIServer
        BaseWSGIServer.handle_accept = lambda server: 1 / 0
    """)
    with Server(sqlite_settings, faulty) as server:
        with suppress(ConnectionError):
            socket.create_connection(("127.0.0.1", server.port)).close()
        assert server.process.wait(30) == 1
    assert "ZeroDivisionError" in server.output
    assert server.output.endswith("scorekeeper: The server stopped because of the error above.\n")


def test_ctrl_c_stops_it_with_status_0(sqlite_settings):
    with Server(sqlite_settings, APP_IN_A_TERMINAL) as server:
        assert Client(server.port).request("/health").text == "ok"
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0


def test_stopping_lets_the_daily_copy_finish(sqlite_settings):
    slow_disk = app_after("""
        import time
        from scorekeeper.store.database import backups
        copy = backups.copy_sqlite
        backups.copy_sqlite = lambda *files: (time.sleep(1), copy(*files))
    """)
    with Server(sqlite_settings, slow_disk) as server:
        assert Client(server.port).request("/health").text == "ok"
        server.process.terminate()
        assert server.process.wait(30) == 0
    assert len(list(sqlite_settings.data_dir.glob("backups/daily-*.sqlite3"))) == 1
    assert "WARNING" not in server.output
