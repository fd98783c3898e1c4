"""Every page that the server renders is accessible, whole on a small phone, and translatable.

One crawl finds the pages by following links. They are then checked with names that are nearly
alike, with long names, in German and in the pseudo-language.
"""

import datetime
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe

from scorekeeper.codec.records import Record
from tests.games import LONG_NAMES, game_of_length
from tests.support.clipping import clipped, set_text_size
from tests.support.club import Organiser
from tests.support.crawling import Crawler
from tests.support.phone import Phone
from tests.support.pseudo_language import CODE, unmarked
from tests.support.tours import switch_language

NARROW = {"width": 320, "height": 550}
PHONE = {"width": 360, "height": 550}
PAPER = {"width": 900, "height": 700}
NEAR_IDENTICAL = ("Christopher", "Christine", "Christopher Featherstone", "אביגיל")
GREEK = ("Δάφνη", "Λάμπρος", "Σωτήρης", "Φωτεινή", "Ξένια")
WAYS = ("standard", "hollywood", "three", "partnership with all", "penalty for four", "melds")
OPEN_ALL = "document.querySelectorAll('main details').forEach((part) => (part.open = true))"
DIFFER_BY_WAY = ("sheet.show", "rounds.edit", "rules.in_force", "printing.to_game", "printing.game")
NOT_PAGES = {
    "assets.static",
    "languages.show_catalogue",
    "install.manifest",
    "install.worker",
    "polls.health",
    "polls.poll",
    "watch.poll",
    "night_keypad.game",
    "night_keypad.group",
    "night_keypad.poll",
    "printing.same_server",
    "screen.game",
    "screen.group",
    "screen.revisions",
    "night_keypad.revisions",
}


@pytest.fixture
def server(pseudo_server):
    return pseudo_server


@pytest.fixture
def app(make_app, server):
    """On the server's database, for its routes and for setting things up quickly."""
    return make_app(server.settings)


@pytest.fixture
def player(new_player):
    # Requests that are made for the crawler do not know the name gin.test.
    return new_player(host="127.0.0.1", viewport=NARROW, service_workers="block")


def violations(page, **options):
    found = Axe().run(page, options={"resultTypes": ["violations"], **options}).response
    return [
        f"{violation['id']}: {node['html'][:120]}"
        for violation in found["violations"]
        for node in violation["nodes"]
    ]


def clipped_at_each_size(page, phone=NARROW):
    is_for_paper = "device-width" not in page.locator("[name=viewport]").get_attribute("content")
    page.set_viewport_size(PAPER if is_for_paper else phone)
    page.evaluate(OPEN_ALL)
    found = []
    for percent in (200, 100):
        set_text_size(page, percent)
        found += [f"at {percent}%, {fault}" for fault in clipped(page)]
    return found


def clipped_or_inaccessible(page):
    found = clipped_at_each_size(page) + violations(page)
    page.emulate_media(color_scheme="dark")
    found += violations(page, runOnly=["color-contrast"])
    page.emulate_media(color_scheme="light")
    return found


def faults_at(player, paths, check):
    found = {path: check(player.open(path).page) for path in paths}
    return [f"{path}: {'; '.join(faults[:8])}" for path, faults in found.items() if faults]


def games_of_every_way(names):
    note = f"{GREEK[0]} μοίρασε.\n{'Βροχή όλη μέρα. ' * 12}"
    games = [game_of_length("standard", 9, names, finished=False)]
    games += [game_of_length(way, 9, names) for way in WAYS]
    games[1] = replace(games[1], rules=replace(games[1].rules, stake="0.05"))
    return [Record(game, date=datetime.date(2026, 3, 1), note=note) for game in games]


def test_pages_that_need_no_group(player):
    assert not faults_at(player, ["/", "/play#cards", "/play#new/rules"], clipped_or_inaccessible)
    player.open("/").click("Start game")
    assert not clipped_or_inaccessible(player.page)


