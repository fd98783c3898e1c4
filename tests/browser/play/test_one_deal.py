"""One deal counts once, however two phones typed it, and two deals are never taken for one."""

import datetime

import pytest

from tests.support.outages import reconnect_in_turn, rounds_by_game, stored_games


def move_clock(player, **length):
    moment = datetime.datetime.now().astimezone() + datetime.timedelta(**length)
    player.context.clock.set_fixed_time(moment)


def give_points(player, name, amount):
    player.tap(f"{name} scored", *str(amount), "Save…")


@pytest.fixture
def won(own_server, ann, bob):
    """Both phones show that Ann has won, and then the server stops."""
    ann.play("Ann goes gin", 80)
    bob.sees("Ann wins")
    own_server.kill()


def test_a_count_and_its_points_are_one_round(ann, bob):
    bob.choose_keys("Points only")
    ann.play("Bob knocks with 4", 16)
    bob.sees_totals(0, 12)
    give_points(bob, "Bob", 12)
    bob.tap("Count it once")
    bob.sees_rounds(1)


def test_a_game_in_counts_and_offline_in_points_is_one_game(server, ann, bob):
    bob.choose_keys("Points only")
    bob.context.set_offline(True)
    for went_out, count, name, points in (
        ("Bob knocks with 4", 16, "Bob", 12),
        ("Ann knocks with 2", 40, "Ann", 38),
        ("Ann goes gin", 45, "Ann", 70),
    ):
        ann.play(went_out, count)
        give_points(bob, name, points)
    bob.sees("Kept on this phone: 3 rounds.")
    bob.context.set_offline(False)
    bob.sees_all_saved()
    assert rounds_by_game(server, ann) == [3]


def test_20_and_21_are_asked_about(ann, bob):
    ann.play("Ann knocks with 4", 20)
    bob.sees_rounds(1)
    bob.enter("Ann knocks with 4", 21)
    bob.sees("Saved: Ann knocks with 4, Bob has 20.")
    bob.tap("Replace it with mine")
    ann.sees_totals(17, 0)


def test_taking_turns_and_one_score_twice_running_are_asked_nothing(ann, bob):
    ann.play("Ann knocks with 4", 20)
    ann.play("Ann knocks with 4", 20)
    bob.sees_rounds(2)
    bob.play("Ann knocks with 4", 30)
    ann.sees_rounds(3)
    ann.play("Bob knocks with 4", 30)
    bob.sees_totals(58, 26)


def test_an_empty_rematch_gives_way_when_a_mistyped_win_is_undone(server, ann, bob):
    ann.play("Ann goes gin", 77)
    bob.sees("Ann wins")
    ann.context.set_offline(True)
    bob.tap("Rematch")
    bob.sees_all_saved()
    ann.tap("Undo")
    ann.enter("Ann goes gin", 7)
    ann.context.set_offline(False)
    bob.sees("These players are back in an earlier game. This phone has followed them.")
    bob.enter("Ann goes gin", 7)
    bob.tap("Count it once")
    assert bob.game == ann.game
    assert rounds_by_game(server, ann)[0] == sum(rounds_by_game(server, ann)) == 1


@pytest.mark.parametrize("thursdays_count", [5, 9])
def test_tuesdays_rematch_stays_apart_and_leads_on_to_thursdays(
    own_server, ann, bob, won, thursdays_count
):
    move_clock(bob, days=-2)
    for player, count in ((bob, 5), (ann, thursdays_count)):
        player.control("Rematch").dispatch_event("click")
        player.enter("Bob goes gin", count)
    move_clock(bob, minutes=1)
    reconnect_in_turn(own_server, ann, bob)
    bob.sees("This phone has followed them.")
    assert bob.game == ann.game
    assert rounds_by_game(own_server, ann) == [1, 1, 1]


def test_tuesdays_totals_from_paper_do_not_overtake_thursdays_game(own_server, ann, bob, won):
    move_clock(bob, days=-2)
    bob.from_menu("New game")
    bob.follow("Scores from paper …")
    bob.click("A game that is not over …")
    bob.fill(opening_0=62, opening_1=48)
    bob.click("Carry on from these totals")
    bob.sees_totals(62, 48)
    ann.tap("Rematch")
    ann.enter("Bob goes gin", 5)
    thursdays = ann.game
    move_clock(bob, minutes=1)
    reconnect_in_turn(own_server, ann, bob)
    bob.tap("Keep them as two games")
    bob.sees("This phone has followed them.")
    assert bob.game == ann.game == thursdays


def test_two_whole_games_of_one_evening_with_no_equal_round_are_asked_about(
    own_server, ann, bob, won
):
    for player, name in ((ann, "Ann"), (bob, "Bob")):
        player.tap("Rematch")
        player.enter(f"{name} goes gin", 90)
    reconnect_in_turn(own_server, ann, bob)
    bob.tap("Keep them as two games")
    bob.sees_all_saved()
    assert rounds_by_game(own_server, ann) == [1, 1, 1]


def test_a_new_game_meets_the_one_that_the_other_phone_went_on_with(server, ann, bob):
    bob.context.set_offline(True)
    bob.from_menu("New game")
    bob.name_players()
    bob.enter("Ann knocks with 4", 20)
    ann.play("Ann knocks with 4", 20)
    bob.context.set_offline(False)
    bob.sees("Another phone has gone on with the last game.")
    bob.tap("Combine them")
    bob.sees_all_saved()
    assert rounds_by_game(server, ann) == [1]


