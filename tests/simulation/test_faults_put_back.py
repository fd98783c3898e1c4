"""The simulation fails when a fault that a release once had is put back."""

from itertools import chain

import pytest

from scorekeeper.services.games import syncing
from tests.simulation.devices import TAB_SOURCE

pytestmark = pytest.mark.slow

# What the simulation then says, a seed that shows it, and the changes to the script that make it.
FAULTS = {
    "a restore goes unnoticed": (
        "lost|never stored|do not agree",
        1,
        {"if (log) held = asSharedWith": "if (false) held = asSharedWith"},
    ),
    "a missing game is forgotten": (
        "lost",
        1,
        {'(missing === "deleted" || deleted || isEmpty)': "true"},
    ),
    "two tabs overwrite each other": (
        "lost",
        0,
        {"if (!missed.length) return held;": "return held;"},
    ),
    "a link sends only its own games": (
        "looks saved|do not agree",
        0,
        {"return allHeld().filter(hasUns": "return heldGames(thisLink.group?.tag).filter(hasUns"},
    ),
    "a count and its points are two rounds": (
        "doubled",
        0,
        {"if (areFarApart)": "if (areFarApart || !one.points !== !other.points)"},
    ),
    "20 and 21 are two rounds": (
        "doubled",
        11,
        {"Number(secondsShown) > SHORTEST_DEAL_SECONDS": "secondsShown !== undefined"},
    ),
    "joining drops totals from paper": (
        "a detail was lost",
        5,
        {"Object.entries(mine.opening).map(": "[].map("},
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_it_catches_a_fault_in_the_script(live, fault):
    finding, likely_seed, changes = FAULTS[fault]
    source = TAB_SOURCE
    for now, before in changes.items():
        assert source.count(now) == 1
        source = source.replace(now, before)
    with pytest.raises(AssertionError, match=f"^(?:the phones )?(?:{finding})"):
        for seed in chain([likely_seed], range(100)):
            live(seed, source)


def test_it_catches_a_server_that_stores_rounds_for_the_other_player(live, monkeypatch):
    def swapped(_saved, new):
        if "by" not in (round_ := new.get("round") or {}):
            return new
        deadwood = {str(1 - int(seat)): count for seat, count in round_["deadwood"].items()}
        return new | {"round": round_ | {"by": 1 - round_["by"], "deadwood": deadwood}}

    monkeypatch.setattr(syncing, "_with_believed_clock", swapped)
    for seed in range(3):
        with pytest.raises(AssertionError, match=r"^never played"):
            live(seed)
