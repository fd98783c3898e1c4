"""What a person does at a phone. They remember the evening, and answer the app by the truth."""

import re

_COUNTS = re.compile(r"knocks with (\d+), [^,.]+ has (\d+)")
_MAX_QUESTIONS = 40


def keys_for(deal, players):
    knock, count = deal.counts[-1]
    deal.times_typed += 1
    return [f"{players[deal.knocker]} knocks with {knock}", *str(count), "Save…"]


class Person:
    def __init__(self, truth, random, log):
        self.truth, self.random, self.log = truth, random, log

    def is_ready(self, tab):
        """Answers what is asked. Returns the screen if a game is open and nothing is in the way."""
        for _ in range(_MAX_QUESTIONS):
            screen = tab.look()
            if answer := screen.question and self._answer(screen):
                self.log(f"{tab.device.name} is asked {screen.question!r}: {answer}")
                self._press_answer(tab, answer)
            elif "Another game cannot be saved" in screen.notice:
                tab.press("Open it")
            else:
                return screen if screen.uid and not screen.question else None
        raise AssertionError(f"The questions do not end: {screen.question}")

    def enter(self, tab, deal):
        tab.press(*keys_for(deal, tab.look().game["players"]))
        self.is_ready(tab)

    def correct(self, tab, screen):
        number = self.random.randrange(len(screen.game["rounds"]))
        round_ = screen.game["rounds"][number]
        ((deal, (_knock, old)),) = self.truth.on([round_]).items()
        _knock, count = self.truth.recount(deal)
        self.log(f"{tab.device.name} corrects {deal}")
        tab.press(f"Edit round {number + 1}")
        (part,) = (name for name in tab.look().buttons if name.endswith(f" had {old}"))
        tab.press(part, *str(count), "Save…")

    def on_purpose(self, tab, name):
        """Presses a button that may remove rounds or corrections."""
        before = self._on_phone(tab)
        tab.press(name)
        after = self._on_phone(tab)
        for uid, deals in before.items():
            self.truth.excuse(deals, after.get(uid, {}))

    def _on_phone(self, tab):
        return {game["uid"]: self.truth.on(game["rounds"]) for game in tab.held()}

    def _press_answer(self, tab, answer):
        if answer.startswith(("Move", "Keep them as", "Keep it in")):
            on_sheets = [round_ for rounds in tab.look().sheets or () for round_ in rounds]
            # With no sheets on show, the question is about the round that was just typed.
            for deal in self.truth.on(on_sheets) or self.truth.deals[-1:]:
                deal.may_be_in_two_games = True
        if answer in ("Discard mine", "Keep the saved sheet"):
            self.on_purpose(tab, answer)
        else:
            tab.press(answer)

    def _answer(self, screen):
        def first_of(*names):
            return next(name for name in names if name in screen.buttons)

        question = screen.question
        assert "could not be saved" not in question or "no such game" in question
        if "in the bin" in question or "no such game" in question:
            return "Discard mine" if "Discard mine" in screen.buttons else None
        if "Put back all of it" in screen.buttons:
            return "Put back all of it"
        if "Saved:" in question:
            saved, mine = (tuple(map(int, found)) for found in _COUNTS.findall(question))
            deal, other = self.truth.find(mine), self.truth.find(saved)
            if deal is other:
                is_later = deal.counts.index(mine) > deal.counts.index(saved)
                return "Replace it with mine" if is_later else "Keep the saved one"
            adding = [name for name in screen.buttons if name.startswith("Add mine")]
            choices = ["Combine: they are two rounds", *adding, "Move it to the next game"]
            return first_of(*(choices if deal.game == other.game else choices[::-1]))
        if screen.sheets:
            return first_of(*self._about_two_sheets(*map(self.truth.on, screen.sheets)))
        return first_of("Count it once", "Resume this game", "Move it to the next game", "Save")

    def _about_two_sheets(self, mine, theirs):
        together = ["Combine them", "Keep it in this game"]
        apart = ["Keep them as two games", "Move it to the next game", "Move them to the next game"]
        my_games = {deal.game for deal in mine if deal not in theirs}
        is_one_game = my_games <= {deal.game for deal in theirs}
        has_two_versions = any(theirs.get(deal, counts) != counts for deal, counts in mine.items())
        shares_a_round = not mine.keys().isdisjoint(theirs)
        if is_one_game or has_two_versions:
            return together + apart
        return [*apart[1:], *together, apart[0]] if shares_a_round else apart + together
