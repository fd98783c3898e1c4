"""What a night meets besides pairings: its date, paper, leavers and the way back."""

import re

import pytest

from tests.support.club import Organiser, plain, standings_on, with_rules
from tests.support.past_games import open_listed
from tests.support.phone import Phone, change
from tests.web.money.staked import merge, settle_up, to_pay

FOUR = ("Margaret", "Jonathan", "Priya", "Álvaro")
FRIDAY, SATURDAY = "2026-03-13", "2026-03-14"


def points(seat, amount, entered=f"{SATURDAY}T20:00:00"):
    return {"outcome": "points", "points": {str(seat): amount}, "entered": entered}


def dates(night):
    export = night.export()
    return {one["date"] for one in (*export["games"], *export["nights"])}


def first_table(night):
    return next(iter(night.tables.items()))


def test_a_night_prepared_the_day_before_takes_the_date_of_its_first_score(app, database):
    night = Organiser(app).start(FOUR, now=f"{FRIDAY}T18:00:00")
    guest = night.guest("Priya")
    # Release 2's screen sends the date along with a first round.
    reply = guest.send(guest.current, change(round=points(0, 30), date=SATURDAY))
    assert len(reply.json["accepted"]) == 1 and dates(night) == {SATURDAY}
    for table in night.tables:
        night.score(table, 104, 70, now="2026-03-15T10:00:00")
    assert dates(night) == {SATURDAY}


def test_a_date_that_the_organiser_set_stays_and_can_be_changed(app):
    night = Organiser(app).start(FOUR, date=FRIDAY)
    night.score(first_table(night)[0], 104, 70, now=f"{SATURDAY}T10:00:00")
    assert dates(night) == {FRIDAY}
    night.visit("Date and rules")
    assert "are saved" in night.phone.press("Save", {"date": "2026-03-01"}).text
    assert dates(night) == {"2026-03-01"}


def test_the_rules_can_be_changed_until_the_first_score(app):
    night = Organiser(app).start(FOUR)
    form = night.visit("Date and rules")
    night.phone.press("Save", with_rules({"stake": "0.10", "target": 150, "currency": "USD"}))
    assert {game["rules"]["target"] for game in night.export()["games"]} == {150}
    assert "$0.10 a point" in night.look().text
    night.score(first_table(night)[0], 150, 70)
    assert "Play has begun" in night.phone.press("Save", with_rules({"target": 50}), on=form).text
    assert {game["rules"]["target"] for game in night.export()["games"]} == {150}


def begun_on_a_phone(app):
    night = Organiser(app).start(FOUR, stake="0.01")
    table, players = first_table(night)
    guest = night.guest(players[0])
    rounds = (points(0, 55), points(1, 20), points(0, 40))
    guest.send(guest.current, *(change(round=round_) for round_ in rounds))
    return night, table, players


def test_a_table_that_is_finished_on_paper_has_the_boxes_of_its_slip(app, database):
    night, table, (winner, loser) = begun_on_a_phone(app)
    assert f"give {winner} more boxes already" in night.score(table, 104, 70, boxes_0="1").text
    for first, second, owed in ((104, 70, "1.84"), (110, 25, "2.35"), (104, 80, "1.74")):
        night.score(table, first, second, boxes_0="3", boxes_1="1")
        assert to_pay(settle_up(night.phone)) == [f"{loser} pays {winner} {owed}"]


def test_a_final_score_below_the_entered_rounds_is_refused(app):
    night, table, (first, _second) = begun_on_a_phone(app)
    page = night.score(table, 70, 104)
    assert f"give {first} 95 already" in page.text and page.value("total_0") == "70"
    assert max(len(game["rounds"]) for game in night.export()["games"]) == 3


def test_a_bye_counts_only_if_its_sitting_is_played_and_its_player_is_there(app, database):
    night = Organiser(app).start((*FOUR, "Zoé"))
    night.finish_sitting()
    night.press("Next sitting")
    assert sum(wins for _name, wins, *_rest in night.standings) == 3
    night.leave(night.bye)
    night.finish_sitting()
    assert sum(wins for _name, wins, *_rest in night.standings) == 5


