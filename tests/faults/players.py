"""Phones that keep saving rounds, whatever becomes of the server."""

import http.client
import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

from tests.support.phone import batch_on, change, gin


class Player:
    """Sends batches, as the play screen does."""

    def __init__(self, client):
        self.client = client
        home, _, self.uid = client.game.rpartition("games/")
        self.address = f"{home}play/games/{self.uid}"
        self.game = json.loads(client.request(self.address).text)["game"]
        self.confirmed, self.totals, self.replies = [], [0, 0], Counter()

    def send(self, entered):
        """Returns whether the server has it. Raises on any refusal."""
        batch = batch_on(self.game, entered)
        fields = {"batch": json.dumps(batch), "csrf_token": self.client.page.token}
        response = self.client.request(f"{self.address}?seen={batch['last_change']}", fields)
        reply = json.loads(response.text)
        assert response.status == 200 and "refusal" not in reply, reply
        assert reply["game"]["log"] is None, "The server has lost a change that it confirmed."
        self.game = reply["game"]
        return entered["key"] in reply["accepted"]

    def save_round(self, seat=0, deadwood=10):
        """Sends one change until it is confirmed, after whatever others have entered."""
        entered = change(round=gin(seat, deadwood))
        deadline = time.monotonic() + 90
        while True:
            assert time.monotonic() < deadline, self.replies
            try:
                is_taken = self.send(entered)
            except (OSError, http.client.HTTPException) as error:
                self.replies["away" if isinstance(error, ConnectionRefusedError) else "cut"] += 1
                time.sleep(0.02)
                continue
            self.replies["taken" if is_taken else "conflict"] += 1
            if is_taken:
                break
        self.confirmed.append(entered["round_key"])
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
    return client.open(client.game).page.totals
