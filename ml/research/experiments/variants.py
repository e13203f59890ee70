"""Matchdesk's ablations, and the sweep of its MMR weights."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from core.desk import Desk, complete
from core.errors import MatchdeskError
from core.match import Match
from core.reference import Record
from core.report.article import Article, ArticleSettings
from core.report.material import Check
from core.report.writer import write_article
from core.store.runs import RunRow
from ml.research.evaluation.tallies import Tally, measured, paired_p
from ml.research.experiments.ablated import WithoutMatchContext, WithoutPlays, without_neighbours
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


def _tallies(setup: Setup, records: Sequence[Record], written: Sequence[Sequence[Article]]) -> list[Sequence[Tally]]:
    """`written` has each match's variants. For ROUGE and BERTScore they are cut to the shortest of them."""
    tallies = [
        [summary_tally(setup, record, record.reference.report or "", a, cut(a.text, length)) for a in articles]
        for record, articles in zip(records, written, strict=True)
        for length in [min(filter(None, (article.words for article in articles)), default=0)]
    ]
    return list(zip(*tallies, strict=True))


def _ablated(setup: Setup, match: Match) -> dict[str, Article]:
    desk, settings, models, cache = _desk(setup, match), ArticleSettings(setup.words), setup.models, setup.cache
    importance = settings.importance / (settings.importance + settings.redundancy)
    no_fluency = replace(settings, importance=importance, fluency=0, redundancy=1 - importance, fluency_floor=0)
    others = {
        "no_plays": WithoutPlays(match),
        "no_match_context": WithoutMatchContext(match),
        **{f"no_{check}_check": Desk(match, waived=(check,)) for check in get_args(Check)},
        "no_fact_check": Desk(match, waived=[check for check in get_args(Check) if check != "form"]),
    }
    return {
        "full": desk.article(settings),
        "no_context": complete(Desk(match), without_neighbours(models), cache).article(settings),
        "no_reranker": desk.article(replace(no_fluency, importance=1, redundancy=0)),
        "no_fluency": desk.article(no_fluency),
        "no_rewriter": write_article(replace(desk.material(), rewrites={}), settings),
        **{name: complete(other, models, cache).article(settings) for name, other in others.items()},
    }


def ablations(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Each variant's ROUGE-2 is tested against that of the first, which is the full system."""
    setup.note_exposure(find_system("summarizer", DEFAULT), records)
    written = [_ablated(setup, record.match) for record in records]
    variants = _tallies(setup, records, [list(articles.values()) for articles in written])
    rows = [measured({"variant": name}, own, setup.seed) for name, own in zip(written[0], variants, strict=True)]
    for row, own in zip(rows[1:], variants[1:], strict=True):
        row.values["rouge2_p"] = paired_p(own, variants[0], "rouge2", setup.seed)
    return rows


def mmr_sweep(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    grid = [
        ArticleSettings(setup.words, importance / _STEPS, fluency / _STEPS, (_STEPS - importance - fluency) / _STEPS)
        for importance in range(_STEPS, -1, -1)
        for fluency in range(_STEPS - importance + 1)
    ]
    labels = [
        {name: f"{getattr(point, name):.1f}" for name in ("importance", "fluency", "redundancy")} for point in grid
    ]
    desks = (_desk(setup, record.match) for record in records)
    points = _tallies(setup, records, [[desk.article(point) for point in grid] for desk in desks])
    return [measured(label, own, setup.seed) for label, own in zip(labels, points, strict=True)]
