"""The paper's pseudo-labels: each sentence of a report is paired with the commentary line most like it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from core.files import write_file
from core.reference import Record
from core.store.runs import runs_folder
from ml.labels.events import Label
from ml.research.baselines.judges import bert_score
from ml.research.baselines.lines import CommentLine
from ml.rouge import rouge
from ml.selector.pseudo_labels import in_papers_window, report_windows
from ml.training.library import writing


def _windows(record: Record) -> Iterator[tuple[str, set[str]]]:
    """Each report sentence, and the ids of its comments: the paper's window wherever there is a minute to set it."""
    comments = record.match.comments
    for news, window in report_windows(record, comments, [Label()] * len(comments)):
        yield news, {comment.id for comment in in_papers_window(news, comments) or window}


def align(record: Record, lines: Sequence[CommentLine], weight: float, judge: str) -> list[tuple[int, str]]:
    """The index of a line, and the report sentence made from it. `weight` is lambda; 1 is BERTScore alone.

    Unlike Matchdesk's own labels, these use no events as anchors, and BERTScore judges the whole window.
    """
    windows = list(_windows(record))
    pairs = [
        (told, n) for told, (_, ids) in enumerate(windows) for n, line in enumerate(lines) if line.comment_id in ids
    ]
    texts = [(windows[told][0], lines[n].text) for told, n in pairs]
    scores = {
        pair: weight * semantic + (1 - weight) * sum(rouge(*both, ("rouge1", "rouge2")).values()) / 2
        for pair, both, semantic in zip(pairs, texts, _bert_scores(texts, judge), strict=True)
    }
    best = (max(window, key=scores.__getitem__) for _, window in groupby(pairs, key=lambda pair: pair[0]))
    return [(n, windows[told][0].strip()) for told, n in best]


def _bert_scores(texts: list[tuple[str, str]], judge: str) -> list[float]:
    """Kept on disk: they take longer than a short training, and seven stages need the same ones."""
    if not texts:
        return []
    path = runs_folder() / "alignments" / hashlib.sha256(json.dumps([judge, texts]).encode()).hexdigest()[:24]
    if not path.is_file():
        with writing(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, json.dumps(bert_score(judge).between(texts)).encode())
    return list(json.loads(path.read_bytes()))
