"""What the players do at their phones: rounds, slips, corrections, details and new games."""

import datetime

from tests.simulation.results import who
from tests.simulation.truth import WINNING_DEADWOODS

NIGHT = -3
"""The real game of every round at the club night's table."""


class TableLife:
    def __init__(self, life):
        self.life, self.tabs, self.random = life, life.tabs, life.random
        self.truth, self.person = life.truth, life.person
        self.game, self.all_keep_score = 0, False
        self._details_typed = 0

    def steps(self):
        return {
            self.play_round: 30,
            self.mistype_a_win: 3,
            self.correct_round: 5,
            self.undo_or_redo: 4,
            self.play_in_two_tabs: 2,
            self.play_at_night: 4,
            self.set_note_or_date: 4,
            self.start_new_game: 5,
        }

    def play_round(self):
        scorers = self.random.sample(self.tabs, len(self.tabs))
        self._score(scorers if self.all_keep_score else scorers[: self.random.randint(1, 2)])

    def mistype_a_win(self):
        """One phone taps Rematch, the other Undo, and then both enter what was right."""
        typist, other = self.random.sample(self.tabs, 2)
        if not (screen := self._in_a_game(typist)):
            return
        slip = self.truth.deal(self.game, screen.tables, WINNING_DEADWOODS)
        self.person.enter(typist, slip)
        if not self._shows_won(typist, slip):
            return
        typist.sync()
        other.sync()
        is_shown = self.person.is_ready(other) and self._shows_won(other, slip)
        if is_shown:
            other.press("Rematch")
            self.life.sync_some()
        if self.person.is_ready(typist) and self._shows_won(typist, slip):
            self.person.take_back(typist, "Undo")
            self.life.sync_some()
            self._score([typist, other] if is_shown else [typist], in_any_game=True)

    def play_in_two_tabs(self):
        tab = self.random.choice(self.tabs)
        # Any sooner, and the phone may rightly ask whether another has just entered the round.
        self.life.clock.advance(seconds=61)
        if (screen := self._in_a_game(tab)) and len(screen.tables) == 1:
            other = tab.device.tab_at(self.life.home, screen.uid)
            deals = [self.truth.deal(self.game, screen.tables) for _ in range(2)]
            self.life.story.append(f"{tab.device.name} enters {deals} in {screen.uid}")
            first, second = (deal.tables[0].keys(screen.game["players"]) for deal in deals)
            if screen.game["next"]:
                tab.follow(screen.uid)
            tab.node.ask("race", tab.id, first, other.id, second)

    def play_at_night(self):
        screen = self.person.is_ready(tab := self.life.night_tab)
        if screen and screen.uid == self.life.night_game and "No winner" in screen.buttons:
            self.person.enter(tab, self.truth.deal(NIGHT, screen.tables))

    def correct_round(self):
        tab = self.random.choice(self.tabs)
        if (screen := self.person.is_ready(tab)) and self.truth.on(screen.game):
            self.person.correct(tab, screen)

    def undo_or_redo(self):
        tab = self.random.choice(self.tabs)
        screen = self.person.is_ready(tab)
        if screen and (names := [name for name in ("Undo", "Redo") if name in screen.buttons]):
            self.person.take_back(tab, names[-1])
            self.life.keeper.excuse_changed_rules(screen.game, tab.look().game)

    def set_note_or_date(self):
        tab = self.random.choice(self.tabs)
        if screen := self._in_a_game(tab):
            self._details_typed += 1
            day = datetime.date(2026, 2, 1) + datetime.timedelta(self._details_typed)
            choices = ("note", f"Note {self._details_typed}"), ("date", day.isoformat())
            self.person.set_detail(tab, screen, *self.random.choice(choices))

    def start_new_game(self):
        tab = self.random.choice(self.tabs)
        if screen := self._in_a_game(tab, takes_rematch=False):
            self._details_typed += 1
            totals = 20 + self._details_typed, self.random.randint(1, 60)
            self.start(tab, screen.game["players"], self.random.choice(((), totals)))
            self._next_real_game()

    def start(self, tab, players, totals=()):
        """On the phone's New game page, with or without totals from paper."""
        tab.follow("new")
        known = tab.look().buttons
        names = {
            f"player_{seat}": _as_known(name, known) for seat, name in enumerate(sorted(players))
        }
        if totals:
            tab.follow("new/paper")
            tab.press("A game that is not over…")
        tab.submit(**names, **{f"opening_{side}": total for side, total in enumerate(totals)})
        assert tab.look().uid, tab.look().text
        self.life.story.append(f"{tab.device.name} starts {tab.look().uid} from {totals}")
        self.truth.details |= {("opening", totals)} if totals else set()

    def _score(self, scorers, in_any_game=False):
        """One round is played, and each of these phones takes it down if it can."""
        earlier = {deal for deal in self.truth.deals if deal.game == self.game}
        deal = first = None
        is_quick = self.random.random() < 0.4
        for tab in scorers:
            if is_quick:
                tab.sync()
            if deal and self._shows_won(tab, deal):
                continue
            screen = self._in_a_game(tab, takes_rematch=in_any_game or not (first and earlier))
            if screen is None:
                continue
            sheet = self.truth.on(screen.game).keys()
            if first is None:
                deal, first, first_sheet = self._deal(screen, is_first=not earlier), screen, sheet
            # A second phone takes the round down only if it plainly shows the same game.
            elif screen.tables != first.tables or not (
                in_any_game or screen.uid == first.uid or sheet == first_sheet == earlier
            ):
                continue
            self.person.enter(tab, deal, self._as_typed(deal))
            if screen.uid != first.uid and self.person.kept_apart & {screen.uid, first.uid}:
                deal.keep_apart()
            if is_quick:
                tab.sync()
        if deal and any(self._shows_won(tab, deal) for tab in scorers):
            self._next_real_game()

    def _deal(self, screen, is_first):
        """A game often begins with the very score that the game before began with."""
        before = next((deal for deal in self.truth.deals if deal.game == self.game - 1), None)
        is_repeated = is_first and before and len(screen.tables) == 1
        repeated = is_repeated and self.truth.deal_again(self.game, before)
        return repeated or self.truth.deal(self.game, screen.tables)

    def _as_typed(self, deal):
        first, *others = deal.tables
        chance = self.random.random()
        if deal.typed_on and chance < 0.2:
            return [self.truth.miscount(deal), *others]
        return [first.as_points] if chance > 0.8 and not others else deal.tables

    def _in_a_game(self, tab, takes_rematch=True):
        """The screen, ready for one of the couple's rounds."""
        night_games = self.life.night_games
        screen = self.person.is_ready(tab)
        if screen is None or screen.uid in night_games:
            theirs = [game["uid"] for game in tab.held() if game["uid"] not in night_games]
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
        is_couples = screen and screen.uid not in night_games
        is_free = is_couples and "Points" in screen.buttons and not screen.is_half_entered
        return screen if is_free else None

    def _shows_won(self, tab, deal):
        screen = tab.look()
        return screen.uid and screen.is_won and deal in self.truth.on(screen.game)

    def _next_real_game(self):
        self.game += 1
        self.all_keep_score = self.random.random() < 0.4


def _as_known(name, known):
    """After a rename, a merge or a restore, the page offers the player under another name."""
    alike = [own for own in known if own.split()[0] == name.split()[0]]
    return [*alike, *(own for own in known if who(own) == who(name)), name][0]
