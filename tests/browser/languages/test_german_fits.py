"""German has the longest words, and the play screen shows them whole on a small phone."""

import pytest

from scorekeeper.web.common.catalogues import translations
from tests.support.clipping import clipped, set_text_size
from tests.support.tours import (
    WAYS_IN_PLAY,
    open_short_game,
    steps_of_a_game,
)

NAMES = ("Christopher", "Christine", "Margaret", "Jonathan", "אביגיל")
PHONE = {"width": 360, "height": 550}
KEYS_OUT_OF_REACH = """() => [...document.querySelectorAll("#panel button, #panel a")]
  .filter((key) => {
    const { top, bottom } = key.getBoundingClientRect();
    // A word that explains itself is a line high, and takes taps on a box that is drawn over it.
    const drawn = getComputedStyle(key, "::before");
    const { width, height } = key.matches(".term")
      ? { width: parseFloat(drawn.width), height: parseFloat(drawn.height) }
      : key.getBoundingClientRect();
    return top < 0 || bottom > innerHeight + 0.5 || !(Math.min(width, height) >= 43.5);
  })
  .map((key) => `out of reach: ${key.textContent}`)"""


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
