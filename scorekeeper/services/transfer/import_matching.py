"""Comparing a file with a group's games by the rule in `copies`, and listing what to write."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.batch_json import UID_PATTERN
from scorekeeper.codec.records import Record, fingerprint
from scorekeeper.codec.stamps import DELETED, Stamps
from scorekeeper.copies.planning import Answer, Copy, Effect, Outcome, Plan, effect_of, plan_copy
from scorekeeper.copies.players import named_records
from scorekeeper.copies.unstamped import with_stamps
from scorekeeper.copies.versions import Version
from scorekeeper.files.findings import Reading
from scorekeeper.gin.names import fold
from scorekeeper.i18n import Message
from scorekeeper.services.players import why_they_are_two
from scorekeeper.store import imports
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.new_games import NewGame, new_uid
from scorekeeper.store.games.stamping import markers_by_game, markers_of_purged, stamps_of
from scorekeeper.store.players import Player, stamped_players
from scorekeeper.store.statistics.earlier_wins import earlier_records

from .changed_games import Change
from .downloads import as_known_here
from .recognising import Recogniser


class Choices(NamedTuple):
    """What a person has said in the preview."""

    players: Mapping[str, int] = {}
    """A player's id, or NEW_PLAYER, by folded name."""
    answers: Mapping[int, Answer] = {}


class Rewrite(NamedTuple):
    game_id: int
    before: Stamps
    after: Version
    is_news: bool
    """False if only stamps change."""
    seats: Sequence[int]
    """The players' numbers in the roster, if the copy seats others."""


@dataclass
class Matches:
    plan: Plan
    player_ids: dict[int, int]
    """By number in the plan's roster. New players join once they are stored."""
    recognised: int
    """How many of the file's games are here already, and so are left out of the plan."""
    remarks: list[Message] = field(default_factory=list)
    new: list[NewGame] = field(default_factory=list)
    rewrites: list[Rewrite] = field(default_factory=list)
    markers: dict[str, Stamps | None] = field(default_factory=dict)
    """By uid, the markers of deleted games that are not in the bin. None removes a marker."""
    fingerprints: dict[int, str] = field(default_factory=dict)
    """By game id, the new fingerprint of a game that was corrected in its sheet."""
    replaced: dict[int, str] = field(default_factory=dict)
    """By the id of each game that Undo import has binned: the uid of its replacement."""

    @property
    def players(self) -> dict[str, int]:
        """The stored player whom each folded name in the file stands for."""
        numbers = {name: self.plan.roster.number_there(name) for name in self.plan.roster.of_file}
        return {name: self.player_ids[n] for name, n in numbers.items() if n in self.player_ids}

    @property
    def counts(self) -> Counter[Effect]:
        return Counter({Effect.SAME: self.recognised}) + Counter(
            o.effect for o in self.plan.outcomes
        )

    @property
    def changes_anything(self) -> bool:
        roster = self.plan.roster
        renames = any(roster.players.get(n) != player for n, player in enumerate(roster.before))
        writes = (self.new, self.rewrites, self.markers, self.fingerprints)
        return renames or any(writes) or bool(self.plan.changed_records)


class SeatedTwiceError(StoreError):
    pass


def match_games(
    connection: Connection, group_id: int, reading: Reading, choices: Choices
) -> Matches:
    return _Matcher(connection, group_id, reading, choices).run()


