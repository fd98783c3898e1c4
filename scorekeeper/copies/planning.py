"""What taking in a copy will change. Nothing is written here.

Copies that are taken in any order, and any number of times, lead to the same games.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from scorekeeper.codec.batch_json import UID_PATTERN
from scorekeeper.codec.stamps import EarlierRecord, StampedPlayer
from scorekeeper.gin.names import fold

from .games import chosen, merge
from .joining import HaveMet
from .lining_up import lined_up
from .players import Couple, Roster, later_records
from .versions import Version


class Answer(StrEnum):
    BOTH = "both"
    """Keep the two versions as two games. This holds until a person says otherwise."""
    ALL = "all"
    HERE = "here"
    FILE = "file"
    BRING_BACK = "bring_back"


class Effect(StrEnum):
    NEW = "new"
    EXTENDED = "extended"
    CORRECTED = "corrected"
    DELETED = "deleted"
    RESTORED = "restored"
    STAYS_DELETED = "stays_deleted"
    SAME = "same"
    UNSEEN = "unseen"
    """The file marks as deleted a game that is not here, or is deleted here too."""
    REPEATED = "repeated"
    """The file has a further marker of a deletion that is known here. It is left out."""


class Copy(NamedTuple):
    games: Sequence[Version]
    """Live games come before deleted ones."""
    players: Sequence[StampedPlayer]
    earlier_records: Sequence[EarlierRecord]


class Outcome(NamedTuple):
    """What becomes of one of the file's games."""

    own: int | None
    """The index of the game here that `result` replaces. If None, `result` is added."""
    result: Version
    effect: Effect
    rival: int | None = None
    """The index of the game here with which the file's needs a person's answer."""
    answers: Sequence[Answer] = ()
    """What a person may say about it."""
    seats: Sequence[int] = ()
    """The game's players by their numbers in the roster, if the copy seats others."""


class Plan(NamedTuple):
    own: Copy
    filed: Copy
    outcomes: list[Outcome]
    """One for each of the file's games, in order."""
    roster: Roster
    earlier_records: list[Couple]
    """All of them, as they will be."""
    changed_records: list[Couple]


def plan_copy(
    own: Copy,
    filed: Copy,
    met_here: HaveMet,
    answers: Mapping[int, Answer],
    matched_names: Mapping[str, str | None],
) -> Plan:
    """`answers` are by index in the file. `matched_names` are as in `Roster.choose`."""
    pairs = _pairs(own.games, filed.games)
    roster = _roster(own, filed, pairs, met_here, matched_names)
    deletions = {version.deletion for version in own.games if version.stamps.is_deleted}
    outcomes = []
    for index, version in enumerate(filed.games):
        mine = pairs.get(index)
        if mine is not None and _has_same_players(own.games[mine], version, roster):
            outcome = _outcome(mine, own.games[mine], version, answers.get(index))
            outcomes.append(_reseated(outcome, own.games[mine], version, roster))
        elif not version.record and version.deletion in deletions:
            outcomes.append(Outcome(None, version, Effect.REPEATED))
        else:
            outcomes.append(_added(version))
    before = later_records(roster, own.earlier_records, [])
    after = later_records(roster, own.earlier_records, filed.earlier_records)
    changed = [after[pair] for pair in after if after[pair] != before.get(pair)]
    return Plan(own, filed, outcomes, roster, list(after.values()), changed)


def _pairs(own: Sequence[Version], filed: Sequence[Version]) -> dict[int, int]:
    """Pair the file's games with those here that have the same origin, one to one, by index."""
    here, there = defaultdict(list), defaultdict(list)
    for index, version in enumerate(own):
        # A spreadsheet export gives only the id, which for a second version is not its origin.
        for name in {version.stamps.origin, version.record and version.record.id}:
            here[name].append(index)
    for index, version in enumerate(filed):
        there[version.stamps.origin].append(index)
    pairs: dict[int, int] = {}
    taken = set()
    for origin, indexes in there.items():
        candidates = [
            (f, o) for f in indexes for o in here[origin] if _may_be_one(own[o], filed[f])
        ]
        if len(candidates) > 1:
            # Two versions of this game were both kept. Each goes with the one that is most like it.
            candidates.sort(key=lambda pair: _distance(own[pair[1]], filed[pair[0]]))
        for index, mine in candidates:
            if index not in pairs and mine not in taken:
                taken.add(pairs.setdefault(index, mine))
    return pairs


def _distance(own: Version, filed: Version) -> tuple[bool, int, int, int]:
    """Sorts first the game here that already has all of `filed`, then the one most like it."""
    filed = lined_up(own, filed)
    result, needs_answer = merge(own, filed)
    is_deleted = bool(result and result.stamps.is_deleted)
    if not filed.record:
        # A marker goes first to a game that it deletes, and then to one that is deleted already.
        rank = 2 if own.stamps.is_deleted else 1 if is_deleted else 3
    elif own.stamps.is_deleted:
        rank = not is_deleted
    else:
        rank = not result or replace(result.stamps, aliases=own.stamps.aliases) != own.stamps
    return needs_answer, rank, -len(own.keys & filed.keys), len(own.keys)


def _is_sure(filed: Version) -> bool:
    """Whether the origin alone says which game this is. Two files may both call a game “1”."""
    is_keyed = filed.stamps.are_given or bool(filed.record and filed.record.round_keys)
    return is_keyed and _is_uid(filed)


