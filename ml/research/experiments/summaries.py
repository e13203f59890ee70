"""SportsSum2.0's tables."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from core.errors import MatchdeskError
from core.reference import Record
from core.report.article import Article, ArticleSettings
from core.store.runs import Row
from core.text import word_count
from ml.research.baselines.lines import report_sentences
from ml.research.data.cleaning import clean_report
from ml.research.evaluation.summarizers import Tally, fact_tally, system_articles
from ml.research.experiments.bootstrap import measured
from ml.research.experiments.setup import Setup
from ml.research.running import write_with
from ml.research.systems import DEFAULT, find_system, language_of
from ml.rouge import rouge

_BEST_OF_THE_PAPER = "bert2bert_reranked"
_rouge = lru_cache(maxsize=4096)(rouge)


def both_reports(records: Sequence[Record]) -> dict[str, list[str]]:
    """They stand for the paper's two corpora, SportsSum2.0 and SportsSum."""
    published = [record.reference.report or "" for record in records]
    return {"cleaned": [clean_report(record) for record in records], "published": published}


def summary_tally(setup: Setup, record: Record, report: str, article: Article, text: str) -> Tally:
    """`text` is the article at the length at which it is compared."""
    tally: Tally = {kind: (100 * score, 1) for kind, score in _rouge(report, text).items()} if report else {}
    if report and setup.bertscore:
        from ml.research.baselines.judges import bert_score, judge_of

        tally["bertscore"] = 100 * bert_score(judge_of(language_of(record.match))).between([(text, report)])[0], 1
    facts = fact_tally(record, article, setup.words)
    return {**tally, "words": (article.words, 1), **{name: facts[name] for name in facts if name != "within_budget"}}


def _rows(
    setup: Setup,
    records: Sequence[Record],
    references: Mapping[str, Sequence[str]],
    labels: dict[str, str],
    articles: Sequence[Article],
) -> list[Row]:
    return [
        measured(
            {**labels, "reports": name},
            [
                summary_tally(setup, r, report, a, a.text)
                for r, report, a in zip(records, reports, articles, strict=True)
            ],
            setup.seed,
        )
        for name, reports in references.items()
    ]


def report_statistics(setup: Setup, records: Sequence[Record]) -> list[Row]:
    """Table 1."""
    texts = {"commentary": ["\n".join(comment.text for comment in record.match.comments) for record in records]}
    texts |= {f"{name} report": reports for name, reports in both_reports(records).items()}

    def tally(text: str) -> Tally:
        counts = {"characters": len(text), "words": word_count(text), "sentences": len(report_sentences(text))}
        return {name: (count, bool(text)) for name, count in counts.items()}

    return [measured({"text": name}, list(map(tally, each)), setup.seed) for name, each in texts.items()]


def summarizers(setup: Setup, records: Sequence[Record]) -> list[Row]:
    """Table 2."""
    names, settings = [system.name for system in setup.systems("summarizer", records)], ArticleSettings(setup.words)
    written = system_articles(
        records,
        names,
        setup.words,
        lambda record: write_with(DEFAULT, record.match, settings, setup.models, setup.cache),
    )
    references = both_reports(records)
    return [row for name in names for row in _rows(setup, records, references, {"system": name}, written[name])]


def clean_vs_noisy(setup: Setup, records: Sequence[Record]) -> list[Row]:
    """Section 4.3: one system, trained on the cleaned reports and on the published ones."""
    chosen = [find_system("summarizer", name) for name in setup.names or [_BEST_OF_THE_PAPER]]
    if fixed := [system.name for system in chosen if system.name == DEFAULT or not system.stages]:
        raise MatchdeskError(f"This experiment retrains a baseline on reports, and {fixed[0]} is not one that can be.")
    rows, references, settings = [], both_reports(records), ArticleSettings(setup.words)
    for system in chosen:
        for trained_on in references:
            folders = setup.retrained(system, clean=trained_on == "cleaned")
            articles = [write_with(system.name, r.match, settings, folders=folders, exact=True) for r in records]
            rows += _rows(setup, records, references, {"system": system.name, "trained_on": trained_on}, articles)
    return rows
