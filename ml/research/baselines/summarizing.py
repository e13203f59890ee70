"""A baseline's article."""

from dataclasses import replace

from core.match import Match
from core.report.article import Article, ArticleSettings, Sentence
from ml.research.baselines.extractive import EXTRACTIVE
from ml.research.length import Ending, fill
from ml.research.systems import Folders, System


def baseline_article(
    system: System, match: Match, settings: ArticleSettings, folders: Folders, ending: Ending
) -> Article:
    if system.name in EXTRACTIVE:
        lines, scores = EXTRACTIVE[system.name](match)
        # As in Matchdesk's own articles, commentary left as it was written counts as `edited`.
        drafts = [Sentence(f"line:{n}", line.text, "edited", (line.comment_id,)) for n, line in enumerate(lines)]
    else:
        from ml.research.baselines.pipeline import draft

        drafts, scores = draft(system, match, settings, folders, ending == "paper")
    texts = [sentence.text for sentence in drafts]
    unbounded = ending == "paper" and len(system.stages) == 2 and not system.reranked  # all that it selects is told
    taken = dict(enumerate(texts)) if unbounded else fill(texts, scores, settings.words, ending)
    headline = f"{match.home} v {match.away}"
    doubt = f"This is the work of the baseline {system.name}, which checks no facts."
    return Article(headline, tuple(replace(drafts[n], text=text) for n, text in taken.items()), (headline,), (doubt,))
