"""The page's steps: who went out, each hand, any question, and the result."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.gin.hands.cards import Cards, check_apart, code, label
from scorekeeper.gin.hands.counted_table import CountedTable
from scorekeeper.gin.hands.solver import Arrangement, meld_points
from scorekeeper.gin.refusals import CardError
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import _, ngettext
from scorekeeper.wording.figures import figure

from .count_form import CountForm
from .counting import Count, Disagreement
from .entered_round import EnteredRound, Figures

# This is the order in which hands are asked for, by (has a count already, is the knocker's).
_TURNS = [(False, True), (False, False), (True, True), (True, False)]


class HandTab(NamedTuple):
    seat: int
    player: str
    size: int
    """The number of cards in a whole hand. After that many, the page moves to the next hand."""
    max_size: int
    turn: int
    """Hands are asked for from the lowest turn up."""
    is_needed: bool


class Option(NamedTuple):
    value: str
    label: str
    melds: tuple[Cards, ...] = ()
    is_chosen: bool = False


class Question(NamedTuple):
    text: str
    name: str
    """The name of the field that takes the answer."""
    options: list[Option]
    carried: dict[str, str]
    """The other fields that go with the answer."""


@dataclass
class CountPage:
    way: Way
    tabs: list[HandTab] = field(default_factory=list)
    """Empty until it is known who went out."""
    verdict: str = ""
    error: CardError | None = None
    question: Question | None = None
    table: CountedTable | None = None
    offers: list[Question] = field(default_factory=list)
    """Choices that are settled, and can be changed."""
    merged: EnteredRound | None = None

    def error_at(self, seat: int) -> str:
        return str(self.error) if self.error and self.error.field == f"hand.{seat}" else ""


def present_count(
    way: Way, seats: tuple[int, ...], entered: EnteredRound, form: CountForm
) -> CountPage:
    page = CountPage(way)
    if entered.has_no_hands:
        if not form.replace.data:
            return replace(page, question=_ask_to_replace(entered, form))
        entered = EnteredRound(upcard=entered.upcard)
    if entered.by is None and not way.counts_melds:
        knocker = _chosen_knocker(seats, form)
        question = _ask_who_went_out(way, seats, knocker, form)
        if knocker is None:
            return replace(page, question=question)
        page.offers.append(question)
        entered = replace(entered, by=knocker)
    page.tabs = [_tab(way, seat, entered) for seat in seats]
    try:
        _count_hands(page, seats, entered, form)
    except CardError as error:
        page.error, page.verdict = error, str(error)
    return page


def _count_hands(
    page: CountPage, seats: tuple[int, ...], entered: EnteredRound, form: CountForm
) -> None:
    way, held = page.way, form.held(seats)
    check_apart(*held.values())
    lacking = {
        seat: way.hand_size - hand.bit_count()
        for seat, hand in held.items()
        if form.is_live and hand.bit_count() < way.hand_size
    }
    whole = {seat: hand for seat, hand in held.items() if seat not in lacking}
    count = Count(way, seats, entered, whole, answers=form.answers(seats))
    count = replace(count, picked_melds=form.picked_melds(entered, whole.get(count.knocker, 0)))
    if lacking:
        page.verdict = " ".join(_needs(way.players[seat], cards) for seat, cards in lacking.items())
    elif count.open_lay_downs:
        page.question = _ask_lay_down(count, count.open_lay_downs, form, chosen=())
        page.verdict = page.question.text
    elif disagreement := count.open_disagreement:
        page.question = _ask_which_is_right(count, disagreement, form)
        page.verdict, page.table = page.question.text, count.table
    else:
        told = [describe_set_aside(count, seat) for seat in count.set_aside]
        page.verdict = " ".join([*told, describe_table(count, count.table)]).strip()
        page.table, page.merged = count.table, count.merged
        if len(count.lay_downs) > 1:
            offer = _ask_lay_down(count, count.lay_downs, form, chosen=count.table.cards.melds)
            page.offers.insert(0, offer)


def _chosen_knocker(seats: tuple[int, ...], form: CountForm) -> int | None:
    return int(form.by.data) if form.by.data in seats else None


def _tab(way: Way, seat: int, entered: EnteredRound) -> HandTab:
    is_knocker = seat == entered.by
    with_drawn_card = way.hand_size + 1
    size = with_drawn_card if is_knocker and entered.outcome == "big_gin" else way.hand_size
    max_size = with_drawn_card if is_knocker or way.counts_melds else way.hand_size
    is_counted = "deadwood" in entered.figures_of(seat)
    turn = _TURNS.index((is_counted, is_knocker))
    # Lay-offs need the hand of a knocker whose count is known, but nobody lays off after gin.
    is_needed = not is_counted or (is_knocker and not entered.is_gin)
    return HandTab(seat, way.players[seat], size, max_size, turn, is_needed)


def _needs(name: str, cards: int) -> str:
    return ngettext(
        "%(name)s needs %(num)d more card.", "%(name)s needs %(num)d more cards.", cards, name=name
    )


def _ask_to_replace(entered: EnteredRound, form: CountForm) -> Question:
    if entered.outcome == "draw":
        text = _("This round was entered with no winner.")
    else:
        text = _("This round was entered as points alone.")
    option = Option("y", _("Replace it with a count of the cards"))
    return Question(text, "replace", [option], form.given(leaving_out=("replace",)))


def _ask_who_went_out(
    way: Way, seats: tuple[int, ...], knocker: int | None, form: CountForm
) -> Question:
    options = [
        Option(str(seat), _("%(name)s went out", name=way.players[seat]), is_chosen=seat == knocker)
        for seat in seats
    ]
    carried = form.given(leaving_out=("by", "melds", "of"))
    return Question(_("Who went out?"), "by", options, carried)


def _ask_lay_down(
    count: Count, tables: list[CountedTable], form: CountForm, chosen: tuple[Cards, ...]
) -> Question:
    options = [
        Option(
            "/".join(map(code, table.cards.melds)),
            describe_table(count, table),
            table.cards.melds,
            set(table.cards.melds) == set(chosen),
        )
        for table in tables
    ]
    text = _("Which way did %(name)s lay down?", name=count.way.players[count.knocker])
    carried = form.given(leaving_out=("melds",)) | {"of": code(count.hands[count.knocker])}
    return Question(text, "melds", options, carried)


def _ask_which_is_right(count: Count, found: Disagreement, form: CountForm) -> Question:
    keep = _("Keep %(entered)s", entered=describe_figures(found.entered))
    options = [Option(found.answer("keep"), keep)]
    if count.allows(found.seat):
        use = _("Change to %(counted)s", counted=describe_figures(found.counted))
        options.append(Option(found.answer("use"), use))
    name = f"answer{found.seat}"
    return Question(ask_about(count, found), name, options, form.given(leaving_out=(name,)))


def describe_table(count: Count, table: CountedTable) -> str:
    return " ".join(_describe_hand(count, table, seat) for seat in table.hands)


def describe_set_aside(count: Count, seat: int) -> str:
    return _(
        "%(name)s keeps what was entered, %(entered)s, and those cards are left out.",
        name=count.way.players[seat],
        entered=describe_figures(count.entered.figures_of(seat)),
    )


def ask_about(count: Count, found: Disagreement) -> str:
    name = count.way.players[found.seat]
    has_no_extra_card = count.hands[found.seat].bit_count() == count.way.hand_size
    if found.entered.get("outcome") == "big_gin" and has_no_extra_card:
        return _("Big gin was entered for %(name)s, which takes one more card.", name=name)
    return _(
        "You entered %(entered)s for %(name)s, but the cards make %(counted)s.",
        name=name,
        entered=describe_figures(found.entered),
        counted=describe_figures(found.counted),
    )


def describe_figures(figures: Figures) -> str:
    match figures:
        case {"outcome": "big_gin"}:
            return _("big gin")
        case {"outcome": "gin"}:
            return _("gin")
        case {"outcome": "knock", "deadwood": deadwood}:
            return _("a knock with %(count)d", count=deadwood)
        case {"outcome": "knock"}:
            return _("a knock")
    parts = []
    if "runs" in figures:
        parts.append(_("%(count)d in runs", count=figures["runs"]))
    if "sets" in figures:
        parts.append(_("%(count)d in sets", count=figures["sets"]))
    if "deadwood" in figures:
        parts.append(_("deadwood %(count)d", count=figures["deadwood"]))
    return ", ".join(parts)


def _describe_hand(count: Count, table: CountedTable, seat: int) -> str:
    hand, name = table.hands[seat], count.way.players[seat]
    if count.way.counts_melds:
        points = figure(meld_points(hand, count.way.rules.gin_bonus))
        return _("%(name)s scores %(points)s.", name=name, points=points)
    if seat == count.knocker:
        told = _describe_going_out(count, hand)
        if hand.discard:
            discards = _("%(name)s discards %(card)s.", name=name, card=label(hand.discard))
            return f"{discards} {told}"
        return told
    values = {"name": name, "count": hand.deadwood}
    if hand.lay_offs:
        return _("%(name)s has %(count)d after lay-offs.", **values)
    if count.knocker in table.hands or count.entered.is_gin or count.limit == 0:
        return _("%(name)s has %(count)d.", **values)
    return _("%(name)s has %(count)d before any lay-offs, which need both hands.", **values)


def _describe_going_out(count: Count, hand: Arrangement) -> str:
    values = {"name": count.way.players[count.knocker], "count": hand.deadwood}
    outcome = count.figures(count.knocker, hand)["outcome"]
    if outcome == "big_gin":
        return _("%(name)s has big gin.", **values)
    if outcome == "gin":
        return _("%(name)s has gin.", **values)
    if count.limit == 0:
        return _("%(name)s has %(count)d, and may not knock: only gin ends this round.", **values)
    if not count.is_within_limit(hand):
        values["limit"] = count.highest_knock
        return _("%(name)s has %(count)d, and may not knock: the limit is %(limit)d.", **values)
    if count.limit is None:
        return _("%(name)s may knock with %(count)d if the upcard allows.", **values)
    return _("%(name)s may knock with %(count)d.", **values)
