"""A phone's download meets a game that has changed since. Nothing is doubled or overwritten."""

import json

import pytest

from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.services.transfer import importing
from scorekeeper.store import groups
from tests.support.phone import gin, knock


def games(phone):
    return phone.client.get(f"{phone.home}export.json").json["games"]


def bobs_gin(deadwood):
    return {"outcome": "gin", "by": "Bob", "deadwood": {"Ann": deadwood}}


def anns_knock(deadwood):
    return {"outcome": "knock", "by": "Ann", "deadwood": {"Ann": 6, "Bob": deadwood}}


@pytest.fixture(params=["with keys", "of release 2"])
def download(request, phone):
    """Returns the file of a phone that had round 1 confirmed, and now has the rounds given."""
    phone.start()
    key = phone.play(knock(0, 6, 23)).game["rounds"][-1]["key"]
    (saved,) = games(phone)

    def download(*rounds):
        unsaved = {"same_start": 0, "saved_rounds": saved["rounds"]}
        if request.param == "with keys":
            new_keys = [f"p{n:018x}" for n in range(1, len(rounds))]
            unsaved |= {"saved_keys": [key], "keys": [key, *new_keys]}
        return json.dumps(saved | {"rounds": rounds, "unsaved": unsaved}).encode()

    return download


def correct_round_1(phone, deadwood):
    phone.open(f"{phone.game}/rounds/{phone.open(phone.game).game['rounds'][-1]['key']}")
    phone.press("Save", {"deadwood.1": str(deadwood)})


def import_file(database, data):
    with database.reading() as connection:
        group_id = groups.list_groups(connection)[0].id
    remarks = []
    importing.import_reading(
        database, group_id, "file", read_file(data, Options()), tell=remarks.append
    )
    return " ".join(map(str, remarks))


def test_a_round_corrected_in_two_ways_stays_one_round_and_is_named(phone, database, download):
    correct_round_1(phone, 30)
    file = download(anns_knock(13), bobs_gin(5))
    assert "The file has Ann knocks with 6, Bob has 13." in phone.upload(file, "a.json").text
    for _ in range(2):
        assert "stays, with Ann knocks with 6, Bob has 30" in import_file(database, file)
        assert [game["rounds"] for game in games(phone)] == [[anns_knock(30), bobs_gin(5)]]


def test_a_correction_that_nobody_else_made_is_taken(phone, database, download):
    phone.play(gin(1, 5))
    assert import_file(database, download(anns_knock(13))) == ""
    assert games(phone)[0]["rounds"] == [anns_knock(13), bobs_gin(5)]


def test_a_round_that_both_phones_typed_differently_is_not_doubled(phone, database, download):
    phone.play(gin(1, 5))
    assert "changed in two ways" in import_file(database, download(anns_knock(23), bobs_gin(8)))
    assert games(phone)[0]["rounds"] == [anns_knock(23), bobs_gin(5)]


def test_rounds_after_an_end_that_the_phone_missed_become_a_game(phone, database, download):
    phone.play(gin(0, 90))
    for _ in range(2):
        import_file(database, download(anns_knock(23), bobs_gin(5)))
        assert [len(game["rounds"]) for game in games(phone)] == [2, 1]


def test_an_import_that_fails_has_changed_no_stored_game(phone, database, download, monkeypatch):
    def fail(*_):
        raise OSError("The disk is full.")

    before = games(phone)
    monkeypatch.setattr(importing, "_finish_replacing", fail)
    with pytest.raises(OSError, match="disk"):
        import_file(database, download(anns_knock(13), bobs_gin(5)))
    assert games(phone) == before
