import time
from contextlib import closing
from random import Random

import pytest

from scorekeeper.store.database.schema import open_database
from tests.faults.players import Player, playing, saved, totals_shown
from tests.store.contents import checked_rounds
from tests.support.client import Client
from tests.support.forked import ForkedServer
from tests.support.servers import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]


def rounds_stored(settings):
    # Closed again at once: while a connection is open, the next server has nothing to recover.
    with closing(open_database(settings)) as database:
        return checked_rounds(database)


def test_fifty_kills_lose_no_confirmed_round_and_double_none(sqlite_settings):
    random = Random(1)
    with ForkedServer(sqlite_settings) as server:
        players = [Player(Client(server.port).start_game()) for _ in range(4)]
        with playing(players):
            for _ in range(50):
                # A later save would mend a summary, so look after each kill.
                confirmed = {player.uid: list(player.confirmed) for player in players}
                for uid, keys in rounds_stored(sqlite_settings).items():
                    assert keys[: len(confirmed[uid])] == confirmed[uid]
                goal = saved(players) + random.randint(1, 4)
                wait_until(lambda goal=goal: saved(players) >= goal)
                time.sleep(random.random() / 50)
                assert "Traceback" not in server.output
                server.kill()
                server.start()
        assert [totals_shown(player.client) for player in players] == [p.totals for p in players]
    assert rounds_stored(sqlite_settings) == {player.uid: player.confirmed for player in players}
    assert sum(player.replies["cut"] for player in players) >= 50
    assert not any(player.replies["conflict"] for player in players)
