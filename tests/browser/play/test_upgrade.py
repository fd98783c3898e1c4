"""What a new release does to a page that is open, and to what waits on it."""

import json
import shutil
import sys

import pytest
from playwright.sync_api import expect

from scorekeeper.settings import Settings
from scorekeeper.web.common import assets
from tests.support.outages import stored_games
from tests.support.phone import gin
from tests.support.releases import command_of
from tests.support.servers import APP, ROOT, Server, run_command

ANNS_GIN, BOBS_GIN = gin(0, 5), gin(1, 9)


@pytest.fixture
def own_server(request, tmp_path):
    """The `release` that a test names, from the repository's history, or else this one."""
    command = APP
    if "release" in request.fixturenames:
        command = command_of(request.getfixturevalue("release"), tmp_path / "release")
    with Server(Settings(tmp_path / "data"), command) as server:
        yield server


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


@pytest.mark.parametrize("host", ["gin.test", "localhost"])
@pytest.mark.parametrize("release", [1])
def test_a_page_of_release_1_delivers_its_rounds_once_its_link_is_opened(
    release, own_server, new_player, host
):
    ann = new_player(host).start_by_form()
    home = ann.home
    own_server.kill()
    ann.enter("Ann knocks with 6", 23)
    ann.enter("Bob goes gin", 5)
    own_server.command = APP
    own_server.start()
    ann.sees("There is no page at this address.")
    ann.page.on("dialog", lambda dialog: dialog.accept())
    ann.open(home).sees_totals(17, 30)
    ann.sees_rounds(2)
    assert [len(game["rounds"]) for game in stored_games(own_server, ann)] == [2]


@pytest.mark.parametrize(
    ("release", "host", "is_open"),
    [
        (2, "gin.test", False),
        (2, "localhost", True),
        (3, "gin.test", True),
        (3, "localhost", False),
    ],
)
def test_an_earlier_screen_takes_up_this_one_and_delivers_its_changes(
    release, own_server, new_player, host, is_open
):
    ann = new_player(host).start()
    home = ann.home
    ann.play("Ann knocks with 6", 23)
    ann.waits_for_offline_copy()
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
    # The reload comes first, since a page that is still loading shows nothing as unsaved.
    expect(ann.page.locator(f"#screen[data-release='{assets.release()}']")).to_have_count(1)
    ann.sees_rounds(1)
    assert sorted(len(game["rounds"]) for game in stored_games(own_server, ann)) == [1, 2]
    ann.play("Ann goes gin", 7)
    ann.sees_totals(32, 30)


def leave_outbox(player, *entries):
    """As release 1 left it on a closed tab. The game's address is then opened."""
    game = player.game
    stored = {f"outbox:{game[-16:]}": json.dumps(entries)}
    player.open("/health").page.evaluate("(all) => { Object.assign(localStorage, all); }", stored)
    player.open(game)


def entry(key, position, after="", table=0, **parts):
    return {"key": key, "after": after, "position": position, "table": table, **parts}


def test_an_outbox_that_meets_another_phones_round_is_asked_about(ann):
    ann.play("Ann goes gin", 5)
    leave_outbox(ann, entry("kone", 1, round=BOBS_GIN), entry("ktwo", 2, "kone", round=BOBS_GIN))
    ann.tap("Combine…")
    ann.sees_rounds(3)
    ann.sees_totals(30, 68)


def test_an_outbox_keeps_a_round_that_follows_one_which_counted_once(ann):
    """The server has the phone's first round under another phone's key."""
    ann.play("Bob goes gin", 9)
    leave_outbox(ann, entry("ktwo", 2, "kone", round=BOBS_GIN))
    ann.sees_rounds(2)
    ann.sees_totals(0, 68)


def test_an_outbox_counts_once_and_undoes_what_it_had_withdrawn(new_player):
    ann = new_player().start()
    phone = ann.by_http()
    for key in ("kone", "ktwo"):
        phone.save({"key": key, "round_key": key, "new": {"round": ANNS_GIN}})
    leave_outbox(
        ann,
        entry("kone", 1, round=ANNS_GIN, sent=True),
        entry("ktwo", 2, "kone", round=ANNS_GIN, withdrawn=True),
        entry("kthree", 2, "kone", round=BOBS_GIN),
    )
    ann.sees_totals(30, 34)
    ann.sees_rounds(2)
    assert phone.open(phone.game).totals == [30, 34]


def test_an_outbox_completes_a_partnerships_round_and_keeps_the_next_upcard(new_player):
    four = {"players": ["Ann", "Bob", "Cy", "Dee"], "rules": {"oklahoma": True}}
    waiting = {"outcome": "gin", "by": "Ann", "deadwood": {"Cy": 15}, "upcard": 7}
    ann = new_player().open_game(four | {"in_play": {"finished": {"0": waiting}}})
    leave_outbox(
        ann,
        entry("kone", 1, table=1, round=gin(3, None, 5, None) | {"upcard": 4}),
        entry("ktwo", 2, "kone", upcard={"upcard": 9}),
    )
    ann.sees_totals(10, 0)
    ann.sees_rounds(1)
    assert ann.by_http().page.game["deal"] == {"upcards": {"0": {"upcard": 9}}}


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_what_waits_on_a_phone_of_a_released_format_is_delivered(own_server, new_player, number):
    released = ROOT / f"tests/formats/{number}"
    own_server.kill()
    run_command(own_server.settings, "restore", released / "backup.sqlite3").check_returncode()
    own_server.start()
    ann = new_player().open("/health")
    game = (released / "game-path.txt").read_text().strip()
    if number == 1:
        storage = {f"outbox:{game[-16:]}": (released / "outbox.json").read_text()}
    else:
        storage = json.loads((released / "phone-storage.json").read_bytes())
    ann.page.evaluate("storage => { Object.assign(localStorage, storage); }", storage)
    ann.open(game)
    ann.sees_totals(32, 37)
    ann.sees_all_saved()
    games = stored_games(own_server, ann)
    (old,) = (game for game in games if game["id"] == ann.game[-16:])
    assert (len(old["rounds"]), old["rounds"][-1]["deadwood"]) == (3, {"Ann": 2, "Bob": 12})
    started = [len(game["rounds"]) for game in games if game["players"] == ["Eleanor", "José"]]
    assert started == ([] if number == 1 else [1])
