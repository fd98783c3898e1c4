"""How players stand against each other, for a page's head and for a result that is sent."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from babel.numbers import format_percent

from scorekeeper.codec.shapes import Json
from scorekeeper.i18n import _, current_locale
from scorekeeper.store.statistics.player_totals import Ranked
from scorekeeper.wording.figures import figure

_MOST_NAMED = 4


class Standing(NamedTuple):
    names: list[str]
    figures: list[int]
    """Games won, or points if no game has ended, as in a running tally."""
    is_points: bool = False
    rates: Sequence[str] = ()
    """Each player's share of their games, which puts more than two in order."""
    grand_total: str = ""
    """The points over all games, for players who have carried theirs over from paper."""

    @property
    def in_words(self) -> str:
        """Word the standing, as in “Margaret 2, Walter 0”."""
        pairs = zip(self.names, self.figures, strict=True)
        return ", ".join(_("%(name)s %(points)s", name=name, points=n) for name, n in pairs)

    def to_send(self, when: str) -> Json:
        """A `Card` of static/sending/picture.js."""
        merits = list(zip(self.figures, self.rates or self.figures, strict=True))
        best = merits[0] if self.rates else max(merits)
        leaders = [name for name, merit in zip(self.names, merits, strict=True) if merit == best]
        unit = _("Points") if self.is_points else _("Games won")
        values = {"when": when, "unit": unit, "standing": self.in_words}
        return {
            "title": f"{_('Gin Rummy')} · {when}",
            "headline": _("All level")
            if leaders == self.names
            else _("Ahead: %(name)s", name=", ".join(leaders)),
            "scores": [
                {"name": name, "figure": figure(amount), "side": side}
                for side, (name, amount) in enumerate(zip(self.names, self.figures, strict=True))
            ],
            "footer": unit,
            "sentence": _("Gin Rummy, %(when)s. %(unit)s: %(standing)s.", **values),
        }


def standing_of(
    ranked: Sequence[Ranked],
    names: Mapping[int, str],
    couple: Sequence[str] = (),
    *,
    has_grand_total: bool = False,
) -> Standing | None:
    """The head of a ranking. The `couple` keep their sides, whoever is ahead."""
    shown = list(ranked[:_MOST_NAMED])
    if [names[player.player_id] for player in reversed(shown)] == list(couple):
        shown.reverse()
    named = [names[player.player_id] for player in shown]
    points = Standing(named, [player.points for player in shown], is_points=True)
    if not any(player.won for player in shown):
        return points if any(points.figures) else None
    rates = [_rate(player) for player in shown if len(shown) > 2]
    total = _("Points: %(points)s", points=points.in_words) if has_grand_total else ""
    return Standing(named, [player.won for player in shown], False, rates, total)


def _rate(player: Ranked) -> str:
    if player.place is None:
        return _("few games")
    return format_percent(player.won / player.finished, locale=current_locale())
