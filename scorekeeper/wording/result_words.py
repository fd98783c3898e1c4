"""How a game came out, in words: the lines of its final tally, and the line that a win earned."""

from collections.abc import Sequence
from typing import NamedTuple

from babel.lists import format_list

from scorekeeper.gin.play_counts import Feat
from scorekeeper.gin.rules import Shutout
from scorekeeper.gin.sheet import Sheet
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import _, current_locale, ngettext

from .figures import figure


class TallyLine(NamedTuple):
    label: str
    amounts: list[tuple[int, ...] | None]
    """The amounts by column, then by side. A column that is still open has None."""
    sums: Sequence[Sequence[str]] = ()
    """How the amounts come about, such as “4 × 25”, by column and then by side."""


def tally_lines(sheet: Sheet, *, to_fill_in: bool = False) -> list[TallyLine]:
    """The last line is the total. Empty lines stay only on a sheet to be filled in."""
    rules, way, tallies = sheet.game.rules, sheet.game.way, sheet.tallies
    shutout = _("Schneider") if rules.shutout is Shutout.DOUBLE_EVERYTHING else _("Shutout")
    bonuses = [
        ("boxes", _("Boxes, %(bonus)d each", bonus=rules.box_bonus), rules.box_bonus > 0),
        ("game_bonus", _("Game bonus"), rules.game_bonus > 0),
        ("shutout_bonus", shutout, rules.shutout is not Shutout.NONE and len(way.sides) == 2),
        ("doubling", _("Game 3 counts double"), way.layout.is_doubled(2)),
    ]

    box_sums = [
        [f"{count} × {rules.box_bonus}" if tally and count else "" for count in column.boxes]
        for column, tally in zip(sheet.standing.columns, tallies, strict=True)
    ]

    def line(label: str, part: str) -> TallyLine:
        amounts = [getattr(tally, part) if tally else None for tally in tallies]
        return TallyLine(label, amounts, box_sums if part == "boxes" else ())

    lines = []
    for part, label, is_possible in bonuses:
        is_earned = any(any(getattr(tally, part)) for tally in tallies if tally)
        if is_earned or (to_fill_in and is_possible and not all(tallies)):
            lines.append(line(label, part))
    total = line(_("Final tally"), "totals")
    return [line(_("Points"), "points"), *lines, total] if lines else [total]


def describe_result(sheet: Sheet) -> str:
    """Return a sentence such as “Margaret won, 108 to 52.” It is empty if nobody has won."""
    way, columns, winner = sheet.game.way, sheet.standing.columns, sheet.standing.winner
    if winner is None:
        return ""
    name = way.side_names[winner]
    if sheet.unknown_sides:
        return _("Won by %(name)s.", name=name)
    totals = list(sheet.finals if len(columns) > 1 and sheet.finals else columns[0].totals)
    points, locale = totals.pop(winner), current_locale()
    others = [figure(total) for total in sorted(totals, reverse=True)]
    values = {
        "points": points,
        "others": format_list(others, locale="en_GB" if locale == "en" else locale),
    }
    if len(way.sides[winner]) > 1:
        sentence = _("%(names)s won, %(points)s to %(others)s.", names=name, **values)
    else:
        sentence = _("%(name)s won, %(points)s to %(others)s.", name=name, **values)
    return describe_level_series(sheet) or sentence


def describe_unwon(*, is_tally: bool, abandoned: bool, has_rounds: bool) -> str:
    """Points over many games on paper are kept as a running tally that is closed with no round."""
    if abandoned:
        return _("points from paper") if is_tally and not has_rounds else _("abandoned")
    return _("running tally") if is_tally else _("unfinished")


def title_of_unwon(sheet: Sheet, *, abandoned: bool) -> str:
    is_tally, has_rounds = sheet.game.rules.is_running_tally, sheet.standing.entered > 0
    words = describe_unwon(is_tally=is_tally, abandoned=abandoned, has_rounds=has_rounds)
    return words[0].upper() + words[1:]


def describe_level_series(sheet: Sheet) -> str:
    """What decided a Hollywood series whose sums are equal. Empty for any other game."""
    finals, winner = sheet.finals, sheet.standing.winner
    if winner is None or not finals or len(sheet.tallies) == 1 or len(set(finals)) > 1:
        return ""
    return _(
        "Level at %(points)s, so game 3 decides: won by %(name)s.",
        points=finals[0],
        name=sheet.game.way.side_names[winner],
    )


def describe_feat(feat: Feat | None) -> str:
    match feat:
        case Feat("shutout"):
            return _("Shutout")
        case Feat("comeback", points):
            return _("Came back from %(points)s behind", points=points)
        case Feat("milestone", games):
            return _("Game number %(number)s together", number=games)
        case Feat("shortest", rounds):
            return ngettext(
                "Quickest win yet: %(num)s round", "Quickest win yet: %(num)s rounds", rounds
            )
        case Feat("biggest", points):
            return _("Biggest round yet: %(points)s", points=points)
        case Feat("lead"):
            return _("Into the lead in games won")
        case Feat("streak", wins):
            return ngettext("%(num)s win in a row", "%(num)s wins in a row", wins)
    return ""


def describe_wins(way: Way, wins: Sequence[int]) -> str:
    names = way.side_names
    if len(wins) > 2:
        each = (
            _("%(name)s %(points)s", name=n, points=w) for n, w in zip(names, wins, strict=True)
        )
        return ", ".join(each)
    ahead, behind = max(wins), min(wins)
    if ahead == behind:
        return ngettext("level at %(num)s game each", "level at %(num)s games each", ahead)
    leader = wins.index(ahead)
    if len(way.sides[leader]) > 1:
        return ngettext(
            "%(names)s lead %(num)s game to %(behind)s",
            "%(names)s lead %(num)s games to %(behind)s",
            ahead,
            names=names[leader],
            behind=behind,
        )
    return ngettext(
        "%(name)s leads %(num)s game to %(behind)s",
        "%(name)s leads %(num)s games to %(behind)s",
        ahead,
        name=names[leader],
        behind=behind,
    )
