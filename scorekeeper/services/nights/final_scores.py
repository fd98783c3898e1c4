"""Ending a game with only its final score, as one round of points."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.game import Game
from scorekeeper.gin.rounds import Points, is_correction
from scorekeeper.gin.rules import Rules, Scoring
from scorekeeper.gin.sheet import Standing, score_game
from scorekeeper.i18n import Message
from scorekeeper.services.games.changing import GameAddress, StaleError, locked_game, make_change
from scorekeeper.services.games.deciding import WHOLE_GAME, Edit, Outcome, Submission, why_closed
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import change_by_key
from scorekeeper.store.games.new_games import new_uid
from scorekeeper.store.games.saved_game import SavedGame

from .arranging import follow_first_score

_CATCH_UP = "paper"
"""The key of the correction that gives the loser their points from paper."""


class ShortOfTargetError(StoreError):
    """Neither total reaches the target: a typing error, unless the players stopped early."""


def final_score_refusal(saved: SavedGame) -> Message | None:
    """Why this game can take no final score, if so."""
    if closed := why_closed(saved, to_play=True):
        return closed
    if saved.setup.rules.hollywood:
        return Message("Hollywood has three scores, so enter this game round by round.")
    if saved.is_over and not _ends_in_final_score(saved):
        return Message("This game was scored round by round. To change it, correct a round.")
    return None


def enter_final_score(
    address: GameAddress,
    night_rules: Rules,
    totals: tuple[int, int],
    sent: Submission,
    *,
    stopped_early: bool,
    boxes: Sequence[int] = (),
) -> None:
    """Entered rounds stay, and the final score makes up the rest. It replaces an earlier one."""
    with locked_game(address) as (connection, saved):
        last, last_boxes, _winner = saved.sheet_end.standing.columns[0]
        is_saved = saved.is_over and last == totals and tuple(boxes) in ((), last_boxes)
        if is_saved or change_by_key(connection, saved, sent.key):
            return
        if refusal := final_score_refusal(saved):
            raise StoreError(refusal)
        if totals[0] == totals[1]:
            raise StoreError(Message("A game cannot end level. Play another round."))

        changes = _changes_for(saved, night_rules, totals, boxes, sent, stopped_early=stopped_early)
        revision = int(sent.seen) if re.fullmatch("[0-9]{1,10}", sent.seen) else None
        seen: Json = {WHOLE_GAME: (revision, saved.last_change)}
        changed = saved
        for edit in changes:
            outcome, changed, _part = make_change(connection, changed, edit._replace(seen=seen))
            seen = {}
            if outcome is Outcome.CONFLICT:
                message = Message(
                    "Someone changed this game meanwhile. It stands at %(first)s to %(second)s. "
                    "Save again to end it with your score."
                )
                raise StaleError(message.with_values(first=last[0], second=last[1]))
    follow_first_score(address, saved, is_from_paper=True)


def _changes_for(
    saved: SavedGame,
    night_rules: Rules,
    totals: tuple[int, int],
    boxes: Sequence[int],
    sent: Submission,
    *,
    stopped_early: bool,
) -> list[Edit]:
    game, round_key, entered = saved.game, sent.key, sent.now
    if _ends_in_final_score(saved):
        round_key, entered = saved.rounds.last_key, game.rounds[-1].entered or entered
        rules = replace(game.rules, round_limit=night_rules.round_limit)
        game = replace(game, rules=rules, rounds=game.rounds[:-1])
    had_catch_up = bool(game.rounds) and saved.rounds.key_at(len(game.rounds)) == _CATCH_UP
    game = replace(game, rounds=game.rounds[:-1]) if had_catch_up else game
    before = score_game(game).standing
    catch_up, last_round = _making_up(game, before, totals)
    last_round = replace(last_round, boxes=_further_boxes(game, before, boxes))
    rounds = (catch_up, last_round) if catch_up else (last_round,)
    rules = game.rules
    if score_game(replace(game, rounds=rounds), before).standing.winner is None:
        if rules.round_limit is None and not stopped_early:
            message = Message("Neither player has reached %(target)s.", target=rules.target)
            raise ShortOfTargetError(message)
        rules = replace(rules, round_limit=before.played + 1)

    new: Json = {"round": saved.codec.write(replace(last_round, entered=entered))}
    if rules != saved.setup.rules:
        new["rules"] = rules.settings()
    if saved.facts["deal"]:
        new["deal"] = {}
    changes = [Edit(sent.key, new, {}, round_key)]
    if catch_up or had_catch_up:
        first = {"round": catch_up and saved.codec.write(catch_up)}
        key = _CATCH_UP if had_catch_up or not saved.rounds.position_of(_CATCH_UP) else new_uid()
        changes.insert(0, Edit(new_uid(), first, {}, key, len(game.rounds) + 1))
    return changes


def _making_up(
    game: Game, before: Standing, totals: tuple[int, int]
) -> tuple[Points | None, Points]:
    """Return the rounds that make up the totals: a correction if needed, and the winner's last
    round. Without the correction, the loser might win the last round and its box.
    """
    so_far = before.columns[0].totals
    gains = {seat: total - so_far[seat] for seat, total in enumerate(totals)}
    if game.rules.scoring is not Scoring.CLASSIC:
        return None, Points(gains)
    for seat, gain in gains.items():
        if gain < 0:
            message = Message(
                "The rounds that were entered give %(name)s %(points)s already. "
                "Check the score, or open the game and correct a round."
            )
            raise StoreError(message.with_values(name=game.players[seat], points=so_far[seat]))
    loser = totals.index(min(totals))
    would_end_it = game.rules.target is not None and totals[loser] >= game.rules.target
    if gains[loser] < max(gains[1 - loser], 1) or would_end_it:
        return None, Points(gains)
    return Points({loser: gains[loser]}, correction=True), Points(gains | {loser: 0})


def _further_boxes(game: Game, before: Standing, boxes: Sequence[int]) -> dict[int, int]:
    so_far = before.columns[0].boxes
    for seat, count in enumerate(boxes):
        if count < so_far[seat]:
            message = Message("The rounds that were entered give %(name)s more boxes already.")
            raise StoreError(message.with_values(name=game.players[seat]))
    return {seat: count - so_far[seat] for seat, count in enumerate(boxes)}


def _ends_in_final_score(saved: SavedGame) -> bool:
    if not (saved.is_over and saved.sheet_end.lines):
        return False
    last = saved.sheet_end.lines[-1]
    return isinstance(last.round, Points) and not is_correction(last.round) and bool(last.written)
