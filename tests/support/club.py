"""An organiser and their guests, acting through the real pages."""

import json
import re
from urllib.parse import urlsplit

from scorekeeper.gin.rules import SETTINGS
from tests.support.phone import SCRIPT, Phone, batch_on

SEVEN = ("Margaret", "Jonathan", "Christopher", "Christine", "אביגיל", "Walter", "Peña")


def plain(text):
    """Without the marks that keep a right-to-left name in its place."""
    return text.replace("\u2068", "").replace("\u2069", "")


def standings_on(page):
    """Each row as (name, wins, losses, point difference), best first."""
    rows = []
    for row in page.root.one("table", **{"class": "standings"}).one("tbody").all("tr"):
        figures = [int(cell.text.replace("−", "-")) for cell in row.all("td")]
        rows.append((row.one("bdi").text, *figures[1:]))
    return rows


def tables_on(page):
    """The players of each table, by the table's address."""
    *_reseated, tables = page.root.all("ul", **{"class": "tables"})
    return {
        link.attrs["href"]: tuple(name.text for name in link.all("bdi")) for link in tables.all("a")
    }


def with_rules(fields):
    """The settings among the fields go as the script's form for the rules sends them."""
    rules = {name: value for name, value in fields.items() if name in SETTINGS}
    others = {name: value for name, value in fields.items() if name not in SETTINGS}
    return others | ({"rules": json.dumps(rules)} if rules else {})


class Organiser:
    def __init__(self, app, phone=None):
        self.app, self.phone = app, phone or Phone(app)
        if not self.phone.home:
            self.phone.open("/new")
            self.phone.press("Import old scores")
        self.home = self.phone.home

    def try_to_start(self, names, **fields):
        self.phone.open(f"{self.home}more")
        self.phone.follow("Club night")
        return self.phone.press("Start night", {"new_names": "\n".join(names)} | with_rules(fields))

    def start(self, names=SEVEN, **fields):
        page = self.try_to_start(names, **fields)
        assert re.search(r"/nights/\d+$", page.url), page.text
        self.night = page.url
        self.link = urlsplit(page.root.one(id="night-link").text).path
        self.board = page.control("a", "Board for a TV").attrs["href"]
        return self

    def look(self):
        return self.phone.open(self.night)

    def press(self, label):
        self.look()
        return self.phone.press(label)

    def visit(self, label):
        self.look()
        return self.phone.follow(label)

    @property
    def tables(self):
        return tables_on(self.look())

    @property
    def uids(self):
        return [address.rpartition("/")[2] for address in self.tables]

    @property
    def standings(self):
        return standings_on(self.look())

    @property
    def bye(self):
        found = [plain(p.text) for p in self.look().root.all("p", **{"class": "bye"})]
        return found[0].partition(" has a bye")[0] if found else None

    def score(self, table, first, second, **fields):
        """If boxes are asked for, the winner has by default one more than the loser."""
        totals = {"total_0": str(first), "total_1": str(second)}
        if "boxes_0" in self.phone.open(table).html:
            totals |= {"boxes_0": str(1 + (first > second)), "boxes_1": str(1 + (second > first))}
        return self.phone.press("Save the final score", totals | fields)

    def finish_sitting(self):
        """The first seat wins, by more at each further table."""
        for number, table in enumerate(self.tables, 1):
            assert self.score(table, 100 + number, 50).status == 200

    def swap(self, one, other):
        return self.phone.press("Swap them", self.swap_fields(one, other))

    def swap_fields(self, one, other):
        options = self.visit("Swap two seats").root.one("select", name="one").all("option")
        ids = {plain(option.text).partition(" (")[0]: option.attrs["value"] for option in options}
        return {"one": ids[one], "other": ids[other]}

    def arrive(self, *names):
        self.visit("Arriving or leaving")
        return self.phone.press("Add to the night", {"new_names": ", ".join(names)})

    def leave(self, name):
        self.visit("Arriving or leaving")
        return self.phone.press(f"{name} leaves")

    def close(self):
        self.visit("Close the night")
        return self.phone.press("Close the night")

    def export(self):
        return self.phone.client.get(f"{self.home}export.json").json

    def guest(self, name):
        return Guest(self.app, self.link, name)


class Guest:
    """Has only the night's link. It does what the play screen's script does."""

    def __init__(self, app, link, name):
        self.phone, self.link = Phone(app), link
        self.token = self.phone.open(link).value("csrf_token")
        self.phone.press(name)

    def get(self, path):
        return self.phone.client.get(self.link + path, headers=SCRIPT)

    @property
    def current(self):
        return self.get("play/group").json["group"]["current"]

    def send(self, uid, *changes, **batch):
        if "revision" not in batch:
            batch |= batch_on(self.get(f"play/games/{uid}").json["game"], *changes)
        fields = {"batch": json.dumps({"changes": changes, **batch}), "csrf_token": self.token}
        return self.phone.client.post(f"{self.link}play/games/{uid}", data=fields, headers=SCRIPT)
