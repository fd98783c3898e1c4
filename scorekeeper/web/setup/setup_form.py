"""The form for a game's players and house rules, for a new game or for one under way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Field, SelectField, StringField, ValidationError

from scorekeeper.gin.columns import is_at_end
from scorekeeper.gin.game import Game
from scorekeeper.gin.names import clean_name, clean_new_players
from scorekeeper.gin.presets import PRESETS, make_rules
from scorekeeper.gin.refusals import GinError, RulesError
from scorekeeper.gin.rules import MAX_OPENING, SETTINGS, WAY_SETTINGS, Rules
from scorekeeper.gin.setting_kinds import WholeNumber
from scorekeeper.gin.sheet import score_game
from scorekeeper.gin.ways import VARIANTS
from scorekeeper.i18n import Message, _
from scorekeeper.web.common.forms import Form, WholeNumberField, as_field_error, whole_number
from scorekeeper.web.money.amounts import AmountField

from .draft import Draft
from .setting_fields import InRange, field_for

MAX_SEATS = 4
_OPENING = InRange(WholeNumber(-MAX_OPENING, MAX_OPENING, optional=True))


class SetupForm(Form):
    """The fields for the seats and the settings are added below. A draft uses some of them."""

    first_dealer = SelectField(Message("First dealer"), validate_choice=False)
    save_as = StringField(
        Message("Save these rules as"), description=Message("A name, to choose them by later")
    )

    def __init__(self, draft: Draft) -> None:
        # A checkbox that was given an empty text would send that back when it is ticked.
        filled = {name: text for name, text in draft.texts.items() if text}
        super().__init__(formdata=MultiDict(filled))
        self.draft = draft
        self.seats = range(max(draft.player_counts))
        for name in SETTINGS.keys() - {*draft.offered, *WAY_SETTINGS}:
            del self[name]
        for seat in range(len(self.seats), MAX_SEATS):
            del self[f"player_{seat}"], self[f"opening_{seat}"]
        self.rules_so_far = self._read_settings()

    @property
    def names(self) -> list[str]:
        """Return the names by seat, as they were typed."""
        typed = [(self[f"player_{seat}"].data or "").strip() for seat in self.seats]
        return list(self.draft.fixed_players or typed)

    @property
    def rules_name(self) -> str:
        typed = self.save_as.data or ""
        return clean_name(typed) if typed.strip() else ""

    @property
    def currency(self) -> str | None:
        """Return the currency in which a stake was typed."""
        stakes = [field for field in self if isinstance(field, AmountField)]
        return next((field.currency for field in stakes if field.currency), None)

    def validate_save_as(self, field: Field) -> None:
        if (field.data or "").strip():
            with as_field_error():
                clean_name(field.data)

    def validate_first_dealer(self, field: Field) -> None:
        if not 0 <= self._dealer() < len(self._taken_seats()):
            raise ValidationError(_("That seat is empty. Choose who deals first."))

    def rules(self) -> Rules:
        """Raises RulesError if the settings clash."""
        return make_rules(self.rules_so_far.settings())

    def game(self, known: Sequence[str] = ()) -> Game | None:
        """The game that the form describes, or None with the errors set on their fields."""
        is_valid = self.validate()
        try:
            players = self.draft.fixed_players or clean_new_players(self._taken_seats(), known)
            if not is_valid:
                return None
            game = Game(players, self.rules(), (), self._opening(len(players)), self._dealer())
            score_game(game)
            return self._carried_on(game)
        except GinError as error:
            self.refuse(error)
            return None

    def refuse(self, error: GinError) -> None:
        """Show an error beside its field, or above the form if it has none."""
        name = error.field.replace("players.", "player_")
        if name == "opening":
            name = f"opening_{min(self._opening(len(self.seats)), default=0)}"
        if name in self:
            self[name].errors = [str(error)]
        else:
            self.form_errors = [str(error)]

    def _read_settings(self) -> Rules:
        """Return the valid settings, though they may clash. The other fields get their errors."""
        values: dict[str, Any] = dict.fromkeys(VARIANTS, False) | self.draft.way_settings
        for name in self.draft.offered:
            if self[name].validate(self):
                values[name] = SETTINGS[name].kind.checked(name, self[name].data)
        return replace(PRESETS[self.draft.texts["preset"]], **values)

    def _taken_seats(self) -> list[str]:
        names = self.names
        while len(names) > min(self.draft.player_counts) and not names[-1]:
            names.pop()
        return names

    def _dealer(self) -> int:
        return whole_number(self.first_dealer.data or "") or 0

    def _opening(self, players: int) -> dict[int, int]:
        totals = [self[f"opening_{seat}"].data for seat in range(players)]
        return {seat: total for seat, total in enumerate(totals) if total}

    def _carried_on(self, game: Game) -> Game:
        """If the opening totals are past the target, make the new game a running tally."""
        if self.draft.fixed_players:
            return game
        if not is_at_end(game.opening_totals, game.way, played=0):
            return game
        if "target" in self.draft.typed:
            message = Message("The totals have reached this already. Raise it, or leave it empty.")
            raise RulesError(message, "target")
        return replace(game, rules=replace(game.rules, target=None))


def _add_fields() -> None:
    for seat in range(MAX_SEATS):
        label = Message("Player %(number)d", number=seat + 1)
        setattr(SetupForm, f"player_{seat}", StringField(label))
        setattr(SetupForm, f"opening_{seat}", WholeNumberField(validators=[_OPENING]))
    for name, setting in SETTINGS.items():
        if name not in WAY_SETTINGS:
            setattr(SetupForm, name, field_for(setting))


_add_fields()
