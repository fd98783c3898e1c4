"""What the game page's script does, over a real connection. For fault tests and benchmarks."""

import gzip
import http.client
import json
import re
from urllib.parse import urlencode

_STATE = re.compile(r'(?s)name="csrf_token" value="(.*?)".*type="application/json">(.*?)</script>')


class Client:
    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = {}
        self.game = self.state = None

    def request(self, path, fields=None, accept="application/json"):
        """The response, with its `text`. Raises OSError or HTTPException if the server is away."""
        headers = {"Accept": accept, "Accept-Encoding": "gzip"}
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

    def start_game(self, home="/", **fields):
        """A running tally between Ann and Bob, unless `fields` say otherwise."""
        form = self.request(f"{home}new", accept="text/html").text
        token, key = re.findall(r'name="(?:csrf_token|key)" value="([^"]+)"', form)[:2]
        numbers = dict(re.findall(r'<input id="(\w+)" name="\w+" value="(\d+)"', form))
        chosen = {"scoring": "classic", "shutout": "none", "next_dealer": "alternate", "target": ""}
        players = {"player_0": "Ann", "player_1": "Bob", "csrf_token": token, "key": key}
        started = self.request(f"{home}new", numbers | chosen | players | fields, "text/html")
        assert started.status == 303, started.text
        return self.open(started.headers["Location"])

    def open(self, game):
        self.game = game
        self._adopt(self.request(game))
        return self

    def poll(self):
        return self.request(f"{self.game}/poll")

    def send(self, entry):
        """The reply's status and JSON."""
        fields = {"entry": json.dumps(entry), "csrf_token": self.state["token"]}
        response = self.request(f"{self.game}/entries", fields)
        return response.status, self._adopt(response)

    def close(self):
        self.connection.close()

    def _adopt(self, response):
        reply = json.loads(response.text)
        if "page" in reply:
            token, state = _STATE.search(reply["page"]).groups()
            self.state = json.loads(state) | {"token": token}
        return reply
