"""Every page that the server renders is accessible and whole, on the narrowest phone.

Pages are found by following links, and each is checked at 100% and at 200% text.
"""

import datetime
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from scorekeeper.codec.records import Record
from tests.games import LONG_NAMES, game_of_length
from tests.support.clipping import clipped, set_text_size
from tests.support.club import Organiser
from tests.support.crawling import Crawler
from tests.support.phone import Phone

NARROW = {"width": 320, "height": 550}
PAPER = {"width": 900, "height": 700}
NEAR_IDENTICAL = ("Christopher", "Christine", "Christopher Featherstone", "אביגיל")
WAYS = ("standard", "hollywood", "three", "partnership with all", "penalty for four", "melds")
HANDS = "by=0&hand0=ah+2h+3h+3s+3d+kh+ks+kd+kc+as&hand1=4h+5h+3c+qs+qd+qc+js+jd+jc+9s"
OPEN_ALL = "document.querySelectorAll('main details').forEach((part) => (part.open = true))"
DIFFER_BY_WAY = ("sheet.show", "rounds.edit", "printing.to_game", "printing.game")
NOT_PAGES = {
    "assets.static",
    "languages.show_catalogue",
    "install.manifest",
    "install.worker",
    "health",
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
def app(make_app, server):
    """On the server's database, for its routes and for setting things up quickly."""
    return make_app(server.settings)


@pytest.fixture(
    params=[NEAR_IDENTICAL, pytest.param(LONG_NAMES, marks=pytest.mark.slow)], ids=["alike", "long"]
)
def names(request):
    return request.param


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


def clipped_at_each_size(page):
    page.evaluate(OPEN_ALL)
    found = []
    for percent in (200, 100):
        set_text_size(page, percent)
        found += [f"at {percent}%, {fault}" for fault in clipped(page)]
    return found


def faults(player):
    page = player.page
    is_for_paper = "device-width" not in page.locator("[name=viewport]").get_attribute("content")
    page.set_viewport_size(PAPER if is_for_paper else NARROW)
    found = clipped_at_each_size(page) + violations(page)
    page.emulate_media(color_scheme="dark")
    found += violations(page, runOnly=["color-contrast"])
    page.emulate_media(color_scheme="light")
    return [f"{urlsplit(page.url).path}: {'; '.join(found[:8])}"] if found else []


def faults_at(player, *paths):
    return [fault for path in paths for fault in faults(player.open(path))]


def games_of_every_way(names):
    note = f"{names[0]} dealt.\n{'Rain all day. ' * 12}"
    return [
        Record(game_of_length(way, 9, names, finished), date=datetime.date(2026, 3, 1), note=note)
        for way, finished in [("standard", False), *((way, True) for way in WAYS)]
    ]


def test_pages_that_need_no_group(player):
    assert not faults_at(player, "/", f"/cards?{HANDS}", "/no-such-page")
    player.open("/").click("Start game")
    assert not faults(player)


def run_club_nights(app, home, names):
    """One that is over, and one under way with a table finished."""
    phone = Phone(app)
    phone.open(f"{home}more")
    organiser = Organiser(app, phone).start([*names, "Margaret"], stake="0.05")
    organiser.finish_sitting()
    organiser.close()
    organiser.start([*names, "Margaret"])
    (finished, _players), (_table, players) = organiser.tables.items()
    organiser.score(finished, 108, 52)
    organiser.leaver = organiser.leave(max(players, key=lambda name: name != names[0])).url
    return organiser


def test_every_page_of_a_group(player, names, app):
    games = player.import_games(games_of_every_way(names))
    home, in_play = player.home, games[0]
    imported = player.last_import
    player.open(f"{in_play}/sheet").fill(note=" ".join(names))
    player.click("Save date and note")
    player.open(f"{games[-1]}/sheet").click("Delete game")
    night = run_club_nights(app, home, names)
    player.open(night.link).click(names[0])

    crawler = Crawler(player, app.url_map, once_for_each_game=DIFFER_BY_WAY)
    sheets = [f"{game}/sheet" for game in games]
    unlinked = [f"{in_play}/rounds/new", f"{in_play}/cards?{HANDS}", "/print/blank?way=hollywood"]
    unlinked += [imported, f"{imported}/undo", f"{home}play", f"{night.night}/next"]
    unlinked.append(f"{games[1]}/print-evening")
    unlinked += ["/tv", f"{home}games?search=", night.leaver]
    paths = crawler.pages_from(home, in_play, night.night, night.link, *sheets, *unlinked)
    found = faults_at(player, *paths)
    every = {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    found += [f"no link leads to {name}" for name in every - crawler.endpoints - NOT_PAGES]
    assert not found, "\n".join(found)


def test_an_imports_questions_and_previews(player, names):
    player.open("/new").unfold("More tools").click("Import old scores")
    home, heading, found = player.home, ",".join(names[:2]), []
    for pasted in (f"Date,{heading}\n1/3/2026,101,20", f"{heading}\n12,\n,30\n9,"):
        player.open(f"{home}import").fill(pasted=pasted)
        player.click("Preview")
        found += faults(player)
    assert not found, "\n".join(found)
