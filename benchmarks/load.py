"""100 tables of two phones on one process, for a minute. Each phone acts as the page does."""

import http.client
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.support.client import Client
from tests.support.phone import entry_for, knock
from tests.support.servers import Server

from .rig import peak_megabytes, report

TABLES, SECONDS = 100, 60
# Many times the pace of real play, where a round takes minutes.
SECONDS_A_ROUND = 10


def run(rig):
    settings, home = rig.demo(100)
    with Server(settings) as server:
        scorers = [Client(server.port).start_game(home) for _ in range(TABLES)]
        phones = scorers + [Client(server.port).open(scorer.game) for scorer in scorers]
        end = time.monotonic() + SECONDS
        with ThreadPoolExecutor(len(phones)) as pool:
            plays = [
                pool.submit(_play, phone, n < TABLES, n, end) for n, phone in enumerate(phones)
            ]
        replies = [reply for play in plays for reply in play.result()]
        megabytes = peak_megabytes(server.process)
        rounds = sum(scorer.open(scorer.game).state["standing"]["entered"] for scorer in scorers)
    times = [ms for ms, _ in replies]
    done = f"of {len(replies):,} requests, which saved {rounds} rounds"
    report("errors", sum(not fine for _, fine in replies), "", 0, done)
    report("median", statistics.median(times), "ms")
    report("99th percentile", statistics.quantiles(times, n=100)[-1], "ms", 250)
    report("the server's peak memory", megabytes, "MB", 120)


def _play(phone, keeps_score, seed, end):
    random, replies = Random(seed), []

    def timed(request):
        start = time.perf_counter()
        try:
            result = request()
        except (OSError, http.client.HTTPException):
            result = None
        replies.append((1000 * (time.perf_counter() - start), bool(result)))
        return result

    def poll():
        reply = phone.poll()
        return reply.status == 200 and reply.text

    time.sleep(random.random())
    while time.monotonic() < end:
        if keeps_score and random.random() < 1 / SECONDS_A_ROUND:
            timed(lambda: phone.send(entry_for(phone.state, round=knock(0, 6, 21)))[0] == 200)
        if timed(poll) != phone.state["pulse"]:
            timed(lambda: phone.open(phone.game).state)
        time.sleep(1)
    return replies
