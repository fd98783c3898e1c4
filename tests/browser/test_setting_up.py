"""The start page, New game and House rules on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clipping import clipped, set_text_size

NAMES = {"player_0": "Margaret", "player_1": "אביגיל"}
LONG_NAMES = ("Christopher Featherstonehaugh", "Christine Featherstonehaugh", "אביגיל", "Margaret")


def start(player, button="Start game"):
    """Returns the game's address."""
    with player.page.expect_response(re.compile(r"/games/\w+$")) as reply:
        player.click(button)
    player.page.wait_for_load_state()
    return reply.value.url


def setting(player, name):
    return player.page.locator(f"[name={name}]")


@pytest.fixture
def visitor(new_player):
    return new_player().open("/new")


def test_plain_gin_and_carrying_on_are_on_the_first_screen(new_player, visitor):
    visitor.fill(**NAMES)
    start(visitor)
    returning = new_player().open("/")
    expect(returning.page.locator("input:visible")).to_have_count(2)
    returning.spot("Start game")
    for text in ("Played here before?", "Carry on a score from paper"):
        expect(returning.page.get_by_text(text)).to_be_in_viewport(ratio=1)


def test_a_score_is_carried_on_under_the_players_names(visitor):
    visitor.fill(**NAMES)
    visitor.unfold("Carry on")
    visitor.page.get_by_label("Margaret", exact=True).fill("412,350")
    visitor.page.get_by_label("אביגיל", exact=True).fill("398,120")
    game = start(visitor, "Carry on from these totals")
    visitor.open(f"{game}/house-rules")
    for name, value in {"opening_0": "412350", "opening_1": "398120", "target": ""}.items():
        expect(setting(visitor, name)).to_have_value(value)


def test_known_players_are_seated_by_a_tap(visitor):
    visitor.fill(**NAMES)
    start(visitor)
    visitor.start("Margaret", "Walter").open(f"{visitor.home}new")
    for name in ("Margaret", "אביגיל", "Margaret"):
        visitor.click(name)
    expect(setting(visitor, "player_0")).to_have_value("")
    expect(visitor.page.locator("[name=first_dealer] option")).to_have_text(
        ["First player", "אביגיל"]
    )


def test_settings_come_and_go_as_they_apply(visitor):
    visitor.fill(**NAMES)
    visitor.unfold("Change the way", "House rules", "Stakes and extra boxes")
    expect(setting(visitor, "ace_gin_only")).to_be_hidden()
    setting(visitor, "oklahoma").check()
    expect(setting(visitor, "ace_gin_only")).to_be_visible()
    expect(setting(visitor, "knock_limit")).to_be_hidden()
    setting(visitor, "hollywood").check()
    setting(visitor, "third_column_double").check()
    expect(visitor.page.get_by_text("Carry on a score from paper")).to_be_hidden()
    visitor.sees("Oklahoma, Hollywood, to")
    visitor.fill(stake="$0.25", gin_boxes=2)
    visitor.open(f"{start(visitor, 'Play by these rules')}/rules")
    for sentence in ("$0.25 a point", "earns 2 extra boxes", "game 3 are doubled"):
        visitor.sees(sentence)


def test_choosing_a_preset_leaves_the_house_rules_open(visitor):
    visitor.unfold("Change the way", "House rules").click("Simple …")
    expect(setting(visitor, "gin_bonus")).to_be_visible()


def test_with_no_signal_every_setting_shows(visitor):
    visitor.unfold("Change the way", "House rules")
    visitor.context.set_offline(True)
    setting(visitor, "oklahoma").check()
    expect(setting(visitor, "ace_gin_only")).to_be_visible()


@pytest.mark.parametrize("script", [True, False])
def test_back_after_starting_never_needs_a_form_sent_again(new_player, script):
    player = new_player(java_script_enabled=script).open("/new")
    player.unfold("Change the way")
    player.click("Oklahoma …")
    player.fill(player_0="Margaret")
    player.click("Start game")
    player.sees("Enter a name.")
    player.fill(player_1="Jonathan")
    start(player)
    methods = []
    player.page.on("request", lambda request: methods.append(request.method))
    for way in ("Oklahoma, to 150", "Oklahoma, to 150", "Gin, to 100"):
        player.page.go_back()
        player.page.reload()
        player.sees(way)
    assert set(methods) == {"GET"}


def test_a_second_phone_is_asked_before_it_starts_another_game(new_player, visitor):
    visitor.fill(**NAMES)
    game = start(visitor)
    second = new_player().open(f"{visitor.home}new")
    second.unfold("Change the way")
    second.click("Oklahoma …")
    second.fill(**NAMES)
    second.click("Start game")
    second.sees("Another phone has a game in play for these players.")
    another = start(second, "Start another game")
    assert another != game
    second.page.go_back()
    expect(second.control("Join that game", "link")).to_be_visible()
    second.open(f"{another}/rules").sees("The first upcard")


@pytest.mark.parametrize("percent", [100, 200])
def test_nothing_is_clipped(visitor, percent):
    def clipped_with_all_unfolded():
        visitor.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        return clipped(visitor.page)

    set_text_size(visitor.page, percent)
    visitor.unfold("Change the way", "More ways")
    visitor.click("Partners …")
    visitor.fill(**{f"player_{seat}": name for seat, name in enumerate(LONG_NAMES)})
    assert not clipped_with_all_unfolded()
    game = start(visitor)
    for address in (f"{visitor.home}new", f"{game}/rules", f"{game}/house-rules"):
        visitor.open(address)
        assert not clipped_with_all_unfolded()


def test_the_play_screen_is_fetched_while_the_names_are_typed(new_player):
    player = new_player()
    with (
        player.page.expect_request("**/play/screen.js"),
        player.page.expect_request("**/play/screen.css"),
    ):
        player.open("/")
