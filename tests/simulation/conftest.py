import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from scorekeeper.settings import Settings
from scorekeeper.store.database import connection
from scorekeeper.web import create_app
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


@pytest.fixture(scope="session")
def lasting_app(tmp_path_factory):
    """One app serves every life, since a new one compiles each query and template again."""
    app = create_app(Settings(tmp_path_factory.mktemp("lives")))
    app.testing = True
    with closing(app.extensions["database"]):
        yield app


@pytest.fixture
def live(node, pockets_node, lasting_app, migrated_sqlite, monkeypatch):
    clock = SimpleNamespace(**vars(time) | {"time": lambda: node.clock.time()})
    monkeypatch.setattr(connection, "time", clock)

    def live(seed, source=TAB_SOURCE, *, checks_pages=False):
        node.reset(seed, source)
        with (
            closing(sqlite3.connect(migrated_sqlite)) as empty,
            closing(sqlite3.connect(lasting_app.extensions["database"].file)) as stored,
        ):
            empty.backup(stored)
        life = Life(lasting_app, node, Pocket(pockets_node), seed)
        try:
            life.live()
            if checks_pages and not life.are_partners:
                life.check_pages()
        except Exception as error:
            error.add_note(life.tell_story())
            raise
        return life.truth.deals

    return live
