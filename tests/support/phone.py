"""A player with a phone, acting through the real pages with CSRF on."""

import io
import json
import secrets
from urllib.parse import urljoin

from scorekeeper.codec.batch_json import MAX_CHANGES
from scorekeeper.web.play.screen_version import SCREEN_VERSION
from tests.support.pages import Page

SCRIPT = {"Accept": "application/json", "Screen-Version": SCREEN_VERSION}


def knock(by, count, *others):
    """A round by seat. `others` are the opponents' counts, in seat order."""
    counts = [*others[:by], count, *others[by:]]
    deadwood = {str(seat): n for seat, n in enumerate(counts) if n is not None}
    return {"outcome": "knock" if count else "gin", "by": by, "deadwood": deadwood}


def gin(by, *others):
    return knock(by, 0, *others)


def change(**new):
    """As the screen makes one. With a round, it adds that round."""
    key, round_key = (f"p{secrets.token_hex(9)}" for _ in range(2))
    return {"key": key, "round_key": round_key if "round" in new else None, "new": new}


def batch_on(game, *changes):
    """What the screen posts for changes that it made on this version of a game."""
    last_change = next(iter(game["recent"]), "")
    return {"revision": game["revision"], "last_change": last_change, "changes": changes}


class Phone:
    def __init__(self, app):
        self.client = app.test_client()
        self.page = self.home = self.game = None

    def open(self, url):
        return self._show(self.client.get(url, follow_redirects=True))

    def follow(self, label):
        return self.open(urljoin(self.page.url, self.page.control("a", label).attrs["href"]))

    def press(self, label, typed=None, *, on=None):
        """Fill in a form and send it. A value of None clears a checkbox."""
        method, action, fields = (on or self.page).submission(label)
        fields = {name: v for name, v in (fields | (typed or {})).items() if v is not None}
        if method == "GET":
            reply = self.client.get(action.partition("?")[0], query_string=fields)
        else:
            reply = self.client.post(action, data=fields, follow_redirects=True)
        return self._show(reply)

    def start(self, *names, way=None, **settings):
        self.open(f"{self.home}new" if self.home else "/new")
        if way:
            self.press("Start game", {"choose": way})
        players = {f"player_{seat}": name for seat, name in enumerate(names or ("Ann", "Bob"))}
        return self.press("Start game", players | settings)

    def ask(self, path):
        """The JSON that the screen gets from an address under the group's link."""
        return self.client.get(self.home + path, headers=SCRIPT).json

    def send(self, *changes):
        """As the screen does, on the game as this phone's page shows it. Returns the reply."""
        game = self.page.game
        fields = {"batch": json.dumps(batch_on(game, *changes)), "csrf_token": self.page.token}
        return self.client.post(f"{self.home}play/games/{game['uid']}", data=fields, headers=SCRIPT)

    def save(self, *changes):
        """Sends changes that must be taken, and shows the game's page afterwards."""
        for start in range(0, len(changes), MAX_CHANGES):
            some = changes[start : start + MAX_CHANGES]
            reply = self.send(*some).json
            assert reply["accepted"] == [change["key"] for change in some], reply.get("refusal")
            self.open(self.game)
        return self.page

    def play(self, *rounds):
        return self.save(*(change(round=round_) for round_ in rounds))

    def upload(self, data, name="scores.csv"):
        if not self.home:
            self.open("/new")
            self.press("Import old scores")
        self.open(f"{self.home}import")
        return self.press("Preview", {"file": (io.BytesIO(data), name)})

    def import_games(self, *games):
        self.upload(json.dumps({"format": 1, "games": games}).encode(), "games.json")
        return self.confirm_import()

    def confirm_import(self):
        page = self.press("Import")
        while page.root.one("main").text.endswith("leave this page."):
            page = self.open(page.url)
        assert "Imported" in page.text or "brought up to date" in page.text, page.text
        return page

    def _show(self, reply):
        path = reply.request.path
        self.page = Page(reply.text, reply.request.full_path.rstrip("?"), reply.status_code)
        parts = path.split("/")
        if parts[1] == "g" and reply.status_code == 200:
            self.home = "/".join(parts[:3]) + "/"
            self.game = "/".join(parts[:5]) if parts[3] == "games" and parts[4:] else self.game
        return self.page
