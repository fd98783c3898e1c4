"""The upload, and a person's changes to how it is read. An empty field changes nothing."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import wtforms
from flask import request
from flask_wtf.file import FileField
from wtforms import (
    Field,
    FieldList,
    FormField,
    HiddenField,
    SelectField,
    StringField,
    TextAreaField,
    ValidationError,
)

from scorekeeper.copies.planning import Answer
from scorekeeper.files.findings import FileError
from scorekeeper.files.limits import MAX_UPLOAD_MB
from scorekeeper.files.spreadsheets.grids.cells import MAX_COLUMNS, MAX_ROWS
from scorekeeper.files.spreadsheets.grids.date_cells import ORDERS
from scorekeeper.files.spreadsheets.grids.workbook import MAX_TABS
from scorekeeper.files.spreadsheets.plan import (
    Assignment,
    Numbers,
    Options,
    Role,
)
from scorekeeper.files.spreadsheets.typed_options import (
    read_ends,
    read_parts,
    read_players,
    read_target,
)
from scorekeeper.gin.names import clean_name, fold
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import Message, _
from scorekeeper.services.transfer.import_matching import Choices
from scorekeeper.web.common.forms import Form, as_field_error, whole_number
from scorekeeper.web.money.amounts import AmountField

MAX_MATCHED_NAMES = 100
_YES_OR_NO = {"yes": True, "no": False}


class UploadForm(Form):
    file = FileField(Message("File"), description=Message("Up to %(size)d MB", size=MAX_UPLOAD_MB))
    pasted = TextAreaField(
        Message("Or paste cells"), description=Message("Copy them from your spreadsheet")
    )

    def validate_pasted(self, field: Field) -> None:
        if not self.file.data and not (field.data or "").strip():
            raise ValidationError(_("Choose a file, or paste cells from a spreadsheet."))


class _Choice(SelectField):
    """A select whose options depend on the sheet, and are set just before it is shown."""

    def __init__(self, label: Any = None, **kwargs: Any) -> None:
        super().__init__(label, choices=[], default="", validate_choice=False, **kwargs)


class _Typed(StringField):
    """`value` is what `parse` makes of the text, or None if that is empty or refused."""

    def __init__(self, label: Any, parse: Any, **kwargs: Any) -> None:
        super().__init__(label, **kwargs)
        self._parse = parse
        self.value: Any = None

    def pre_validate(self, form: Any) -> None:
        if text := (self.data or "").strip():
            with as_field_error():
                self.value = self._parse(text)


def _row_number(text: str) -> int:
    number = whole_number(text)
    if number is None or not 0 <= number <= MAX_ROWS:
        raise ValidationError(_("Enter the number of a row."))
    return number


class ColumnForm(wtforms.Form):
    role = _Choice()
    """A role, and for scores beside a column of names also its place: `points:2`."""
    player = _Typed(None, clean_name)

    def assignment(self) -> Assignment | None:
        word, _colon, place = self.role.data.partition(":")
        role = Role(word) if word in list(Role) else None
        if role is None and not self.player.value:
            return None
        return Assignment(role, self.player.value or "", whole_number(place))


class TabForm(wtforms.Form):
    included = _Choice(Message("Read this tab"))
    numbers = _Choice(Message("Each row holds"))
    ends = _Choice(Message("What ends a game"))
    target = _Typed(Message("Target"), read_target, description=Message("0 for none"))
    dates = _Choice(Message("Order in dates"))
    turned = _Choice(Message("The players' names run"))
    heading_row = _Typed(
        Message("Row of the headings"), _row_number, description=Message("0 for none")
    )
    leave_out = _Typed(
        Message("Leave out rows or columns"), read_parts, description=Message("Such as 7, 12-15, D")
    )
    use = _Typed(Message("Use rows or columns"), read_parts)
    players = _Typed(
        Message("Players"),
        read_players,
        description=Message("Their names, with commas between"),
    )
    columns = FieldList(FormField(ColumnForm), max_entries=2 * MAX_COLUMNS)

    def options(self) -> Options:
        assignments = {n: column.form.assignment() for n, column in enumerate(self.columns)}
        ends = None
        with suppress(FileError):
            ends = read_ends(self.ends.data)
        return Options(
            dates=self.dates.data if self.dates.data in ORDERS else None,
            numbers=self.numbers.data if self.numbers.data in list(Numbers) else None,
            target=self.target.value,
            players=self.players.value,
            ends=ends,
            included=_YES_OR_NO.get(self.included.data),
            turned=_YES_OR_NO.get(self.turned.data),
            heading_row=self.heading_row.value,
            columns={n: chosen for n, chosen in assignments.items() if chosen} or None,
            use=self.use.value,
            leave_out=self.leave_out.value,
        )


class MatchForm(wtforms.Form):
    in_file = HiddenField()
    player = _Choice()


class PreviewForm(Form):
    tabs = FieldList(FormField(TabForm), max_entries=MAX_TABS)
    matches = FieldList(FormField(MatchForm), max_entries=MAX_MATCHED_NAMES)
    rules = _Choice(
        Message("House rules"), description=Message("Their bonuses are added to the sheet's points")
    )
    stake = AmountField(
        Message("Stake per point"), description=Message("Such as 0.05. Empty for none")
    )
    dates = HiddenField()
    """One order of day and month holds for every tab."""
    previewed = HiddenField()

    def options(self, offered_rules: Mapping[str, Rules]) -> Options:
        """Build the options from the fields that are valid. Call `validate` first."""
        return Options(
            dates=self.dates.data if self.dates.data in ORDERS else None,
            rules=offered_rules.get(self.rules.data),
            stake=None if self.stake.errors else self.stake.data,
            tabs={index: tab.form.options() for index, tab in enumerate(self.tabs)},
        )

    def choices(self) -> Choices:
        """A game's question has the field `game-N`, where N is its index in the file."""
        sent = {name.removeprefix("game-"): value for name, value in request.form.items()}
        answers = {
            int(n): Answer(a)
            for n, a in sent.items()
            if re.fullmatch("[0-9]{1,9}", n) and a in list(Answer)
        }
        return Choices(self.chosen_players(), answers)

    def chosen_players(self) -> dict[str, int]:
        chosen = {fold(m.in_file.data or ""): whole_number(m.player.data) for m in self.matches}
        return {name: player_id for name, player_id in chosen.items() if player_id is not None}
