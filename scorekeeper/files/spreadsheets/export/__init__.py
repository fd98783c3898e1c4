"""Our own layout: a row for each round, written and read back."""
