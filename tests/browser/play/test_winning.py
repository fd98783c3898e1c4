"""A win's moment, its counts with no server, and sending it."""

import json
import struct

from playwright.sync_api import expect

SHARE_SHEET = """
  navigator.canShare = () => true;
  navigator.share = async ({ text, files }) => {
    window.shared = { text, type: files[0].type, isInTap: navigator.userActivation.isActive };
  };
"""


def test_a_wins_line_follows_a_correction(ann):
    ann.play("Bob goes gin", 46)
    ann.play("Ann goes gin", 80)
    ann.sees("Came back from 71 behind", ".earned")
    ann.click("Edit round 1")
    ann.tap("Delete")
    ann.sees("Shutout", ".earned")


def test_the_counts_go_on_with_no_server(own_server, ann):
    ann.play("Ann goes gin", 80)
    ann.sees("All time 1–0")
    own_server.kill()
    for winner, counts in (("Bob", "1–1"), ("Bob", "2–1")):
        ann.tap("Rematch")
        ann.enter(f"{winner} goes gin", 80)
        ann.sees(f"Tonight {counts} · All time {counts}")
    own_server.start()
    ann.sees_all_saved()
    ann.sees("Tonight 2–1 · All time 2–1")


def test_a_result_is_sent_with_no_server_and_no_link(own_server, ann):
    ann.waits_for_offline_copy()
    secret = ann.home.split("/")[2]
    own_server.kill()
    with ann.page.expect_response("**/sending.js"):
        ann.enter("Ann goes gin", 80)
    ann.tap("Send result")
    ann.sees("Gin Rummy: Ann won, 105 to 0. Shutout.", "[role=dialog]")
    assert secret not in ann.page.get_by_role("dialog").inner_html()
    with ann.page.expect_download() as download:
        ann.click("Save the picture", "link")
    picture = download.value.path().read_bytes()
    assert (picture[1:4], struct.unpack(">I", picture[16:20])) == (b"PNG", (1080,))
    ann.click("Close")
    expect(ann.control("Send result")).to_be_focused()


def test_an_evening_and_a_head_to_head_go_to_the_share_sheet_as_a_picture_alone(ann):
    ann.play("Ann goes gin", 80)
    ann.context.add_init_script(SHARE_SHEET)
    for page in ("games", "stats"):
        ann.open(ann.home + page).click("Send result…")
        assert ann.page.evaluate("shared") == {"text": None, "type": "image/png", "isInTap": True}
        card = ann.control("Send result…").get_attribute("data-send")
        assert json.loads(card)["sentence"].endswith("Games won: Ann 1, Bob 0.")


def test_only_a_groups_first_game_offers_to_add_a_phone_and_keep_the_link(ann):
    expect(ann.control("Add a phone", "link")).to_be_visible()
    ann.play("Ann goes gin", 80)
    ann.follow("Keep the link")
    ann.sees(ann.home)
    ann.page.go_back()
    ann.sees("Ann wins")
    expect(ann.control("Keep the link", "link")).to_have_count(0)
    ann.tap("Rematch")
    ann.play("Ann goes gin", 5)
    expect(ann.control("Add a phone", "link")).to_have_count(0)


def test_numbers_and_money_look_as_on_the_other_pages(new_player):
    rules = {"target": None, "stake": "12.5"}
    game = {"players": ["Ann", "Bob"], "rules": rules, "opening": {"Ann": 4000}}
    game["rounds"] = [{"outcome": "points", "points": {"Ann": 100}}]
    address = new_player().open_game(game).game
    ann = new_player(locale="es-ES").open(address)
    ann.sees_totals("4.100", 0)
    ann.sees("1.250,00", "#board")
    ann.open(f"{ann.home}settle-up").sees("1.250,00")


def test_a_line_goes_when_an_earlier_game_is_deleted_on_another_phone(new_player, ann):
    first = ann.game
    for rematches in (0, 1, 1):
        ann.tap(*["Rematch"] * rematches)
        ann.play("Bob knocks with 2", 9)
        ann.play("Ann goes gin", 80)
    ann.sees("3 wins in a row")
    new_player().delete_game(first)
    ann.sees("All time 2–0")
    expect(ann.page.locator(".earned")).to_have_count(0)
