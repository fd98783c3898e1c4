"""Each column's role, from its heading and its cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from scorekeeper.files.spreadsheets.grids.cells import PAIR, is_number
from scorekeeper.files.spreadsheets.grids.date_cells import is_date, lacks_year
from scorekeeper.files.spreadsheets.plan import NAME_ROLES, SCORE_ROLES, Role, SheetColumn
from scorekeeper.files.spreadsheets.table import Table
from scorekeeper.files.spreadsheets.vocabulary import (
    DAYS,
    DRAWS,
    GAME_LABEL,
    ROUND_LABEL,
    SEAT_WORDS,
    WIN_MARKS,
    plain_words,
)
from scorekeeper.gin.names import fold

from .headings import Meaning, meaning_of

_ONCE_ONLY = (Role.DATE, Role.MONTH, Role.YEAR, Role.SESSION, Role.GAME, Role.ROUND, Role.OUTCOME)
_LEFT_OUT = Meaning(Role.LEFT_OUT)
_VERSUS = re.compile(r"\s*[-–—:/]\s*|\s+(?:vs?\.?|versus|contra|contre|gegen)\s+", re.IGNORECASE)


@dataclass
class Guess:
    column: SheetColumn
    meaning: Meaning
    texts: list[str]


def guess_columns(table: Table, is_left_out: Callable[[SheetColumn], bool]) -> list[Guess]:
    """What each column seems to hold, before the players' columns are picked from them."""
    guesses = []
    for place, heading in enumerate(_headings(table)):
        column = SheetColumn(place, heading)
        texts = [text for text in table.sample(column) if text != heading]
        meaning = meaning_of(heading)
        pairs = [pair for text in texts if (pair := PAIR.fullmatch(text))]
        is_score = meaning.role in (Role.POINTS, Role.OUTCOME)
        if is_left_out(column):
            guesses.append(Guess(column, _LEFT_OUT, []))
        elif 2 * len(pairs) > len(texts) and (
            is_score or (not meaning.role and ":" not in texts[0])
        ):
            guesses += _halves(column, pairs, meaning)
        else:
            guesses.append(Guess(column, _by_content(heading, meaning, texts), texts))
    if not table.header.cells:
        _find_names_beside_numbers(guesses)
    _leave_out_tick_boxes(guesses)
    _number_seats(guesses)
    _pair_labelled_seats(guesses)
    _find_dates(guesses)
    _settle_dates(guesses, set(table.years.values()))
    return guesses


def holds_dates(texts: list[str], *, with_year: bool) -> bool:
    """Whether the texts are dates. A date without a year counts only if it names its month."""
    dates = sum(map(is_date, texts))
    if not with_year:
        dates += sum(any(map(str.isalpha, text)) and lacks_year(text) for text in texts)
    return dates > 0 and 2 * dates >= len(texts)


def basic_columns(guesses: list[Guess]) -> list[SheetColumn]:
    """The columns with every role but those of names and scores."""
    columns, taken = [], set()
    for guess in guesses:
        column, role = guess.column, guess.meaning.role
        if role is Role.NOTE or (role in _ONCE_ONLY and role not in taken):
            taken.add(role)
            column = column._replace(role=role)
        columns.append(column)
    return columns


def _headings(table: Table) -> list[str]:
    """If a heading such as Points occurs twice, add the player's name from the row above."""
    headings = [*table.header.cells, *[""] * table.width][: table.width]
    meanings = Counter(map(meaning_of, headings))
    twice = any(meaning.role in SCORE_ROLES and count > 1 for meaning, count in meanings.items())
    if table.titles and twice and Meaning(Role.NAME) not in meanings:
        name = ""
        for place, heading in enumerate(headings):
            name = SheetColumn(place, "").text(table.titles[-1]) or name
            if meaning_of(heading).role in SCORE_ROLES:
                headings[place] = f"{name} {heading}"
    return headings


def _by_content(heading: str, meaning: Meaning, texts: list[str]) -> Meaning:
    """Use a column's cells to settle what its heading leaves open. One bad cell is tolerated."""
    if meaning.role in (None, Role.NAME, Role.SESSION) and holds_dates(texts, with_year=True):
        return Meaning(Role.DATE)
    if meaning.role in (None, Role.NAME) and not meaning.part:
        for role, label in ((Role.GAME, GAME_LABEL), (Role.ROUND, ROUND_LABEL)):
            if len(texts) > 1 and all(label.fullmatch(text) for text in texts[:-1]):
                return Meaning(role)
    scores = [t for t in texts if not GAME_LABEL.fullmatch(t) and plain_words(t) not in DRAWS]
    numbers = sum(map(is_number, scores))
    numeric = numbers > 0 and 2 * numbers >= len(scores)
    are_marks = texts and all(text.lower() in WIN_MARKS for text in texts)
    if meaning.role is None and (numeric or are_marks):
        return Meaning(Role.POINTS, player=heading)
    if meaning.role is Role.WINNER and are_marks and plain_words(heading) in WIN_MARKS:
        return Meaning(Role.OUTCOME)
    if meaning.player and meaning.role is Role.POINTS and scores and not numbers:
        return _LEFT_OUT
    if meaning.role in NAME_ROLES and numeric:
        is_seat = meaning.part.isdigit()
        return Meaning(Role.POINTS, meaning.part) if is_seat else _LEFT_OUT
    return meaning