def test_a_leavers_opponent_is_offered_the_free_player(app):
    night = Organiser(app).start((*FOUR, "Zoé"))
    free, (_table, (leaver, opponent)) = night.bye, first_table(night)
    assert "walkover" not in night.leave(leaver).text
    night.phone.press(f"Seat {free} there")
    assert first_table(night)[1] == (free, opponent) and night.bye is None


def walked_over(app):
    night = Organiser(app).start(FOUR, stake="0.01")
    leaver, opponent = first_table(night)[1]
    night.leave(leaver)
    night.phone.press(f"Give {opponent} a walkover")
    night.finish_sitting()
    return night, leaver, opponent


def test_a_walkover_is_a_win_with_no_points_money_or_game(app, database):
    night, leaver, opponent = walked_over(app)
    assert (opponent, 1, 0, 0) in night.standings
    elsewhere = night.phone.open(f"{night.home}stats").text + settle_up(night.phone).text
    assert leaver not in elsewhere and opponent not in elsewhere
    other = Organiser(app)
    other.phone.upload(night.phone.client.get(f"{night.home}export.json").data, "club.json")
    other.phone.confirm_import()
    other.phone.open(f"{other.home}games")
    assert (opponent, 1, 0, 0) in standings_on(other.phone.follow("Go on with the night"))


def test_a_walkover_ends_if_its_player_is_seated_after_all(app):
    night, _leaver, opponent = walked_over(app)
    night.arrive("Zoé")
    night.press("Seat ")
    assert (opponent, 0, 0, 0) in night.standings


def test_a_walkover_does_not_return_to_a_player_who_is_seated_and_then_leaves(app):
    night, leaver, opponent = walked_over(app)
    night.press(f"{leaver} stays after all")
    night.press("Seat ")
    night.leave(opponent)
    night.phone.press(f"Give {leaver} a walkover")
    wins = {name: wins for name, wins, *_rest in night.standings}
    assert (wins[leaver], wins.get(opponent, 0)) == (1, 0)


def test_two_who_are_seated_again_after_a_walkover_go_on_with_their_game(app, database):
    night = Organiser(app).start(FOUR)
    leaver, opponent = first_table(night)[1]
    guest = night.guest(opponent)
    uid = guest.current
    guest.send(uid, change(round=points(0, 55)))
    night.leave(leaver)
    night.phone.press(f"Give {opponent} a walkover")
    night.press(f"{leaver} stays after all")
    night.press("Seat ")
    assert guest.current == uid
    guest.send(uid, change(round=points(0, 50)))
    assert night.standings[0] == (leaver, 1, 0, 105)


def test_results_and_settle_up_agree_after_a_leaver_has_paid(app, database):
    night = Organiser(app).start(FOUR, stake="0.01")
    night.finish_sitting()
    winner, leaver = first_table(night)[1]
    assert f"{leaver} pays {winner} 1.76" in night.leave(leaver).text
    night.phone.follow("Record this day's payments")
    night.phone.press("Paid")
    results = [
        plain(item.text) for item in night.close().root.one("ul", **{"class": "payments"}).all("li")
    ]
    assert results == to_pay(settle_up(night.phone)) and len(results) == 1


def test_two_who_are_in_one_sitting_cannot_be_merged(app):
    night = Organiser(app).start(FOUR)
    (one, _), (other, _) = night.tables.values()
    assert "both took part in one sitting" in merge(night.phone, one, other).text


def test_a_game_from_the_bin_does_not_seat_its_players_twice(app, database):
    night = Organiser(app).start(FOUR)
    uid = night.uids[0]
    night.finish_sitting()
    night.phone.open(f"{night.home}games/{uid}/sheet")
    night.phone.delete_game()
    night.press("Seat ")
    night.finish_sitting()
    night.phone.open(f"{night.home}games/{uid}/sheet")
    night.phone.press("Restore")
    assert [wins + losses for _name, wins, losses, _points in night.standings] == [1] * 4


