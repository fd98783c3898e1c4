import json
import subprocess
from dataclasses import replace

import pytest
from sqlalchemy import update

from scorekeeper.settings import Settings
from scorekeeper.store.database.connection import DAY, now
from scorekeeper.store.models.games import GameRow
from scorekeeper.store.models.groups import GroupRow
from tests.games import CASES
from tests.store.contents import add_season, all_rows
from tests.support.phone import Phone, gin
from tests.support.servers import APP, environment

pytestmark = pytest.mark.both_databases

SHEET = CASES / "spreadsheets/points-per-round.csv"


def exported(command, settings, link):
    return json.loads(command(settings, "export", "--group", link).out)


def test_groups_lists_each_link_with_the_last_to_play_first(
    command, settings, database, phone, other_phone
):
    assert command(settings, "groups").out == "No groups yet. The first game makes one.\n"
    other_phone.start("Cy", "Dee")
    with database.writing() as connection:
        connection.execute(update(GameRow).values(played_at=1000 * (now() + 60)))
    phone.start()
    lines = command(settings, "groups", PUBLIC_URL="https://gin.test/").out.splitlines()
    assert [line.partition("; last played 20")[0] for line in lines] == [
        f"https://gin.test{other_phone.home}  Cy, Dee; 1 game",
        f"https://gin.test{phone.home}  Ann, Bob; 1 game",
    ]


def test_a_closed_host_makes_a_group_by_command(command, sqlite_settings, make_app):
    link = command(sqlite_settings, "groups", "--new", NEW_GROUPS_PER_HOUR=0).link
    phone = Phone(make_app(replace(sqlite_settings, new_groups_per_hour=0)))
    phone.open(link)
    assert phone.start().game["players"] == ["Ann", "Bob"]


def test_the_host_brings_back_a_deleted_group_for_thirty_days(command, settings, database, phone):
    def deleted_days_ago(days):
        phone.open(f"{phone.home}delete")
        phone.press("Delete the whole group")
        with database.writing() as connection:
            connection.execute(update(GroupRow).values(deleted_at=now() - days * DAY))
        assert phone.open(phone.home).status == 404

    phone.start()
    phone.play(gin(0, 10))
    deleted_days_ago(29)
    listed = command(settings, "groups").out
    assert "DELETED" in listed
    assert command(settings, "groups", "--restore", listed.split()[0]).link == phone.home
    assert phone.open(phone.home).totals == [35, 0]
    deleted_days_ago(30)
    assert "No groups" in command(settings, "groups").out
    assert "in the last 30 days" in command(settings, "groups", "--restore", phone.home).refusal


@pytest.mark.parametrize("link", ["", "http://gin.test/"])
def test_what_is_no_link_is_refused_and_makes_no_group(command, sqlite_settings, link):
    for arguments in (
        ["groups", "--restore"],
        ["export", "--group"],
        ["import", SHEET, "--group"],
    ):
        finished = command(sqlite_settings, *arguments, link)
        assert (finished.status, "That is not a group's link." in finished.err) == (1, True)
    assert all_rows(sqlite_settings)["groups"] == []


def test_import_prints_the_link_last_and_adds_nothing_twice(command, settings, phone):
    first = command(settings, "import", SHEET)
    assert first.out.splitlines()[0] == "Imported 2 games."
    assert all(day in phone.open(f"{first.link}games").text for day in ("14 Mar", "21 Mar"))
    again = command(settings, "import", SHEET, "--group", first.out.split()[-1])
    assert again.out.splitlines()[0] == "Imported 0 games. 2 games already here."
    assert again.link == first.link


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "Cannot read"),
        ("", "The file is empty."),
        ('{"format": 1, "games": []}', "no games"),
        ("Ann,Bob\n9,0\n0,x7\n", "Row 3, column B"),
    ],
)
def test_a_refused_file_leaves_no_group(command, sqlite_settings, tmp_path, text, message):
    if text is not None:
        (tmp_path / "scores").write_text(text)
    assert message in command(sqlite_settings, "import", tmp_path / "scores").refusal
    assert all_rows(sqlite_settings)["groups"] == []


