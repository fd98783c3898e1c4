"""What a person does at a phone. They remember the evening, and answer the app by the truth."""

import re

from tests.simulation.results import Knock, details_of, results_in, results_of, who
from tests.simulation.truth import all_details

_MAX_QUESTIONS = 40
_MOVING = ("Move it to the next game", "Move them to the next game")
_MOVING += ("Move it to that game", "Move them to that game")


class Person:
    def __init__(self, truth, random, log):
        self.truth, self.random, self.log = truth, random, log
        self.kept_apart = set()
        """The games that they have told the app are not another phone's game."""

    def is_ready(self, tab):
        """Answers what is asked. Returns the screen if a game is open and nothing is in the way."""
        for _ in range(_MAX_QUESTIONS):
            screen = tab.look()
            if answer := screen.question and self._answer(screen):
                self.log(f"{tab.device.name} is asked {screen.question!r}: {answer}")
                self._press_answer(tab, screen, answer)
            elif "Another game cannot be saved" in screen.notice:
                tab.press("Open it")
            else:
                return screen if screen.uid and not screen.question else None
        raise AssertionError(f"The questions do not end: {screen.question}")

    def enter(self, tab, deal, results=None):
        """`results` are what they type for its tables, if that is not just what is right."""
        first, *others = results or deal.tables
        deal.typed_on.append(tab.device.name)
        screen = tab.look()
        deal.typed_in.add(screen.uid)
        self.log(f"{tab.device.name} enters {tuple(first)} of {deal} in {screen.uid}")
        if others:
            (table,) = (name for name in screen.buttons if _is_table_of(name, first))
            tab.press(table)
        tab.press(*first.keys(screen.game["players"]))
        screen = self.is_ready(tab)
        if others and screen and screen.is_half_entered:
            tab.press(*others[0].keys(screen.game["players"]))
            self.is_ready(tab)

    def correct(self, tab, screen):
        number = self.random.randrange(len(screen.game["rounds"]))
        deal, _version = list(self.truth.rounds_on(screen.game))[number]
        old = results_of(screen.game["rounds"][number], screen.game["players"])[0]
        if isinstance(old, Knock) and old.by == deal.tables[0].by:
            self.truth.correct(deal)
            deal.typed_on.append(tab.device.name)
            self.log(f"{tab.device.name} corrects {deal}")
            tab.press(f"Edit round {number + 1}")
            (part,) = (name for name in tab.look().buttons if name.endswith(f" had {old.deadwood}"))
            tab.press(part, *str(deal.tables[0].deadwood), "Save…")

    def take_back(self, tab, key):
        """Undo or Redo. A partnership's round takes two taps, one for each table."""
        self.log(f"{tab.device.name} taps {key} in {tab.look().uid}")
        self.on_purpose(tab, key)
        while (screen := self.is_ready(tab)) and screen.is_half_entered:
            self.on_purpose(tab, key if key in screen.buttons else "Undo")

    def set_detail(self, tab, screen, name, text):
        tab.follow(f"{screen.uid}/details")
        if name in tab.look().fields:
            self.log(f"{tab.device.name} sets the {name} of {screen.uid} to {text}")
            self.truth.details -= {own for own in details_of(screen.game) if own[0] == name}
            self.truth.details.add((name, text))
            tab.submit(**{name: text})
        tab.follow(screen.uid)

    def on_purpose(self, tab, name):
        """Presses a button that may remove rounds, corrections or details."""
        before = tab.held()
        tab.press(name)
        self.truth.excuse(tab.device.name, before, tab.held())

    def _press_answer(self, tab, screen, answer):
        if answer.startswith(("Move", "Keep them as", "Keep it in")):
            # With no sheets on show, the question is about the round that was just typed.
            for deal in self.truth.on(screen.sheets[0]) if screen.sheets else self.truth.deals[-1:]:
                deal.keep_apart()
        if answer == "Count it once" and "in two games" in screen.question:
            # The copy that goes may be the one that was corrected.
            self._deals_asked_about(screen)[0].may_be_older = True
        if answer == "Keep them as two games":
            self.kept_apart.add(screen.uid)
        if "set the game up differently" in screen.question:
            mine, theirs = screen.sheets
            kept, other = (mine, theirs) if answer == "Replace it with mine" else (theirs, mine)
            names = {name for name, _value in details_of(kept)}
            lost = all_details([other]) - all_details([kept])
            self.truth.details -= {own for own in lost if own[0] in names}
        if answer in ("Discard mine", "Keep the saved sheet", "Reopen the game"):
            self.on_purpose(tab, answer)
        else:
            tab.press(answer)

    def _answer(self, screen):
        def first_of(*names):
            offered = [name for name in names if name in screen.buttons]
            assert offered, f"No true answer to {screen.question!r} among {screen.buttons}"
            return offered[0]

        question = screen.question
        assert "could not be saved" not in question or "no such game" in question, question
        if "The organiser changed this table" in question:
            return None
        if "in the bin" in question or "no such game" in question:
            return "Discard mine" if "Discard mine" in screen.buttons else None
        if "Put back all of it" in screen.buttons:
            return "Put back all of it"
        if "set the game up differently" in question:
            return "Keep the saved one"
        if "in two games" in question:
            deal, other = self._deals_asked_about(screen)
            return "Count it once" if deal is other else "They are two rounds"
        if "Saved:" in question:
            return first_of(*self._about_two_entries(screen))
        if screen.sheets:
            return first_of(*self._about_two_sheets(*map(self.truth.on, screen.sheets)))
        return first_of("Count it once", "Reopen the game", "Resume this game", *_MOVING, "Save")

    def _deals_asked_about(self, screen):
        on_show = [deal for sheet in screen.sheets or () for deal in self.truth.on(sheet)]
        entries = _mine_and_saved(screen.question)
        # Another evening's round may have scored what one of the two entries says.
        on_show.sort(key=lambda deal: deal.versions.keys() >= set(entries))
        return [
            next((deal for deal in on_show[::-1] if own in deal.versions), self.truth.find(own))
            for own in entries
        ]

    def _about_two_entries(self, screen):
        mine, saved = _mine_and_saved(screen.question)
        deal, other = self._deals_asked_about(screen)
        if deal is other:
            is_later = deal.versions[mine] > deal.versions[saved]
            return ["Replace it with mine"] * is_later + ["Keep the saved one", "Count it once"]
        adding = [name for name in screen.buttons if name.startswith("Add mine")]
        choices = ["Combine: they are two rounds", *adding, "It happened at both tables", *_MOVING]
        return choices if deal.game == other.game else choices[::-1]

    def _about_two_sheets(self, mine, theirs):
        together = ["Combine them", "Keep it in this game"]
        apart = ["Keep them as two games", *_MOVING]
        my_games = {deal.game for deal in mine if deal not in theirs}
        is_one_game = my_games <= {deal.game for deal in theirs}
        has_two_versions = any(theirs.get(deal, own) != own for deal, own in mine.items())
        shares_a_round = not mine.keys().isdisjoint(theirs)
        if is_one_game or has_two_versions:
            return together + apart
        return [*apart[1:], *together, apart[0]] if shares_a_round else apart + together


def _is_table_of(label, knock):
    names = label.replace("\u2068", "").split(" v ")
    return set(map(who, names)) == {knock.by, knock.against}


def _mine_and_saved(question):
    return [results_in(part)[0] for part in reversed(re.split("Yours|players left", question))]