def _may_be_one(own: Version, filed: Version) -> bool:
    if filed.stamps.are_given and filed.stamps.origin != own.stamps.origin:
        return False
    if not (own.record and filed.record):
        return _is_uid(filed) or not own.keys.isdisjoint(lined_up(own, filed).keys)
    names = own.record.game.players, filed.record.game.players
    if len(names[0]) != len(names[1]):
        return False
    is_same_day = own.record.date == filed.record.date
    if _is_sure(filed) or (is_same_day and _is_uid(filed)):
        return True
    alike = [fold(here) == fold(there) for here, there in zip(*names, strict=True)]
    if is_same_day:
        return any(alike)
    return all(alike) and (_is_uid(filed) or not own.keys.isdisjoint(lined_up(own, filed).keys))


def _is_uid(filed: Version) -> bool:
    return re.fullmatch(UID_PATTERN, filed.stamps.origin) is not None


def _has_same_players(own: Version, filed: Version, roster: Roster) -> bool:
    if _is_sure(filed) or not (own.record and filed.record):
        return True
    here = map(roster.number_here, own.record.game.players)
    return list(here) == list(map(roster.number_there, filed.record.game.players))


def _roster(
    own: Copy,
    filed: Copy,
    pairs: Mapping[int, int],
    met_here: HaveMet,
    matched_names: Mapping[str, str | None],
) -> Roster:
    lineups = [version.record.game.players for version in filed.games if version.record]
    lineups += [tuple(wins) for wins, _stamp in filed.earlier_records if any(wins.values())]
    met = {frozenset(map(fold, two)) for lineup in set(lineups) for two in combinations(lineup, 2)}
    lineups += [tuple(wins) for wins, _stamp in filed.earlier_records]
    roster = Roster(own.players, met_here, lambda *two: frozenset(map(fold, two)) in met)
    for name, name_here in matched_names.items():
        roster.choose(name, name_here)
    seats = _seats(own, filed, pairs)
    roster.take_stamped(filed.players, seats)
    for name in dict.fromkeys(name for lineup in lineups for name in lineup):
        roster.take_name(name, seats)
    roster.settle_names()
    return roster


def _seats(own: Copy, filed: Copy, pairs: Mapping[int, int]) -> dict[str, str]:
    """For each folded name in the file, who has that seat here, if all the shared games agree."""
    seated = defaultdict(set)
    for index, mine in pairs.items():
        there, here = filed.games[index].record, own.games[mine].record
        if there and here:
            for name, name_here in zip(there.game.players, here.game.players, strict=True):
                seated[fold(name)].add(name_here)
    return {folded: names.pop() for folded, names in seated.items() if len(names) == 1}


def _added(filed: Version) -> Outcome:
    version = replace(filed, stamps=replace(filed.stamps, are_given=True))
    return Outcome(None, version, Effect.NEW if filed.record else Effect.UNSEEN)


def _outcome(mine: int, own: Version, filed: Version, answer: Answer | None) -> Outcome:
    aligned = lined_up(own, filed)
    result, needs_answer = merge(own, aligned)
    if result and not needs_answer:
        effect = effect_of(own, filed, result)
        if effect is not Effect.STAYS_DELETED:
            return Outcome(mine, result, effect)
        if answer is Answer.BRING_BACK:
            result, effect = (
                Version(result.stamps.moved(into_bin=False), result.record),
                Effect.RESTORED,
            )
        return Outcome(mine, result, effect, answers=[Answer.BRING_BACK])
    answers = [Answer.BOTH, *([Answer.ALL] if result else []), Answer.HERE, Answer.FILE]
    if answer in (Answer.HERE, Answer.FILE):
        result = chosen(own, aligned, takes_file=answer is Answer.FILE)
    elif answer is not Answer.ALL or result is None:
        return _added(filed)._replace(rival=mine, answers=answers)
    return Outcome(mine, result, effect_of(own, filed, result), mine, answers)


def _reseated(outcome: Outcome, own: Version, filed: Version, roster: Roster) -> Outcome:
    """Choose who sits in a game where the two sides differ.

    One side may have merged Rob into Bob. If the copy parts them again, Rob gets his seat back.
    """
    stamps, record = outcome.result.stamps, outcome.result.record
    is_shared = outcome.own is not None and filed.stamps.are_given and not stamps.is_deleted
    if not (is_shared and record and own.record and filed.record):
        return outcome
    here = [roster.number_here(name) for name in own.record.game.players]
    there = [roster.number_there(name) for name in filed.record.game.players]
    if here == there:
        return outcome
    ours, theirs = (side.stamps.details.get("players", 0) for side in (own, filed))
    if ours == theirs:
        # With a later stamp, an older copy cannot change the seats back.
        stamps = replace(stamps, details={**stamps.details, "players": ours + 1})
    if (theirs, *roster.claims(there)) < (ours, *roster.claims(here)):
        return outcome._replace(result=Version(stamps, record))
    game = replace(record.game, players=tuple(roster.players[number].name for number in there))
    effect = Effect.RESTORED if outcome.effect is Effect.RESTORED else Effect.CORRECTED
    result = Version(stamps, replace(record, game=game))
    return outcome._replace(result=result, effect=effect, seats=there)


def effect_of(own: Version, filed: Version, result: Version) -> Effect:
    if result.stamps.is_deleted:
        if not own.stamps.is_deleted:
            return Effect.DELETED
        return Effect.STAYS_DELETED if filed.record else Effect.UNSEEN
    if not result.record:
        return Effect.UNSEEN
    if own.stamps.is_deleted or not own.record:
        return Effect.RESTORED
    before, after = list(own.rounds.values()), list(result.rounds.values())
    if before == after and own.details == result.details:
        return Effect.SAME
    # A game takes its date from its first round.
    as_before = {"deal": None} if before else {"deal": None, "date": None}
    is_uncorrected = own.details | as_before == result.details | as_before
    has_all = all(result.rounds.get(key) == round_ for key, round_ in own.rounds.items())
    return (
        Effect.EXTENDED
        if len(after) > len(before) and has_all and is_uncorrected
        else Effect.CORRECTED
    )
