"""A long game looks whole to its callers, although only its recent rounds are loaded at first."""

from random import Random

import pytest

from scorekeeper.codec.game_json import write_record
from scorekeeper.codec.records import Record
from scorekeeper.store.failures import UnavailableError
from scorekeeper.store.games.game_rows import load_game, rebuild_summaries
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.groups import list_groups
from scorekeeper.store.statistics.selection import select_results
from tests.games import game_of_length
from tests.support.phone import gin

pytestmark = pytest.mark.both_databases


@pytest.fixture
def game():
    return game_of_length("tally", 80, finished=False)


@pytest.fixture
def stored(phone, database, game):
    """The transaction that loaded it has ended."""
    phone.import_games(write_record(Record(game)))
    uid = phone.client.get(f"{phone.home}export.json").json["games"][0]["id"]
    phone.open(f"{phone.home}games/{uid}")
    with database.reading() as connection:
        return load_game(connection, list_groups(connection)[0].id, uid)


def test_every_round_is_found_by_its_place_and_its_key(stored, game):
    assert len(stored.sheet_end.lines) < 80
    for position, round_ in enumerate(game.rounds, 1):
        assert stored.round_at(position) == round_
        assert stored.rounds.position_of(stored.rounds.key_at(position)) == position
    assert stored.game == game
    assert stored.sheet.standing == stored.sheet_end.standing and len(stored.sheet.lines) == 80
    for position in (0, 81):
        with pytest.raises(IndexError):
            stored.rounds.at(position)


def test_a_round_that_was_added_meanwhile_leaves_the_loaded_game_as_it_was(phone, stored, game):
    phone.play({"outcome": "draw"})
    assert stored.game == game


def test_an_early_round_that_was_deleted_meanwhile_gives_no_mixed_sheet(phone, stored):
    phone.correct(1, None)
    with pytest.raises(UnavailableError, match="changed this game just now"):
        list(stored.rounds)


def test_a_tallys_results_by_evening_are_as_if_worked_out_afresh(phone, database):
    def by_evening():
        with database.reading() as connection:
            results = select_results(connection, list_groups(connection)[0].id, Dates())
            return results.sums(["date", "player_id"], ["points", "rounds", "half_stakes_won"])

    random = Random(4)
    phone.start(way="tally", stake="0.10")
    for step in range(130):
        count = len(phone.page.game["rounds"])
        time = {"entered": f"2026-03-{1 + step // 9 - random.randrange(2) + 1:02}T20:00:00"}
        round_ = gin(random.randrange(2), random.randint(1, 40)) | random.choice((time, time, {}))
        if step % 10 < 8:
            phone.play(round_)
        else:
            phone.correct(
                random.choice((count, random.randint(1, count))), random.choice((round_, None))
            )
        if step % 26 == 25:
            kept = by_evening()
            with database.writing() as connection:
                rebuild_summaries(connection)
            assert kept == by_evening() and len(kept) > 4
