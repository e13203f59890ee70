"""The clubs that the editor keeps. They outlive any match."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, select

from core.errors import MatchdeskError
from core.match import Club
from core.store.database import put
from core.store.schema import clubs
from core.text import simplify


def load(connection: Connection) -> tuple[Club, ...]:
    return tuple(sorted(connection.scalars(select(clubs.c.club)), key=lambda club: simplify(club.name)))


def change(connection: Connection, removed: Sequence[Club], saved: Sequence[Club]) -> None:
    touched = {club.name for club in (*removed, *saved)}
    for club in load(connection):
        if club.name in touched and club not in (*removed, *saved):
            raise MatchdeskError(
                f"Another copy of Matchdesk has changed {club.name}, so nothing was saved. Open the clubs again."
            )
    connection.execute(delete(clubs).where(clubs.c.name.in_(touched)))
    put(connection, clubs, *({"name": club.name, "club": club} for club in saved))
