"""The screen that a phone keeps on plain HTTP, so that it opens with no server."""

import pytest

from tests.support.outages import HOLD_REQUEST
from tests.support.servers import wait_until


def test_the_screen_opens_from_a_closed_tab_by_each_way_in(own_server, ann):
    home, screen = ann.home, ann.page.url
    ann.play("Ann knocks with 6", 23)
    ann.waits_for_offline_copy()
    own_server.kill()
    for rounds, address in enumerate((screen, home, "/"), 1):
        ann.page.close()
        ann.open_tab()
        ann.open(address).sees_totals(17 * rounds, 0)
        ann.enter("Ann knocks with 6", 23)
    own_server.start()
    ann.sees_rounds(4)


@pytest.mark.parametrize("page", ["play", ""])
def test_the_kept_screen_outlasts_a_connection_that_drops_as_it_is_renewed(own_server, ann, page):
    home = ann.home
    ann.play("Ann knocks with 6", 23)
    ann.waits_for_offline_copy()
    ann.page.add_init_script(f"({HOLD_REQUEST})('{home}{page}')")
    ann.page.reload()
    wait_until(lambda: ann.page.evaluate("'sendHeld' in window"))
    own_server.kill()
    ann.page.evaluate("sendHeld()")
    ann.open_tab()
    ann.open(home).sees_totals(17, 0)
