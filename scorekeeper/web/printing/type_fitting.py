"""Choosing type that keeps every name whole. Lengths are in points unless they say otherwise.

A page must print right with no script, in whatever font the device has, so widths are estimated
here, on the generous side.
"""

import math
import unicodedata

# This is the room inside the margins on both papers: A4 is narrower, and Letter is shorter.
PAGE_WIDTH, PAGE_HEIGHT = 520, 700
LINE_HEIGHT = 1.25
_BOLD = 1.12


def width_in_ems(text: str, *, bold: bool = False) -> float:
    width = sum(map(_character_width, text))
    return width * _BOLD if bold else width


def text_height(text: str, size: float, *, bold: bool = False) -> float:
    """Estimate the height of a paragraph that spans the page, with its own line breaks."""
    widths = [size * width_in_ems(line, bold=bold) for line in text.splitlines()]
    return size * LINE_HEIGHT * sum(max(math.ceil(width / PAGE_WIDTH), 1) for width in widths)


def _character_width(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if character in "MWmw@%ЖШЩЮжшщю" or unicodedata.east_asian_width(character) in "WF":
        return 1
    if character in " fijlrtI.,;:'’!|·":
        return 0.36
    return 0.72 if character.isupper() else 0.61
