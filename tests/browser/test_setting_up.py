"""The start page, New game and the form for the rules, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.clipping import clipped, set_text_size
from tests.support.outages import stored_games

NAMES = {"player_0": "Margaret", "player_1": "אביגיל"}
LONG_NAMES = ("Christopher Featherstonehaugh", "Christine Featherstonehaugh", "אביגיל", "Margaret")


def field(player, name):
    return player.page.locator(f"[name={name}]")


def started_game(server, player, button="Start game"):
    player.start_game(button)
    player.sees("Round 1")
    player.sees_all_saved()
    return stored_games(server, player)[-1]


@pytest.fixture
def visitor(new_player):
    return new_player().open("/new")


@pytest.fixture
def at_rules(visitor):
    visitor.fill(**NAMES)
    visitor.follow("Gin, to 100 …")
    return visitor


def test_plain_gin_and_carrying_on_are_on_the_first_screen(new_player, ann):
    returning = new_player().open("/")
    expect(returning.page.locator("input:visible")).to_have_count(2)
    returning.spot("Start game")
    for text in ("Played here before?", "Scores from paper"):
        expect(returning.page.get_by_text(text)).to_be_in_viewport(ratio=1)


def test_the_rules_fit_one_screen_and_no_group_is_made_until_the_game_starts(
    own_server, at_rules, new_player
):
    at_rules.page.set_viewport_size({"width": 360, "height": 640})
    at_rules.spot("Start game")
    expect(new_player().open("/").page.get_by_text("Played here before?")).to_have_count(0)
    assert started_game(own_server, at_rules)["players"] == list(NAMES.values())
    at_rules.open("/").sees("Round 1")


def test_a_start_that_cannot_connect_keeps_what_was_chosen(server, at_rules):
    at_rules.click("250")
    at_rules.context.set_offline(True)
    at_rules.click("Start game")
    at_rules.sees("That needs a connection")
    at_rules.context.set_offline(False)
    assert started_game(server, at_rules)["rules"]["target"] == 250


def test_settings_come_and_go_as_they_apply(server, at_rules):
    at_rules.fill_rules(stake="$0.25", gin_boxes=2)
    expect(field(at_rules, "ace_gin_only")).to_be_hidden()
    at_rules.choose_way("oklahoma")
    expect(field(at_rules, "ace_gin_only")).to_be_visible()
    expect(field(at_rules, "knock_limit")).to_be_hidden()
    at_rules.choose_way("hollywood")
    field(at_rules, "third_column_double").check()
    field(at_rules, "first_dealer").select_option(label="אביגיל")
    game = started_game(server, at_rules)
    assert (game["rules"]["target"], game["dealer"]) == (150, "אביגיל")
    at_rules.from_menu("Rules")
    for sentence in ("$0.25 a point", "earns 2 extra boxes", "game 3 are doubled", "first upcard"):
        at_rules.sees(sentence)


def test_a_clash_has_its_reason_beside_it_and_nothing_is_dropped(at_rules):
    at_rules.choose_way("hollywood")
    at_rules.click("No end")
    at_rules.click("Start game")
    at_rules.sees("Hollywood needs a target.", "div:has(> [role=switch][aria-checked=true])")
    at_rules.click("150")
    expect(at_rules.page.get_by_role("alert")).to_have_count(0)


def test_a_third_known_name_offers_a_game_for_three(server, ann):
    ann.start("Ann", "Cy").from_menu("New game")
    for name in ("Ann", "Bob", "Cy", "Instead of Bob", "Bob", "A game for three"):
        ann.click(name)
    assert started_game(server, ann)["players"] == ["Ann", "Cy", "Bob"]


@pytest.mark.parametrize(("other", "stake"), [("Bob", "0.05"), ("Timmy", None)])
def test_a_stake_is_offered_again_only_to_those_who_played_for_it(server, new_player, other, stake):
    ann = new_player().start(stake="0.05")
    ann.play("Ann goes gin", 80)
    ann.from_menu("New game")
    ann.fill(player_1=other)
    assert started_game(server, ann)["rules"]["stake"] == stake


def test_rules_that_are_saved_with_no_server_reach_other_phones(own_server, ann, bob):
    own_server.kill()
    ann.change_house_rules(gin_bonus=40, game_stake="£2", save_as="Cabin")
    ann.sees("Playing for £2.00 a game.")
    own_server.start()
    bob.from_menu("New game")
    bob.follow("Gin, to 100 …")
    expect(bob.control("Cabin")).to_have_attribute("aria-pressed", "true")
    bob.sees("£2.00 a game")


def test_a_rename_reaches_an_open_page_and_a_former_name_can_be_given_anew(server, ann):
    ann.play("Ann goes gin", 80)
    phone = ann.by_http()
    ann.from_menu("New game")
    ann.fill(player_0="Annie")
    phone.open(f"{phone.home}players")
    phone.follow("Bob")
    phone.press("Save player", {"name": "Bob Senior"})
    expect(field(ann, "player_1")).to_have_value("Bob Senior")
    ann.fill(player_0="Bob")
    assert started_game(server, ann)["players"] == ["Bob", "Bob Senior"]


def test_a_nights_rules_are_chosen_in_the_same_form(server, visitor):
    visitor.unfold("More tools").click("Club night")
    visitor.fill(new_names="Ann, Bob, Cy")
    visitor.choose_way("oklahoma")
    visitor.fill_rules(stake="0,05 €", gin_bonus="x")
    visitor.click("Start night")
    expect(field(visitor, "gin_bonus")).to_be_focused()
    visitor.fill(gin_bonus=30)
    visitor.click("Start night")
    visitor.sees("this has 3")
    visitor.fill(new_names="Ann, Bob, Cy, Dee")
    visitor.click("Start night")
    visitor.sees("€0.05 a point")
    rules = stored_games(server, visitor)[0]["rules"]
    assert (rules["oklahoma"], rules["target"], rules["gin_bonus"]) == (True, 150, 30)


@pytest.mark.parametrize("percent", [100, 200])
def test_nothing_is_clipped(at_rules, percent):
    def clipped_with_all_unfolded():
        at_rules.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        return clipped(at_rules.page)

    set_text_size(at_rules.page, percent)
    at_rules.click("Partners")
    at_rules.click("Other…")
    at_rules.fill(**{f"player_{seat}": name for seat, name in enumerate(LONG_NAMES)})
    assert not clipped_with_all_unfolded()
    at_rules.name_players()
    for page in ("Rules", "Game details", "Settings", "New game"):
        at_rules.from_menu(page)
        assert not clipped_with_all_unfolded(), page
        at_rules.page.go_back()


def test_the_play_screen_is_fetched_while_the_names_are_typed(new_player):
    player = new_player()
    with (
        player.page.expect_request("**/play/screen.js"),
        player.page.expect_request("**/play/screen.css"),
    ):
        player.open("/")
