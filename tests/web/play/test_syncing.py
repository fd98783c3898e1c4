"""What the play screen sends: batches of changes, each taken once and none over another's."""

import json
import secrets
import time
from random import Random

import pytest

from scorekeeper.store import housekeeping
from scorekeeper.store.database.connection import DAY
from scorekeeper.web.common.assets import release
from tests.support.phone import SCRIPT, batch_on, change, gin, knock

pytestmark = pytest.mark.both_databases

UID = "0123456789abcdef"
START = {"players": ["Ann", "Cy"], "rules": {}, "date": "2026-03-14"}


def adding(round_, **more):
    return change(round=round_) | more


@pytest.fixture
def sync(phone):
    """Posts a batch. Unless it names a last change, its history is the server's own."""
    page = phone.start()

    def send(*changes, uid=page.game["uid"], query="", **batch):
        polled = phone.client.get(f"{phone.home}games/{uid}/poll", headers=SCRIPT).json
        batch = {"changes": changes, "last_change": polled.get("last_change", "")} | batch
        data = {"batch": json.dumps(batch), "csrf_token": page.token}
        return phone.client.post(f"{phone.home}play/games/{uid}{query}", data=data, headers=SCRIPT)

    return send


def test_the_screens_page_is_kept_and_holds_no_game_and_no_token(phone):
    token = phone.start("Margaret", "Jonathan").token
    reply = phone.client.get(f"{phone.home}play")
    assert reply.headers["Cache-Control"] == "private, max-age=31536000"
    assert "Cookie" not in reply.headers["Vary"]
    assert not any(text in reply.text for text in ("Margaret", token, phone.game[-16:]))


def test_a_batch_sent_twice_counts_once(sync):
    changes = adding(gin(0, 5)), adding(gin(1, 6))
    for _ in range(2):
        reply = sync(*changes, revision=0).json
        assert reply["accepted"] == [change["key"] for change in changes]
        assert len(reply["game"]["rounds"]) == 2


def test_changes_to_a_game_that_has_moved_on_are_not_taken(sync):
    sync(adding(gin(0, 5)), revision=0)
    reply = sync(adding(gin(0, 6)), revision=0).json
    assert (reply["accepted"], len(reply["game"]["rounds"])) == ([], 1)


def test_an_impossible_change_stops_the_batch_and_keeps_those_before_it(sync):
    good, bad, later = adding(gin(0, 5)), adding(knock(0, 14, 20)), adding(gin(0, 6))
    reply = sync(good, bad, later, revision=0).json
    assert reply["accepted"] == [good["key"]]
    message = "Round 2: Ann cannot knock with 14: the limit is 10."
    assert reply["refusal"] == {"key": bad["key"], "message": message}


def test_an_undo_from_the_screen_is_one_for_the_plain_page_too(phone, sync):
    entered = adding(gin(0, 5))
    undo = adding(None, round_key=entered["round_key"], takes_back=entered["key"])
    history = sync(entered, undo, revision=0).json["game"]["history"]
    assert (history["undo"], [change["key"] for change in history["redo"]]) == ([], [undo["key"]])
    phone.open(phone.game)
    assert phone.press("Redo").totals == [30, 0]


def test_a_game_is_started_once_and_its_twin_is_offered_first(sync):
    first = adding(gin(0, 5))
    for _ in range(2):
        assert len(sync(first, uid=UID, start=START).json["game"]["rounds"]) == 1
    other = UID[::-1]
    assert [twin["uid"] for twin in sync(uid=other, start=START).json["twins"]] == [UID]
    assert sync(uid=other, start=START | {"known": [UID]}).json["game"]["uid"] == other


def test_another_groups_uid_cannot_be_started(sync, other_phone):
    theirs = other_phone.start("Secret", "Private").game["uid"]
    reply = sync(uid=theirs, start=START)
    assert (reply.status_code, "Secret" in reply.text) == (422, False)


def test_a_long_game_is_sent_from_its_recent_rounds_and_then_by_what_changed(phone, sync):
    rounds = [{"outcome": "gin", "by": "Eve", "deadwood": {"Fay": 1}}] * 500
    phone.import_games({"players": ["Eve", "Fay"], "rules": {"target": None}, "rounds": rounds})
    uid = phone.client.get(f"{phone.home}export.json").json["games"][0]["id"]
    opened = phone.ask(f"play/games/{uid}")["game"]
    assert opened["start"]["columns"][0]["totals"] == [26 * opened["skipped"], 0]
    assert opened["skipped"] + len(opened["rounds"]) == 500 > 10 * len(opened["rounds"])
    keys = [round_["key"] for round_ in phone.ask(f"play/games/{uid}?all")["game"]["rounds"]]
    assert len(keys) == 500

    held = f"?since={opened['revision']}&skipped=400"
    added = sync(adding(gin(1, 1)), uid=uid, query=held, revision=opened["revision"]).json["game"]
    assert (added["skipped"], len(added["rounds"])) == (500, 1)
    correction = adding(gin(1, 1), round_key=keys[6])
    edited = sync(correction, uid=uid, query=held, revision=added["revision"]).json["game"]
    assert (edited["skipped"], len(edited["rounds"])) == (0, 501)


