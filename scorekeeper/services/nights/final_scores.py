"""Ending a game with only its final score, as one round of points."""

import re
from dataclasses import replace

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.rounds import Points, is_correction
from scorekeeper.gin.rules import Rules
from scorekeeper.gin.sheet import Standing, score_game
from scorekeeper.i18n import Message
from scorekeeper.services.games.changing import GameAddress, StaleError, locked_game, make_change
from scorekeeper.services.games.deciding import WHOLE_GAME, Edit, Outcome, why_closed
from scorekeeper.services.submissions import Submission
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import change_by_key
from scorekeeper.store.games.game_rows import with_rounds_from
from scorekeeper.store.games.stored_game import StoredGame


class ShortOfTargetError(StoreError):
    """A slip of the finger, unless the players say that they stopped early."""


def final_score_refusal(stored: StoredGame) -> Message | None:
    """Why this game can take no final score, if so."""
    if closed := why_closed(stored, to_play=True):
        return closed
    if stored.game.rules.hollywood:
        return Message("Hollywood has three scores, so enter this game round by round.")
    if stored.is_over and not _ends_in_final_score(stored):
        return Message("This game was scored round by round. To change it, correct a round.")
    return None


def enter_final_score(
    address: GameAddress,
    night_rules: Rules,
    totals: tuple[int, int],
    sent: Submission,
    *,
    stopped_early: bool,
) -> None:
    """Entered rounds stay, and the final score makes up the rest. It replaces an earlier one."""
    with locked_game(address) as (connection, stored):
        saved = stored.sheet.standing.columns[0].totals
        if change_by_key(connection, stored, sent.key) or (stored.is_over and saved == totals):
            return
        stored = with_rounds_from(connection, stored, 1)
        if refusal := final_score_refusal(stored):
            raise StoreError(refusal)
        if totals[0] == totals[1]:
            raise StoreError(Message("A game cannot end level. Play another round."))

        game, round_key = stored.game, sent.key
        if _ends_in_final_score(stored):
            rules = replace(game.rules, round_limit=night_rules.round_limit)
            game = replace(game, rules=rules, rounds=game.rounds[:-1])
            round_key = stored.rounds.last_key
        before = score_game(game).standing
        last_round = _making_up(before, totals)
        rules = game.rules
        if score_game(replace(game, rounds=(last_round,)), before).standing.winner is None:
            if rules.round_limit is None and not stopped_early:
                message = Message("Neither player has reached %(target)s.", target=rules.target)
                raise ShortOfTargetError(message)
            rules = replace(rules, round_limit=before.played + 1)

        new: Json = {"round": stored.codec.write(last_round)}
        if rules != stored.game.rules:
            new["rules"] = rules.settings()
        if stored.facts["deal"]:
            new["deal"] = {}
        revision = int(sent.seen) if re.fullmatch("[0-9]{1,10}", sent.seen) else None
        edit = Edit(sent.key, new, {WHOLE_GAME: (revision, stored.last_change)}, round_key)
        if make_change(connection, stored, edit).outcome is Outcome.CONFLICT:
            message = Message(
                "Someone changed this game meanwhile. It stands at %(first)s to %(second)s. "
                "Save again to end it with your score."
            )
            raise StaleError(message.with_values(first=saved[0], second=saved[1]))


def _making_up(before: Standing, totals: tuple[int, int]) -> Points:
    so_far = before.columns[0].totals
    return Points({seat: total - so_far[seat] for seat, total in enumerate(totals)})


def _ends_in_final_score(stored: StoredGame) -> bool:
    if not (stored.is_over and stored.sheet.lines):
        return False
    last = stored.sheet.lines[-1]
    return isinstance(last.round, Points) and not is_correction(last.round) and bool(last.written)
