import pytest

from scorekeeper import network
from tests.support.phone import gin

GIN = {"outcome": "gin", "by": "Ann", "deadwood": {"Bob": 80}}
BOBS_GIN = {"outcome": "gin", "by": "Bob", "deadwood": {"Ann": 90}}


def game(date, *rounds, **more):
    return {"players": ["Ann", "Bob"], "date": date, "rounds": list(rounds), **more}


def printed_evenings(phone):
    """The address of each, the newest first."""
    links = phone.open(f"{phone.home}print/games").root.one("main").all("a")
    return [link.attrs["href"] for link in links]


def test_an_evening_holds_its_dates_games_in_order_with_each_players_money(phone):
    stake = {"stake": "0.01"}
    phone.import_games(
        game("2026-03-13", GIN, note="The day before"),
        game("2026-03-14", GIN, rules=stake),
        game("2026-03-14", BOBS_GIN, rules=stake),
        game("2026-03-14"),
        game("2026-03-15", BOBS_GIN),
    )
    page = phone.open(printed_evenings(phone)[1])
    assert [outcome.text for outcome in page.root.all("p", **{"class": "outcome"})] == [
        "Ann won, 105 to 0. Ann leads 2 games to 0. Worth 3.35 to Ann.",
        "Bob won, 115 to 0. Ann leads 2 games to 1. Worth 3.55 to Bob.",
    ]
    assert "Ann 1 1 105 −0.20 Bob 1 1 115 +0.20" in page.text
    assert "The day before" not in page.text
    assert phone.home.split("/")[2] not in page.html + page.url


def test_a_games_printout_offers_the_evening_only_if_there_is_one(phone):
    phone.import_games(game("2026-03-13", GIN), game("2026-03-14", GIN), game("2026-03-14", GIN))
    shared, alone = (address.partition("?")[0][-16:] for address in printed_evenings(phone))
    assert "The whole evening" not in phone.open(f"{phone.home}games/{alone}/print").text
    phone.open(f"{phone.home}games/{shared}/print")
    assert "Gin Rummy: 2 games" in phone.follow("The whole evening").text


@pytest.mark.parametrize("path", ["/print/card", "/print/games", "/print/stats"])
def test_a_browser_that_is_in_no_group_prints_nothing(phone, path):
    assert phone.open(path).status == 404


@pytest.mark.parametrize(
    ("origin", "is_tried"),
    [
        ("http://192.168.1.5:8100", True),
        ("http://localhost:8100", False),
        ("http://kitchen.local:8100", False),
        ("https://gin.test", False),
    ],
)
def test_the_computers_name_is_tried_only_from_a_phone_at_home(
    phone, monkeypatch, origin, is_tried
):
    monkeypatch.setattr(network, "local_name", lambda: "kitchen.local")
    phone.import_games(game("2026-03-14"))
    printout = phone.client.get(f"{phone.home}print/card", base_url=origin).location
    reply = phone.client.get(printout, base_url=origin)
    assert reply.status_code == 200
    assert ('id="by-name"' in reply.text) == is_tried
    policy = reply.headers["Content-Security-Policy"]
    assert policy.endswith("connect-src http://kitchen.local:8100") == is_tried


def test_a_name_that_is_refused_keeps_the_blank_sheets_form(phone):
    page = phone.open(f"/print/blank?way=captains&name0=Ann&name1={'x' * 41}")
    assert (page.status, page.value("name0")) == (422, "Ann")
    assert "up to 40 characters" in page.error_at("name1")


def test_a_row_to_fill_in_has_no_empty_heading(phone):
    headings = phone.open("/print/blank?way=hollywood").root.all("th", scope="row")
    assert headings
    assert all(heading.text for heading in headings)


def test_a_printout_keeps_its_group_after_another_was_opened(phone):
    phone.start("Margaret", "Jonathan")
    phone.play(gin(0, 5))
    home = phone.home
    addresses = [phone.open(f"{home}print/{page}").url for page in ("games", "stats", "card")]
    phone.home = None
    phone.start("Secret", "Private")
    games, stats, card = (phone.open(address).html for address in addresses)
    assert "Margaret" in games and "Secret" not in games + stats
    assert home in card and home.split("/")[2] not in "".join(addresses)
    assert phone.follow("Back").url.startswith(home)
