"""What a copy will change, in words. static/pocket/copies/copy_words.js says the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.codec.records import Record
from scorekeeper.copies.planning import Answer, Effect, Plan
from scorekeeper.gin.refusals import GinError
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import Message, _, ngettext

from .figures import describe_day, figure, totals_of
from .rule_words import goal

ANSWERS = {
    Answer.BOTH: Message("Keep both, as two games"),
    Answer.ALL: Message("One game, with the rounds of both"),
    Answer.HERE: Message("Keep only the one here"),
    Answer.FILE: Message("Keep only the file's"),
    Answer.BRING_BACK: Message("Bring it back"),
}
_MAX_LINES = 20


class News(NamedTuple):
    title: str
    lines: Sequence[str] = ()


class GameQuestion(NamedTuple):
    number: int
    """The game's index in the file."""
    title: str
    lines: Sequence[str]
    answers: Sequence[Answer]


def describe_news(plan: Plan) -> list[News]:
    """All that changes without a question."""
    changes = defaultdict(list)
    for own, result, effect, _rival, answers, _seats in plan.outcomes:
        if result.record and not answers:
            before = None if own is None else plan.own.games[own].record
            changes[effect].append((before or result.record, result.record))
    news = []
    if new := changes[Effect.NEW]:
        dates = sorted(str(record.date) for _before, record in new if record.date)
        span = " – ".join(map(describe_day, dict.fromkeys(dates[:1] + dates[-1:])))
        title = ngettext("%(num)s new game", "%(num)s new games", len(new))
        news.append(News(title, [span] if span else []))
    for effect in (Effect.EXTENDED, Effect.CORRECTED, Effect.DELETED, Effect.RESTORED):
        if games := changes[effect]:
            lines = [_describe_change(*game) for game in games[:_MAX_LINES]]
            news.append(
                News(_title_of(effect, len(games)), lines + ["…"] * bool(games[_MAX_LINES:]))
            )
    return news + list(_news_of_players(plan))


def describe_questions(plan: Plan) -> Iterator[GameQuestion]:
    for number, (outcome, filed) in enumerate(zip(plan.outcomes, plan.filed.games, strict=True)):
        own = None if outcome.rival is None else plan.own.games[outcome.rival].record
        if own and filed.record:
            lines = [
                _("Here: %(game)s", game=_describe_version(own)),
                _("In the file: %(game)s", game=_describe_version(filed.record)),
            ]
            yield GameQuestion(number, _("This game has two versions"), lines, outcome.answers)
        elif outcome.answers and filed.record:
            title = _("This game was deleted here, and stays deleted")
            yield GameQuestion(number, title, [_describe_version(filed.record)], outcome.answers)


def describe_for_command(plan: Plan) -> Iterator[str]:
    """The command can ask nobody, so it says what it has done."""
    for title, lines in describe_news(
        plan._replace(outcomes=[o for o in plan.outcomes if o.effect is not Effect.NEW])
    ):
        yield "\n  ".join([title, *lines])
    for _number, title, lines, answers in describe_questions(plan):
        kept = {Answer.BOTH: [_("Both are kept.")], Answer.HERE: [_("The one here is kept.")]}
        yield "\n  ".join([title, *lines, *kept.get(answers[0], [])])


def describe_other_games(updated: int, restored: int, deleted: int, known: int) -> Iterator[str]:
    """What an import did besides adding games."""
    if num := updated:
        yield ngettext("%(num)s game brought up to date.", "%(num)s games brought up to date.", num)
    if num := restored:
        yield ngettext("%(num)s game back from the bin.", "%(num)s games back from the bin.", num)
    if num := deleted:
        yield ngettext("%(num)s game moved to the bin.", "%(num)s games moved to the bin.", num)
    if num := known:
        yield ngettext("%(num)s game already here.", "%(num)s games already here.", num)


def _title_of(effect: Effect, count: int) -> str:
    match effect:
        case Effect.EXTENDED:
            return ngettext("%(num)s game has more rounds", "%(num)s games have more rounds", count)
        case Effect.CORRECTED:
            return ngettext("%(num)s game was corrected", "%(num)s games were corrected", count)
        case Effect.DELETED:
            return ngettext(
                "%(num)s game was deleted, and goes to the bin",
                "%(num)s games were deleted, and go to the bin",
                count,
            )
    return ngettext(
        "%(num)s game comes back from the bin", "%(num)s games come back from the bin", count
    )


def _news_of_players(plan: Plan) -> Iterator[News]:
    roster = plan.roster
    for player in roster.before:
        name = roster.players[roster.number_here(player.name)].name
        if name != player.name:
            yield News(_("%(old)s is now %(new)s", old=player.name, new=name))
    for record in plan.changed_records:
        wins = (_named(roster.players[n].name, figure(count)) for n, count in record.wins.items())
        yield News(_("Games won on paper"), [", ".join(wins)])


def _describe_change(before: Record, after: Record) -> str:
    old, new = _describe_totals(before), _describe_totals(after)
    sentences = [_("%(old)s is now %(new)s", old=old, new=new) + "." if old != new else f"{new}."]
    is_same_play = before.game.rounds == after.game.rounds and before.game.deal == after.game.deal
    if old == new and not is_same_play:
        sentences.append(_("The rounds have changed."))
    if before.game.rules != after.game.rules:
        sentences.append(_("The house rules have changed."))
    if before.abandoned != after.abandoned:
        sentences.append(
            _("The game was abandoned.") if after.abandoned else _("The game was resumed.")
        )
    if before.date != after.date:
        sentences.append(_("The date is now %(date)s.", date=describe_day(str(after.date or ""))))
    if before.note != after.note:
        sentences.append(_("The note has changed."))
    return f"{describe_day(str(before.date or ''))} · {' '.join(sentences)}"


def _describe_version(record: Record) -> str:
    rounds = ngettext("%(num)s round", "%(num)s rounds", len(record.game.rounds))
    length = [] if record.game.rules.round_limit == 1 else [rounds, goal(record.game.rules)]
    return " · ".join([_describe_totals(record), describe_day(str(record.date or "")), *length])


def _describe_totals(record: Record) -> str:
    try:
        columns = score_game(record.game).standing.columns
    except GinError:
        return ", ".join(record.game.players)
    return ", ".join(
        _named(name, totals_of([column.totals[side] for column in columns]))
        for side, name in enumerate(record.game.way.side_names)
    )


def _named(name: str, points: str) -> str:
    return _("%(name)s %(points)s", name=name, points=points)
