"""Maps each sentence of a report to the commentary sentence it came from, as in SportsSum2.0."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal

from core.clock import chinese_report_minute
from core.language import CHINESE, foreign_language
from core.match import Comment
from core.names.linking import Linker, linker_for
from core.reference import Record
from core.selection import SentenceSpan
from core.text import sentence_spans, sentences, word_count
from ml.catalogue import SIMILARITY_BASE
from ml.downloading import base_folder
from ml.labels.events import Label, likeness
from ml.rouge import rouge
from ml.selector.report_minutes import report_minute
from ml.similarity import LAYER

CHINESE_BASE = "google-bert/bert-base-chinese"
SEMANTIC_WEIGHT = 0.7
WINDOW_MINUTES = 3
SHORTLIST = 4  # BERTScore is the slow term, so it judges only the best few by ROUGE
Rule = Literal["minute", "event", "players", "none"]
_SCORING = re.compile(
    r"scor|goal\b|lead|level|equali|opener|winner|doubl|\bnet|\bhome\b|\d-\d|sent off|red card|dismiss"
)
_ACTION = re.compile(
    r"sho[to]|head|sav|wide|\bpost|bar\b|chance|effort|strike|struck|fire|cross|volley|curl|block|den[iy]|penalt|"
    r"clos|free-kick|corner|finish|drive|drove|tap|slot|chip|clear|foul"
)


@cache
def bert_scorer(base: str = SIMILARITY_BASE) -> Any:
    from bert_score import BERTScorer

    folder = base_folder(base)
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    # Two thirds of the way up is the layer that bert-score's authors chose for Chinese BERT.
    layer = (
        LAYER if base == SIMILARITY_BASE else max(1, 2 * config.get("num_hidden_layers", config.get("n_layers")) // 3)
    )
    scorer = BERTScorer(model_type=str(folder), num_layers=layer, batch_size=24, nthreads=0)
    scorer._tokenizer.model_max_length = 512  # unset in some tokenizers, which overflows bert-score
    return scorer


def scorer_for(record: Record) -> Any:
    """BERTScore in the match's language."""
    if foreign_language(record.match) == CHINESE:
        return bert_scorer(os.environ.get("MATCHDESK_CHINESE_BASE") or CHINESE_BASE)
    return bert_scorer()


def _named(text: str, linker: Linker) -> set[object]:
    return {player for mention in linker.mentions(text) for player in mention.players}


def in_papers_window(news: str, comments: Sequence[Comment]) -> list[Comment]:
    """Those of minutes h to h + 3, where the sentence gives h."""
    start = report_minute(news)
    span = () if start is None else range(start, start + WINDOW_MINUTES + 1)
    return [comment for comment in comments if comment.minute and comment.minute.elapsed in span]


def window_of(
    news: str, comments: Sequence[Comment], labels: Sequence[Label], linker: Linker
) -> tuple[Rule, list[Comment]]:
    """The comments that a report sentence may come from: by its minute, an event it names, or else its players."""
    named = _named(news, linker)
    sharing = [comment for comment in comments if named & _named(comment.text, linker)]
    if timed := in_papers_window(news, comments):
        return "minute", [comment for comment in timed if comment in sharing] or timed
    mentions = [mention for mention in linker.mentions(news) if mention.is_person]
    anchors = [
        comment
        for comment, label in zip(comments, labels, strict=True)
        for role, name, _ in label.marks
        if role in ("scorer", "own_goal", "red", "second_yellow") and any(likeness(name, m) > 0.7 for m in mentions)
    ]
    if anchors and _SCORING.search(news):
        return "event", anchors
    # With neither, a sentence that tells no action is background, which no comment holds.
    return ("players", sharing) if sharing and _ACTION.search(news) else ("none", [])


def report_windows(
    record: Record, comments: Sequence[Comment], labels: Sequence[Label]
) -> Iterator[tuple[str, list[Comment]]]:
    """Each sentence of the report, with the comments that it may come from."""
    report = (s for line in (record.reference.report or "").splitlines() if line.strip() for s in sentences(line))
    if foreign_language(record.match) != CHINESE:
        linker = linker_for(record.match)
        yield from ((news, window_of(news, comments, labels, linker)[1]) for news in report)
        return
    # Chinese reports give the minute of most moves, so the paper's window is all that is needed.
    last = None
    for news in report:
        start = chinese_report_minute(news, last)
        last = last if start is None else start
        span = () if start is None else range(start, start + WINDOW_MINUTES + 1)
        yield news, [comment for comment in comments if comment.minute and comment.minute.elapsed in span]


def by_rouge(news: str, window: Sequence[Comment]) -> list[tuple[float, SentenceSpan, str]]:
    """The window's sentences, the most like `news` first."""
    scored = [
        (sum(rouge(news, text, ("rouge1", "rouge2")).values()) / 2, SentenceSpan(comment.id, start, end), text)
        for comment in dict.fromkeys(window)
        for start, end in sentence_spans(comment.text)
        if word_count(text := comment.text[start:end]) > 3
    ]
    return sorted(scored, key=lambda row: -row[0])


def pseudo_labels(record: Record, comments: Sequence[Comment], labels: Sequence[Label]) -> set[SentenceSpan]:
    """`comments` are those written during play, and `labels` their events."""
    windows = report_windows(record, comments, labels)
    shortlists = [(news, best) for news, window in windows if (best := by_rouge(news, window)[:SHORTLIST])]
    pairs = [(text, news) for news, rows in shortlists for _, _, text in rows]
    semantic = iter(scorer_for(record).score(*map(list, zip(*pairs, strict=True)))[2].tolist() if pairs else [])
    return {
        max(rows, key=lambda row: SEMANTIC_WEIGHT * next(semantic) + (1 - SEMANTIC_WEIGHT) * row[0])[1]
        for _, rows in shortlists
    }
