import pytest

from scorekeeper.services.transfer import importing
from tests.support.copy_holders import Pocket, Server, node_for_pockets


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    with node_for_pockets(tmp_path_factory.mktemp("node")) as node:
        yield node


@pytest.fixture
def make(node, app, database, monkeypatch):
    """Makes a "pocket" or a "server" with no games."""
    monkeypatch.setattr(importing, "GAP_SECONDS", 0)
    return lambda kind: Pocket(node) if kind == "pocket" else Server(app, database)


@pytest.fixture(params=[("pocket", "server"), ("server", "pocket")], ids="{0[0]} to {0[1]}".format)
def holders(request, make):
    return tuple(map(make, request.param))


@pytest.fixture
def a(holders):
    return holders[0]


@pytest.fixture
def b(holders):
    return holders[1]
