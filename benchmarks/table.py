"""A table's requests, timed."""

import json
import secrets
from urllib.parse import urlencode

from tests.support.client import Client
from tests.support.phone import knock

from .rig import Stopwatch

ROUNDS_A_GAME = 10


class Table:
    """Saves go to games of ordinary length, one after another, unless `game` names one."""

    def __init__(self, server, home, game=None):
        self.client, self.home, self.fixed = Client(server.port), home, game
        self._next_game()
        self.stopwatch = Stopwatch(server.port, self.client.cookies)

    def save(self):
        if self.entered == ROUNDS_A_GAME and not self.fixed:
            self._next_game()
        self.entered += 1
        entry = {"key": secrets.token_hex(6), "after": self.last, "position": self.entered}
        self.last = entry["key"]
        entry["round"] = knock(self.entered % 2, 6, 21)
        form = urlencode({"entry": json.dumps(entry), "csrf_token": self.client.state["token"]})
        return self.stopwatch.time(f"{self.client.game}/entries", form)

    def poll(self):
        return self.stopwatch.time(f"{self.client.game}/poll")

    def page(self):
        return self.stopwatch.time(self.client.game)

    def _next_game(self):
        if self.fixed:
            self.client.open(self.fixed)
        else:
            self.client.start_game(self.home, target="100")
        self.last, self.entered = (
            self.client.state["last"],
            self.client.state["standing"]["entered"],
        )
