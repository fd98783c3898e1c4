"""A result for the round in play from a form with no script, and the question if it conflicts."""

import datetime
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.entry_json import Entry, read_entry
from scorekeeper.codec.round_json import write_upcard
from scorekeeper.codec.shapes import Json
from scorekeeper.gin.hands.counted_table import without_false_cards
from scorekeeper.gin.refusals import RoundError
from scorekeeper.gin.rounds import Deal, GoOut, Points, Round, Tables, is_correction
from scorekeeper.i18n import Message
from scorekeeper.services.nights.arranging import follow_first_score
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import change_by_key, last_change_of_round
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.wording.round_words import describe_round, describe_upcard

from .changing import GameAddress, former_place, locked_game, make_change
from .deciding import Edit, Outcome

_SAW_THE_END = "end"


class Choice(NamedTuple):
    label: Message
    amendment: Json
    """What to change in the entry before sending it again."""


class ConflictError(StoreError):
    def __init__(self, message: Message, *choices: Choice) -> None:
        super().__init__(message)
        self.choices = choices


_KEEP = Choice(Message("Keep the saved one"), {"withdrawn": True})
_REPLACE = Message("Replace it with mine")


def enter(address: GameAddress, data: Json, now: datetime.datetime) -> Message | None:
    """Returns what its author should be told. Raises ConflictError if they have to choose."""
    with locked_game(address) as (connection, stored):
        entry = read_entry(data, stored.sheet_end.seating)
        if change_by_key(connection, stored, entry.key):
            return None
        play = without_false_cards(stored.setup.way, stored.codec.read(entry.round))
        position = _place_of(connection, stored, entry)
        if position <= stored.rounds.count:
            return _meet_saved_round(connection, stored, entry, play, position)
        notice = _enter_in_play(connection, stored, entry, play, now)
    follow_first_score(address, stored)
    return notice


def _place_of(connection: Connection, stored: StoredGame, entry: Entry) -> int:
    """Return the position after the last round that the author saw, wherever that round is now."""
    if anchor := stored.rounds.position_of(entry.after):
        return anchor + 1
    # That round was removed. One that has taken its place since may be this very entry.
    removal = last_change_of_round(connection, stored, entry.after)
    return (removal and former_place(connection, stored, removal)) or entry.position


def _meet_saved_round(
    connection: Connection, stored: StoredGame, entry: Entry, play: Round, position: int
) -> Message | None:
    """Handle an entry whose place is taken. It would overwrite that round, or one table of it."""
    rival = saved = stored.round_at(position)
    part, mended = "round", replace(play, seating=saved.seating, entered=saved.entered)
    if isinstance(saved, Tables) and not isinstance(play, Points | Tables):
        part, rival = f"round.tables.{entry.table}", saved.tables[entry.table]
        plays = (play if n == entry.table else other for n, other in enumerate(saved.tables))
        mended = replace(saved, tables=tuple(plays))
    new, key = {"round": stored.codec.write(mended)}, stored.rounds.key_at(position)
    answer = make_change(connection, stored, Edit(entry.key, new, {part: entry.replaces}, key))
    if answer.outcome is Outcome.CONFLICT:
        message = Message(
            "Round %(number)d was already entered.\nSaved: %(saved)s.\nYours: %(mine)s.",
            number=position,
        )
        following = stored.rounds.count + 1
        add = Choice(
            Message("Add mine as round %(number)d", number=following),
            {"after": stored.rounds.last_key, "position": following, "replaces": None},
        )
        raise _which_result(stored, message, rival, play, add)
    if answer.outcome is Outcome.MADE_ALREADY:
        message = Message(
            "Round %(number)d was already entered, the same as yours. It counts once."
        )
        return message.with_values(number=position)
    return None


