"""A game that is being set up: the text of each field, and the way of play that it asks for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlencode

from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import PRESETS
from scorekeeper.gin.refusals import RulesError
from scorekeeper.gin.rules import SETTINGS, WAY_SETTINGS, Rules
from scorekeeper.gin.setting_kinds import Amount, Switch
from scorekeeper.gin.ways import VARIANTS, WAYS, Way
from scorekeeper.web.common.forms import whole_number
from scorekeeper.web.money.amounts import as_typed

from .setting_fields import as_text


@dataclass(frozen=True)
class Draft:
    texts: Mapping[str, str]
    """The text by field.

    `preset`, `seats` and the settings that choose the way are known to be valid.
    """
    fixed_players: tuple[str, ...] | None = None
    """The players of a game under way, who cannot change."""

    @property
    def seats(self) -> int:
        return int(self.texts["seats"])

    @cached_property
    def way_settings(self) -> dict[str, Any]:
        return {name: _way_setting(name, self.texts[name]) for name in WAY_SETTINGS}

    @cached_property
    def way(self) -> type[Way]:
        return next(way for way in _ways_for(self.way_settings) if self.seats in way.player_counts)

    @property
    def player_counts(self) -> tuple[int, ...]:
        """Return the possible numbers of players.

        If there are several, the last seats may stay empty.
        """
        return (len(self.fixed_players),) if self.fixed_players else self.way.player_counts

    @cached_property
    def offered(self) -> list[str]:
        """The settings that have a field: those that bear on this way of play or its variants."""
        plain = Rules(**self.way_settings)
        variants: dict[str, Any] = {name: self.applies(name, plain) for name in VARIANTS}
        varied = replace(plain, **variants)
        return [
            name
            for name in SETTINGS
            if name not in WAY_SETTINGS
            and (self.applies(name, plain) or self.applies(name, varied))
        ]

    @property
    def untyped(self) -> dict[str, str]:
        """Each setting's text as the page last set it, before any typing."""
        shown = dict(parse_qsl(self.texts.get("untyped", ""), keep_blank_values=True))
        return {name: shown.get(name, self.texts.get(name, "")) for name in SETTINGS}

    @property
    def typed(self) -> dict[str, str]:
        """The settings that the player has changed on this page."""
        untyped = self.untyped
        texts = {name: self.texts.get(name, "").strip() for name in self.offered}
        return {name: text for name, text in texts.items() if text != untyped[name]}

    def applies(self, setting: str, rules: Rules) -> bool:
        """Whether the setting applies for any possible number of players.

        The rules need not be valid.
        """
        ways = (self.way(("",) * count, rules) for count in self.player_counts)
        return any(map(SETTINGS[setting].applies, ways))

    def changed(
        self, texts: Mapping[str, str], untyped: Mapping[str, str] | None = None
    ) -> "Draft":
        tracking = {"untyped": urlencode(self.untyped if untyped is None else untyped)}
        return replace(self, texts={**self.texts, **texts, **tracking})


def texts_of(rules: Rules) -> dict[str, str]:
    texts = {name: as_text(getattr(rules, name)) for name in SETTINGS}
    amounts = (name for name in SETTINGS if isinstance(SETTINGS[name].kind, Amount))
    return texts | {name: as_typed(texts[name]) for name in amounts}


def draft_of(start: Game, *, under_way: bool) -> Draft:
    """What the page shows at first."""
    settings = texts_of(start.rules)
    texts = {
        **settings,
        **{f"opening_{seat}": str(total) for seat, total in start.opening.items()},
        "untyped": urlencode(settings),
        "preset": start.rules.preset,
        "seats": str(len(start.players)),
        "first_dealer": str(start.first_dealer),
    }
    return Draft(texts, start.players if under_way else None)


def holds_draft(sent: Mapping[str, str]) -> bool:
    """Whether these are the form's own fields, and not only a link's, such as `?after=…`."""
    return "untyped" in sent


def read_draft(sent: Mapping[str, str], start: Game, *, under_way: bool) -> Draft:
    """Read a form that was sent. A missing or damaged hidden field takes its value from `start`."""
    texts = dict(sent)
    if texts.get("preset") not in PRESETS:
        texts["preset"] = start.rules.preset
    settings = {name: getattr(start.rules, name) for name in WAY_SETTINGS}
    if not under_way:
        sent_settings = {name: _way_setting(name, texts.get(name, "")) for name in WAY_SETTINGS}
        settings |= {name: value for name, value in sent_settings.items() if value is not None}
    texts |= {name: as_text(value) for name, value in settings.items()}
    counts = [count for way in _ways_for(settings) for count in way.player_counts]
    asked = None if under_way else whole_number(sent.get("seats", ""))
    seats = next(count for count in (asked, len(start.players), counts[0]) if count in counts)
    return Draft(texts | {"seats": str(seats)}, start.players if under_way else None)


def _way_setting(name: str, text: str) -> Any:
    """Return None if the text is not one of the setting's values."""
    kind = SETTINGS[name].kind
    try:
        return bool(text) if isinstance(kind, Switch) else kind.checked(name, text)
    except RulesError:
        return None


def _ways_for(way_settings: dict[str, Any]) -> list[type[Way]]:
    return [way for way in WAYS if way.suits(Rules(**way_settings))]
