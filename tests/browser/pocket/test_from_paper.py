"""Each kind of score that people keep on paper, in both editions."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.phone import START_APART


@pytest.fixture(params=["server", "pocket"])
def couple(request, new_player, new_pocket):
    """At “What have you kept?”, by way of the start page."""
    player = new_pocket() if request.param == "pocket" else new_player().open("/")
    player.fill(player_0="Margaret", player_1="Jonathan")
    player.follow("Scores from paper …")
    return player


def enter(player, kind, *figures, button="Add to our record", **fields):
    player.click(f"{kind} …")
    player.fill(**{f"opening_{side}": text for side, text in enumerate(figures)}, **fields)
    player.click(button)
    apart = player.control(START_APART)
    expect(apart.or_(player.page.locator("#board, .hero .standing, .error")).first).to_be_visible()
    if apart.count():
        player.click(START_APART)


def win_a_game(player):
    player.sees("Jonathan", ".hero")
    player.follow("New game")
    player.name_players()
    player.play("Margaret goes gin", 80)


def copy_of(player):
    if hasattr(player, "save_copy"):
        return json.loads(player.save_copy())
    return player.by_http().client.get(f"{player.home}export.json").json


def test_new_games_add_to_the_games_won(couple):
    enter(couple, "Games won", "3,112", "2 987")
    couple.sees("3,112 – 2,987")
    expect(couple.page.get_by_text("No games yet")).to_have_count(0)
    win_a_game(couple)
    couple.sees("All time 3,113–2,987")
    assert copy_of(couple)["earlier_records"] == [{"Margaret": 3112, "Jonathan": 2987}]


def test_games_won_that_are_entered_again_say_that_they_replace_the_first(couple):
    enter(couple, "Games won", 31, 28)
    couple.sees("31 – 28")
    couple.follow("Scores from paper")
    enter(couple, "Games won", 32, 28, button="Replace the games won")
    couple.sees("32 – 28")


def test_the_record_stays_in_the_heading_after_a_game_with_a_guest(couple):
    enter(couple, "Games won", 3112, 2987)
    couple.sees("3,112 – 2,987")
    couple.follow("New game")
    couple.name_players("Margaret", "Christine")
    couple.play("Christine goes gin", 80)
    couple.follow("Games")
    couple.sees("3,112 Margaret", ".leaders")
    couple.sees("2,987 Jonathan", ".leaders")


def test_points_add_to_a_grand_total_while_games_end_at_100(couple):
    enter(couple, "Points over many games", "41,200", "39,900")
    win_a_game(couple)
    couple.sees("Margaret won, 105 to 0.")
    couple.follow("Games")
    couple.sees("Points: Margaret 41,305, Jonathan 39,900")
    couple.page.locator(".game-row", has_text="points from paper").click()
    couple.follow("Correct it")
    couple.fill(opening_0=42000)
    couple.click("Save and rescore")
    couple.sees_all_saved()
    couple.follow("Games")
    couple.sees("Points: Margaret 42,105, Jonathan 39,900")


@pytest.mark.parametrize(
    ("kind", "heading"),
    [("One score that never ends", "running tally"), ("A game that is not over", "to 100")],
)
def test_totals_are_played_on_from(couple, kind, heading):
    enter(couple, kind, 62, 48, button="Carry on from these totals")
    couple.play("Jonathan knocks with 2", 12)
    couple.sees_totals(62, 58)
    couple.sees(heading)


@pytest.mark.parametrize("kind", ["One score that never ends", "A game that is not over"])
def test_totals_are_played_on_from_after_a_game_of_hollywood(new_player, kind):
    couple = new_player().start("Margaret", "Jonathan", way="hollywood")
    couple.play("Margaret goes gin", 10)
    couple.follow("Games")
    couple.follow("Scores from paper")
    enter(couple, kind, 62, 48, button="Carry on from these totals")
    couple.play("Jonathan knocks with 2", 12)
    couple.sees_totals(62, 58)


def test_a_finished_game_has_its_date_and_no_invented_box(couple):
    enter(couple, "A finished game", 112, 87, date="2025-03-14")
    couple.sees("1 – 0")
    couple.sees("14 March 2025")
    couple.page.locator(".game-row").click()
    couple.sees("Margaret won, 112 to 87.")
    couple.sees("Final score")
    expect(couple.page.get_by_text("Boxes")).to_have_count(0)


@pytest.mark.parametrize(
    ("kind", "figures", "button", "fault"),
    [
        ("Games won", ("", ""), "Add to our record", "Enter the figures from your paper."),
        ("Games won", ("12", "lots"), "Add to our record", "Enter a whole number"),
        ("A finished game", ("90", "90"), "Add to our record", "A finished game has a winner"),
        ("A game that is not over", ("3112", "2"), "Carry on …", "has reached 100 already"),
    ],
)
def test_a_fault_is_named_and_the_figures_stay(new_pocket, kind, figures, button, fault):
    player = new_pocket().go_to("new/paper")
    player.fill(player_0="Margaret", player_1="Jonathan")
    enter(player, kind, *figures, button=button)
    player.sees(fault)
    expect(player.page.locator("[name=opening_0]")).to_have_value(figures[0])
