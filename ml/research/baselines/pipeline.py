"""SportsSum2.0's ways to write: in one go; select and rewrite; select, rewrite and rerank."""

from dataclasses import replace

from core.match import Match
from core.report.article import ArticleSettings, Sentence
from core.report.mmr import Candidate, rerank
from core.report.requests import FluencyRequest
from core.text import word_count
from ml.research.baselines.judges import bert_score, perplexity
from ml.research.baselines.lines import played_lines, report_sentences, whole_commentary, with_minute
from ml.research.baselines.pointer import PointerGenerator
from ml.research.baselines.selectors import BaselineSelector
from ml.research.baselines.seq2seq import Seq2Seq
from ml.research.baselines.trained import trained_network
from ml.research.systems import Folders, System

Drafts = tuple[list[Sentence], list[float]]  # in match order, and how much each is wanted
_CHOICE = 2  # the reranker is offered this many times the budget
_AT_ONCE = 8
_TOKENS_A_WORD = 1.3  # punctuation is tokens too


def draft(system: System, match: Match, settings: ArticleSettings, folders: Folders, by_class: bool) -> Drafts:
    """With `by_class`, as in the paper, the lines rewritten are those that the selector classes as important."""
    networks = [trained_network(stage, folders(stage)) for stage in system.stages]
    if len(networks) == 1:
        assert isinstance(networks[0], PointerGenerator)
        return _in_one_go(networks[0], match, settings.words)
    selector, rewriter = networks
    assert isinstance(selector, BaselineSelector) and isinstance(rewriter, PointerGenerator | Seq2Seq)
    drafts = _rewritten(
        selector, rewriter, match, None if by_class else settings.words * (_CHOICE if system.reranked else 1)
    )
    if system.reranked:
        return _reranked(drafts, rewriter.settings.judge, rewriter.settings.fluency, settings)
    return drafts, [sentence.ranking["importance"] for sentence in drafts]


def _in_one_go(writer: PointerGenerator, match: Match, budget: int) -> Drafts:
    """The model may not stop early, so that it is compared at equal length."""
    tokens = round(budget * _TOKENS_A_WORD)
    texts = report_sentences(writer.search(whole_commentary(match), tokens, tokens))
    return [Sentence(f"line:{n}", text, "rewritten") for n, text in enumerate(texts)], [0.0] * len(texts)


def _rewritten(
    selector: BaselineSelector, rewriter: PointerGenerator | Seq2Seq, match: Match, budget: int | None
) -> list[Sentence]:
    """The most important lines, rewritten until there are enough words."""
    lines = played_lines(match)
    scores = selector.score([line.text for line in lines])
    ranked = sorted(range(len(lines)), key=lambda n: -scores[n])
    ranked = ranked if budget else [n for n in ranked if scores[n] > 0.5]
    written: dict[int, str] = {}
    for start in range(0, len(ranked), _AT_ONCE):
        if budget and sum(map(word_count, written.values())) >= budget:
            break
        batch = ranked[start : start + _AT_ONCE]
        texts = rewriter.rewrite([with_minute(lines[n].minute, lines[n].text) for n in batch])
        written |= {n: " ".join(text.split()) for n, text in zip(batch, texts, strict=True) if word_count(text)}
    return [
        Sentence(f"line:{n}", text, "rewritten", (lines[n].comment_id,), ranking={"importance": scores[n]})
        for n, text in sorted(written.items())
    ]


def _reranked(drafts: list[Sentence], judge: str, language_model: str, settings: ArticleSettings) -> Drafts:
    texts = {sentence.id: sentence.text for sentence in drafts}
    perplexities = perplexity(language_model)([FluencyRequest(text) for text in texts.values()]) if texts else []
    candidates = [
        Candidate(sentence.id, sentence.ranking["importance"], surprise, word_count(sentence.text))
        for sentence, surprise in zip(drafts, perplexities, strict=True)
    ]

    def similarity(one: str, other: str) -> float:
        return bert_score(judge).between([(texts[one], texts[other])])[0]

    # With room for all, the order of the picks is a ranking, and the budget cuts it where the paper does.
    picks = rerank(candidates, (), similarity, settings, sum(candidate.words for candidate in candidates))
    place = {name: number for number, name in enumerate(picks)}
    return [replace(s, ranking=picks[s.id]) for s in drafts], [-place[sentence.id] for sentence in drafts]