def _halves(column: SheetColumn, pairs: list[re.Match[str]], meaning: Meaning) -> list[Guess]:
    names = [] if meaning.role else _VERSUS.split(column.heading)
    if len(names) == 2:
        meanings = [Meaning(Role.POINTS, player=name) for name in names]
    else:
        meanings = [Meaning(Role.POINTS, seat) for seat in "12"]
    return [
        Guess(column._replace(half=half), meanings[half], [pair[half + 1] for pair in pairs])
        for half in (0, 1)
    ]


def _find_names_beside_numbers(guesses: list[Guess]) -> None:
    """In a sheet without headings, take a column of words just before numbers for names."""
    for words, numbers in pairwise(guesses):
        if words.meaning.role is None and words.texts and numbers.meaning.role is Role.POINTS:
            words.meaning = Meaning(Role.NAME)


def _leave_out_tick_boxes(guesses: list[Guess]) -> None:
    """Leave out columns of TRUE and FALSE, or of ticks, if there are columns of numbers."""
    scores = [guess for guess in guesses if guess.meaning.role in SCORE_ROLES and guess.texts]
    ticks = [guess for guess in scores if all(map(is_tick, guess.texts))]
    if len(ticks) < len(scores):
        for guess in ticks:
            guess.meaning = _LEFT_OUT


def is_tick(text: str) -> bool:
    return text.lower() in WIN_MARKS and not is_number(text)


def _pair_labelled_seats(guesses: list[Guess]) -> None:
    """Pair names with scores in a header such as Home, Away, Home score, Away score."""
    words = {
        _seat_label(guess.column.heading): guess
        for guess in guesses
        if guess.meaning.role in (None, Role.NAME) and guess.texts
    }
    scores = defaultdict(list)
    for guess in guesses:
        if guess.meaning.role in SCORE_ROLES:
            scores[_seat_label(guess.meaning.player or guess.meaning.part)].append(guess)
    seats = [label for label in words if label and label in scores]
    if len(seats) > 1:
        for seat, label in enumerate(seats, 1):
            words[label].meaning = Meaning(Role.NAME, str(seat))
            for guess in scores[label]:
                guess.meaning = guess.meaning._replace(part=str(seat), player="")
        for guess in guesses:
            names_seats = set(map(_seat_label, guess.texts)) <= set(seats)
            if guess.meaning.role is Role.WINNER and names_seats:
                guess.meaning = _LEFT_OUT


def _seat_label(heading: str) -> str:
    """Return the label of a seat, so that Player A, Name A and A are equal."""
    words = plain_words(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", heading)).split()
    return " ".join(word for word in words if word not in SEAT_WORDS)


def _find_dates(guesses: list[Guess]) -> None:
    """If no heading gives the dates, they are in the first unused column that holds some."""
    headed = [guess for guess in guesses if guess.meaning.role is Role.DATE]
    dated = [guess for guess in headed if guess.texts and not _names_days(guess)]
    if len(dated) > 1 and plain_words(dated[0].column.heading) == "timestamp":
        # A web form adds a timestamp to each answer. The date that it asked for is the one to use.
        dated[0].meaning = _LEFT_OUT
    unused = (guess for guess in guesses if guess.meaning.role in (None, Role.LEFT_OUT))
    holding = (guess for guess in unused if holds_dates(guess.texts, with_year=False))
    if not dated and (found := next(holding, None)):
        for guess in headed:
            guess.meaning = _LEFT_OUT
        found.meaning = Meaning(Role.DATE)


def _names_days(guess: Guess) -> bool:
    """Whether a column headed Day holds days, such as Monday or 14."""
    return plain_words(guess.column.heading) in DAYS and not any(map(is_date, guess.texts))


def _number_seats(guesses: list[Guess]) -> None:
    """Number the columns of a header such as Player, Score, Player, Score."""
    counts = Counter((fold(guess.column.heading), guess.meaning) for guess in guesses)
    seen = Counter[Meaning]()
    has_names = any(guess.meaning == Meaning(Role.NAME) for guess in guesses)
    for guess in guesses:
        meaning = guess.meaning
        unowned = meaning.role in (Role.NAME, *SCORE_ROLES) and not meaning.part + meaning.player
        if has_names and unowned and counts[fold(guess.column.heading), meaning] > 1:
            seen[meaning] += 1
            guess.meaning = meaning._replace(part=str(seen[meaning]))


def _settle_dates(guesses: list[Guess], years: set[str]) -> None:
    """Days need a month, and dates need a year. Dates without one are kept as notes."""
    roles = {guess.meaning.role for guess in guesses}
    unused = {Role.MONTH, Role.YEAR}
    for guess in (guess for guess in guesses if guess.meaning.role is Role.DATE):
        role = Role.LEFT_OUT if _names_days(guess) else Role.DATE
        texts = guess.texts = [text for text in guess.texts if text not in years]
        if texts and all(map(lacks_year, texts)):
            role = Role.DATE if years or Role.YEAR in roles else Role.NOTE
        if role is Role.DATE and any(map(lacks_year, texts)):
            unused.discard(Role.YEAR)
        if {Role.MONTH, Role.YEAR} <= roles and any(t.isdigit() and len(t) < 3 for t in texts):
            role, unused = Role.DATE, set()
        guess.meaning = Meaning(role)
    for guess in guesses:
        if guess.meaning.role in unused:
            guess.meaning = _LEFT_OUT
