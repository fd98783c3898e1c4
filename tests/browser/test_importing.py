"""Untidy sheets, brought in on a phone."""

import json

from tests.files import test_accounting, test_doubts
from tests.files.sheets import dates, read, totals
from tests.games import CASES

UNTIDY = CASES / "untidy-sheets"
EXPECTED = json.loads((UNTIDY / "expected.json").read_text("utf-8"))


def upload(player, name, folder=UNTIDY):
    player.open("/new").unfold("More tools").click("Import old scores")
    player.page.get_by_label("File").set_input_files(folder / name)
    player.click("Preview")


def answer_questions(player, answers):
    page = player.page
    while page.title().startswith("One question"):
        with page.expect_navigation():
            if offered := [v for v in answers.values() if page.locator(f"[value$='={v}']").count()]:
                page.locator(f"[value$='={offered[0]}']").click()
            elif page.locator(".question", has_text="What is column").count():
                player.click("Leave it out …")
            else:
                for letter, name in zip("AB", answers["--players"].split(","), strict=True):
                    page.get_by_label(f"The player in column {letter}").fill(name)
                page.keyboard.press("Enter")


def imported_games(player):
    player.click("Import …")
    player.sees("Imported")
    exported = player.page.evaluate("fetch('../export.json').then(reply => reply.text())")
    reading = read(exported.encode())
    return [list(game) for game in zip(dates(reading), totals(reading), strict=True)]


def test_each_untidy_sheet_comes_in_right(new_player):
    player = new_player()
    for name, case in EXPECTED.items():
        upload(player, name)
        options = case.get("answers", [])
        answer_questions(player, dict(zip(options[::2], options[1::2], strict=True)))
        assert not player.scrolls_sideways(), name
        assert imported_games(player) == sorted(case["games"], key=lambda game: game[0] or ""), name


def test_a_plan_is_corrected_and_the_import_undone_without_script(new_player):
    player = new_player(java_script_enabled=False)
    upload(player, "total-rows.csv")
    player.page.get_by_label("What ends a game").select_option(label="Nothing: it is one game")
    player.page.get_by_label("The player in column B").fill("Margaret")
    player.click("Update the preview")
    player.sees("Games: 1 · Wins: 1 · Points: 208")
    player.click("Import 1 game")
    player.click("Undo import")
    player.sees("Bob, Margaret")
    player.click("Undo import")
    player.sees("Its games are in the bin.")


def test_each_doubtful_sheet_comes_in_right_or_names_its_doubt(new_player):
    player = new_player()
    for name, case in test_doubts.EXPECTED.items():
        upload(player, name, test_doubts.DOUBTFUL)
        assert not player.scrolls_sideways(), name
        if name in test_doubts.STOPS:
            player.sees(test_doubts.STOPS[name])
            assert not player.control("Import …").count()
        else:
            assert imported_games(player) == case["games"], name


def test_an_answer_about_a_doubtful_row_holds_until_the_import(new_player, tmp_path):
    (tmp_path / "trip.csv").write_text("At,Ann,Bob\n,104,61\nBest Western,48,113\n,101,7")
    player = new_player()
    upload(player, "trip.csv", tmp_path)
    player.click("Scores, like the others …")
    assert len(imported_games(player)) == 3


def test_each_unaccounted_sheet_comes_in_right_or_stops_well(new_player):
    player = new_player()
    for name, case in test_accounting.EXPECTED.items():
        upload(player, name, test_accounting.UNACCOUNTED)
        assert not player.scrolls_sideways(), name
        if name in test_accounting.STOPS:
            player.sees(test_accounting.STOPS[name][0])
            assert not player.control("Import …").count()
        else:
            found = imported_games(player)
            assert test_accounting.in_order(found, case) == test_accounting.in_order(
                case["games"], case
            )


def test_a_question_marks_its_cells_and_earlier_answers_hold(new_player, tmp_path):
    rounds = "21,,2\n,33,7\n46,,4\n,8,4\n39,,9\n175,50,3"
    (tmp_path / "pad.csv").write_text(f"Ines,Tom,Wine\n{rounds}")
    player = new_player()
    upload(player, "pad.csv", tmp_path)
    player.click("Leave it out One more question follows.")
    assert player.page.locator("mark").all_inner_texts() == ["175", "50", "3"]
    player.click("Leave it out 1 game: Ines 106, Tom 41.")
    assert imported_games(player) == [[None, {"Ines": 106, "Tom": 41}]]
