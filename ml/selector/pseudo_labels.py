"""Maps each sentence of a report to the commentary sentence it came from, as in SportsSum2.0."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from core.match import Comment
from core.names.linking import Linker, linker_for
from core.reference import Record
from core.selection import SentenceSpan
from core.text import sentence_spans, sentences
from ml.catalogue import SIMILARITY_BASE, base_folder
from ml.evaluation.rouge import rouge
from ml.similarity import LAYER
from ml.tracker.labels import Label, likeness

SEMANTIC_WEIGHT = 0.7
WINDOW_MINUTES = 3
SHORTLIST = 4  # BERTScore is the slow term, so it judges only the best few by ROUGE
_MINUTE = re.compile(r"\b(\d{1,3})(?:st|nd|rd|th)[- ]minute|\b(?:after|on) (\d{1,3}) minutes")
_SCORING = re.compile(
    r"scor|goal\b|lead|level|equali|opener|winner|doubl|\bnet|\bhome\b|\d-\d|sent off|red card|dismiss"
)
_ACTION = re.compile(
    r"sho[to]|head|sav|wide|\bpost|bar\b|chance|effort|strike|struck|fire|cross|volley|curl|block|den[iy]|penalt|"
    r"clos|free-kick|corner|finish|drive|drove|tap|slot|chip|clear|foul"
)


@cache
def bert_scorer() -> Any:
    from bert_score import BERTScorer

    scorer = BERTScorer(model_type=str(base_folder(SIMILARITY_BASE)), num_layers=LAYER, batch_size=24, nthreads=0)
    scorer._tokenizer.model_max_length = 512  # unset in some tokenizers, which overflows bert-score
    return scorer


def _named(text: str, linker: Linker) -> set[object]:
    return {player for mention in linker.mentions(text) for player in mention.players}


def _window(news: str, comments: Sequence[Comment], labels: Sequence[Label], linker: Linker) -> list[Comment]:
    """The comments that a report sentence may come from: by its minute, an event it names, or else its players."""
    named = _named(news, linker)
    sharing = [comment for comment in comments if named & _named(comment.text, linker)]
    if found := _MINUTE.search(news):
        start = int(found[1] or found[2])
        if timed := [c for c in sharing if c.minute and start <= c.minute.elapsed <= start + WINDOW_MINUTES]:
            return timed
    mentions = [mention for mention in linker.mentions(news) if mention.is_person]
    anchors = [
        comment
        for comment, label in zip(comments, labels, strict=True)
        for role, name, _ in label.marks
        if role in ("scorer", "own_goal", "red", "second_yellow") and any(likeness(name, m) > 0.7 for m in mentions)
    ]
    if anchors and _SCORING.search(news):
        return anchors
    # With neither, a sentence that tells no action is background, which no comment holds.
    return sharing if _ACTION.search(news) else []


def pseudo_labels(record: Record, comments: Sequence[Comment], labels: Sequence[Label]) -> set[SentenceSpan]:
    """`comments` are those written during play, and `labels` their events."""
    linker = linker_for(record.match)
    shortlists = []
    for news in (s for line in (record.reference.report or "").splitlines() if line.strip() for s in sentences(line)):
        scored = [
            (sum(rouge(news, text, ("rouge1", "rouge2")).values()) / 2, SentenceSpan(comment.id, start, end), text)
            for comment in _window(news, comments, labels, linker)
            for start, end in sentence_spans(comment.text)
            if len((text := comment.text[start:end]).split()) > 3
        ]
        if scored:
            shortlists.append((news, sorted(scored, key=lambda row: -row[0])[:SHORTLIST]))
    pairs = [(text, news) for news, rows in shortlists for _, _, text in rows]
    semantic = iter(bert_scorer().score(*map(list, zip(*pairs, strict=True)))[2].tolist() if pairs else [])
    return {
        max(rows, key=lambda row: SEMANTIC_WEIGHT * next(semantic) + (1 - SEMANTIC_WEIGHT) * row[0])[1]
        for _, rows in shortlists
    }
