"""Phones that keep saving rounds, whatever becomes of the server."""

import http.client
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

from tests.support.phone import entry_for, gin


class Player:
    def __init__(self, client):
        self.client = client
        self.uid = client.game.rpartition("/")[2]
        self.confirmed, self.totals, self.replies = [], [0, 0], Counter()

    def save_round(self, seat=0, deadwood=10):
        """As the outbox does: send one entry until it is confirmed. Raises on any refusal."""
        entry = entry_for(self.client.state, round=gin(seat, deadwood))
        deadline = time.monotonic() + 90
        while True:
            assert time.monotonic() < deadline, self.replies
            try:
                status, reply = self.client.send(entry)
            except (OSError, http.client.HTTPException) as error:
                self.replies["away" if isinstance(error, ConnectionRefusedError) else "cut"] += 1
                time.sleep(0.02)
                continue
            self.replies[status] += 1
            if status == 200:
                break
            assert status == 409, reply
            entry |= next(more for label, more in reply["choices"] if label.startswith("Add mine"))
        self.confirmed.append(entry["key"])
        self.totals[seat] += 25 + deadwood


@contextmanager
def playing(players):
    """Each saves rounds for as long as the block runs."""
    stop = threading.Event()

    def play(player, random):
        while not stop.is_set():
            player.save_round(random.randrange(2), random.randint(1, 60))

    with ThreadPoolExecutor(len(players)) as pool:
        running = [pool.submit(play, player, Random(n)) for n, player in enumerate(players)]
        try:
            yield
        finally:
            stop.set()
            for future in running:
                future.result()


def saved(players):
    return sum(len(player.confirmed) for player in players)


def totals_shown(client):
    return client.open(client.game).state["standing"]["columns"][0]["totals"]
