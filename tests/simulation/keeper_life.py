"""What is done at the laptop: rules, names, payments, the bin, imports, copies and backups."""

import sqlite3
from collections import Counter
from contextlib import closing

from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.services.players import merge_players, save_player
from scorekeeper.services.transfer.importing import import_reading
from scorekeeper.store import groups, players
from tests.simulation.results import details_of, who
from tests.simulation.truth import all_details
from tests.web.money.staked import settle_up, to_pay

POCKET = -2
"""The real game of every round in the pocket edition."""
_SETTINGS = ("gin_bonus", "undercut_bonus", "box_bonus")


class KeeperLife:
    def __init__(self, life, pocket):
        self.life, self.tabs, self.random, self.story = life, life.tabs, life.random, life.story
        self.truth, self.database, self.laptop = life.truth, life.database, life.laptop
        self.pocket, self.pockets_game = pocket, None
        self.settings_chosen, self.binned, self.backup = {}, set(), None
        self.has_merged = self.may_have_unmerged = self.was_restored = False
        self.has_two_versions = False
        with self.database.reading() as connection:
            self.group_id = groups.list_groups(connection)[0].id
        self.ids = {player.name: player.id for player in self._players()}

    def steps(self):
        return {
            self.change_rules: 4,
            self.pay: 3,
            self.rename_or_merge: 3,
            self.use_bin: 2,
            self.abandon: 1,
            self.import_download: 3,
            self.use_pocket: 4,
            self.back_up_or_restore: 5,
        }

    def check(self):
        assert len(self._players()) <= len(self.ids), "a player came back as a new one"

    def tidy_up(self):
        for uid in sorted(self.binned):
            self._restore_from_bin(uid)
        if self.pockets_game:
            self._import("the pocket's copy", self.pocket.copy())

    def check_rules(self):
        for (uid, setting), value in self.settings_chosen.items():
            assert self.facts(uid)["rules"][setting] == value, "a change of rules was overwritten"

    def change_rules(self):
        if uid := self.a_shown_game():
            setting, value = self.random.choice(_SETTINGS), self.random.randint(30, 90)
            self.story.append(f"{setting} becomes {value} in {uid}")
            self.laptop.open(f"{self.life.home}games/{uid}")
            self.laptop.set(rules={setting: value})
            self.settings_chosen[uid, setting] = value

    def excuse_changed_rules(self, before, after):
        for setting in _SETTINGS:
            if after["rules"][setting] != before["rules"][setting]:
                self.settings_chosen.pop((before["uid"], setting), None)

    def pay(self):
        now = self.life.clock.local
        lines = to_pay(page := settle_up(self.laptop, self.random.choice(("", now[:10]))))
        if lines:
            chosen = self.random.randrange(len(lines))
            value = list(page.root.all("button", name="payment"))[chosen].attrs["value"]
            after = to_pay(self.laptop.press("Paid", {"payment": value, "now": now}))
            assert {*after} == {*lines} - {lines[chosen]}, "paying one line changed another"

    def rename_or_merge(self):
        known = {player.id: player for player in self._players()}
        ann, bobby, bob = (self.ids[name] for name in ("Ann", "Bobby", "Bob"))
        if bobby in known and self.random.random() < 0.4:
            self.story.append("Bobby is merged into Bob.")
            merge_players(self.database, self.group_id, bobby, bob)
            self.has_merged = True
            return
        player = known[self.random.choice([own for own in (ann, bobby, bob) if own in known])]
        renamed = player._replace(name=f"{player.name.split()[0]} {len(self.story)}")
        save_player(self.database, self.group_id, renamed)

    def use_bin(self):
        if self.binned:
            self._restore_from_bin(min(self.binned))
        elif uid := self.a_shown_game():
            self.story.append(f"{uid} goes to the bin")
            self._post(f"games/{uid}/delete")
            self.binned.add(uid)
            # It may stay there until it is deleted for good, and a restore does not bring it back.
            held = [game for tab in self.tabs for game in tab.held() if game["uid"] == uid]
            self.truth.excuse("the bin", [self.truth.stored_games()[uid]], [])
            for game in held:
                self.truth.excuse("the bin", [game], [])

    def abandon(self):
        uid = self.a_shown_game()
        if uid and "winner" not in self.laptop.open(f"{self.life.home}games/{uid}").text:
            self.laptop.set(abandoned=True)

    def import_download(self):
        tab = self.random.choice(self.tabs)
        unsaved = [game for game in tab.held() if game["is_unsaved"]]
        if tab.look().uid and unsaved:
            # An import adds a game that the server has never seen, and asks about no twin.
            for game in (game for game in unsaved if game["uid"] not in self.truth.stored_games()):
                self.life.person.kept_apart.add(game["uid"])
                for deal in self.truth.on(game):
                    deal.keep_apart()
            self._import(f"{tab.device.name}'s download", tab.download())

    def use_pocket(self):
        """The pocket edition takes a copy, scores a round, and may hand a copy back."""
        export = self.laptop.client.get(f"{self.life.home}export.json")
        said = self.pocket.take(export.text)
        self.story.append(f"The pocket takes a copy: {said}")
        # The person answers "Keep both".
        self.has_two_versions |= any("two versions" in title for title in said)
        names = {who(name): name for game in self.pocket.live() for name in game["players"]}
        if not self.pockets_game:
            self.pockets_game = self.pocket.start([names["Ann"], names["Bob"]])
        deal = self.truth.deal(POCKET, [["Ann", "Bob"]])
        deal.typed_on.append("pocket")
        self.story.append(f"The pocket scores {deal}")
        by, amount = deal.tables[0].as_points
        self.pocket.score(self.pockets_game, int(by == "Bob"), amount, deal.evening)
        if self.random.random() < 0.5:
            self._import("the pocket's copy", self.pocket.copy())

    def back_up_or_restore(self):
        with closing(sqlite3.connect(self.database.file)) as live:
            if self.backup is None or self.random.random() < 0.3:
                self.story.append("A backup is made.")
                self.backup = sqlite3.connect(":memory:")
                live.backup(self.backup)
                return
            self.story.append("The backup is restored.")
            before, self.was_restored = self.truth.stored_games(), True
            self.backup.backup(live)
        self._excuse_what_no_phone_holds(before.values())
        self.settings_chosen.clear()
        self.may_have_unmerged |= self.has_merged

    def a_shown_game(self):
        uid = self.random.choice(self.tabs).look().uid
        stored = self.truth.stored_games().get(uid)
        return (
            uid
            if stored and not stored["deleted_at"] and uid not in self.life.night_games
            else None
        )

    def facts(self, uid):
        return self.laptop.ask(f"play/games/{uid}").get("game", {"deleted": True, "rules": {}})

    def _excuse_what_no_phone_holds(self, before):
        held = [game for tab in self.tabs for game in tab.held()]
        on_phones = {pair for game in held for pair in self.truth.rounds_on(game)}
        had = {pair for game in before for pair in self.truth.rounds_on(game)}
        for deal, version in had - set(self.truth.stored()):
            deal.was_lost = True
            deal.may_be_older |= (deal, version) not in on_phones
            if deal not in dict(on_phones) and "pocket" not in deal.typed_on:
                deal.removed_by.add("a restore")
        remaining = [*held, *self.truth.stored_games().values()]
        self.truth.details -= all_details(before) - all_details(remaining)

    def _import(self, name, text):
        self.story.append(f"Imported: {name}")
        said, before = [], Counter(deal for deal, _version in self.truth.stored())
        reading, games = read_file(text.encode(), Options()), self.truth.stored_games()
        import_reading(self.database, self.group_id, "copy", reading, tell=said.append)
        self._excuse_details_typed_over(games)
        if self.was_restored:
            self._merge_forgotten_names()
        if any("Both are kept." in str(remark) for remark in said):
            self.story.append("The import says that it has kept two versions.")
            self.has_two_versions = True
        # A later download goes on with the second version.
        if self.has_two_versions:
            for deal in Counter(deal for deal, _version in self.truth.stored()) - before:
                deal.most_copies += 1

    def _excuse_details_typed_over(self, before):
        """Of two dates or notes for one game, a copy keeps the one that was typed later."""
        after = self.truth.stored_games()
        for uid in before.keys() & after.keys():
            old, new = dict(details_of(before[uid])), dict(details_of(after[uid]))
            for name in {"date", "note"} & old.keys() & new.keys():
                is_later = (len(new[name]), new[name]) > (len(old[name]), old[name])
                if is_later and (name, new[name]) in self.truth.details:
                    self.truth.details.discard((name, old[name]))

    def _merge_forgotten_names(self):
        """A name from a rename that a restore undid comes in from a file as a new player."""
        for player in self._players():
            first_name = player.name.split()[0]
            if player.id not in self.ids.values():
                merge_players(self.database, self.group_id, player.id, self.ids[first_name])

    def _restore_from_bin(self, uid):
        self.story.append(f"{uid} leaves the bin")
        self.binned.remove(uid)
        # While it was in the bin, another phone's start of the same game had nothing to join.
        games = self.truth.stored_games()
        elsewhere = {deal for own in games if own != uid for deal in self.truth.on(games[own])}
        for deal in elsewhere.intersection(self.truth.on(games[uid]) if uid in games else ()):
            deal.keep_apart()
        self._post(f"games/{uid}/restore")

    def _post(self, path):
        token = self.laptop.ask("play/group")["token"]
        fields = {"csrf_token": token, "key": str(len(self.story))}
        self.laptop.client.post(self.life.home + path, data=fields)

    def _players(self):
        with self.database.reading() as connection:
            names = players.player_names(connection, self.group_id)
        return [players.Player(id_, name, hidden=False) for id_, name in names.items()]
