from urllib.parse import urlencode

import pytest

KNOCKER = "7h 8h 9h 2s 2d 2c Ks Kh Kd 4c"
OPPONENT = "10♥, jh, 3s, 4s, 5s, kc, ad, 6d, 9c, qs"


def verdict(page):
    return page.root.one(id="verdict").one("p").text


def count(phone, **query):
    return phone.open(f"{phone.game or ''}/cards?{urlencode(query)}")


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ({"hand0": KNOCKER}, "Knocker may knock with 4."),
        ({"hand0": KNOCKER + " qc"}, "Knocker discards Q♣. Knocker may knock with 4."),
        ({"hand0": "7h 8h 9h th 2s 2d 2c Ks Kh Kd kc"}, "Knocker has big gin."),
        ({"hand0": OPPONENT}, "Knocker has 56, and may not knock: the limit is 10."),
        ({"hand0": "7h 8h 9h 2s 2d 2c 3d", "kind": "seven"}, "Knocker may knock with 3."),
        ({"hand0": KNOCKER, "kind": "melds"}, "Player 1 scores 56."),
        ({"hand0": "7h 7h"}, "7♥ is there twice."),
        ({"hand0": "7h 1x"}, "“1x” is not a card."),
        ({"hand0": "7h 8h"}, "A hand has 10 cards, or one more before the discard, not 2."),
        ({"hand0": KNOCKER, "hand1": "7h"}, "7♥ cannot be in two places."),
        ({"hand0": KNOCKER, "melds": "7h 8h 2s"}, "2♠ 7♥ 8♥ is no meld."),
    ],
)
def test_typed_cards_are_counted_outside_a_game(phone, query, told):
    assert verdict(count(phone, **query)).startswith(told)


def test_both_hands_fill_in_the_round_and_stay_with_it(phone):
    phone.start()
    page = count(phone, by=0, hand0=KNOCKER, hand1=OPPONENT)
    assert "Lay off 10 ♥ J ♥ on 7 ♥ 8 ♥ 9 ♥" in page.text
    phone.follow("Use in the round")
    assert phone.press("Save round").totals == [22, 0]
    assert "Lay off K ♣ on K ♠ K ♥ K ♦" in phone.follow("Edit round 1").text
    phone.press("Save round")
    assert "Lay off" in phone.follow("Edit round 1").text
    assert "were dropped" in phone.press("Save round", {"deadwood.1": "30"}).text
    assert "Lay off" not in phone.follow("Edit round 1").text


def test_the_way_a_hand_was_laid_down_changes_the_lay_offs(phone):
    phone.start()
    count(phone, by=0, hand0="ah 2h 3h 3s 3d kh ks kd kc as", hand1="4h 5h 3c qs qd qc js jd jc 9s")
    assert verdict(phone.page) == "Which way did Ann lay down?"
    assert "Ann may knock with 4. Bob has 18 after lay-offs." in phone.page.text
    assert "Use in the round" not in phone.page.text
    page = phone.press("A ♥ 2 ♥ 3 ♥")
    assert verdict(page) == "Ann may knock with 7. Bob has 12 after lay-offs."


def test_this_games_limit_decides_whether_a_hand_may_knock(phone):
    phone.start(way="oklahoma")
    page = count(phone, hand0=KNOCKER, by=0, round='{"upcard": 3}')
    assert verdict(page) == "Ann has 4, and may not knock: the limit is 3."
    assert "Use in the round" not in page.text
