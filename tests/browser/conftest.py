"""Chromium at phone size, on plain HTTP, against the real server."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from scorekeeper.settings import Settings
from tests.support.chromium import PHONE, launch
from tests.support.forked import ForkedServer
from tests.support.player import Player
from tests.support.pseudo_language import app_with_pseudo_language
from tests.support.servers import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """Each test makes a group of its own here."""
    with Server(Settings(tmp_path_factory.mktemp("served")), NEW_GROUPS_PER_HOUR=9999) as server:
        yield server


@pytest.fixture(scope="session")
def pseudo_server(tmp_path_factory):
    """It also speaks the pseudo-language."""
    folder = tmp_path_factory.mktemp("pseudo")
    command = app_with_pseudo_language(folder)
    with Server(Settings(folder / "data"), command, NEW_GROUPS_PER_HOUR=9999) as server:
        yield server


@pytest.fixture
def own_server(sqlite_settings):
    """For a test that stops it. The players use it in place of the shared one."""
    with ForkedServer(sqlite_settings) as server:
        yield server


@pytest.fixture
def server(request):
    own = "own_server" in request.fixturenames
    return request.getfixturevalue("own_server" if own else "shared_server")


@pytest.fixture
def new_context(browser):
    """Every test also fails on a script error, a blocked resource or a request to another host."""
    contexts, faults = [], []

    def make(host, **options):
        contexts.append(context := browser.new_context(**PHONE | options))
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        context.on(
            "request", lambda r: urlsplit(r.url).hostname in (host, None) or faults.append(r.url)
        )
        return context

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def new_player(new_context, server):
    def make(host="gin.test", **options):
        return Player(new_context(host, **options), f"http://{host}:{server.port}")

    return make


@pytest.fixture
def ann(new_player):
    """At a new standard game against Bob."""
    return new_player().start()


@pytest.fixture
def bob(new_player, ann):
    """At the same game, on a second phone."""
    bob = new_player().open(ann.page.url)
    expect(bob.page.locator("#screen #board")).to_be_visible()
    return bob
