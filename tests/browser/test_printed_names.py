"""No name, word or note is cut or split on paper."""

import datetime
import re
import unicodedata
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.codec.records import Record
from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.sheet import score_game
from scorekeeper.gin.simulate import play_game

DATE = datetime.date(2026, 3, 14)
NAMES = {
    "ordinary": ("Christopher", "Christine", "Margaret", "Anne-Marie"),
    "long": (
        "Maria de los Ángeles Peña y Castellanos",
        "Maria de los Ángeles Peña y Castellanas",
        "W" * 39 + "A",
        "W" * 39 + "B",
    ),
}
NOTE = "At the cabin, on the porch, where Margaret's grandchildren interrupted us.\nSecond line."
MONEY = {"gin_boxes": 2, "undercut_boxes": 1, "stake": "0.05", "game_stake": "1"}
SERIES = {"oklahoma": True, "hollywood": True, "third_column_double": True, **MONEY}
WAYS = [
    (2, {}),
    (2, SERIES),
    (3, MONEY),
    (4, {"preset": "partnership", **SERIES}),
    (4, {"preset": "captains", **SERIES}),
    (4, {"preset": "penalty", "oklahoma": True, "stake": "0.05"}),
    (2, {"preset": "melds"}),
]
# Each word on the page, and each name, must lie on one line, and nothing may be wider than paper.
FIND_SPLIT = r"""(names) => {
    const faults = [], width = document.body.getBoundingClientRect().right + 1;
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode;
        if (node.parentElement.closest(".spoken")) continue;
        for (const pattern of [/\p{L}+/gu, new RegExp(names.join("|"), "g")]) {
            for (const found of node.data.matchAll(pattern)) {
                const range = new Range();
                range.setStart(node, found.index);
                range.setEnd(node, found.index + found[0].length);
                const boxes = [...range.getClientRects()];
                if (boxes.some((box) => box.top !== boxes[0].top || box.right > width)) {
                    faults.push(found[0]);
                }
            }
        }
    }
    return faults;
}"""


def played(names, count, settings, rounds):
    """To its end, in as near to `rounds` rounds as a few tries give, and no more."""
    games = []
    for seed in range(60):
        rules = make_rules(settings | {"target": 40 + seed * rounds // 3})
        games.append(play_game(Game(names[:count], rules), Random(seed), rounds))
    ended = [game for game in games if score_game(game).standing.winner is not None]
    return max(ended, key=lambda game: len(game.rounds))


def printed_pages(player, names):
    """The pages' text on each kind of paper, once no word on them is split or cut."""
    player.page.emulate_media(media="print")
    assert player.page.evaluate(FIND_SPLIT, list(names)) == [], player.page.url
    for paper in ("A4", "Letter"):
        pages = [page.extract_text() for page in player.printout(paper).pages]
        pages = [unicodedata.normalize("NFKC", page) for page in pages]
        text = "".join(pages)
        assert "…" not in text
        # The reader of the PDF puts in spaces of its own between wide letters.
        assert all(name.replace(" ", "") in text.replace(" ", "") for name in names)
        yield pages


def has_whole_note(text):
    return all(re.search(f"^{re.escape(line)}$", text, re.MULTILINE) for line in NOTE.splitlines())


@pytest.fixture
def printer(new_player):
    """As wide as A4 is between its margins."""
    return new_player(viewport={"width": 703, "height": 900}, is_mobile=False)


@pytest.mark.parametrize("names", NAMES.values(), ids=NAMES)
def test_each_ways_sheet_has_whole_names_and_25_rounds_on_one_page(printer, names):
    games = [played(names, count, settings, 25) for count, settings in WAYS]
    addresses = printer.import_games([Record(game, date=DATE, note=NOTE) for game in games])
    assert len(addresses) == len(games)
    for address, game in zip(addresses, reversed(games), strict=True):
        for pages in printed_pages(printer.open(f"{address}/print"), game.players):
            assert len(pages) == 1, game.rules
            assert has_whole_note(pages[0])
            assert ("Game 3 counts double" in pages[0]) == game.rules.third_column_double
            assert ("Worth" in pages[0]) == bool(game.rules.stake)


@pytest.mark.parametrize("names", NAMES.values(), ids=NAMES)
def test_the_evening_the_list_and_the_stats_have_whole_names_and_notes(printer, names):
    games = [played(names, count, settings, 9) for count, settings in WAYS]
    records = [Record(game, date=DATE, note=NOTE) for game in games]
    unfinished = replace(games[0], rounds=games[0].rounds[:1])
    first, *_ = printer.import_games([*records, Record(unfinished, date=DATE, abandoned=True)])
    home = printer.home
    evening = printer.open(f"{first}/print").page.url.replace("/games/", "/evenings/")
    for path in (evening, f"{home}print/games"):
        for pages in printed_pages(printer.open(path), names):
            text = "\n".join(pages)
            assert has_whole_note(text)
            assert text.count("Second line.") == len(games)
            assert "abandoned" in text.lower()
    assert list(printed_pages(printer.open(f"{home}print/stats"), names))


@pytest.mark.parametrize(("count", "settings"), [(2, {}), (4, {"preset": "partnership"})])
def test_rivals_too_long_to_stand_side_by_side_are_printed_whole(printer, count, settings):
    names = NAMES["long"][::-1][:count]
    printer.import_games([Record(played(names, count, settings, 9), date=DATE)])
    assert list(printed_pages(printer.open(f"{printer.home}print/stats"), names))
    printer.sees(names[0], ".facing")
