"""What the pages for a new game and for house rules show of their form."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from wtforms import Field

from scorekeeper.codec.records import SavedRules
from scorekeeper.gin.game import Game
from scorekeeper.gin.refusals import RulesError
from scorekeeper.gin.rules import DEFAULTS, MONEY_SETTINGS, SETTINGS, WAY_SETTINGS, Scoring
from scorekeeper.gin.setting_kinds import Amount, OneOf, WholeNumber
from scorekeeper.i18n import Message, _, ngettext
from scorekeeper.web.common.forms import name_choice
from scorekeeper.web.money.amounts import currency_of_this_group
from scorekeeper.wording.money_words import describe_stakes
from scorekeeper.wording.rule_choices import PRESET_CHOICES, PRESET_SETTINGS, WAY_CHOICES, Choice
from scorekeeper.wording.rule_words import describe_setting, goal, rules_in_brief, title_of

from .choosing import Chosen, takes_presets
from .setup_form import SetupForm

_UNNAMED = (
    Message("First player"),
    Message("Second player"),
    Message("Third player"),
    Message("Fourth player"),
)
_KEYBOARDS = {WholeNumber: {"inputmode": "numeric"}, Amount: {"inputmode": "decimal"}}


class Offer(NamedTuple):
    name: str
    title: Message | str
    about: Message | str
    is_current: bool = False


class ShownSetting(NamedTuple):
    field: Field
    classes: str
    attributes: Mapping[str, str]


class OpeningTotal(NamedTuple):
    field: Field
    seats: tuple[int, ...]
    label: str


class SetupPage:
    def __init__(self, form: SetupForm, chosen: Chosen) -> None:
        self.form, self.chosen, self.draft = form, chosen, form.draft
        self.rules = form.rules_so_far
        self.names = [name or str(_UNNAMED[seat]) for seat, name in enumerate(form.names)]
        self.way = self.draft.way(tuple(self.names), self.rules)
        self.variants = Game((), self.rules).variants
        form.first_dealer.choices = [
            name_choice(seat, name) for seat, name in enumerate(self.names)
        ]

    @property
    def hidden_fields(self) -> dict[str, str]:
        shown = {name: self.draft.texts[name] for name in ("preset", "seats", *WAY_SETTINGS)}
        return shown | {"untyped": urlencode(self.draft.untyped)}

    @property
    def players(self) -> list[tuple[Field, Message]]:
        """Each seat's field, and what to call its player while that is empty."""
        return [(self.form[f"player_{seat}"], _UNNAMED[seat]) for seat in self.form.seats]

    @property
    def seating(self) -> Message | None:
        choice = WAY_CHOICES.get(self.way.name)
        return choice.seating if choice else None

    @property
    def way_title(self) -> str:
        return title_of(self.way.name, self.variants)

    @property
    def game_title(self) -> str:
        return f"{self.way_title}, {goal(self.rules)}"

    @cached_property
    def currency(self) -> str | None:
        return self.form.currency or currency_of_this_group()

    @property
    def stakes(self) -> str:
        return describe_stakes(self.rules, self.currency)

    @property
    def brief(self) -> str:
        """The rules in brief are empty while a setting has an error."""
        if any(self.form[name].errors for name in self.draft.offered):
            return ""
        try:
            lines = rules_in_brief(Game(("",) * self.draft.seats, self.form.rules()), self.currency)
        except RulesError:
            return ""
        return " · ".join(lines)

    def ways(self, *, common: bool) -> list[Offer]:
        current = {*self.variants, self.way.name}
        if self.variants:
            current.discard("classic")
        return [
            Offer(name, choice.title, choice.about, name in current)
            for name, choice in WAY_CHOICES.items()
            if choice.is_common == common
        ]

    @property
    def has_rare_way(self) -> bool:
        return any(offer.is_current for offer in self.ways(common=False))

    @property
    def presets(self) -> list[Offer]:
        return [
            Offer(name, choice.title, choice.about, self._holds(choice))
            for name, choice in PRESET_CHOICES.items()
            if takes_presets(self.draft) or choice.rules.is_running_tally
        ]

    @property
    def settings(self) -> list[ShownSetting]:
        return self._shown(name for name in self.draft.offered if name not in MONEY_SETTINGS)

    @property
    def money_settings(self) -> list[ShownSetting]:
        return self._shown(name for name in MONEY_SETTINGS if name in self.draft.offered)

    @property
    def opens_money(self) -> bool:
        return any(
            shown.field.errors or shown.field.data != DEFAULTS[shown.field.name]
            for shown in self.money_settings
        )

    @property
    def opens_rules(self) -> bool:
        """The rules open for an error, a preset, or a scriptless page that asked what applies."""
        fields = (*self.draft.offered, "first_dealer", "save_as")
        was_editing = self.chosen.name in ("", *PRESET_CHOICES)
        return was_editing or any(self.form[name].errors for name in fields)

    @property
    def opening_totals(self) -> list[OpeningTotal]:
        """Return a field for each side, or each player where a side's total is in several parts."""
        seatings: list[tuple[int, ...]] = []
        for side in self.way.sides:
            is_in_parts = any(self.form[f"opening_{seat}"].data for seat in side[1:])
            seatings += [(seat,) for seat in side] if is_in_parts else [side]
        return [
            OpeningTotal(self.form[f"opening_{seats[0]}"], seats, self._name_of(seats))
            for seats in seatings
        ]

    @property
    def opening_keyboard(self) -> str:
        """Choose the keyboard. A phone's number pad has no minus sign, which some scorings need."""
        return "numeric" if self.rules.scoring is Scoring.CLASSIC else "text"

    @property
    def has_opening(self) -> bool:
        return any(total.field.data for total in self.opening_totals)

    @property
    def takes_opening(self) -> bool:
        return self.way.layout.takes_opening or self.has_opening

    @property
    def opens_opening(self) -> bool:
        return self.has_opening or (self.chosen.name == "tally" and not self.chosen.refusal)

    @property
    def notices(self) -> list[str]:
        """Say which typed settings the last choice kept, and which others it had to adjust."""
        notices = []
        if refusal := self.chosen.refusal:
            notices.append(_("Nothing has changed. %(cause)s", cause=refusal.message))
        if adjusted := self._described(self.chosen.adjusted):
            notices.append(_("This way of play needed a change. %(settings)s.", settings=adjusted))
        if kept := self._described(self.chosen.kept):
            notices.append(_("What you entered was kept. %(settings)s.", settings=kept))
        return notices

    def _described(self, names: Sequence[str]) -> str:
        values = {
            name: self.form[name].data if name in self.form else getattr(self.rules, name)
            for name in names
            if not (name in self.form and self.form[name].errors)
        }
        return " · ".join(describe_setting(name, value) for name, value in values.items())

    def _holds(self, preset: Choice) -> bool:
        if preset.rules.is_running_tally:
            return self.rules.is_running_tally
        names = PRESET_SETTINGS.intersection(self.draft.offered)
        return all(getattr(self.rules, name) == getattr(preset.rules, name) for name in names)

    def _name_of(self, seats: tuple[int, ...]) -> str:
        """A seat that may stay empty is left out until it has a name."""
        required = min(self.draft.player_counts)
        taken = tuple(seat for seat in seats if seat < required or self.form.names[seat])
        return self.way.name_of(taken or seats)

    def _shown(self, names: Iterable[str]) -> list[ShownSetting]:
        """A setting that does not apply is hidden but still sent, so that it keeps its value."""
        shown = []
        for name in names:
            field, kind, classes = self.form[name], SETTINGS[name].kind, ["setting"]
            if isinstance(kind, OneOf):
                classes.append("full")
            if not field.errors and not self.draft.applies(name, self.rules):
                classes.append("idle")
            shown.append(ShownSetting(field, " ".join(classes), _KEYBOARDS.get(type(kind), {})))
        return shown


def saved_offers(saved: Mapping[str, SavedRules]) -> list[Offer]:
    offers = []
    for name, rules in saved.items():
        about = ngettext(
            "%(num)d player, %(goal)s",
            "%(num)d players, %(goal)s",
            rules.players,
            goal=goal(rules.rules),
        )
        offers.append(Offer(name, rules.name, about))
    return offers
