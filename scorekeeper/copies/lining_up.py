"""Telling which rounds two versions of a game share, and in what order all their rounds stand."""

import heapq
from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.gin.evenings import evening_of_round
from scorekeeper.gin.rounds import Round

from .unstamped import is_derived
from .versions import Version

_ONE_EVENING_IN_STAMPS = 12 * 3600 * 10**6


def lined_up(own: Version, filed: Version) -> Version:
    """Return the file's version, with the key used here for each round that both have."""
    here, there = ({*side.stamps.rounds, *side.stamps.removed} for side in (own, filed))
    renamed, taken = {key: key for key in here & there}, set(there)

    def link(own_keys: Mapping[str, str], filed_keys: Mapping[str, str]) -> None:
        for alias in sorted(own_keys.keys() & filed_keys.keys()):
            if filed_keys[alias] not in renamed and own_keys[alias] not in taken:
                taken.add(renamed.setdefault(filed_keys[alias], own_keys[alias]))

    def link_alike() -> None:
        """Two phones at one table give the same deals different keys. An old export has none."""
        only_here = [key for key in own.rounds if key not in taken]
        only_there = [key for key in filed.rounds if key not in renamed]
        for own_key, filed_key in zip(only_here, only_there, strict=False):
            if not _is_one_deal(own, own_key, filed, filed_key):
                break
            taken.add(renamed.setdefault(filed_key, own_key))

    known_here = {**own.stamps.aliases, **{key: key for key in here}}
    known_there = {**filed.stamps.aliases, **{key: key for key in there}}
    link({alias: key for alias, key in known_here.items() if not is_derived(alias)}, known_there)
    link_alike()
    # A round corrected from 20 to 25 is still found by the key that its 20 gave it.
    link(own.derived_keys(but=taken), known_there)
    link(known_here, filed.derived_keys(but=renamed))
    link(known_here, known_there)
    link_alike()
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


def _is_one_deal(own: Version, own_key: str, filed: Version, filed_key: str) -> bool:
    """Only a running tally's file says when a round was entered. Otherwise the stamps do."""
    one, other = own.rounds[own_key], filed.rounds[filed_key]
    evenings = {evening_of_round(one), evening_of_round(other)} - {""}
    earlier, later = sorted((own.stamps.rounds[own_key], filed.stamps.rounds[filed_key]))
    are_far_apart = earlier > _ONE_EVENING_IN_STAMPS and later - earlier > _ONE_EVENING_IN_STAMPS
    return one == other and len(evenings) < 2 and not are_far_apart


def _renamed(filed: Version, renamed: Mapping[str, str]) -> Version:
    stamps = filed.stamps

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
    """If the two sides order the same rounds differently, both pick the order by its stamps."""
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
