"""How each way of play scores a round: in full for the rules page, and in short for paper."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.gin.hands.solver import RUN_CARD_POINTS, SET_CARD_POINTS
from scorekeeper.gin.rules import Rules
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import Message, _


class Point(NamedTuple):
    """One item of the rules. The heading, which may be empty, is shown in bold."""

    heading: str
    text: str


class _Words(NamedTuple):
    explained: Callable[[Rules], list[Point]]
    reminders: tuple[Message, ...]


def explained(way: Way) -> list[Point]:
    """Raises KeyError for a way that has no words here."""
    return _WORDS[way.name].explained(way.rules)


def reminder(way: Way) -> str:
    """Return a short reminder for a blank sheet. Raises KeyError, as `explained` does."""
    return " ".join(map(str, _WORDS[way.name].reminders))


def _classic(rules: Rules) -> list[Point]:
    gin = _(
        "With no deadwood, you score %(bonus)s plus the opponent's deadwood, "
        "and cannot be undercut.",
        bonus=rules.gin_bonus,
    )
    big_gin = _(
        "If all eleven cards meld after your draw, the bonus is %(bonus)s.",
        bonus=rules.gin_bonus if rules.big_gin_bonus is None else rules.big_gin_bonus,
    )
    points = [Point(_("Gin"), gin), Point(_("Big gin"), big_gin)]
    if not rules.knock_limit:
        return points
    return [Point(_("Knock"), _knock(rules)), Point(_("Undercut"), _undercut(rules)), *points]


def _knock(rules: Rules) -> str:
    if not rules.knock_bonus:
        return _("With less deadwood than the opponent, the knocker scores the difference.")
    return _(
        "With less deadwood than the opponent, the knocker scores the difference plus %(bonus)s.",
        bonus=rules.knock_bonus,
    )


def _undercut(rules: Rules) -> str:
    if rules.tie_undercuts:
        return _(
            "If the opponent has less or the same, "
            "the opponent scores the difference plus %(bonus)s.",
            bonus=rules.undercut_bonus,
        )
    return _(
        "If the opponent has less, the opponent scores the difference plus %(bonus)s. "
        "A tie goes to the knocker.",
        bonus=rules.undercut_bonus,
    )


def _three_players(rules: Rules) -> list[Point]:
    seating = _(
        "The loser sits out next, and the player who comes in deals. "
        "You can choose any other pair. Each player has a total of their own."
    )
    return [Point(_("Two play at a time"), seating), *_classic(rules)]


def _partnership(rules: Rules) -> list[Point]:
    netting = _(
        "Each table is scored as below. The side that is ahead over both scores the difference, "
        "and a net of zero has no winner. Opponents swap after each round."
    )
    return [Point(_("Two sides, two tables"), netting), *_classic(rules)]


def _captains(rules: Rules) -> list[Point]:
    seating = _(
        "The captain plays every round, against one of the others, who share a total. "
        "An opponent stays until losing a round, and then the next comes in. "
        "In a rematch the next player is captain."
    )
    return [Point(_("One against the rest"), seating), *_classic(rules)]


def _penalty(rules: Rules) -> list[Point]:
    dealing = _("Two players hold ten cards each. Three or four hold seven.")
    points = [Point(_("Everyone plays each round"), dealing)]
    if rules.knock_limit:
        knock = _(
            "The knocker gains %(bonus)s. "
            "Each other player loses their deadwood less the knocker's.",
            bonus=rules.knock_bonus,
        )
        points += [Point(_("Knock"), knock), Point(_("Undercut"), _penalty_undercut(rules))]
    gin = _("You gain %(bonus)s, and the others lose twice their deadwood.", bonus=rules.gin_bonus)
    points.append(Point(_("Gin"), gin))
    if rules.big_gin_bonus is not None:
        big_gin = _(
            "If every card melds after your draw, you gain %(bonus)s instead.",
            bonus=rules.big_gin_bonus,
        )
        points.append(Point(_("Big gin"), big_gin))
    return points


def _penalty_undercut(rules: Rules) -> str:
    if rules.tie_undercuts:
        return _(
            "If an opponent has less than the knocker or the same, whoever has least gains "
            "%(bonus)s. The others, knocker included, lose their deadwood less that player's.",
            bonus=rules.undercut_bonus,
        )
    return _(
        "If an opponent has less than the knocker, whoever has least gains %(bonus)s. "
        "The others, knocker included, lose their deadwood less that player's.",
        bonus=rules.undercut_bonus,
    )


def _melds(rules: Rules) -> list[Point]:
    counting = _(
        "Each card in a run scores %(run)d, and each card in a set %(set)d. "
        "Deadwood is taken off. The higher score wins the round, if it is above zero.",
        run=RUN_CARD_POINTS,
        set=SET_CARD_POINTS,
    )
    gin = _("If all ten cards meld, you add %(bonus)s.", bonus=rules.gin_bonus)
    return [Point(_("Both players score"), counting), Point(_("Gin"), gin)]


_CLASSIC = Message(
    "A knock scores the difference in deadwood. "
    "Gin and an undercut score the difference plus their bonus."
)
_THREE_PLAYERS = Message("The loser sits out, and the player who comes in deals.")
_PARTNERSHIP = Message("Net the two tables: the side that is ahead scores the difference.")
_CAPTAINS = Message("The captain plays every round. An opponent stays until losing one.")
_PENALTY = Message(
    "The winner gains the bonus. The others lose their deadwood less the winner's, "
    "or twice their deadwood after gin. Deal seven cards to three or four players."
)
_MELDS = Message("Each player scores their runs and sets, less their deadwood.")

_WORDS = {
    "classic": _Words(_classic, (_CLASSIC,)),
    "three": _Words(_three_players, (_CLASSIC, _THREE_PLAYERS)),
    "partnership": _Words(_partnership, (_CLASSIC, _PARTNERSHIP)),
    "captains": _Words(_captains, (_CLASSIC, _CAPTAINS)),
    "penalty": _Words(_penalty, (_PENALTY,)),
    "melds": _Words(_melds, (_MELDS,)),
}
