"""The two totals of a game that was scored on paper."""

from typing import Any

from wtforms import BooleanField, Field, ValidationError

from scorekeeper.gin.rules import MAX_POINTS, Scoring
from scorekeeper.i18n import Message, _
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.web.common.forms import Form, WholeNumberField

_STOPPED_EARLY: Any = Message("We stopped early, and the higher score wins")
# The round that makes up the totals is a difference of two of them, and must be a possible round.
_MAX_TOTAL = MAX_POINTS // 2


def _possible_total(form: "FinalScoreForm", field: Field) -> None:
    low = -_MAX_TOTAL if form.takes_negatives else 0
    if not isinstance(field.data, int) or not low <= field.data <= _MAX_TOTAL:
        message = _("Enter a whole number from %(low)s to %(high)s.", low=low, high=_MAX_TOTAL)
        raise ValidationError(message)


class FinalScoreForm(Form):
    total_0 = WholeNumberField(validators=[_possible_total])
    total_1 = WholeNumberField(validators=[_possible_total])
    stopped_early = BooleanField(_STOPPED_EARLY)

    def __init__(self, stored: StoredGame) -> None:
        first, second = (
            stored.sheet_end.standing.columns[0].totals if stored.is_over else (None, None)
        )
        super().__init__(total_0=first, total_1=second)
        self.takes_negatives = stored.setup.rules.scoring is not Scoring.CLASSIC
        self.asks_if_stopped = self.stopped_early.data

    @property
    def totals(self) -> tuple[int, int]:
        return self.total_0.data, self.total_1.data

    @property
    def keyboard(self) -> str:
        """A phone's number pad has no minus sign."""
        return "text" if self.takes_negatives else "numeric"
