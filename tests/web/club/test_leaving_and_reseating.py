"""What a slip, a leaver and a table with no connection do to a night's wins and money."""

import pytest

from tests.support.club import plain
from tests.support.phone import Phone, change, gin

pytestmark = pytest.mark.both_databases
FIVE = ("Ann", "Bob", "Cy", "Dee", "Eve")


def test_a_game_is_worth_the_same_from_a_slip_as_from_a_phone(organiser):
    night = organiser.start(FIVE[:4], stake="0.05")
    by_phone, by_slip = night.tables
    guest = night.guest(night.tables[by_phone][0])
    rounds = (gin(0, 10), gin(1, 15), gin(0, 10), gin(0, 10))
    guest.send(guest.current, *(change(round=round_) for round_ in rounds))
    assert night.score(by_slip, 105, 40, boxes_0="").status == 422
    assert night.score(by_slip, 105, 40, boxes_0="3", boxes_1="1").status == 200
    assert [
        line.text[-5:] for line in night.close().root.one("ul", **{"class": "payments"}).all("li")
    ] == ["10.75"] * 2
    for kind in ("json", "csv"):
        assert "boxes" in night.phone.client.get(f"{night.home}export.{kind}").text
        other = Phone(night.app)
        other.upload(night.phone.client.get(f"{night.home}export.{kind}").data, f"games.{kind}")
        other.confirm_import()
        assert other.open(f"{other.home}settle-up").text.count("+10.75 0.00") == 2


@pytest.mark.parametrize("is_added_back", [False, True])
def test_leaving_is_undone_with_its_bye(organiser, is_added_back):
    night = organiser.start(FIVE)
    name = night.bye
    night.leave(name)
    assert night.bye is None
    night.arrive(name) if is_added_back else night.press(f"{name} stays after all")
    assert night.bye == name


def test_the_organiser_sees_what_a_leaver_owes_after_their_last_game(organiser):
    night = organiser.start(FIVE[:4], game_stake="2")
    (winner, leaver), _other = night.tables.values()
    night.leave(leaver)
    night.phone.follow("They played")
    page = night.phone.press("Save the final score", {"total_0": "105", "total_1": "40"})
    assert f"{leaver} pays {winner} 2.00" in plain(page.text)


@pytest.fixture
def reseated(organiser):
    """A night, the winner of its table that finished offline, and who first had the bye."""
    night = organiser.start(FIVE, game_stake="2")
    (winner, loser), _other = night.tables.values()
    guest, idle = night.guest(winner), night.bye
    uid = guest.current
    night.swap(loser, idle)
    assert guest.send(uid, change(round=gin(0, 80))).json["accepted"]
    assert "the organiser can count" in guest.phone.open(f"{guest.link}standings").text
    return night, winner, idle


def test_a_table_that_finished_offline_and_was_reseated_can_be_counted(reseated):
    night, winner, idle = reseated
    assert night.standings[0][1] == 0
    assert "after its table was reseated" in night.visit("Close the night").text
    assert "after its table was reseated" not in night.press("Count it").text
    assert night.standings[0] == (winner, 1, 0, 105) and night.bye == idle


def test_it_counts_outside_the_night_once_its_players_have_begun_anew(reseated):
    night, winner, _idle = reseated
    night.score(next(iter(night.tables)), 101, 50)
    assert "but not in the night's standings" in night.press("Count it").text
    assert night.standings[0] == (winner, 1, 0, 51)
    assert f"{winner} +4.00" in night.phone.open(f"{night.home}settle-up").text


def test_it_can_be_left_out(reseated):
    night, _winner, _idle = reseated
    assert "after its table was reseated" not in night.press("Do not count it").text
    assert "105" in night.phone.open(f"{night.home}bin").text
