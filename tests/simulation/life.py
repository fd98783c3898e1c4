"""A group's life, as seeded steps: a couple with two or three phones, and a club night."""

import sqlite3
from contextlib import closing
from random import Random

from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.services.players import merge_players, save_player
from scorekeeper.services.transfer.importing import import_reading
from scorekeeper.store import groups, housekeeping, players
from tests.simulation.agreement import check_agreement
from tests.simulation.club_life import ClubLife
from tests.simulation.devices import Device
from tests.simulation.people import Person, keys_for
from tests.simulation.truth import Truth
from tests.web.money.staked import settle_up, to_pay

STEPS = 45
NIGHT = -1
"""The real game of every round at the club night's table."""
_SETTINGS = ("gin_bonus", "undercut_bonus", "box_bonus")
_TURNS_TO_SETTLE = 12


class Life:
    def __init__(self, app, node, seed):
        self.app, self.node, self.clock, self.random = app, node, node.clock, Random(seed)
        self.database = app.extensions["database"]
        self.story = []
        self.truth = Truth(self.random, self.database)
        self.person = Person(self.truth, self.random, self.story.append)
        self.laptop = Device(app, node, "laptop")
        self.game, self.all_keep_score = 0, False
        self.settings_chosen, self.binned, self.backup = {}, set(), None
        self.has_merged = self.may_have_unmerged = self.was_restored = False
        self.export = ("json", "csv", "xlsx")[seed % 3]
        self.rules = {"stake": "0.05"} | ({"target": None} if seed % 5 == 2 else {})
        self._set_up([Device(app, node, name) for name in "ABC"[: 2 + seed % 2]])

    def live(self):
        steps, weights = zip(*self._steps().items(), strict=True)
        for _ in range(STEPS):
            (step,) = self.random.choices(steps, weights)
            self.story.append(f"{self.clock.local} {step.__name__}")
            step()
            self.clock.advance(seconds=self.random.choice((2, 20, 150)))
            for tab in self.random.sample(self.all_tabs, self.random.randint(0, 2)):
                tab.sync(pauses=lambda: self.random.random() < 0.15)
            self.check()
        self.settle()

    def check(self):
        # A restore that undoes a merge leaves the phones with games of different players.
        for deal in self.truth.deals if self.may_have_unmerged else ():
            deal.may_be_in_two_games = True
        self.truth.check_nothing_is_lost(self.all_tabs)
        assert len(self._players()) <= self.player_count, "a player came back as a new one"

    def settle(self):
        """With every phone online and every question answered, all agree with the server."""
        self.story.append("All phones come online.")
        for tab in self.all_tabs:
            tab.device.network = "up"
        self.club.reopen()
        for uid in sorted(self.binned):
            self._restore_from_bin(uid)
        for turn in range(_TURNS_TO_SETTLE):
            for tab in self.all_tabs:
                tab.sync()
                self.person.is_ready(tab)
            self.clock.advance(seconds=61)
            self.check()
            if turn > 1 and self._all_agree():
                break
        assert self._all_agree(), "the phones do not agree"
        self.truth.check_all_is_stored()
        for (uid, setting), value in self.settings_chosen.items():
            assert self._facts(uid)["rules"][setting] == value, "a change of rules was overwritten"
        self.club.check(self.was_restored)
        games = filter(
            lambda game: not game["deleted"], map(self._facts, self.truth.stored_games())
        )
        sheets = [self.tabs[0].figures(game) for game in games]
        check_agreement(self.app, self.laptop, sheets, self.random, self.export)
        if not self.may_have_unmerged:
            self._check_that_phones_follow()

    @property
    def all_tabs(self):
        return [*self.tabs, self.night_tab]

    def _steps(self):
        return {
            self.play_round: 30,
            self.change_network: 14,
            self.correct_round: 5,
            self.undo_or_redo: 4,
            self.change_rules: 4,
            self.play_in_two_tabs: 2,
            self.play_at_night: 4,
            self.run_the_night: 6,
            self.pay: 3,
            self.look_at_night_by_groups_link: 2,
            self.start_new_game: 3,
            self.reopen: 4,
            self.let_days_pass: 3,
            self.rename_or_merge: 3,
            self.use_bin: 2,
            self.abandon: 1,
            self.import_download: 3,
            self.back_up_or_restore: 5,
        }

    def play_round(self):
        scorers = self.random.sample(self.tabs, len(self.tabs))
        if not self.all_keep_score:
            scorers = scorers[: self.random.randint(1, 2)]
        earlier = {deal for deal in self.truth.deals if deal.game == self.game}
        deal = first = None
        for tab in scorers:
            screen = self._in_a_game(tab, takes_rematch=first is None or not earlier)
            if screen is None:
                continue
            sheet = self.truth.on(screen.game["rounds"])
            if first is None:
                deal, first = self.truth.deal(self.game), (screen.uid, sheet.keys())
                first_holds = {game["uid"] for game in tab.held()}
            # A second phone takes the round down only if it plainly shows the same game.
            elif deal in sheet or not (
                screen.uid == first[0] or sheet.keys() == first[1] == earlier
            ):
                continue
            # The players have typed it into two games that one phone knows to be different.
            is_known = screen.uid in first_holds or first[0] in {g["uid"] for g in tab.held()}
            deal.may_be_in_two_games |= screen.uid != first[0] and is_known
            deal.was_binned |= screen.uid in self.binned
            self.story.append(f"{tab.device.name} enters {deal} in {screen.uid}")
            self.person.enter(tab, deal)
        if deal and any(self._shows_won(tab, deal) for tab in scorers):
            self._next_real_game()

    def play_in_two_tabs(self):
        tab = self.random.choice(self.tabs)
        if screen := self._in_a_game(tab):
            other = tab.device.tab_at(self.home, screen.uid)
            deals = [self.truth.deal(self.game) for _ in range(2)]
            self.story.append(f"{tab.device.name} enters {deals} in {screen.uid}")
            first, second = (keys_for(deal, screen.game["players"]) for deal in deals)
            if screen.game["next"]:
                tab.follow(screen.uid)
            self.node.ask("race", tab.id, first, other.id, second)

    def play_at_night(self):
        screen = self.person.is_ready(self.night_tab)
        if screen and screen.uid == self.night_game and "No winner" in screen.buttons:
            self.person.enter(self.night_tab, self.truth.deal(NIGHT))

    def run_the_night(self):
        self.club.step()

    def pay(self):
        evening = self.random.choice(("", self.clock.local[:10]))
        lines = to_pay(page := settle_up(self.laptop, evening))
        if lines:
            chosen = self.random.randrange(len(lines))
            value = list(page.root.all("button", name="payment"))[chosen].attrs["value"]
            after = to_pay(self.laptop.press("Paid", {"payment": value, "now": self.clock.local}))
            assert {*after} == {*lines} - {lines[chosen]}, "paying one line changed another"

    def look_at_night_by_groups_link(self):
        device = self.night_tab.device
        if device.network == "up":
            device.tab_by_link(f"{self.home}games/{self.night_game}").sync()

    def change_network(self):
        device = self.random.choice(self.tabs).device
        device.network = self.random.choice(("up", "up", "down", "down", "deaf"))
        self.story.append(f"{device.name} is {device.network}")

    def correct_round(self):
        tab = self.random.choice(self.tabs)
        if (screen := self.person.is_ready(tab)) and screen.game["rounds"]:
            self.person.correct(tab, screen)

    def undo_or_redo(self):
        tab = self.random.choice(self.tabs)
        screen = self.person.is_ready(tab)
        if screen and (names := [name for name in ("Undo", "Redo") if name in screen.buttons]):
            self.story.append(f"{tab.device.name} taps {names[-1]} in {screen.uid}")
            self.person.on_purpose(tab, names[-1])
            rules = tab.look().game["rules"]
            for setting in _SETTINGS:
                if rules[setting] != screen.game["rules"][setting]:
                    self.settings_chosen.pop((screen.uid, setting), None)

    def change_rules(self):
        if uid := self._a_shown_game():
            setting, value = self.random.choice(_SETTINGS), self.random.randint(30, 90)
            self.story.append(f"{setting} becomes {value} in {uid}")
            self.laptop.open(f"{self.home}games/{uid}")
            self.laptop.set(rules={setting: value})
            self.settings_chosen[uid, setting] = value

    def start_new_game(self):
        index = self.random.randrange(len(self.tabs))
        if self.tabs[index].device.network == "up" and self.person.is_ready(self.tabs[index]):
            self._start_by_form(index)
            self._next_real_game()

    def reopen(self):
        """A tab is closed. The next one opens by the group's link, or by another phone's code."""
        index = self.random.randrange(len(self.tabs))
        device, uid = self.tabs[index].device, self._a_shown_game()
        by_code = uid and device.network == "up" and self.random.random() < 0.5
        tab = by_code and device.tab_by_link(f"{self.home}?game={uid}")
        assert not tab or tab.look().uid == uid, "a code opened another game"
        self.story.append(f"{device.name} reopens, by code: {by_code and uid}")
        self.tabs[index] = tab or device.tab_at(self.home)

    def let_days_pass(self):
        self.clock.advance(days=self.random.choice((1, 1, 7)))
        housekeeping.clear_out(self.database)

    def rename_or_merge(self):
        known = {player.id: player for player in self._players()}
        if self.bobby in known and self.random.random() < 0.4:
            merge_players(self.database, self.group_id, self.bobby, self.bob)
            self.has_merged = True
            return
        player = known[
            self.random.choice([i for i in (self.ann, self.bobby, self.bob) if i in known])
        ]
        renamed = player._replace(name=f"{player.name.split()[0]} {len(self.story)}")
        save_player(self.database, self.group_id, renamed)

    def use_bin(self):
        if self.binned:
            self._restore_from_bin(min(self.binned))
        elif uid := self._a_shown_game():
            self.story.append(f"{uid} goes to the bin")
            self._post(f"games/{uid}/delete")
            self.binned.add(uid)
            # It may stay there until it is deleted for good, and a restore does not bring it back.
            held = [game for tab in self.tabs for game in tab.held() if game["uid"] == uid]
            for rounds in (self.truth.stored_games()[uid], *(game["rounds"] for game in held)):
                for deal in self.truth.on(rounds):
                    deal.may_be_gone = deal.was_binned = True

    def abandon(self):
        if (uid := self._a_shown_game()) and "winner" not in self.laptop.open(
            f"{self.home}games/{uid}"
        ).text:
            self.laptop.set(abandoned=True)

    def import_download(self):
        tab = self.random.choice(self.tabs)
        if tab.look().uid and any(game["is_unsaved"] for game in tab.held()):
            self.story.append(f"{tab.device.name}'s download is imported")
            for game in (game for game in tab.held() if game["is_unsaved"]):
                for deal in self.truth.on(game["rounds"]):
                    deal.may_be_in_two_games = True
            reading = read_file(tab.download().encode(), Options())
            said = []
            import_reading(self.database, self.group_id, "download", reading, tell=said.append)
            if any("Both are kept." in str(remark) for remark in said):
                self.story.append("The import says that it has kept two versions.")
                for deal in self.truth.on(
                    r
                    for game in tab.held()
                    if game["is_unsaved"] or game["uid"] == tab.look().uid
                    for r in game["rounds"]
                ):
                    deal.versions_kept += 1

    def back_up_or_restore(self):
        with closing(sqlite3.connect(self.database.file)) as live:
            if self.backup is None or self.random.random() < 0.3:
                self.story.append("A backup is made.")
                self.backup = sqlite3.connect(":memory:")
                live.backup(self.backup)
                return
            self.story.append("The backup is restored.")
            before, self.was_restored = self.truth.stored(), True
            self.backup.backup(live)
        held = [round_ for tab in self.tabs for game in tab.held() for round_ in game["rounds"]]
        held = [round_ for round_ in held if "deadwood" in round_]
        on_phones = {tuple(sorted(round_["deadwood"].values())) for round_ in held}
        for counts in set(before) - set(self.truth.stored()):
            deal = self.truth.find(counts)
            deal.was_lost = True
            deal.may_be_gone |= deal not in self.truth.on(held)
            deal.may_be_older |= counts not in on_phones
        self.settings_chosen.clear()
        self.may_have_unmerged |= self.has_merged

    def _set_up(self, devices):
        self.laptop.import_games({"players": ["Ann", "Bob"], "date": "2026-01-01"})
        self.home = self.laptop.home
        self.club = ClubLife(self.app, self.laptop, self.random, self.clock)
        night = self.club.night
        self.laptop.start("Ann", "Bobby", now=self.clock.local, **self.rules)
        with self.database.reading() as connection:
            self.group_id = groups.list_groups(connection)[0].id
        ids = {player.name: player.id for player in self._players()}
        self.ann, self.bob, self.bobby = ids["Ann"], ids["Bob"], ids["Bobby"]
        self.player_count = len(ids)
        self.tabs = [device.tab_by_link(self.laptop.game) for device in devices]
        self.night_games = night.uids
        self.night_game = self.night_games[0]
        self.night_tab = devices[0].tab_at(night.link, self.night_game)
        for tab in self.all_tabs:
            tab.device.home = self.home
            tab.sync()

    def _in_a_game(self, tab, takes_rematch=True):
        """The screen, ready for one of the couple's rounds."""
        screen = self.person.is_ready(tab)
        if screen is None or screen.uid in self.night_games:
            theirs = [game["uid"] for game in tab.held() if game["uid"] not in self.night_games]
            if tab.look().question or not theirs:
                return None
            tab.follow(theirs[-1])
            screen = self.person.is_ready(tab)
        for name in ("Resume this game", "Rematch"):
            if screen and name in screen.buttons:
                if not takes_rematch:
                    return None
                tab.press(name)
                screen = self.person.is_ready(tab)
        is_couples = screen and screen.uid not in self.night_games
        return screen if is_couples and "No winner" in screen.buttons else None

    def _shows_won(self, tab, deal):
        screen = tab.look()
        return screen.uid and screen.is_won and deal in self.truth.on(screen.game["rounds"])

    def _next_real_game(self):
        self.game += 1
        self.all_keep_score = self.random.random() < 0.4

    def _start_by_form(self, index):
        device, names = self.tabs[index].device, {p.id: p.name for p in self._players()}
        couple = names[self.ann], names.get(self.bobby) or names[self.bob]
        device.start(*couple, now=self.clock.local, **self.rules)
        self.tabs[index] = device.tab_by_link(device.game)
        self.story.append(f"{device.name} starts {device.game[-16:]}")

    def _check_that_phones_follow(self):
        self.clock.advance(days=1)
        for index, tab in enumerate(self.tabs):
            self.tabs[index] = tab.device.tab_at(self.home)
            self.tabs[index].sync()
        couples = [tab for tab in self.tabs if tab.look().uid and not tab.look().game.get("table")]
        self._start_by_form(0)
        for tab in couples[1:] * 3:
            self.clock.advance(seconds=10)
            tab.sync()
        assert {tab.look().uid for tab in couples[1:]} <= {self.tabs[0].look().uid}, "left behind"

    def _all_agree(self):
        stored = {uid: self.truth.on(rounds) for uid, rounds in self.truth.stored_games().items()}
        return all(
            not game["is_unsaved"]
            and list(self.truth.on(game["rounds"]).items())
            == list(stored.get(game["uid"], {None: 0}).items())
            for tab in self.tabs
            for game in tab.held()
        )

    def _a_shown_game(self):
        uid = self.random.choice(self.tabs).look().uid
        is_there = uid in self.truth.stored_games() and uid not in self.night_games
        return uid if is_there and not self._facts(uid)["deleted"] else None

    def _restore_from_bin(self, uid):
        self.binned.remove(uid)
        self._post(f"games/{uid}/restore")

    def _post(self, path):
        token = self.laptop.ask("play/group")["token"]
        fields = {"csrf_token": token, "key": str(len(self.story))}
        self.laptop.client.post(self.home + path, data=fields)

    def _facts(self, uid):
        reply = self.laptop.ask(f"play/games/{uid}")
        return reply.get("game", {"deleted": True, "rules": {}})

    def _players(self):
        with self.database.reading() as connection:
            names = players.player_names(connection, self.group_id)
        return [players.Player(id_, name, hidden=False) for id_, name in names.items()]
