"""A night on the players' own phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.club import SEVEN, Organiser, plain
from tests.support.remote import RemoteApp
from tests.support.servers import wait_until

# The keypad marks a right-to-left name, which would hide its keys from a search by plain text.
NAMES = tuple(name.replace("אביגיל", "Abigail") for name in SEVEN)


def seating(organiser):
    """Each table's two players, from the organiser's page."""
    tables = organiser.page.locator(".tables li")
    return [tuple(table.locator("bdi").all_inner_texts()) for table in tables.all()]


def join(new_player, link, name):
    phone = new_player().open(link)
    phone.click(name)
    return phone


def is_at(phone, number, pair):
    phone.sees(f"Table {number}", "h1")
    for name in pair:
        expect(phone.control(f"{name} goes gin")).to_be_visible()


def test_two_sittings_of_seven_players_on_three_phones(new_player):
    organiser = new_player().start(*NAMES[:2])
    organiser.open(f"{organiser.home}more").follow("Club night")
    for name in NAMES[:2]:
        organiser.control(name, "checkbox").check()
    organiser.page.get_by_label("New names").fill(", ".join(NAMES[2:]))
    organiser.click("Start night")
    link, first = organiser.page.locator("#night-link").inner_text(), seating(organiser)
    (idle,) = set(NAMES).difference(*first)
    owners = [first[0][0], first[1][1], idle]
    phones = [join(new_player, link, name) for name in owners]

    for number, (phone, pair) in enumerate(zip(phones[:2], first, strict=False), 1):
        is_at(phone, number, pair)
        phone.play(f"{pair[0]} knocks with 6", 23)
        phone.play(f"{pair[0]} goes gin", 60 + number)
        expect(phone.control("Rematch")).to_have_count(0)
    phones[2].sees(f"{idle}, you have a bye")
    phones[2].follow("Table 3 …")
    phones[2].fill(total_0=40, total_1=101)
    phones[2].click("Save the final score")
    expected = [first[1][0], first[0][0], first[2][1], idle, first[2][0], first[0][1], first[1][1]]
    expect(organiser.page.locator(".standings bdi")).to_have_text(expected)

    organiser.click("Next sitting")
    organiser.sees("Sitting 2")
    second, finished = seating(organiser), set()
    assert set(map(frozenset, first)).isdisjoint(map(frozenset, second))
    for phone, name in zip(phones, owners, strict=True):
        pair = next((pair for pair in second if name in pair), None)
        if pair is None:
            phone.sees(f"{name}, you have a bye")
        elif pair in finished:
            phone.sees(f"Table {second.index(pair) + 1}", "h1")
            phone.sees_rounds(1)
        else:
            is_at(phone, second.index(pair) + 1, pair)
            phone.play(f"{name} goes gin", 80)
            finished.add(pair)
    expect(organiser.page.locator(".tables .over")).to_have_count(len(finished))
    for number, pair in enumerate(second, 1):
        if pair not in finished:
            organiser.follow(f"Table {number} …")
            organiser.fill(total_0=100, total_1=99)
            organiser.click("Save the final score")
    organiser.follow("Close the night")
    organiser.click("Close the night")
    organiser.sees("wins the night")
    assert sum(map(int, organiser.page.locator(".wins").all_inner_texts())) == 8

    secret = organiser.home.split("/")[2]
    for phone in phones:
        phone.sees("wins the night")
        assert secret not in str(phone.context.storage_state()) + phone.page.content()


def test_a_night_from_the_day_before_to_its_close(new_player):
    organiser = new_player()
    organiser.context.clock.install(time="2026-03-13T18:00:00")
    organiser.open("/new").unfold("More tools").click("Club night")
    organiser.page.get_by_label("New names").fill(", ".join(NAMES[:6]))
    organiser.follow("Name the group")
    organiser.follow("Nights")
    organiser.fill_rules(stake="$0.01")
    organiser.click("Start night")
    organiser.sees("13 Mar 2026")
    link, (own, on_paper, deserted) = (
        organiser.page.locator("#night-link").inner_text(),
        seating(organiser),
    )

    organiser.context.clock.set_system_time("2026-03-14T20:00:00")
    organiser.follow("Table 1 …")
    organiser.follow("Open this game")
    organiser.sees("Table 1", "h1")
    organiser.play(f"{own[0]} goes gin", 80)
    organiser.follow("Back to the night")
    organiser.sees("14 Mar 2026")

    guest = join(new_player, link, on_paper[0])
    guest.sees(f"Sitting 1, table 2, against {on_paper[1]}.")
    for by, count in ((0, 30), (1, 1), (0, 15)):
        guest.play(f"{on_paper[by]} goes gin", count)
    guest.from_menu("Enter only the final score")
    guest.fill(total_0=104, total_1=70, boxes_0=3, boxes_1=1)
    guest.click("Save the final score")
    guest.sees("Wait here.")

    organiser.follow("Arriving or leaving")
    organiser.click(f"{deserted[0]} leaves")
    organiser.click(f"Give {deserted[1]} a walkover")
    organiser.sees("The walkover is given.")
    organiser.sees(f"{deserted[1]} has a walkover")
    organiser.follow("Arriving or leaving")
    organiser.click(f"{own[1]} leaves")
    organiser.sees(f"{own[1]} pays {own[0]} $3.35")
    organiser.follow("Record this day's payments")
    organiser.page.locator("li", has_text=f"{own[1]} pays").get_by_role("button").click()
    organiser.follow("Games")
    organiser.follow("Go on with the night …")
    organiser.follow("Close the night")
    organiser.click("Close the night")
    for phone in (organiser, guest):
        phone.sees(f"{own[0]} wins the night.")
        expect(phone.page.locator(".payments li")).to_have_text(
            [f"{on_paper[1]} pays {on_paper[0]} $1.84"]
        )


def test_last_nights_players_are_one_tap(night, new_player):
    night.close()
    organiser = new_player().open(f"{night.home}nights")
    organiser.click("Tick last night's players")
    organiser.click("Start night")
    expect(organiser.page.locator(".standings bdi")).to_have_count(len(NAMES))


@pytest.fixture
def night(own_server, make_app, sqlite_settings):
    return Organiser(make_app(sqlite_settings)).start(NAMES)


@pytest.fixture
def first_table(night):
    return next(iter(night.tables.values()))


@pytest.fixture
def guest(night, first_table, new_player):
    phone = join(new_player, night.link, first_table[0])
    is_at(phone, 1, first_table)
    return phone


def test_a_phone_follows_a_swap_and_waits_out_a_bye(night, guest, first_table):
    name, opponent = first_table
    other, its_opponent = list(night.tables.values())[1]
    night.swap(name, other)
    is_at(guest, 2, (name, its_opponent))
    night.swap(name, night.bye)
    guest.sees(f"{name}, you have a bye")
    night.swap(name, opponent)
    is_at(guest, 1, (other, name))


def test_a_final_score_from_this_phone_is_not_put_down_to_another(guest):
    guest.from_menu("Enter only the final score")
    guest.fill(total_0=40, total_1=101)
    guest.click("Save the final score")
    guest.sees_totals(101, 40)
    expect(guest.page.get_by_text("another phone")).to_have_count(0)


def test_a_guest_can_keep_score_for_another_table(night, guest):
    winner, _ = list(night.tables.values())[1]
    guest.follow("Night")
    guest.follow("Table 2 …")
    guest.follow("Open this game")
    guest.play(f"{winner} goes gin", 80)
    assert night.standings[0] == (winner, 1, 0, 105)


@pytest.fixture
def stranded(night, guest, first_table):
    """It finished its game with no signal, and the night was closed meanwhile."""
    guest.context.set_offline(True)
    guest.enter(f"{first_table[0]} knocks with 6", 23)
    guest.enter(f"{first_table[0]} goes gin", 70)
    assert "has no winner" in night.close().text
    guest.context.set_offline(False)
    guest.sees("This night is closed")
    guest.sees("Kept on this phone: 2 rounds")
    return guest


def test_rounds_that_wait_at_the_close_are_sent_when_the_night_reopens(
    night, stranded, first_table
):
    night.press("Reopen the night")
    stranded.sees_rounds(2)
    assert night.standings[0] == (first_table[0], 1, 0, 112)


def test_rounds_that_wait_at_the_close_can_be_downloaded_and_imported(night, stranded, first_table):
    stranded.page.close()
    stranded.open_tab()
    stranded.open(night.link).follow("Look for unsent rounds")
    with stranded.page.expect_download() as download:
        stranded.click("Download game file")
    night.phone.upload(download.value.path().read_bytes(), "games.json")
    page = night.phone.press("Import")
    while re.search("leave this page", page.text):
        page = night.phone.open(page.url)
    assert f"{first_table[0]} wins the night" in plain(night.look().text)
    assert len(night.export()["games"]) == 3


def test_a_look_by_the_groups_link_strands_no_round_of_the_nights_link(new_player):
    organiser = new_player().start(*NAMES[:2])
    home = organiser.home
    organiser.open(f"{home}more").follow("Club night")
    organiser.page.get_by_label("New names").fill(", ".join(NAMES[:4]))
    organiser.click("Start night")
    link, (pair, _other) = organiser.page.locator("#night-link").inner_text(), seating(organiser)
    organiser.open(link).click(pair[0])
    organiser.play(f"{pair[0]} goes gin", 5)
    by_night, uid = organiser.page, organiser.page.url[-16:]
    organiser.open_tab()
    organiser.open(f"{home}games/{uid}").sees_rounds(1)
    organiser.page.close()
    organiser.page = by_night
    organiser.play(f"{pair[0]} goes gin", 80)
    watcher = new_player().open(f"{home}games/{uid}")
    watcher.sees_rounds(2)


def test_a_table_that_was_reseated_while_offline_is_told_so(server, new_player):
    night = Organiser(RemoteApp(server.port)).start(NAMES[:5])
    (winner, loser), _other = night.tables.values()
    phone = join(new_player, night.link, winner)
    is_at(phone, 1, (winner, loser))
    phone.context.set_offline(True)
    phone.enter(f"{winner} goes gin", 80)
    night.swap(loser, night.bye)
    phone.context.set_offline(False)
    phone.sees("The organiser changed this table meanwhile.")
    wait_until(lambda: "after its table was reseated" in night.look().text)
    night.press("Count it")
    phone.sees(f"{winner} won, 105 to 0.")
