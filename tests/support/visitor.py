"""A browser with no script, over a real connection that a proxy may be part of."""

from contextlib import closing
from urllib.parse import urlencode

import segno

from tests.support.pages import Page

NAMES = {"player_0": "Ann", "player_1": "Bob"}


class Visitor:
    def __init__(self, connect, headers):
        self.connect, self.headers, self.cookies = connect, headers, {}

    def open(self, path, fields=None):
        headers = self.headers | {
            "Cookie": "; ".join(cookie.partition(";")[0] for cookie in self.cookies.values()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with closing(self.connect()) as connection:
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
        return self.open(action, fields | NAMES | {"apart": "yes"})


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
