"""Merging two versions of one game. Each round and each detail is taken from the later."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.codec.stamps import DELETED, RESTORED, Stamps, stamp_after
from scorekeeper.gin.refusals import GinError
from scorekeeper.gin.rounds import Deal, Round
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.gin.sheet import score_game

from .lining_up import evenings_by_key, order_of_rounds
from .versions import OF_GAME, OF_RECORD, SCORING, Version


class Merged(NamedTuple):
    version: Version | None
    """None if the two contradict each other, or make a game that cannot have been played."""
    needs_answer: bool


def merge(own: Version, filed: Version) -> Merged:
    """`filed` comes from `lined_up`, so a round that both have has one key."""
    if _contradict(own, filed) or _finished_different_tables(own, filed):
        return Merged(None, needs_answer=True)
    joined = _joined(own, filed)
    if not _is_possible(joined, own, filed):
        return Merged(None, needs_answer=True)
    return Merged(joined, _may_be_same_deals(own, filed) and not joined.stamps.is_deleted)


def _in_place_of(winner: Version, loser: Version) -> Version:
    """A person chose `winner`. Stamp its differences as now, so that they win every later merge."""
    now = stamp_after(max(winner.stamps.latest, loser.stamps.latest))
    details = {name: now for name, value in winner.details.items() if value != loser.details[name]}
    rounds = {key: now for key, round_ in winner.rounds.items() if loser.rounds.get(key) != round_}
    removed = {key: now for key in loser.rounds if key not in winner.rounds}
    stamps = replace(
        winner.stamps,
        details={**winner.stamps.details, **details},
        rounds={**winner.stamps.rounds, **rounds},
        removed={**winner.stamps.removed, **removed},
        are_given=True,
    )
    return Version(stamps, winner.record)


def chosen(own: Version, filed: Version, *, takes_file: bool) -> Version:
    if takes_file:
        return _joined(own, _in_place_of(filed, own))
    return _joined(
        _in_place_of(own, filed), replace(filed, stamps=replace(filed.stamps, are_given=True))
    )


def _contradict(own: Version, filed: Version) -> bool:
    """Whether a round or the rules differ, and no stamp says which is the later.

    That happens in a file that someone has edited, or that has no stamps.
    """
    for key, round_ in filed.rounds.items():
        if own.rounds.get(key, round_) != round_:
            is_first_version = filed.stamps.are_given or not (
                filed.record and filed.record.round_keys
            )
            if own.stamps.rounds[key] == filed.stamps.rounds[key] or not is_first_version:
                return True
    return any(
        own.details[name] != filed.details[name]
        and own.stamps.details.get(name, 0) == filed.stamps.details.get(name, 0)
        for name in SCORING
        if own.record and filed.record
    )


def _finished_different_tables(own: Version, filed: Version) -> bool:
    """Whether each has one table of a partnership's round. The later would drop the other."""
    if not (own.record and filed.record) or own.rounds_new_to(filed) or filed.rounds_new_to(own):
        return False
    return len({*own.record.game.deal.finished, *filed.record.game.deal.finished}) > 1


def _may_be_same_deals(own: Version, filed: Version) -> bool:
    """Whether both added rounds on one evening, or to a game that has an end."""
    only_here, only_there = own.rounds_new_to(filed), filed.rounds_new_to(own)
    if not (only_here and only_there):
        return False
    if not (own.details["rules"].is_running_tally and filed.details["rules"].is_running_tally):
        return True
    here, there = evenings_by_key(own.rounds), evenings_by_key(filed.rounds)
    return not {here[key] for key in only_here}.isdisjoint(there[key] for key in only_there)


def _joined(own: Version, filed: Version) -> Version:
    moves = _latest(own.stamps.details, filed.stamps.details)
    removed = _latest(own.stamps.removed, filed.stamps.removed)
    heard_of = _latest(own.stamps.rounds, filed.stamps.rounds)
    live = {key: stamp for key, stamp in heard_of.items() if stamp >= removed.get(key, 0)}
    details = {**filed.details, **own.details}
    if own.record and filed.record:
        details |= {n: value for n, value in filed.details.items() if _takes_detail(n, own, filed)}
    is_tally = bool(details) and details["rules"].is_running_tally
    order = order_of_rounds(own, filed, live, is_tally=is_tally)
    rounds = {key: _later_round(key, own, filed) for key in order}
    stamps = Stamps(
        own.stamps.origin,
        moves,
        {key: live[key] for key in rounds},
        {key: stamp for key, stamp in removed.items() if key not in live},
        {**filed.stamps.aliases, **own.stamps.aliases},
        _seen(own, filed, moves.get(RESTORED, 0)),
    )
    record = own.record or filed.record
    if record is None:
        return Version(stamps)
    of_game = {name: details[name] for name in OF_GAME}
    game = replace(record.game, rounds=tuple(rounds.values()), **of_game)
    return Version(stamps, replace(record, game=game, **{n: details[n] for n in OF_RECORD}))


def _latest(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    return {**other, **{key: max(stamp, other.get(key, 0)) for key, stamp in one.items()}}


def _takes_detail(name: str, own: Version, filed: Version) -> bool:
    here, there = own.stamps.details.get(name, 0), filed.stamps.details.get(name, 0)
    if name == "deal" and (here == there or not filed.stamps.are_given):
        # The round in play belongs to the side that has played further.
        is_level = not own.rounds_new_to(filed) and own.details[name] == Deal()
        return is_level or bool(filed.rounds_new_to(own))
    if here != there:
        return there > here
    if not filed.stamps.are_given:
        return name in ("date", "note") and not own.details[name]
    # Two notes, say, from before there were stamps. Both sides pick the one that sorts last.
    return name not in SCORING and str(filed.details[name] or "") > str(own.details[name] or "")


def _seen(own: Version, filed: Version, restored: int) -> dict[str, int]:
    here, there = (
        side.stamps.seen if side.stamps.details.get(DELETED, 0) > restored else {}
        for side in (own, filed)
    )
    if not own.record and not filed.stamps.are_given:
        # An old export's rounds cannot be compared with a marker, only counted.
        there = dict.fromkeys(list(filed.rounds)[: len(here)], 0)
    return _latest(here, there)


def _later_round(key: str, own: Version, filed: Version) -> Round:
    if filed.stamps.rounds.get(key, -1) <= own.stamps.rounds.get(key, -1):
        return own.rounds[key]
    round_, before = filed.rounds[key], own.rounds.get(key)
    # Only a running tally's file says when each round was entered.
    return replace(round_, entered=before.entered) if before and not round_.entered else round_


def _is_possible(joined: Version, own: Version, filed: Version) -> bool:
    """One side may have lowered the knock limit, say, while the other knocked with more."""
    if not joined.record or any(
        side.record and side.record.game == joined.record.game for side in (own, filed)
    ):
        return True
    try:
        score_game(joined.record.game)
    except GinError:
        return False
    return len(joined.rounds) <= MAX_ROUNDS