class _Matcher:
    def __init__(
        self, connection: Connection, group_id: int, reading: Reading, choices: Choices
    ) -> None:
        self._connection, self._group_id, self._reading = connection, group_id, reading
        self._choices = choices
        self._marks = imports.game_marks(connection, group_id)
        self._undone = {m.id: m for m in self._marks if m.in_bin and not m.is_deleted}
        self._players = stamped_players(connection, group_id)
        self._markers = markers_by_game(connection, group_id)
        self._recogniser = Recogniser(connection, group_id, reading, self._marks)
        self._recogniser.run(
            {n: id_ for n, id_ in choices.players.items() if not id_ or id_ in self._players}
        )

    def run(self) -> Matches:
        filed, stamps = self._filed_games(), self._reading.stamps
        numbers = {index: number for number, index in enumerate(filed)}
        changes = {numbers[index]: change for index, change in self._recogniser.changes.items()}
        versions = [*filed.values(), *map(Version, stamps.deleted)]
        origins = {version.stamps.origin for version in versions}
        own = self._own_games(origins | {change.mark.origin for change in changes.values()})
        records = named_records(
            earlier_records(self._connection, self._group_id).values(), self._players
        )
        plan = plan_copy(
            Copy(list(own.values()), list(self._players.values()), records),
            Copy(versions, stamps.players, stamps.earlier_records),
            self._have_met,
            self._choices.answers,
            self._matched_names(),
        )
        fingerprints = self._take_changes(plan, changes, list(own))
        recognised = len(self._reading.records) - len(filed)
        matches = Matches(
            plan, dict(enumerate(self._players)), recognised, fingerprints=fingerprints
        )
        if lost := self._recogniser.lost:
            remark = Message("Games here that the sheet no longer has, and that stay: %(count)s.")
            matches.remarks.append(remark.with_values(count=lost))
        self._list_writes(matches, list(own), list(filed))
        return matches

    def _take_changes(
        self, plan: Plan, changes: Mapping[int, Change], owners: list[int | str]
    ) -> dict[int, str]:
        """The plan has a sheet's changed games as new. Update those here instead, or ask."""
        fingerprints, places = {}, {owner: place for place, owner in enumerate(owners)}
        for number, change in changes.items():
            mine, outcome = places[change.mark.id], plan.outcomes[number]
            own = plan.own.games[mine]
            answers = [Answer.BOTH, Answer.HERE, Answer.FILE]
            if change.is_older:
                answers = [Answer.HERE, Answer.FILE, Answer.BOTH]
            chosen = self._choices.answers.get(number, answers[0])
            answer = Answer.FILE if change.is_sure else chosen
            if answer in (Answer.FILE, Answer.HERE):
                result = change.applied_to(own) if answer is Answer.FILE else own
                outcome = Outcome(mine, result, effect_of(own, result, result))
                known_by = result.record if answer is Answer.FILE else change.filed.record
                assert known_by
                fingerprints[change.mark.id] = fingerprint(replace(known_by, id=None))
            if not change.is_sure:
                outcome = outcome._replace(rival=mine, answers=answers)
            plan.outcomes[number] = outcome
        return fingerprints

    def _filed_games(self) -> dict[int, Version]:
        """By index in the file, the games that are not known to be here already."""
        found, filed = self._recogniser.found, {}
        deleted = self._versions([mark.id for mark in found.values() if mark.is_deleted])
        present = [mark for mark in self._marks if mark.id not in self._undone]
        for index, (record, stamps) in enumerate(with_stamps(self._reading.records)):
            mark = found.get(index)
            if mark and mark.is_deleted:
                filed[index] = _before_its_deletion(deleted[mark.id])
            elif mark and not mark.in_bin:
                continue
            elif not record.is_from_phone:
                filed[index] = Version(stamps, record)
            elif version := as_known_here(
                self._connection, self._group_id, present, record, stamps
            ):
                filed[index] = version
        return filed

    def _own_games(self, origins: set[str]) -> dict[int | str, Version]:
        """By row id, or by uid for a deleted game of which only a marker is left."""
        named = [m.id for m in self._marks if m.origin in origins or m.file_id in origins]
        own: dict[int | str, Version] = {}
        own.update(self._versions([id_ for id_ in named if id_ not in self._undone]).items())
        purged = markers_of_purged(self._connection, self._group_id)
        return own | {
            uid: Version(marker) for uid, marker in purged.items() if marker.origin in origins
        }

    def _versions(self, ids: Sequence[int]) -> dict[int, Version]:
        return {
            saved.id: Version(stamps_of(saved, self._markers.get(saved.id, {})), saved.record)
            for saved in imports.games_by_id(self._connection, ids)
        }

    def _have_met(self, *names: str) -> bool:
        one, other = (
            Player(id_, p.name, False) for id_, p in self._players.items() if p.name in names
        )
        return why_they_are_two(self._connection, self._group_id, one, other) is not None

    def _matched_names(self) -> dict[str, str | None]:
        taken = {fold(player.name): id_ for id_, player in self._players.items()}
        # If a person matches Bob to Ann, the file's Ann is still Ann, and no namesake.
        chosen = {name: id_ for name, id_ in taken.items() if id_ in self._choices.players.values()}
        matched = chosen | self._recogniser.players
        names = {
            fold(name): name for record in self._reading.records for name in record.game.players
        }
        return {
            name: self._players[matched[folded]].name if matched[folded] else None
            for folded, name in names.items()
            if folded in matched and (matched[folded] or folded not in taken)
        }

    def _list_writes(self, matches: Matches, owners: list[int | str], indexes: list[int]) -> None:
        added = []
        for number, (own, result, effect, *_, seats) in enumerate(matches.plan.outcomes):
            before = None if own is None else matches.plan.own.games[own].stamps
            owner = new_uid() if own is None else owners[own]
            if before and isinstance(owner, int):
                is_news = effect not in (Effect.SAME, Effect.UNSEEN, Effect.STAYS_DELETED)
                if is_news or result.stamps != before:
                    matches.rewrites.append(Rewrite(owner, before, result, is_news, seats))
            elif result.record:
                added.append((indexes[number], replace(result.record, stamps=result.stamps)))
                matches.markers |= {str(owner): None} if before else {}
            elif result.stamps != before and effect is not Effect.REPEATED:
                matches.markers[str(owner)] = result.stamps
        self._list_new_games(matches, added)

    def _list_new_games(self, matches: Matches, added: list[tuple[int, Record]]) -> None:
        """A game's id is its uid too where that is free, so that a phone's queue finds it."""
        ids = {mark.file_id for mark in self._marks if mark.id not in self._undone}
        uids = imports.taken_uids(self._connection, [record.id or "" for _index, record in added])
        undone = {mark.origin: mark for mark in self._undone.values()}
        for index, record in added:
            _check_seats(record, matches.plan)
            id_ = record.id if record.id and record.id not in ids else new_uid()
            ids.add(id_)
            uid = id_ if re.fullmatch(UID_PATTERN, id_) and id_ not in uids else new_uid()
            matches.new.append(
                NewGame(replace(record, id=id_), uid, self._recogniser.to_store(index))
            )
            outdated = self._recogniser.found.get(index) or undone.pop(
                record.stamps.origin if record.stamps else "", None
            )
            if outdated and outdated.id in self._undone:
                matches.replaced[outdated.id] = uid


def _before_its_deletion(version: Version) -> Version:
    details = {name: stamp for name, stamp in version.stamps.details.items() if name != DELETED}
    return Version(replace(version.stamps, details=details, seen={}), version.record)


def _check_seats(record: Record, plan: Plan) -> None:
    numbers = [plan.roster.number_there(name) for name in record.game.players]
    for number in numbers:
        if numbers.count(number) > 1:
            message = Message("Two names in one game are both matched to %(name)s. Change one.")
            raise SeatedTwiceError(message.with_values(name=plan.roster.players[number].name))
