"""The commands that work things out and store nothing."""

import json
import sys
from typing import Any

import click

from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.gin.hands.cards import check_apart, code, label, parse_cards, parse_meld
from scorekeeper.gin.hands.solver import Arrangement, arrange, arrange_drawn
from scorekeeper.gin.refusals import CardError

from .file_options import file_options, read_named_file
from .sheet_output import sheet_json, sheet_text


@click.command("score")
@file_options
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each game.")
def score_command(file: str, as_json: bool, **options: Any) -> None:
    """Print the sheets in a game file or spreadsheet.

    FILE is JSON, CSV, TSV or a workbook, or - for standard input.
    """
    for index, record in enumerate(read_named_file(file, Options(**options)).records):
        if as_json:
            print(json.dumps(sheet_json(record)))
        else:
            print(("\n\n" if index else "") + sheet_text(record))


@click.command("deadwood")
@click.argument("cards", nargs=-1, required=True)
@click.option("--lay-off-on", multiple=True, metavar="MELD", help="A meld of the knocker's.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def deadwood_command(cards: tuple[str, ...], lay_off_on: tuple[str, ...], as_json: bool) -> None:
    """Find the best way to meld a hand.

    CARDS are such as "AS 2S 3S TH 10d ...".
    """
    hand = parse_cards(" ".join(cards))
    table = [parse_meld(meld) for meld in lay_off_on]
    check_apart(hand, *table)
    size = hand.bit_count()
    if size not in (7, 8, 10, 11):
        raise CardError(f"A hand has 10 or 7 cards, or one more before the discard, not {size}.")
    dealt = 10 if size >= 10 else 7
    melded = sum(table).bit_count()
    if melded > dealt + 1:
        raise CardError(f"The knocker's melds hold {dealt + 1} cards at most, not {melded}.")
    if melded >= dealt:
        print("The knocker has gin, so nothing can be laid off.", file=sys.stderr)
        table = []
    best = arrange_drawn(hand, table) if size > dealt else arrange(hand, table)
    print(_as_json(best) if as_json else _as_text(best, size))


def _as_json(best: Arrangement) -> str:
    return json.dumps(
        {
            "deadwood": best.deadwood,
            "melds": [code(meld) for meld in best.melds],
            "lay_offs": [
                {"cards": code(cards), "onto": code(onto)} for cards, onto in best.lay_offs
            ],
            "leftover": code(best.leftover),
            "discard": code(best.discard) or None,
        }
    )


def _as_text(best: Arrangement, size: int) -> str:
    lines = [f"Meld      {label(meld)}" for meld in best.melds]
    lines += [f"Lay off   {label(cards)} on {label(onto)}" for cards, onto in best.lay_offs]
    if best.discard:
        lines.append(f"Discard   {label(best.discard)}")
    if best.leftover:
        lines.append(f"Left over {label(best.leftover)}")
    big_gin = size in (8, 11) and not best.discard
    return "\n".join([*lines, f"Deadwood  {best.deadwood}{' (big gin)' if big_gin else ''}"])
