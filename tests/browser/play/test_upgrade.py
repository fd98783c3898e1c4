"""What a new release does to a page that is open, and to what waits on it."""

import io
import json
import shutil
import subprocess
import sys
import tarfile

import pytest
from playwright.sync_api import expect

from scorekeeper.settings import Settings
from tests.support.outages import stored_games
from tests.support.servers import APP, ROOT, Server, run_command, wait_until

RELEASE_1 = "b28997fdbf34a23ddd90cfc036208f84d7598cfd"
RELEASE_2 = "9f6978c8932faa696bf012f7a1f53eb8f9214640"


@pytest.fixture
def own_server(request, tmp_path):
    """An earlier release, from the repository's history, if a test asks for one."""
    command = APP
    for release in {"release_1", "release_2"}.intersection(request.fixturenames):
        command = (sys.executable, str(request.getfixturevalue(release) / "app.py"))
    with Server(Settings(tmp_path / "data"), command) as server:
        yield server


@pytest.fixture(scope="session")
def release_1(tmp_path_factory):
    return check_out(RELEASE_1, tmp_path_factory.mktemp("release-1"))


@pytest.fixture(scope="session")
def release_2(tmp_path_factory):
    return check_out(RELEASE_2, tmp_path_factory.mktemp("release-2"))


def check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


@pytest.mark.parametrize("host", ["gin.test", "localhost"])
def test_a_new_release_reaches_an_open_page_and_keeps_what_waits(
    own_server, new_player, tmp_path, host
):
    ann = new_player(host).start()
    for name in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / name, tmp_path / name)
    with (tmp_path / "static/play/screen.js").open("a") as script:
        script.write("window.upgraded = true;\n")
    ann.waits_for_offline_copy()
    own_server.kill()
    ann.enter("Ann goes gin", 5)
    ann.tap("Bob knocks with 2", "1")

    own_server.command = (sys.executable, shutil.copy(ROOT / "app.py", tmp_path))
    with ann.page.expect_event("load"):
        own_server.start()
    assert ann.page.evaluate("window.upgraded")
    ann.tap("2", "Save: Bob +10 knock")
    ann.sees_rounds(2)

    home = ann.home
    own_server.kill()
    ann.open_tab()
    ann.open(home).sees_totals(30, 10)
    assert ann.page.evaluate("window.upgraded")


@pytest.mark.slow
@pytest.mark.parametrize("host", ["gin.test", "localhost"])
def test_a_page_of_release_1_delivers_its_rounds(release_1, own_server, new_player, host):
    ann = new_player(host).start_by_form()
    own_server.kill()
    ann.enter("Ann knocks with 6", 23)
    ann.enter("Bob goes gin", 5)
    own_server.command = APP
    own_server.start()
    ann.sees_rounds(2)
    ann.sees_totals(17, 30)


@pytest.mark.parametrize("is_open", [True, False], ids=["open", "cached"])
@pytest.mark.parametrize("host", ["gin.test", "localhost"])
def test_a_screen_of_release_2_delivers_its_changes(
    release_2, own_server, new_player, host, is_open
):
    ann = new_player(host).start()
    home = ann.home
    ann.play("Ann knocks with 6", 23)
    ann.waits_for_offline_copy()
    # Only the new screen asks for revisions.
    asked = []
    ann.context.on("request", lambda request: asked.append(request.url))
    own_server.kill()
    ann.enter("Ann goes gin", 80)
    ann.tap("Rematch")
    ann.enter("Bob goes gin", 5)
    if not is_open:
        ann.page.close()
    own_server.command = APP
    own_server.start()
    if not is_open:
        ann.open_tab()
        ann.open(home)
    ann.sees_rounds(1)
    assert sorted(len(game["rounds"]) for game in stored_games(own_server, ann)) == [1, 2]
    wait_until(
        lambda: (
            ann.page.locator("#screen[data-kept]").count()
            and any("/revisions" in url for url in asked)
        )
    )
    ann.play("Ann goes gin", 7)
    ann.sees_totals(32, 30)


def test_rounds_that_release_1_left_on_a_closed_tab_are_delivered_or_asked_about(ann):
    ann.play("Ann goes gin", 5)
    gin = {"outcome": "gin", "by": 1, "deadwood": {"0": 9, "1": 0}}
    outbox = [
        {"key": "kfirst", "after": "", "position": 1, "table": 0, "round": gin},
        {"key": "ksecond", "after": "kfirst", "position": 2, "table": 0, "round": gin},
    ]
    name = f"outbox:{ann.game[-16:]}"
    ann.page.evaluate(
        "([name, text]) => localStorage.setItem(name, text)", [name, json.dumps(outbox)]
    )
    ann.page.reload()
    ann.sees("Round 1 was already entered.")
    ann.tap("Add mine as round 2")
    ann.sees_rounds(3)
    ann.sees_totals(30, 68)
    expect(ann.page.locator(".question")).to_have_count(0)


@pytest.mark.parametrize("number", [2, 3])
def test_what_waits_on_a_phone_of_a_released_format_is_delivered(own_server, new_player, number):
    released = ROOT / f"tests/formats/{number}"
    own_server.kill()
    run_command(own_server.settings, "restore", released / "backup.sqlite3").check_returncode()
    own_server.start()
    ann = new_player().open("/health")
    storage = json.loads((released / "phone-storage.json").read_bytes())
    ann.page.evaluate("storage => { Object.assign(localStorage, storage); }", storage)
    ann.open((released / "game-path.txt").read_text().strip())
    ann.sees_totals(32, 37)
    ann.sees_all_saved()
    games = stored_games(own_server, ann)
    (old,) = (game for game in games if game["id"] == ann.game[-16:])
    (new,) = (game for game in games if game["players"] == ["Eleanor", "José"])
    assert old["rounds"][-1]["deadwood"] == {"Ann": 2, "Bob": 12}
    assert [len(old["rounds"]), len(new["rounds"])] == [3, 1]
