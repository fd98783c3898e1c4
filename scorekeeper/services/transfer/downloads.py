"""Bringing a stored game up to date from a phone's download, or from a later export of it.

What the phone changed becomes edits, which `decide` judges like any other. Nobody can be asked
during an import, so in a conflict the stored value stays, and the preview says so.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile

from sqlalchemy import Connection

from scorekeeper.codec.records import Record
from scorekeeper.gin.refusals import GinError
from scorekeeper.gin.rounds import Deal, Round
from scorekeeper.i18n import Message
from scorekeeper.services.games.deciding import Edit, Outcome, decide
from scorekeeper.store.games.change_log import rounds_ever_changed
from scorekeeper.store.games.checkpoints import SavedRound
from scorekeeper.store.games.game_rows import game_if_any, games_holding
from scorekeeper.store.games.new_games import new_uid
from scorekeeper.store.games.saved_game import SavedGame, facts_of
from scorekeeper.wording.figures import describe_day
from scorekeeper.wording.round_words import describe_round, describe_versus

from .lining_up import Keyed, is_from_export, is_same_play, keyed_rounds

_GAMES_AHEAD = 5


@dataclass
class Update:
    saved: SavedGame
    """The game as it will be after the edits."""
    edits: list[Edit] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    apart: Record | None = None
    """A separate game, with the rounds that the stored game cannot take."""

    def propose(self, edit: Edit) -> Outcome:
        answer = decide(self.saved, edit)
        if answer.outcome is Outcome.MADE:
            self.saved = answer.saved
            self.edits.append(edit)
        return answer.outcome

    def remark(self, text: Message) -> None:
        players = describe_versus(self.saved.setup.way.side_names)
        date = describe_day(self.saved.facts["date"])
        message = Message("%(players)s, %(date)s: %(remark)s")
        self.remarks.append(message.with_values(players=players, date=date, remark=text))


def plan_updates(connection: Connection, saved: SavedGame, record: Record) -> list[Update]:
    """Plan the edits for this game, and for the players' next game if some rounds belong there.

    This writes nothing. After the edits are made, planning again finds none.
    """
    update = Update(replace(saved, deleted_at=None))
    theirs = dict(zip((r.key for r in saved.rounds), saved.game.rounds, strict=True))
    confirmed, mine = keyed_rounds(record, theirs)
    # A saved round that the game lacks was deleted here, if it has no key or came from an export.
    deleted = rounds_ever_changed(connection, saved) if record.round_keys else set(confirmed)
    deleted = deleted | set(filter(is_from_export, confirmed))
    missing = [key for key in mine if key not in theirs and key not in deleted]
    moved = games_holding(connection, saved.group_id, missing)
    missing = [key for key in missing if key not in moved]
    unseen = [key for key in theirs if key not in confirmed and key not in mine]
    try:
        # Try the facts before and after the corrections, since new rules and a correction may
        # depend on each other.
        _change_facts(update, record)
        _correct(update, confirmed, mine, theirs, missing)
        _change_facts(update, record)
        late = _late_rounds(record, mine, theirs, missing)
        has_ended = bool(unseen) and update.saved.sheet_end.standing.winner is not None
        later = _in_later_game(connection, saved, late)
        if late.game.rounds and (has_ended or later):
            missing = missing[: -len(late.round_keys)]
            if not later:
                update.apart = late
                update.remark(
                    Message("The game had ended, so the file's later rounds make a new game.")
                )
        _add(update, record, mine, missing)
        if missing and unseen:
            update.remark(
                Message("The file and the saved game each had rounds of their own. All are kept.")
            )
        deal = saved.codec.write_deal(record.game.deal)
        if not (unseen or later or saved.facts["abandoned"]) and (missing or deal):
            update.propose(Edit(new_uid(), {"deal": deal}, seen={}))
    except GinError:
        # The stored game's rules have changed and refuse these rounds, so both games are kept.
        return [Update(saved, apart=replace(record, id=None))]
    return [update, *later]


def _correct(update: Update, saved: Keyed, mine: Keyed, theirs: Keyed, missing: list[str]) -> None:
    codec = update.saved.codec
    for key in saved | mine:
        before, after = saved.get(key), mine.get(key)
        is_unknown = key in missing or (before is None and key not in theirs)
        if before == after or is_unknown:
            continue
        new, seen = ({"round": round_ and codec.write(round_)} for round_ in (after, before))
        if update.propose(Edit(new_uid(), new, seen, key)) is Outcome.CONFLICT:
            update.remark(_conflict(update.saved.players, theirs.get(key), after))


def _change_facts(update: Update, record: Record) -> None:
    """A stored date, note or rule gives way only if it is one that the phone has replaced."""
    facts = facts_of(record)
    for name, earlier in record.replaced_facts:
        with suppress(GinError):
            update.propose(Edit(new_uid(), {name: facts[name]}, {name: earlier}))


def _conflict(players: Sequence[str], saved: Round | None, mine: Round | None) -> Message:
    saved_words, my_words = (
        describe_round(round_, players) if round_ else Message("no such round")
        for round_ in (saved, mine)
    )
    return Message(
        "A round was changed in two ways. The saved game stays, with %(saved)s. "
        "The file has %(mine)s.",
        saved=saved_words,
        mine=my_words,
    )


def _late_rounds(record: Record, mine: Keyed, theirs: Keyed, missing: list[str]) -> Record:
    """Return, as an unsaved game, the rounds after the last one that the stored game also has."""
    lacking = set(missing)
    after_shared = takewhile(lambda key: key not in theirs, reversed(mine))
    keys = tuple(key for key in after_shared if key in lacking)[::-1]
    game = replace(record.game, rounds=tuple(mine[key] for key in keys), opening={})
    return Record(game, None, record.date, saved_rounds=(), round_keys=keys)


def _in_later_game(connection: Connection, saved: SavedGame, late: Record) -> list[Update]:
    """Look for the late rounds in the next game, where another phone may have scored them."""
    uid = saved.rematch if late.game.rounds else None
    for _ in range(_GAMES_AHEAD):
        game = game_if_any(connection, saved.group_id, uid) if uid else None
        if game is None:
            break
        is_same = game.player_ids == saved.player_ids and game.deleted_at is None
        if is_same and is_same_play(late.game.rounds, game.game.rounds):
            return plan_updates(connection, game, late)
        uid = game.rematch
    return []


def _add(update: Update, record: Record, mine: Keyed, missing: list[str]) -> None:
    """Insert each missing round before the next round that the game has, or else at the end."""
    saved, lacking = update.saved, set(missing)
    if missing and saved.facts["abandoned"]:
        update.propose(Edit(new_uid(), {"abandoned": False}, seen={}))
        update.remark(Message("The game was abandoned, and the file's rounds resume it."))
    has = {round_.key for round_ in saved.rounds}
    waiting: list[SavedRound] = []
    for key, round_ in mine.items():
        if key in lacking:
            waiting.append(SavedRound(key, saved.codec.write(round_)))
        while key in has and waiting:
            place = update.saved.rounds.position_of(key)
            update.propose(_adding(waiting.pop(0))._replace(position=place))
    if waiting:
        edit = _adding(waiting[0])._replace(following=waiting[1:])
        if record.date and not saved.rounds.count:
            edit.new["date"] = record.date.isoformat()
        if saved.setup.deal != Deal() and not _ends_later(saved, mine):
            edit.new["deal"] = {}
        update.propose(edit)


def _adding(round_: SavedRound) -> Edit:
    return Edit(new_uid(), {"round": round_.data}, {"round": None}, round_.key)


def _ends_later(saved: SavedGame, mine: Keyed) -> bool:
    return bool(saved.rounds.count) and saved.rounds.last_key not in mine
