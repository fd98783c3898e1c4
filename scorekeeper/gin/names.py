"""Names and notes, as people type them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from scorekeeper.i18n import Message

from .refusals import GinError, PlayerError, quoted

MAX_NAME_LENGTH = 40
MAX_NOTE_LENGTH = 2000
# Databases and spreadsheets cannot hold these characters.
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Pasted text can hold these invisible characters. A direction override would garble other text.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
# Phones type the first three as an apostrophe, and a Hebrew keyboard types the last.
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2019\u2018\u02bc\u05f3", "'"))
# This maps the letters whose accent Unicode cannot separate, and the curly quotes of phones.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"} | dict.fromkeys("“”„", '"')
)
_BLANK = "\u115f\u1160\u2800"


def clean_name(typed: str, field: str = "") -> str:
    name = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", typed)).split())
    if UNSTORABLE.search(name):
        raise PlayerError(Message("A name cannot hold control characters."), field)
    if all(unicodedata.category(c)[0] in "MZ" or c in _BLANK for c in fold(name)):
        raise PlayerError(Message("Enter a name."), field)
    if len(name) > MAX_NAME_LENGTH:
        raise PlayerError(
            Message(
                "A name holds up to %(max)d characters, and %(name)s has %(count)d.",
                max=MAX_NAME_LENGTH,
                name=quoted(name),
                count=len(name),
            ),
            field,
        )
    return name


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal.

    It is stored, as each player's unique key and inside fingerprints, so it must never change.
    """
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name)
        name = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return " ".join(name.casefold().split())


def fold_apostrophes(name: str) -> str:
    """As `fold`, with straight and curly apostrophes alike."""
    return fold(name).translate(_APOSTROPHES)


def fold_for_search(text: str) -> str:
    """As `fold_apostrophes`, and without accents. That is too loose for names: Peña is not Pena."""
    folded = fold_apostrophes(text)
    if folded.isascii():
        return folded
    letters = (c for c in unicodedata.normalize("NFD", folded) if not unicodedata.combining(c))
    return unicodedata.normalize("NFC", "".join(letters)).translate(_PLAIN_LETTERS)


def name_order(name: str) -> tuple[str, str]:
    """The key by which every list sorts names, so that Émile stands among the Es."""
    return fold_for_search(name), name


def match_names(names: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """The known name that each of `names` means, for those that mean one.

    A name may differ from the known one in its apostrophes, but never so that two of `names` with
    different folds become one person. So players who were stored apart stay apart.
    """
    folds = {name: fold(name) for name in names}
    wanted = dict.fromkeys(folds.values())
    matches: dict[str, str] = {}
    unmatched = defaultdict(list)
    for name in known:
        if fold(name) in wanted:
            matches[fold(name)] = name
        else:
            unmatched[fold_apostrophes(name)].append(name)
    for folded in wanted:
        alike = unmatched[folded.translate(_APOSTROPHES)]
        if folded not in matches and alike:
            matches[folded] = alike.pop(0)
    return {name: matches[folded] for name, folded in folds.items() if folded in matches}


def short(name: str) -> str:
    """Shorten a name for a terminal, keeping its end, which tells namesakes apart."""
    name = name if len(name) <= 12 else f"{name[:8]}…{name[-2:]}"
    # Without the mark, a figure after a right-to-left name would be drawn before it.
    return name + "\u200e" if _RIGHT_TO_LEFT.search(name) else name


def clean_players(typed: Iterable[str]) -> tuple[str, ...]:
    players: dict[str, str] = {}
    for seat, text in enumerate(typed):
        name = clean_name(text, f"players.{seat}")
        if fold(name) in players:
            raise _same_name(players[fold(name)], seat)
        players[fold(name)] = name
    return tuple(players.values())


def clean_new_players(typed: Iterable[str], known: Iterable[str]) -> tuple[str, ...]:
    """O'Neil with a straight and a curly apostrophe is one name, unless both are `known`."""
    players, saved = clean_players(typed), set(map(fold, known))
    for seat, name in enumerate(players):
        for earlier in players[:seat]:
            both_known = {fold(name), fold(earlier)} <= saved
            if fold_apostrophes(name) == fold_apostrophes(earlier) and not both_known:
                raise _same_name(earlier, seat)
    return players


def _same_name(name: str, seat: int) -> PlayerError:
    message = Message("Two players are called %(name)s. Give one a different name.", name=name)
    return PlayerError(message, f"players.{seat}")


def clean_note(typed: str) -> str:
    note = UNSTORABLE.sub(" ", re.sub("\r\n?", "\n", typed)).strip()
    if len(note) > MAX_NOTE_LENGTH:
        raise GinError(
            Message(
                "A note holds up to %(max)s characters, and this has %(count)s.",
                max=MAX_NOTE_LENGTH,
                count=len(note),
            ),
            "note",
        )
    return note
