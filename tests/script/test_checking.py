"""The pocket edition takes a game file only if a server would, and gives back the same games."""

import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.codec.game_json import read_record, write_record
from scorekeeper.codec.records import Record
from scorekeeper.gin.refusals import GinError
from tests.games import GAME_CASES, WAYS, generated_game
from tests.support.node import run_script

# The game as Save a copy writes it after Open a copy, or null if that refuses it.
THROUGH_THE_POCKET = """(game) => {
  try {
    const { games } = readCopy(new TextEncoder().encode(JSON.stringify(game)));
    const saved = newlySaved(games[0], 0);
    summaryOf(scoreGame(gameOf(saved)), 0);
    return copiedJson(saved);
  } catch (error) {
    if (error instanceof CopyError) return null;
    throw error;
  }
}"""
ODD_VALUES = (None, True, -1, 0, 1, 2, 5, 11, 99, 2.5, "Ann", "Cy", "gin", "draw", "", [], {}, [1])


def by_server(data):
    try:
        return read_record(data).game
    except GinError:
        return None


def by_pocket(files):
    copies = run_script("pocket/copies.js", THROUGH_THE_POCKET, files)
    return [copy and read_record(copy).game for copy in copies]


def file_of(way, seed):
    game = generated_game(way, seed)
    return json.loads(json.dumps(write_record(Record(replace(game, rounds=game.rounds[:5])))))


def places_in(data):
    for key, value in enumerate(data) if isinstance(data, list) else data.items():
        yield data, key
        if isinstance(value, list | dict):
            yield from places_in(value)


def damaged(file, random):
    file = deepcopy(file)
    holder, key = random.choice(list(places_in(file)))
    if random.random() < 0.15:
        del holder[key]
    else:
        holder[key] = random.choice(ODD_VALUES)
    return file


def test_every_way_comes_back_the_same():
    files = [file_of(way, seed) for way in WAYS for seed in range(10)]
    assert by_pocket(files) == [read_record(file).game for file in files]


def test_the_worked_cases_are_taken_or_refused_as_by_a_server():
    files = [{"rounds": [], **case["game"]} for case in GAME_CASES]
    expected = list(map(by_server, files))
    assert None in expected
    assert by_pocket(files) == expected


@pytest.mark.parametrize("seed", range(2))
def test_a_damaged_game_is_refused_or_read_as_a_server_reads_it(seed):
    random = Random(seed)
    files = [damaged(file, random) for way in WAYS for file in [file_of(way, seed)] * 100]
    read = by_pocket(files)
    for file, game in zip(files, read, strict=True):
        assert game is None or game == by_server(file), file
    assert 50 < sum(game is not None for game in read) < 800