def test_a_new_organiser_starts_from_the_start_page_and_finds_the_night_on_games(app):
    phone = Phone(app)
    phone.open("/")
    phone.press("Club night")
    night = phone.press("Start night", {"new_names": ", ".join(FOUR)}).url
    games = phone.open(f"{phone.home}games")
    assert games.control("a", "Go on with the night").attrs["href"] == night
    assert "Sitting 1, table 2" in games.text
    assert open_listed(phone).control("a", "Night").attrs["href"] == night
    assert "A night is open already" in phone.open(f"{phone.home}nights").text
    assert "still open" in phone.press("Start night", {"new_names": "A, B, C, D"}).text


def test_a_player_is_told_what_comes_next_and_keeps_the_results(app):
    night = Organiser(app).start(FOUR, stake="0.01")
    table, (me, opponent) = first_table(night)
    guest = night.guest(me)
    assert f"Sitting 1, table 1, against {opponent}." in guest.phone.page.text
    night.press("Next sitting")
    night.phone.press("Seat the next sitting anyway")
    assert f"Unfinished: sitting 1, against {opponent}" in guest.phone.open(night.link).text
    night.score(table, 104, 70)
    night.close()
    page = guest.phone.open(night.link)
    assert f"{me} wins the night. Settle up {opponent} pays {me} 1.59" in page.text
    assert page.status == 200 and guest.get("play/group").status_code == 404


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_short_number_brings_an_open_nights_board_onto_a_tv(app, is_closed):
    night, tv = Organiser(app).start(FOUR), Phone(app)
    code = re.search(r"/tv and type ([\d ]+)", night.look().text)[1]
    if is_closed:
        night.close()
    tv.open("/tv")
    assert "opens no club night" in tv.press("Show the board", {"code": "12" + code}).text
    assert (tv.press("Show the board", {"code": code}).url == night.board) != is_closed


def test_an_arrival_form_always_answers(app):
    night = Organiser(app).start(FOUR)
    assert "Tick or type who has arrived." in night.arrive().text
    assert "Here now: Zoé." in night.arrive("Zoé").text


def test_the_seasons_table_can_be_printed(app):
    night = Organiser(app).start(FOUR)
    night.finish_sitting()
    shown = standings_on(night.phone.open(f"{night.home}nights/season"))
    assert standings_on(night.phone.follow("Print")) == shown
    assert night.phone.follow("Back").url.endswith("/nights/season")


def test_a_paid_night_that_is_given_another_date_stays_paid(app, database):
    night = Organiser(app).start(FOUR, stake="0.01", date=SATURDAY)
    night.finish_sitting()
    while to_pay(settle_up(night.phone, SATURDAY)):
        night.phone.press("Paid")
    night.visit("Date and rules")
    night.phone.press("Save", {"date": FRIDAY})
    assert "All square" in night.close().text and not to_pay(settle_up(night.phone, SATURDAY))


def test_neither_a_morning_slip_nor_a_slow_clock_moves_a_night(app):
    night = Organiser(app).start(FOUR, now=f"{FRIDAY}T19:00:00")
    (table, _players), (_table, (other, _opponent)) = night.tables.items()
    night.score(table, 104, 70, now=f"{SATURDAY}T10:00:00")
    guest = night.guest(other)
    guest.send(guest.current, change(round=points(0, 30, "2024-01-01T20:00:00")))
    assert dates(night) == {FRIDAY}


def test_two_whose_opponents_never_came_are_offered_each_other(app):
    night = Organiser(app).start(FOUR)
    (gone, one), (absent, other) = night.tables.values()
    night.leave(gone)
    night.leave(absent)
    night.phone.press(f"Seat {one} there")
    assert list(night.tables.values()) == [(one, other)]
