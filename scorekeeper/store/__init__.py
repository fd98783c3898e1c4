"""Models, transactions, queries and migrations. Knows nothing of Flask."""
