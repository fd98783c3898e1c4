"""The requests that the play screen makes for one game, over a real connection."""

import json

from tests.support.client import Client
from tests.support.phone import batch_on, change


class ScreenClient:
    def __init__(self, port, home, uid):
        self.client, self.home, self.uid = Client(port), home, uid
        self.game = None
        self.token = self.check_group()["token"]
        self.refresh()

    @classmethod
    def starting(cls, port, home, **fields):
        """On a new game: a running tally between Ann and Bob, unless `fields` say otherwise."""
        starter = Client(port).start_game(home, **fields)
        starter.close()
        return cls(port, home, starter.game.rpartition("/")[2])

    @property
    def entered(self):
        return self.game["skipped"] + len(self.game["rounds"])

    @property
    def last_change(self):
        return (self.game["recent"] or [""])[0]

    def check_group(self):
        return self._ask(f"{self.home}play/group")

    def has_news(self):
        reply = self.client.request(f"{self.home}games/{self.uid}/poll")
        assert reply.status == 200, reply.text
        return json.loads(reply.text)["revision"] != self.game["revision"]

    def refresh(self):
        self.game = self._ask(self._address())["game"]

    def save(self, round_, round_key=None):
        """Adds the round, or puts it in the place of the one with `round_key`."""
        made = change(round=round_) | ({"round_key": round_key} if round_key else {})
        batch = json.dumps(batch_on(self.game, made))
        reply = self._ask(self._address(), {"batch": batch, "csrf_token": self.token})
        assert reply["accepted"] == [made["key"]], reply
        self.game = reply["game"]

    def _address(self):
        address = f"{self.home}play/games/{self.uid}"
        if self.game is None:
            return address
        revision, skipped = self.game["revision"], self.game["skipped"]
        rounds = f"since={revision}&skipped={skipped}" if skipped else "all"
        return f"{address}?{rounds}&seen={self.last_change}"

    def _ask(self, path, fields=None):
        reply = self.client.request(path, fields)
        assert reply.status == 200, reply.text
        return json.loads(reply.text)
