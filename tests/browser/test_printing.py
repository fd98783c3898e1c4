import datetime
import re
import shutil
import unicodedata
from subprocess import check_output

import pytest

from scorekeeper.codec.records import Record
from scorekeeper.files.demo import demo_season
from scorekeeper.gin.sheet import score_game
from scorekeeper.wording.rule_choices import WAY_CHOICES
from tests.games import LONG_NAMES, WAYS, game_of_length

DATE = datetime.date(2026, 3, 1)
PAPERS = ("A4", "Letter")


def open_printout(player, game):
    (address,) = player.import_games([Record(game, date=DATE, note="At the lake")])
    secret = player.home.split("/")[2]
    player.open(f"{address}/print")
    return secret


def texts(pdf):
    return [page.extract_text() for page in pdf.pages]


def all_of(pdf):
    """The text, and every object that could hold a link."""
    objects = [str(pdf.get_object(number)) for number in range(1, pdf.trailer["/Size"])]
    return "".join(texts(pdf) + objects)


@pytest.mark.parametrize("way", [way for way in WAYS if way != "tally"])
def test_25_rounds_and_the_tally_fit_one_page(new_player, way):
    ann, game = new_player(), game_of_length(way, 25, LONG_NAMES)
    open_printout(ann, game)
    for paper in PAPERS:
        (text,) = texts(ann.printout(paper))
        assert all(part in text for part in ("1 March 2026", " won", "At the lake"))
        by_side = zip(*(tally.totals for tally in score_game(game).tallies), strict=True)
        finals = [f"{total:,}" for totals in by_side for total in totals]
        assert " ".join(["Final tally", *finals]).replace("-", "−") in text


def test_a_long_game_repeats_the_header_and_splits_no_row(new_player):
    ann = new_player()
    open_printout(ann, game_of_length("standard", 90))
    pages = texts(ann.printout())
    assert len(pages) > 2
    assert all("Deadwood Points Total" in page for page in pages)
    rows = [re.findall(r"^(\d+) [A-Za-z].* [\d,]+$", page, re.MULTILINE) for page in pages]
    assert [int(number) for page in rows for number in page] == list(range(1, 91))


@pytest.mark.parametrize("name", ["Peña Ωμέγα", "王小明"])
def test_an_unfinished_game_has_empty_rows_and_names_in_any_script(new_player, name):
    if name == "王小明" and shutil.which("fc-list") and not check_output(["fc-list", ":lang=zh"]):
        pytest.skip("needs a font with Chinese")
    ann = new_player()
    open_printout(ann, game_of_length("standard", 3, (name, "Bob"), finished=False))
    (text,) = texts(ann.printout())
    assert f"{name} v Bob" in unicodedata.normalize("NFKC", text)
    assert "\n24\n25\n" in text


def test_dark_mode_prints_black_on_white_with_no_navigation(new_player):
    ann = new_player(color_scheme="dark")
    open_printout(ann, game_of_length("standard", 6))
    ann.page.emulate_media(media="print")
    colours = "(part) => [getComputedStyle(part).color, getComputedStyle(part).backgroundColor]"
    assert ann.page.locator("body").evaluate(colours) == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    assert ann.page.locator("a:visible, button:visible").count() == 0


def test_the_groups_link_reaches_no_paper(new_player):
    ann = new_player()
    game, *_ = ann.import_games(demo_season(12, 1, DATE).records)
    home = ann.home
    secret = home.split("/")[2]
    printouts = [f"{game}/print", f"{home}print/games", f"{home}print/stats"]
    # People also use the browser's own Print on any page.
    others = [game, f"{game}/sheet", f"{game}/share", f"{home}games", f"{home}stats"]
    for path in printouts + others:
        printed = all_of(ann.open(path).printout())
        assert secret[:8] not in printed, path
        if path in printouts:
            assert "gin.test" in printed, "the browser's footer is in the test"


def test_a_filtered_list_prints_with_its_standings(new_player):
    ann = new_player()
    records = demo_season(30, 1, DATE).records
    ann.import_games(records)
    ann.open(f"{ann.home}games?way=hollywood").follow("Print…")
    text = "".join(texts(ann.printout()))
    assert "Ranking" in text
    assert f"{sum(record.game.rules.hollywood for record in records)} games" in text


@pytest.mark.parametrize("way", WAY_CHOICES)
def test_a_blank_sheet_needs_no_group_and_fits_one_page(new_player, way):
    ann = new_player().open(f"/print/blank?way={way}&name0=Zoë")
    for paper in PAPERS:
        (text,) = texts(ann.printout(paper))
        assert "Zoë" in text
        assert "An ace counts 1" in text


def test_a_printout_leads_back_without_the_browsers_own_back(new_player):
    ann = new_player()
    ann.import_games(demo_season(12, 1, DATE).records)
    ann.open(f"{ann.home}print/games?way=hollywood")
    ann.page.mouse.wheel(0, 5000)
    ann.follow("Back")
    ann.page.wait_for_url("**/g/*/games?way=hollywood")


def test_the_link_stays_off_printouts_where_styles_cannot_set_the_margins(new_player):
    ann = new_player(bypass_csp=True)
    game, *_ = ann.import_games(demo_season(3, 1, DATE).records)
    home = ann.home
    evening = ann.open(f"{game}/print").page.url.replace("/games/", "/evenings/")
    for path in (f"{game}/print", evening, f"{home}print/games"):
        ann.open(path).page.add_style_tag(content="@page { margin: 20mm !important; }")
        printed = all_of(ann.printout())
        assert "gin.test" in printed, "the browser's footer is in the test"
        assert home.split("/")[2][:8] not in printed, path
