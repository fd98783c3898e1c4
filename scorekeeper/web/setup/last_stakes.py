"""The last game's stakes, which New game offers again only to players who have played for them."""

from dataclasses import replace
from typing import NamedTuple

from flask import request

from scorekeeper.gin.game import Game
from scorekeeper.gin.names import fold
from scorekeeper.gin.rules import Rules
from scorekeeper.gin.stakes import has_stake


class LastStakes(NamedTuple):
    rules: Rules
    words: str
    players: list[str]

    @property
    def is_ticked(self) -> bool:
        return "same_stakes" in request.values or "player_0" not in request.values

    def given_to(self, game: Game) -> Game:
        """Stakes that were typed or chosen for this game come first."""
        is_theirs = {*map(fold, game.players)} <= {*map(fold, self.players)}
        if not (is_theirs and "same_stakes" in request.values) or has_stake(game.rules):
            return game
        rules = replace(game.rules, stake=self.rules.stake, game_stake=self.rules.game_stake)
        return replace(game, rules=rules)
