"""The group's own page: its saved rules, replacing its link, and deleting it."""

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import _, ngettext
from scorekeeper.store import groups
from scorekeeper.store.club.night_reading import group_name
from scorekeeper.store.database.connection import BIN_DAYS, now
from scorekeeper.web.common.access import GROUP, database

blueprint = Blueprint("group", __name__, url_prefix=GROUP)


@blueprint.get("/more")
def show() -> str:
    with database().connect() as connection:
        saved = groups.saved_rules(connection, g.group.id)
        name = group_name(connection, g.group.id)
    return render_template("group/more.html", saved=saved, group_name=name)


@blueprint.post("/saved-rules/<id:rules_id>/delete")
def forget_rules(rules_id: int) -> ResponseReturnValue:
    with database().writing() as connection:
        groups.forget_rules(connection, g.group.id, rules_id)
    flash(_("Those house rules are no longer saved. Games that used them keep them."))
    return redirect(url_for(".show"), 303)


@blueprint.route("/replace-link", methods=["GET", "POST"])
def replace_link() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("group/replace_link.html")
    with database().writing() as connection:
        g.group = groups.replace_link(connection, g.group)
    flash(_("This is the new link. The old one and its watch links no longer work."))
    return redirect(url_for("share.show"), 303)


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("group/delete.html", days=BIN_DAYS)
    with database().writing() as connection:
        groups.update_group(connection, g.group.id, deleted_at=now())
    flash(
        ngettext(
            "The group is deleted. For %(num)s day, whoever runs this app can bring it back.",
            "The group is deleted. For %(num)s days, whoever runs this app can bring it back.",
            BIN_DAYS,
        )
    )
    return redirect(url_for("start.first_game"), 303)
