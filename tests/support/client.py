"""What the play screen does, over a real connection. For fault tests and benchmarks."""

import gzip
import http.client
import json
import re
import secrets
from urllib.parse import urlencode

from tests.support.pages import Page
from tests.support.phone import SCRIPT, batch_on, start_of


class Client:
    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = {}
        self.game = self.page = None

    def request(self, path, fields=None, accept="application/json"):
        """The response, with its `text`. Raises OSError or HTTPException if the server is away."""
        headers = SCRIPT | {"Accept": accept, "Accept-Encoding": "gzip"}
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if fields:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        try:
            body = fields and urlencode(fields).encode()
            self.connection.request("POST" if fields else "GET", path, body, headers)
            response = self.connection.getresponse()
            data = response.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        for cookie in response.headers.get_all("Set-Cookie", ()):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        packed = response.headers.get("Content-Encoding") == "gzip"
        response.text = (gzip.decompress(data) if packed else data).decode()
        return response

    def start_game(self, home=None, names=(), **settings):
        """A running tally between Ann and Bob, unless the arguments say otherwise."""
        form = self.request("/new", accept="text/html").text
        token = {"csrf_token": re.search(r'name="csrf_token" value="([^"]+)"', form)[1]}
        home = home or json.loads(self.request("/new/group", token).text)["home"]
        batch, uid = (
            start_of(names, **{"way": "tally", "shutout": "none"} | settings),
            secrets.token_hex(8),
        )
        started = self.request(f"{home}play/games/{uid}", token | {"batch": json.dumps(batch)})
        if twins := json.loads(started.text).get("twins"):
            return self.start_game(
                home, names, **settings | {"known": [twin["uid"] for twin in twins]}
            )
        assert "game" in json.loads(started.text), started.text
        return self.open(f"{home}games/{uid}")

    def open(self, game):
        self.game = game
        self.page = Page(self.request(game, accept="text/html").text, game)
        return self

    def poll(self):
        return self.request(f"{self.game}/poll")

    def send(self, *changes):
        """On the game as it was last opened. Returns the reply's status and JSON."""
        batch = json.dumps(batch_on(self.page.game, *changes))
        address = self.game.replace("/games/", "/play/games/")
        response = self.request(address, {"batch": batch, "csrf_token": self.page.token})
        return response.status, json.loads(response.text)

    def close(self):
        self.connection.close()
