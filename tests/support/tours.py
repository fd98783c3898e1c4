"""Visiting each step of the play screen, in any language."""

import itertools

from playwright.sync_api import expect

WAYS_IN_PLAY = {
    "plain": (2, {"stake": "0.05", "gin_boxes": 2}),
    "oklahoma and hollywood": (2, {"preset": "oklahoma", "hollywood": True}),
    "three": (3, {}),
    "partners": (4, {"preset": "partnership", "stake": "0.05"}),
    "penalty": (4, {"preset": "penalty"}),
    "melds": (2, {"preset": "melds", "round_limit": 1}),
}
_MAX_STEPS = 60
# A key that leads on from each step.
_NEXT_KEY = (
    "#panel :enabled:is(.gin, .keys.two button, .keys.five button, "
    ".keys [data-key='3'], .keys [data-key='4'])"
)


def switch_language(player, code):
    cookie = {"name": "scorekeeper_language", "value": code, "url": player.origin}
    player.context.add_cookies([cookie])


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
