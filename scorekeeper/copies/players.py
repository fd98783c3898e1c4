"""Telling who a copy's players are, and merging their names and their earlier records."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.codec.stamps import EarlierRecord, StampedPlayer
from scorekeeper.gin.names import fold, fold_apostrophes

from .joining import HaveMet, Joiner, Link
from .names import unused_alias, unused_name


class Roster:
    """The players here, as they will be after the copy. Each has a number, the new ones last."""

    def __init__(self, own: Sequence[StampedPlayer], met_here: HaveMet, met_there: HaveMet) -> None:
        self.before = own
        self.players = dict(enumerate(own))
        self.merged_into: dict[int, int] = {}
        self.of_file: dict[str, int] = {}
        """Who each of the file's names is, by its fold."""
        self._met_here, self._met_there = met_here, met_there
        self._by_name = {fold(player.name): number for number, player in enumerate(own)}

    def number_here(self, name: str) -> int:
        return self._now(self._by_name[fold(name)])

    def number_there(self, name: str) -> int:
        return self._now(self.of_file[fold(name)])

    def claim(self, number: int) -> tuple[int, str]:
        """If two players were each renamed Bob, the later gets the name. Old names break a tie."""
        player = self.players[number]
        return player.stamp, min(map(fold_apostrophes, player.known_as))

    def claims(self, numbers: Sequence[int]) -> tuple[int, list[tuple[int, str]]]:
        """Ranks a game's seating. One with a player whom only one side knows ranks higher."""
        known_to_both = {self._now(n) for n in self.of_file.values() if n < len(self.before)}
        return len(set(numbers) - known_to_both), list(map(self.claim, numbers))

    def choose(self, name: str, name_here: str | None) -> None:
        """A person has said who a name in the file is. None is someone new."""
        if name_here is None:
            number = self.of_file[fold(name)] = self._next_number()
            self.players[number] = StampedPlayer(
                name, 0, (unused_alias(name, self.players.values()),)
            )
        else:
            self.of_file[fold(name)] = self.number_here(name_here)

    def take_stamped(self, filed: Sequence[StampedPlayer], seats: Mapping[str, str]) -> None:
        """`seats` gives, by folded name in the file, who has that seat here in the same games."""
        filed = [player for player in filed if fold(player.name) not in self.of_file]
        joiner = Joiner(self.before, filed, self._met_here, self._met_there)
        links = joiner.alias_links()
        linked = {link.filed for link in links}
        seat_counts = Counter(seats.values())
        for index, player in enumerate(filed, len(self.before)):
            if index not in linked and (name := seats.get(fold(player.name))):
                # A rename before there were stamps left no alias, but the player's seats tell. They
                # also tell a Bob who came in a download from the one who became Bob Senior.
                place = 0 if seat_counts[name] == 1 else len(links)
                links.insert(place, Link(self.number_here(name), index))
        for link in links:
            joiner.join(link)
        for members, person in joiner.persons():
            own = [index for index in members if index < len(self.before)]
            number = own[0] if own else self._next_number()
            self.players[number] = person
            for gone in own[1:]:
                self.merged_into[gone] = number
                del self.players[gone]
            self.of_file |= {
                fold(joiner.claims[index].name): number for index in members[len(own) :]
            }

    def take_name(self, name: str, seats: Mapping[str, str]) -> None:
        """Find who a name without a stamp is. An old export's “Bob” may be Robert, who stays so."""
        if fold(name) in self.of_file:
            return
        namesakes = [n for n, player in self.players.items() if fold(player.name) == fold(name)]
        candidates = self._seated(name, seats) + namesakes + self._known_as(name)
        if free := self._free_for(name, candidates):
            self.of_file[fold(name)] = free[0]
        else:
            self.choose(name, None)

    def settle_names(self) -> None:
        """If two sides gave two people the same name, the one who took it last keeps it."""
        taken = set()
        for number in sorted(self.players, key=self.claim, reverse=True):
            player = self.players[number]
            if fold(player.name) in taken:
                name = unused_name(player.name, (other.name for other in self.players.values()))
                self.players[number] = player._replace(name=name, stamp=player.stamp + 1)
            taken.add(fold(self.players[number].name))

    def _now(self, number: int) -> int:
        return self.merged_into.get(number, number)

    def _known_as(self, name: str) -> list[int]:
        alias, players = fold_apostrophes(name), self.players.items()
        return [n for n, player in players if alias in map(fold_apostrophes, player.known_as)]

    def _seated(self, name: str, seats: Mapping[str, str]) -> list[int]:
        return [self.number_here(seats[fold(name)])] if fold(name) in seats else []

    def _free_for(self, name: str, numbers: Collection[int]) -> list[int]:
        opponents = {
            self._now(number)
            for other, number in self.of_file.items()
            if self._now(number) in numbers and self._met_there(name, other)
        }
        return [number for number in numbers if number not in opponents]

    def _next_number(self) -> int:
        return len(self.players) + len(self.merged_into)


class Couple(NamedTuple):
    """An earlier record, by the numbers of its two players."""

    wins: dict[int, int]
    stamp: int


def later_records(
    roster: Roster, own: Iterable[EarlierRecord], filed: Iterable[EarlierRecord]
) -> dict[frozenset[int], Couple]:
    records: dict[frozenset[int], Couple] = {}
    for side, number_of in ((own, roster.number_here), (filed, roster.number_there)):
        for wins_by_name, stamp in side:
            wins = {number_of(name): count for name, count in wins_by_name.items()}
            known = records.get(frozenset(wins), Couple({}, -1))
            # Without stamps, the record that counts more games is taken to be the later.
            if len(wins) == 2 and (stamp, sum(wins.values())) > (
                known.stamp,
                sum(known.wins.values()),
            ):
                records[frozenset(wins)] = Couple(wins, stamp)
    return records


def named_records(
    records: Iterable[Couple], players: Mapping[int, StampedPlayer]
) -> list[EarlierRecord]:
    return [
        EarlierRecord({players[number].name: count for number, count in wins.items()}, stamp)
        for wins, stamp in records
    ]
