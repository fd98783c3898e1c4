"""A night's house rules: the form of a new game, for two players who are not yet known."""

from collections.abc import Mapping

from flask import request

from scorekeeper.codec.records import SavedRules
from scorekeeper.gin.game import Game
from scorekeeper.gin.refusals import GinError
from scorekeeper.gin.rules import Rules
from scorekeeper.services.nights.running import check_night_rules
from scorekeeper.web.money.amount_field import AmountField
from scorekeeper.web.setup.choosing import apply_choice
from scorekeeper.web.setup.draft import VERSION_FIELD, draft_of, read_draft
from scorekeeper.web.setup.setup_form import SetupForm
from scorekeeper.web.setup.setup_presenter import Offer, SetupPage, ShownSetting
from scorekeeper.wording.rule_choices import WAY_CHOICES


class NightRulesForm:
    def __init__(self, usual: Rules, saved: Mapping[str, SavedRules]) -> None:
        start = Game(("", ""), usual)
        draft = draft_of(start, under_way=False)
        if VERSION_FIELD in request.values:
            draft = read_draft(request.values.to_dict() | {"seats": "2"}, start, under_way=False)
        self.chosen = apply_choice(draft, saved)
        self.form = SetupForm(self.chosen.draft)

    @property
    def is_choosing(self) -> bool:
        """A preset or a way of play was tapped, so the form is to be shown again."""
        return self.chosen.name is not None

    def rules(self) -> Rules | None:
        """None with the errors set on their fields."""
        if not self.form.validate():
            return None
        try:
            rules = self.form.rules()
            check_night_rules(rules)
        except GinError as error:
            self.form.refuse(error)
            return None
        return rules

    def page(self) -> "NightRulesPage":
        return NightRulesPage(self.form, self.chosen)


class NightRulesPage(SetupPage):
    @property
    def ways_for_two(self) -> list[Offer]:
        ways = (*self.ways(common=True), *self.ways(common=False))
        return [offer for offer in ways if WAY_CHOICES[offer.name].players == 2]

    @property
    def presets(self) -> list[Offer]:
        """Without the running tally, which never has a winner."""
        return [offer for offer in super().presets if offer.name != "tally"]

    @property
    def opens_rules(self) -> bool:
        return super().opens_rules or self.chosen.name is not None or bool(self.form.form_errors)

    @property
    def stake_settings(self) -> list[ShownSetting]:
        """These stay in plain view."""
        return [shown for shown in self.money_settings if isinstance(shown.field, AmountField)]

    @property
    def folded_settings(self) -> list[ShownSetting]:
        boxes = (shown for shown in self.money_settings if not isinstance(shown.field, AmountField))
        return [*self.settings, *boxes]
