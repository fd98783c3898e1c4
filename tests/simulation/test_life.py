"""No round is lost, doubled or overwritten in a group's life, and all phones end up agreeing.

SIMULATION_SEEDS=1000 runs more seeds. A failure prints the story of its seed.
"""

import os
import time
from types import SimpleNamespace

import pytest

from scorekeeper.store.database import connection
from tests.simulation.devices import TAB_SOURCE, Node
from tests.simulation.life import Life

SEEDS = int(os.environ.get("SIMULATION_SEEDS", 36))
QUICK_SEEDS = 4


@pytest.fixture(scope="session")
def node():
    yield (node := Node())
    node.close()


@pytest.fixture
def live(node, make_app, sqlite_settings, monkeypatch):
    app = make_app(sqlite_settings)
    clock = SimpleNamespace(**vars(time) | {"time": lambda: node.clock.time()})
    monkeypatch.setattr(connection, "time", clock)

    def live(seed, source=TAB_SOURCE):
        node.reset(seed, source)
        life = Life(app, node, seed)
        try:
            life.live()
        except Exception as error:
            error.add_note("\n".join(life.story))
            raise

    return live


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] * (n >= QUICK_SEEDS)) for n in range(SEEDS)]
)
def test_a_groups_life(live, seed):
    live(seed)
