import io
import socket
import sys
from dataclasses import replace

import pytest
import segno

from scorekeeper import server
from scorekeeper.cli import host_commands
from scorekeeper.settings import Settings
from scorekeeper.store.housekeeping import discard_group
from tests.store.contents import add_season, rows_of, sqlite_file
from tests.support.adapters import Adapter, install_adapters
from tests.support.client import Client
from tests.support.forked import ForkedServer
from tests.support.phone import Phone, change, gin
from tests.support.servers import Server, wait_until

LOOPBACK = ("serve", "--host", "127.0.0.1", "--port")


@pytest.fixture
def interfaces(monkeypatch):
    def install(**addresses):
        install_adapters(monkeypatch, *(Adapter(name, ip) for name, ip in addresses.items()))

    return install


@pytest.fixture
def home_phone(make_app, sqlite_settings):
    return Phone(make_app(sqlite_settings))


@pytest.fixture
def banner(home_phone, sqlite_settings, capsys, monkeypatch):
    """What a start prints, without listening."""

    def announce(host="0.0.0.0", terminal=False, **changes):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        database = home_phone.client.application.extensions["database"]
        server._announce(replace(sqlite_settings, **changes), database, host, 8100)
        return capsys.readouterr().out

    return announce


def qr_code(link):
    segno.make_qr(link).terminal(out := io.StringIO(), compact=True, border=2)
    return out.getvalue()


def test_with_no_command_it_serves_every_network(command, sqlite_settings, monkeypatch):
    asked = []
    monkeypatch.setattr(host_commands, "serve", lambda settings, *where: asked.append(where))
    for arguments in ([], ["serve"], ["--port", 8200]):
        command(sqlite_settings, *arguments)
    assert asked == [("0.0.0.0", 8100), ("0.0.0.0", 8100), ("0.0.0.0", 8200)]


def test_the_start_says_that_phones_can_reach_it_and_where(banner, interfaces):
    interfaces(docker0="172.17.0.1", eth0="169.254.3.4", eth1=("fe80::1", 0, 2), wl="192.168.1.23")
    text = banner()
    assert text.startswith("Gin Rummy Scorekeeper is running at http://192.168.1.23:8100/\n")
    assert "Phones on the same Wi-Fi can reach it." in text
    assert "If the firewall asks" in text
    assert "try http://172.17.0.1:8100/" in text
    assert "169.254" not in text
    assert qr_code("http://192.168.1.23:8100/") in text


def test_the_start_does_not_promise_what_phones_cannot_do(banner, interfaces):
    interfaces()
    texts = [banner()]
    interfaces(wlan0="192.168.1.23")
    texts += [banner(host) for host in ("127.0.0.1", "::1", "localhost")]
    for text in texts:
        assert "Only this computer can reach it." in text
        assert "Scan" not in text


def test_a_containers_own_address_is_never_shown(banner, interfaces, monkeypatch, home_phone):
    interfaces(eth0="172.17.0.2")
    monkeypatch.setenv("SCOREKEEPER_IN_CONTAINER", "1")
    home_phone.client.application.config["LISTENING_ON"] = "0.0.0.0"
    home_phone.start()
    text = banner(terminal=True)
    assert "Set SCOREKEEPER_PUBLIC_URL" in text and "Scan" not in text
    assert "172.17" not in text + home_phone.open(f"{home_phone.home}share").text
    assert qr_code("http://192.168.1.20:8100/") in banner(public_url="http://192.168.1.20:8100")


def test_a_public_address_is_the_only_one_announced(banner, interfaces):
    interfaces(eth0="10.0.0.5", eth1="10.0.1.5")
    text = banner(public_url="https://gin.test")
    assert qr_code("https://gin.test/") in text
    assert "http://" not in text


def test_only_a_terminal_shows_the_link_of_the_group_that_played_last(
    banner, interfaces, home_phone, sqlite_settings
):
    interfaces(wlan0="192.168.1.23")
    home_phone.start()
    add_season(sqlite_settings, games=1)
    link = f"http://192.168.1.23:8100{home_phone.home}"
    assert f"The group that played last: {link}\n" in banner(terminal=True)
    assert qr_code(link) in banner(terminal=True)
    assert "/g/" not in banner()
    assert qr_code("http://192.168.1.23:8100/") in banner()


def test_a_first_start_sets_itself_up_and_a_second_takes_the_same_forms(command, tmp_path):
    settings = Settings(tmp_path / "new")
    with Server(settings) as running:
        client = Client(running.port).start_game()
        running.process.terminate()
        assert running.process.wait() == 0 or sys.platform == "win32"
        client.close()
        running.start()
        assert client.send(change(round=gin(0, 5)))[0] == 200
    assert running.output.startswith(f"Gin Rummy Scorekeeper is running at {running.url}/\n")
    assert client.game.split("/")[2] not in running.output
    assert command(settings, "groups").out.startswith(running.url + client.game[:26])


def test_the_server_copies_and_tidies_by_itself(sqlite_settings, home_phone):
    home_phone.start()
    database = home_phone.client.application.extensions["database"]
    discard_group(database, rows_of(database)["groups"][0].id)
    with ForkedServer(sqlite_settings):
        wait_until(lambda: not rows_of(database)["groups"])
    assert len(list(sqlite_settings.data_dir.glob("backups/daily-*.sqlite3"))) == 1


def test_a_port_that_cannot_be_used_gets_one_line(command, sqlite_settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use." in command(sqlite_settings, *LOOPBACK, port).refusal
    assert "from 0 to 65535" in command(sqlite_settings, *LOOPBACK, 70000).refusal


def test_a_host_that_no_computer_can_have_gets_one_line(command, sqlite_settings):
    refusal = command(sqlite_settings, "serve", "--host", "é" * 70, "--port", 0).refusal
    assert refusal.endswith("that is not a host name.")


def test_an_old_sqlite_is_named_as_the_cause(command, sqlite_settings, monkeypatch, tmp_path):
    command(sqlite_settings, "backup", backup := tmp_path / "gin.backup")
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.34.1")
    for arguments in ([*LOOPBACK, 0], ["groups"], ["restore", backup]):
        refusal = command(sqlite_settings, *arguments).refusal
        assert refusal.startswith("This Python has SQLite 3.34.1, and the app needs 3.35 or newer.")


def test_an_unwritable_folder_gets_one_line(command, tmp_path):
    # Under a file, since permissions do not stop root.
    (tmp_path / "file").touch()
    refusal = command(Settings(tmp_path / "file/data"), *LOOPBACK, 0).refusal
    assert refusal.startswith(f"Cannot write to {tmp_path / 'file/data'}")
    assert refusal.endswith("Set SCOREKEEPER_DATA_DIR to a folder that you can write to.")


def test_a_damaged_database_gets_one_line(command, sqlite_settings):
    sqlite_file(sqlite_settings).write_bytes(b"ruined" * 999)
    assert "Run `scorekeeper restore FILE`" in command(sqlite_settings, *LOOPBACK, 0).refusal
