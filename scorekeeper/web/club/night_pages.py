"""What the organiser's, the guests' and the board's routes share."""

from collections.abc import Collection
from typing import Any

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, Field, ValidationError

from scorekeeper.gin.rules import MAX_BOXES, MAX_POINTS, Scoring
from scorekeeper.gin.stakes import are_boxes_played_for
from scorekeeper.i18n import Message, _
from scorekeeper.services.games.changing import GameAddress
from scorekeeper.services.money import settle_dates
from scorekeeper.services.nights.final_scores import (
    ShortOfTargetError,
    enter_final_score,
    final_score_refusal,
)
from scorekeeper.store.club.night_reading import find_table, group_name, load_night
from scorekeeper.store.club.saved_night import SavedNight
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.money import group_currency
from scorekeeper.web.common.access import database
from scorekeeper.web.common.forms import Form, WholeNumberField, submission
from scorekeeper.web.money.settlement_presenter import describe_debt, widening_note

from .night_presenter import NightPage

_STOPPED_EARLY: Any = Message("We stopped early: count it as it stands")
# The round that makes up the totals is a difference of two of them, and must be a possible round.
_MAX_TOTAL = MAX_POINTS // 2


def read_night(group_id: int, night_id: int) -> NightPage:
    with database().reading() as connection:
        night = load_night(connection, group_id, night_id)
        return NightPage(
            night, group_name(connection, group_id), group_currency(connection, group_id)
        )


def payments_of(night: SavedNight, players: Collection[int] = ()) -> list[str]:
    """What Settle up lists for the night's date, or some players' part. Empty with no stake."""
    dates = Dates(night.date, night.date)
    with database().reading() as connection:
        settlement = settle_dates(connection, night.group_id, dates)
    if players:
        own = [debt for debt in settlement.to_pay if {debt.payer, debt.payee} & set(players)]
        settlement = settlement._replace(to_pay=own)
    if settlement.nets and not settlement.to_pay:
        return [_("All square. There is nothing to pay.")]
    note = widening_note(settlement, dates) if settlement.to_pay else ""
    return [describe_debt(settlement, debt) for debt in settlement.to_pay] + (
        [note] if note else []
    )


def live_page(template: str, page: NightPage, **values: Any) -> ResponseReturnValue:
    """static/club/live.js asks for the page again and again, and says which version it has."""
    page.payments = values.get("payments", [])
    if request.args.get("seen") == page.version:
        return "", 204
    return render_template(template, page=page, **values)


def table_page(
    group_id: int, night_id: int, uid: str, *, back: str, keypad: str
) -> ResponseReturnValue:
    """One table, with the form for its final score."""
    with database().reading() as connection:
        night = load_night(connection, group_id, night_id)
        seat = find_table(connection, night_id, uid)
        saved = load_game(connection, group_id, uid)
    form = FinalScoreForm(saved)
    if form.validate_on_submit():
        address, stopped_early = GameAddress(database(), group_id, uid), form.stopped_early.data
        try:
            enter_final_score(
                address,
                night.rules,
                form.totals,
                submission(),
                stopped_early=stopped_early,
                boxes=form.boxes,
            )
            flash(_("The final score is saved."))
            return redirect(back, 303)
        except StoreError as error:
            form.form_errors = [str(error)]
            form.asks_if_stopped = stopped_early or isinstance(error, ShortOfTargetError)
    page = render_template(
        "club/table.html",
        form=form,
        seat=seat,
        saved=saved,
        totals=[
            sum(column.totals[side] for column in saved.sheet_end.standing.columns)
            for side in (0, 1)
        ],
        refusal=final_score_refusal(saved),
        back=back,
        keypad=keypad,
    )
    return page, 422 if form.errors else 200


def _possible_total(form: "FinalScoreForm", field: Field) -> None:
    low = -_MAX_TOTAL if form.takes_negatives else 0
    if not isinstance(field.data, int) or not low <= field.data <= _MAX_TOTAL:
        message = _("Enter a whole number from %(low)s to %(high)s.", low=low, high=_MAX_TOTAL)
        raise ValidationError(message)


def _possible_boxes(form: "FinalScoreForm", field: Field) -> None:
    total = form[field.name.replace("boxes", "total")].data
    low = int(not form.takes_negatives and isinstance(total, int) and total > 0)
    if form.asks_for_boxes and not (isinstance(field.data, int) and low <= field.data <= MAX_BOXES):
        message = _("Enter a whole number from %(low)s to %(high)s.", low=low, high=MAX_BOXES)
        raise ValidationError(message)


class FinalScoreForm(Form):
    total_0 = WholeNumberField(validators=[_possible_total])
    total_1 = WholeNumberField(validators=[_possible_total])
    boxes_0 = WholeNumberField(validators=[_possible_boxes])
    boxes_1 = WholeNumberField(validators=[_possible_boxes])
    stopped_early = BooleanField(_STOPPED_EARLY)

    def __init__(self, saved: SavedGame) -> None:
        totals, boxes, _winner = saved.sheet_end.standing.columns[0]
        shown = dict(zip(("total_0", "total_1", "boxes_0", "boxes_1"), totals + boxes, strict=True))
        super().__init__(**shown if saved.is_over else {})
        self.asks_for_boxes = are_boxes_played_for(saved.setup.rules)
        self.takes_negatives = saved.setup.rules.scoring is not Scoring.CLASSIC
        self.asks_if_stopped = self.stopped_early.data

    @property
    def totals(self) -> tuple[int, int]:
        return self.total_0.data, self.total_1.data

    @property
    def boxes(self) -> tuple[int, ...]:
        return (self.boxes_0.data, self.boxes_1.data) if self.asks_for_boxes else ()

    @property
    def keyboard(self) -> str:
        """Choose the keyboard for the totals. A phone's number pad has no minus sign."""
        return "text" if self.takes_negatives else "numeric"
