"""Knowing a sheet's game again after it was finished or corrected in the sheet."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.codec.records import Record, fingerprint
from scorekeeper.codec.stamps import Stamps
from scorekeeper.copies.games import chosen
from scorekeeper.copies.unstamped import derived_key
from scorekeeper.copies.versions import Version
from scorekeeper.gin.rounds import GoOut, Points, Round
from scorekeeper.store.imports import GameMark

# It bounds the work where thousands of games are alike, as wins without scores are.
_MOST_ALIKE = 200


class Seated(NamedTuple):
    record: Record
    player_ids: Sequence[int]

    @property
    def rounds(self) -> tuple[Hashable, ...]:
        """Keys that ignore names, the order of columns, and the rules."""
        ids = self.player_ids

        def by_player(round_: Round) -> Hashable:
            if isinstance(round_, Points):
                return frozenset((ids[seat], n) for seat, n in round_.points.items() if n)
            if isinstance(round_, GoOut):
                return ids[round_.by], frozenset((ids[s], n) for s, n in round_.deadwood.items())
            return None

        return tuple(map(by_player, self.record.game.rounds))

    @property
    def scores(self) -> Hashable:
        return frozenset(self.player_ids), self.rounds

    @property
    def meeting(self) -> Hashable:
        return self.record.date, frozenset(self.player_ids)

    @property
    def is_bare_win(self) -> bool:
        return any(self.rounds == (frozenset({(id_, 1)}),) for id_ in self.player_ids)

    @property
    def traits(self) -> list[Hashable]:
        """What a correction mostly leaves: the other rounds, or the other player's final score."""
        rounds = self.rounds
        final = rounds[0] if len(rounds) == 1 and isinstance(rounds[0], frozenset) else ()
        return [(self.meeting, trait) for trait in (*enumerate(rounds), *final)]


class Change(NamedTuple):
    """A game in the sheet may be this saved one, though the two differ."""

    mark: GameMark
    filed: Seated
    saved: Seated
    is_sure: bool

    def applied_to(self, own: Version) -> Version:
        """The saved game with the sheet's date and rounds. Its stake and house rules stay."""
        filed, saved = self.filed.record, self.saved.record
        seats = [self.saved.player_ids.index(id_) for id_ in self.filed.player_ids]
        ends = {name: getattr(filed.game.rules, name) for name in ("target", "round_limit")}
        game = replace(
            saved.game,
            rules=replace(saved.game.rules, **ends),
            rounds=tuple(_reseated(round_, seats) for round_ in filed.game.rounds),
        )
        note = saved.note if "note" in own.stamps.details else filed.note
        keys = [derived_key(game, n, round_) for n, round_ in enumerate(game.rounds, 1)]
        keys[: len(own.rounds)] = own.rounds
        rounds = {key: own.stamps.rounds.get(key, 0) for key in keys[: len(game.rounds)]}
        record = replace(saved, game=game, date=filed.date, note=note)
        stamps = Stamps(own.stamps.origin, rounds=rounds)
        return chosen(own, Version(stamps, record), takes_file=True)


def changed_games(
    filed: Mapping[int, Seated], missing: Mapping[GameMark, Seated], repeated: Sequence[GameMark]
) -> dict[int, Change]:
    """Pair the sheet's unmatched games, by index, with imported games that the sheet lacks.

    `repeated` are the games that the sheet has unchanged. Two games can end alike by
    chance, so a likeness is sure only if it is strong, or the sheet repeats most of that import.
    """
    pairs = dict(_pairs(filed, missing))
    marks = sorted([*repeated, *missing], key=lambda mark: mark.date)
    sizes = Counter(mark.import_id for mark in marks)
    last_dates = {mark.import_id: mark.date for mark in marks}
    telling = (mark for index, mark in pairs.items() if _is_telling(filed[index], missing[mark]))
    known = Counter(mark.import_id for mark in (*repeated, *telling))
    changes = {}
    for index, mark in pairs.items():
        game, saved = filed[index], missing[mark]
        count = known[mark.import_id]
        is_same_sheet = bool(mark.import_id) and 2 * count >= sizes[mark.import_id]
        if game.meeting == saved.meeting:
            is_likely = is_same_sheet or bool(game.record.date) or _is_telling(game, saved)
            is_sure = _is_telling(game, saved) or (is_same_sheet and bool(game.record.date))
        else:
            is_swapped = _swapped(game.record.date) == saved.record.date and game.record.date
            has_company = is_same_sheet and count + len(game.rounds) > 2
            # All wins without scores look alike, so one after the earlier import is a new game.
            is_old = is_same_sheet and str(game.record.date) <= last_dates[mark.import_id]
            is_sure = not game.is_bare_win and bool(is_swapped or has_company)
            is_likely = is_sure or bool(is_swapped) or (game.is_bare_win and is_old)
        if is_likely:
            is_untouched = fingerprint(replace(saved.record, id=None)) == mark.fingerprint
            changes[index] = Change(mark, game, saved, is_sure and is_untouched)
    return changes


def _pairs(
    filed: Mapping[int, Seated], missing: Mapping[GameMark, Seated]
) -> Iterator[tuple[int, GameMark]]:
    """Equal scores go together first, and then the games of one date that have most in common."""
    by_trait: dict[Hashable, list[GameMark]] = defaultdict(list)
    for mark, saved in missing.items():
        for trait in ((saved.record.date, saved.scores), saved.scores, *saved.traits):
            by_trait[trait].append(mark)
    open_games, taken = dict(filed), set[GameMark]()
    for traits_of in (
        lambda game: [(_swapped(game.record.date), game.scores)],
        lambda game: [] if game.is_bare_win else [game.scores],
        lambda game: game.traits,
        lambda game: [game.scores],
    ):
        for index, game in list(open_games.items()):
            alike = (
                mark for trait in traits_of(game) for mark in by_trait.get(trait, ())[:_MOST_ALIKE]
            )
            for mark, _count in Counter(m for m in alike if m not in taken).most_common(1):
                taken.add(mark)
                del open_games[index]
                yield index, mark


def _is_telling(game: Seated, saved: Seated) -> bool:
    """Whether the scores alone make it one game: one begins the other, or all but a round agree."""
    if game.meeting != saved.meeting:
        return not game.is_bare_win
    equal = [one == other for one, other in zip(game.rounds, saved.rounds, strict=False)]
    return sum(equal) >= (1 if game.record.date else 3) and equal.count(False) <= (len(equal) > 2)


def _swapped(date: datetime.date | None) -> datetime.date | None:
    """As the date would be with day and month the other way round."""
    return date.replace(month=date.day, day=date.month) if date and date.day <= 12 else date


def _reseated(round_: Round, seats: Sequence[int]) -> Round:
    if isinstance(round_, Points):
        return replace(round_, points={seats[seat]: n for seat, n in round_.points.items()})
    if isinstance(round_, GoOut):
        deadwood = {seats[seat]: n for seat, n in round_.deadwood.items()}
        return replace(round_, by=seats[round_.by], deadwood=deadwood)
    return round_
