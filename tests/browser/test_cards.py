from playwright.sync_api import expect

KNOCKER = "7♥ 8♥ 9♥ 2♠ 2♦ 2♣ K♠ K♥ K♦ 4♣"
OPPONENT = "10♥ J♥ 3♠ 4♠ 5♠ K♣ A♦ 6♦ 9♣ Q♠"


def tap_cards(player, cards):
    for card in cards.split():
        player.page.locator("#deck").get_by_role("button", name=card, exact=True).tap()


def test_two_tapped_hands_fill_in_the_round_and_stay_with_it(ann):
    ann.follow("Count cards")
    assert not ann.scrolls_sideways()
    tap_cards(ann, KNOCKER)
    ann.sees("Ann may knock with 4.")
    ann.click("Bob's hand …")
    tap_cards(ann, "7♥")
    ann.sees("7♥ is already in Ann's hand.")
    tap_cards(ann, OPPONENT)
    ann.sees("Bob has 26 after lay-offs.")
    ann.follow("Use in the round")
    ann.tap("Save: Ann +22 knock")
    ann.follow("Edit round 1")
    ann.sees("Lay off")


def test_the_opponents_count_is_carried_into_a_round_already_begun(ann):
    ann.tap("Bob knocks with 3")
    ann.follow("Count cards")
    tap_cards(ann, OPPONENT)
    ann.sees("Ann has 56 before any lay-offs")
    ann.follow("Use in the round")
    ann.tap("Save: Bob +53 knock")
    ann.sees_rounds(1)
    ann.sees_totals(0, 53)


def test_the_knocker_picks_the_way_that_the_hand_was_laid_down(new_player):
    ann = new_player().open("/cards")
    ann.fill(hand0="ah 2h 3h 3s 3d kh ks kd kc as", hand1="4h,5h,3c,qs,qd,qc,js,jd,jc,9s")
    ann.sees("Knocker may knock with 4. Opponent has 18 after lay-offs.")
    expect(ann.page.locator("#deck [aria-pressed=true]")).to_have_count(10)
    ann.page.locator("[name=melds][aria-pressed=false]").first.click()
    ann.sees("Knocker may knock with 7. Opponent has 12 after lay-offs.")


def test_meld_scoring_takes_both_hands_from_the_cards(new_player):
    ann = new_player().start(way="Meld scoring")
    ann.follow("Count cards")
    ann.fill(hand0=KNOCKER, hand1=OPPONENT)
    ann.sees("Ann scores 56. Bob scores −26.")
    ann.follow("Use in the round")
    ann.tap("Save…")
    ann.sees_rounds(1)
    ann.sees_totals(56, -26)


def test_hands_counted_one_after_the_other_still_lay_off(ann):
    for cards, told in [(KNOCKER, "may knock with 4."), (OPPONENT, "Bob has 26 after lay-offs.")]:
        ann.follow("Count cards")
        tap_cards(ann, cards)
        ann.sees(told)
        ann.follow("Use in the round")
    ann.tap("Save: Ann +22 knock")
    ann.sees_rounds(1)


def test_the_whole_deck_is_in_reach_without_scrolling(ann):
    ann.follow("Count cards")
    _, y = ann.spot("K♣")
    assert y + 22 <= ann.page.locator("#verdict").bounding_box()["y"] + 1
