"""A phone that runs the pocket edition of release 3 takes up this build by itself."""

import shutil
import subprocess

from scorekeeper.web.pocket import write_pocket
from tests.support.releases import command_of


def test_release_3_takes_up_this_build_with_all_its_games(host, new_pocket, tmp_path):
    shutil.rmtree(host.folder)
    subprocess.run([*command_of(3, tmp_path / "release"), "pocket", host.folder], check=True)
    player = new_pocket()
    player.name_players("Margaret", "Jonathan")
    player.play("Margaret goes gin", 80)
    player.tap("Rematch")
    player.play("Jonathan knocks with 6", 23)
    player.waits_for_offline_copy()

    write_pocket(host.folder)
    with player.page.expect_event("load"):
        player.page.evaluate("dispatchEvent(new Event('online'))")
    player.waits_for_offline_copy()
    host.stop()
    player.reopen().play("Jonathan goes gin", 60)
    player.sees("All time 1–1")
    player.go_to("stats").sees("Margaret 105 Jonathan 102")
