"""Which language a request gets, and what follows its locale."""

import re

import pytest

from tests.support.phone import SCRIPT, Phone

GAME = {
    "players": ["Ann", "Bob"],
    "date": "2026-03-01",
    "rules": {"target": None, "stake": "0.05"},
    "rounds": [{"outcome": "points", "points": {"Ann": 12345}}],
}


@pytest.fixture
def settings(sqlite_settings):
    """No language is stored, so one kind of database is enough."""
    return sqlite_settings


def speak(phone, accepted):
    phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = accepted
    return phone


def language_of(page):
    return page.root.one("html").attrs["lang"]


@pytest.mark.parametrize(
    ("accepted", "tag", "button"),
    [
        ("", "en", "Start game"),
        ("en-US,en;q=0.9,de;q=0.8", "en-US", "Start game"),
        ("de-CH", "de-CH", "Spiel starten"),
        ("it-IT,it;q=0.9,fr-CH;q=0.8,en;q=0.7", "fr-CH", "Commencer la partie"),
        ("en;q=0.5,ES-419", "es-419", "Empezar partida"),
        ("es-JP", "es", "Empezar partida"),
        ("de-Latn-AT", "de-AT", "Spiel starten"),
        ("de;q=0,ja", "en", "Start game"),
        ("*,../x;q=z,de-", "de", "Spiel starten"),
    ],
)
def test_the_browser_chooses(phone, accepted, tag, button):
    page = speak(phone, accepted).open("/")
    assert language_of(page) == tag
    assert page.control("button", button)


def test_the_switch_overrides_the_browser_for_that_phone_alone(phone, other_phone):
    speak(phone, "en-GB,de-AT;q=0.5").open("/")
    assert language_of(phone.press("Deutsch")) == "de-AT"
    phone.press("Spiel starten", {"player_0": "Ann", "player_1": "Bob"})
    assert "Deine Gruppe" in phone.open(f"{phone.home}more").text
    assert "Your group" in other_phone.open(f"{phone.home}more").text
    assert "Votre groupe" in phone.press("Français").text
    assert phone.page.control("button", "Français").attrs["aria-pressed"] == "true"


def test_choosing_the_browsers_language_follows_the_browser_again(phone):
    speak(phone, "fr").open("/")
    phone.press("Deutsch")
    phone.press("Français")
    assert language_of(speak(phone, "es").open("/")) == "es"


def test_a_cookie_for_a_language_that_is_gone_is_ignored(phone):
    phone.client.set_cookie("scorekeeper_language", "it")
    assert language_of(speak(phone, "es").open("/")) == "es"


@pytest.mark.parametrize(
    ("accepted", "day", "long_day", "points", "stake"),
    [
        ("en-GB", "1 Mar 2026", "1 March 2026", "12,345", "0.05"),
        ("en-US", "Mar 1, 2026", "Sunday, March 1, 2026", "12,345", "0.05"),
        ("es-ES", "1 mar 2026", "domingo, 1 de marzo de 2026", "12.345", "0,05"),
        ("es-MX", "1 mar 2026", "domingo, 1 de marzo de 2026", "12,345", "0.05"),
        ("fr-FR", "1 mars 2026", "dimanche 1 mars 2026", "12 345", "0,05"),
        ("de-DE", "1. März 2026", "Sonntag, 1. März 2026", "12.345", "0,05"),
        ("de-CH", "1. März 2026", "Sonntag, 1. März 2026", "12'345", "0.05"),
    ],
)
def test_dates_numbers_and_amounts_follow_the_region(phone, accepted, day, long_day, points, stake):
    phone.import_games(GAME)
    games = speak(phone, accepted).open(f"{phone.home}games")
    assert day in phone.open(f"{phone.home}games?from=2026-03-01").text
    assert points in games.text.replace("’", "'")
    uid = re.search("/games/([0-9a-f]{16})", games.html)[1]
    assert long_day in phone.open(f"{phone.home}games/{uid}/sheet").text
    assert stake in phone.open(f"{phone.home}games/{uid}/rules").text


def test_refusals_and_the_screens_facts_are_in_the_language(phone):
    phone.start()
    speak(phone, "es")
    assert "no abre ningún grupo" in phone.open(f"/g/{'x' * len(phone.home[3:-1])}/games").text
    assert "No hay ninguna página" in phone.open("/nowhere").text
    missing = phone.client.get(f"{phone.home}play/games/{'0' * 16}", headers=SCRIPT)
    assert missing.json["message"] == "No existe esa partida en este grupo."
    group = phone.ask("play/group")["group"]
    assert group["samples"]["point"] == ","


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_exports_stay_english(app, phone, kind):
    knocked = {"outcome": "knock", "by": "Ann", "deadwood": {"Ann": 6, "Bob": 3}}
    phone.import_games(GAME, {"players": ["Ann", "Bob"], "rounds": [knocked]})
    address = f"{phone.home}export.{kind}"
    assert speak(Phone(app), "de").client.get(address).text == phone.client.get(address).text


@pytest.mark.parametrize(
    "pasted",
    [
        "Fecha;Ganador;Perdedor;Puntos\n14/3/2026;Ann;Bob;17",
        "Date;Gagnant;Perdant;Points\n14/3/2026;Ann;Bob;17",
        "Datum;Gewinner;Verlierer;Punkte\n14.3.2026;Ann;Bob;17",
        "Fecha;Quién cerró;Puntos sueltos Ann;Puntos sueltos Bob\n14/3/2026;Ann;6;23",
        "Date;Qui a frappé;Points restants Ann;Points restants Bob\n14/3/2026;Ann;6;23",
        "Datum;Klopfer;Restpunkte Ann;Restpunkte Bob\n14.3.2026;Ann;6;23",
    ],
)
def test_import_reads_headings_in_each_language(phone, pasted):
    phone.upload(pasted.encode())
    phone.confirm_import()
    (game,) = phone.client.get(f"{phone.home}export.json").json["games"]
    assert (game["date"], game["players"]) == ("2026-03-14", ["Ann", "Bob"])
    assert "17" in phone.open(f"{phone.home}games").text


def test_the_installed_app_is_named_in_the_phones_language(phone):
    phone.start()
    manifest = phone.client.get(f"{phone.home}manifest.json", headers={"Accept-Language": "de"})
    assert manifest.json["short_name"] == "Gin Rommé"
