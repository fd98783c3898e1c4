"""Score sheets as people keep them, and our own export of rounds.

A file becomes grids of text (`delimited`, `workbook`). A grid with our headings is read by
`own_layout`. Any other becomes a `table`, its rows `entries`, and those `games`.
"""
