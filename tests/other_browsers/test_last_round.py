"""The last round is in view, whatever the browser's own sizes."""

from tests.support.last_round import FAULTS, games_in_play
from tests.support.phone import Phone


def test_the_last_round_is_always_in_view(player, server, make_app):
    phone = Phone(make_app(server.settings))
    phone.import_games(*games_in_play())
    for link in phone.open(f"{phone.home}games").root.all("a"):
        if "data-uid" in link.attrs:
            player.open(link.attrs["href"]).sees_all_saved()
            assert player.evaluate(FAULTS) == [], link.text
