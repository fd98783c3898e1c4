"""The fields of Count cards, which all travel in the address."""

from flask import request
from wtforms import Field, StringField

from scorekeeper.gin.hands.cards import Cards, code, parse_cards, parse_meld
from scorekeeper.gin.refusals import CardError
from scorekeeper.web.common.forms import Form, WholeNumberField, as_field_error, whole_number

from .entered_round import EnteredRound


def _holds_cards(form: Form, field: Field) -> None:
    with as_field_error():
        parse_cards(field.data or "")


class CountForm(Form):
    kind = StringField()
    seats = StringField()
    round = StringField()
    key = StringField()
    after = StringField()
    position = WholeNumberField()
    table = WholeNumberField()
    by = WholeNumberField()
    hand0 = StringField(validators=[_holds_cards])
    hand1 = StringField(validators=[_holds_cards])
    hand2 = StringField(validators=[_holds_cards])
    hand3 = StringField(validators=[_holds_cards])
    melds = StringField()
    of = StringField()
    """The hand that `melds` were picked for."""
    answer0 = StringField()
    answer1 = StringField()
    answer2 = StringField()
    answer3 = StringField()
    replace = StringField()
    """This is given once the player agrees that the cards replace a round that had no hands."""

    def __init__(self) -> None:
        super().__init__(request.args)
        # The script asks after each tap, when a hand that is too small is only unfinished.
        self.is_live = "live" in request.args

    def hand(self, seat: int) -> Field:
        field: Field = self[f"hand{seat}"]
        return field

    def start_from(self, entered: EnteredRound) -> None:
        """Fill in the cards that were counted before, where the address gives no others."""
        for seat, hand in entered.cards.hands.items():
            if not self.hand(seat).raw_data:
                self.hand(seat).data = code(hand)

    def given(self, *, leaving_out: tuple[str, ...] = ()) -> dict[str, str]:
        """The fields in the address, for the page's forms to carry on."""
        return {
            field.name: field.raw_data[0]
            for field in self
            if field.raw_data and field.name not in leaving_out
        }

    def without_hands(self) -> dict[str, str]:
        return self.given(leaving_out=("hand0", "hand1", "hand2", "hand3"))

    def given_seats(self) -> tuple[int, ...]:
        numbers = {whole_number(part) for part in (self.seats.data or "").split(",")}
        return tuple(sorted(number for number in numbers if number is not None))

    def held(self, seats: tuple[int, ...]) -> dict[int, Cards]:
        """The hands that have any cards. Raises CardError with the first field's fault."""
        self.validate()
        for seat in seats:
            if errors := self.hand(seat).errors:
                raise CardError(errors[0], f"hand.{seat}")
        hands = {seat: parse_cards(self.hand(seat).data or "") for seat in seats}
        return {seat: hand for seat, hand in hands.items() if hand}

    def picked_melds(self, entered: EnteredRound, hand: Cards) -> tuple[Cards, ...] | None:
        """Return the melds picked on this page or earlier, unless the hand has changed since."""
        if not hand:
            return None
        if self.melds.raw_data and (not self.of.raw_data or self.of.data == code(hand)):
            melds = (self.melds.data or "").split("/")
            return tuple(parse_meld(meld) for meld in melds if meld.strip())
        if entered.by is not None and entered.cards.hands.get(entered.by) == hand:
            return entered.cards.melds or None
        return None

    def answers(self, seats: tuple[int, ...]) -> dict[int, str]:
        return {seat: self[f"answer{seat}"].data or "" for seat in seats}
