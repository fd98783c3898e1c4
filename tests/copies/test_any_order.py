"""Servers and pockets with wrong clocks play, change things and pass copies around at random."""

import itertools
import os
import random

import pytest

from tests.support.copy_holders import without_stamps

SEEDS = int(os.environ.get("COPY_SEEDS", "8"))
# In these, names are swapped or merged in two ways, or one of two kept versions is deleted.
HARD_SEEDS, HARD_SEEDS_WITH_LOOKALIKES = (21, 59), (19, 44)
STEPS = 60
YEAR = 365 * 86400


class Evenings:
    """Each round has points that no other has, by which it is followed through every copy."""

    def __init__(self, holders, rng, answer):
        self.holders, self.rng, self.answer = holders, rng, answer
        self.amounts, self.new_names = itertools.count(1), (f"Name {n}" for n in itertools.count())
        self.copies = []
        self.versions, self.origins = {}, {}
        """By a round's key: all the points that it has had, and its game."""
        self.removed, self.deleted, self.touched = set(), set(), set()

    def step(self):
        holder = self.rng.choice(self.holders)
        holder.now += self.rng.choice([60, 60, 60, 86400, -YEAR, 3 * YEAR])
        games = holder.live()
        actions = [self.play] * 6 + [self.pass_copy] * 6 + [self.remove] * 2
        actions += [self.start, self.correct, self.write_note, self.move, self.rename, self.record]
        action = (
            self.rng.choice(actions) if games else self.rng.choice([self.start, self.pass_copy])
        )
        action(holder, self.rng.choice(games) if games else None)

    def start(self, holder, _game):
        names = self.rng.sample(["Ann", "Bob", "Cy", "Dee"], 2)
        uid = holder.start(names, self.rng.choice(["tally", "long"]))
        self.play(holder, {"uid": uid, "stamps": {"origin": uid}})

    def play(self, holder, game):
        amount, day = next(self.amounts), f"2026-03-{14 + len(self.versions) // 2:02}"
        key = holder.score(game["uid"], self.rng.randrange(2), amount, day)
        self.versions[key], self.origins[key] = {amount}, game["stamps"]["origin"]

    def correct(self, holder, game):
        if game["rounds"]:
            round_, amount = self.rng.choice(game["rounds"]), next(self.amounts)
            holder.score(
                game["uid"],
                0,
                amount,
                round_["data"].get("entered", "2026-03-14")[:10],
                round_["key"],
            )
            self.versions[round_["key"]].add(amount)

    def remove(self, holder, game):
        if game["rounds"]:
            key = self.rng.choice(game["rounds"])["key"]
            holder.change(game["uid"], {"round": None}, key)
            self.removed.add(key)

    def write_note(self, holder, game):
        holder.change(game["uid"], {"note": self.rng.choice(["", "Cabin", "Train"])})

    def move(self, holder, _game):
        game = self.rng.choice(holder.games())
        holder.move(game["uid"], not game["deleted"])
        self.deleted.add(game["stamps"]["origin"])

    def rename(self, holder, game):
        """To a new name, to one that is free again, or into someone never met."""
        name = self.rng.choice(game["players"])
        lineups = [other["players"] for other in holder.games()]
        lineups += [list(dict(record)) for record in holder.earlier_records()]
        met = {other for lineup in lineups if name in lineup for other in lineup}
        choices = [other for other in ("Ann", "Bob", "Cy", "Dee") if other not in met]
        holder.rename(name, self.rng.choice([next(self.new_names), *choices]))

    def record(self, holder, game):
        if hasattr(holder, "enter_record"):
            holder.enter_record({name: self.rng.randrange(3) for name in game["players"]})

    def pass_copy(self, holder, _game):
        self.copies.append(self.rng.choice(self.holders).copy())
        holder.take(self.rng.choice(self.copies[-3:]), self.answer)

    def exchange_all(self):
        """Until a whole turn has no news."""
        for _ in range(5):
            pairs = list(itertools.permutations(self.holders, 2))
            self.rng.shuffle(pairs)
            if not [
                title for giver, taker in pairs for title in taker.take(giver.copy(), self.answer)
            ]:
                return
        pytest.fail("The copies never settle.")


class EveningsWithLookalikes(Evenings):
    """Some deals are entered on two sides, and some files have no stamps."""

    def play(self, holder, game):
        super().play(holder, game)
        *_, (amount,) = self.versions.values()
        other = self.rng.choice(self.holders)
        twins = [g for g in other.live() if g["stamps"]["origin"] == game["stamps"]["origin"]]
        if other is not holder and twins and self.rng.random() < 0.3:
            (played,) = (g for g in holder.live() if g["uid"] == game["uid"])
            other.now = holder.now
            other.change(
                twins[0]["uid"], {"round": played["rounds"][-1]["data"]}, f"p{amount:018x}"
            )
            self.versions[f"p{amount:018x}"], self.origins[f"p{amount:018x}"] = (
                {amount},
                game["stamps"]["origin"],
            )

    def pass_copy(self, holder, game):
        if self.rng.random() < 0.3:
            holder.take(without_stamps(self.rng.choice(self.holders).copy()), self.answer)
        else:
            super().pass_copy(holder, game)

    def correct(self, holder, game):
        """Rounds from a file without stamps have keys that nobody entered."""
        for round_ in game["rounds"]:
            self.versions.setdefault(round_["key"], set())
        super().correct(holder, game)


def state_of(holder):
    return holder.sheets(), holder.earlier_records()


def without_names(holder):
    return sorted(sheet[1:] for sheet in holder.sheets()), holder.earlier_records()


@pytest.mark.parametrize("answer", ["all", "both"])
@pytest.mark.parametrize("seed", sorted({*range(SEEDS), *HARD_SEEDS}))
def test_all_end_with_the_same_and_only_what_was_removed_is_gone(make, seed, answer):
    rng = random.Random(seed)
    random.seed(seed)
    holders = [make(kind) for kind in ("server", "pocket", rng.choice(["server", "pocket"]))]
    evenings = Evenings(holders, rng, answer)
    for _ in range(STEPS):
        evenings.step()
    evenings.exchange_all()
    agreed = state_of(holders[0])
    assert [state_of(holder) for holder in holders] == [agreed] * 3

    kept = [amount for amounts in holders[0].points() for amount in amounts]
    for key, versions in evenings.versions.items():
        if key not in evenings.removed and evenings.origins[key] not in evenings.deleted:
            assert versions & set(kept), f"the round with {versions} is lost"
        elif key in evenings.removed and len(versions) == 1 and answer == "all":
            assert not versions & set(kept), f"the round with {versions} is back"
    assert answer == "both" or len(kept) == len(set(kept))

    # An old copy may know whose a game was before a merge that did not hold, but nothing more.
    before = without_names(holders[0])
    for copy in rng.sample(evenings.copies, min(len(evenings.copies), 5)):
        for holder in holders:
            holder.take(copy, answer)
            assert without_names(holder) == before
    assert [state_of(holder) for holder in holders] == [state_of(holders[0])] * 3


@pytest.mark.parametrize("seed", sorted({*range(SEEDS), *HARD_SEEDS_WITH_LOOKALIKES}))
def test_all_end_with_the_same_also_where_only_likeness_tells(make, seed):
    random.seed(seed)
    holders = [make(kind) for kind in ("server", "pocket", "pocket")]
    evenings = EveningsWithLookalikes(holders, random.Random(seed), "both")
    for _ in range(STEPS):
        evenings.step()
    evenings.exchange_all()
    assert [state_of(holder) for holder in holders] == [state_of(holders[0])] * 3
