"""The real server, sent what a proxy that ends HTTPS sends."""

import http.client

import pytest

from tests.support.forked import ForkedServer
from tests.support.visitor import Visitor, shared_links

ORIGIN = "https://gin.test:8443"


def forwarded(server, address="192.0.2.1"):
    headers = {
        "X-Forwarded-For": address,
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "gin.test:8443",
        "Referer": f"{ORIGIN}/",
    }
    return Visitor(lambda: http.client.HTTPConnection("127.0.0.1", server.port), headers)


def test_behind_the_trusted_proxy_links_cookies_and_forms_are_right(sqlite_settings):
    with ForkedServer(sqlite_settings, TRUSTED_PROXY="127.0.0.1") as server:
        game = (visitor := forwarded(server)).start_game()
        assert game.game["players"] == ["Ann", "Bob"]
        assert shared_links(visitor, game) == [f"{ORIGIN}/g/", f"{ORIGIN}/w/"]
        assert {"; Secure" in cookie for cookie in visitor.cookies.values()} == {True}
        visitor.headers["Referer"] = "https://other.test/"
        assert visitor.start_game().status == 400


@pytest.mark.parametrize("trusted", ["", "127.0.0.2"])
def test_forwarded_headers_from_anyone_else_are_ignored(sqlite_settings, trusted):
    with ForkedServer(sqlite_settings, TRUSTED_PROXY=trusted, NEW_GROUPS_PER_HOUR=1) as server:
        game = (visitor := forwarded(server)).start_game()
        assert shared_links(visitor, game) == [f"{server.url}/g/", f"{server.url}/w/"]
        assert {"; Secure" in cookie for cookie in visitor.cookies.values()} == {False}
        assert forwarded(server, "192.0.2.2").start_game().status == 429


@pytest.mark.parametrize("trusted", ["127.0.0.1", "*"])
def test_the_rate_limit_counts_by_the_address_that_the_proxy_saw(sqlite_settings, trusted):
    addresses = ("192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.3, 192.0.2.1")
    with ForkedServer(sqlite_settings, TRUSTED_PROXY=trusted, NEW_GROUPS_PER_HOUR=1) as server:
        statuses = [forwarded(server, address).start_game().status for address in addresses]
    assert statuses == [200, 200, 429, 429]


def test_a_public_address_is_the_one_that_is_shared(sqlite_settings):
    with ForkedServer(sqlite_settings, PUBLIC_URL="https://club.test/") as server:
        game = (visitor := forwarded(server)).start_game()
        assert shared_links(visitor, game) == ["https://club.test/g/", "https://club.test/w/"]
