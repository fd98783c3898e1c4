"""A program written against release 2 keeps working: its routes, and the fields that they took."""

import json
import re
import secrets
import shutil
from pathlib import Path

import pytest

from scorekeeper.settings import Settings
from scorekeeper.web.common.access import watch_token
from tests.support.pages import Page
from tests.support.phone import SCRIPT, knock

FOLDER = Path(__file__).parent
ROUTES = (FOLDER / "release_2_routes.txt").read_text().splitlines()
# These are in format 2's database.
SECRET, UID, TABLE = "NfrbaAJz0nXQaYwRDodfPQ", "14f4c05f2aa5cd20", "0eae8c9d89e63e51"
NIGHT_TOKEN, BOARD_TOKEN = "giyEJGO_VoS--OtyJp65eQ", "gAqpGtyDz3PRfTIZ-N4yaT"
HOME, GUEST = f"/g/{SECRET}/", f"/n/{NIGHT_TOKEN}/1/"
GAME_KEYS = {"abandoned", "brief", "date", "deal", "deleted", "first_dealer", "history", "id"}
GAME_KEYS |= {"next", "note", "now", "opening", "players", "reopened", "revision", "rounds"}
GAME_KEYS |= {"rules", "skipped", "start", "uid", "wins"}
NEW_NIGHT = {
    "preset": "standard",
    "seats": "2",
    "scoring": "classic",
    "form_version": "2",
    "here": ["1", "2", "4"],
    "new_names": "Eleanor",
    "pairing": "winners",
    "target": "150",
    "knock_limit": "10",
    "gin_bonus": "25",
    "big_gin_bonus": "31",
    "knock_bonus": "0",
    "undercut_bonus": "25",
    "box_bonus": "25",
    "game_bonus": "100",
    "gin_boxes": "0",
    "undercut_boxes": "0",
    "shutout": "none",
    "next_dealer": "alternate",
    "stake": "0.10",
}


class Program:
    """It sends only the fields that it knows of, with a token and a fresh key."""

    def __init__(self, app):
        self.client = app.test_client()
        self.token = self.json(f"{HOME}play/group")["token"]

    def json(self, path):
        return self.client.get(path, headers=SCRIPT).json

    def field(self, path, name):
        return next(Page(self.client.get(path).text, path).root.all(name=name)).attrs["value"]

    def post(self, path, fields=None, **options):
        data = {"csrf_token": self.token, "key": secrets.token_hex(12)} | (fields or {})
        reply = self.client.post(path, data=data, follow_redirects=True, **options)
        assert reply.status_code == 200, Page(reply.text, path).text
        return reply

    @property
    def exported(self):
        return self.json(f"{HOME}export.json")


@pytest.fixture
def app(make_app, tmp_path):
    shutil.copy(FOLDER / "2/scorekeeper.sqlite3", tmp_path)
    return make_app(Settings(tmp_path))


@pytest.fixture
def program(app):
    return Program(app)


def test_every_route_takes_its_methods_and_every_page_opens(app, program):
    parts = {"secret": SECRET, "uid": UID, "table": TABLE, "token": watch_token(SECRET, UID)}
    parts |= {"night_token": NIGHT_TOKEN, "board_token": BOARD_TOKEN}
    parts["key"] = program.json(f"{HOME}play/games/{UID}")["game"]["rounds"][0]["key"]
    program.client.get(f"{HOME}print/games")
    for line in ROUTES:
        methods, pattern = line.split()
        path = pattern.format(**parts)
        assert set(methods.split(",")) <= set(app.url_map.bind("").allowed_methods(path)), line
        if "GET" in methods:
            assert program.client.get(path, follow_redirects=True).status_code == 200, line


