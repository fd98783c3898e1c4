"""Choosing a blank sheet."""

from flask import request
from wtforms import Field, SelectField, StringField

from scorekeeper.gin.game import Game
from scorekeeper.i18n import Message
from scorekeeper.web.common.forms import Form, name_if_any
from scorekeeper.wording.rule_choices import WAY_CHOICES

_PLAYER = Message("Player %(number)d")


class BlankForm(Form):
    way = SelectField(
        Message("Way of play"),
        choices=lambda: [(key, str(choice.title)) for key, choice in WAY_CHOICES.items()],
        validate_choice=False,
    )
    name0 = StringField(_PLAYER.with_values(number=1), [name_if_any])
    name1 = StringField(_PLAYER.with_values(number=2), [name_if_any])
    name2 = StringField(_PLAYER.with_values(number=3), [name_if_any])
    name3 = StringField(_PLAYER.with_values(number=4), [name_if_any])

    def __init__(self) -> None:
        super().__init__(request.args)

    @property
    def names(self) -> list[Field]:
        return [self.name0, self.name1, self.name2, self.name3]

    def game(self) -> Game:
        """If the number of players is open, seat those who are named, or else the most."""
        choice = WAY_CHOICES.get(self.way.data, WAY_CHOICES["classic"])
        names = [field.data for field in self.names]
        counts = Game(("",) * choice.players, choice.rules).way.player_counts
        named = max((seat + 1 for seat, name in enumerate(names) if name), default=len(names))
        count = min((count for count in counts if count >= named), default=max(counts))
        return Game(tuple(names[:count]), choice.rules)
