"""Count cards on the screen."""

import pytest
from playwright.sync_api import expect

from tests.games import LONG_NAMES
from tests.support.clipping import clipped, set_text_size

KNOCKER = "7♥ 8♥ 9♥ 2♠ 2♦ 2♣ K♠ K♥ K♦ 4♣"
OPPONENT = "10♥ J♥ 3♠ 4♠ 5♠ K♣ A♦ 6♦ 9♣ Q♠"
# A run of diamonds leaves 5, and a set of twos leaves 8.
TWO_WAYS = "2♠ 2♥ 2♦ K♠ K♥ K♦ K♣ 3♦ 4♦ A♠"
LAYS_OFF_ON_THE_RUN = "5♦ 6♦ 7♣ 8♥ 9♠ 10♣ J♥ Q♠ 7♠ 9♥"


def tap_cards(player, cards):
    player.tap(*cards.split())


def count_cards(player, knocker=None):
    player.click("Count cards")
    if knocker:
        player.tap(f"{knocker} went out")
    expect(player.page.locator("#hands")).to_be_visible()


def use(player):
    player.tap("Use in the round")


def test_two_tapped_hands_fill_in_the_round_and_stay_with_it(ann):
    count_cards(ann, "Ann")
    assert not ann.scrolls_sideways()
    tap_cards(ann, KNOCKER)
    ann.sees("Ann may knock with 4.")
    ann.sees("Tap Bob's cards.")
    tap_cards(ann, "7♥")
    ann.sees("7♥ is already in Ann's hand.")
    tap_cards(ann, OPPONENT)
    ann.sees("Bob has 26 after lay-offs.")
    use(ann)
    ann.tap("Save: Ann +22…")
    ann.sees_rounds(1)
    ann.click("Edit round 1…")
    count_cards(ann)
    ann.sees("Lay off")


def test_back_does_not_return_to_a_count_that_was_saved(ann):
    ann.open(f"{ann.home}games").follow("Continue")
    count_cards(ann, "Ann")
    tap_cards(ann, f"{KNOCKER} {OPPONENT}")
    use(ann)
    ann.tap("Save: Ann +22…")
    ann.sees_rounds(1)
    ann.page.go_back()
    ann.page.wait_for_url("**/games")


def test_tapped_cards_outlast_a_reload_and_a_phone_shows_no_fields(ann):
    count_cards(ann, "Bob")
    tap_cards(ann, "7♥ 8♥")
    ann.page.reload()
    ann.sees("Bob needs 8 more cards.")
    expect(ann.page.locator("input:visible")).to_have_count(0)


def test_a_partners_count_stays_at_its_table_while_the_other_table_finishes(new_player):
    ann = new_player().start(way="partnership")
    cy = new_player().open(ann.game)
    ann.tap("Bob v Dee")
    count_cards(ann, "Dee")
    tap_cards(ann, KNOCKER)
    cy.tap("Ann v Cy")
    cy.play("Ann knocks with 3", 5)
    tap_cards(ann, OPPONENT)
    ann.waits_for_polls()
    use(ann)
    ann.tap("Save…")
    cy.sees_totals(0, 20)


def test_the_opponents_count_is_carried_into_a_round_already_begun(ann):
    ann.tap("Bob knocks with 3")
    count_cards(ann)
    tap_cards(ann, OPPONENT)
    ann.sees("Ann has 56 before any lay-offs")
    use(ann)
    ann.sees("Ann's deadwood, before lay-offs")
    ann.tap("Save: Bob +53…")
    ann.sees_rounds(1)
    ann.sees_totals(0, 53)


def test_big_gin_stays_big_gin(ann):
    ann.tap("Ann goes gin", "Big gin")
    count_cards(ann)
    tap_cards(ann, "A♠ 3♥ 5♦ 7♣ 9♠ 2♣ 5♥ 4♠ 6♣ 8♦")
    ann.sees("Bob has 50.")
    use(ann)
    ann.tap("Save: Ann +81…")


def test_a_tapped_knock_stands_and_nothing_is_laid_off_on_another_meld(ann):
    ann.tap("Ann knocks with 8")
    count_cards(ann)
    tap_cards(ann, f"{LAYS_OFF_ON_THE_RUN} {TWO_WAYS}")
    ann.sees("Ann may knock with 8. Bob has 81.", "#verdict")
    use(ann)
    ann.tap("Save: Ann +73…")


def test_the_lay_down_is_asked_in_view_before_use_and_is_remembered(ann):
    count_cards(ann, "Ann")
    tap_cards(ann, f"{TWO_WAYS} {LAYS_OFF_ON_THE_RUN}")
    ann.spot("2 ♦ 3 ♦ 4 ♦…")
    expect(ann.control("Use in the round")).to_have_count(0)
    ann.tap("2 ♠ 2 ♥ 2 ♦…")
    use(ann)
    count_cards(ann)
    ann.sees("Ann may knock with 8. Bob has 81.", "#verdict")


