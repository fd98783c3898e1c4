"""Telling which of a file's rounds are which of a stored game's.

A download names its rounds by key. But two phones give one round different keys, and an export or
release 2's download has none, so such rounds are known by their content and their place.
"""

import operator
from collections.abc import Sequence
from difflib import SequenceMatcher

from scorekeeper.codec.records import Record
from scorekeeper.gin.rounds import Draw, GoOut, Melds, Points, Round, Tables
from scorekeeper.store.games.new_games import new_uid
from scorekeeper.wording.round_words import describe_round

_SEATS = ("0", "1", "2", "3")
Keyed = dict[str, Round]
"""Rounds by key, in the order of the sheet."""


def keyed_rounds(record: Record, theirs: Keyed) -> tuple[Keyed, Keyed]:
    """The file's saved and present rounds, under the stored game's key where it has the round."""
    rounds, saved_rounds = record.game.rounds, record.saved_rounds or ()
    saved_keys, keys = record.saved_keys, record.round_keys
    has_keys = bool(keys or saved_keys)
    if not has_keys:
        saved_keys = tuple(new_uid() for _ in saved_rounds)
        places = _matches(rounds, saved_rounds, by_place_too=True)
        keys = tuple(
            saved_keys[places[n]] if n in places else new_uid() for n in range(len(rounds))
        )
    saved = dict(zip(saved_keys, saved_rounds, strict=True))
    mine = dict(zip(keys, rounds, strict=True))
    free = {key: round_ for key, round_ in theirs.items() if key not in saved and key not in mine}
    unknown_saved = {key: round_ for key, round_ in saved.items() if key not in theirs}
    nameless = {k: r for k, r in unknown_saved.items() if not has_keys or is_from_export(k)}
    same = _same_rounds(nameless, free, by_place_too=True)
    named = {key: round_ for key, round_ in unknown_saved.items() if key not in nameless}
    same |= _same_rounds(named, _without(free, same))
    unknown = {key: r for key, r in mine.items() if key not in theirs and key not in same}
    new = {key: round_ for key, round_ in unknown.items() if key not in saved}
    same |= _same_rounds(new, _without(free, same))
    # A remaining round may still be a stored one that was entered in another place or mistyped.
    for is_alike in (operator.eq, resemble) if _without(free, same) else ():
        for key in [key for key in unknown if key not in same]:
            found = (k for k, r in _without(free, same).items() if is_alike(r, unknown[key]))
            if match := next(found, None):
                same[key] = match
    # The game may have any version of a round that the phone has had since.
    for key, earlier in record.replaced_rounds:
        if key in saved and theirs.get(same.get(key, key)) == earlier:
            saved[key] = earlier
    return (
        {same.get(key, key): round_ for key, round_ in saved.items()},
        {same.get(key, key): round_ for key, round_ in mine.items()},
    )


def is_from_export(key: str) -> bool:
    """Whether the pocket edition made up this key, for a round from a file without keys."""
    return key.startswith("x")


def is_same_play(first: Sequence[Round], second: Sequence[Round]) -> bool:
    """Whether two phones' sheets share so much that they are one game. Draws prove nothing."""
    shared = {a: b for a, b in _matches(first, second).items() if not isinstance(first[a], Draw)}
    shorter = min(len(first), len(second))
    begins_alike = shared.get(0) == 0 or bool(shared and resemble(first[0], second[0]))
    return begins_alike or (len(shared) >= 2 and 2 * len(shared) >= shorter)


def resemble(one: Round, other: Round) -> bool:
    """Whether two rounds could be one, mistyped once. static/play/merging/likeness.js is a port."""
    match one, other:
        case Tables(), Tables():
            return any(map(resemble, one.tables, other.tables))
        case Points(), Points():
            return one.points.keys() == other.points.keys()
        case Melds(), Melds():
            return any(hand == other.hands.get(seat) for seat, hand in one.hands.items())
        case GoOut(), GoOut():
            parts = zip(_parts_of(one), _parts_of(other), strict=True)
            return sum(mine == theirs for mine, theirs in parts) >= 2
    return False


def _parts_of(play: GoOut) -> tuple[object, ...]:
    others = [count for seat, count in sorted(play.deadwood.items()) if seat != play.by]
    return play.by, play.deadwood[play.by], others


def _without(rounds: Keyed, same: dict[str, str]) -> Keyed:
    matched = set(same.values())
    return {key: round_ for key, round_ in rounds.items() if key not in matched}


def _same_rounds(own: Keyed, others: Keyed, *, by_place_too: bool = False) -> dict[str, str]:
    own_keys, other_keys = list(own), list(others)
    found = _matches(list(own.values()), list(others.values()), by_place_too=by_place_too)
    return {own_keys[a]: other_keys[b] for a, b in found.items()}


def _matches(
    first: Sequence[Round], second: Sequence[Round], *, by_place_too: bool = False
) -> dict[int, int]:
    """For each round of `first` that `second` has too, in order, its index there.

    With `by_place_too`, rounds that differ in the same place count as one round, corrected.
    """
    start = 0
    while start < min(len(first), len(second)) and first[start] == second[start]:
        start += 1
    ours, others = (
        [describe_round(r, _SEATS) for r in rounds[start:]] for rounds in (first, second)
    )
    matches = {index: index for index in range(start)}
    for kind, a, a_end, b, b_end in SequenceMatcher(None, ours, others, False).get_opcodes():
        if kind == "equal" or (kind == "replace" and by_place_too):
            pairs = zip(range(a, a_end), range(b, b_end), strict=False)
            matches |= {start + one: start + other for one, other in pairs}
    return matches
