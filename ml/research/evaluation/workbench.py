"""Scores the project's systems and other people's, side by side on the same matches."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from core.desk import Desk, complete
from core.errors import MatchdeskError
from core.match import Match
from core.models import Models, OutputCache
from core.reference import Record
from core.report.article import Article, ArticleSettings
from core.tracking.state import State, state_json
from ml.labels.withholding import without_scorelines, without_sheets
from ml.large.chat import Chat
from ml.research.data.exposure import trained_on
from ml.research.data.records import with_events, with_facts, with_reports
from ml.research.evaluation import trackers
from ml.research.evaluation.facts import fact_tally
from ml.research.evaluation.instructed import instructed_report, instructed_state
from ml.research.evaluation.predictions import as_article, as_state, read_predictions
from ml.research.evaluation.scores import Evaluation, Scored, evaluation
from ml.research.evaluation.summarizers import article_tally, baseline_for, rouge_tally
from ml.research.evaluation.tallies import Tally
from ml.research.running import track_with, write_with
from ml.research.systems import DEFAULT, System, SystemKind, chosen_systems, find_system

T = TypeVar("T")
NONE = "none"  # as the only name of a system: just the other people's
INSTRUCTED, PUBLISHED = "instructed", "published"
Outside = Path | Callable[[Match], Any]  # a file of predictions, or a function that makes one
_FLOORS = {"other_report": "rouge2", "majority": "f1"}
_WITHHELD = {"scorelines": without_scorelines, "sheets": without_sheets}


@dataclass
class Workbench:
    data: Path
    records: list[Record]
    models: Models
    cache: OutputCache | None = None
    names: Sequence[str] = ()  # of the project's systems; with none, all that are ready
    outside: Mapping[str, Outside] = field(default_factory=dict)
    chat: Chat | None = None  # adds the system INSTRUCTED
    timed: bool = False  # adds `seconds`, and so uses no cached answer
    seed: int = 0

    def __post_init__(self) -> None:
        self.cache = None if self.timed else self.cache

    def summarizers(
        self, settings: ArticleSettings, rewriters: Mapping[str, Models], paper_budget: bool = False
    ) -> Evaluation:
        def tally(record: Record, article: Article) -> Tally:
            within = abs(article.words - settings.words) <= 0.1 * settings.words
            rouge = rouge_tally(record.reference.report, article.text)
            return {**rouge, **article_tally(record, article), "within_budget": (within, 1)}

        records = with_reports(self.records, self.data)
        return self._concluded(records, self._written(records, tally, settings, rewriters, paper_budget))

    def facts(self, settings: ArticleSettings, rewriters: Mapping[str, Models]) -> Evaluation:
        """The published reports come first, if every match has one: they show what the rules make of a true report."""

        def tally(record: Record, article: Article) -> Tally:
            return {**fact_tally(record, article.text), "words": (article.words, 1)}

        records = with_facts(self.records, self.data)
        systems = self._written(records, tally, settings, rewriters, False)
        if all(record.reference.report for record in records):
            tallies = [tally(record, as_article(record.reference.report)) for record in records]
            systems.insert(0, Scored({"system": PUBLISHED}, tallies, [{}] * len(records)))
        return self._concluded(records, systems)

    def trackers(self, withheld: Sequence[str] = tuple(_WITHHELD)) -> Evaluation:
        """`withheld` names what Matchdesk's own tracker is also tried without."""

        def baseline(name: str, number: int) -> State:
            return track_with(name, records[number].match)

        def instructed(chat: Chat, number: int) -> State:
            return as_state(instructed_state(chat, records[number].match), records[number].match)

        records, scored = with_events(self.records, self.data), []
        chosen, outside = self._chosen("tracker", records), self._outside(records, as_state)
        for system in chosen:
            if system.name == DEFAULT:
                scored += self._own_tracker(system, records, withheld)
            else:
                states = self._each(records, partial(baseline, system.name))
                scored += self._levels(system.name, system.levels, records, *states, trained_on(system, records))
        if self.chat:
            outside = {INSTRUCTED: partial(instructed, self.chat), **outside}
        for name, make in outside.items():
            tracked, seconds = self._each(records, make)
            placed = all(event.comment_id for state in tracked for event in state.events)
            scored += self._levels(name, ("team", "player") if placed else ("player",), records, tracked, seconds)
        return self._concluded(records, scored)

    def _chosen(self, kind: SystemKind, records: Sequence[Record]) -> list[System]:
        if list(self.names) == [NONE]:
            return []
        return chosen_systems(kind, self.names, [record.match for record in records])

    def _each(self, records: Sequence[Record], make: Callable[[int], T]) -> tuple[list[T], list[Tally]]:
        outputs: list[T] = []
        seconds: list[Tally] = []
        for number in range(len(records)):
            began = time.perf_counter()
            outputs.append(make(number))
            seconds.append({"seconds": (time.perf_counter() - began, 1)} if self.timed else {})
        return outputs, seconds

    def _outside(self, records: Sequence[Record], read: Callable[[Any, Match], T]) -> dict[str, Callable[[int], T]]:
        """Files are read and checked here, before any time is spent on the other systems."""

        def checked(name: str, output: Any, number: int) -> T:
            match = records[number].match
            try:
                return read(output, match)
            except MatchdeskError as error:
                raise MatchdeskError(f"{name}, for {match.home} v {match.away}: {error}") from error

        def called(name: str, function: Callable[[Match], Any], number: int) -> T:
            return checked(name, function(records[number].match), number)

        made: dict[str, Callable[[int], T]] = {}
        for name, source in self.outside.items():
            if isinstance(source, Path):
                rows = read_predictions(source, self.records, records)
                made[name] = [checked(str(source), row, number) for number, row in enumerate(rows)].__getitem__
            else:
                made[name] = partial(called, name, source)
        return made

    def _written(
        self, records: Sequence[Record], tally: Callable[[Record, Article], Tally], settings: ArticleSettings,
        rewriters: Mapping[str, Models], paper_budget: bool,
    ) -> list[Scored]:  # fmt: skip
        """When Matchdesk is among the systems, the baselines get the length of its article, match by match."""
        chosen, own = self._chosen("summarizer", records), find_system("summarizer", DEFAULT)
        outside = self._outside(records, lambda output, _: as_article(output))
        lengths = [settings.words] * len(records)

        def matchdesk(models: Models, number: int) -> Article:
            return write_with(DEFAULT, records[number].match, settings, models, self.cache)

        def baseline(name: str, number: int) -> Article:
            return baseline_for(name, records[number], records, lengths[number], "paper" if paper_budget else "exact")

        def instructed(chat: Chat, number: int) -> Article:
            return as_article(instructed_report(chat, records[number].match, lengths[number]))

        def score(name: str, make: Callable[[int], Article], system: System | None = None) -> Scored:
            articles, seconds = self._each(records, make)
            tallies = [tally(r, article) | spent for r, article, spent in zip(records, articles, seconds, strict=True)]
            outputs = [{"text": article.text} for article in articles]
            return Scored({"system": name}, tallies, outputs, trained_on(system, records) if system else None)

        first = score(DEFAULT, partial(matchdesk, self.models), own) if own in chosen else None
        if first and not paper_budget:
            lengths = [max(1, int(one["words"][0])) for one in first.tallies]
        scored = [first if first and s == own else score(s.name, partial(baseline, s.name), s) for s in chosen]
        scored += [score(f"{DEFAULT}+{name}", partial(matchdesk, models), own) for name, models in rewriters.items()]
        scored += [score(INSTRUCTED, partial(instructed, self.chat))] if self.chat else []
        return scored + [score(name, make) for name, make in outside.items()]

    def _own_tracker(self, system: System, records: Sequence[Record], withheld: Sequence[str]) -> list[Scored]:
        def track(alter: Callable[[Match], Match], number: int) -> trackers.Tracked:
            system.check_reads(match := alter(records[number].match))
            return trackers.Tracked(records[number], complete(Desk(match), self.models, self.cache, tracker_only=True))

        def row(name: str, level: str, runs: Sequence[trackers.Tracked], within: int | None = None) -> Scored:
            figures = trackers.team_row(runs) if level == "team" else trackers.player_row(runs, within)
            return _tracker_row(name, level, runs, figures, seconds if name == DEFAULT else (), seen, within)

        (runs, seconds), seen = self._each(records, partial(track, lambda match: match)), trained_on(system, records)
        cut = [replace(run, upto=trackers.before_full_time(run.record)) for run in runs]
        scored = [row(DEFAULT, "team", runs), row(DEFAULT, "player", runs)]
        scored[-1].figures["live_scores"] = trackers.live_score_share(runs)
        scored.append(row(f"{DEFAULT}_cut", "player", cut, trackers.CUT_TOLERANCE))
        for name in withheld:
            scored.append(
                row(f"{DEFAULT}_no_{name}", "player", self._each(records, partial(track, _WITHHELD[name]))[0])
            )
        if plays := trackers.plays_row(runs):
            scored.append(Scored({"system": DEFAULT, "level": "plays"}, (), (), seen, plays))
        return scored

    def _levels(
        self, name: str, levels: Sequence[str], records: Sequence[Record], states: Sequence[State],
        seconds: Sequence[Tally], seen: Sequence[bool] | None = None,
    ) -> list[Scored]:  # fmt: skip
        runs = [trackers.Tracked(record, state) for record, state in zip(records, states, strict=True)]
        rows = trackers.baseline_rows(runs, levels)
        return [_tracker_row(name, row["level"], runs, row, seconds, seen) for row in rows]

    def _concluded(self, records: Sequence[Record], systems: Sequence[Scored]) -> Evaluation:
        if not systems:
            raise MatchdeskError("There is nothing to score. Name a system, or give predictions.")
        done = evaluation(records, systems, DEFAULT, self.seed)
        for floor in (row for row in done.rows if row["system"] in _FLOORS):
            measure = _FLOORS[floor["system"]]
            for row in done.rows:
                if row is not floor and row.get("level") == floor.get("level") and row.get(measure) is not None:
                    row["above_floor"] = row[measure] > floor[measure]
        return done


def _tracker_row(
    name: str, level: str, runs: Sequence[trackers.Tracked], figures: dict[str, Any], seconds: Sequence[Tally],
    seen: Sequence[bool] | None, within_minutes: int | None = None,
) -> Scored:  # fmt: skip
    tallies = [trackers.event_tally(run, level, within_minutes) for run in runs]
    tallies = [tally | spent for tally, spent in zip(tallies, seconds or [{}] * len(runs), strict=True)]
    outputs = [{"state": state_json(run.state, run.record.match)} for run in runs]
    return Scored({"system": name, "level": level}, tallies, outputs, seen, figures)
