"""Each way of play to its end. Every tap must be in reach at 360 × 550."""

from playwright.sync_api import expect

FOUR = ("Ann", "Bob", "Cy", "Dee")


def test_penalty_scoring_for_four(new_player):
    ann = new_player().start(*FOUR, way="penalty", round_limit=2)
    ann.sees("Deal seven cards each.")
    ann.tap("Cy went out")
    ann.play("Cy knocks with 4", 14, 20, 31)
    assert ann.taps == 2 + 3 * 3
    ann.sees_totals(-10, -16, 10, -27)
    ann.tap("Ann went out")
    ann.play("Ann goes gin", 5, 6, 7)
    ann.sees_totals(15, -26, -2, -41)
    ann.sees("Ann wins in 2 rounds")


def test_penalty_scoring_for_two_ends_at_minus_the_target(new_player):
    ann = new_player().start(way="penalty")
    ann.play("Bob knocks with 9", 3)
    ann.play("Ann goes gin", 47)
    ann.sees_totals(45, -100)
    ann.sees("Ann wins")


def test_oklahoma_keeps_the_limit_in_view_and_offers_only_legal_knocks(new_player):
    ann = new_player().start(way="oklahoma")
    ann.tap("Upcard 4♠")
    ann.page.reload()
    ann.sees("Upcard 4♠: knock with 4 or less · spades double")
    expect(ann.control("Ann knocks with 5")).to_be_disabled()
    ann.play("Ann knocks with 4", 34)
    ann.tap("Upcard A")
    ann.sees("gin only")
    expect(ann.control("Bob knocks with 1")).to_be_disabled()
    ann.play("Ann goes gin", 70)
    ann.sees_totals(155, 0)
    ann.sees("Ann wins in 2 rounds")


def test_hollywood_closes_its_columns_in_turn(new_player):
    ann = new_player().start(way="hollywood")
    ann.play("Bob knocks with 2", 12)
    for _ in range(2):
        ann.play("Ann goes gin", 30)
    ann.sees_totals(110, 55, 0, 10, 0, 0)
    ann.sees("won ✓", "#board")
    ann.sees("closed", "#board")
    for _ in range(2):
        ann.play("Ann goes gin", 30)
    ann.sees("Ann wins in 5 rounds")
    ann.sees("All three\t1,000\t35")


def test_three_players_follow_the_proposal_or_change_it(new_player):
    ann = new_player().start(*FOUR[:3], way="three")
    ann.play("Ann knocks with 5", 25)
    ann.sees("sits out", "#board .p1")
    ann.sees("deals", "#board .p2")
    ann.tap("Ann v Cy · Change", "Bob deals to Cy")
    ann.sees("sits out", "#board .p0")
    ann.play("Cy goes gin", 75)
    ann.sees_totals(20, 0, 100)
    ann.sees("Cy wins in 2 rounds")


def test_partners_enter_their_tables_on_two_phones(new_player):
    ann = new_player().start(*FOUR, way="partnership")
    bob = new_player().open(ann.page.url)
    ann.tap("Ann v Cy")
    ann.play("Ann goes gin", 20)
    bob.sees("Waiting for the other table")
    bob.tap("Dee knocks with 2", "1", "2")
    bob.sees("net Ann & Bob +35", "#panel")
    bob.tap("Save…")
    ann.sees_totals(35, 0)
    ann.sees("Round to Ann & Bob, +35", "#sheet")
    ann.tap("Ann v Dee", "No winner")
    ann.play("Bob goes gin", 70)
    bob.sees("Ann & Bob win in 2 rounds")


def test_partners_with_oklahoma_and_hollywood_still_fit(new_player):
    ann = new_player()
    ann.open("/new").follow("Gin, to 100 …")
    for way in ("partnership", "oklahoma", "hollywood"):
        ann.choose_way(way)
    ann.name_players(*FOUR)
    ann.tap("Bob v Dee", "Upcard 7♠")
    ann.play("Bob knocks with 7", 17)
    ann.tap("Upcard 3")
    ann.play("Cy knocks with 3", 8)
    ann.sees_totals(15, 0, 0, 0, 0, 0)


def test_meld_scoring(new_player):
    ann = new_player().start(way="melds")
    ann.tap("4", "3", "1", "2", "Next", "0", "3", "4", "0", "Save…")
    ann.sees_totals(43, -25)
    ann.tap("7", "3", "3", "0", "2", "0", "Save…")
    ann.sees_totals(148, -15)
    ann.sees_rounds(2)
    ann.sees("Ann wins in 2 rounds")


def test_oklahoma_can_be_turned_off_with_an_upcard_dealt(new_player):
    ann = new_player().start(way="oklahoma")
    ann.tap("Upcard 4♠")
    ann.sees_all_saved()
    ann.from_menu("Rules")
    ann.choose_way("oklahoma")
    ann.click("Save…")
    ann.play("Ann knocks with 9", 20)
    ann.sees_totals(11, 0)


def test_captains_say_who_plays_next_and_a_rematch_passes_the_captaincy_on(new_player):
    rules = {"preset": "captains", "gin_boxes": 2, "stake": "0.10"}
    ann = new_player().open_game({"players": FOUR[:3], "rules": rules})
    ann.sees("Ann v Bob", "#panel")
    ann.play("Bob knocks with 2", 12)
    ann.sees("Ann v Bob", "#panel")
    ann.play("Ann goes gin", 25)
    assert ann.taps == 8
    ann.sees("Ann v Cy", "#panel")
    ann.sees("3 boxes", "#board .p0")
    ann.play("Ann knocks with 1", 51)
    ann.sees("Ann won, 100 to 10.")
    ann.sees("Worth: Ann +53.00, Bob −26.50, Cy −26.50.")
    ann.tap("Rematch")
    expect(ann.page).to_have_title("Bob v Cy & Ann · Gin Rummy")
    ann.sees_all_saved()
