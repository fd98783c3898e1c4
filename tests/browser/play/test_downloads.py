"""What a phone's download holds, and what happens when it is imported."""

import time

import pytest

from tests.support.outages import download, stored_games
from tests.support.servers import run_command


@pytest.mark.parametrize("others_played", [False, True])
def test_the_phone_sends_its_rounds_after_their_import(server, ann, others_played):
    ann.play("Ann knocks with 6", 23)
    ann.context.set_offline(True)
    ann.enter("Bob goes gin", 8)
    ann.enter("Ann knocks with 2", 9)
    organiser = ann.by_http()
    if others_played:
        organiser.play({"outcome": "points", "points": {"0": 12}})
    organiser.upload(download(ann).read_bytes(), "download.json")
    organiser.confirm_import()
    counts = [len(game["rounds"]) for game in stored_games(server, ann)]
    assert counts == ([2, 3] if others_played else [3])

    ann.context.set_offline(False)
    if others_played:
        ann.tap("Combine them")
    ann.sees_rounds(3 + others_played)
    counts = [len(game["rounds"]) for game in stored_games(server, ann)]
    assert counts == ([4, 3] if others_played else [3])


def test_importing_the_download_brings_the_games_up_to_date(own_server, ann, bob):
    ann.play("Ann knocks with 6", 23)
    ann.play("Bob knocks with 1", 3)
    own_server.kill()
    ann.click("Edit round 1")
    ann.tap("Swap players", "Save…")
    ann.enter("Ann goes gin", 90)
    ann.tap("Rematch")
    ann.enter("Bob goes gin", 5)
    file = download(ann)
    ann.context.set_offline(True)
    # With his clock stopped, Bob is still reading the result, however long the imports take.
    bob.context.clock.set_fixed_time(time.time())
    own_server.start()
    for _ in range(2):
        done = run_command(own_server.settings, "import", file, "--group", ann.home)
        assert done.returncode == 0, done.stderr
    bob.sees_totals(115, 19)
    imported = stored_games(own_server, ann)
    assert [len(game["rounds"]) for game in imported] == [3, 1]

    ann.context.set_offline(False)
    ann.sees_all_saved()
    assert stored_games(own_server, ann) == imported


def test_a_partners_download_holds_the_table_that_waits(own_server, new_player):
    ann = new_player().start("Ann", "Bob", "Cy", "Dee", way="partnership")
    own_server.kill()
    ann.tap("Bob v Dee")
    ann.enter("Bob goes gin", 5)
    ann.tap("No winner", "Ann v Dee")
    ann.enter("Dee goes gin", 9)
    printed = run_command(own_server.settings, "score", download(ann)).stdout
    assert "(Ann & Bob +30)" in printed
    assert "In play: Dee goes gin, Ann has 9." in printed
