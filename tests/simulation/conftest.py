import shutil
import time
from types import SimpleNamespace

import pytest

from scorekeeper.settings import Settings
from scorekeeper.store.database import connection
from tests.simulation.devices import TAB_SOURCE, Node
from tests.simulation.life import Life
from tests.support.copy_holders import Pocket, node_for_pockets


@pytest.fixture(scope="session")
def node():
    yield (node := Node())
    node.close()


@pytest.fixture(scope="session")
def pockets_node(tmp_path_factory):
    with node_for_pockets(tmp_path_factory.mktemp("pockets")) as node:
        yield node


@pytest.fixture
def live(node, pockets_node, make_app, migrated_sqlite, tmp_path_factory, monkeypatch):
    clock = SimpleNamespace(**vars(time) | {"time": lambda: node.clock.time()})
    monkeypatch.setattr(connection, "time", clock)

    def live(seed, source=TAB_SOURCE, *, checks_pages=False):
        node.reset(seed, source)
        shutil.copy(migrated_sqlite, folder := tmp_path_factory.mktemp("life"))
        life = Life(make_app(Settings(folder)), node, Pocket(pockets_node), seed)
        try:
            life.live()
            if checks_pages and not life.are_partners:
                life.check_pages()
        except Exception as error:
            error.add_note(life.tell_story())
            raise
        return life.truth.deals

    return live
