"""German has the longest words, and they are all shown whole on a small phone."""

import pytest

from scorekeeper.web.common.catalogues import translations
from tests.support.clipping import clipped, set_text_size
from tests.support.tours import (
    WAYS_IN_PLAY,
    open_short_game,
    paths_of_a_group,
    steps_of_a_game,
    switch_language,
)

NAMES = ("Christopher", "Christine", "Margaret", "Jonathan", "אביגיל")
PHONE = {"width": 360, "height": 550}
PAPER = {"width": 900, "height": 700}
OPEN_ALL = "document.querySelectorAll('main details').forEach((part) => (part.open = true))"
KEYS_OUT_OF_REACH = """() => [...document.querySelectorAll("#panel button, #panel a")]
  .filter((key) => {
    const { top, bottom, width, height } = key.getBoundingClientRect();
    return top < 0 || bottom > innerHeight + 0.5 || Math.min(width, height) < 43.5;
  })
  .map((key) => `out of reach: ${key.textContent}`)"""


def test_every_page_and_printout(new_player, make_app, server):
    # Requests that are made for the crawler do not know the name gin.test.
    player = new_player(host="127.0.0.1", service_workers="block")
    paths = paths_of_a_group(player, make_app(server.settings), NAMES)
    switch_language(player, "de")
    page, found = player.page, []
    for path in paths:
        player.open(path)
        is_for_phone = "device-width" in page.locator("[name=viewport]").get_attribute("content")
        page.set_viewport_size(PHONE if is_for_phone else PAPER)
        page.evaluate(OPEN_ALL)
        for percent in (200, 100):
            set_text_size(page, percent)
            found += [f"{path} at {percent}%: {fault}" for fault in clipped(page)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(("way", "size"), [*((way, 100) for way in WAYS_IN_PLAY), ("plain", 200)])
def test_entry_fits_360_by_550(new_player, way, size):
    player = open_short_game(new_player(viewport=PHONE), way, NAMES, "de")
    set_text_size(player.page, size)
    player.page.reload()
    found = set()
    for _ in steps_of_a_game(player, translations("de").gettext):
        if size == 100:
            found.update(player.page.evaluate(KEYS_OUT_OF_REACH))
        # The open menu covers the sheet on purpose.
        if not player.page.locator("[aria-expanded=true]").count():
            found.update(clipped(player.page))
    assert not found, "\n".join(found)
