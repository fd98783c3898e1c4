"""Proposing a plan that accounts for every cell of a sheet.

A cell is used, or arithmetic proves it redundant, or a heading, a label or a person leaves it out.
What remains is a question.
"""
