"""What each kind of baseline learns from, given the matches of one split."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.reference import Record, Reference
from ml.corpus import load_split, split_ids
from ml.labels.plays import labelled_matches, match_plays
from ml.research.baselines.alignment import align
from ml.research.baselines.lines import CommentLine, played_lines, whole_commentary, with_minute
from ml.research.baselines.selectors import Labelled
from ml.research.baselines.settings import BaselineSettings
from ml.research.baselines.turns import Turns, at_sparsity, gold_slots, has_placed_events, paragraphs
from ml.research.data.cleaning import clean_report

Pair = tuple[str, str]


def _reported(records: Sequence[Record], settings: BaselineSettings) -> list[Record]:
    if settings.clean:
        records = [replace(r, reference=Reference(report=clean_report(r))) for r in records if r.reference.report]
    return [record for record in records if record.reference.report]


def _aligned(
    records: Sequence[Record], settings: BaselineSettings
) -> list[tuple[list[CommentLine], list[tuple[int, str]]]]:
    return [
        (lines, pairs)
        for record in _reported(records, settings)
        for lines in [played_lines(record.match)]
        if (pairs := align(record, lines, settings.semantic_weight, settings.judge))
    ]


def whole_reports(records: Sequence[Record], settings: BaselineSettings) -> list[Pair]:
    return [(whole_commentary(record.match), record.reference.report or "") for record in _reported(records, settings)]


def labelled_lines(records: Sequence[Record], settings: BaselineSettings) -> list[Labelled]:
    return [
        ([line.text for line in lines], [int(n in chosen) for n in range(len(lines))])
        for lines, pairs in _aligned(records, settings)
        for chosen in [dict(pairs)]
    ]


def sentence_pairs(records: Sequence[Record], settings: BaselineSettings) -> list[Pair]:
    return [
        (with_minute(lines[n].minute, lines[n].text), news)
        for lines, pairs in _aligned(records, settings)
        for n, news in pairs
    ]


def written_pairs(root: Path) -> list[Pair]:
    """The project's model-labelled reporters' sentences, for the attempts in the corpus's training matches."""
    return [
        (with_minute(comment.minute, comment.text), plays.attempts[0]["sentence"])
        for source in split_ids(root)
        for record in load_split(root, source, "train", only=labelled_matches(source))
        for comment, plays in zip(record.match.comments, match_plays(source, record), strict=True)
        if plays and len(plays.attempts) == 1 and "sentence" in plays.attempts[0]
    ]


def tracked_turns(records: Sequence[Record], settings: BaselineSettings) -> list[Turns]:
    records = [record for record in records if has_placed_events(record)]
    if settings.sparsity is not None:
        records = at_sparsity(records, settings.sparsity, settings.seed)
    return [(paragraphs(record.match), gold_slots(record)) for record in records]
