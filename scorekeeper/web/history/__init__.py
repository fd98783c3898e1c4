"""Past games: the list, a game's sheet, its changes and the bin."""
