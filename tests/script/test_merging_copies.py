"""What opening a copy does to the games that the pocket edition has."""

import pytest

from tests.support.node import run_script

# Opens the files in turn. For each it gives the counts, and at the end the games' first counts.
OPEN_IN_TURN = """(files) => {
  const all = new Map();
  const counts = files.map((games) => {
    const filed = readCopy(new TextEncoder().encode(JSON.stringify({ games }))).games;
    const { added, extended, known, differing } = mergeCopy([...all.values()], filed);
    for (const game of [...added, ...extended]) all.set(game.uid, game);
    return [added.length, extended.length, known, differing.length];
  });
  const countsIn = (kept) => [kept.players[0], ...kept.rounds.map(({ data }) => data.deadwood[1])];
  return [counts, [...all.values()].map(countsIn)];
}"""
UID = "0123456789abcdef"


def game(*counts, name="Ann", **more):
    rounds = [{"outcome": "gin", "by": name, "deadwood": {"Bob": count}} for count in counts]
    return {"players": [name, "Bob"], "date": "2026-03-14", "rounds": rounds, **more}


def opened(*files):
    """The last file's games that were added, extended, known and different, and then all games."""
    ((counts, games),) = run_script("pocket/copies.js", OPEN_IN_TURN, [files])
    return counts[-1], games


@pytest.mark.parametrize("id_", [UID, "1", None])
def test_a_file_that_is_opened_twice_doubles_nothing(id_):
    file = [game(5, id=id_), game(5, id=id_)]
    assert opened(file, file) == ([0, 0, 2, 0], [["Ann", 5], ["Ann", 5]])


@pytest.mark.parametrize("id_", [UID, "1"])
def test_a_later_file_adds_its_rounds_and_an_earlier_one_takes_none_away(id_):
    early, late = [game(5, id=id_)], [game(5, 7, id=id_)]
    assert opened(early, late) == ([0, 1, 0, 0], [["Ann", 5, 7]])
    assert opened(late, early) == ([0, 0, 1, 0], [["Ann", 5, 7]])


@pytest.mark.parametrize("other", [game(6, 7, id=UID), game(5, id=UID, note="Cabin")])
def test_another_version_overwrites_nothing(other):
    assert opened([game(5, id=UID)], [other]) == ([0, 0, 0, 1], [["Ann", 5]])


def test_a_phones_copy_is_known_by_its_uid_whatever_its_id_names_and_date():
    own = {"id": "1", "unsaved": {"uid": UID}}
    later = game(5, name="Annie", date="2026-04-01", **own)
    assert opened([game(5, **own)], [later]) == ([0, 0, 0, 1], [["Ann", 5]])


def test_two_files_may_both_call_a_game_1():
    other = game(9, id="1", date="2026-04-01")
    assert opened([game(5, id="1")], [other]) == ([1, 0, 0, 0], [["Ann", 5], ["Ann", 9]])


def test_an_old_name_in_a_file_is_the_player_who_has_that_seat_now():
    old = [game(5, id=UID, name="Marge"), game(9, name="Marge")]
    assert opened([game(5, id=UID)], old) == ([1, 0, 1, 0], [["Ann", 5], ["Ann", 9]])
