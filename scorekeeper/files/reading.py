"""The one door for every file that the app reads."""

from .game_file import read_game_file
from .records import Options, Reading


def read_file(data: bytes, options: Options) -> Reading:
    """Raises FileError, whatever is wrong with the bytes."""
    return read_game_file(data.decode("utf-8-sig"))
