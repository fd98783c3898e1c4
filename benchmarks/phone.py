"""What a player waits for: the server's start, the page's bytes, a slow phone, a second phone."""

import statistics
import time

from playwright.sync_api import sync_playwright

from tests.support.chromium import PHONE, launch
from tests.support.player import Player
from tests.support.servers import Server
from tests.support.weight import cold_transfer

from .rig import report

# Chrome's own "Slow 4G".
SLOW_4G = {
    "offline": False,
    "latency": 562.5,
    "downloadThroughput": 180e3,
    "uploadThroughput": 84e3,
}
# A module script runs just before this event, and the keypad works from then on.
USABLE_AT = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"


def run(rig):
    for what, settings in [("first start", rig.empty), ("later start", lambda: rig.demo(100)[0])]:
        report(what, statistics.median(_start_up(settings()) for _ in range(5)), "s")
    with Server(rig.empty()) as server, sync_playwright() as playwright:
        browser = launch(playwright)

        def new_player(host="gin.test"):
            return Player(browser.new_context(**PHONE), f"http://{host}:{server.port}")

        ann = new_player().start(target=500)
        game, bob = ann.page.url, new_player().open(ann.page.url)
        delays = [_delay(ann, bob, number) for number in range(1, 7)]
        report("a round reaches the other phone, at worst", max(delays), "s", 2)
        for what, host in [("plain HTTP", "gin.test"), ("with the install files", "localhost")]:
            sizes = cold_transfer(new_player(host), game.removeprefix(ann.origin))
            report(f"game page, cold, {what}", sum(sizes.values()) / 1024, "KB", 20)
        cold, warm = zip(*(_slow_openings(new_player(), game) for _ in range(5)), strict=True)
        report("usable on a slow phone, cold", statistics.median(cold), "s")
        report("usable on a slow phone, with files cached", statistics.median(warm), "s")


def _start_up(settings):
    start = time.perf_counter()
    with Server(settings):
        return time.perf_counter() - start


def _delay(ann, bob, number):
    ann.enter("Ann knocks with 6", 20 + number)
    start = time.perf_counter()
    rows = "document.querySelectorAll('.rounds a').length"
    bob.page.wait_for_function(f"() => {rows} === {number}", polling=10)
    return time.perf_counter() - start


def _slow_openings(player, game):
    devtools = player.context.new_cdp_session(player.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_4G)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    seconds = [player.open(game).page.evaluate(USABLE_AT) / 1000 for _ in range(2)]
    player.context.close()
    return seconds
