"""Visiting each page and each step of the play screen, in any language."""

import datetime
import itertools
from dataclasses import replace

from playwright.sync_api import expect

from scorekeeper.codec.records import Record
from tests.games import game_of_length
from tests.support.club import Organiser
from tests.support.crawling import Crawler
from tests.support.phone import Phone

HANDS = "by=0&hand0=ah+2h+3h+3s+3d+kh+ks+kd+kc+as&hand1=4h+5h+3c+qs+qd+qc+js+jd+jc+9s"
WAYS_IN_PLAY = {
    "plain": (2, {"stake": "0.05", "gin_boxes": 2}),
    "oklahoma and hollywood": (2, {"preset": "oklahoma", "hollywood": True}),
    "three": (3, {}),
    "partners": (4, {"preset": "partnership", "stake": "0.05"}),
    "penalty": (4, {"preset": "penalty"}),
    "melds": (2, {"preset": "melds", "round_limit": 1}),
}
_MAX_STEPS = 60
_WAYS_ON_PAGES = ("hollywood", "three", "partnership with all", "penalty for four", "melds")
_DIFFER_BY_WAY = ("sheet.show", "rounds.edit", "printing.game", "rules.in_force")
# A key that leads on from each step.
_NEXT_KEY = (
    "#panel :enabled:is(.gin, .keys.two button, .keys.five button, "
    ".keys [data-key='3'], .keys [data-key='4'])"
)


def switch_language(player, code):
    cookie = {"name": "scorekeeper_language", "value": code, "url": player.origin}
    player.context.add_cookies([cookie])


def paths_of_a_group(player, app, names):
    """Sets up games, stakes and club nights in English, and finds a path for each kind of page."""
    games = player.import_games(_games(names))
    home, in_play = player.home, games[0]
    imported = player.last_import
    player.open(f"{in_play}/sheet").fill(note="♠ ♥ ♦ ♣")
    player.click("Save date and note")
    player.open(f"{games[-1]}/sheet").click("Delete game")
    night = _club_nights(app, home, names)
    # The seating is random, and the screen of a guest who has the bye would leave by itself.
    *_, (guest, _opponent) = night.tables.values()
    player.open(night.link).click(guest)
    # The screen would show the guest's facts as they were worded then, until the server answers.
    player.open(f"{home}more").page.evaluate("localStorage.clear()")
    unlinked = [f"{in_play}/rounds/new", f"{in_play}/cards?{HANDS}", f"{night.night}/next"]
    unlinked += [imported, f"{imported}/undo", "/print/blank?way=hollywood", "/no-such-page"]
    sheets = [f"{game}/sheet" for game in games]
    crawler = Crawler(player, app.url_map, once_for_each_game=_DIFFER_BY_WAY)
    return crawler.pages_from(home, in_play, night.night, night.link, *sheets, *unlinked, "/new")


def open_short_game(player, way, names, code):
    count, rules = WAYS_IN_PLAY[way]
    game = player.open_game({"players": names[:count], "rules": rules | {"target": 40}}).game
    switch_language(player, code)
    return player.open(game)


def steps_of_a_game(player, worded):
    """Yields at each step of entering rounds, then of a correction and the menu.

    `worded` gives the page's words for an English sentence.
    """
    # Equal counts would tie every round of meld scoring.
    page, counts = player.page, itertools.cycle(("39", "38"))
    expect(page.locator("#screen #panel")).to_be_visible()
    for _ in range(_MAX_STEPS):
        yield
        if player.control(worded("Rematch")).count():
            break
        if page.locator("output").count():
            for digit in next(counts):
                page.locator(f"#panel [data-key='{digit}']").dispatch_event("click")
            yield
            page.locator("#panel .primary").dispatch_event("click")
        else:
            page.locator(_NEXT_KEY).first.dispatch_event("click")
    else:
        raise AssertionError("The game did not end.")
    first_round = worded("Edit round %(number)d") % {"number": 1}
    for name in (first_round, worded("Cancel"), worded("Menu")):
        player.control(name).dispatch_event("click")
        yield


def _games(names):
    games = [game_of_length("standard", 9, names, finished) for finished in (False, True)]
    games[1] = replace(games[1], rules=replace(games[1].rules, stake="0.05"))
    games += [game_of_length(way, 9, names) for way in _WAYS_ON_PAGES]
    return [Record(game, date=datetime.date(2026, 3, 1)) for game in games]


def _club_nights(app, home, names):
    """One that is over, and one under way with a table finished."""
    phone = Phone(app)
    phone.open(f"{home}more")
    organiser = Organiser(app, phone).start(names, stake="0.05")
    organiser.finish_sitting()
    organiser.close()
    organiser.start(names)
    organiser.score(next(iter(organiser.tables)), 108, 52)
    return organiser
