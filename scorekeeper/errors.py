"""The root of every error that is shown to the user."""

from .i18n import Message


class ScorekeeperError(Exception):
    """`str(error)` is its message.

    Only errors of the commands, which are English, hold plain text.
    """

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = message
