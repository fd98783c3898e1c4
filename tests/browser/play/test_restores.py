"""The server comes back with older data, and a phone has the only copy of what came after."""

import shutil

import pytest

from tests.support.outages import HOLD_REQUEST, stored_games
from tests.support.servers import run_command


@pytest.fixture(params=["restore", "copied folder"])
def go_back(request, own_server, ann, tmp_path):
    """After one round. Returns what takes the server back to that point."""
    ann.play("Ann goes gin", 5)
    settings, copy = own_server.settings, tmp_path / "copy"
    own_server.kill()
    if request.param == "restore":
        run_command(settings, "backup", copy).check_returncode()
    else:
        shutil.copytree(settings.data_dir, copy)
    own_server.start()

    def go_back():
        own_server.kill()
        if request.param == "restore":
            run_command(settings, "restore", copy).check_returncode()
        else:
            shutil.rmtree(settings.data_dir)
            shutil.copytree(copy, settings.data_dir)
        own_server.start()

    return go_back


def test_one_tap_puts_back_the_rounds_and_the_game_begun_since(own_server, ann, bob, go_back):
    ann.play("Bob knocks with 2", 12)
    ann.play("Ann goes gin", 60)
    ann.tap("Rematch")
    ann.play("Bob goes gin", 9)
    bob.sees_totals(0, 34)
    before = stored_games(own_server, ann)
    go_back()
    for player in (ann, bob):
        player.sees("This phone still has what is missing: 1 game, 3 rounds.")
    ann.tap("Put back…")
    for player in (ann, bob):
        player.sees_rounds(1)
        player.sees_totals(0, 34)
    # Putting a round back is a change, and so has a new stamp.
    after = stored_games(own_server, ann)
    assert [game | {"stamps": None} for game in after] == [
        game | {"stamps": None} for game in before
    ]


def test_a_rematch_stays_the_latest_game_when_the_game_before_is_slow_to_arrive(ann, go_back):
    first = ann.page.url.rpartition("#")[2]
    ann.play("Ann goes gin", 60)
    ann.tap("Rematch")
    ann.play("Bob goes gin", 9)
    go_back()
    ann.sees("This phone still has what is missing: 1 game, 2 rounds.")
    ann.page.evaluate(HOLD_REQUEST, f"/play/games/{first}")
    ann.tap("Put back…")
    # The server would take a rematch that has waited for under two seconds as the latest anyway.
    ann.page.wait_for_timeout(3500)
    ann.page.evaluate("sendHeld()")
    ann.sees_all_saved()
    facts = ann.by_http().ask(f"play/games/{first}")["game"]
    assert facts["next"] == ann.page.url.rpartition("#")[2]
    ann.sees_totals(0, 34)


def test_a_reused_revision_number_hides_nothing(own_server, new_player, ann, go_back):
    ann.play("Ann goes gin", 6)
    ann.context.set_offline(True)
    go_back()
    bob = new_player().open(ann.page.url)
    bob.play("Bob goes gin", 9)
    ann.context.set_offline(False)
    ann.tap("Put back…")
    for player in (ann, bob):
        player.sees_totals(61, 34)


def test_a_correction_and_an_undo_are_put_back_too(own_server, ann, go_back):
    ann.tap("Undo")
    ann.play("Ann goes gin", 7)
    ann.change_house_rules(gin_bonus=20)
    ann.sees_totals(27, 0)
    go_back()
    ann.tap("Put back…")
    ann.sees_rounds(1)
    (game,) = stored_games(own_server, ann)
    assert (game["rules"]["gin_bonus"], game["rounds"][0]["deadwood"]) == (20, {"Bob": 7})


def test_what_is_left_out_by_a_slip_can_be_brought_back(own_server, ann, go_back):
    ann.play("Bob goes gin", 9)
    go_back()
    ann.tap("Leave it out")
    ann.sees_totals(30, 0)
    ann.tap("Bring it back", "Put back…")
    ann.sees_rounds(2)
