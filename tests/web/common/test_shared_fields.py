"""The field macro and the date field that all forms share."""

import datetime

import pytest
import wtforms
from flask import render_template_string
from werkzeug.datastructures import MultiDict

from scorekeeper.i18n import Message
from scorekeeper.web.common.forms import DayField, WholeNumberField, with_century
from tests.support.pages import Page

SIDES = [wtforms.SelectChoice("a", Message("Margaret")), wtforms.SelectChoice("b", "<Jonathan>")]
EVERY_FIELD = """
    {% import "shared/forms.html" as forms %}
    <form method="post">
      {% for field in form %}{{ forms.field(field) }}{% endfor %}<button>Save</button>
    </form>
"""


class Sample(wtforms.Form):
    day = DayField(Message("Date"), description=Message("When it was played"))
    target = WholeNumberField(Message("Target"))
    note = wtforms.TextAreaField(Message("Note"))
    hidden = wtforms.BooleanField(Message("Hide"))
    dealer = wtforms.RadioField(Message("Dealer"), choices=SIDES, default="a")
    winner = wtforms.SelectField(Message("Winner"), choices=SIDES, default="a")
    seen = wtforms.HiddenField()


def test_every_kind_of_field_sends_back_what_it_was_given(app):
    typed = {"day": "14 March", "target": "x", "note": "<b>", "hidden": "y", "seen": "1"}
    typed |= {"dealer": "b", "winner": "b"}
    with app.test_request_context():
        form = Sample(MultiDict(typed))
        form.validate()
        html = render_template_string(EVERY_FIELD, form=form)
    page = Page(html, "/")
    assert {name: value.strip() for name, value in page.submission("Save")[2].items()} == typed
    assert 'aria-describedby="day-hint day-error"' in html
    assert 'type="date"' not in html
    assert "When it was played" in html and "year, month and day" in html


@pytest.mark.parametrize(
    ("typed", "meant"), [(26, 2026), (27, 2027), (28, 1928), (98, 1998), (5, 2005), (1926, 1926)]
)
def test_a_short_year_is_the_last_such_year_up_to_next_year(typed, meant):
    assert with_century(datetime.date(typed, 3, 14), datetime.date(2026, 12, 25)).year == meant


@pytest.mark.parametrize(
    ("typed", "read", "valid"),
    [("0026-03-14", "2026-03-14", True), (" ", "", True), ("0202-03-14", "", False)],
)
def test_the_date_field_reads_what_a_browser_sends(typed, read, valid):
    form = Sample(MultiDict({"day": typed}))
    assert (form.validate(), form.day.data) == (valid, read)
