"""What the shared templates need: the tabs, the way back to a game, pagers and fields."""

from typing import NamedTuple

from flask import Flask, request, url_for
from wtforms import Field

from scorekeeper.i18n import _


class Tab(NamedTuple):
    label: str
    address: str
    current: bool
    icon: str
    """An SVG path, 24 units square."""


def init_app(app: Flask) -> None:
    app.jinja_env.globals.update(
        group_tabs=group_tabs,
        game_in_address=game_in_address,
        on_screen=on_screen,
        page_address=page_address,
        control_attributes=control_attributes,
    )


def group_tabs() -> list[Tab]:
    tabs = {
        "start.new_game": (_("New game"), "M12 4v16M4 12h16"),
        "games.index": (_("Games"), "M5 3h14v18H5zM9 8h6M9 12h6M9 16h4"),
        "stats.show": (_("Stats"), "M6 20v-8M12 20V4M18 20V9"),
        "group.show": (_("More"), "M4 12h1M11.5 12h1M19 12h1"),
    }
    return [
        Tab(label, url_for(endpoint), endpoint == request.endpoint, icon)
        for endpoint, (label, icon) in tabs.items()
    ]


def game_in_address() -> str | None:
    return (request.view_args or {}).get("uid")


def on_screen(uid: str, page: str) -> str:
    """The address of one of the screen's pages for a game, by way of the game's own page."""
    return url_for("game.show", uid=uid, _anchor=f"{uid}/{page}")


def page_address(number: int, query: dict[str, object]) -> str:
    """Another page of the list that is being shown."""
    values = {**query, **(request.view_args or {}), "page": number}
    return url_for(request.endpoint or "", **values)


def control_attributes(field: Field, hint: object) -> dict[str, str]:
    """What ties a control to its hint and its error, for a screen reader."""
    attributes, described_by = {}, []
    if hint:
        described_by.append(f"{field.id}-hint")
    if field.errors:
        described_by.append(f"{field.id}-error")
        attributes["aria-invalid"] = "true"
    if described_by:
        attributes["aria-describedby"] = " ".join(described_by)
    return attributes
