"""Starting a game, and its rules."""
