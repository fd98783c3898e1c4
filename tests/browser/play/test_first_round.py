"""A phone's first round says what to tap, and gin's words explain themselves."""

import pytest
from playwright.sync_api import expect

from scorekeeper.web.common.catalogues import translations


def test_the_lesson_lasts_until_a_round_is_saved(ann):
    ann.sees("Under that name, tap their deadwood. One tap: it is 10 or less.")
    expect(ann.page.locator(".pad.p0 h2 small")).to_have_attribute("data-word", "knocks with")
    ann.tap("Ann knocks with 6")
    ann.sees("Now the other player. Type the points on their unmatched cards.")
    ann.tap("2", "Save…")
    ann.sees("Bob undercut Ann, +29")
    ann.sees("6 − 2 + 25 bonus")
    ann.page.reload()
    ann.sees_rounds(1)
    expect(ann.page.locator(".lesson")).to_have_count(0)


def test_one_question_at_a_time_is_big_keys(ann):
    ann.click("New to this? …")
    ann.tap("Bob went out")
    ann.play("Bob knocks with 2", 9)
    ann.sees_totals(0, 7)
    ann.spot("Ann went out")


@pytest.mark.parametrize("code", ["en", "de", "es", "fr"])
def test_each_term_explains_itself_in_each_language(new_player, ann, code):
    def explains(meaning, place=0):
        player.page.locator(".term").nth(place).click()
        player.sees(translations(code).gettext(meaning))

    player = new_player(locale=code).open(ann.page.url)
    player.page.locator(".pad.p0 button", has_text="6").click()
    explains(
        "Deadwood is the cards in no set or run. "
        "An ace counts 1, a face card 10, and any other card its number."
    )
    explains(
        "After a knock, the opponent may lay off cards on the knocker's sets and runs. "
        "Those cards do not count.",
        1,
    )
    player = new_player(locale=code).open(ann.page.url)
    ann.play("Ann knocks with 6", 2)
    expect(player.page.locator(".term")).to_have_count(2)
    explains(
        "An undercut is a knock that fails: "
        "the opponent's deadwood is as low or lower, so the opponent scores."
    )
    ann.play("Bob goes gin", 60)
    expect(player.page.locator(".pad")).to_have_count(0)
    explains("A box is a bonus for each round that a player won. It is added when the game ends.")
