"""The script reads an amount as the server's forms do, and a whole number as people write it."""

from decimal import Decimal
from random import Random

import pytest

from scorekeeper.web.money.amounts import AmountError, read_amount
from tests.support.node import run_script

MODULE = "play/words/typed_numbers.js"
SIGNS = (
    "",
    "",
    "",
    "$",
    "€",
    "£",
    "p",
    "¢",
    "c",
    "kr",
    "Fr.",
    "chf",
    "USD",
    "yen",
    "¥",
    "-",
    "+",
    "x",
)
NUMBERS = (
    *("0.25", "0,05", ".5", ",5", "5", "0", "0.00", "1,000", "1.250", "1,000.50", "1.000,50"),
    *(
        "1 000",
        "12,34,567",
        "1.2.3",
        "5.",
        "",
        "\uff10\uff0e\uff15",
        "0.125",
        "999999",
        "1000000",
        "0.1234567",
    ),
)


def by_server(text, currency):
    try:
        amount, typed_currency = read_amount(text, currency)
    except AmountError as error:
        return str(error)
    if amount >= 1_000_000 or amount.as_tuple().exponent < -6:
        return "too long"
    return [f"{amount:f}" if amount else None, typed_currency]


@pytest.mark.parametrize("currency", [None, "CAD", "EUR", "JPY"])
def test_an_amount_is_read_as_by_the_server(currency):
    random = Random(1)
    parts = (SIGNS, ("", " "), NUMBERS, ("", " "), SIGNS)
    texts = sorted({"".join(map(random.choice, parts)).strip() for _ in range(3000)} - {""})
    read = run_script(
        MODULE, "([text, usual]) => readAmount(text, usual)", [[t, currency] for t in texts]
    )
    taken = 0
    for text, found in zip(texts, read, strict=True):
        expected = by_server(text, currency)
        if isinstance(expected, list):
            taken += 1
            assert (
                found.get("amount") and Decimal(found["amount"]),
                found.get("currency", "?"),
            ) == (
                expected[0] and Decimal(expected[0]),
                expected[1],
            ), text
        elif "This group counts in" in expected:
            assert found.get("currency") != currency, text
        else:
            assert "fault" in found, text
    assert taken > 100


def test_a_total_is_read_as_people_write_it():
    totals = {"412,350": 412_350, "412.350": 412_350, "412\u202f350": 412_350, "−1’200": -1200}
    totals |= dict.fromkeys(["41,23", "1,234.567", "0,500", "12.5", "1_0", "ten"], "refused")
    reading = "(text) => (Number.isNaN(wholeNumberIn(text)) ? 'refused' : wholeNumberIn(text))"
    assert run_script(MODULE, reading, list(totals)) == list(totals.values())
