"""SportsSum2.0's tables."""

from collections.abc import Mapping, Sequence
from typing import get_args

from core.errors import MatchdeskError
from core.names.linking import linker_for
from core.reference import Record
from core.report.article import Article, ArticleSettings
from core.store.runs import RunRow
from core.text import word_count
from ml.labels.events import Label
from ml.research.baselines.lines import report_sentences
from ml.research.data.cleaning import clean_report
from ml.research.evaluation.summarizers import article_tally, baseline_for, rouge_tally
from ml.research.evaluation.tallies import Tally, measured
from ml.research.experiments.setup import Setup
from ml.research.running import write_with
from ml.research.systems import DEFAULT, ENGLISH, find_system, language_of
from ml.selector.pseudo_labels import Rule, window_of

_ANCHORS = {"goal": "scorer", "red_card": "red"}
_BEST_OF_THE_PAPER = "bert2bert_reranked"


def both_reports(records: Sequence[Record]) -> dict[str, list[str]]:
    """They stand for the paper's two corpora, SportsSum2.0 and SportsSum."""
    published = [record.reference.report or "" for record in records]
    return {"cleaned": [clean_report(record) for record in records], "published": published}


def summary_tally(setup: Setup, record: Record, report: str, article: Article, text: str) -> Tally:
    """`text` is the article at the length at which it is compared."""
    tally = rouge_tally(report, text)
    if report and setup.bertscore:
        from ml.research.baselines.judges import bert_score, judge_of

        tally["bertscore"] = 100 * bert_score(judge_of(language_of(record.match))).between([(text, report)])[0], 1
    return tally | article_tally(record, article)


def _rows(
    setup: Setup,
    records: Sequence[Record],
    references: Mapping[str, Sequence[str]],
    labels: dict[str, str],
    articles: Sequence[Article],
) -> list[RunRow]:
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


def report_statistics(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Table 1."""
    texts = {"commentary": ["\n".join(comment.text for comment in record.match.comments) for record in records]}
    texts |= {f"{name} report": reports for name, reports in both_reports(records).items()}

    def tally(text: str) -> Tally:
        counts = {"characters": len(text), "words": word_count(text), "sentences": len(report_sentences(text))}
        return {name: (count, bool(text)) for name, count in counts.items()}

    return [measured({"text": name}, list(map(tally, each)), setup.seed) for name, each in texts.items()]


def summarizers(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Table 2."""
    names, settings = [system.name for system in setup.systems("summarizer", records)], ArticleSettings(setup.words)
    own = [write_with(DEFAULT, r.match, settings, setup.models, setup.cache) for r in records if DEFAULT in names]
    equal = own and setup.ending == "exact"
    lengths = [max(1, article.words) for article in own] if equal else [setup.words] * len(records)
    written = {DEFAULT: own} | {
        name: [baseline_for(name, r, records, length, setup.ending) for r, length in zip(records, lengths, strict=True)]
        for name in names
        if name != DEFAULT
    }
    references = both_reports(records)
    return [row for name in names for row in _rows(setup, records, references, {"system": name}, written[name])]


def clean_vs_noisy(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Section 4.3: one system, trained on the cleaned reports and on the published ones."""
    chosen = [find_system("summarizer", name) for name in setup.names or [_BEST_OF_THE_PAPER]]
    if fixed := [system.name for system in chosen if system.name == DEFAULT or not system.stages]:
        raise MatchdeskError(f"This experiment retrains a baseline on reports, and {fixed[0]} is not one that can be.")
    rows, references, settings = [], both_reports(records), ArticleSettings(setup.words)
    for system in chosen:
        for trained_on in references:
            folders = setup.retrained(system, clean=trained_on == "cleaned")
            articles = [
                write_with(system.name, r.match, settings, folders=folders, ending=setup.ending) for r in records
            ]
            rows += _rows(setup, records, references, {"system": system.name, "trained_on": trained_on}, articles)
    return rows


def label_rules(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Which rule finds the window of each report sentence's pseudo-label. `minute` is the paper's."""

    def tally(record: Record) -> Tally:
        comments, linker = record.match.comments, linker_for(record.match)
        labels = [Label() for _ in comments]
        place = {comment.id: label for comment, label in zip(comments, labels, strict=True)}
        for event in record.reference.events or ():
            if event.comment_id in place and event.type in _ANCHORS:
                place[event.comment_id].marks.append((_ANCHORS[event.type], event.player, event.team))
        told = report_sentences(record.reference.report or "")
        rules = [window_of(news, comments, labels, linker)[0] for news in told]
        return {rule: (rules.count(rule), len(rules)) for rule in get_args(Rule)} | {"sentences": (len(rules), 1)}

    if any(language_of(record.match) != ENGLISH for record in records):
        raise MatchdeskError("In other languages than English, the minute is the only rule.")
    return [measured({"text": "published report"}, list(map(tally, records)), setup.seed)]
