"""May this change be made? Every write to a game is put to `decide`.

A change carries the values that its author saw. Forms, a phone's batches, a night's link and a
paper score each only translate into an `Edit`.
"""

import datetime
import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.codec.shapes import Json
from scorekeeper.codec.stamps import stamp_after
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.i18n import Message
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import Change
from scorekeeper.store.games.saved_game import SavedGame

ONLY_ROUNDS = Message("The night's link can change only rounds. Ask the organiser.")
_IN_BIN = Message("This game is in the bin. Restore it first.")
_ABANDONED = Message("This game was abandoned. Resume it to go on.")
WHOLE_GAME = "revision"
"""The part in `seen` for an author who saw the whole game: its revision and last change."""


class Edit(NamedTuple):
    """New values for a game's facts, and under `round` for the round with `round_key`."""

    key: str
    new: Json
    seen: Mapping[str, object]
    """The parts that this edit rests on, as its author saw them.

    A part is a fact's name, `round` or `WHOLE_GAME`. None stands for a round that was not there.
    """
    round_key: str | None = None
    position: int | None = None
    """Where a round goes that the game does not have yet. By default it comes last."""
    takes_back: Change | None = None
    undoes_round: bool = False
    """If true, removing the round takes back all the changes that made it."""
    by_guest: bool = False
    """Whether the edit came through a club night's link."""
    stamp: int = 0
    """The stamp that a phone gave the change, which its download has too."""
    waited_ms: int = 0
    """How long ago it was entered, if it has waited on a phone."""


class Outcome(Enum):
    MADE = auto()
    MADE_ALREADY = auto()
    """The key has been dealt with before, or someone else has given the game these values."""
    CONFLICT = auto()


class Answer(NamedTuple):
    outcome: Outcome
    saved: SavedGame
    """The game afterwards, which is unchanged unless the edit was made."""
    part: str = ""
    """In a conflict, the first part that is not as the author saw it."""


def decide(saved: SavedGame, edit: Edit) -> Answer:
    """This writes nothing. It raises StoreError or GinError, with the cause, to refuse the edit."""
    changed = _with_edit(saved, edit)
    if part := _part_not_as_seen(saved, edit):
        # If the author saw another history of the game, only the author can line up the two sheets.
        agrees = part != WHOLE_GAME and changed.record == saved.record
        return Answer(Outcome.MADE_ALREADY if agrees else Outcome.CONFLICT, saved, part)
    if edit.by_guest and not _is_for_guests(saved, edit):
        raise StoreError(ONLY_ROUNDS)
    # A table that was reseated while it played offline still gets its rounds, for the organiser.
    is_reseated = edit.by_guest and saved.deleted_at is not None
    if not is_reseated and (refusal := why_closed(saved, to_play=_plays_on(saved, edit))):
        raise StoreError(refusal)
    if changed.sheet_end.standing.entered > MAX_ROUNDS:
        message = Message("A game holds up to %(max)s rounds. Start a new one.", max=MAX_ROUNDS)
        raise StoreError(message)
    if old_values(saved, edit) == edit.new:
        return Answer(Outcome.MADE_ALREADY, saved)
    return Answer(Outcome.MADE, changed)


def why_closed(saved: SavedGame, *, to_play: bool) -> Message | None:
    """A game in the bin takes no change, and an abandoned one takes no further play."""
    if saved.deleted_at is not None:
        return _IN_BIN
    return _ABANDONED if to_play and saved.facts["abandoned"] else None


def old_values(saved: SavedGame, edit: Edit) -> Json:
    values = _parts(saved, edit.round_key)
    return {name: values[name] for name in edit.new}


def position_of(saved: SavedGame, edit: Edit) -> int | None:
    """Return the position of the edit's round. A change to the deal is for the round in play."""
    in_play = saved.rounds.count + 1
    if not edit.round_key:
        return in_play if "deal" in edit.new else None
    return saved.rounds.position_of(edit.round_key) or min(edit.position or in_play, in_play)


def _with_edit(saved: SavedGame, edit: Edit) -> SavedGame:
    stamp = edit.stamp if edit.stamp > saved.last_stamp else stamp_after(saved.last_stamp)
    facts = {name: value for name, value in edit.new.items() if name != "round"}
    stamped = [name for name, value in facts.items() if value != saved.facts[name]]
    if edit.round_key:
        # The date that a first round brings must not beat one that was set by hand in a copy.
        stamped = [name for name in stamped if name != "date"]
    changed = saved.with_facts(facts)
    rounds = changed.rounds
    if edit.round_key and (position := position_of(saved, edit)):
        rounds = rounds.with_round(position, edit.round_key, edit.new["round"], stamp)
        if position > saved.rounds.count:
            # A new last round ends the deal, so an upcard that another copy has for it is outdated.
            stamped.append("deal")
    stamps = {**saved.detail_stamps, **dict.fromkeys(stamped, stamp)}
    if "date" in stamped:
        changed = replace(changed, date_is_set=True)
    return replace(changed, rounds=rounds, detail_stamps=stamps, last_stamp=stamp)


def _part_not_as_seen(saved: SavedGame, edit: Edit) -> str:
    values = _parts(saved, edit.round_key)
    return next((part for part, value in edit.seen.items() if values[part] != value), "")


def _parts(saved: SavedGame, round_key: str | None) -> Json:
    position = saved.rounds.position_of(round_key)
    round_ = saved.rounds.at(position).data if position else None
    # A restore reuses revisions, so the key of the last change goes with the number.
    return saved.facts | {"round": round_, WHOLE_GAME: (saved.revision, saved.last_change)}


def _plays_on(saved: SavedGame, edit: Edit) -> bool:
    """Whether the edit is for the round in play, as opposed to a correction of the past."""
    if edit.takes_back or edit.new.get("abandoned") is False or edit.new.get("round", {}) is None:
        return False
    return position_of(saved, edit) == saved.rounds.count + 1


def _is_for_guests(saved: SavedGame, edit: Edit) -> bool:
    """A night's link may change rounds, and the round limit, which is how a game ends early."""
    rules = saved.facts["rules"]
    with_old_limit = {**rules, **edit.new.get("rules", {}), "round_limit": rules["round_limit"]}
    return edit.new.keys() <= {"round", "deal", "rules"} and with_old_limit == rules


class Submission(NamedTuple):
    key: str
    """The key is the same if the form is sent twice."""
    seen: str
    """The revision of the game that the form showed."""
    now: datetime.datetime
    """The time by the players' clock."""


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
