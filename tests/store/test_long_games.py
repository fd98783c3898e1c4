"""A long game looks whole to its callers, although only its recent rounds are loaded at first."""

import pytest

from scorekeeper.codec.game_json import write_record
from scorekeeper.codec.records import Record
from scorekeeper.store.failures import UnavailableError
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.store.groups import list_groups
from tests.games import game_of_length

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
