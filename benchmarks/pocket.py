"""The pocket edition on a slow phone, with ten games and with ten years of them."""

import datetime
import statistics
import time

from playwright.sync_api import expect, sync_playwright

from scorekeeper.files.demo import demo_season
from scorekeeper.files.limits import UPLOAD_LIMITS
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from tests.support.chromium import PHONE, launch
from tests.support.pocket_player import PocketPlayer
from tests.support.static_host import StaticHost

from .phone import SETTLING_MS, TIME_SAVE, WATCH_FOR_KEYS
from .rig import report

TIME_GAMES = """async () => {
  const began = performance.now();
  location.hash = "games";
  do await new Promise(requestAnimationFrame); while (!document.querySelector(".game-row"));
  return performance.now() - began;
}"""


def run(rig):
    expect.set_options(timeout=120_000)
    with StaticHost(rig.folder / "pocket") as host, sync_playwright() as playwright:
        browser = launch(playwright)
        for games in (10, 7000):
            context = browser.new_context(**PHONE)
            context.add_init_script(WATCH_FOR_KEYS)
            _measure(PocketPlayer(context, host.address).open(host.address), games)
            context.close()


def _measure(player, games):
    season = demo_season(games, 1, datetime.date(2026, 3, 14)).records
    began = time.perf_counter()
    player.open_copy(season)
    report(f"{games:,} games: Open a copy, at full speed", time.perf_counter() - began, "s")
    began = time.perf_counter()
    copy = player.save_copy()
    report("  Save a copy, at full speed", time.perf_counter() - began, "s")
    report("  the copy", len(copy) / 1e6, "MB")
    assert len(read_file(copy, Options(), UPLOAD_LIMITS).records) >= games - 1
    player.go_to("new").name_players("Ann", "Bob")
    player.waits_for_offline_copy()
    opened, save, listed = map(
        statistics.median, zip(*(_reopen(player) for _ in range(3)), strict=True)
    )
    report("  usable when reopened", opened / 1000, "s")
    report("  Save shows the new total", save, "ms")
    report("  Games shows", listed, "ms")


def _reopen(player):
    player.page.close()
    player.open_tab()
    player.page.wait_for_timeout(SETTLING_MS)
    devtools = player.context.new_cdp_session(player.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    opened = player.open(player.origin).page.evaluate("() => usable")
    player.page.wait_for_timeout(SETTLING_MS)
    save = player.page.evaluate(TIME_SAVE, ["Bob knocks with 1", "9"])
    player.sees_all_saved()
    return opened, save, player.page.evaluate(TIME_GAMES)
