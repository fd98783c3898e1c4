"""The group itself: its link, its players and its saved rules."""
