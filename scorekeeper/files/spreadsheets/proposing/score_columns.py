"""Which columns hold the players' scores, and whose each one is."""

from scorekeeper.files.findings import FileError
from scorekeeper.files.spreadsheets.grids.cells import number_or_none
from scorekeeper.files.spreadsheets.plan import NAME_ROLES, Numbers, Role, SheetColumn
from scorekeeper.files.spreadsheets.table import Table
from scorekeeper.files.spreadsheets.vocabulary import DRAWS, plain_words
from scorekeeper.gin.names import fold, fold_apostrophes
from scorekeeper.gin.refusals import quoted
from scorekeeper.i18n import Message

from .column_roles import Guess
from .headings import LOSER
from .player_rows import as_rows_of_players

WINNER, KNOCKER = Role.WINNER.value, Role.KNOCKER.value
_KNOCK_LIMIT = 10


def score_columns(
    table: Table,
    guesses: list[Guess],
    role: Role,
    players: tuple[str, ...],
    holds: Numbers | None = None,
) -> list[SheetColumn]:
    """The columns of points or deadwood, and those that name their players. May be empty."""
    names = {g.meaning.part: g for g in reversed(guesses) if g.meaning.role in NAME_ROLES}
    scores = [g for g in guesses if g.meaning.role is role and g.meaning.holds is holds]
    if role is Role.DEADWOOD:
        if KNOCKER not in names:
            return []
        scores = scores or _bare_deadwood(table, guesses, names[KNOCKER].column)
    own = _own_columns(table, guesses, scores, players, beside_names=bool(names.keys() - {KNOCKER}))
    theirs = next((g.column for g in scores if g.meaning.part == LOSER), None)
    if len(own) == 1 and theirs and LOSER in names:
        # This is one player's diary, with headings such as My score, Opponent, Their score.
        opponents = names[LOSER].column._replace(role=Role.NAME)
        mine = (own[0].renamed(players[0]) if players else own[0])._replace(role=role)
        return [mine, theirs._replace(role=role, named_in=opponents.place), opponents]
    if len(own) < 2:
        return as_rows_of_players(table, guesses, _named_columns(names, scores, role))
    own = [column._replace(role=role) for column in own]
    named = names.get(KNOCKER if role is Role.DEADWOOD else WINNER)
    known = [name for column in own for name in (column.player, column.written_as)]
    if named and (role is Role.DEADWOOD or names_these(named, known)):
        own.append(named.column._replace(role=named.meaning.role or Role.NAME))
    return own


def winner_columns(guesses: list[Guess]) -> list[SheetColumn]:
    """Return the columns of a sheet that says only who won."""
    names = [guess for guess in guesses if guess.meaning.role in (Role.NAME, Role.WINNER)]
    if not any(guess.meaning.role is Role.WINNER for guess in names):
        return []
    return [guess.column._replace(role=guess.meaning.role or Role.NAME) for guess in names]


def _own_columns(
    table: Table,
    guesses: list[Guess],
    scores: list[Guess],
    players: tuple[str, ...],
    *,
    beside_names: bool,
) -> list[SheetColumn]:
    """The columns that each hold one player's scores."""
    shouted = "".join(table.header.cells).isupper() or "".join(table.header.cells).islower()
    own = []
    for guess in scores:
        column, meaning = guess.column, guess.meaning
        if name := meaning.player.rstrip(": "):
            # Under a header such as DATE, ANN, JD, “ANN” becomes “Ann” and “JD” stays.
            own.append(column._replace(player=name.title() if shouted and len(name) > 2 else name))
        elif meaning.part.isdigit() and column.half is None and not beside_names:
            name = str(Message("Player %(seat)s", seat=int(meaning.part)))
            own.append(column._replace(player=name))
    if players and scores:
        by_name = {fold(g.column.heading): g.column for g in reversed(guesses)}
        by_name = {name: c._replace(player=c.heading) for name, c in by_name.items()}
        by_name |= {fold(column.player): column for column in reversed(own)}
        if all(fold(name) in by_name for name in players):
            return sorted(by_name[fold(name)] for name in players)
    labelled = [
        column for column in own if fold(column.heading).rstrip(": ") != fold(column.player)
    ]
    if len(labelled) > 1:
        # Beside “Ann score” and “Bob score”, a column headed “Drinks” is no third player.
        own = labelled
    if len(own) == 1:
        # A player who never scored has an empty column.
        empty = [
            g.column for g in guesses if g.column.heading and not g.meaning.role and not g.texts
        ]
        empty.sort(key=lambda column: abs(column.place - own[0].place))
        own = sorted([*own, *(column._replace(player=column.heading) for column in empty[:1])])
    if len(own) < 2 and not beside_names:
        own = [g.column for g in scores if not g.column.heading or g.column.half is not None]
    if players and len(own) > 1:
        if len(players) != len(own):
            missing = next((n for n in players if fold(n) not in by_name), players[0])
            if not any(column.heading for column in own):
                raise FileError(
                    Message(
                        "Name a player for each of the %(count)s columns of scores.", count=len(own)
                    )
                )
            raise FileError(Message("No column is headed %(name)s.", name=quoted(missing)))
        renamed = iter(name for name in players if fold(name) not in by_name)
        stated = set(map(fold, players))
        own = [c if fold(c.player) in stated else c.renamed(next(renamed, "")) for c in own]
    return own


def _bare_deadwood(table: Table, guesses: list[Guess], knockers: SheetColumn) -> list[Guess]:
    """Columns headed by bare names hold deadwood if the knocker's figure is mostly 10 or less."""
    bare = {
        fold(g.column.heading): g for g in guesses if g.meaning.player == g.column.heading != ""
    }
    votes = []
    for row in table.first_rows():
        counts = {name: number_or_none(guess.column.text(row)) for name, guess in bare.items()}
        if (knocker := fold(knockers.text(row))) in counts:
            votes.append((counts.pop(knocker) or 0) <= _KNOCK_LIMIT and any(counts.values()))
    return list(bare.values()) if 3 * sum(votes) > 2 * len(votes) else []


def _named_columns(names: dict[str, Guess], scores: list[Guess], role: Role) -> list[SheetColumn]:
    """Pair Player 1 with Score 1, or Winner with Points. An opponent's score needs no name."""
    lead = KNOCKER if role is Role.DEADWOOD else WINNER
    by_part = {g.meaning.part: g for g in reversed(scores) if not g.meaning.player}
    if lead in names and "" in by_part and not ("" in names and role is Role.POINTS):
        by_part.setdefault(lead, by_part.pop(""))
    if "1" in by_part and "2" in by_part and "1" not in names:
        first, second = by_part.pop("1"), by_part.pop("2")
        by_part |= {"" if "" in names else lead: first, LOSER: second}
    if not by_part.keys() & names.keys():
        return []
    columns = [
        guess.column._replace(
            role=role, named_in=names[part].column.place if part in names else None
        )
        for part, guess in by_part.items()
        if part in names or part == LOSER
    ]
    players = [text for part in by_part.keys() & names.keys() for text in names[part].texts]
    for part, guess in names.items():
        if part in (*by_part, LOSER) or (part == lead and names_these(guess, players)):
            columns.append(guess.column._replace(role=guess.meaning.role or Role.NAME))
    return columns


def names_these(guess: Guess, players: list[str]) -> bool:
    """Whether the column mostly gives these players' names or initials."""
    known = set(map(fold_apostrophes, players))
    texts = [
        fold_apostrophes(text).rstrip(".") for text in guess.texts if plain_words(text) not in DRAWS
    ]
    return 2 * sum(any(name.startswith(text) for name in known) for text in texts) >= len(texts)
