import pytest

from tests.support.pocket_player import PocketPlayer
from tests.support.static_host import StaticHost


@pytest.fixture
def host(tmp_path):
    with StaticHost(tmp_path / "host") as host:
        yield host


@pytest.fixture
def new_pocket(new_context, host):
    def make(before_loading="", **options):
        context = new_context("127.0.0.1", **options)
        context.add_init_script(before_loading)
        return PocketPlayer(context, host.address).open(host.address)

    return make


@pytest.fixture
def margaret(new_pocket):
    """At a new standard game against Jonathan."""
    player = new_pocket()
    player.name_players("Margaret", "Jonathan")
    return player
