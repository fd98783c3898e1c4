"""Final scores, and standings that follow the games."""

import pytest

from scorekeeper.services.games import changing
from scorekeeper.services.games.changing import GameAddress
from scorekeeper.store.groups import find_group, secret_in
from tests.support.club import SEVEN
from tests.support.phone import change, gin


@pytest.fixture
def settings(sqlite_settings):
    return sqlite_settings


@pytest.fixture
def table(night):
    return next(iter(night.tables))


def record_of(night, table):
    """The wins, losses and point difference of the table's first seat."""
    name = night.tables[table][0]
    return next(row[1:] for row in night.standings if row[0] == name)


def undo(guest, uid):
    last = guest.get(f"play/games/{uid}").json["game"]["history"]["undo"][-1]
    values = {name: value for name, value in last["old"].items() if name != "brief"}
    undoing = change(**values) | {"round_key": last["round_key"], "takes_back": last["key"]}
    return guest.send(uid, undoing).json


def test_a_final_score_ends_the_game_and_a_corrected_one_corrects_the_standings(night, table):
    night.score(table, 108, 52)
    assert record_of(night, table) == (1, 0, 56)
    night.score(table, 52, 118)
    assert record_of(night, table) == (0, 1, -66)
    assert [len(game["rounds"]) for game in night.export()["games"]] == [1, 0, 0]


def test_a_final_score_makes_up_the_rest_of_a_game_that_began_on_a_phone(night, table):
    night.guest("Walter").send(night.uids[0], change(round=gin(1, 10)))
    night.score(table, 108, 52)
    assert record_of(night, table) == (1, 0, 56)
    assert len(night.export()["games"][0]["rounds"]) == 2


def test_a_final_score_does_not_overwrite_a_change_that_it_has_not_seen(night, table):
    uid, stale = night.uids[0], night.phone.open(table)
    night.guest("Walter").send(uid, change(round=gin(1, 10)))
    page = night.phone.press("Save the final", {"total_0": "108", "total_1": "52"}, on=stale)
    assert "It stands at 0 to 35" in page.text
    night.phone.press("Save the final")
    assert record_of(night, table) == (1, 0, 56)


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [(100, 100, "end level"), (10, 52, "reached 100"), ("", 5, "whole"), (100, -5, "from 0")],
)
def test_an_impossible_final_score_is_refused(night, table, first, second, cause):
    page = night.score(table, first, second)
    assert (page.status, cause in page.text, page.value("total_1")) == (422, True, str(second))
    assert record_of(night, table) == (0, 0, 0)


def test_a_game_that_stopped_early_counts_and_a_guest_can_undo_that(night, table):
    night.score(table, 87, 60)
    night.phone.press("Save the final score", {"stopped_early": "y"})
    assert record_of(night, table) == (1, 0, 27)
    game = undo(night.guest("Walter"), night.uids[0])["game"]
    assert (game["rounds"], game["rules"]["round_limit"]) == ([], None)
    assert record_of(night, table) == (0, 0, 0)


def test_a_night_of_a_fixed_number_of_rounds_takes_final_scores(organiser):
    night = organiser.start(SEVEN[:4], target=None, round_limit=6)
    table = next(iter(night.tables))
    night.score(table, 40, 71)
    assert record_of(night, table) == (0, 1, -31)


def test_a_game_that_was_scored_by_rounds_counts_until_its_last_is_undone(night, table):
    guest, uid = night.guest("Walter"), night.uids[0]
    guest.send(uid, change(round=gin(1, 5)), change(round=gin(0, 80)))
    assert record_of(night, table) == (1, 0, 75)
    assert "correct a round" in night.phone.open(table).text
    undo(guest, uid)
    assert record_of(night, table) == (0, 0, 0)


def test_a_game_in_the_bin_or_abandoned_counts_for_nobody(night, database):
    with database.connect() as connection:
        group = find_group(connection, secret_in(night.home))
    won, abandoned, _ = (GameAddress(database, group.id, uid) for uid in night.uids)
    night.score(next(iter(night.tables)), 108, 52)
    before = night.standings
    night.phone.open(f"{night.home}games/{abandoned.uid}")
    night.phone.set(abandoned=True)
    assert night.standings == before and "Abandoned" in night.look().text
    changing.delete_game(won)
    assert len(night.tables) == 2 and {row[3] for row in night.standings} == {0}
    changing.restore_game(won)
    assert night.standings == before


def test_a_live_page_is_sent_again_only_when_it_has_changed(night, table):
    version = night.phone.open(night.board).root.one(id="live").attrs["data-version"]
    assert night.phone.client.get(f"{night.board}?seen={version}").status_code == 204
    night.score(table, 108, 52)
    assert "108" in night.phone.open(f"{night.board}?seen={version}").text


def test_a_nights_link_may_count_a_game_as_it_stands_and_change_no_other_rule(night):
    guest = night.guest(next(iter(night.tables.values()))[0])
    uid = guest.current
    rules = guest.send(uid, change(round=gin(0, 5))).json["game"]["rules"]
    for refused in (change(rules=rules | {"gin_bonus": 90}), change(abandoned=True)):
        assert "Ask the organiser" in guest.send(uid, refused).json["refusal"]["message"]
    assert guest.send(uid, change(rules=rules | {"round_limit": 1})).json["accepted"]
    assert (1, 0, 30) in [row[1:] for row in night.standings]
