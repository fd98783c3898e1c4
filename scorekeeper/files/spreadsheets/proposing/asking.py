"""Asking a person about the rows and columns for which a reading has no account."""

from collections.abc import Iterable

from scorekeeper.files.findings import AmbiguousFileError, Reply
from scorekeeper.files.spreadsheets.grids.cells import list_rows
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.files.spreadsheets.typed_options import spell_parts
from scorekeeper.i18n import Message

_MOST_AT_ONCE = 1000


def ask_about(parts: Iterable[str], options: Options, hint: Message, use: Message | None) -> None:
    """Ask about those of the parts that a person has not said to use.

    Parts that a person has left out never get this far. `use` words the answer that uses them.
    """
    asked = [part for part in parts if not options.uses(part)][:_MOST_AT_ONCE]
    if not (count := len(asked)):
        return
    if asked[0].isdigit():
        question = Message.counted("What is row %(parts)s?", "What are rows %(parts)s?", count)
    else:
        question = Message.counted(
            "What is column %(parts)s?", "What are columns %(parts)s?", count
        )
    leave_out = Message.counted("Leave it out", "Leave them out", count)
    replies = [Reply("leave_out", spell_parts(asked), leave_out)]
    if use:
        replies.append(Reply("use", spell_parts(asked), use))
    raise AmbiguousFileError(question.with_values(parts=list_rows(asked)), replies, hint, asked)
