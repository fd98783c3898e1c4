"""The server under a low limit on open files, such as macOS's default of 256."""

import socket
from contextlib import ExitStack

import pytest

from tests.support.client import Client
from tests.support.servers import Server, app_after, run_command, wait_until

pytest.importorskip("resource")

PHONES = 300


def limited_to(current, allowed):
    limits = (current, allowed)
    return app_after(f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, {limits})")


def connect_phones(server, stack):
    for _ in range(PHONES):
        stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))


def test_it_raises_the_limit_where_it_may(sqlite_settings):
    with Server(sqlite_settings, limited_to(256, 1024)) as server, ExitStack() as phones:
        connect_phones(server, phones)
        assert Client(server.port).request("/health").text == "ok"
    assert "WARNING" not in server.output


def test_where_it_may_not_the_phones_that_are_in_play_on(sqlite_settings):
    with Server(sqlite_settings, limited_to(256, 256)) as server:
        early = Client(server.port)
        assert early.request("/health").text == "ok"
        with ExitStack() as phones:
            connect_phones(server, phones)
            wait_until(lambda: "reached the connection limit" in server.output)
            assert early.request("/new", accept="text/html").status == 200
        assert Client(server.port).request("/health").text == "ok"
    assert server.output.count("WARNING") == 1
    assert "Traceback" not in server.output


def test_too_low_a_limit_gets_one_line(sqlite_settings):
    serve = ("serve", "--host", "127.0.0.1", "--port", 0)
    finished = run_command(sqlite_settings, *serve, command=limited_to(64, 64))
    message = "The system lets the app open only 64 files. Raise that to 256 or more."
    assert (finished.returncode, finished.stderr) == (1, f"scorekeeper: {message}\n")
