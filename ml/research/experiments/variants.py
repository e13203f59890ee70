"""Matchdesk's ablations, and the sweep of its MMR weights."""

from collections.abc import Sequence
from dataclasses import replace

from core.desk import Desk, complete
from core.errors import MatchdeskError
from core.match import Match
from core.reference import Record
from core.report.article import Article, ArticleSettings
from core.store.runs import Row
from ml.research.experiments.ablated import UncheckedDesk, WithoutContext, WithoutEvents, without_composed
from ml.research.experiments.bootstrap import measured
from ml.research.experiments.setup import Setup
from ml.research.experiments.summaries import summary_tally
from ml.research.length import cut
from ml.research.systems import DEFAULT, find_system

_STEPS = 5  # of the sweep: each weight moves by a fifth


def _desk(setup: Setup, match: Match) -> Desk:
    if set(setup.names) - {DEFAULT}:
        raise MatchdeskError(f"This experiment varies the system {DEFAULT}, and runs no other.")
    system = find_system("summarizer", DEFAULT)
    system.check_reads(match)
    setup.note_weights(system)
    return complete(Desk(match), setup.models, setup.cache)


def _rows(
    setup: Setup, records: Sequence[Record], labels: Sequence[dict[str, str]], written: Sequence[Sequence[Article]]
) -> list[Row]:
    """`written` has each match's variants. For ROUGE and BERTScore they are cut to the shortest of them."""
    tallies = [
        [summary_tally(setup, record, record.reference.report or "", a, cut(a.text, length)) for a in articles]
        for record, articles in zip(records, written, strict=True)
        for length in [min(filter(None, (article.words for article in articles)), default=0)]
    ]
    return [measured(label, own, setup.seed) for label, own in zip(labels, zip(*tallies, strict=True), strict=True)]


def _ablated(setup: Setup, match: Match) -> dict[str, Article]:
    desk, settings, models, cache = _desk(setup, match), ArticleSettings(setup.words), setup.models, setup.cache
    importance = settings.importance / (settings.importance + settings.redundancy)
    no_fluency = replace(settings, importance=importance, fluency=0, redundancy=1 - importance, fluency_floor=0)
    return {
        "full": desk.article(settings),
        "no_context": complete(Desk(match), WithoutContext(models), cache).article(settings),
        "no_reranker": desk.article(replace(no_fluency, importance=1, redundancy=0)),
        "no_fluency": desk.article(no_fluency),
        "no_state": without_composed(complete(Desk(match), WithoutEvents(models), cache), settings),
        "no_fact_check": complete(UncheckedDesk(match), models, cache).article(settings),
    }


def ablations(setup: Setup, records: Sequence[Record]) -> list[Row]:
    written = [_ablated(setup, record.match) for record in records]
    return _rows(setup, records, [{"variant": name} for name in written[0]], [list(w.values()) for w in written])


def mmr_sweep(setup: Setup, records: Sequence[Record]) -> list[Row]:
    grid = [
        ArticleSettings(setup.words, importance / _STEPS, fluency / _STEPS, (_STEPS - importance - fluency) / _STEPS)
        for importance in range(_STEPS, -1, -1)
        for fluency in range(_STEPS - importance + 1)
    ]
    labels = [
        {name: f"{getattr(point, name):.1f}" for name in ("importance", "fluency", "redundancy")} for point in grid
    ]
    desks = (_desk(setup, record.match) for record in records)
    return _rows(setup, records, labels, [[desk.article(point) for point in grid] for desk in desks])
