"""The root of every error that is shown to the user."""

from .i18n import Message


class ScorekeeperError(Exception):
    """Its message is a `Message`, or plain text if only the commands, in English, show it."""

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = message
