"""Changing what a game has besides its rounds: date, note, rules, and whether it counts at all."""

from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.codec.records import Record, SavedRules
from scorekeeper.gin.game import Game
from scorekeeper.i18n import Message
from scorekeeper.store import groups
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.game_rows import load_game, save_game, save_unscorable_game
from scorekeeper.store.games.saved_game import SETUP, SavedGame, facts_of
from scorekeeper.store.games.stamping import moved
from scorekeeper.store.games.succession import tell_successor
from scorekeeper.store.money import note_money_moved
from scorekeeper.wording.figures import describe_day
from scorekeeper.wording.rule_words import rules_in_brief

from .changing import GameAddress, StaleError, locked_game, make_change
from .deciding import Edit, Outcome, Submission, Version, version_of

_DETAILS = ("date", "note")


def details_version(saved: SavedGame) -> str:
    return version_of(saved, _DETAILS)


def rules_version(saved: SavedGame) -> str:
    return version_of(saved, SETUP)


def save_details(address: GameAddress, date: str, note: str, sent: Submission) -> None:
    with locked_game(address) as (connection, saved):
        edit = Edit(sent.key, {"date": date, "note": note}, Version(_DETAILS, sent.seen))
        if date != saved.facts["date"]:
            saved = replace(saved, date_is_set=True)
        if make_change(connection, saved, edit).outcome is Outcome.CONFLICT:
            message = Message(
                "Someone changed these meanwhile, to %(date)s and “%(note)s”. "
                "Save again to replace them with yours.",
                date=describe_day(saved.facts["date"]),
                note=saved.facts["note"],
            )
            raise StaleError(message)


def change_rules(address: GameAddress, setup: Game, save_as: str, sent: Submission) -> None:
    """Raises RoundError if the rules of `setup` make an entered round impossible."""
    with address.database.writing() as connection:
        groups.lock_group(connection, address.group_id)
        saved = load_game(connection, address.group_id, address.uid, lock=True)
        facts = facts_of(Record(setup))
        edit = Edit(sent.key, {name: facts[name] for name in SETUP}, Version(SETUP, sent.seen))
        if make_change(connection, saved, edit).outcome is Outcome.CONFLICT:
            message = Message(
                "Someone changed the house rules meanwhile, to: %(rules)s. "
                "Save again to replace them with yours.",
                rules=", ".join(rules_in_brief(saved.setup)),
            )
            raise StaleError(message)
        if save_as:
            named = SavedRules(save_as, len(setup.players), setup.rules)
            groups.save_rules(connection, address.group_id, named)


def set_abandoned(address: GameAddress, sent: Submission, *, abandoned: bool) -> None:
    with locked_game(address) as (connection, saved):
        edit = Edit(sent.key, {"abandoned": abandoned}, {"ended": False} if abandoned else {})
        if make_change(connection, saved, edit).outcome is Outcome.CONFLICT:
            raise StoreError(Message("This game has been won meanwhile, so it was not abandoned."))


def delete_game(address: GameAddress) -> None:
    """Move the game into the bin."""
    with locked_game(address) as (connection, saved):
        if not saved.fault and saved.worth:
            note_money_moved(connection, saved, saved.rounds.last_key)
        _move(connection, saved, into_bin=True)


def restore_game(address: GameAddress) -> None:
    with locked_game(address) as (connection, saved):
        _move(connection, saved, into_bin=False)


def _move(connection: Connection, saved: SavedGame, *, into_bin: bool) -> None:
    save = save_unscorable_game if saved.fault else save_game
    save(connection, moved(connection, saved, into_bin=into_bin))
    tell_successor(connection, saved)
