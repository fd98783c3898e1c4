"""What really happened at the table, and the checks that the app has kept all of it."""

from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import select

from scorekeeper.store.models import GameRow, RoundRow


@dataclass(eq=False)
class Deal:
    """One real round. No two have the same counts, so it is known on any sheet."""

    game: int
    knocker: int
    counts: list = field(default_factory=list)
    """The knock and the other deadwood, as first typed and after each correction."""
    may_be_gone: bool = False
    """A person undid, discarded or deleted it."""
    may_be_older: bool = False
    """A person undid or discarded a correction of it."""
    times_typed: int = 0
    was_binned: bool = False
    versions_kept: int = 0
    """A phone may store it anew while its game is in the bin."""
    may_be_in_two_games: bool = False
    """Two phones have it in sheets that nobody was asked about, or that a person kept apart."""
    was_lost: bool = False
    """A restore took it from the server, and it has not been stored again."""

    def __repr__(self):
        return f"Deal(game {self.game}, {self.counts})"


class Truth:
    def __init__(self, random, database):
        self.random, self.database = random, database
        self.deals, self._by_counts = [], {}

    def deal(self, game):
        self.deals.append(deal := Deal(game, self.random.randrange(2)))
        self.recount(deal)
        return deal

    def recount(self, deal):
        """A correction keeps the knock, and gives the opponent another count."""
        while True:
            knock = deal.counts[0][0] if deal.counts else self.random.randint(1, 10)
            counts = knock, self.random.randint(11, 60)
            if counts not in self._by_counts:
                self._by_counts[counts] = deal
                deal.counts.append(counts)
                return counts

    def find(self, counts):
        return self._by_counts[counts]

    def on(self, rounds):
        """The real rounds on a sheet, with the counts that it gives them."""
        counts = [counts_of(round_) for round_ in rounds if "deadwood" in round_]
        return {self.find(own): own for own in counts}

    def stored_games(self):
        """By uid, with those in the bin. Final scores from paper are no real rounds."""
        query = select(GameRow.uid, RoundRow.data).outerjoin(RoundRow).order_by(RoundRow.position)
        games = {}
        with self.database.reading() as connection:
            for uid, data in connection.execute(query):
                games.setdefault(uid, []).extend([data] if data and "deadwood" in data else [])
        return games

    def stored(self):
        return [counts_of(round_) for rounds in self.stored_games().values() for round_ in rounds]

    def excuse(self, before, after):
        """A person changed a sheet from `before` to `after` on purpose."""
        for deal, counts in before.items():
            deal.may_be_gone |= deal not in after
            deal.may_be_older |= after.get(deal) != counts

    def check_nothing_is_lost(self, tabs):
        """Each round is stored once, or a phone shows it as waiting, or a person removed it."""
        stored = Counter(map(self.find, self.stored()))
        for deal, times in stored.items():
            assert times <= (
                (deal.times_typed + len(deal.counts) - 1 if deal.may_be_in_two_games else 1)
                + deal.was_binned
                + deal.versions_kept
            ), f"doubled: {deal}"
        for rounds in self.stored_games().values():
            assert len(self.on(rounds)) == len(rounds), f"doubled in one game: {rounds}"
        missing = [deal for deal in self.deals if not (stored[deal] or deal.may_be_gone)]
        for deal in stored:
            deal.was_lost = False
        if not missing:
            return
        waiting, held = set(), set()
        for tab in tabs:
            for game in tab.held():
                deals = self.on(game["rounds"]).keys()
                held |= deals
                if game["is_unsaved"] and any(d in deals and not d.was_lost for d in missing):
                    waiting |= deals
                    screen = tab.look()
                    assert screen.question or "Not saved yet" in screen.text, "looks saved"
        lost = [d for d in missing if d not in waiting and not (d.was_lost and d in held)]
        assert not lost, f"lost: {lost}"

    def check_all_is_stored(self):
        all_counts = self.stored()
        stored = set(map(self.find, all_counts))
        lost = [deal for deal in self.deals if deal not in stored and not deal.may_be_gone]
        assert not lost, f"never stored: {lost}"
        older = [
            deal for deal in stored if deal.counts[-1] not in all_counts and not deal.may_be_older
        ]
        assert not older, f"a correction was overwritten: {older}"


def counts_of(round_):
    return tuple(sorted(round_["deadwood"].values()))
