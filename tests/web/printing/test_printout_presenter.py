import pytest

from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.rounds import Deal, Draw, GoOut, Tables, Upcard
from scorekeeper.gin.sheet import score_game
from scorekeeper.web.common.templating import unbroken
from scorekeeper.web.printing.pad_presenter import empty_rows
from scorekeeper.web.printing.printout_presenter import describe_series, present_game
from tests.games import LONG_NAMES, game_of_length

NAMES = ("Margaret", "Walter", "Christopher", "Christine")


def printout(game):
    return present_game(score_game(game), date="", note="", abandoned=False)


def cells(row):
    sides = [cell for side in row.sides for cell in side.figures + side.totals]
    return "|".join([row.words, *row.extras, *sides])


@pytest.mark.parametrize(("played", "empty"), [(0, 25), (3, 22), (25, 0), (26, 10)])
def test_an_unfinished_game_has_rows_for_a_pencil(played, empty):
    assert empty_rows(score_game(Game(NAMES[:2], rounds=(Draw(),) * played))) == empty


def test_a_short_game_has_larger_type_and_its_chart():
    short, long = (printout(game_of_length("standard", rounds, NAMES)) for rounds in (6, 25))
    assert short.size >= long.size >= 10
    assert (len(short.charts), len(long.charts)) == (1, 0)


def test_names_that_no_type_would_fit_get_letters_and_a_key():
    assert printout(game_of_length("partnership with all", 25, NAMES)).key == []
    lettered = printout(game_of_length("penalty for four", 5, LONG_NAMES))
    assert lettered.key == list(zip("ABCD", LONG_NAMES, strict=True))
    assert lettered.pad.names == [["A"], ["B"], ["C"], ["D"]]


def test_a_captains_row_says_who_played_with_the_upcard_and_extra_boxes():
    rules = make_rules({"preset": "captains", "oklahoma": True, "gin_boxes": 2})
    gin = GoOut(0, {0: 0, 2: 12}, upcard=Upcard(7, spade=True))
    row = printout(Game(NAMES, rules, (gin,))).pad.rows[0]
    assert cells(row) == "Margaret went gin (v Christopher)|7♠|+2|0|+74|74|12||0"


def test_partners_have_a_count_each_and_a_waiting_table_is_written_in():
    first, second = GoOut(0, {0: 3, 2: 20}), GoOut(3, {1: 9, 3: 4})
    rules, waiting = make_rules({"preset": "partnership"}), Deal(finished={0: first})
    rows = printout(Game(NAMES, rules, (Tables((first, second)),), deal=waiting)).pad.rows
    assert cells(rows[0]) == "Margaret knocked; Christine knocked|3|9|+12|12|20|4||0"
    assert cells(rows[1]) == "Margaret went out|3||||20|||"


@pytest.mark.parametrize(
    ("wins", "told"),
    [([1, 0], []), ([9, 12], ["Walter leads 12 games to 9."]), ([1, 1], ["Each has won 1 game."])],
)
def test_the_series_is_told_from_its_second_game(wins, told):
    assert describe_series(Game(NAMES[:2]).way, wins) == told


def test_a_name_is_kept_whole_and_stays_text():
    marked = unbroken("<b> & Ann Lee won.", ["Ann", "Ann Lee", "<b>"])
    whole = '<span class="whole" translate="no">{}</span>'
    assert marked == f"{whole.format('&lt;b&gt;')} &amp; {whole.format('Ann Lee')} won."
