"""What the pages of an import show: its games, each player's figures, and its result."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

from scorekeeper.codec.records import Record
from scorekeeper.copies.planning import Answer, Effect
from scorekeeper.files.findings import AmbiguousFileError, BadCellsError
from scorekeeper.gin import presets
from scorekeeper.gin.names import fold
from scorekeeper.gin.rules import Rules, Scoring
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import _, ngettext
from scorekeeper.services.transfer.import_previews import GroupChoices, Preview
from scorekeeper.services.transfer.importing import has_extras
from scorekeeper.services.transfer.recognising import NEW_PLAYER
from scorekeeper.store.games.visibility import ImportState
from scorekeeper.store.imports import Import
from scorekeeper.wording import copy_words
from scorekeeper.wording.figures import describe_day, totals_of
from scorekeeper.wording.result_words import describe_unwon
from scorekeeper.wording.rule_words import goal, way_title

from .import_form import MAX_MATCHED_NAMES, PreviewForm
from .import_plan_presenter import PRESET_TITLES
from .import_question_presenter import Question, present_question

_MAX_GAMES = 100
_MAX_OFFERED_PLAYERS = 200
_FIRST_NOTES, _MAX_REMARKS = 5, 40
# A running import reports each second.
_SILENT_WHEN_STOPPED = 20


class ShownSide(NamedTuple):
    name: str
    totals: str
    won: bool


class ShownGame(NamedTuple):
    facts: list[str]
    sides: list[ShownSide]


class ShownPlayer(NamedTuple):
    name: str
    games: int
    wins: int
    points: int
    fields: Any


class ShownPreview(NamedTuple):
    found: int
    notes: list[str]
    """The few remarks that most need a look."""
    more_notes: list[str]
    question: Question | None
    news: list[copy_words.News]
    game_questions: list[copy_words.GameQuestion]
    answers: Mapping[int, Answer]
    faults: list[str]
    games: list[ShownGame]
    unlisted_games: int
    players: list[ShownPlayer]
    unlisted_players: int
    takes_rules: bool
    action: str
    """The words on the button that imports, if there is anything to import."""


def present_preview(preview: Preview, form: PreviewForm, group: GroupChoices) -> ShownPreview:
    """This also gives the form its choices of players and house rules."""
    reading, matches = preview.reading, preview.matches
    names = {key: str(text) for key, text in PRESET_TITLES.items()}
    names |= {str(id_): saved.name for id_, saved in group.saved_rules.items()}
    offered = [(key, names[key]) for key in offered_rules(group)]
    form.rules.choices = [("", _("None: just the scores")), *offered]
    form.previewed.data = preview.version
    outcomes = matches.plan.outcomes if matches else []
    listed = [
        o.result.record
        for o in outcomes
        if o.result.record and o.effect is Effect.NEW and not o.answers
    ]
    games = [_present_game(record) for record in listed[:_MAX_GAMES]]
    players, everyone = _present_players(preview, form, group)
    notes = _notes(preview)
    questions = copy_words.describe_questions(matches.plan) if matches else ()
    return ShownPreview(
        found=len(reading.records),
        notes=notes[:_FIRST_NOTES],
        more_notes=notes[_FIRST_NOTES:] + [str(text) for text in reading.routine[:_MAX_REMARKS]],
        question=present_question(preview.reading),
        news=copy_words.describe_news(matches.plan) if matches else [],
        game_questions=list(islice(questions, _MAX_GAMES)),
        answers=form.choices().answers,
        faults=faults_of(preview),
        games=games,
        unlisted_games=len(listed) - len(games),
        players=players,
        unlisted_players=everyone - len(players),
        takes_rules=not reading.states_rules,
        action=_action(preview),
    )


def offered_rules(group: GroupChoices) -> dict[str, Rules]:
    """Return the rules under which a sheet's plain scores can be counted."""
    offered = {name: presets.PRESETS[name] for name in PRESET_TITLES}
    for id_, (_name, players, rules) in group.saved_rules.items():
        plain = rules.scoring is Scoring.CLASSIC and not (rules.hollywood or rules.oklahoma)
        if plain and players == 2:
            offered[str(id_)] = rules
    return offered


def faults_of(preview: Preview) -> list[str]:
    problem = preview.problem
    if isinstance(problem, BadCellsError):
        return [str(cause) for cause in problem.causes]
    return [] if problem is None or isinstance(problem, AmbiguousFileError) else [str(problem)]


