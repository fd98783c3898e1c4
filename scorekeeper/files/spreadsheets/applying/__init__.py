"""Applying a plan to a grid, with no guesses."""
