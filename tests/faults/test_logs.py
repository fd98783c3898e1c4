import logging
import re
from contextlib import closing

from scorekeeper.logs import RepeatedWarnings, keep_links_out_of
from scorekeeper.store.database.schema import open_database
from tests.support.client import Client
from tests.support.forked import ForkedServer


def execute(settings, statement):
    with closing(open_database(settings)) as database, database.writing() as connection:
        connection.exec_driver_sql(statement)


def test_errors_are_logged_without_links(settings):
    with ForkedServer(settings) as server:
        client = Client(server.port).start_game()
        home, secret = client.game[:26], client.game[3:25]
        share = client.request(f"{client.game}/share", accept="text/html").text
        watch = re.search(r'href="(/w/[^"]+)"', share)[1]
        execute(settings, "UPDATE games SET rules = '7'")
        for path in (client.game, watch):
            reply = client.request(path, accept="text/html")
            assert (reply.status, "Traceback" in reply.text) == (500, False)
        assert client.request(f"{home}export.json").status == 500
        execute(settings, "ALTER TABLE groups RENAME COLUMN secret TO other")
        assert client.request(home).status >= 500
    assert "Exception on /g/…/games/" in server.output
    assert "Exception on /w/…/" in server.output
    assert "Exception on /g/…/export.json" in server.output
    assert secret not in server.output
    assert watch.split("/")[2] not in server.output


def test_the_row_that_postgres_quotes_in_an_error_is_not_logged(postgres_settings):
    with ForkedServer(postgres_settings) as server:
        client = Client(server.port).start_game()
        execute(postgres_settings, "ALTER TABLE groups ADD CHECK (deleted_at IS NULL)")
        reply = client.request(f"{client.game[:26]}delete", {"csrf_token": client.page.token})
    assert (reply.status, "violates check constraint" in server.output) == (500, True)
    assert client.game[3:25] not in server.output


def test_a_line_that_cannot_be_formatted_is_still_logged_without_its_link(caplog, monkeypatch):
    def no_files_left(*_):
        raise OSError(24, "Too many open files")

    keep_links_out_of(__name__)
    with monkeypatch.context() as patch:
        patch.setattr(logging.Formatter, "formatException", no_files_left)
        try:
            raise KeyError("/g/hunter2/")
        except KeyError:
            logging.getLogger(__name__).exception("Round %d of /g/hunter2/", "not a number")
    assert "Round %d of /g/…/" in caplog.text
    assert "KeyError('/g/…/')" in caplog.text
    assert "hunter2" not in caplog.text


def test_a_warning_that_keeps_coming_is_logged_once_a_minute():
    def passes(seconds, message, level=logging.WARNING):
        fields = {"created": seconds, "msg": message, "levelno": level}
        return repeats.filter(logging.makeLogRecord(fields))

    repeats = RepeatedWarnings()
    assert [seconds for seconds in range(150) if passes(seconds, "full")] == [0, 60, 120]
    assert passes(150, "full", logging.ERROR)
    assert passes(150, "another")