@pytest.mark.parametrize(("link", "uid"), [(HOME, UID), (GUEST, TABLE)])
def test_the_screen_trades_the_json_that_it_traded(program, link, uid):
    before = program.json(f"{link}play/games/{uid}")["game"]
    assert before.keys() >= GAME_KEYS
    change = {"key": "pone", "round_key": "pone", "new": {"round": knock(0, 2, 12)}}
    batch = json.dumps({"revision": before["revision"], "changes": [change]})
    reply = program.post(f"{link}play/games/{uid}", {"batch": batch}, headers=SCRIPT).json
    assert (reply["accepted"], reply["game"]["rounds"][-1]["key"]) == (["pone"], "pone")
    poll = program.client.get(f"{link}games/{uid}/poll").text
    assert re.fullmatch(rf"{reply['game']['revision']} \w+", poll)


def test_the_money_forms_take_the_fields_that_they_took(program):
    program.post(f"{HOME}settle-up/take-back", {"payment": "784a722ca71a5a67"})
    program.post(f"{HOME}settle-up/paid", {"payment": program.field(f"{HOME}settle-up", "payment")})
    program.post(f"{HOME}settle-up/payment", {"payer": "1", "payee": "2", "amount": "1.50"})
    program.post(f"{HOME}currency", {"currency": "GBP"})
    program.post(f"{HOME}stats/earlier-record?one=1&other=2", {"one_won": "7", "other_won": "9"})
    file = program.exported
    assert (file["currency"], file["earlier_records"]) == ("GBP", [{"Ann": 7, "Bob": 9}])
    assert len(file["payments"]) == 2 and "1.50" in {p["amount"] for p in file["payments"]}

    program.post(f"{HOME}stakes", {"stake": "0.37", "staked_too": "y", "player": "1"})
    assert '"0.37"' in json.dumps(program.exported)
    program.post(f"{HOME}stakes/take-back", {"change": program.field(f"{HOME}stakes", "change")})
    assert '"0.37"' not in json.dumps(program.exported)


def test_a_nights_forms_take_the_fields_that_they_took(program):
    night = f"{HOME}nights/1"

    def stored():
        return program.exported["nights"][0]

    program.post(
        f"{night}/swap", {"seen": program.field(f"{night}/swap", "seen"), "one": "3", "other": "5"}
    )
    assert stored()["sittings"][1]["bye"] == "Peña"
    table = f"{night}/games/{stored()['sittings'][1]['tables'][1]['game']}"
    program.post(table, {"seen": program.field(table, "seen"), "total_0": "104", "total_1": "31"})
    assert "104" in program.client.get(f"{GUEST}standings").text
    program.post(f"{night}/players", {"here": "1", "new_names": "Eleanor"})
    program.post(f"{night}/extra-table", {"seen": program.field(f"{night}/swap", "seen")})
    assert len(stored()["sittings"][1]["tables"]) == 3
    program.post(f"{night}/players/7/leave")
    program.post(f"{night}/next", {"after": "2", "sure": "1"})
    assert (stored()["left"], len(stored()["sittings"])) == (["Christine"], 3)
    program.post(f"{night}/take-back", {"sitting": "3"})
    program.post(f"{GUEST}name", {"player": "5"})
    program.post(f"{night}/close")
    assert (stored()["closed"], len(stored()["sittings"])) == (True, 2)
    program.post(f"{night}/reopen")
    assert not stored()["closed"]


def test_a_night_starts_from_the_fields_that_started_one(program):
    program.post(f"{HOME}nights/1/close")
    program.post(f"{HOME}nights/name", {"name": "Tuesday Club"})
    program.post(f"{HOME}nights", NEW_NIGHT)
    (night,) = (night for night in program.exported["nights"] if not night["closed"])
    assert (night["pairing"], len(night["players"])) == ("winners", 4)
    assert (night["rules"]["target"], night["rules"]["stake"]) == (150, "0.10")
    assert "Tuesday Club" in program.client.get(f"{HOME}nights").text
    assert 'lang="de' in program.post(f"{HOME}language", {"language": "de"}).text