def test_junk_anywhere_in_a_batch_is_refused_or_taken(phone, sync):
    random = Random(3)
    junk = [None, True, -1, 0, 3, 10**30, 1.5, "", "x", "\ud800", "\x00", [], [[]], {}, {"0": {}}]
    details = {"date": "2026-03-14", "note": "Rain", "abandoned": False, "first_dealer": 1}
    details |= {"rules": {"gin_bonus": 20}, "opening": {"0": 4}, "deal": {"upcards": {}}}

    def spoilt(value):
        if not (value and isinstance(value, dict | list)) or random.random() < 0.1:
            return random.choice(junk)
        copy = value.copy()
        place = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        copy[place] = spoilt(copy[place])
        return copy

    revision = 0
    for _ in range(250):
        changes = [adding(knock(0, 1, 2), position=1), adding(None, round_key=None, new=details)]
        if random.random() < 0.2:
            reply = sync(uid=secrets.token_hex(8), start=spoilt(START | {"follows": UID}))
        else:
            reply = sync(spoilt(random.choice(changes)), revision=revision)
            revision = reply.json.get("game", {}).get("revision", revision)
        assert reply.status_code in (200, 404, 422)
    assert phone.open(f"{phone.game}/changes").status == 200


def test_a_revision_of_another_history_is_not_taken_and_brings_the_log(sync):
    first = adding(gin(0, 5))
    sync(first, revision=0)
    reply = sync(adding(gin(0, 6)), revision=1, last_change="lost", query="?seen=lost").json
    assert (reply["accepted"], [change["key"] for change in reply["game"]["log"]]) == (
        [],
        [first["key"]],
    )
    later = sync(
        adding(gin(0, 6)), revision=1, last_change=first["key"], query=f"?seen={first['key']}"
    )
    assert (len(later.json["accepted"]), later.json["game"]["log"]) == (1, None)


def test_a_missing_game_is_deleted_only_if_someone_deleted_it(phone, sync, database, monkeypatch):
    assert sync(uid=UID, revision=3).json["missing"] == "unknown"
    phone.delete_game()
    monkeypatch.setattr(housekeeping, "now", lambda: time.time() + 31 * DAY)
    housekeeping.clear_out(database)
    assert sync(revision=1).json["missing"] == "deleted"


def test_an_abandoned_game_takes_no_round_until_it_is_resumed(phone, sync):
    phone.set(abandoned=True)
    assert "abandoned" in sync(adding(gin(0, 5)), revision=1).json["refusal"]["message"]
    resume = {"key": "resume", "new": {"abandoned": False}}
    assert len(sync(resume, adding(gin(0, 5)), revision=1).json["game"]["rounds"]) == 1


def test_a_stale_token_is_answered_with_a_fresh_one(phone):
    stale = phone.start().token
    phone.client.delete_cookie("scorekeeper_session")
    address = phone.game.replace("/games/", "/play/games/")
    reply = phone.client.post(address, data={"csrf_token": stale}, headers=SCRIPT)
    assert (reply.status_code, reply.json["token"] != stale) == (400, True)


def test_a_poll_changes_with_the_game_and_only_then(phone):
    def poll():
        return phone.client.get(f"{phone.game}/poll").json

    phone.start()
    before = poll()
    assert poll() == before
    phone.save(entered := adding(gin(0, 5)))
    assert poll() == before | {"revision": before["revision"] + 1, "last_change": entered["key"]}


def test_a_screen_of_another_version_is_told_only_of_the_release(phone):
    game, older = phone.start().game, {"Accept": "application/json"}
    fields = {
        "batch": json.dumps(batch_on(game, adding(gin(0, 5)))),
        "csrf_token": phone.page.token,
    }
    address = f"{phone.home}play/games/{game['uid']}"
    replies = [
        phone.client.get(f"{phone.home}play/group", headers=older),
        phone.client.get(address, headers=older),
        phone.client.post(address, data=fields, headers=older),
    ]
    assert [reply.status_code for reply in replies] == [200, 404, 404]
    assert [reply.json for reply in replies] == [{"release": release()}] * 3
    assert phone.open(phone.game).totals == [0, 0]


@pytest.mark.parametrize("sends_uids", [True, False], ids=["by uid", "by former name"])
def test_a_game_from_a_phone_finds_its_players_after_a_rename_and_a_merge(phone, sync, sends_uids):
    start = START | {"players": ["Ann", "Bob"]}
    if sends_uids:
        start["player_uids"] = sync().json["game"]["player_uids"]
    phone.start("Annie", "Cy")
    phone.open(f"{phone.home}players")
    annie = phone.page.control("a", "Annie").attrs["href"].rpartition("/")[2]
    phone.follow("Bob")
    phone.press("Save player", {"name": "Robert"})
    phone.follow("Ann 1 game")
    phone.press("Merge", {"into": annie})
    (twin,) = sync(uid=UID, start=start).json["twins"]
    started = sync(uid=UID, start=start | {"known": [twin["uid"]]}).json["game"]
    assert started["players"] == ["Annie", "Robert"]


def test_a_former_name_that_someone_else_has_taken_finds_them_unless_a_uid_says_otherwise(
    phone, sync
):
    uids = sync().json["game"]["player_uids"]
    phone.open(f"{phone.home}players")
    phone.follow("Bob")
    phone.press("Save player", {"name": "Robert"})
    assert phone.start("Cy", "Bob").game["players"] == ["Cy", "Bob"]
    start = START | {"players": ["Dee", "Bob"]}
    assert sync(uid=UID, start=start).json["game"]["players"] == ["Dee", "Bob"]
    by_uid = sync(uid=UID[::-1], start=start | {"player_uids": [None, uids[1]]})
    assert by_uid.json["game"]["players"] == ["Dee", "Robert"]


def test_an_outdated_screens_move_to_the_bin_fails_so_that_it_keeps_the_move(phone):
    page = phone.start()
    address = f"{phone.home}play/games/{page.game['uid']}/bin"
    reply = phone.client.post(address, data={"deleted": "true", "csrf_token": page.token})
    assert (reply.status_code, sorted(reply.json)) == (400, ["release", "token"])
    assert not phone.open(phone.game).game["deleted"]
