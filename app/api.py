"""Matchdesk from Python. What this module exports is public and stays compatible; everything else is private."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

from app.newsroom import Newsroom
from core.errors import MatchdeskError
from core.inspection.plan import plan_json
from core.match import Match
from core.readers.files import read_file
from core.readers.match_file import match_file_json
from core.report.article import ArticleSettings, article_json
from core.report.writer import write_with_plan
from core.store.store import Store
from core.tracking.state import state_json
from ml.large.choice import Choice

__all__ = ["Match", "Matchdesk", "MatchdeskError", "read_matches"]

MmrWeights = tuple[float, float, float]  # of importance, fluency and redundancy in MMR
Predictions = str | PathLike[str] | Callable[[dict[str, Any]], Any]  # a file, or a function


def read_matches(
    path: str | PathLike[str], *, home: str | None = None, away: str | None = None,
    on_note: Callable[[Match, str], object] | None = None,
) -> list[Match]:  # fmt: skip
    """The matches in a file of any supported format. Of a `Match`, only `home` and `away` are public.

    `on_note` is given a match and a sentence for each thing that was dropped or guessed. Without it they are warnings.
    """
    records = read_file(Path(path), home, away, any_language=True)
    for record in records:
        for note in record.notes:
            if on_note:
                on_note(record.match, note)
            else:
                warnings.warn(f"{path}: {note}", stacklevel=2)
    return [record.match for record in records]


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
        state = self._newsroom.state(match, system, corrections)
        return state_json(state, self._newsroom.as_cited(match, corrections))

    def write(
        self, match: Match, *, words: int = 400, corrections: bool = False, system: str = "matchdesk",
        weights: MmrWeights | None = None, eta: float | None = None, fluency_floor: float | None = None,
    ) -> dict[str, Any]:  # fmt: skip
        """The article, as `matchdesk write --json` prints it."""
        settings = _settings(words, weights, eta, fluency_floor)
        article = self._newsroom.article(match, settings, system, corrections)
        return article_json(article, self._newsroom.as_cited(match, corrections))

    def plan(
        self, match: Match, *, words: int = 400, corrections: bool = False,
        weights: MmrWeights | None = None, eta: float | None = None, fluency_floor: float | None = None,
    ) -> dict[str, Any]:  # fmt: skip
        """The plan behind the article that `write` gives for the same arguments."""
        settings = _settings(words, weights, eta, fluency_floor)
        writing = write_with_plan(self._newsroom.desk(match, corrections=corrections).material(), settings)
        return plan_json(writing.plan, writing.article, self._newsroom.as_cited(match, corrections))

    def evaluate(
        self, kind: Literal["summarizers", "trackers", "facts"], data: str | PathLike[str], *,
        systems: Sequence[str] = ("matchdesk",), predictions: Mapping[str, Predictions] | None = None,
        rewriters: Mapping[str, str | Callable[[str], str]] | None = None, instructed: str | None = None,
        server_model: str | None = None, split: str | None = None, source: str | None = None, words: int = 400,
        weights: MmrWeights | None = None, eta: float | None = None, fluency_floor: float | None = None,
        paper_budget: bool = False, timed: bool = False, seed: int = 0,
    ) -> dict[str, list[dict[str, Any]]]:  # fmt: skip
        """As `matchdesk eval KIND`: the `rows` of `--json`, and the `matches` of `--per-match`.

        A function in `predictions` is given each match as a match file, without its reference. It returns a report or
        a state. One in `rewriters` is given a line such as `goal Smith: COMMENT`, and returns a sentence.
        """
        from ml.research.data.records import load_data
        from ml.research.evaluation.instructed import instruction_model
        from ml.research.evaluation.workbench import NONE, Workbench
        from ml.research.rewriters import with_function, with_named

        if kind not in ("summarizers", "trackers", "facts"):
            raise MatchdeskError(f"There is no evaluation named {kind}. Choose from summarizers, trackers, facts.")
        models, settings = self._newsroom.models, _settings(words, weights, eta, fluency_floor)
        bench = Workbench(
            Path(data),
            load_data(Path(data), split, source),
            models,
            self._newsroom.store,
            [systems] if isinstance(systems, str) else list(systems) or [NONE],
            {name: _on_match_files(one) if callable(one) else Path(one) for name, one in (predictions or {}).items()},
            instruction_model(instructed, server_model) if instructed else None,
            timed,
            seed,
        )
        if kind == "trackers":
            return asdict(bench.trackers())
        others = {
            name: with_function(models, one) if callable(one) else with_named(models, one, server_model)
            for name, one in (rewriters or {}).items()
        }
        return asdict(
            bench.facts(settings, others) if kind == "facts" else bench.summarizers(settings, others, paper_budget)
        )


def _settings(
    words: int, weights: MmrWeights | None, eta: float | None, fluency_floor: float | None
) -> ArticleSettings:
    if weights is not None and len(weights) != 3:
        raise MatchdeskError("The weights are three numbers: importance, fluency and redundancy.")
    given: dict[str, Any] = dict(zip(("importance", "fluency", "redundancy"), weights or (), strict=False))
    given |= {"eta": eta, "fluency_floor": fluency_floor}
    return ArticleSettings(words, **{name: value for name, value in given.items() if value is not None})


def _on_match_files(function: Callable[[dict[str, Any]], Any]) -> Callable[[Match], Any]:
    return lambda match: function(match_file_json(match))
