"""The tables. Times are seconds since 1970, and a date is ISO text, or empty if unknown."""

# Backups copy the tables in `Base.metadata`, so every module of tables must be imported here.
from . import games, groups, nights
from .base import Base

__all__ = ["Base", "games", "groups", "nights"]
