"""What a player waits for: the server's start, the screen on a slow phone, and a second phone."""

import json
import statistics
import time
from itertools import cycle

from playwright.sync_api import sync_playwright

from tests.support.chromium import PHONE, launch
from tests.support.player import Player
from tests.support.servers import Server

from .rig import command, report

# Chrome's own "Slow 4G".
SLOW_4G = {
    "offline": False,
    "latency": 562.5,
    "downloadThroughput": 180e3,
    "uploadThroughput": 84e3,
}
# Notes when the keys first stand on the screen, after the frame that shows them.
WATCH_FOR_KEYS = """
window.usable = new Promise((resolve) => new MutationObserver(() => {
  if (!document.querySelector("#screen .pad")) return;
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}).observe(document, { childList: true, subtree: true }));
"""
WATCH_FOR_FRAME = """
window.shown = new Promise((resolve) => addEventListener("load", () => {
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}));
"""
FETCHED = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .filter((entry) => entry.startTime < window.usableAt)
  .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""
# Two phones' wins within three points of each other would get a question.
KEYS = cycle(["Bob knocks with 1", *str(count)] for count in range(2, 74, 4))
# Chromium is busy with its own pages for a while after it opens a tab.
SETTLING_MS = 2500
TIME_SAVE = """async (names) => {
  const key = (start) => [...document.querySelectorAll("#panel button")]
    .find((button) => (button.ariaLabel ?? button.textContent).startsWith(start));
  const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (const start of names) key(start).click();
  await nextFrame();
  const [before, began] = [document.querySelector("#board").textContent, performance.now()];
  key("Save").click();
  if (document.querySelector("#board").textContent === before) throw new Error("No new total");
  await nextFrame();
  return performance.now() - began;
}"""


def run(rig):
    for what, settings in [("first start", rig.empty), ("later start", lambda: rig.demo(100)[0])]:
        report(what, statistics.median(_start_up(settings()) for _ in range(5)), "s")
    with Server(rig.empty()) as server, sync_playwright() as playwright:
        browser = launch(playwright)

        def new_player():
            context = browser.new_context(**PHONE)
            context.add_init_script(WATCH_FOR_KEYS + WATCH_FOR_FRAME)
            return Player(context, f"http://gin.test:{server.port}")

        ann = new_player().start(target=999)
        bob = new_player().open(ann.page.url)
        delays = [_delay(ann, bob, number) for number in range(1, 7)]
        report("a round reaches the other phone, at worst", max(delays), "s", 2)
        screen, link = ann.page.url, ann.home
        icon = ann.page.locator("link[rel=icon]").get_attribute("href")
        for player in (ann, bob):
            player.context.close()
        _on_slow_phones(new_player, "by the group's link", link)
        _on_slow_phones(new_player, "by its address", screen)
        _on_slow_phones(new_player, "with 20,000 rounds", _long_tally(rig, server))
        floor = statistics.median(_seconds_for_icon(new_player(), icon) for _ in range(3))
        report("for comparison: a cached icon alone in a new tab", floor, "s")


def _start_up(settings):
    start = time.perf_counter()
    with Server(settings):
        return time.perf_counter() - start


def _delay(ann, bob, number):
    ann.enter("Ann knocks with 6", 6 + number)
    start = time.perf_counter()
    rows = "document.querySelectorAll('.rounds button').length"
    bob.page.wait_for_function(f"() => {rows} === {number}", polling=10)
    return time.perf_counter() - start


def _long_tally(rig, server):
    rounds = [{"outcome": "gin", "by": "Ann", "deadwood": {"Bob": n % 60}} for n in range(19_950)]
    uid, file = "0123456789abcdef", rig.folder / "tally.json"
    game = {"players": ["Ann", "Bob"], "rules": {"target": None}, "rounds": rounds}
    file.write_text(json.dumps(game | {"id": uid, "unsaved": {}}))
    return f"{command(server.settings, 'import', file)}games/{uid}"


def _on_slow_phones(new_player, what, address):
    runs = [_slow_phone(new_player(), address) for _ in range(3)]
    cold, kilobytes, reopened, save = map(statistics.median, zip(*runs, strict=True))
    report(f"the screen {what}: usable, cold", cold, "s", 2.9)
    report("  fetched until then", kilobytes, "KB", 100)
    report("  usable when reopened", reopened, "s", 0.6)
    report("  Save shows the new total", save, "ms", 108)


def _slow_phone(player, address):
    cold = _seconds_to_open(player, address)
    kilobytes = player.page.evaluate(FETCHED) / 1024
    screen = player.page.url
    # A long game's earlier rounds are fetched first, once.
    player.page.wait_for_selector("#screen[data-kept]", timeout=60_000)
    player.page.close()
    player.open_tab()
    reopened = _seconds_to_open(player, screen)
    saves = []
    for _ in range(3):
        player.page.wait_for_timeout(1500)
        saves.append(player.page.evaluate(TIME_SAVE, next(KEYS)))
    player.context.close()
    return cold, kilobytes, reopened, statistics.median(saves)


def _seconds_to_open(player, address):
    _slow_down(player)
    return player.open(address).page.evaluate("async () => window.usableAt = await usable") / 1000


def _seconds_for_icon(player, address):
    player.open(address).page.close()
    player.open_tab()
    _slow_down(player)
    seconds = player.open(address).page.evaluate("() => shown") / 1000
    player.context.close()
    return seconds


def _slow_down(player):
    player.page.wait_for_timeout(SETTLING_MS)
    devtools = player.context.new_cdp_session(player.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_4G)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
