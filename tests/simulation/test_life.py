"""No round is lost, doubled or overwritten in a group's life, and all phones end up agreeing.

SIMULATION_SEEDS=1000 runs more seeds. A failure prints the story of its seed.
"""

import os

import pytest

SEEDS_IN_CI = 36
SEEDS = int(os.environ.get("SIMULATION_SEEDS", SEEDS_IN_CI))
QUICK_SEEDS = 4
SEEDS_THAT_FOUND_FAULTS = (109, 185, 199, 243, 272, 279, 381, 401, 535, 563, 655, 741, 891, 986)
SEEDS_THAT_FOUND_FAULTS += (973,)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(seed, marks=[pytest.mark.slow] * (seed >= QUICK_SEEDS))
        for seed in sorted({*range(SEEDS), *SEEDS_THAT_FOUND_FAULTS})
    ],
)
def test_a_groups_life(live, seed, record_property):
    deals = live(seed, checks_pages=seed < SEEDS_IN_CI)
    record_property("rounds", len(deals))
    record_property("held to exactly once", sum(deal.is_held_to_once for deal in deals))
