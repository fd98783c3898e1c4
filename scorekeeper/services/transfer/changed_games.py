"""Knowing a sheet's game again after it was finished or corrected in the sheet."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.codec.records import Record, fingerprint
from scorekeeper.codec.stamps import Stamps
from scorekeeper.copies.games import chosen
from scorekeeper.copies.unstamped import derived_key
from scorekeeper.copies.versions import Version
from scorekeeper.gin.rounds import GoOut, Points, Round
from scorekeeper.store.imports import GameMark

# A sheet of bare wins has thousands of equal games. Each is compared with only this many.
_MOST_ALIKE = 200


class Seated(NamedTuple):
    record: Record
    player_ids: Sequence[int]

    @property
    def rounds(self) -> tuple[Hashable, ...]:
        """Each round's scores by player id, so that names, column order and rules do not matter."""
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


class _Likeness(Enum):
    CHANCE = auto()
    DOUBTFUL = auto()
    SURE = auto()


class Change(NamedTuple):
    """A game in the sheet may be this saved one, though the two differ."""

    mark: GameMark
    filed: Seated
    saved: Seated
    is_sure: bool
    is_older: bool = False

    def in_view_of(self, replaced: Sequence[Round]) -> "Change":
        """Last month's copy of the sheet still has the 61 that an import has `replaced` by 67."""
        record = self.saved.record
        earlier = self.saved._replace(
            record=replace(record, game=replace(record.game, rounds=tuple(replaced)))
        )
        filed, saved = self.filed.rounds, self.saved.rounds
        goes_back = any(
            new != now and new in earlier.rounds for new, now in zip(filed, saved, strict=False)
        )
        is_beginning = len(filed) < len(saved) and filed == saved[: len(filed)]
        return self._replace(is_sure=False, is_older=True) if goes_back or is_beginning else self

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
        record = replace(saved, game=game, date=filed.date or saved.date, note=note)
        stamps = Stamps(own.stamps.origin, rounds=rounds)
        return chosen(own, Version(stamps, record), takes_file=True)


def changed_games(
    filed: Mapping[int, Seated], missing: Mapping[GameMark, Seated], repeated: Sequence[GameMark]
) -> tuple[dict[int, Change], list[Seated]]:
    """Pair the sheet's unmatched games, by index, with imported games that the sheet lacks.

    `repeated` are the games that the sheet has unchanged. Also returns those that it once had and
    has no more, as when a correction has made two games one.
    """
    pairs = dict(_pairs(filed, missing))
    imports = _imports_of_this_sheet(
        [*repeated, *missing],
        [*repeated, *(m for index, m in pairs.items() if _is_telling(filed[index], missing[m]))],
    )
    changes = {}
    for index, mark in pairs.items():
        game, saved = filed[index], missing[mark]
        judge = _judge_scores if game.meeting == saved.meeting else _judge_dates
        if (likeness := judge(game, saved, mark, imports)) is not _Likeness.CHANCE:
            is_untouched = fingerprint(replace(saved.record, id=None)) in mark.fingerprints
            changes[index] = Change(mark, game, saved, likeness is _Likeness.SURE and is_untouched)
    unpaired = missing.keys() - set(pairs.values())
    return changes, [missing[mark] for mark in unpaired if mark.import_id in imports]


def _imports_of_this_sheet(marks: list[GameMark], known: list[GameMark]) -> dict[int, str]:
    """Earlier imports of this sheet: those with half their games in it. Gives their last dates."""
    sizes, shared = (Counter(mark.import_id for mark in some) for some in (marks, known))
    by_date = sorted(marks, key=lambda mark: mark.date)
    last_dates = {mark.import_id: mark.date for mark in by_date if mark.import_id}
    return {id_: date for id_, date in last_dates.items() if 2 * shared[id_] >= sizes[id_]}


def _judge_scores(
    game: Seated, saved: Seated, mark: GameMark, imports: Container[int]
) -> _Likeness:
    """The two have the same date and players."""
    is_same_sheet = mark.import_id in imports
    is_alike = bool(game.record.date) and not set(game.traits).isdisjoint(saved.traits)
    # A shorter game may be from an older copy of the sheet.
    is_shorter = len(game.rounds) < len(saved.rounds)
    if not is_shorter and (_is_telling(game, saved) or (is_same_sheet and is_alike)):
        return _Likeness.SURE
    return _Likeness.DOUBTFUL if is_same_sheet or is_alike else _Likeness.CHANCE


def _judge_dates(
    game: Seated, saved: Seated, mark: GameMark, imports: Mapping[int, str]
) -> _Likeness:
    """The two have the same scores. Next month's sheet may well have another 104 to 20."""
    is_swapped = bool(game.record.date) and _swapped(game.record.date) == saved.record.date
    is_within_sheet = (
        mark.import_id in imports and str(game.record.date or "") <= imports[mark.import_id]
    )
    was_undone = not mark.import_id
    if is_within_sheet or (is_swapped and was_undone):
        return _Likeness.DOUBTFUL if game.is_bare_win else _Likeness.SURE
    is_later = mark.import_id in imports and not game.is_bare_win
    return _Likeness.DOUBTFUL if is_swapped or is_later else _Likeness.CHANCE


def _pairs(
    filed: Mapping[int, Seated], missing: Mapping[GameMark, Seated]
) -> Iterator[tuple[int, GameMark]]:
    """Equal scores go together first, and then the games of one date that have most in common."""
    by_trait: dict[Hashable, list[GameMark]] = defaultdict(list)
    for mark, saved in missing.items():
        for trait in (
            (saved.record.date, saved.scores),
            saved.scores,
            saved.meeting,
            *saved.traits,
        ):
            by_trait[trait].append(mark)
    open_games, taken = dict(filed), set[GameMark]()
    for traits_of in (
        lambda game: [(_swapped(game.record.date), game.scores)],
        lambda game: [] if game.is_bare_win else [game.scores],
        lambda game: game.traits,
        lambda game: [game.meeting],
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
    """Whether the scores alone suggest one game: they are equal, or most of the rounds are."""
    if game.scores == saved.scores:
        return not game.is_bare_win
    equal = [one == other for one, other in zip(game.rounds, saved.rounds, strict=False)]
    # Without a date, two games begin with the same round too often.
    return 2 * sum(equal) > len(equal) and (sum(equal) > 1 or bool(game.record.date))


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