def set_details(player, **details):
    player.from_menu("Game details")
    player.fill(**details)
    player.click("Save …")


def test_joining_keeps_totals_from_paper_a_note_and_a_date(own_server, ann, bob, won):
    ann.tap("Rematch")
    bob.from_menu("New game")
    bob.follow("Scores from paper …")
    bob.click("A game that is not over …")
    bob.fill(opening_0=62, opening_1=48)
    bob.click("Carry on from these totals")
    bob.enter("Bob knocks with 2", 12)
    set_details(bob, note="At the lake", date="2026-03-14")
    reconnect_in_turn(own_server, ann, bob)
    ann.sees_totals(62, 58)
    (joined,) = (game for game in stored_games(own_server, ann) if "opening" in game)
    assert (joined["note"], joined["date"]) == ("At the lake", "2026-03-14")
    assert len(stored_games(own_server, ann)) == 2


def test_joining_keeps_a_running_tally_and_asks_about_two_notes(own_server, ann, bob, won):
    ann.tap("Rematch")
    set_details(ann, note="At home")
    bob.from_menu("New game")
    bob.follow("Gin, to 100 …")
    bob.click("No end")
    bob.click("Start game")
    bob.enter("Bob goes gin", 90)
    set_details(bob, note="At the lake")
    reconnect_in_turn(own_server, ann, bob)
    bob.tap("Combine them")
    bob.sees("Saved: note “At home”.")
    bob.tap("Replace it with mine")
    ann.sees_totals(0, 115)
    _first, joined = stored_games(own_server, ann)
    assert (joined["note"], joined["rules"]["target"]) == ("At the lake", None)


def test_a_gin_in_the_rematch_and_in_the_reopened_game_is_asked_about(server, ann, bob):
    ann.play("Ann goes gin", 77)
    bob.sees("Ann wins")
    ann.context.set_offline(True)
    bob.tap("Rematch")
    bob.play("Ann goes gin", 7)
    ann.tap("Undo")
    ann.enter("Ann goes gin", 7)
    ann.context.set_offline(False)
    bob.sees("Two phones may have entered one round in two games.")
    bob.tap("Count it once")
    bob.sees_all_saved()
    assert bob.game == ann.game
    assert rounds_by_game(server, ann)[0] == sum(rounds_by_game(server, ann)) == 1


def test_a_winning_gin_and_another_in_the_same_minute_are_asked_about_with_what_is_at_stake(
    server, ann, bob
):
    ann.play("Ann goes gin", 80)
    bob.tap("Rematch")
    bob.play("Ann goes gin", 12)
    ann.sees("If it counts once, that game is no longer won.")
    ann.tap("They are two rounds")
    ann.sees_all_saved()
    assert rounds_by_game(server, ann) == [1, 1]


def test_a_rematch_that_gave_way_is_the_next_game_again(server, ann, bob):
    ann.play("Ann goes gin", 77)
    phone = ann.by_http()
    bob.tap("Rematch")
    set_details(bob, note="Second game")
    bob.sees_all_saved()
    phone.open(phone.game)
    phone.press("Undo")
    bob.sees("These players are back in an earlier game. This phone has followed them.")
    bob.play("Ann goes gin", 90)
    bob.tap("Rematch")
    bob.sees_all_saved()
    bob.waits_for_polls()
    bob.play("Bob goes gin", 5)
    assert rounds_by_game(server, ann) == [1, 1]


def test_equal_scores_hours_apart_are_asked_about(server, ann, bob):
    ann.context.clock.set_fixed_time("2026-03-14T21:00")
    bob.context.clock.set_fixed_time("2026-03-14T16:00")
    bob.context.set_offline(True)
    bob.enter("Ann goes gin", 5)
    ann.play("Ann goes gin", 5)
    bob.context.set_offline(False)
    bob.tap("Combine: they are two rounds")
    ann.sees_totals(60, 0)


def test_a_wrong_clock_does_not_hide_a_round_that_was_just_saved(ann, bob):
    move_clock(bob, days=-3)
    ann.play("Ann knocks with 4", 20)
    bob.sees_rounds(1)
    bob.enter("Ann knocks with 4", 20)
    bob.tap("Count it once")
    bob.sees_totals(16, 0)


def test_counting_once_keeps_the_counts_and_not_the_points(ann, bob):
    bob.choose_keys("Points only")
    give_points(bob, "Ann", 32)
    ann.sees_rounds(1)
    ann.enter("Ann goes gin", 7)
    ann.tap("Count it once")
    bob.sees("Ann went gin, +32")
    bob.sees_rounds(1)


@pytest.mark.parametrize("ann_hears_of_it", [True, False])
def test_both_phones_tap_rematch_after_one_rematch_gave_way(server, ann, bob, ann_hears_of_it):
    # With her clock stopped, Ann is still reading the result, so her phone does not follow Bob.
    move_clock(ann)
    ann.play("Ann goes gin", 77)
    ann.context.set_offline(not ann_hears_of_it)
    bob.tap("Rematch")
    bob.sees_all_saved()
    if ann_hears_of_it:
        ann.waits_for_polls()
    phone = ann.by_http()
    phone.open(phone.game)
    phone.press("Undo")
    bob.sees("These players are back in an earlier game. This phone has followed them.")
    bob.play("Ann goes gin", 90)
    ann.context.set_offline(False)
    ann.sees_totals(115, 0)
    for player in (ann, bob):
        player.tap("Rematch")
    ann.play("Bob goes gin", 1)
    bob.sees_totals(0, 26)
    assert rounds_by_game(server, ann) == [1, 1]
