"""What a night's link can do. tests/web/test_every_route.py tries it on every other route."""

import logging

import pytest

from tests.support.club import plain, standings_on
from tests.support.phone import Phone, change, gin


@pytest.fixture
def settings(sqlite_settings):
    return sqlite_settings


def test_a_player_taps_their_name_once_and_is_at_their_table_in_each_sitting(night):
    name = night.bye
    guest = night.guest(name)
    assert guest.current is None and f"{name}, you have a bye" in plain(guest.phone.page.text)
    night.finish_sitting()
    night.press("Next sitting")
    (uid,) = [address[-16:] for address, pair in night.tables.items() if name in pair]
    assert guest.current == uid
    live = guest.phone.open(night.link).root.one(id="live")
    assert live.attrs["data-go-to"] == f"{night.link}play#{uid}"


def test_without_script_a_table_enters_its_final_score(night):
    winner, loser = next(iter(night.tables.values()))
    phone = night.guest(loser).phone
    phone.follow("Enter only the final score")
    page = phone.press("Save the final score", {"total_0": "108", "total_1": "52"})
    assert standings_on(page)[0] == (winner, 1, 0, 56)


@pytest.mark.parametrize(
    "new",
    [
        {"note": "Hello"},
        {"abandoned": True},
        {"rules": {"target": 5}},
        {"opening": {"0": 99}},
        {"first_dealer": 1},
        {"round": gin(0, 1), "rules": {"target": 5}},
    ],
)
def test_the_keypad_changes_only_rounds(night, new):
    allowed = change(round=gin(0, 10))
    forbidden = change(**new) | {"takes_back": allowed["key"]}
    reply = night.guest("Walter").send(night.uids[0], allowed, forbidden).json
    assert (reply["accepted"], reply["refusal"]["key"]) == ([allowed["key"]], forbidden["key"])
    assert reply["game"]["revision"] == 1


def test_a_date_from_the_keypad_is_passed_over(night):
    before = night.export()["games"]
    assert night.guest("Walter").send(night.uids[0], change(date="2020-01-01")).json["accepted"]
    assert night.export()["games"] == before


def test_the_keypad_starts_no_game(night):
    guest = night.guest("Walter")
    start = {"players": ["Al", "Bo"], "rules": {}, "date": "2026-03-14"}
    assert guest.send("a" * 16, start=start, revision=None).status_code == 404
    assert guest.send(night.uids[0], start=start).status_code == 422
    assert len(night.export()["games"]) == 3


def test_the_keypad_is_told_nothing_of_the_groups_other_games(night):
    game = night.guest("Walter").send(night.uids[0], change(round=gin(0, 80))).json["game"]
    assert (game["wins"], game["next"], game["reopened"]) == (None, None, None)


def test_a_closed_night_takes_no_round_until_it_is_reopened(night):
    guest, uid, waiting = night.guest("Walter"), night.uids[0], change(round=gin(0, 80))
    assert "unfinished" in night.close().text
    assert guest.send(uid, waiting, revision=0).status_code == 404
    assert "the night has no winner" in guest.phone.open(night.link).text
    night.press("Reopen the night")
    assert guest.send(uid, waiting, revision=0).json["accepted"] == [waiting["key"]]
    assert night.standings[0][1:] == (1, 0, 105)


def test_the_board_outlasts_the_night_to_show_its_winner_but_not_its_code(app, night):
    television = Phone(app)
    assert "<svg" in television.open(night.board).html
    night.finish_sitting()
    night.close()
    page = television.open(night.board)
    assert "wins the night" in page.text and "<svg" not in page.html


def test_printouts_hold_no_link_but_the_seatings_code(night):
    secrets = [address.split("/")[2] for address in (night.home, night.link, night.board)]
    for label in ("Seating", "Score slips", "Results"):
        page = night.visit(label)
        assert page.status == 200 and "Table 3" in page.text.title()
        assert not any(secret in page.url + page.html for secret in secrets)
        assert ("<svg" in page.html) == (label == "Seating")
        assert night.phone.follow("Back").url == night.night


def test_logs_hide_both_links(app, night, caplog):
    with caplog.at_level(logging.ERROR):
        app.logger.error("Exception on %s and %s", night.link, night.board)
    assert "Exception on /n/…/" in caplog.text and "and /tv/…/" in caplog.text
