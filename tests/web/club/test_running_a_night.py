import re
from itertools import combinations

import pytest

from tests.support.club import SEVEN, Organiser, plain, standings_on
from tests.support.phone import change, gin

pytestmark = pytest.mark.both_databases


def seated(night):
    return [name for pair in night.tables.values() for name in pair]


def test_a_couple_sees_nothing_of_nights_but_the_link_under_more(phone):
    phone.start()
    for path in ("games", "stats", "new"):
        assert not re.search(r"\b(club|nights?)\b", phone.open(phone.home + path).html, re.I)
    assert "Club night" in phone.open(f"{phone.home}more").text


def test_ticked_and_typed_players_are_seated_and_a_double_tap_starts_one_night(app, phone):
    phone.start("Margaret", "Walter")
    form = phone.open(f"{phone.home}nights")
    ids = [box.attrs["value"] for box in form.root.all("input", name="here")]
    fields = {
        "here": ids,
        "new_names": "walter, Christine\r\n Jonathan \n\n",
        "rules": '{"target": 150}',
    }
    first, second = (phone.press("Start night", fields, on=form) for _ in range(2))
    assert first.url == second.url
    assert {row[0] for row in standings_on(second)} == {
        "Margaret",
        "Walter",
        "Christine",
        "Jonathan",
    }
    games = Organiser(app, phone).export()["games"]
    assert sorted(game["rules"]["target"] for game in games) == [100, 150, 150]
    assert "to 150" in phone.open(f"{phone.home}nights").text


@pytest.mark.parametrize(
    ("names", "fields", "cause"),
    [
        (SEVEN[:3], {}, "4 to 64 players, and this has 3"),
        ([f"Player {number}" for number in range(65)], {}, "this has 65"),
        ((*SEVEN, "WALTER"), {}, "Two players are called WALTER"),
        (SEVEN, {"target": None}, "need an end"),
        (SEVEN, {"gin_bonus": "lots"}, "must be a whole number"),
    ],
)
def test_a_refused_start_names_the_cause_and_keeps_the_names(organiser, names, fields, cause):
    page = organiser.try_to_start(names, **fields)
    assert (page.status, cause in page.text) == (422, True)
    assert names[-1] in page.root.one("textarea").text
    assert organiser.export()["games"] == []


def test_five_players_meet_each_other_once_and_each_has_one_bye(organiser):
    night, met, byes = organiser.start(SEVEN[:5]), [], []
    for sitting in range(5):
        if sitting:
            night.press("Next sitting")
        met += map(frozenset, night.tables.values())
        byes.append(night.bye)
        night.finish_sitting()
    assert sorted(map(sorted, met)) == sorted(map(sorted, combinations(SEVEN[:5], 2)))
    assert sorted(byes) == sorted(SEVEN[:5])
    assert "everyone here has met everyone" in night.look().text
    assert {wins + losses for _, wins, losses, _ in night.standings} == {5}
    assert len(night.export()["games"]) == 10


def test_winners_meet_winners(organiser):
    night = organiser.start((*SEVEN, "Zoë"), pairing="winners")
    winners = [pair[0] for pair in night.tables.values()]
    night.finish_sitting()
    night.press("Next sitting")
    assert seated(night)[:4] == winners[::-1]


def test_the_next_sitting_asks_about_unfinished_tables_and_comes_once(night):
    first = night.tables
    asked = night.press("Next sitting")
    assert "have not finished" in asked.text and night.tables == first
    for _ in range(2):
        assert "Sitting 2" in night.phone.press("Seat the next sitting anyway", on=asked).text
    table, (winner, _) = next(iter(first.items()))
    night.score(table, 104, 30)
    assert (winner, 0, 74) in [(name, lost, lead) for name, _, lost, lead in night.standings]


def test_people_arrive_late_leave_early_and_come_back(night):
    night.finish_sitting()
    assert "Zoë joins at the next sitting" in night.arrive("Zoë").text
    night.leave("Walter")
    night.press("Next sitting")
    assert "Zoë" in seated(night) and "Walter" not in (*seated(night), night.bye)
    assert len(night.standings) == 8
    night.finish_sitting()
    night.arrive("Walter")
    night.press("Next sitting")
    assert sorted(seated(night)) == sorted((*SEVEN, "Zoë"))


