"""Telling which rounds two versions of a game share, and in what order all their rounds stand."""

import heapq
from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.gin.evenings import evening_of_round
from scorekeeper.gin.rounds import Round

from .versions import Version


def lined_up(own: Version, filed: Version) -> Version:
    """Return the file's version, with the key used here for each round that both have."""
    own_key = {key: key for key in own.keys} | dict(own.stamps.aliases)
    renamed = {key: own_key[key] for key in filed.keys if key in own_key}
    taken = set(renamed.values())
    for alias, key in filed.stamps.aliases.items():
        if key not in renamed and alias in own_key and own_key[alias] not in taken:
            taken.add(renamed.setdefault(key, own_key[alias]))
    # Two phones at one table give the same deals different keys, and an old export has none.
    only_here = (key for key in own.rounds if key not in taken)
    only_there = (key for key in filed.rounds if key not in renamed)
    for here, there in zip(only_here, only_there, strict=False):
        if not _is_one_deal(own.rounds[here], filed.rounds[there]):
            break
        renamed[there] = here
    return _renamed(filed, renamed)


def order_of_rounds(
    own: Version, filed: Version, live: Mapping[str, int], *, is_tally: bool
) -> list[str]:
    """A side that has all the rounds gives their order. Otherwise the two are interleaved."""
    here, there = ([key for key in side.rounds if key in live] for side in (own, filed))
    if whole := [order for order in (here, there) if len(order) == len(live)]:
        return _agreed(whole, live)
    order = _interleaved(here, there, live)
    evenings = evenings_by_key(own.rounds) | evenings_by_key(filed.rounds)
    return sorted(order, key=evenings.__getitem__) if is_tally else order


def evenings_by_key(rounds: Mapping[str, Round]) -> dict[str, str]:
    """A round with no time counts with the one before it."""
    evenings, evening = {}, ""
    for key, round_ in rounds.items():
        evenings[key] = evening = evening_of_round(round_) or evening
    return evenings


def _is_one_deal(one: Round, other: Round) -> bool:
    evenings = {evening_of_round(one), evening_of_round(other)} - {""}
    return one == other and len(evenings) < 2


def _renamed(filed: Version, renamed: Mapping[str, str]) -> Version:
    stamps = filed.stamps
    if len({renamed.get(key, key) for key in filed.keys}) < len(filed.keys):
        # Here two of the file's rounds count as one. They stay apart, as the file has them.
        renamed = {key: own for key, own in renamed.items() if own not in filed.keys}

    def rekeyed(by_key: Mapping[str, int]) -> dict[str, int]:
        return {renamed.get(key, key): stamp for key, stamp in by_key.items()}

    aliases = {alias: renamed.get(key, key) for alias, key in stamps.aliases.items()}
    if stamps.are_given:
        aliases |= renamed
    rekeyed_stamps = replace(
        stamps,
        rounds=rekeyed(stamps.rounds),
        removed=rekeyed(stamps.removed),
        seen=rekeyed(stamps.seen),
        aliases={alias: key for alias, key in aliases.items() if alias != key},
    )
    return Version(rekeyed_stamps, filed.record)


def _agreed(orders: list[list[str]], stamps: Mapping[str, int]) -> list[str]:
    """Of two orders of the same rounds, both sides choose the same."""
    return min(orders, key=lambda order: [stamps[key] for key in order])


def _interleaved(here: list[str], there: list[str], stamps: Mapping[str, int]) -> list[str]:
    """Between two rounds that both have, each side's own come in the order of their stamps."""
    shared = set(here) & set(there)
    runs_here, runs_there = _runs_before(here, shared), _runs_before(there, shared)
    order: list[str] = []
    for anchor, run in runs_here.items():
        order += heapq.merge(run, runs_there[anchor], key=stamps.__getitem__)
        order += [anchor] if anchor else []
    return order


def _runs_before(order: list[str], shared: set[str]) -> dict[str, list[str]]:
    """The rounds just before each shared one, and under "" those after the last."""
    runs: dict[str, list[str]] = {}
    run: list[str] = []
    for key in order:
        if key in shared:
            runs[key], run = run, []
        else:
            run.append(key)
    return runs | {"": run}
