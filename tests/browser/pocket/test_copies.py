"""Save a copy and Open a copy. tests/copies has the rule that they follow."""

import json

import pytest
from playwright.sync_api import expect

from scorekeeper.codec.records import Record
from tests.games import WAYS, generated_game
from tests.support.phone import knock
from tests.support.pocket_player import DAY, sheets_in
from tests.support.servers import ROOT

SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  if (window.refusal) throw new DOMException("No", window.refusal);
  window.shared = await files[0].text();
};
Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
"""
NO_COPY_YET = "No copy has been saved yet."


def imported(phone, file):
    """The server's export afterwards."""
    page = phone.upload(file, "copy.json")
    if any(button.text.startswith("Import") for button in page.root.all("button")):
        phone.confirm_import()
    return phone.client.get(f"{phone.home}export.json").data


def test_games_go_to_a_server_and_back_with_the_same_sheets(margaret, new_pocket, phone):
    margaret.play("Margaret goes gin", 80)
    margaret.open_copy([Record(generated_game(way, 1), None, DAY, way) for way in WAYS])
    copy = margaret.save_copy()
    assert len(sheets_in(copy)) == len(WAYS) + 1
    for _ in range(2):
        export = imported(phone, copy)
        assert sheets_in(export) == sheets_in(copy)
    assert "nothing new. 17 games are the same here." in margaret.open_copy(export)
    other = new_pocket()
    assert "17 new games" in other.open_copy(export)
    assert "nothing new. 17 games are the same here." in other.open_copy(copy)
    assert sheets_in(other.save_copy()) == sheets_in(copy)


def test_a_later_copy_is_listed_and_taken_and_an_earlier_one_changes_nothing(
    margaret, new_pocket, phone
):
    game, other = margaret.page.url.partition("#")[2], new_pocket()
    for count in (23, 24, 25):
        margaret.play("Margaret knocks with 6", count)
    early = margaret.save_copy()
    imported(phone, early)
    other.open_copy(early)
    other.go_to(game).sees_totals(17 + 18 + 19, 0)
    margaret.go_to(game).tap("Undo")
    margaret.click("Edit round 1")
    margaret.tap("Jonathan had 23", "9", "Save…")
    margaret.play("Jonathan goes gin", 90)
    margaret.go_to(f"{game}/details").fill(note="At the cabin", date="2025-01-01")
    margaret.click("Save date and note")
    margaret.go_to(f"{game}/rules").fill_rules(gin_bonus=20)
    margaret.click("Save and rescore")
    late = margaret.save_copy()

    news = "Margaret 54, Jonathan 0 is now Margaret 21, Jonathan 110. The house rules have changed."
    assert news in phone.upload(late, "copy.json").text
    assert news in other.preview_copy(late)
    other.click("Leave everything as it is")
    assert sheets_in(other.save_copy()) == sheets_in(early)
    for copy in (late, early, late):
        assert sheets_in(imported(phone, copy)) == sheets_in(late)
        other.open_copy(copy)
        other.go_to(game).sees_totals(110, 21)


def test_two_versions_are_asked_about(margaret, new_pocket):
    game, other = margaret.page.url.partition("#")[2], new_pocket()
    margaret.play("Margaret knocks with 6", 23)
    other.open_copy(margaret.save_copy())
    margaret.go_to(game).play("Margaret goes gin", 5)
    other.go_to(game).play("Jonathan goes gin", 9)
    said = other.preview_copy(margaret.save_copy())
    assert "Here: Margaret 17, Jonathan 34" in said and "In the file: Margaret 47" in said
    other.page.get_by_label("Keep only the file's").check()
    other.take_copy()
    other.go_to(game).sees_totals(47, 0)


def test_a_copy_undoes_nothing_that_a_server_changed_after_its_export(new_pocket, phone):
    phone.start()
    phone.play(knock(0, 6, 23), knock(1, 2, 9), knock(0, 3, 40))
    player = new_pocket()
    player.open_copy(phone.client.get(f"{phone.home}export.json").data)
    phone.open(phone.game)
    phone.press("Undo")
    phone.correct(2, knock(0, 5, 30))
    before = phone.client.get(f"{phone.home}export.json").data
    assert phone.open(phone.game).totals == [17 + 25, 0]
    assert sheets_in(imported(phone, player.save_copy())) == sheets_in(before)


def test_what_a_servers_export_holds_besides_games_is_named(new_pocket):
    said = new_pocket().open_copy((ROOT / "tests/formats/2/export.json").read_bytes())
    assert "18 new games" in said and "Games won on paper" in said
    assert "shows: club nights" in said and "payments" in said


def test_games_won_before_the_app_count_in_the_head_to_head(margaret):
    margaret.play("Margaret goes gin", 80)
    margaret.open_copy(b'{"games": [], "earlier_records": [{"jonathan": 30, "Margaret": 41}]}')
    margaret.go_to("games").sees("42 – 30")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_an_editor_saved_it(new_pocket, encoding):
    player = new_pocket()
    player.open_copy('{"players": ["Zoë", "José"],\r\n"note": "Café"}'.encode(encoding))
    (game,) = json.loads(player.save_copy())["games"]
    assert (game["players"], game["note"]) == (["Zoë", "José"], "Café")


def test_a_wrong_or_damaged_file_changes_nothing(margaret):
    margaret.play("Margaret goes gin", 80)
    copy = margaret.save_copy()
    (game,) = json.loads(copy)["games"]
    sound = game | {"id": None}
    impossible = sound | {"rounds": [{"outcome": "gin", "by": "Margaret", "deadwood": {}}]}
    for file, cause in [
        (copy[:-20], "This is not a game file, or it is damaged."),
        ((ROOT / "tests/formats/2/export.xlsx").read_bytes(), "This is not a game file"),
        (b'{"games": [{"name": "Chess"}]}', "This is not a game file"),
        (b'{"format": 9, "games": []}', "from a newer version"),
        (json.dumps([sound, impossible]).encode(), "Game 2: Round 1 cannot have been played"),
        (json.dumps([sound | {"date": {"toString": 1}}]).encode(), "“date” is missing or damaged."),
    ]:
        said = margaret.preview_copy(file)
        assert cause in said and "Nothing was changed." in said
    assert sheets_in(margaret.save_copy()) == sheets_in(copy)


def test_a_download_counts_only_once_a_person_says_that_it_arrived(margaret):
    margaret.play("Margaret goes gin", 80)
    for answer, said in (("No", NO_COPY_YET), ("Yes", "The last copy was saved on")):
        with margaret.go_to("more").page.expect_download():
            margaret.click("Save a copy")
        margaret.page.get_by_role("button", name=answer, exact=True).click()
        margaret.sees(said)


def test_the_share_sheet_is_used_and_one_that_keeps_refusing_gives_way(new_pocket):
    player = new_pocket(SHARE_SHEET)
    player.name_players("Margaret", "Jonathan")
    player.play("Margaret goes gin", 80)
    player.go_to("more").page.evaluate("window.refusal = 'NotAllowedError'")
    player.click("Save a copy")
    player.sees("Tap Save a copy once more.")
    with player.page.expect_download():
        player.click("Save a copy")
    player.page.evaluate("window.refusal = 'AbortError'")
    player.click("Save a copy")
    player.sees(NO_COPY_YET)
    player.page.evaluate("window.refusal = ''")
    player.click("Save a copy")
    expect(player.page.get_by_text(NO_COPY_YET)).to_be_hidden()
    assert len(json.loads(player.page.evaluate("window.shared"))["games"]) == 1