def test_a_late_arrival_can_play_whoever_has_the_bye(night):
    idle = night.bye
    page = night.arrive("Zoë")
    for _ in range(2):
        night.phone.press("Seat", on=page)
    assert (list(night.tables.values())[3:], night.bye) == ([(idle, "Zoë")], None)
    assert {wins for _, wins, _, _ in night.standings} == {0}


def test_a_swap_counts_once_and_leaves_other_tables_alone(night):
    (a, b), (c, d), third = night.tables.values()
    third_uid, guest = night.uids[2], night.guest(b)
    fields, form = night.swap_fields(b, c), night.phone.page
    for _ in range(2):
        night.phone.press("Swap them", fields, on=form)
    assert list(night.tables.values()) == [(a, c), (b, d), third]
    assert night.uids[1:] == [guest.current, third_uid]
    assert len(night.export()["games"]) == 3


def test_a_swap_is_refused_whole_once_a_table_has_begun(night):
    before = night.tables
    (a, _), (c, _), _ = before.values()
    fields, form = night.swap_fields(a, c), night.phone.page
    night.guest(c).send(night.uids[1], change(round=gin(0, 10)))
    assert "Table 2 has begun" in night.phone.press("Swap them", fields, on=form).text
    assert night.tables == before


def test_a_swap_from_a_stale_page_is_refused(night):
    (a, b), (c, d), _ = night.tables.values()
    fields, stale = night.swap_fields(a, c), night.phone.page
    night.swap(b, d)
    assert "changed meanwhile" in night.phone.press("Swap them", fields, on=stale).text


def test_the_bye_can_be_swapped_but_not_to_someone_who_has_had_it(night):
    first_bye = seated(night)[0]
    night.swap(night.bye, first_bye)
    assert night.bye == first_bye
    night.finish_sitting()
    night.press("Next sitting")
    assert f"{first_bye} has had a bye" in plain(night.swap(night.bye, first_bye).text)


def test_a_sitting_that_has_not_begun_can_be_taken_back_with_its_bye(night):
    night.finish_sitting()
    before = night.tables, night.standings
    night.press("Next sitting")
    night.visit("Close the night")
    night.phone.press("Take back sitting 2")
    assert (night.tables, night.standings) == before
    assert len(night.export()["games"]) == 3


def test_cancelling_a_night_leaves_nothing(night):
    night.visit("Close the night")
    assert "Go on with" not in night.phone.press("Cancel the night").text
    assert (night.look().status, night.phone.open(night.link).status) == (404, 404)
    assert night.export()["games"] == []


def test_the_night_ends_with_its_winner_and_who_pays_whom(organiser):
    night = organiser.start(SEVEN[:4], stake="0.10", box_bonus=0, game_bonus=0)
    (a, b), (c, d) = night.tables.values()
    night.finish_sitting()
    text = night.close().text
    assert f"{c} wins the night" in text
    for page in (night.visit("Print the results"), night.look(), night.visit("Record this day")):
        assert f"{b} pays {a} 5.10" in page.text and f"{d} pays {c} 5.20" in page.text
    night.look()
    assert (
        "Reopen it first"
        in night.phone.client.post(
            f"{night.night}/next", data={"after": 1, "csrf_token": night.look().value("csrf_token")}
        ).text
    )


def test_past_nights_are_listed_and_a_range_of_dates_adds_them_up(organiser):
    for day in ("2026-03-07", "2026-03-14", "2026-09-05"):
        organiser.start(SEVEN[:5], date=day).finish_sitting()
        assert "Settle up" not in organiser.close().text
    phone = organiser.phone
    assert phone.open(f"{organiser.home}nights").text.count("wins the night") == 3
    assert sum(row[1] for row in standings_on(phone.follow("Season table"))) == 9
    spring = phone.press("Add up", {"from": "2026-03-01", "to": "2026-03-14"})
    assert sum(row[1] for row in standings_on(spring)) == 6 and "2 nights" in spring.text
    assert "after the last" in phone.press("Add up", {"from": "2027-01-01"}).text


def test_the_groups_name_heads_its_night_and_board(night):
    night.phone.open(f"{night.home}nights")
    night.phone.follow("Name the group")
    night.phone.press("Save the name", {"name": " Tuesday <b>Knockers</b> "})
    for address in (night.night, night.board, night.link, f"{night.home}more"):
        assert "Tuesday <b>Knockers</b>" in night.phone.open(address).text
