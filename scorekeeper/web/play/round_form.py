"""The small form for a round of plain gin, for a browser with JavaScript off."""

from wtforms import BooleanField, RadioField

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.refusals import GinError, RoundError
from scorekeeper.i18n import Message, _
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.web.common.forms import Form, WholeNumberField

_NOBODY = "nobody"


def takes_plain_round(saved: SavedGame) -> bool:
    way = saved.setup.way
    return way.name == "classic" and not way.uses_upcard and not saved.is_over


class RoundForm(Form):
    """It has no validators: `refuse` shows what scoring turned down, such as a knock with 11."""

    by = RadioField(Message("Who went out?"), validate_choice=False)
    knock = WholeNumberField(Message("The knocker's deadwood"), description=Message("0 for gin"))
    other = WholeNumberField(Message("The other's deadwood"), description=Message("After lay-offs"))
    big_gin = BooleanField(Message("Big gin"))

    def __init__(self, players: tuple[str, ...]) -> None:
        super().__init__()
        self.by.choices = [("0", players[0]), ("1", players[1]), (_NOBODY, _("No winner"))]

    def round_data(self) -> Json:
        if self.by.data == _NOBODY:
            return {"outcome": "draw"}
        if self.by.data not in ("0", "1"):
            raise RoundError(Message("Choose who went out."), "by")
        by = int(self.by.data)
        counts = {str(by): self.knock.data, str(1 - by): self.other.data}
        deadwood = {seat: count for seat, count in counts.items() if count is not None}
        return {
            "outcome": "big_gin" if self.big_gin.data else "knock",
            "by": by,
            "deadwood": deadwood,
        }

    def refuse(self, error: GinError) -> None:
        """Show the error beside its field, or above the form if it has none."""
        if error.field == "by":
            self.by.errors = [str(error)]
        elif error.field.startswith("deadwood."):
            is_knockers = error.field == f"deadwood.{self.by.data}"
            (self.knock if is_knockers else self.other).errors = [str(error)]
        else:
            self.form_errors = [str(error)]
