from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import compress

import pytest

from scorekeeper.store.database.schema import open_database
from tests.faults.players import Player, totals_shown
from tests.store.contents import checked_rounds
from tests.support.client import Client
from tests.support.forked import ForkedServer
from tests.support.phone import change, gin

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]

PHONES = 16


@pytest.fixture
def clients(settings):
    """All on one game, through two processes."""
    with ExitStack() as stack:
        servers = [stack.enter_context(ForkedServer(settings)) for _ in range(2)]
        game = Client(servers[0].port).start_game().game
        yield [Client(servers[n % 2].port).open(game) for n in range(PHONES)]
        assert not any("Traceback" in server.output for server in servers)


def rounds_stored(settings):
    with closing(open_database(settings)) as database:
        (keys,) = checked_rounds(database).values()
    return keys


def at_once(work, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(work, items))


def test_sixteen_phones_each_add_their_rounds_exactly_once(clients, settings):
    def play(number):
        player = Player(clients[number])
        for turn in range(4):
            player.save_round(turn % 2, 1 + number + PHONES * turn)
        return player

    players = at_once(play, range(PHONES))
    keys = rounds_stored(settings)
    assert sorted(keys) == sorted(key for player in players for key in player.confirmed)
    assert len(keys) == 4 * PHONES
    for player in players:
        assert [key for key in keys if key in player.confirmed] == player.confirmed
    assert {reply for player in players for reply in player.replies} == {"taken", "conflict"}
    assert totals_shown(clients[0]) == [sum(p.totals[seat] for p in players) for seat in (0, 1)]


def test_of_sixteen_batches_on_one_revision_one_is_taken(clients, settings):
    for deadwood in range(1, 4):
        players = [Player(client) for client in clients]
        resent = [change(round=gin(0, deadwood))] * (PHONES // 2)
        changes = resent + [change(round=gin(0, deadwood)) for _ in resent]
        taken = at_once(
            lambda pair: pair[0].send(pair[1]), list(zip(players, changes, strict=True))
        )
        assert len({made["key"] for made in compress(changes, taken)}) == 1
    assert len(rounds_stored(settings)) == 3
    assert totals_shown(clients[1]) == [26 + 27 + 28, 0]


def test_a_plain_form_sent_by_sixteen_phones_at_once_counts_once(clients, settings):
    def post(client, deadwood):
        _, action, fields = client.page.submission("Save round")
        typed = {"by": 0, "knock": 0, "other": deadwood}
        return client.request(action, fields | typed, "text/html").status

    for deadwood in range(1, 4):
        opened = [client.open(client.game) for client in clients]
        statuses = at_once(partial(post, deadwood=deadwood), opened)
        assert sorted(statuses) == [303] + [422] * (PHONES - 1), "the others are told to look again"
    assert len(rounds_stored(settings)) == 3
    assert totals_shown(clients[1]) == [26 + 27 + 28, 0]


def test_a_form_from_one_process_is_taken_by_the_other(clients):
    first, second = clients[:2]
    second.cookies, second.page = first.cookies, first.page
    assert second.send(change(round=gin(1, 5)))[0] == 200
    assert totals_shown(first) == [0, 30]
