"""Matchdesk from Python. What this module exports is public and stays compatible; everything else is private."""

from os import PathLike
from pathlib import Path
from typing import Any, Self

from app.newsroom import Newsroom
from core.errors import MatchdeskError
from core.match import Match
from core.readers.files import read_file
from core.report.article import ArticleSettings, article_json
from core.store.store import Store
from core.tracking.state import state_json
from ml.large.choice import Choice

__all__ = ["Match", "Matchdesk", "MatchdeskError", "read_matches"]


def read_matches(path: str | PathLike[str], *, home: str | None = None, away: str | None = None) -> list[Match]:
    """The matches in a file of any supported format. Of a `Match`, only `home` and `away` are public."""
    return [record.match for record in read_file(Path(path), home, away, any_language=True)]


class Matchdesk:
    """The models and the database. Models load on first use, so keep one of these for many matches."""

    def __init__(
        self,
        *,
        database: str | PathLike[str] | None = None,
        rewriter: str | None = None,
        rewriter_model: str | None = None,
    ) -> None:
        """`rewriter` is as `write --rewriter`. If it cannot be had, the quick one serves, with a warning."""
        choice = Choice.typed(rewriter, rewriter_model)
        self._newsroom = Newsroom(Store(Path(database) if database else None), rewriter=choice)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._newsroom.store.close()

    def track(self, match: Match, *, corrections: bool = False, system: str = "matchdesk") -> dict[str, Any]:
        """The state, as `matchdesk track --json` prints it."""
        return state_json(self._newsroom.state(match, system, corrections), match)

    def write(
        self, match: Match, *, words: int = 400, corrections: bool = False, system: str = "matchdesk"
    ) -> dict[str, Any]:
        """The article, as `matchdesk write --json` prints it."""
        return article_json(self._newsroom.article(match, ArticleSettings(words=words), system, corrections), match)
