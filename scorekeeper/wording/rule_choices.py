"""The ways of play and the presets that a page offers."""

from typing import NamedTuple

from scorekeeper.gin.presets import PRESETS, make_rules
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import Message


class Choice(NamedTuple):
    title: Message
    about: Message
    rules: Rules
    players: int = 2
    is_common: bool = False
    """The other ways stand behind “More ways”."""
    seating: Message | None = None
    """Who goes in which field, where that matters."""


WAY_CHOICES = {
    "classic": Choice(
        Message("Gin"),
        Message("Two players, and the first to 100 wins."),
        PRESETS["standard"],
        is_common=True,
    ),
    "oklahoma": Choice(
        Message("Oklahoma"),
        Message("The first upcard sets the knock limit. Spades double."),
        PRESETS["oklahoma"],
        is_common=True,
    ),
    "hollywood": Choice(
        Message("Hollywood"),
        Message("Three games at once, in three columns."),
        PRESETS["hollywood"],
    ),
    "three": Choice(
        Message("Three players"),
        Message("Two play at a time, and the loser sits out."),
        PRESETS["standard"],
        players=3,
        is_common=True,
    ),
    "partnership": Choice(
        Message("Partners"),
        Message("Two against two, at two tables. To 125."),
        PRESETS["partnership"],
        players=4,
        seating=Message("The first two are partners, against the last two."),
    ),
    "captains": Choice(
        Message("Captains"),
        Message("One player against two or three, who take turns."),
        PRESETS["captains"],
        players=3,
        seating=Message("The first player is captain. Leave the last empty for a game of three."),
    ),
    "penalty": Choice(
        Message("Penalty scoring"),
        Message("Two to four in every round. The losers lose points."),
        PRESETS["penalty"],
        seating=Message("Leave the last two empty for a game of two, or the last for three."),
    ),
    "melds": Choice(
        Message("Meld scoring"),
        Message("Both score: runs 10 a card, sets 5."),
        PRESETS["melds"],
    ),
}
"""By the name of the way or of the variant."""

PRESET_CHOICES = {
    "standard": Choice(
        Message("Standard"),
        Message("Gin 25, big gin 31, undercut 25, box 25, game 100."),
        PRESETS["standard"],
    ),
    "traditional": Choice(
        Message("Traditional"),
        Message("Gin 20, undercut 10, box 20, game 100. Winner deals."),
        PRESETS["traditional"],
    ),
    "simple": Choice(
        Message("Simple"),
        Message("Gin 25, undercut 25. No bonuses at the end."),
        PRESETS["simple"],
    ),
    "straight": Choice(
        Message("Straight"), Message("No knocking: only gin ends a round."), PRESETS["straight"]
    ),
    "tally": Choice(
        Message("Running tally"),
        Message("No target: the score goes on for as long as you like."),
        make_rules({"target": None}),
    ),
}