def _enter_in_play(
    connection: Connection,
    stored: StoredGame,
    entry: Entry,
    play: Round,
    now: datetime.datetime,
) -> Message | None:
    way, deal = stored.setup.way, stored.setup.deal
    if not isinstance(play, Points | Tables):
        way.score_table(play, entry.table)
    seen = _seen_of_deal(deal, entry, play)
    if entry.replaces != _SAW_THE_END:
        seen = {"ended": False} | seen
    collected = way.collect(deal, stored.sheet_end.seating, entry.table, play)
    if isinstance(collected, Deal):
        edit = Edit(entry.key, {"deal": stored.codec.write_deal(collected)}, seen)
    else:
        edit = Edit(entry.key, _with_new_round(stored, collected, now), seen, entry.key)
    answer = make_change(connection, stored, edit)
    if answer.outcome is Outcome.CONFLICT:
        raise _question(stored, entry, play, answer.part)
    if answer.outcome is Outcome.MADE_ALREADY:
        return Message("That table was already entered, the same as yours. It counts once.")
    return None


def _seen_of_deal(deal: Deal, entry: Entry, play: Round) -> Json:
    """The waiting table or the upcard that the entry would overwrite, as its author saw it."""
    if isinstance(play, Points | Tables):
        overwrites = deal.finished and not is_correction(play) and not _includes(play, deal)
        return {f"deal.finished.{table}": entry.replaces for table in deal.finished if overwrites}
    if entry.table in deal.finished:
        return {f"deal.finished.{entry.table}": entry.replaces}
    upcard = play.upcard if isinstance(play, GoOut) else None
    if upcard and entry.table in deal.upcards and entry.replaces != _SAW_THE_END:
        is_upcard = isinstance(entry.replaces, dict) and "outcome" not in entry.replaces
        seen = entry.replaces if is_upcard else write_upcard(upcard)
        return {f"deal.upcards.{entry.table}": seen}
    return {}


def _with_new_round(stored: StoredGame, round_: Round, now: datetime.datetime) -> Json:
    deal, new = stored.setup.deal, Json()
    if deal != Deal() and not is_correction(round_):
        chosen = None if deal.seating == stored.sheet_end.standing.seating else deal.seating
        round_, new["deal"] = replace(round_, seating=chosen), {}
    round_ = replace(round_, entered=now.replace(tzinfo=None))
    return new | {"round": stored.codec.write(round_)}


def _includes(play: Round, deal: Deal) -> bool:
    if not isinstance(play, Tables):
        return False
    if len(play.tables) != 2:
        raise RoundError(Message("A partnership's round needs the results of two tables."))
    return all(play.tables[table] == waiting for table, waiting in deal.finished.items())


def _question(stored: StoredGame, entry: Entry, play: Round, part: str) -> ConflictError:
    deal = stored.setup.deal
    if part == "ended":
        mine = describe_round(play, stored.players)
        return ConflictError(
            Message("The game had already ended. Yours: %(mine)s.", mine=mine),
            Choice(Message("Discard mine"), {"withdrawn": True}),
            Choice(Message("Add it, uncounted"), {"replaces": _SAW_THE_END}),
        )
    if part.startswith("deal.upcards") and isinstance(play, GoOut) and play.upcard:
        saved = deal.upcards[entry.table]
        theirs, mine = describe_upcard(saved), describe_upcard(play.upcard)
        message = Message("The upcard was entered as %(saved)s, and your round has %(mine)s.")
        score_with = Message("Score it with %(card)s")
        rescored = stored.codec.write(replace(play, upcard=saved))
        return ConflictError(
            message.with_values(saved=theirs, mine=mine),
            Choice(score_with.with_values(card=theirs), {"round": rescored, "replaces": None}),
            Choice(score_with.with_values(card=mine), {"replaces": write_upcard(saved)}),
        )
    message = Message("That table was already entered.\nSaved: %(saved)s.\nYours: %(mine)s.")
    if isinstance(play, Points | Tables):
        message = Message("One table was already entered.\nSaved: %(saved)s.\nYours: %(mine)s.")
    return _which_result(stored, message, next(iter(deal.finished.values())), play)


def _which_result(
    stored: StoredGame, message: Message, saved: Round, mine: Round, *more: Choice
) -> ConflictError:
    message = message.with_values(
        saved=describe_round(saved, stored.players), mine=describe_round(mine, stored.players)
    )
    shown = stored.codec.write(replace(saved, entered=None))
    return ConflictError(message, _KEEP, Choice(_REPLACE, {"replaces": shown}), *more)
