"""Settling up. The app only counts: it moves no money."""
