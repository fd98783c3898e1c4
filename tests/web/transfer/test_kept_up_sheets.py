"""People keep up their sheet for a while, and import it again."""

import pytest

from tests.support.phone import gin
from tests.web.transfer.test_nothing_doubled import SHEET, accept, bring, games

pytestmark = pytest.mark.both_databases

ROUNDS = "Date,Ann,Bob\n2026-03-01,60,0\n,0,12\n,45,0\n2026-03-08,0,30\n"


def points(phone):
    return [[round_["points"] for round_ in game["rounds"]] for game in games(phone)]


def add_note(phone):
    """To the latest game."""
    phone.open(f"{phone.home}games/{games(phone)[-1]['id']}")
    phone.set(note="Her birthday")


@pytest.mark.parametrize("heading", ["Date,Ann,Bob", "Date,Bob,Ann"])
def test_finishing_the_last_game_and_correcting_a_score_updates_both(phone, heading):
    bring(phone, ROUNDS, stake="0.05")
    rows = [row.split(",") for row in (ROUNDS.replace("12", "21") + ",0,75").split()[1:]]
    if heading.endswith("Ann"):
        rows = [[date, bob, ann] for date, ann, bob in rows]
    grown = "\n".join([heading, *map(",".join, rows)])
    preview = phone.upload(grown.encode()).text
    assert "1 game has more rounds" in preview and "1 game was corrected" in preview
    assert "2 games brought up to date." in accept(phone).text
    assert points(phone) == [[{"Ann": 60}, {"Bob": 21}, {"Ann": 45}], [{"Bob": 30}, {"Bob": 75}]]
    assert [game["rules"]["stake"] for game in games(phone)] == ["0.05"] * 2
    assert "nothing new" in phone.upload(grown.encode()).text


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ROUNDS + ",0,75", ROUNDS),
        (SHEET, SHEET.replace("31,117", "117,31")),
        (ROUNDS, ROUNDS.replace("0,30", "0,33") + ",0,75"),
        ("Ann,Bob\n60,0\n0,30\n45,0\n0,30", "Ann,Bob\n60,0\n0,33\n45,0\n0,30\n0,75"),
        ("Date,Ann,Bob\n2026-03-04,104,20", "Date,Ann,Bob\n2026-04-03,104,20"),
    ],
    ids=["older copy", "sides swapped", "no round left", "undated", "next month"],
)
def test_a_game_that_may_be_one_here_is_neither_doubled_nor_overwritten_unasked(
    phone, first, second
):
    bring(phone, first)
    assert "This game has two versions" in phone.upload(second.encode()).text


@pytest.mark.parametrize(
    ("older", "newer"), [(SHEET, SHEET.replace("31,117", "37,117")), (ROUNDS, ROUNDS + ",0,75")]
)
def test_an_older_copy_of_the_sheet_is_asked_about_and_undoes_nothing_by_default(
    phone, older, newer
):
    bring(phone, older)
    first = points(phone)
    bring(phone, newer)
    corrected = points(phone)
    assert "This game has two versions" in phone.upload(older.encode()).text
    accept(phone)
    assert points(phone) == corrected != first


def test_a_copy_of_the_sheet_without_dates_erases_none(phone):
    bring(phone, SHEET)
    bring(phone, "Ann,Bob\n104,20\n31,117")
    assert [game["date"] for game in games(phone)] == ["2026-03-01", "2026-03-08"]


def test_a_game_that_a_correction_has_swallowed_is_named(phone):
    sheet = "Date,Ann,Bob\n2026-03-01,60,0\n,0,12\n,45,0\n,0,30\n,0,50\n,0,25"
    bring(phone, sheet)
    assert (
        "no longer has, and that stay: 1." in phone.upload(sheet.replace("45", "35").encode()).text
    )


def test_a_corrected_final_score_and_a_corrected_date_are_taken(phone):
    bring(phone, SHEET + "2026-03-15,100,5\n2026-03-22,7,101")
    phone.upload(
        b"Date,Ann,Bob\n2026-03-01,104,29\n2026-03-09,31,117\n2026-03-15,100,5\n2026-03-22,7,101"
    )
    accept(phone)
    assert [game["date"][-2:] for game in games(phone)] == ["01", "09", "15", "22"]
    assert points(phone)[0] == [{"Ann": 104, "Bob": 29}]


