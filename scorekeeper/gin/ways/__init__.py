"""The ways of play. Each scores a round and proposes the next seating; the sheet does the rest.

Oklahoma and Hollywood are variants, which combine with several ways.
"""

from scorekeeper.gin.refusals import RulesError
from scorekeeper.gin.rules import Rules, Scoring
from scorekeeper.i18n import Message

from .captains import Captains
from .classic import Classic
from .meld_scoring import MeldScoring
from .partnership import Partnership
from .penalty import Penalty
from .score import Score, Showdown
from .three_players import ThreePlayers
from .way import Way

__all__ = ["VARIANTS", "WAYS", "Score", "Showdown", "Way", "check_rules", "way_for"]

WAYS: tuple[type[Way], ...] = (Classic, ThreePlayers, Partnership, Penalty, MeldScoring, Captains)
VARIANTS = {"oklahoma": Message("Oklahoma"), "hollywood": Message("Hollywood")}
"""The variants' titles, by the name of the setting that switches each on."""


def check_rules(rules: Rules) -> None:
    """Refuse settings that clash, whoever plays."""
    if rules.oklahoma and rules.scoring is Scoring.MELDS:
        raise RulesError(Message("Oklahoma does not combine with meld scoring."), "oklahoma")
    if rules.oklahoma and rules.knock_limit == 0:
        message = Message("Oklahoma does not combine with a knock limit of 0.")
        raise RulesError(message, "knock_limit")
    if rules.hollywood and rules.scoring is not Scoring.CLASSIC:
        raise RulesError(Message("Hollywood needs classic scoring."), "hollywood")
    if rules.hollywood and rules.target is None:
        raise RulesError(Message("Hollywood needs a target."), "target")
    if rules.hollywood and rules.round_limit is not None:
        raise RulesError(Message("Hollywood cannot have a round limit."), "round_limit")
    if rules.captain and rules.scoring is not Scoring.CLASSIC:
        raise RulesError(Message("Captains needs classic scoring."), "captain")


def way_for(players: tuple[str, ...], rules: Rules) -> Way:
    count = len(players)
    if rules.preset == "partnership" and count != 4:
        message = Message("A partnership needs four players, not %(count)d.", count=count)
        raise RulesError(message, "players")
    suited = [way for way in WAYS if way.suits(rules)]
    for way in suited:
        if count in way.player_counts:
            return way(players, rules)
    if rules.captain:
        message = Message("Captains needs three or four players, not %(count)d.", count=count)
        raise RulesError(message, "players")
    message = Message(
        "The scoring “%(scoring)s” takes %(counts)s players, not %(count)d.",
        scoring=rules.scoring.value,
        counts=_alternatives([allowed for way in suited for allowed in way.player_counts]),
        count=count,
    )
    raise RulesError(message, "players")


def _alternatives(counts: list[int]) -> Message | int:
    if len(counts) <= 1:
        return sum(counts)
    return Message("%(one)s or %(other)s", one=counts[0], other=_alternatives(counts[1:]))
