"""A club night beside the couple's life: its organiser's steps, and what must hold of it."""

from collections import Counter

from tests.support.club import Organiser, plain

PLAYERS = ("Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy")


class ClubLife:
    """Table 1 of the first sitting is scored on a phone. The others are scored on paper."""

    def __init__(self, app, laptop, random, clock):
        self.random, self.clock = random, clock
        self.night = Organiser(app, laptop).start(PLAYERS, stake="0.02", now="2026-03-13T18:00:00")
        self.phones_game = self.night.uids[0]

    def step(self):
        if "Reopen the night" in self.night.look().text:
            return self.reopen()
        steps = {self.score: 5, self.next_sitting: 2, self.leave: 2, self.come_back: 1}
        (step,) = self.random.choices([*steps, self.night.close], [*steps.values(), 1])
        return step()

    def score(self):
        for table in self.random.sample(tables := self._on_paper(), min(2, len(tables))):
            totals = self.random.sample(
                [self.random.randint(100, 140), self.random.randrange(100)], 2
            )
            self.night.score(table, *totals, now=self.clock.local)

    def next_sitting(self):
        if "have not finished" in self.night.press("Next sitting").text:
            self.night.phone.press("Seat the next sitting anyway")

    def leave(self):
        players = [name for table in self._on_paper() for name in self.night.tables[table]]
        here = self.night.visit("Arriving or leaving").text
        if leavers := [name for name in players if f"{name} leaves" in here]:
            page = self.night.leave(self.random.choice(leavers))
            labels = [plain(button.text) for button in page.root.all("button")]
            for label in [text for text in labels if text.endswith((" there", " walkover"))][:1]:
                self.night.phone.press(label)

    def come_back(self):
        self.night.arrive(self.random.choice(PLAYERS))

    def reopen(self):
        if "Reopen the night" in self.night.look().text:
            self.night.press("Reopen the night")

    def check(self, was_restored):
        """The standings follow from the exported night, whose games all have its date."""
        export = self.night.export()
        (night,), games = export["nights"], {game["id"]: game for game in export["games"]}
        wins = Counter()
        for sitting in night["sittings"]:
            own = [games[table["game"]] for table in sitting["tables"]]
            unopposed = [*filter(None, [sitting["bye"]]), *sitting.get("walkovers", [])]
            names = [name for game in own for name in game["players"]] + unopposed
            assert len(names) == len(set(names)), "a player counts twice in a sitting"
            # A phone can put back the date of its game, but not that of the night.
            dates = {game["date"] for game in own}
            assert was_restored or dates <= {night["date"]}, "a game has another date"
            wins.update(unopposed if any(game["rounds"] for game in own) else [])
        games_won = {name: won - wins[name] for name, won, _lost, _points in self.night.standings}
        lost = sum(lost for _name, _won, lost, _points in self.night.standings)
        assert sum(games_won.values()) == lost and min(games_won.values()) >= 0, "wrong standings"

    def _on_paper(self):
        return [table for table in self.night.tables if not table.endswith(self.phones_game)]
