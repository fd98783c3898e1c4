"""What is left to pay, and recording payments."""

from decimal import Decimal

import pytest

from scorekeeper.store.money import smallest_coin
from tests.web.money.staked import game, player_id, settle_up, to_pay

pytestmark = pytest.mark.both_databases

SATURDAY, SUNDAY = "2026-03-14", "2026-03-15"


@pytest.fixture
def weekend(phone):
    phone.import_games(game("Ann", "Bob", 500, SATURDAY), game("Bob", "Ann", 120, SUNDAY))


def test_games_at_different_stakes_come_to_one_short_list(phone):
    phone.import_games(
        game("Ann", "Bob", 300),
        game("Bob", "Cy", 40, stake="0.05", game_stake="1"),
        game("Cy", "Ann", 999) | {"abandoned": True},
        game("Cy", "Ann", 50, target=100),
        game("Dee", "Ann", 70, stake=None),
    )
    page = settle_up(phone, SATURDAY)
    assert "Ann +3.00 0.00 +3.00 Bob 0.00 0.00 0.00 Cy −3.00 0.00 −3.00 to pay To pay" in page.text
    assert to_pay(page) == ["Cy pays Ann 3.00"]


def test_paid_records_a_payment_by_the_phones_date_and_can_be_taken_back(phone, weekend):
    settle_up(phone)
    page = phone.press("Paid", {"now": "2026-03-17T20:00:00"})
    assert "All square" in page.text
    assert "Bob paid Ann 3.80 17 Mar 2026" in page.text
    assert to_pay(phone.press("Take back")) == ["Bob pays Ann 3.80"]


def test_a_payment_counts_once_from_a_double_tap_or_two_phones(phone, other_phone, weekend):
    shown = settle_up(phone)
    other_phone.open(shown.url)
    phone.press("Paid", on=shown)
    assert "changed meanwhile" not in phone.press("Paid", on=shown).text
    page = other_phone.press("Paid")
    assert "changed meanwhile" in page.text
    assert page.text.count("Bob paid Ann") == 1
    other_phone.press("Take back")
    assert to_pay(phone.press("Paid", on=shown)) == ["Bob pays Ann 3.80"]


def test_a_later_correction_shows_as_a_new_balance(phone, weekend):
    settle_up(phone)
    phone.press("Paid")
    phone.open(f"{phone.home}stakes")
    phone.press("Set the stakes", {"stake": "0.02", "from": SUNDAY, "staked_too": "y"})
    assert to_pay(settle_up(phone)) == ["Ann pays Bob 1.20"]


def test_paying_for_one_evening_leaves_the_others_alone_whenever_it_is_paid(phone, weekend):
    assert to_pay(settle_up(phone, SATURDAY)) == ["Bob pays Ann 5.00"]
    assert "All square" in phone.press("Paid", {"now": f"{SUNDAY}T20:00:00"}).text
    assert to_pay(settle_up(phone, SUNDAY)) == ["Ann pays Bob 1.20"]
    assert to_pay(settle_up(phone)) == ["Ann pays Bob 1.20"]


def test_an_evening_that_was_paid_with_others_is_not_asked_for_again(phone, weekend):
    settle_up(phone)
    phone.press("Paid", {"now": "2026-03-16T19:00:00"})
    assert "All square" in settle_up(phone, SATURDAY).text
    phone.import_games(game("Ann", "Bob", 70, "2026-03-16"), game("Ann", "Bob", 5, SUNDAY))
    assert to_pay(settle_up(phone, "2026-03-16")) == ["Bob pays Ann 0.70"]
    page = settle_up(phone, SUNDAY)
    assert to_pay(page) == ["Bob pays Ann 0.05"]
    assert "this list is for: 14 Mar 2026 to 15 Mar 2026" in page.text


def test_games_with_no_date_are_settled_with_all_that_is_unpaid(phone):
    phone.import_games(game("Ann", "Bob", 100, None), game("Ann", "Bob", 20))
    assert to_pay(settle_up(phone, SATURDAY)) == ["Bob pays Ann 0.20"]
    assert to_pay(settle_up(phone)) == ["Bob pays Ann 1.20"]
    phone.press("Paid")
    assert "All square" in settle_up(phone, SATURDAY).text


def test_part_of_a_debt_can_be_paid(phone, weekend):
    bob = player_id(phone, "Bob")
    settle_up(phone)
    phone.follow("Record a different payment")
    refused = phone.press("Record", {"amount": "some", "payee": bob})
    assert refused.value("amount") == "some"
    assert refused.error_at("payee") == "Choose two different players."
    phone.open(refused.url)
    page = phone.press("Record", {"amount": "2 €", "date": "2026-04-01"})
    assert to_pay(page) == ["Bob pays Ann €1.80"]
    assert "Bob paid Ann €2.00 1 Apr 2026" in page.text


