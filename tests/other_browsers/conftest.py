"""Each test runs in WebKit and in Firefox, with a browser and a server of its own."""

import pytest

from tests.other_browsers.browsers import firefox, webkit
from tests.other_browsers.selenium_player import SeleniumPlayer
from tests.support.forked import ForkedServer


@pytest.fixture
def server(sqlite_settings):
    """A test may kill it and start it again."""
    with ForkedServer(sqlite_settings) as server:
        yield server


@pytest.fixture(params=[webkit, firefox])
def player(request, server, tmp_path, monkeypatch):
    # Selenium must download no driver, and report no statistics.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    (folder := tmp_path / "browser").mkdir(mode=0o700)
    with request.param(server, folder) as driver:
        yield SeleniumPlayer(driver, "http://gin.test")
