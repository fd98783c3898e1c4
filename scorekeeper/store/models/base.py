"""The column types and names that all tables share."""

from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, BigInteger, ForeignKey, Integer, MetaData, Text
from sqlalchemy.orm import DeclarativeBase, mapped_column

Id = Annotated[int, mapped_column(Integer, primary_key=True)]
Big = Annotated[int, mapped_column(BigInteger)]
Data = Annotated[Any, mapped_column(JSON(none_as_null=True))]
GroupId = Annotated[int, mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))]
GameId = Annotated[int, mapped_column(ForeignKey("games.id", ondelete="CASCADE"))]
PlayerId = Annotated[int, mapped_column(ForeignKey("players.id", ondelete="CASCADE"))]
NightId = Annotated[int, mapped_column(ForeignKey("nights.id", ondelete="CASCADE"))]
# Without this, SQLite hands a deleted row's id to the next one, and a stale page would hit it.
NO_REUSED_IDS = {"sqlite_autoincrement": True}
CLUSTERED = {"sqlite_with_rowid": False}


class Base(DeclarativeBase):
    type_annotation_map: ClassVar = {str: Text}
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(column_0_label)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