def test_amounts_to_pay_are_in_the_currencys_smallest_coin(phone):
    phone.import_games(game("Ann", "Bob", 123))
    settle_up(phone)
    phone.follow("Choose a currency")
    assert to_pay(phone.press("Save", {"currency": "CHF"})) == ["Bob pays Ann CHF1.25"]
    assert "All square" in phone.press("Paid").text
    assert [smallest_coin(code) for code in (None, "JPY")] == [Decimal("0.01"), 1]


def test_partners_share_and_a_captain_settles_with_each_opponent(phone):
    four = {"players": ["Ann", "Bob", "Cy", "Dee"]}
    phone.import_games(
        game("Ann", "", 101, SATURDAY) | four, game("Ann", "", 100, SUNDAY, captain=True) | four
    )
    assert "Ann +0.51 0.00 +0.51 Bob +0.50 0.00 +0.50" in settle_up(phone, SATURDAY).text
    assert to_pay(settle_up(phone, SUNDAY)) == [f"{n} pays Ann 1.00" for n in ("Bob", "Cy", "Dee")]


def test_a_running_tally_owes_for_each_evenings_rounds_and_not_its_opening_totals(phone):
    def round_(name, points, entered):
        return {"outcome": "points", "points": {name: points}, "entered": entered}

    rounds = [
        round_("Ann", 30, f"{SATURDAY}T22:00:00"),
        round_("Ann", 20, f"{SUNDAY}T00:30:00"),
        round_("Bob", 8, f"{SUNDAY}T20:00:00"),
    ]
    tally = game("Ann", "Bob", 1, target=None) | {"rounds": rounds, "opening": {"Bob": 4000}}
    phone.import_games(tally)
    assert to_pay(settle_up(phone)) == ["Bob pays Ann 0.42"]
    assert to_pay(settle_up(phone, SATURDAY)) == ["Bob pays Ann 0.50"]
    phone.press("Paid")
    assert to_pay(settle_up(phone, SUNDAY)) == ["Ann pays Bob 0.08"]


def test_a_group_with_no_stake_is_not_shown_money_until_it_gives_games_one(phone):
    phone.import_games(game("Ann", "Bob", 100, stake=None))
    for path in ("more", "stats"):
        text = phone.open(phone.home + path).text
        assert "Settle up" not in text
        assert "Money" not in text
    phone.follow("Give past games a stake")
    phone.press("Set the stakes", {"stake": "$0.25"})
    for path in ("more", "stats"):
        phone.open(phone.home + path)
        assert to_pay(phone.follow("Settle up")) == ["Bob pays Ann $25.00"]


def points(name, amount):
    return {"outcome": "points", "points": {name: amount}}


@pytest.mark.parametrize("abandoned", [False, True])
def test_a_hollywood_column_is_owed_as_soon_as_it_closes(phone, abandoned):
    rules = {"preset": "hollywood", "stake": "0.01", "game_stake": "5"}
    rounds = [points("Ann", amount) for amount in (32, 28, 45)]
    phone.import_games(
        {"players": ["Ann", "Bob"], "rules": rules, "rounds": rounds, "abandoned": abandoned}
    )
    assert to_pay(settle_up(phone)) == ["Bob pays Ann 8.85"]
    assert "Points" not in phone.open(f"{phone.home}games").text


def test_partners_pay_what_the_game_was_worth_in_whole_coins(phone):
    partners = {"players": ["Ann", "Cy", "Bob", "Dee"], "rounds": [points("Ann", 393)]}
    rules = game("Ann", "Bob", 1, stake="0.05")["rules"] | {"preset": "partnership"}
    phone.import_games(*(partners | {"rules": rules, "date": day} for day in (SATURDAY, SUNDAY)))
    for day in (SATURDAY, SUNDAY):
        page = settle_up(phone, day)
        assert [line[-4:] for line in to_pay(page)] == ["9.83", "9.82"]
        assert "Ann +9.83 0.00 +9.83" in page.text and "9.825" not in page.text
        assert "9.825" not in phone.open(f"{phone.home}stats?from={day}&to={day}").text
        settle_up(phone, day)
        for _ in range(2):
            phone.press("Paid")
    assert "All square" in settle_up(phone).text


def test_a_game_for_three_gives_each_players_net(phone):
    three = game("Ann", "Bob", 30) | {"players": ["Ann", "Bob", "Cy"]}
    phone.import_games(three | {"rules": three["rules"] | {"preset": "captains"}})
    uid = phone.client.get(f"{phone.home}export.json").json["games"][0]["id"]
    assert "Worth: Ann +0.60, Bob −0.30, Cy −0.30." in phone.open(f"{phone.home}games/{uid}").text
