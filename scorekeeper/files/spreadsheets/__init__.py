"""Score sheets as people keep them, and our own export of rounds.

A file becomes `grids` of text. One with our headings is read by `export`. Any other is read by a
`plan`: `proposing` guesses one, a person may change it, and `applying` follows it. `tabs` runs
those steps.
"""
