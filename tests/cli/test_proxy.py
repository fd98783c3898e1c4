"""The real server, sent what a proxy that ends HTTPS sends."""

import http.client
from contextlib import closing
from urllib.parse import urlencode

import pytest
import segno

from tests.faults.forked import ForkedServer
from tests.support.pages import Page

ORIGIN = "https://gin.test:8443"
NAMES = {"player_0": "Ann", "player_1": "Bob"}


class Visitor:
    def __init__(self, server, address="192.0.2.1"):
        self.port, self.cookies = server.port, {}
        self.headers = {
            "X-Forwarded-For": address,
            "X-Forwarded-Proto": "https",
            "X-Forwarded-Host": "gin.test:8443",
            "Referer": f"{ORIGIN}/",
        }

    def open(self, path, fields=None):
        headers = self.headers | {
            "Cookie": "; ".join(cookie.partition(";")[0] for cookie in self.cookies.values()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            body = fields and urlencode(fields)
            connection.request("POST" if fields else "GET", path, body, headers)
            reply = connection.getresponse()
            text = reply.read().decode()
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            self.cookies[cookie.partition("=")[0]] = cookie
        if location := reply.headers["Location"]:
            assert location.startswith("/"), "a redirect keeps the scheme and the host"
            return self.open(location)
        return Page(text, path, reply.status)

    def start_game(self):
        _, action, fields = self.open("/new").submission("Start game")
        return self.open(action, fields | NAMES)


def shared_links(visitor, game):
    """Fails unless each QR code holds the link below it."""
    page = visitor.open(f"{game.url}/share")
    links = [page.root.one(id=name).text for name in ("join", "watch")]
    for link, drawn in zip(links, page.root.all(role="img"), strict=True):
        expected = Page(segno.make_qr(link).svg_inline(light="#fff")).root
        assert [p.attrs["d"] for p in drawn.all("path")] == [
            p.attrs["d"] for p in expected.all("path")
        ]
    return [link[: link.index("/", 8) + 3] for link in links]


def test_behind_the_trusted_proxy_links_cookies_and_forms_are_right(sqlite_settings):
    with ForkedServer(sqlite_settings, TRUSTED_PROXY="127.0.0.1") as server:
        game = (visitor := Visitor(server)).start_game()
        assert game.state["players"] == ["Ann", "Bob"]
        assert shared_links(visitor, game) == [f"{ORIGIN}/g/", f"{ORIGIN}/w/"]
        assert ["; Secure" in cookie for cookie in visitor.cookies.values()] == [True, True]
        visitor.headers["Referer"] = "https://other.test/"
        assert visitor.start_game().status == 400


@pytest.mark.parametrize("trusted", ["", "127.0.0.2"])
def test_forwarded_headers_from_anyone_else_are_ignored(sqlite_settings, trusted):
    with ForkedServer(sqlite_settings, TRUSTED_PROXY=trusted, NEW_GROUPS_PER_HOUR=1) as server:
        game = (visitor := Visitor(server)).start_game()
        assert shared_links(visitor, game) == [f"{server.url}/g/", f"{server.url}/w/"]
        assert ["; Secure" in cookie for cookie in visitor.cookies.values()] == [False, False]
        assert Visitor(server, "192.0.2.2").start_game().status == 429


@pytest.mark.parametrize("trusted", ["127.0.0.1", "*"])
def test_the_rate_limit_counts_by_the_address_that_the_proxy_saw(sqlite_settings, trusted):
    addresses = ("192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.3, 192.0.2.1")
    with ForkedServer(sqlite_settings, TRUSTED_PROXY=trusted, NEW_GROUPS_PER_HOUR=1) as server:
        statuses = [Visitor(server, address).start_game().status for address in addresses]
    assert statuses == [200, 200, 429, 429]


def test_a_public_address_is_the_one_that_is_shared(sqlite_settings):
    with ForkedServer(sqlite_settings, PUBLIC_URL="https://club.test/") as server:
        game = (visitor := Visitor(server)).start_game()
        assert shared_links(visitor, game) == ["https://club.test/g/", "https://club.test/w/"]
