"""Keep score of Gin Rummy. The modules are internal: docs/developing.md lists what is public."""

__all__: list[str] = []
