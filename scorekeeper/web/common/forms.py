"""What every form builds on: the base form, the date field, and reading whatever was sent."""

import datetime
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from flask import request
from flask_wtf import FlaskForm
from markupsafe import Markup
from wtforms import Field, SelectChoice, ValidationError
from wtforms.form import BaseForm
from wtforms.widgets import DateInput

from scorekeeper.errors import ScorekeeperError
from scorekeeper.gin.evenings import believed, evening_of, full_year, server_time, slip_in_year
from scorekeeper.gin.names import clean_name
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message, _
from scorekeeper.services.games.deciding import Submission, digest
from scorekeeper.store.games.listing import Dates

from .access import MAX_ID

_T = TypeVar("_T")

_THOUSANDS = re.compile(r"[-−+]?[1-9][0-9]{0,2}(?P<mark>[,.'’ ])[0-9]{3}(?:(?P=mark)[0-9]{3})*")


def whole_number(text: str) -> int | None:
    """Stricter than int(), which takes `1_0` and any number of digits."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    return int(text) if re.fullmatch(r"[-+]?\d{1,10}", text) else None


def number_in(name: str, default: int = 0) -> int:
    """An id, a page or a seat, from the address or the form."""
    number = whole_number(request.values.get(name, ""))
    return number if number is not None and 0 <= number <= MAX_ID else default


def json_in(name: str) -> Any:
    try:
        return json.loads(request.values.get(name) or "null")
    except (ValueError, RecursionError):
        message = Message("The form arrived damaged. Reload the page and try again.")
        raise GinError(message) from None


def players_now() -> datetime.datetime:
    """The time on the phone that sent the form. Without JavaScript, the server's."""
    try:
        return believed(datetime.datetime.fromisoformat(request.values.get("now", "")))
    except ValueError:
        return server_time()


def tonight() -> datetime.date:
    return evening_of(players_now())


def form_key() -> str:
    """Return a key that stays the same if a form is sent twice, and changes with its fields."""
    fields = [
        item for item in request.form.items(multi=True) if item[0] not in ("csrf_token", "now")
    ]
    return digest(request.path, sorted(fields))


def submission() -> Submission:
    return Submission(form_key(), request.form.get("seen", ""), players_now())


class Page(NamedTuple, Generic[_T]):
    number: int
    items: Sequence[_T]
    has_more: bool


def page_number() -> int:
    return min(max(number_in("page"), 1), 1_000_000)


def page_of(fetched: Sequence[_T], size: int) -> Page[_T]:
    """`fetched` holds one item more than `size` if there is a further page."""
    return Page(page_number(), fetched[:size], len(fetched) > size)


class Form(FlaskForm):  # type: ignore[misc]
    class Meta:
        # CSRFProtect checks the token of every post, before any form is built.
        csrf = False


def name_choice(value: int, name: str) -> SelectChoice:
    """An option that shows a player's name, which is not for a browser to translate."""
    return SelectChoice(str(value), name, render_kw={"translate": "no"})


@contextmanager
def as_field_error() -> Iterator[None]:
    """In a validator: show a refusal by the rules of the game beside the field."""
    try:
        yield
    except ScorekeeperError as error:
        raise ValidationError(str(error)) from None


def name_if_any(form: Form, field: Field) -> None:
    typed = (field.data or "").strip()
    with as_field_error():
        field.data = clean_name(typed) if typed else ""


class WholeNumberField(Field):
    """Unlike IntegerField it takes “−5” and wide digits, and leaves wording to the validators.

    It also takes thousands as any locale marks them: “412,350”, “412.350” or “412 350”.
    `data` is None for an empty field, and the typed text if that is no whole number.
    """

    data: Any

    def process_formdata(self, valuelist: list[str]) -> None:
        typed = valuelist[0].strip() if valuelist else ""
        marked = _THOUSANDS.fullmatch(unicodedata.normalize("NFKC", typed))
        number = whole_number(marked[0].replace(marked["mark"], "") if marked else typed)
        self.data = (typed or None) if number is None else number

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else str(self.data)


def with_century(day: datetime.date, today: datetime.date) -> datetime.date:
    """A browser sends a year typed as 26 as 0026."""
    return day if day.year >= 100 else day.replace(year=full_year(day.year, today))


def is_likely_day(form: BaseForm, field: Field) -> None:
    """Validate a date that will be stored. A date that is only searched for needs no such check."""
    is_new = field.data and field.data != field.object_data
    if is_new and (slip := slip_in_year(int(field.data[:4]))):
        raise ValidationError(str(slip))


class DayField(Field):
    """`data` is a date as it is stored, such as "2026-03-14", or "" for none or a faulty one."""

    widget = DateInput()
    data: str

    def process_data(self, value: str | None) -> None:
        self.data = value or ""

    def process_formdata(self, valuelist: list[str]) -> None:
        if not valuelist:
            return
        self.data, typed = "", valuelist[0].strip()
        if not typed:
            return
        try:
            day = datetime.date.fromisoformat(typed)
        except ValueError:
            raise ValueError(_("Write the date as year, month and day: 2026-03-14.")) from None
        day = with_century(day, server_time().date())
        if day.year < 1000:
            raise ValueError(_("The year %(year)d lacks a digit.", year=day.year))
        self.data = day.isoformat()

    def _value(self) -> str:
        if self.process_errors and self.raw_data:
            return str(self.raw_data[0])
        return self.data

    def __call__(self, **attributes: object) -> Markup:
        if self.process_errors:
            # A date input would drop what was typed.
            attributes["type"] = "text"
        return super().__call__(**attributes)


class DatesForm(Form):
    first = DayField(Message("From"), name="from", id="from")
    last = DayField(Message("To"), name="to", id="to")

    def validate_first(self, field: DayField) -> None:
        if field.data and self.last.data and field.data > self.last.data:
            raise ValidationError(_("The first date is after the last."))

    @property
    def dates(self) -> Dates:
        return Dates(self.first.data, self.last.data)
