KNOCKER = "7♥ 8♥ 9♥ 2♠ 2♦ 2♣ K♠ K♥ K♦ 4♣"
OPPONENT = "10♥ J♥ 3♠ 4♠ 5♠ K♣ A♦ 6♦ 9♣ Q♠"


def test_two_tapped_hands_fill_in_the_round(player):
    player.start("Margaret", "Jonathan")
    player.tap("Count cards")
    player.tap("Margaret went out")
    player.tap_cards(KNOCKER)
    player.sees("Margaret may knock with 4.")
    player.tap_cards(OPPONENT)
    player.sees("Jonathan has 26 after lay-offs.")
    player.tap("Use in the round")
    player.tap("Save: Margaret +22…")
    player.sees_totals(22, 0)
    player.sees_all_saved()