def run_club_nights(app, home, names):
    """One that is over, and one under way with a table finished."""
    phone = Phone(app)
    phone.open(f"{home}more")
    organiser = Organiser(app, phone).start(names, stake="0.05")
    organiser.finish_sitting()
    organiser.close()
    organiser.start(names)
    # The first name is the guest's. With the bye, their keypad would leave while it is checked.
    if organiser.bye == names[0]:
        organiser.swap(names[0], names[1])
    (finished, _players), (_table, players) = organiser.tables.items()
    organiser.score(finished, 108, 52)
    organiser.leaver = organiser.leave(max(players, key=lambda name: name != names[0])).url
    return organiser


def paths_of_a_group(player, app, names):
    """Sets up games, stakes and club nights, and finds a path for each kind of page."""
    games = player.import_games(games_of_every_way(names[:4]))
    home, in_play = player.home, games[0]
    imported = player.last_import
    phone = player.open(in_play).by_http()
    phone.set(note=" ".join(GREEK))
    phone.open(games[-1])
    phone.delete_game()
    # With no game in play, the screen would leave for Games while it is being checked.
    phone.start(*names[:2])
    night = run_club_nights(app, home, names)
    player.open(night.link).click(names[0])

    crawler = Crawler(player, app.url_map, once_for_each_game=DIFFER_BY_WAY)
    sheets = [f"{game}/sheet" for game in games]
    unlinked = ["/play", f"{home}new?plain=", "/print/blank?way=hollywood"]
    unlinked += [imported, f"{imported}/undo", f"{home}play", f"{night.night}/next"]
    unlinked += ["/tv", f"{home}games?search=", night.leaver, "/no-such-page", "/new"]
    paths = crawler.pages_from(home, in_play, night.night, night.link, *sheets, *unlinked)
    every = {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    assert not every - crawler.endpoints - NOT_PAGES, "No link leads to these."
    return home, paths


def give_names(app, home, names):
    """Renames the group's players, in the order in which they first played."""
    phone = Phone(app)
    links = {link.attrs["href"] for link in phone.open(f"{home}players").root.all("a")}
    players = [link for link in links if link.startswith(f"{home}players/")]
    players.sort(key=lambda link: int(link.rpartition("/")[2]))
    for link, name in zip(players, names, strict=True):
        phone.open(link)
        assert phone.press("Save player", {"name": name}).status == 200


def test_every_page_of_a_group(player, app):
    home, paths = paths_of_a_group(player, app, [*NEAR_IDENTICAL, "Margaret"])
    found = faults_at(player, paths, clipped_or_inaccessible)

    def check_again(code, names, check):
        give_names(app, home, names)
        switch_language(player, code)
        # The screen would show what it last heard, in the words and names of then.
        player.open("/health").page.evaluate("localStorage.clear()")
        found.extend(f"{code}, {names[0]}: {fault}" for fault in faults_at(player, paths, check))

    usual = ("Christopher", "Christine", "Jonathan", "אביגיל", "Margaret")
    check_again("de", usual, lambda page: clipped_at_each_size(page, PHONE))
    check_again("en", [*LONG_NAMES, "Margaret"], clipped_at_each_size)
    check_again(CODE, GREEK, lambda page: unmarked(page, GREEK))
    assert not found, "\n".join(found)


def test_the_page_of_a_guest_who_has_the_bye(player, app):
    night = Organiser(app).start([*LONG_NAMES, "Margaret"])
    player.open(night.link).click(night.bye)
    player.sees("you have a bye this sitting")
    assert not clipped_or_inaccessible(player.page)


@pytest.mark.parametrize("names", [NEAR_IDENTICAL, LONG_NAMES], ids=["alike", "long"])
def test_an_imports_questions_and_previews(player, names):
    player.open("/new").unfold("More tools").click("Import old scores")
    home, heading, found = player.home, ",".join(names[:2]), []
    for pasted in (f"Date,{heading}\n1/3/2026,101,20", f"{heading}\n12,\n,30\n9,"):
        player.open(f"{home}import").fill(pasted=pasted)
        player.click("Preview")
        found += clipped_or_inaccessible(player.page)
    assert not found, "\n".join(found)
