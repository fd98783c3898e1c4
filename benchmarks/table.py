"""A table's requests, timed."""

from tests.support.phone import knock

from .rig import milliseconds
from .screen_client import ScreenClient

ROUNDS_A_GAME = 10


class Table:
    """Saves go to games of ordinary length, one after another, unless `uid` names one."""

    def __init__(self, server, home, uid=None):
        self.port, self.home, self.uid = server.port, home, uid
        self.phone = ScreenClient(self.port, home, uid) if uid else self._next_game()

    def save(self):
        if self.phone.entered == ROUNDS_A_GAME and not self.uid:
            self.phone.client.close()
            self.phone = self._next_game()
        # Bob's fifth 20 wins the game. Otherwise starting the next would ask about this one.
        seat = self.phone.entered % 2
        return milliseconds(self.phone.save, knock(seat, 6, 26 if seat else 21))

    def correct_last_round(self):
        last = self.phone.game["rounds"][-1]
        other_count = 21 + self.phone.game["revision"] % 2
        return milliseconds(self.phone.save, knock(0, 5, other_count), last["key"])

    def open(self):
        self.phone.game = None
        return milliseconds(self.phone.refresh)

    def _next_game(self):
        return ScreenClient.starting(self.port, self.home, target=100)
