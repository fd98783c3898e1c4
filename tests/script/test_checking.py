"""The pocket edition takes a game file only if a server would, and gives back the same games."""

import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.codec.game_json import read_record, write_record
from scorekeeper.codec.records import Record
from scorekeeper.copies.unstamped import with_stamps
from scorekeeper.files.findings import FileError
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.gin.refusals import GinError
from tests.games import GAME_CASES, WAYS, generated_game
from tests.support.node import run_script

# The game as Save a copy writes it after Open a copy, or null if that refuses it.
THROUGH_THE_POCKET = """(text) => {
  try {
    const { games } = readCopy(text).copy;
    const saved = newlySaved({ ...games[0].game, ...games[0].stored() }, 0);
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
    copies = run_script(
        "pocket/copies/opening_copies.js", THROUGH_THE_POCKET, list(map(json.dumps, files))
    )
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


def test_both_give_a_file_without_stamps_the_same_ids_and_keys():
    files = [file_of(way, 0) for way in WAYS]
    copies = run_script(
        "pocket/copies/opening_copies.js", THROUGH_THE_POCKET, list(map(json.dumps, files))
    )
    for file, copy in zip(files, copies, strict=True):
        ((_record, stamps),) = with_stamps([read_record(file)])
        assert read_record(copy).stamps == replace(stamps, are_given=True)


def test_the_worked_cases_are_taken_or_refused_as_by_a_server():
    files = [case["game"] for case in GAME_CASES]
    expected = list(map(by_server, files))
    assert None in expected
    assert by_pocket(files) == expected


@pytest.mark.parametrize("seed", range(2))
def test_a_damaged_game_is_refused_or_read_just_as_by_a_server(seed):
    random = Random(seed)
    files = [damaged(file, random) for way in WAYS for file in [file_of(way, seed)] * 100]
    read = by_pocket(files)
    for file, game in zip(files, read, strict=True):
        assert game == by_server(file), file
    assert 50 < sum(game is not None for game in read) < 800


GIN = '{"outcome": "gin", "by": "Ann", "deadwood": {"Bob": 5}%s}'
PARTS = {
    "": True,
    '"rounds": null, "note": " a\\r\\nb\\u0000", "date": "2026-03-14 20:00", "id": 7': True,
    '"date": 20260314, "rules": {"stake": "0.00"}, "venue": "Cabin"': True,
    '"rounds": [%s]'
    % (GIN % ', "cards": {"hands": {"ann": "9h, 10♥ 8H"}, "melds": ["8h9hTh"]}'): True,
    '"rounds": [%s]' % (GIN % ', "cards": {"hands": {"Ann": "9H", "Bob": "9H"}}'): False,
    '"rounds": [%s]' % (GIN % ', "cards": {"melds": ["QS KS AH"]}'): False,
    '"rounds": [%s], "rounds": []' % (GIN % ""): False,
    '"rounds": [{"outcome": "points", "points": {"Ann": 5}, "corection": true}]': False,
    '"Rounds": []': False,
    '"date": {"toString": 1}': False,
    '"date": "2026-02-30"': False,
    '"date": "2026-03-14 at home"': False,
    '"format": "1"': False,
}
NAMES = {
    '"Strauß", "Strauss"': False,
    '"O\'Neil", "O’Neil"': True,
    '"A\\u200bnn", "Il\\u0131k"': True,
}
NAMES |= {'"Ann\\u0001", "Bob"': False, '"Il\\u0131k", "Ilik"': True}


def test_both_readers_take_the_same_files_and_read_the_same_games():
    texts = {
        f'{{{part}{part and ","} "players": ["Ann", "Bob"]}}': ok for part, ok in PARTS.items()
    }
    texts |= {f'{{"players": [{names}]}}': ok for names, ok in NAMES.items()}
    copies = run_script("pocket/copies/opening_copies.js", THROUGH_THE_POCKET, list(texts))
    for (text, is_sound), copy in zip(texts.items(), copies, strict=True):
        assert bool(copy) == is_sound, text
        if is_sound:
            ((record, stamps),) = with_stamps(read_file(text.encode(), Options()).records)
            assert read_record(copy) == record, text
            assert read_record(copy).stamps.rounds == stamps.rounds
        else:
            with pytest.raises(FileError):
                read_file(text.encode(), Options())
