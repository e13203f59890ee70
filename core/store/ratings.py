"""Ratings of articles. They hold the rated text, and outlive the match."""

from dataclasses import asdict

from sqlalchemy import Connection, delete, insert, select

from core.ratings import ASPECTS, Rating, Sample
from core.store.schema import ratings


def save(connection: Connection, rating: Rating) -> None:
    subject = {"rater": rating.rater, **asdict(rating.sample)}
    connection.execute(delete(ratings).filter_by(**subject))
    marks = dict(zip(ASPECTS, rating.marks, strict=True))
    connection.execute(insert(ratings), {**subject, **marks, "rated_at": rating.rated_at})


def load(connection: Connection) -> list[Rating]:
    return [
        Rating(
            Sample(row.match_id, row.match_title, row.system, row.text),
            row.rater,
            tuple(getattr(row, aspect) for aspect in ASPECTS),
            row.rated_at,
        )
        for row in connection.execute(select(ratings).order_by(ratings.c.id))
    ]