@pytest.mark.parametrize(("answer", "bobs"), [("both", [20, 29]), ("here", [20]), ("file", [29])])
def test_a_game_that_is_only_somewhat_alike_is_asked_about_once(phone, answer, bobs):
    bring(phone, "Date,Ann,Bob\n2026-03-01,104,20")
    other = b"Date,Ann,Bob\n2026-03-01,104,29"
    assert "This game has two versions" in phone.upload(other).text
    accept(phone, {"game-0": answer})
    assert [rounds[0]["Bob"] for rounds in points(phone)] == bobs
    assert "nothing new" in phone.upload(other).text


def test_a_game_that_was_played_on_here_is_not_overwritten_unasked(phone):
    bring(phone, ROUNDS)
    phone.open(f"{phone.home}games/{games(phone)[-1]['id']}")
    phone.play(gin(0, 5))
    assert "This game has two versions" in phone.upload((ROUNDS + ",0,75").encode()).text


def test_redoing_an_import_with_the_other_order_of_dates_moves_the_game_that_stayed(phone):
    sheet = b"Date,Ann,Bob\n1/2/2026,104,20\n3/4/2026,31,117"
    phone.upload(sheet)
    phone.press("1/2/2026 is 1 February")
    done = accept(phone)
    add_note(phone)
    phone.open(done.url)
    phone.press("Undo import")
    phone.press("Undo import")
    phone.upload(sheet)
    phone.press("1/2/2026 is 2 January")
    accept(phone)
    found = [(game["date"], game.get("note", "")) for game in games(phone)]
    assert found == [("2026-01-02", ""), ("2026-03-04", "Her birthday")]


def test_a_game_that_was_scored_in_the_app_and_on_the_sheet_counts_once(phone):
    phone.start()
    phone.play(gin(0, 80))
    (played,) = games(phone)
    assert "nothing new" in phone.upload(f"Date,Bob,Ann\n{played['date']},0,105".encode()).text


def test_undo_import_takes_its_players_too_and_frees_their_names(phone):
    phone.start("Cy", "Dee")
    bring(phone, SHEET)
    phone.press("Undo import")
    phone.press("Undo import")
    listed = phone.open(f"{phone.home}players")
    assert "Cy" in listed.text and "Ann" not in listed.text
    phone.follow("Cy")
    assert "Ann" in phone.press("Save", {"name": "Ann"}).text


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2026-03-01,104,20", "2026-04-01,104,20"),
        ("2026-03-01,1,0\n2026-03-02,0,1", "2026-04-01,1,0\n2026-04-02,0,1"),
        ("2026-03-01,1,0\n2026-03-02,0,1", "2026-03-02,0,1\n2026-04-01,1,0"),
    ],
)
def test_a_later_game_that_ends_alike_is_another_game(phone, first, second):
    for rows in (first, second):
        bring(phone, f"Date,Ann,Bob\n{rows}")
    assert len(games(phone)) == len({*first.split(), *second.split()})


NAMED = {"tabs-0-columns-1-player": "Margaret", "tabs-0-columns-2-player": "Jonathan"}


@pytest.mark.parametrize("named_again", [NAMED, {}], ids=["named again", "as written"])
def test_a_sheet_whose_columns_were_given_names_is_known_again(phone, named_again):
    bring(phone, SHEET, **NAMED)
    bring(phone, SHEET + "2026-03-15,100,5", **named_again)
    assert [game["players"] for game in games(phone)] == [["Margaret", "Jonathan"]] * 3


def test_the_same_headings_under_other_names_are_other_games(phone):
    bring(phone, SHEET, **NAMED)
    bring(phone, SHEET, **NAMED | {"tabs-0-columns-2-player": "Christine"})
    assert [game["players"][1] for game in games(phone)].count("Christine") == 2


def test_a_lowered_count_of_wins_names_the_game_that_stays(phone):
    sheet = "Date,Ann wins,Bob wins\n2026-03-01,2,1\n2026-03-08,3,0"
    bring(phone, sheet)
    lowered = sheet.replace("3,0", "2,0")
    assert "no longer has, and that stay: 1." in phone.upload(lowered.encode()).text


def test_undo_import_says_that_its_corrections_stay(phone):
    assert "already here stays" not in bring(phone, ROUNDS).text + phone.press("Undo import").text
    phone.upload((ROUNDS + ",0,75\n2026-03-15,5,0").encode())
    accept(phone)
    assert "already here stays" in phone.press("Undo import").text
