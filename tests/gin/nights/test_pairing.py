from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from scorekeeper.gin.nights.pairing import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Pairing,
    Sitting,
    most_pairs,
    pair_sitting,
)
from scorekeeper.gin.nights.standings import Outcome, rank_players

SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)


def meetings(sittings):
    return Counter(frozenset(pair) for sitting in sittings for pair in sitting.pairs)


def most_pairs_by_trying_all(players, allowed):
    @cache
    def most(left):
        if len(left) < 2:
            return 0
        first, *rest = left
        best = 0
        for other in rest:
            if frozenset((first, other)) in allowed:
                best = max(best, 1 + most(tuple(one for one in rest if one != other)))
                if best == len(left) // 2:
                    return best
        return max(best, most(tuple(rest)))

    return most(tuple(players))


def check_sitting(sitting, here, earlier):
    placed = [player for pair in sitting.pairs for player in pair]
    assert (sitting.bye is not None) == (len(here) % 2 == 1)
    if sitting.bye is not None:
        placed.append(sitting.bye)
    assert sorted(placed) == sorted(here)

    byes = Counter(before.bye for before in earlier)
    due = [player for player in here if byes[player] == min(byes[one] for one in here)]
    assert sitting.bye is None or sitting.bye in due

    met = meetings(earlier)
    new_pairs = sum(frozenset(pair) not in met for pair in sitting.pairs)
    if new_pairs < len(sitting.pairs):
        unmet = set(map(frozenset, combinations(here, 2))) - set(met)
        assert new_pairs == max(
            most_pairs_by_trying_all([player for player in here if player != bye], unmet)
            for bye in (due if len(here) % 2 else [None])
        )


def play_night(pairing, size, sittings, random, *, coming_and_going):
    everyone, here = list(range(size)), set(range(size))
    earlier, outcomes = [], []
    for _ in range(sittings):
        order = everyone
        if pairing is Pairing.WINNERS:
            byes = [sitting.bye for sitting in earlier if sitting.bye is not None]
            order = [rank.player for rank in rank_players(everyone, outcomes, byes)]
        sitting = pair_sitting(pairing, [player for player in order if player in here], earlier)
        check_sitting(sitting, here, earlier)
        earlier.append(sitting)
        outcomes += [
            Outcome(*random.sample(pair, 2), random.randint(1, 120)) for pair in sitting.pairs
        ]
        if coming_and_going:
            if len(here) > 2 and random.random() < 0.4:
                here.remove(random.choice(sorted(here)))
            if len(here) < MAX_PLAYERS and random.random() < 0.3:
                here.add(len(everyone))
                everyone.append(len(everyone))
            if len(here) < MAX_PLAYERS and random.random() < 0.2:
                here.add(random.choice(everyone))
    return earlier


@pytest.mark.parametrize("pairing", Pairing)
def test_every_size_is_seated_fairly_while_people_come_and_go(pairing):
    for size in SIZES:
        play_night(pairing, size, 7, Random(size), coming_and_going=True)


@pytest.mark.parametrize("pairing", Pairing)
def test_a_small_night_that_runs_out_of_new_pairs_repeats_as_few_as_it_can(pairing):
    for size in range(MIN_PLAYERS, 11):
        for seed in range(8):
            play_night(pairing, size, 2 * size, Random(seed), coming_and_going=True)


@pytest.mark.parametrize("size", [*range(MIN_PLAYERS, 21), 33, 63, 64])
def test_everyone_meets_everyone_exactly_once(size):
    needed = size if size % 2 else size - 1
    night = play_night(Pairing.EVERYONE, size, needed, Random(1), coming_and_going=False)
    assert meetings(night) == Counter(map(frozenset, combinations(range(size), 2)))


@pytest.mark.parametrize("size", [4, 5, 6])
def test_a_few_winners_are_never_paired_into_a_dead_end(size):
    needed = size if size % 2 else size - 1
    for seed in range(30):
        night = play_night(Pairing.WINNERS, size, needed, Random(seed), coming_and_going=False)
        assert set(meetings(night).values()) == {1}


def test_winners_meet_winners_and_the_last_has_the_bye():
    first = Sitting(((1, 5), (2, 6), (3, 7), (4, 8)), bye=9)
    second = pair_sitting(Pairing.WINNERS, [1, 2, 3, 4, 9, 5, 6, 7, 8], [first])
    assert second == Sitting(((1, 2), (3, 4), (9, 5), (6, 7)), bye=8)


@pytest.mark.parametrize("pairing", Pairing)
def test_someone_who_has_just_arrived_plays_at_once(pairing):
    for size in range(4, 30, 2):
        first = pair_sitting(pairing, range(size), [])
        assert pair_sitting(pairing, range(size + 1), [first]).bye != size


def test_the_most_pairs_are_those_that_trying_all_finds():
    random = Random(1)
    for _ in range(1500):
        players = range(random.randint(2, 14))
        density = random.choice((0.15, 0.25, 0.4))
        allowed = {frozenset(two) for two in combinations(players, 2) if random.random() < density}
        opponents = {
            one: [other for other in players if frozenset((one, other)) in allowed]
            for one in players
        }
        some = random.sample(players, len(players) - random.randint(0, 1))
        assert most_pairs(some, opponents) == most_pairs_by_trying_all(some, allowed)
