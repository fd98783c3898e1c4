"""The rules page, as sections of sentences."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.gin.game import Game
from scorekeeper.gin.rules import SETTINGS
from scorekeeper.gin.setting_kinds import Amount, Setting
from scorekeeper.gin.stakes import has_stake
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import _, ngettext
from scorekeeper.wording.money_words import format_money
from scorekeeper.wording.rule_words import way_title
from scorekeeper.wording.way_words import Point, explained


class Section(NamedTuple):
    title: str
    points: list[Point]


def rule_sections(game: Game, currency: str | None = None) -> list[Section]:
    way = game.way
    lines: dict[str, list[Point]] = {"round": [], "end": [], "stakes": []}
    for name, setting in SETTINGS.items():
        value = getattr(way.rules, name)
        section = "end" if _is_about_the_end(setting, way) else "round"
        if isinstance(setting.kind, Amount):
            section, value = "stakes", value and format_money(Decimal(value), currency)
        if setting.applies(way) and (sentence := setting.explained(value)):
            lines[section] += _plain(str(sentence))
    scoring = _("Scoring a round: %(way)s", way=way_title(game))
    sections = [
        Section(_("The game"), _play(way)),
        Section(scoring, explained(way) + lines["round"]),
        Section(_("The end"), _plain(*_ending(way)) + lines["end"] + _plain(*_late_bonuses(way))),
    ]
    if has_stake(way.rules):
        sections.append(Section(_("Stakes"), lines["stakes"] + _plain(*_settling(way))))
    return sections


def _is_about_the_end(setting: Setting, way: Way) -> bool:
    """Whether the setting would stop applying if the same game had no end."""
    endless = replace(way.rules, target=None, round_limit=None)
    return not setting.applies(type(way)(way.players, endless))


def _plain(*sentences: str) -> list[Point]:
    return [Point("", sentence) for sentence in sentences]


def _play(way: Way) -> list[Point]:
    turns = _(
        "Deal %(cards)d cards each, and turn one card up beside the stock. On your turn, "
        "take the top card of the stock or of the discards, then discard one.",
        cards=way.hand_size,
    )
    melds = _(
        "A set is three or four of a rank, and a run is three or more in sequence in one suit. "
        "Aces are low. A card serves in one meld only."
    )
    deadwood = _(
        "These are the cards in no meld. "
        "An ace counts 1, a face card 10, and any other card its number."
    )
    points = [
        *_plain(turns),
        Point(_("Melds"), melds),
        Point(_("Deadwood"), deadwood),
        Point(_("Going out"), _going_out(way)),
    ]
    if way.rules.knock_limit and not way.counts_melds:
        laying_off = _(
            "After a knock, but not after gin, "
            "an opponent may add cards to the knocker's melds before counting."
        )
        points.append(Point(_("Laying off"), laying_off))
    stalemate = _(
        "If only two cards are left in the stock, nobody scores, and the same player deals again."
    )
    return [*points, Point(_("No winner"), stalemate)]


def _going_out(way: Way) -> str:
    if way.uses_upcard:
        return _("The first upcard is the most deadwood that you may knock with, to end the round.")
    if way.rules.knock_limit:
        return _(
            "With deadwood of %(limit)d or less you may knock, which ends the round.",
            limit=way.rules.knock_limit,
        )
    return _("Nobody knocks: only gin, with every card melded, ends a round.")


def _ending(way: Way) -> list[str]:
    target, limit = way.rules.target, way.rules.round_limit
    if way.rules.is_running_tally:
        return [_("This is a running tally. It has no end.")]
    if way.layout.columns > 1:
        return [
            _(
                "Three games run at once. A side's first win counts in game 1, "
                "its second in games 1 and 2, and each later one in all three."
            ),
            _(
                "A game closes when a total reaches %(target)s. "
                "Each of the three has a final tally of its own, with its own bonuses.",
                target=target,
            ),
        ]
    sentences = []
    if target and way.ends_below_zero:
        sentences.append(
            _("The game ends when a total reaches %(high)s or %(low)s.", high=target, low=-target)
        )
    elif target:
        sentences.append(_("The game ends when a total reaches %(target)s.", target=target))
    if limit:
        sentences.append(
            ngettext(
                "The game ends after %(num)s round at the latest.",
                "The game ends after %(num)s rounds at the latest.",
                limit,
            )
        )
    return [*sentences, _("The highest total wins. While the lead is tied, play goes on.")]


def _late_bonuses(way: Way) -> list[str]:
    rules, sentences = way.rules, []
    if rules.target and (rules.box_bonus or rules.game_bonus):
        sentences.append(
            _(
                "The bonuses of a round, such as for gin, count toward the target. "
                "Those of the final tally do not."
            )
        )
    if way.layout.columns > 1:
        sentences.append(
            _("The higher sum of the three tallies wins the series. Game 3 decides a tie.")
        )
    return sentences


def _settling(way: Way) -> list[str]:
    sentences = []
    if way.rules.is_running_tally:
        sentences.append(_("Only the points scored since any opening totals are paid for."))
    elif way.rules.stake:
        sentences.append(_("The points that are paid for are those of the final tallies."))
    last_side = len(way.sides) - 1
    if len(way.parties(last_side)) > 1:
        sentences.append(_("The captain settles the whole amount with each opponent."))
    elif len(way.sides[last_side]) > 1:
        sentences.append(_("Partners share their side's amount equally."))
    return sentences