def test_an_import_that_fills_the_disk_leaves_no_group(command, sqlite_settings):
    resource = pytest.importorskip("resource")
    finished = subprocess.run(
        [*APP, "demo", "--games", "400"],
        env=environment(sqlite_settings),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (900_000, 900_000)),
        capture_output=True,
        text=True,
    )
    message = "scorekeeper: The server cannot write to its disk, which may be full.\n"
    assert (finished.returncode, finished.stdout, finished.stderr) == (1, "", message)
    assert "No groups" in command(sqlite_settings, "groups").out


def test_import_names_the_options_that_settle_a_question(command, sqlite_settings, tmp_path):
    (sheet := tmp_path / "scores.csv").write_text("Date,Ann,Bob\n1/2/2026,9,5\n,20,12\n,30,15\n")
    asked = command(sqlite_settings, "import", sheet).refusal
    assert "--dates day-first" in asked
    asked = command(sqlite_settings, "import", sheet, "--dates", "day-first").refusal
    assert "--numbers totals" in asked
    assert all_rows(sqlite_settings)["groups"] == []
    for dates, numbers, date, totals in [
        ("day-first", "totals", "2026-02-01", [[30], [15]]),
        ("month-first", "points", "2026-01-02", [[59], [32]]),
    ]:
        command(sqlite_settings, "import", sheet, "--dates", dates, "--numbers", numbers)
        game = max(all_rows(sqlite_settings)["games"], key=lambda row: row.id)
        assert (game.date, game.summary["totals"]) == (date, totals)


def test_an_export_moves_a_group_to_an_empty_install(command, settings, tmp_path):
    secret = add_season(settings)
    text = command(settings, "export").out
    assert (len(json.loads(text)["games"]), secret in text) == (25, False)
    (tmp_path / "games.json").write_text(text, "utf-8")
    command(elsewhere := Settings(tmp_path / "elsewhere"), "import", tmp_path / "games.json")
    assert command(elsewhere, "export").out == text


def test_export_does_not_guess_the_group(command, sqlite_settings):
    assert command(sqlite_settings, "export").refusal == "There is no group to export."
    secrets = [add_season(sqlite_settings, games) for games in (1, 2)]
    assert "Name one with --group LINK" in command(sqlite_settings, "export").refusal
    assert [len(exported(command, sqlite_settings, s)["games"]) for s in secrets] == [1, 2]
    assert "opens no group" in command(sqlite_settings, "export", "--group", "a" * 22).refusal


def test_an_export_that_cannot_be_written_says_so(sqlite_settings, tmp_path):
    add_season(sqlite_settings, games=1)
    (tmp_path / "games.json").touch()
    with (tmp_path / "games.json").open() as unwritable:
        finished = subprocess.run(
            [*APP, "export"],
            env=environment(sqlite_settings) | {"PYTHONUNBUFFERED": ""},
            stdout=unwritable,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert (finished.returncode, finished.stderr) == (1, "scorekeeper: Bad file descriptor.\n")


def test_demo_makes_a_separate_group_that_follows_from_its_seed(command, sqlite_settings):
    links = [command(sqlite_settings, "demo", "--games", 12, "--seed", n).link for n in (1, 1, 2)]
    seasons = [
        [game | {"id": None} for game in exported(command, sqlite_settings, link)["games"]]
        for link in links
    ]
    assert (len(set(links)), len(seasons[0])) == (3, 12)
    assert seasons[0] == seasons[1] != seasons[2]
    assert "--games takes 1 to" in command(sqlite_settings, "demo", "--games", 0).refusal


def test_an_export_is_ascii_so_that_no_shell_garbles_it(command, sqlite_settings, tmp_path):
    (tmp_path / "game.json").write_text('{"players": ["José", "🃏"]}', "utf-8")
    command(sqlite_settings, "import", tmp_path / "game.json")
    text = command(sqlite_settings, "export").out
    assert (text.isascii(), json.loads(text)["games"][0]["players"]) == (True, ["José", "🃏"])
