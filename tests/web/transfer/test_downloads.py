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


@pytest.fixture(params=["of release 4", "of release 3", "of release 2"])
def download(request, phone):
    """Returns the file of a phone that had round 1 confirmed, and now has the rounds given."""
    phone.start()
    key = phone.play(knock(0, 6, 23)).game["rounds"][-1]["key"]
    (saved,) = games(phone)

    stamps = saved.pop("stamps")

    def download(*rounds):
        keys = [key, *(f"p{n:018x}" for n in range(1, len(rounds)))]
        file = saved | {"rounds": rounds, "unsaved": {}}
        if request.param == "of release 4":
            ((_, stamp),) = stamps["rounds"]
            later = [stamp + n + (rounds[0] != saved["rounds"][0]) for n in range(len(rounds))]
            file["stamps"] = stamps | {"rounds": list(zip(keys, later, strict=True))}
        else:
            file["unsaved"] = {"same_start": 0, "saved_rounds": saved["rounds"]}
            file["unsaved"] |= {"keys": keys} if request.param == "of release 3" else {}
        return json.dumps(file).encode()

    download.has_stamps = request.param == "of release 4"
    return download


def correct_round_1(phone, deadwood):
    rounds = phone.open(phone.game).game["rounds"]
    last = rounds[-1]["data"]
    phone.correct(len(rounds), last | {"deadwood": last["deadwood"] | {"1": deadwood}})


def import_file(database, data):
    with database.reading() as connection:
        group_id = groups.list_groups(connection)[0].id
    remarks = []
    importing.import_reading(
        database, group_id, "file", read_file(data, Options()), tell=remarks.append
    )
    return " ".join(map(str, remarks))


def rounds_in(phone):
    return [game["rounds"] for game in games(phone)]


def test_its_rounds_are_added_once(phone, database, download):
    for said in ("1 game has more rounds", ""):
        assert (
            import_file(database, download(anns_knock(23), bobs_gin(5))).partition("\n")[0] == said
        )
        assert rounds_in(phone) == [[anns_knock(23), bobs_gin(5)]]


def test_of_two_corrections_the_later_holds_and_without_stamps_both_stay(phone, database, download):
    correct_round_1(phone, 30)
    both = [[anns_knock(30)], [anns_knock(13), bobs_gin(5)]]
    for _ in range(2):
        import_file(database, download(anns_knock(13), bobs_gin(5)))
        assert rounds_in(phone) == (
            [[anns_knock(30), bobs_gin(5)]] if download.has_stamps else both
        )


def test_a_round_that_both_phones_typed_alike_counts_once(phone, database, download):
    phone.play(gin(1, 5))
    import_file(database, download(anns_knock(23), bobs_gin(5), bobs_gin(9)))
    assert rounds_in(phone) == [[anns_knock(23), bobs_gin(5), bobs_gin(9)]]


@pytest.mark.parametrize("deadwood", [8, 90], ids=["in play", "won"])
def test_the_command_keeps_both_versions_and_says_so(phone, database, download, deadwood):
    phone.play(gin(1, deadwood))
    file = download(anns_knock(23), bobs_gin(5))
    assert "Both are kept." in import_file(database, file)
    assert import_file(database, file) == ""
    assert rounds_in(phone) == [[anns_knock(23), bobs_gin(n)] for n in (deadwood, 5)]


def test_an_import_that_fails_has_changed_no_stored_game(phone, database, download, monkeypatch):
    def fail(*_):
        raise OSError("The disk is full.")

    before = games(phone)
    monkeypatch.setattr(importing, "_finish_replacing", fail)
    with pytest.raises(OSError, match="disk"):
        import_file(database, download(anns_knock(23), bobs_gin(5)))
    assert games(phone) == before
