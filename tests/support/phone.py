"""A player with a phone, acting through the real pages with CSRF on."""

import io
import json
import secrets
from urllib.parse import urljoin

from tests.support.pages import Page

SCRIPT = {"Accept": "application/json"}


def knock(by, count, *others):
    """A round by seat. `others` are the opponents' counts, in seat order."""
    counts = [*others[:by], count, *others[by:]]
    deadwood = {str(seat): n for seat, n in enumerate(counts) if n is not None}
    return {"outcome": "knock" if count else "gin", "by": by, "deadwood": deadwood}


def gin(by, *others):
    return knock(by, 0, *others)


def entry_for(state, **parts):
    """As the script makes one, for the round that a page with this state has in play."""
    place = {"after": state["last"], "position": state["standing"]["entered"] + 1}
    return {"key": secrets.token_hex(6), **place, **parts}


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

    def send(self, entry):
        """As the script does. Returns the reply, and shows the page that comes with it."""
        fields = {"entry": json.dumps(entry), "csrf_token": self.page.state["token"]}
        reply = self.client.post(f"{self.game}/entries", data=fields, headers=SCRIPT)
        if "page" in reply.json:
            self.page = Page(reply.json["page"], self.game)
        return reply

    def enter(self, **parts):
        return self.send(entry_for(self.page.state, **parts))

    def play(self, *rounds):
        for round_ in rounds:
            reply = self.enter(round=round_)
            assert reply.status_code == 200, reply.json
        return self.page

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
