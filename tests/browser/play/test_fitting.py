"""No name or control of the play screen is cut off, at any text size or on any screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.clipping import clipped, set_text_size

NAMES = ("Christopher", "Christine", "אביגיל", "Maria de los Ángeles Peña y Castellanos")
STAKED = {"stake": "0.05", "gin_boxes": 2}
WAYS = {
    "plain": (2, {}),
    "oklahoma and hollywood": (2, {"preset": "oklahoma", "hollywood": True, "target": 40}),
    "three": (3, {}),
    "captains": (4, {"preset": "captains", **STAKED}),
    "partners": (4, {"preset": "partnership", **STAKED}),
    "penalty": (4, {"preset": "penalty", "round_limit": 3}),
    "melds": (2, {"preset": "melds", "round_limit": 1}),
}
MAX_STEPS = 60
# A key that leads on from each step.
NEXT_KEY = (
    "#panel :enabled:is(.gin, .keys.two button, .keys.five button, "
    ".keys [data-key='3'], .keys [data-key='4'])"
)


def faults_through_a_game(player):
    """At each step of entering its rounds, then of a correction, the menu and the end."""
    page, faults = player.page, []

    def press(key):
        key.first.dispatch_event("click")
        faults.extend(clipped(page))

    for _ in range(MAX_STEPS):
        if player.control("Rematch").is_visible():
            break
        if page.locator("#panel output").count():
            for digit in "39":
                page.locator(f"#panel [data-key='{digit}']").dispatch_event("click")
            faults.extend(clipped(page))
            player.spot(page.locator("#panel .primary").inner_text().split()[0] + "…")
            press(page.locator("#panel .primary"))
        else:
            press(page.locator(NEXT_KEY))
    assert player.control("Rematch").is_visible()
    press(player.control("Edit round 1"))
    press(player.control("Cancel"))
    return sorted(set(faults))


@pytest.mark.parametrize("size", [100, 200])
@pytest.mark.parametrize("way", WAYS)
def test_each_way_on_a_small_phone(new_player, way, size):
    count, rules = WAYS[way]
    game = {"players": NAMES[:count], "rules": {"target": 40} | rules}
    if way == "melds":
        # Both get the same counts, which without a head start would be a tie for ever.
        game["opening"] = {NAMES[0]: 1}
    player = new_player().open_game(game)
    set_text_size(player.page, size)
    player.page.reload()
    player.sees("Round 1")
    assert faults_through_a_game(player) == []


@pytest.mark.parametrize(("width", "height"), [(320, 500), (640, 320), (768, 1024), (1280, 720)])
def test_each_size_of_screen(new_player, width, height):
    player = new_player(viewport={"width": width, "height": height})
    player.open_game({"players": NAMES[:2], "rules": {"target": 40}})
    assert faults_through_a_game(player) == []


@pytest.mark.parametrize("colours", ["light", "dark"])
def test_each_step_passes_the_accessibility_checks(new_player, colours):
    ann = new_player(color_scheme=colours).start()
    for name in ("Ann goes gin", "9", "Save…", "Edit round 1", "Cancel", "Menu"):
        ann.control(name).dispatch_event("click")
        results = Axe().run(ann.page)
        assert results.violations_count == 0, results.generate_report()


def test_settings_changes_the_text_size_for_good(ann):
    ann.from_menu("Settings")
    ann.click("Large text")
    ann.page.reload()
    assert ann.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "20px"
