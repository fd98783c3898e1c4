"""Scoring a game: the play screen, its plain forms and the watch page."""
