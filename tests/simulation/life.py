"""A group's life, as seeded steps: two or three phones, a laptop, a pocket and a club night."""

from random import Random

from scorekeeper.store import housekeeping
from tests.simulation.agreement import check_agreement
from tests.simulation.club_life import ClubLife
from tests.simulation.devices import Device
from tests.simulation.keeper_life import KeeperLife
from tests.simulation.people import Person
from tests.simulation.results import details_of
from tests.simulation.table_life import TableLife
from tests.simulation.truth import Truth

STEPS = 45
_TURNS_TO_SETTLE = 12


class Life:
    """The seed decides the number of phones, and whether they keep a tally or play as partners."""

    def __init__(self, app, node, pocket, seed):
        self.app, self.clock, self.random, self.seed = app, node.clock, Random(seed), seed
        self.database = app.extensions["database"]
        self.story = []
        self.truth = Truth(self.random, self.database, self.clock)
        self.person = Person(self.truth, self.random, self.story.append)
        self.laptop = Device(app, node, "laptop")
        self.are_partners = seed % 7 == 5
        self._set_up([Device(app, node, name) for name in "ABC"[: 2 + seed % 2]])
        self.table, self.keeper = TableLife(self), KeeperLife(self, pocket)

    @property
    def all_tabs(self):
        return [*self.tabs, self.night_tab]

    def live(self):
        all_steps = self._steps() | self.table.steps() | self.keeper.steps()
        steps, weights = zip(*all_steps.items(), strict=True)
        for _ in range(STEPS):
            (step,) = self.random.choices(steps, weights)
            self.story.append(f"{self.clock.local} {step.__name__}")
            step()
            self.clock.advance(seconds=self.random.choice((2, 20, 150)))
            self.sync_some()
            self.check()
        self.settle()

    def tell_story(self):
        games = [
            f"{uid} {game['players']} {details_of(game)} {game['rounds']}"
            for uid, game in self.truth.stored_games().items()
        ]
        return "\n".join([*self.story, "The server has:", *games])

    def sync_some(self):
        for tab in self.random.sample(self.all_tabs, self.random.randint(0, 2)):
            self.story.append(f"{tab.device.name} takes a turn, {tab.device.network}")
            tab.sync(pauses=lambda: self.random.random() < 0.15)

    def check(self):
        # A restore that undoes a merge leaves the phones with games of different players.
        for deal in self.truth.deals if self.keeper.may_have_unmerged else ():
            deal.keep_apart()
        self.truth.check_nothing_is_lost(self.all_tabs)
        self.keeper.check()

    def settle(self):
        """With every phone online and every question answered, all agree with the server."""
        self.story.append("All phones come online.")
        for tab in self.all_tabs:
            tab.device.network = "up"
        self.club.reopen()
        self.keeper.tidy_up()
        for turn in range(_TURNS_TO_SETTLE):
            for tab in self.all_tabs:
                tab.sync()
                self.person.is_ready(tab)
            self.clock.advance(seconds=61)
            self.check()
            if turn > 1 and self._all_agree():
                break
        assert self._all_agree(), "the phones do not agree"
        self.truth.check_all_is_stored_once()
        self.keeper.check_rules()
        self.club.check(self.keeper.was_restored)
        if not self.keeper.may_have_unmerged:
            self._check_that_phones_follow()

    def check_pages(self):
        """The checks of pages and exports know games for two only."""
        games = map(self.keeper.facts, self.truth.stored_games())
        sheets = [self.tabs[0].figures(game) for game in games if not game["deleted"]]
        export = ("json", "csv", "xlsx")[self.seed % 3]
        check_agreement(self.app, self.laptop, sheets, self.random, export)

    def _steps(self):
        return {
            self.change_network: 14,
            self.reopen: 4,
            self.let_days_pass: 3,
            self.club.step: 6,
            self.look_at_night_by_groups_link: 2,
        }

    def change_network(self):
        device = self.random.choice(self.tabs).device
        device.network = self.random.choice(("up", "up", "down", "down", "deaf"))
        self.story.append(f"{device.name} is {device.network}")

    def reopen(self):
        """A tab is closed. The next one opens by the group's link, or by another phone's code."""
        index = self.random.randrange(len(self.tabs))
        device, uid = self.tabs[index].device, self.keeper.a_shown_game()
        by_code = uid and device.network == "up" and self.random.random() < 0.5
        tab = by_code and device.tab_by_link(f"{self.home}?game={uid}")
        assert not tab or tab.look().uid == uid, "a code opened another game"
        self.story.append(f"{device.name} reopens, by code: {by_code and uid}")
        self.tabs[index] = tab or device.tab_at(self.home)

    def let_days_pass(self):
        self.clock.advance(days=self.random.choice((1, 1, 7)))
        housekeeping.clear_out(self.database)

    def look_at_night_by_groups_link(self):
        device = self.night_tab.device
        if device.network == "up":
            device.tab_by_link(f"{self.home}games/{self.night_game}").sync()

    def _set_up(self, devices):
        self.laptop.import_games({"players": ["Ann", "Bob"], "date": "2026-01-01"})
        self.home = self.laptop.home
        self.club = ClubLife(self.app, self.laptop, self.random, self.clock)
        rules = {"stake": "0.05"} | ({"target": None} if self.seed % 5 == 2 else {})
        if self.are_partners:
            names, rules = ("Ann", "Bobby", "Kim", "Lou"), {"way": "partnership"}
        else:
            names = "Ann", "Bobby"
        self.laptop.start(*names, now=self.clock.local, **rules)
        self.tabs = [device.tab_by_link(self.laptop.game) for device in devices]
        self.night_games = self.club.night.uids
        self.night_game = self.night_games[0]
        self.night_tab = devices[0].tab_at(self.club.night.link, self.night_game)
        for tab in self.all_tabs:
            tab.device.home = self.home
            tab.sync()

    def _check_that_phones_follow(self):
        self.clock.advance(days=1)
        for index, tab in enumerate(self.tabs):
            self.tabs[index] = tab.device.tab_at(self.home)
            self.tabs[index].sync()
        couples = [tab for tab in self.tabs if tab.look().uid and not tab.look().game.get("table")]
        if couples:
            self.table.start(couples[0], couples[0].look().game["players"])
        for tab in couples * 3:
            self.clock.advance(seconds=10)
            tab.sync()
            self.person.is_ready(tab)
        games = [tab.look().uid for tab in couples]
        assert len(set(games)) <= 1, f"left behind: {games}"

    def _all_agree(self):
        stored = self.truth.stored_games()
        return all(
            not game["is_unsaved"]
            and game["uid"] in stored
            and list(self.truth.rounds_on(game)) == list(self.truth.rounds_on(stored[game["uid"]]))
            for tab in self.tabs
            for game in tab.held()
        )
