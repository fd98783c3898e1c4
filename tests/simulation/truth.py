"""What really happened at the table, and the checks that the app has kept all of it.

A round may be gone or doubled only where a person chose that.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sqlalchemy import select

from scorekeeper.store.models.games import GameRow, RoundRow, SeatRow
from scorekeeper.store.models.groups import PlayerRow
from tests.simulation.results import Knock, details_of, results_of, who

_DEADWOODS = range(11, 61)
WINNING_DEADWOODS = range(80, 95)


@dataclass(eq=False)
class Deal:
    """One real round. Its score, and if need be its evening, tell it apart on any sheet."""

    game: int
    evening: str
    tables: list = field(default_factory=list)
    """What is right, after any corrections."""
    versions: dict = field(default_factory=dict)
    """Each result that anyone typed for it, with the number of corrections before that."""
    corrections: int = 0
    typed_on: list = field(default_factory=list)
    typed_in: set = field(default_factory=set)
    removed_by: set = field(default_factory=set)
    """The phones or steps by which a person undid, discarded or deleted it."""
    may_be_older: bool = False
    """A person undid or discarded a correction of it."""
    most_copies: int = 1
    was_lost: bool = False
    """A restore took it from the server, and it has not been stored again."""

    def __repr__(self):
        return f"Deal(game {self.game}, {' / '.join(str(tuple(own)) for own in self.versions)})"

    @property
    def is_held_to_once(self):
        return self.most_copies == 1 and not self.removed_by

    def keep_apart(self):
        """A person chose two games, so it may be in each that it was typed or corrected in."""
        self.most_copies = max(self.most_copies, len(self.typed_on))


class Truth:
    def __init__(self, random, database, clock):
        self.random, self.database, self.clock = random, database, clock
        self.deals, self._by_result = [], defaultdict(list)
        self.details = set()
        """Each note, date and pair of totals from paper that was typed, and not removed since."""

    def deal(self, game, tables, deadwoods=_DEADWOODS):
        """`tables` says who plays whom."""
        deal = Deal(game, self.clock.local[:10])
        for players in tables:
            by, against = self.random.sample(players, 2)
            knock = Knock(by, self.random.randint(1, 10), against, 0)
            deal.tables.append(self._add_version(deal, knock, deadwoods))
        self.deals.append(deal)
        return deal

    def deal_again(self, game, earlier):
        """By chance, a round scores just what one of an earlier evening did."""
        deal, knock = Deal(game, self.clock.local[:10]), earlier.tables[0]
        if any(other.evening == deal.evening for other in self._by_result[knock]):
            return None
        deal.tables.append(self._note(deal, knock))
        self.deals.append(deal)
        return deal

    def correct(self, deal):
        """The first table's opponent had another count."""
        deal.corrections += 1
        deal.tables[0] = self._add_version(deal, deal.tables[0], _DEADWOODS)

    def miscount(self, deal):
        """The first table as a second person counts it, one or two out."""
        right = deal.tables[0]
        near = [right.deadwood + 1, right.deadwood + 2]
        return self._add_version(deal, right, near) or right

    def find(self, result, evening="", sheet=None, above=()):
        """A round from a file has no time, so its game, the rounds `above` or the date tell."""
        deals = [deal for deal in self._by_result[result] if evening in ("", deal.evening)]
        assert deals, f"never played: {result} {evening}"
        if not sheet:
            return deals[-1]
        return max(
            deals[::-1],
            key=lambda d: (sheet["uid"] in d.typed_in, d not in above, d.evening == sheet["date"]),
        )

    def rounds_on(self, sheet):
        """Each round's deal, and how many of the deal's corrections it has."""
        is_at_night = "Ann" not in map(who, sheet["players"])
        above = set()
        for round_ in sheet["rounds"]:
            if is_at_night and "points" in round_:
                continue  # The organiser entered a final score from paper.
            results = results_of(round_, sheet["players"])
            evening = round_.get("entered", "")[:10]
            deals = {self.find(result, evening, sheet, above) for result in results}
            above.add(deal := deals.pop())
            assert not deals and len(results) == len(deal.tables), f"never played: {results}"
            yield deal, max(deal.versions[result] for result in results)

    def on(self, sheet):
        return dict(self.rounds_on(sheet))

    def stored_games(self):
        """By uid, with those in the bin."""
        details = GameRow.note, GameRow.date, GameRow.opening
        seats = select(SeatRow.game_id, PlayerRow.name).join(PlayerRow).order_by(SeatRow.seat)
        rounds = select(RoundRow.game_id, RoundRow.data).order_by(RoundRow.position)
        with self.database.reading() as connection:
            rows = connection.execute(select(GameRow.id, GameRow.uid, GameRow.deleted_at, *details))
            games = {row.id: row._asdict() | {"players": [], "rounds": []} for row in rows}
            for game_id, name in connection.execute(seats):
                games[game_id]["players"].append(name)
            for game_id, data in connection.execute(rounds):
                games[game_id]["rounds"].append(data)
        return {game["uid"]: game for game in games.values()}

    def stored(self):
        return [pair for game in self.stored_games().values() for pair in self.rounds_on(game)]

    def excuse(self, by, before, after):
        """A person changed these sheets to those on purpose."""
        now = {sheet["uid"]: self.on(sheet) for sheet in after}
        was = {sheet["uid"]: self.on(sheet) for sheet in before}
        had, has = ({deal for own in sheets.values() for deal in own} for sheets in (was, now))
        for uid, deals in was.items():
            for deal, version in deals.items():
                deal.may_be_older |= now.get(uid, {}).get(deal, -1) < version
                if deal not in now.get(uid, {}):
                    deal.removed_by.add(by)
        for deal in has - had:
            deal.removed_by.discard(by)
        self.details -= all_details(before) - all_details(after)

    def check_nothing_is_lost(self, tabs):
        """Each round is stored, or a phone shows it as waiting, or a person removed it."""
        stored = set()
        for game in self.stored_games().values():
            deals = [deal for deal, _version in self.rounds_on(game)]
            assert len(set(deals)) == len(deals), f"doubled in one game: {deals}"
            stored.update(deals)
        for deal in stored:
            deal.was_lost = False
        missing = [
            d for d in self.deals if not (d in stored or d.removed_by or "pocket" in d.typed_on)
        ]
        if not missing:
            return
        waiting, held = set(), set()
        for tab in tabs:
            for game in tab.held():
                deals = self.on(game).keys()
                held |= deals
                if game["is_unsaved"] and any(d in deals and not d.was_lost for d in missing):
                    waiting |= deals
                    screen = tab.look()
                    assert screen.question or "Kept on this phone" in screen.text, "looks saved"
        lost = [d for d in missing if d not in waiting and not (d.was_lost and d in held)]
        assert not lost, f"lost: {lost}"

    def check_all_is_stored_once(self):
        """Until every question is answered, a round may be in two games."""
        stored = Counter(deal for deal, _version in self.stored())
        doubled = [deal for deal, times in stored.items() if times > deal.most_copies]
        assert not doubled, f"doubled: {doubled}"
        latest = dict(sorted(self.stored(), key=lambda pair: pair[1]))
        lost = [deal for deal in self.deals if deal not in latest and not deal.removed_by]
        assert not lost, f"never stored: {lost}"
        older = [
            d for d, version in latest.items() if version < d.corrections and not d.may_be_older
        ]
        assert not older, f"a correction was overwritten: {older}"
        dropped = self.details - all_details(self.stored_games().values())
        assert not dropped, f"a detail was lost: {dropped}"

    def _note(self, deal, knock):
        for result in (knock, knock.as_points):
            self._by_result[result].append(deal)
            deal.versions[result] = deal.corrections
        return knock

    def _add_version(self, deal, knock, deadwoods):
        choices = [knock._replace(deadwood=count) for count in deadwoods]
        free = [choice for choice in choices if not self._by_result[choice.as_points]]
        return self._note(deal, self.random.choice(free)) if free else None


def all_details(sheets):
    return {detail for sheet in sheets for detail in details_of(sheet)}
