"""How players stand against each other, for a page's head and for a result that is sent."""

from typing import NamedTuple

from scorekeeper.codec.shapes import Json
from scorekeeper.i18n import _
from scorekeeper.wording.figures import figure


class Standing(NamedTuple):
    names: list[str]
    figures: list[int]
    """Games won, or points if no game has ended, as in a running tally."""
    is_points: bool = False

    @property
    def in_words(self) -> str:
        """Word the standing, as in “Margaret 2, Walter 0”."""
        pairs = zip(self.names, self.figures, strict=True)
        return ", ".join(_("%(name)s %(points)s", name=name, points=n) for name, n in pairs)

    def to_send(self, when: str) -> Json:
        """A `Card` of static/sending/picture.js."""
        leaders = [
            name for name, n in zip(self.names, self.figures, strict=True) if n == max(self.figures)
        ]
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