def describe_result(done: Import) -> str:
    sentences = []
    if done.total or not (done.updated or done.restored or done.deleted):
        sentences.append(ngettext("Imported %(num)s game.", "Imported %(num)s games.", done.total))
    others = copy_words.describe_other_games(done.updated, done.restored, done.deleted, done.known)
    return " ".join([*sentences, *others])


def is_running(found: Import, now: int) -> bool:
    return found.state == ImportState.WRITING and now - found.touched_at < _SILENT_WHEN_STOPPED


def import_name(found: Import) -> str:
    return found.name or _("Pasted cells")


def _notes(preview: Preview) -> list[str]:
    reading, matches = preview.reading, preview.matches
    notes = []
    if matches and (count := matches.counts[Effect.SAME]):
        notes.append(
            ngettext(
                "Already here, and so skipped: %(num)s game.",
                "Already here, and so skipped: %(num)s games.",
                count,
            )
        )
    notes += map(str, [*(matches.remarks if matches else ()), *reading.remarks[:_MAX_REMARKS]])
    if reading.left_out:
        notes.append(_("Columns left out: %(columns)s.", columns=", ".join(reading.left_out[:40])))
    return notes


def _action(preview: Preview) -> str:
    matches = preview.matches
    if not matches:
        return ""
    count, plan = matches.counts[Effect.NEW], matches.plan
    has_questions = any(outcome.answers for outcome in plan.outcomes)
    if count and len(copy_words.describe_news(plan)) == 1 and not has_questions:
        return ngettext("Import %(num)s game", "Import %(num)s games", count)
    has_work = matches.changes_anything or has_questions or has_extras(preview.reading)
    return _("Import") if has_work else ""


def _present_game(record: Record) -> ShownGame:
    game, standing = record.game, score_game(record.game).standing
    day = describe_day(record.date.isoformat() if record.date else "")
    facts = [day, way_title(game)]
    if record.abandoned:
        is_tally, has_rounds = game.rules.is_running_tally, bool(game.rounds)
        facts.append(describe_unwon(is_tally=is_tally, abandoned=True, has_rounds=has_rounds))
    elif game.rules.round_limit != 1:
        rounds = ngettext("%(num)s round", "%(num)s rounds", len(game.rounds))
        facts += dict.fromkeys([goal(game.rules), rounds])
    sides = [
        ShownSide(
            name, totals_of([c.totals[side] for c in standing.columns]), side == standing.winner
        )
        for side, name in enumerate(game.way.side_names)
    ]
    return ShownGame(facts, sides)


def _present_players(
    preview: Preview, form: PreviewForm, group: GroupChoices
) -> tuple[list[ShownPlayer], int]:
    """Return the players' figures over all the file's games, and the number of players."""
    names: dict[str, str] = {}
    games, wins, points = Counter[str](), Counter[str](), Counter[str]()
    for record in preview.reading.records:
        standing = score_game(record.game).standing
        for side, seats in enumerate(record.game.way.sides):
            for name in (record.game.players[seat] for seat in seats):
                names.setdefault(key := fold(name), name)
                games[key] += 1
                wins[key] += side == standing.winner and not record.abandoned
                points[key] += sum(column.totals[side] for column in standing.columns)
    chosen = form.chosen_players()
    matched = preview.matches.players if preview.matches else chosen
    while form.matches.entries:
        form.matches.pop_entry()
    known = {player.id: player.name for player in group.players}
    offered = [(str(id_), name) for id_, name in known.items()][:_MAX_OFFERED_PLAYERS]
    taken_names = set(map(fold, known.values()))
    shown = []
    for key, name in list(names.items())[:MAX_MATCHED_NAMES]:
        choice: Any = form.matches.append_entry(
            {"in_file": name, "player": str(chosen.get(key, ""))}
        )
        match = known.get(matched.get(key, NEW_PLAYER))
        first = _("Known as %(name)s", name=match) if match else _("A new player")
        choice.player.choices = [("", _("As proposed") if key in chosen else first), *offered]
        if key not in taken_names and (match or key in chosen):
            choice.player.choices.append((str(NEW_PLAYER), _("A new player")))
        fields = choice.form if known else None
        shown.append(ShownPlayer(name, games[key], wins[key], points[key], fields))
    return shown, len(names)
