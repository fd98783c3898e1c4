"""No round is lost, doubled or overwritten in a group's life, and all phones end up agreeing.

SIMULATION_SEEDS=1000 runs more seeds. A failure prints the story of its seed.
"""

import os
import shutil
import time
from types import SimpleNamespace

import pytest

from scorekeeper.settings import Settings
from scorekeeper.store.database import connection
from tests.simulation.devices import TAB_SOURCE, Node
from tests.simulation.life import Life

SEEDS = int(os.environ.get("SIMULATION_SEEDS", 36))
QUICK_SEEDS = 4
SEEDS_THAT_FOUND_FAULTS = (284, 645, 658, 691)


@pytest.fixture(scope="session")
def node():
    yield (node := Node())
    node.close()


@pytest.fixture
def live(node, make_app, migrated_sqlite, tmp_path_factory, monkeypatch):
    clock = SimpleNamespace(**vars(time) | {"time": lambda: node.clock.time()})
    monkeypatch.setattr(connection, "time", clock)

    def live(seed, source=TAB_SOURCE):
        node.reset(seed, source)
        shutil.copy(migrated_sqlite, folder := tmp_path_factory.mktemp("life"))
        life = Life(make_app(Settings(folder)), node, seed)
        try:
            life.live()
        except Exception as error:
            error.add_note("\n".join(life.story))
            raise

    return live


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(seed, marks=[pytest.mark.slow] * (seed >= QUICK_SEEDS))
        for seed in sorted({*range(SEEDS), *SEEDS_THAT_FOUND_FAULTS})
    ],
)
def test_a_groups_life(live, seed):
    live(seed)


# Each puts back a fault of release 2, as a change to the script: what it has now, and what it had.
FAULTS = {
    "a restore goes unnoticed": ("if (log) held = asSharedWith", "if (false) held = asSharedWith"),
    "a missing game is forgotten": ('(missing === "deleted" || deleted || isEmpty)', "true"),
    "two tabs overwrite each other": ("if (!missed.length) return held;", "return held;"),
    "a link sends only its own games": (
        "return allHeld().filter(hasUnsaved);",
        "return heldGames(thisLink.group?.tag).filter(hasUnsaved);",
    ),
}
# Few seeds show this fault, so the search for it starts at one that does.
FIRST_SEEDS = {"a missing game is forgotten": 19}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_it_catches_a_fault_that_is_put_back(live, fault):
    now, before = FAULTS[fault]
    assert TAB_SOURCE.count(now) == 1
    with pytest.raises(AssertionError, match=r"lost|doubled|never stored|looks saved|do not agree"):
        for seed in range(FIRST_SEEDS.get(fault, 0), 60):
            live(seed, TAB_SOURCE.replace(now, before))
