"""A form's field for each kind of setting, made from the setting's declaration."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from wtforms import BooleanField, Field, SelectChoice, SelectField, ValidationError
from wtforms.form import BaseForm

from scorekeeper.gin.refusals import quoted
from scorekeeper.gin.setting_kinds import Amount, OneOf, Setting, Switch, WholeNumber
from scorekeeper.i18n import _
from scorekeeper.web.common.forms import WholeNumberField
from scorekeeper.web.money.amounts import AmountField


@dataclass(frozen=True)
class InRange:
    kind: WholeNumber

    def __call__(self, form: BaseForm, field: Field) -> None:
        low, high = self.kind.low, self.kind.high
        if isinstance(field.data, int) and low <= field.data <= high:
            return
        if field.data is not None:
            message = _(
                "Enter a whole number from %(low)s to %(high)s, not %(typed)s.",
                low=low,
                high=high,
                typed=quoted((field.raw_data or [""])[0].strip()),
            )
            raise ValidationError(message)
        if not self.kind.optional:
            message = _("Enter a whole number from %(low)s to %(high)s.", low=low, high=high)
            raise ValidationError(message)


@dataclass(frozen=True)
class Listed:
    kind: OneOf

    def __call__(self, form: BaseForm, field: Field) -> None:
        if field.data not in self.kind.labels:
            raise ValidationError(_("Choose one from the list."))


def field_for(setting: Setting) -> Field:
    words: dict[str, Any] = {"label": setting.label, "description": setting.hint or ""}
    match setting.kind:
        case WholeNumber() as kind:
            return WholeNumberField(validators=[InRange(kind)], **words)
        case Switch():
            return BooleanField(**words)
        case OneOf() as kind:
            options = partial(_options, kind)
            return SelectField(
                choices=options, validators=[Listed(kind)], validate_choice=False, **words
            )
        case Amount():
            return AmountField(**words)


def as_text(value: object) -> str:
    """A setting's value, as its field sends it."""
    if value is None or value is False:
        return ""
    return "y" if value is True else str(value)


def _options(kind: OneOf) -> list[SelectChoice]:
    """The options are made for each request, in its language."""
    return [SelectChoice(option.value, str(label)) for option, label in kind.labels.items()]
