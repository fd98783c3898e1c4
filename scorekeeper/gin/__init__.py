"""The rules of the game, as pure functions over plain values. Standard library only."""
