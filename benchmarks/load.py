"""100 tables of two phones on one process, for a minute. Each acts as the play screen does."""

import http.client
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.support.phone import knock
from tests.support.servers import Server

from .rig import peak_megabytes, report
from .screen_client import ScreenClient

TABLES, SECONDS = 100, 60
# Many times the pace of real play, where a round takes minutes.
SECONDS_A_ROUND = 10
SECONDS_A_GROUP_CHECK = 60


def run(rig):
    settings, home = rig.demo(100)
    with Server(settings) as server:
        # Each table has its own players, since phones follow their players to a newer game.
        scorers = [
            ScreenClient.starting(server.port, home, names=(f"Ann {n}", f"Bob {n}"))
            for n in range(TABLES)
        ]
        phones = scorers + [ScreenClient(server.port, home, scorer.uid) for scorer in scorers]
        end = time.monotonic() + SECONDS
        with ThreadPoolExecutor(len(phones)) as pool:
            plays = [
                pool.submit(_play, phone, n < TABLES, n, end) for n, phone in enumerate(phones)
            ]
        replies = [reply for play in plays for reply in play.result()]
        megabytes = peak_megabytes(server.process)
    rounds = sum(scorer.entered for scorer in scorers)
    times = [ms for ms, _ in replies]
    done = f"of {len(replies):,} requests, which saved {rounds} rounds"
    report("errors", sum(failed for _, failed in replies), "", 0, done)
    report("median", statistics.median(times), "ms")
    report("99th percentile", statistics.quantiles(times, n=100)[-1], "ms", 250)
    report("the server's peak memory", megabytes, "MB", 120)


def _play(phone, keeps_score, seed, end):
    random, replies = Random(seed), []

    def timed(request, *arguments):
        start, result, failed = time.perf_counter(), None, False
        try:
            result = request(*arguments)
        except (AssertionError, OSError, http.client.HTTPException):
            failed = True
        replies.append((1000 * (time.perf_counter() - start), failed))
        return result

    time.sleep(random.random())
    while time.monotonic() < end:
        if random.random() < 1 / SECONDS_A_GROUP_CHECK:
            timed(phone.check_group)
        if keeps_score and random.random() < 1 / SECONDS_A_ROUND:
            timed(phone.save, knock(0, 6, 21))
        if timed(phone.has_news):
            timed(phone.refresh)
        time.sleep(1)
    return replies
