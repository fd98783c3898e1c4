"""Importing a file: the upload, its preview, and taking it back."""

import threading
from collections.abc import Callable
from functools import partial

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.errors import ScorekeeperError
from scorekeeper.files.findings import FileError
from scorekeeper.files.limits import MAX_UPLOAD_MB
from scorekeeper.files.spreadsheets.tabs import tabs_of
from scorekeeper.i18n import _, ngettext
from scorekeeper.services.money import adopt_currency
from scorekeeper.services.transfer import import_previews, importing
from scorekeeper.services.transfer.import_previews import GroupChoices, Preview
from scorekeeper.services.transfer.importing import ImportAddress
from scorekeeper.store.database.connection import BIN_DAYS, now
from scorekeeper.store.games.visibility import ImportState
from scorekeeper.web.common.access import GROUP, database
from scorekeeper.wording.copy_words import ANSWERS

from . import import_presenter as presenter
from .import_form import PreviewForm, UploadForm
from .import_plan_presenter import present_tabs

blueprint = Blueprint("transfer", __name__)

MAX_UPLOAD = MAX_UPLOAD_MB * 2**20
_IMPORT = GROUP + "/imports/<id:import_id>"
# Most imports are done in this time, and need no progress page.
_WAIT_SECONDS = 2


def allow_large_upload() -> None:
    """This runs before the CSRF check, which reads the form."""
    if request.endpoint == "transfer.choose_file":
        request.max_content_length = request.max_form_memory_size = MAX_UPLOAD + 10_000


@blueprint.route(GROUP + "/import", methods=["GET", "POST"])
def choose_file() -> ResponseReturnValue:
    form = UploadForm()
    if not form.validate_on_submit():
        return _upload_page(form, list(form.pasted.errors))
    file = form.file.data
    name, data = (file.filename, file.read()) if file else ("", (form.pasted.data or "").encode())
    try:
        address, preview = import_previews.receive_upload(database(), g.group.id, name, data)
    except FileError as refusal:
        return _upload_page(form, [str(refusal)])
    if not file and (faults := presenter.faults_of(preview)):
        # Return to the upload page, where pasted cells are quickest to mend.
        return _upload_page(form, faults, address.import_id)
    group = import_previews.group_choices(database(), g.group.id)
    return _preview_page(address, preview, PreviewForm(formdata=None), group)


@blueprint.route(_IMPORT, methods=["GET", "POST"])
def show_import(import_id: int) -> ResponseReturnValue:
    """The preview, which a post changes or accepts. After that, the progress and the result."""
    address = _address(import_id)
    if importing.find_import(address).state != ImportState.UPLOADED:
        return _to_result(address) if request.method == "POST" else _result_page(address)
    group = import_previews.group_choices(database(), g.group.id)
    form = PreviewForm(formdata=_fields_with_answer())
    is_valid, choices = form.validate(), form.choices()
    options = form.options(presenter.offered_rules(group))
    preview = import_previews.preview_import(address, options, choices)
    accepted = request.method == "POST" and "answer" not in request.form
    if not (accepted and is_valid) or preview.problem:
        return _preview_page(address, preview, form, group)
    if form.previewed.data and form.previewed.data != preview.version:
        return _preview_page(address, preview, form, group, has_changed=True)
    if importing.claim_import(address):
        adopt_currency(database(), g.group.id, form.stake.currency)
        # The sheet's cells are no longer needed, and a long import would hold their memory.
        tabs_of(preview.reading).clear()
        failure = _in_background(partial(importing.run_import, address, preview.reading, choices))
        if failure:
            return _result_page(address, str(failure))
    return _to_result(address)


@blueprint.get(_IMPORT + "/undo")
def ask_to_undo(import_id: int) -> str:
    found, contents = importing.what_undo_takes(_address(import_id))
    name = presenter.import_name(found)
    return render_template(
        "transfer/undo.html", found=found, file_name=name, contents=contents, days=BIN_DAYS
    )


@blueprint.post(_IMPORT + "/undo")
def undo(import_id: int) -> ResponseReturnValue:
    contents = importing.undo_import(_address(import_id))
    flash(_("The import is undone. Its games are in the bin."))
    if contents.changed:
        flash(
            ngettext(
                "Kept, because it was played on or edited since: %(num)s game.",
                "Kept, because they were played on or edited since: %(num)s games.",
                contents.changed,
            )
        )
    return redirect(url_for(".choose_file"), 303)


def _address(import_id: int) -> ImportAddress:
    return ImportAddress(database(), g.group.id, import_id)


def _fields_with_answer() -> MultiDict[str, str]:
    """The button that answers a question holds `field=value`."""
    fields = MultiDict[str, str](request.form)
    field, _equals, value = fields.get("answer", "").partition("=")
    if field.endswith(("-use", "-leave_out")):
        # These list rows and columns, and keep those of earlier answers.
        fields[field] = ", ".join(filter(None, [fields.get(field), value]))
    elif value:
        fields[field] = value
    return fields


def _upload_page(
    form: UploadForm, faults: list[str], import_id: int | None = None
) -> ResponseReturnValue:
    earlier = [
        (found, presenter.import_name(found), presenter.describe_result(found))
        for found in importing.earlier_imports(database(), g.group.id)
        # Games won on paper come as an import too, which has no game to list or to undo.
        if found.state != ImportState.DONE or found.has_games
    ]
    page = render_template(
        "transfer/choose.html",
        max_megabytes=MAX_UPLOAD_MB,
        form=form,
        faults=faults,
        import_id=import_id,
        earlier=earlier,
        max_upload=MAX_UPLOAD,
    )
    return page, 422 if faults else 200


def _preview_page(
    address: ImportAddress,
    preview: Preview,
    form: PreviewForm,
    group: GroupChoices,
    *,
    has_changed: bool = False,
) -> ResponseReturnValue:
    shown = presenter.present_preview(preview, form, group)
    page = render_template(
        "transfer/preview.html",
        import_id=address.import_id,
        form=form,
        shown=shown,
        tabs=present_tabs(tabs_of(preview.reading), form) if shown.takes_rules else [],
        has_changed=has_changed,
        answer_words=ANSWERS,
    )
    return page, 422 if shown.faults or form.errors else 200


def _result_page(address: ImportAddress, cause: str = "") -> ResponseReturnValue:
    found = importing.find_import(address)
    running = not cause and presenter.is_running(found, now())
    page = render_template(
        "transfer/progress.html",
        found=found,
        name=presenter.import_name(found),
        result=presenter.describe_result(found),
        running=running,
        cause=cause,
    )
    return page, {"Refresh": "1"} if running else {}


def _to_result(address: ImportAddress) -> ResponseReturnValue:
    return redirect(url_for(".show_import", import_id=address.import_id), 303)


def _in_background(work: Callable[[], object]) -> ScorekeeperError | None:
    """Return the work's error if it comes soon. A later one shows as a stopped import."""
    failures: list[ScorekeeperError] = []

    def run() -> None:
        try:
            work()
        except ScorekeeperError as error:
            failures.append(error)

    worker = threading.Thread(target=run, daemon=True)
    worker.start()
    worker.join(_WAIT_SECONDS)
    return failures[0] if failures else None
