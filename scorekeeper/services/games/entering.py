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
from scorekeeper.store.games.saved_game import SavedGame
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
    with locked_game(address) as (connection, saved):
        entry = read_entry(data, saved.sheet_end.seating)
        if change_by_key(connection, saved, entry.key):
            return None
        play = without_false_cards(saved.setup.way, saved.codec.read(entry.round))
        position = _place_of(connection, saved, entry)
        if position <= saved.rounds.count:
            return _meet_saved_round(connection, saved, entry, play, position)
        notice = _enter_in_play(connection, saved, entry, play, now)
    follow_first_score(address, saved)
    return notice


def _place_of(connection: Connection, saved: SavedGame, entry: Entry) -> int:
    """Return the position after the last round that the author saw, wherever that round is now."""
    if anchor := saved.rounds.position_of(entry.after):
        return anchor + 1
    # That round was removed. One that has taken its place since may be this very entry.
    removal = last_change_of_round(connection, saved, entry.after)
    return (removal and former_place(connection, saved, removal)) or entry.position


def _meet_saved_round(
    connection: Connection, saved: SavedGame, entry: Entry, play: Round, position: int
) -> Message | None:
    """Handle an entry whose place is taken. It would overwrite that round, or one table of it."""
    rival = found = saved.round_at(position)
    part, mended = "round", replace(play, seating=found.seating, entered=found.entered)
    if isinstance(found, Tables) and not isinstance(play, Points | Tables):
        part, rival = f"round.tables.{entry.table}", found.tables[entry.table]
        plays = (play if n == entry.table else other for n, other in enumerate(found.tables))
        mended = replace(found, tables=tuple(plays))
    new, key = {"round": saved.codec.write(mended)}, saved.rounds.key_at(position)
    answer = make_change(connection, saved, Edit(entry.key, new, {part: entry.replaces}, key))
    if answer.outcome is Outcome.CONFLICT:
        message = Message(
            "Round %(number)d was already entered.\nSaved: %(saved)s.\nYours: %(mine)s.",
            number=position,
        )
        following = saved.rounds.count + 1
        add = Choice(
            Message("Add mine as round %(number)d", number=following),
            {"after": saved.rounds.last_key, "position": following, "replaces": None},
        )
        raise _which_result(saved, message, rival, play, add)
    if answer.outcome is Outcome.MADE_ALREADY:
        message = Message(
            "Round %(number)d was already entered, the same as yours. It counts once."
        )
        return message.with_values(number=position)
    return None


def _enter_in_play(
    connection: Connection,
    saved: SavedGame,
    entry: Entry,
    play: Round,
    now: datetime.datetime,
) -> Message | None:
    way, deal = saved.setup.way, saved.setup.deal
    if not isinstance(play, Points | Tables):
        way.score_table(play, entry.table)
    seen = _seen_of_deal(deal, entry, play)
    if entry.replaces != _SAW_THE_END:
        seen = {"ended": False} | seen
    collected = way.collect(deal, saved.sheet_end.seating, entry.table, play)
    if isinstance(collected, Deal):
        edit = Edit(entry.key, {"deal": saved.codec.write_deal(collected)}, seen)
    else:
        edit = Edit(entry.key, _with_new_round(saved, collected, now), seen, entry.key)
    answer = make_change(connection, saved, edit)
    if answer.outcome is Outcome.CONFLICT:
        raise _question(saved, entry, play, answer.part)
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


def _with_new_round(saved: SavedGame, round_: Round, now: datetime.datetime) -> Json:
    deal, new = saved.setup.deal, Json()
    if deal != Deal() and not is_correction(round_):
        chosen = None if deal.seating == saved.sheet_end.standing.seating else deal.seating
        round_, new["deal"] = replace(round_, seating=chosen), {}
    round_ = replace(round_, entered=now.replace(tzinfo=None))
    return new | {"round": saved.codec.write(round_)}


def _includes(play: Round, deal: Deal) -> bool:
    if not isinstance(play, Tables):
        return False
    if len(play.tables) != 2:
        raise RoundError(Message("A partnership's round needs the results of two tables."))
    return all(play.tables[table] == waiting for table, waiting in deal.finished.items())


def _question(saved: SavedGame, entry: Entry, play: Round, part: str) -> ConflictError:
    deal = saved.setup.deal
    if part == "ended":
        mine = describe_round(play, saved.players)
        return ConflictError(
            Message("The game had already ended. Yours: %(mine)s.", mine=mine),
            Choice(Message("Discard mine"), {"withdrawn": True}),
            Choice(Message("Add it, uncounted"), {"replaces": _SAW_THE_END}),
        )
    if part.startswith("deal.upcards") and isinstance(play, GoOut) and play.upcard:
        dealt = deal.upcards[entry.table]
        theirs, mine = describe_upcard(dealt), describe_upcard(play.upcard)
        message = Message("The upcard was entered as %(saved)s, and your round has %(mine)s.")
        score_with = Message("Score it with %(card)s")
        rescored = saved.codec.write(replace(play, upcard=dealt))
        return ConflictError(
            message.with_values(saved=theirs, mine=mine),
            Choice(score_with.with_values(card=theirs), {"round": rescored, "replaces": None}),
            Choice(score_with.with_values(card=mine), {"replaces": write_upcard(dealt)}),
        )
    message = Message("That table was already entered.\nSaved: %(saved)s.\nYours: %(mine)s.")
    if isinstance(play, Points | Tables):
        message = Message("One table was already entered.\nSaved: %(saved)s.\nYours: %(mine)s.")
    return _which_result(saved, message, next(iter(deal.finished.values())), play)


def _which_result(
    saved: SavedGame, message: Message, theirs: Round, mine: Round, *more: Choice
) -> ConflictError:
    message = message.with_values(
        saved=describe_round(theirs, saved.players), mine=describe_round(mine, saved.players)
    )
    shown = saved.codec.write(replace(theirs, entered=None))
    return ConflictError(message, _KEEP, Choice(_REPLACE, {"replaces": shown}), *more)