def test_the_knocker_picks_the_way_that_the_hand_was_laid_down(new_player):
    ann = new_player(is_mobile=False, has_touch=False).open("/play#cards")
    ann.fill(hand0="ah 2h 3h 3s 3d kh ks kd kc as", hand1="4h,5h,3c,qs,qd,qc,js,jd,jc,9s")
    ann.sees("Knocker may knock with 4. Opponent has 18 after lay-offs.")
    ann.click("A ♥ 2 ♥ 3 ♥…")
    ann.sees("Knocker may knock with 7. Opponent has 12 after lay-offs.", "#verdict")
    ann.click("Knocker 10 of 10")
    expect(ann.page.locator("#deck [aria-pressed=true]")).to_have_count(10)


def test_counts_that_were_typed_for_other_players_are_kept(new_player):
    ann = new_player().start("Ann", "Bob", "Cy", way="penalty")
    ann.tap("Ann…", "Ann knocks with 3", "2", "0", "Next")
    count_cards(ann)
    ann.sees("Tap Cy's cards.")
    tap_cards(ann, "A♠ 3♥ 5♦ 7♣ 9♠ J♣ Q♦")
    use(ann)
    ann.tap("Save…")
    ann.sees_totals(10, -17, -42)


def test_a_correction_asks_before_the_cards_change_a_count(ann):
    ann.play("Ann knocks with 4", 23)
    ann.click("Edit round 1…")
    count_cards(ann)
    tap_cards(ann, KNOCKER)
    ann.tap("Bob 0 of 10")
    tap_cards(ann, OPPONENT)
    ann.sees("You entered deadwood 23 for Bob, but the cards make deadwood 26.")
    ann.tap("Change to deadwood 26")
    use(ann)
    ann.tap("Save: Ann +22…")
    ann.sees_rounds(1)
    ann.sees_totals(22, 0)


def test_meld_scoring_takes_both_hands_from_the_cards(new_player):
    ann = new_player().start(way="melds")
    count_cards(ann)
    tap_cards(ann, f"{KNOCKER} {OPPONENT}")
    ann.sees("Ann scores 56. Bob scores −26.")
    use(ann)
    ann.tap("Save…")
    ann.sees_rounds(1)
    ann.sees_totals(56, -26)


def test_hands_counted_one_after_the_other_still_lay_off(ann):
    count_cards(ann, "Ann")
    tap_cards(ann, KNOCKER)
    ann.sees("may knock with 4.")
    use(ann)
    count_cards(ann)
    tap_cards(ann, OPPONENT)
    ann.sees("Bob has 26 after lay-offs.")
    use(ann)
    ann.tap("Save: Ann +22…")
    ann.sees_rounds(1)


def test_the_whole_deck_is_in_reach_with_one_row_for_a_suit_where_that_fits(ann):
    count_cards(ann, "Ann")
    _, y = ann.spot("K♣")
    assert y + 22 <= ann.page.locator("#guide").bounding_box()["y"] + 1
    ann.page.set_viewport_size({"width": 600, "height": 800})
    assert ann.spot("A♣")[1] == ann.spot("K♣")[1]


@pytest.mark.parametrize("percent", [100, 200])
def test_nothing_is_clipped_with_long_names_and_large_text(new_player, percent):
    ann = new_player().start(*LONG_NAMES[1:3])
    set_text_size(ann.page, percent)
    ann.click("Count cards")
    ann.page.locator(".count-question button").first.dispatch_event("click")
    for hand, shown in ((TWO_WAYS, "Tap"), (LAYS_OFF_ON_THE_RUN, "after lay-offs")):
        for card in hand.split():
            ann.control(card).dispatch_event("click")
        ann.sees(shown)
        assert clipped(ann.page) == []


def test_a_count_for_one_of_three_players_does_not_jam_the_round_after_change(new_player):
    ann = new_player().start("Ann", "Bob", "Cy", way="three")
    count_cards(ann, "Ann")
    ann.tap("Bob 0 of 10")
    tap_cards(ann, OPPONENT)
    ann.sees("Bob has 56 before any lay-offs")
    use(ann)
    ann.tap("Ann v Bob · Change", "Ann deals to Cy")
    ann.play("Ann knocks with 5", 25)
    ann.sees_totals(20, 0, 0)


def test_the_cards_outlast_a_wrong_knocker_and_a_step_back(ann):
    count_cards(ann, "Bob")
    tap_cards(ann, f"{OPPONENT} {KNOCKER}")
    ann.tap("Someone else went out", "Bob went out")
    ann.page.go_back()
    count_cards(ann, "Ann")
    use(ann)
    ann.tap("Save: Ann +22…")
