"""A player with a phone, acting through the real pages with CSRF on."""

import datetime
import io
import json
import secrets
from urllib.parse import urljoin

from scorekeeper.codec.batch_json import MAX_CHANGES
from scorekeeper.gin.evenings import evening_of, server_time
from scorekeeper.gin.names import fold
from scorekeeper.web.play.screen_version import SCREEN_VERSION
from scorekeeper.wording.rule_choices import PRESET_CHOICES, WAY_CHOICES
from tests.support.pages import Page

START_APART = "Start apart, with no past games"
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


def start_of(names=(), way="classic", *, now=None, date=None, known=(), follows=None, **settings):
    """What the screen posts for a new game. `way` is a way's or a preset's name, or "tally"."""
    choice = (WAY_CHOICES | PRESET_CHOICES)["classic" if way == "tally" else way]
    rules = choice.rules.settings() | ({"target": None} if way == "tally" else {})
    first_dealer, opening = settings.pop("first_dealer", 0), settings.pop("opening", None)
    time = datetime.datetime.fromisoformat(now) if now else server_time()
    start = {
        "players": list(names or ("Ann", "Bob", "Cy", "Dee")[: choice.players]),
        "rules": rules | settings,
        "first_dealer": first_dealer,
        "date": date or evening_of(time).isoformat(),
        "known": list(known),
        "follows": follows,
    }
    return {
        "revision": None,
        "start": start,
        "changes": [change(opening=opening)] if opening else [],
    }


class Phone:
    def __init__(self, app):
        self.client = app.test_client()
        self.page = self.home = self.game = None
        self.token = "none"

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

    def start(self, *names, way="classic", currency=None, save_as=None, **settings):
        """A group's first game of plain gin by the start page, and any other as the screen does."""
        if not self.home and way == "classic" and settings.keys() <= {"now"} and not save_as:
            self.open("/new")
            typed = {f"player_{seat}": name for seat, name in enumerate(names or ("Ann", "Bob"))}
            page = self.press("Start game", typed | settings)
            return self.press(START_APART, settings) if START_APART in page.text else page
        self.home = self.home or self.post("/new/group", key=secrets.token_hex(12)).json["home"]
        batch, uid = start_of(names, way, **settings), secrets.token_hex(8)
        start, group = batch["start"], self.ask("play/group")["group"]
        start["player_uids"] = [
            secrets.token_hex(8) if fold(name) in group["former_names"] else None
            for name in start["players"]
        ]
        if currency or save_as:
            saved = {"name": save_as, "players": len(start["players"]), "rules": start["rules"]}
            choices = {"currency": currency, "saved": [saved] if save_as else []}
            self.post(f"{self.home}play/group", choices=json.dumps(choices))
        reply = self.post(f"{self.home}play/games/{uid}", batch=json.dumps(batch)).json
        if "twins" in reply:
            start["known"] += [twin["uid"] for twin in reply["twins"]]
            reply = self.post(f"{self.home}play/games/{uid}", batch=json.dumps(batch)).json
        assert "game" in reply and "refusal" not in reply, reply
        return self.open(f"{self.home}games/{uid}")

    def rematch(self, **settings):
        game = self.open(self.game).game
        return self.start(*game["players"], follows=game["uid"], **game["rules"] | settings)

    def post(self, path, **fields):
        """As the screen does: a request with a stale token is refused with a fresh one."""
        reply = self.client.post(path, data=fields | {"csrf_token": self.token}, headers=SCRIPT)
        if reply.status_code == 400 and "token" in reply.json:
            self.token = reply.json["token"]
            return self.client.post(path, data=fields | {"csrf_token": self.token}, headers=SCRIPT)
        return reply

    def set(self, **values):
        """Changes details of the game, such as its note. `rules` need name only what differs."""
        game = self.open(self.game).game
        if "rules" in values:
            values["rules"] = game["rules"] | values["rules"]
        return self.save(change(**values))

    def correct(self, number, round_):
        """With None, the round is deleted."""
        game = self.ask(f"play/games/{self.open(self.game).game['uid']}?all")["game"]
        key = game["rounds"][number - 1]["key"]
        return self.save(change(round=round_) | {"round_key": key})

    def delete_game(self):
        address = self.game.replace("/games/", "/play/games/")
        assert self.post(f"{address}/bin", deleted="true").status_code == 200
        return self.open(f"{self.home}bin")

    def ask(self, path):
        """The JSON that the screen gets from an address under the group's link."""
        return self.client.get(self.home + path, headers=SCRIPT).json

    def send(self, *changes):
        """As the screen does, on the game as this phone's page shows it. Returns the reply."""
        game = self.page.game
        batch = json.dumps(batch_on(game, *changes))
        return self.post(f"{self.home}play/games/{game['uid']}", batch=batch)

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
