"""Amounts as people type and read them."""

import gettext
from decimal import Decimal
from random import Random

import pytest
from babel.core import get_global
from werkzeug.datastructures import MultiDict
from wtforms import Form

from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.stakes import Balance
from scorekeeper.i18n import Language, using_language
from scorekeeper.web.money.amounts import AmountError, AmountField, read_amount
from scorekeeper.wording.money_words import describe_worth, format_money

GERMAN = Language(gettext.NullTranslations(), str, str, str, "de")


class StakeForm(Form):
    stake = AmountField()


@pytest.fixture(autouse=True)
def _group_without_currency(monkeypatch):
    monkeypatch.setattr("scorekeeper.web.money.amounts.currency_of_this_group", lambda: None)


def typed(text):
    form = StakeForm(MultiDict({"stake": text}))
    form.validate()
    return form.stake


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("0.05", "0.05", None),
        (" .25 ", "0.25", None),
        ("0,005", "0.005", None),
        ("1.1250", "1.1250", None),
        ("¥1,250", "1250", "JPY"),
        ("₹1,23,456.50", "123456.50", "INR"),
        ("$0.25", "0.25", "USD"),
        ("$.25", "0.25", "USD"),
        ("0,05\u00a0€", "0.05", "EUR"),
        ("eur 2", "2", "EUR"),
        ("Fr. 1.50", "1.50", "CHF"),
        ("CHF 1’000", "1000", "CHF"),
        ("$1,000.50", "1000.50", "USD"),
        ("1.000,50 €", "1000.50", "EUR"),
        ("￥\uff11\uff10", "10", "JPY"),
        ("5¢", "0.05", "USD"),
        ("25 cents", "0.25", None),
        ("10p", "0.1", "GBP"),
        ("5 kr.", "5", None),
        ("", None, None),
        ("0.00", None, None),
    ],
)
def test_an_amount_is_read_with_its_currency(text, amount, currency):
    field = typed(text)
    assert (field.data, field.currency, list(field.errors)) == (amount, currency, [])


@pytest.mark.parametrize(
    "text",
    ["lots", "-1", "1e3", "NaN", "1.2.3", "1 2", "$1€", "5 apples", "1000000", "0.0000001", "p5"],
)
def test_what_is_no_amount_is_refused_and_stays_in_the_field(text):
    field = typed(text)
    assert len(field.errors) == 1
    assert f'value="{text}"' in field()


def test_a_number_that_can_be_read_in_two_ways_is_a_question_in_every_language():
    assert typed("1,500").errors == ["“1,500” can be read in two ways. Write 1500, or 1,50."]
    assert typed("1.200").errors == ["“1.200” can be read in two ways. Write 1200, or 1.20."]
    with using_language(GERMAN):
        assert all("two ways" in typed(text).errors[0] for text in ("1,500", "1.500"))


@pytest.mark.parametrize("text", ["1000000", "$2,000,000", "9" * 40, "1 000 000,50 €"])
def test_a_stake_that_is_too_large_is_told_so(text):
    assert typed(text).errors == ["The amount must be less than 1,000,000."]


@pytest.mark.parametrize("locale", ["en", "de", "es", "fr"])
def test_any_amount_that_is_shown_can_be_typed_back(locale):
    random = Random(23)
    with using_language(Language(gettext.NullTranslations(), str, str, str, locale)):
        for currency in [None, *sorted(get_global("all_currencies"))]:
            for _ in range(8):
                digits = random.randint(1, 10 ** random.randint(1, 8))
                amount = Decimal(digits).scaleb(-random.randint(0, 4))
                shown = format_money(amount, currency)
                assert read_amount(shown, currency).amount == amount, (shown, currency)


def test_a_sign_is_read_as_the_groups_currency_where_it_can_be():
    assert read_amount("$2", "CAD") == (2, "CAD")
    with pytest.raises(AmountError, match="This group counts in EUR"):
        read_amount("$2", "EUR")


@pytest.mark.parametrize(
    ("amount", "currency", "shown"),
    [
        ("1234.5", None, "1,234.50"),
        ("0.005", "USD", "$0.005"),
        ("2.500000", "EUR", "€2.50"),
        ("-3", "GBP", "−£3.00"),
        ("300", "JPY", "¥300"),
    ],
)
def test_an_amount_is_shown_unrounded(amount, currency, shown):
    assert format_money(Decimal(amount), currency) == shown


def test_an_amount_is_shown_as_the_language_writes_it():
    with using_language(GERMAN):
        assert format_money(Decimal("1234.5"), "EUR") == "1.234,50\u00a0€"


@pytest.mark.parametrize(
    ("players", "preset", "sentences"),
    [
        (("Ann", "Tom & Co"), "standard", ["Worth $5.00 to Ann."]),
        (("Ann", "Bob", "Cy", "Dee"), "partnership", ["Worth $5.00 to Ann & Bob."]),
        (
            ("Ann", "Bob", "Cy"),
            "captains",
            ["Worth: Ann +$10.00, Bob −$5.00, Cy −$5.00."],
        ),
    ],
)
def test_a_game_says_what_it_was_worth(players, preset, sentences):
    way = Game(players, make_rules({"preset": preset, "stake": "0.05"})).way
    assert describe_worth(way, Balance([120, 20], [1, 0]), "USD") == sentences
    assert describe_worth(way, None, "USD") == []
