"""An article, and the settings that shape one."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal

from core.errors import MatchdeskError
from core.match import Match, Side, text_key
from core.report.style import HouseStyle
from core.text import word_count

Origin = Literal["rewritten", "composed", "edited"]
Kind = Literal["lead", "context", "goal", "incident", "chance", "spell", "score", "quote"]
THE_EDITORS = ("note:", "quote:")  # how the ids of their sentences begin


@dataclass(frozen=True)
class Quote:
    words: str  # never reworded
    speaker: str
    comment_id: str | None = None


def id_of(words: str | Quote) -> str:
    """A note's or a quote's sentence is named by its words, so that removing one does not rename the rest."""
    return f"note:{text_key(words)}" if isinstance(words, str) else f"quote:{text_key(words.speaker + words.words)}"


@dataclass(frozen=True)
class ArticleSettings:
    words: int = 400
    importance: float = 0.6  # the three MMR weights
    fluency: float = 0.2
    redundancy: float = 0.2
    eta: float = 400.0  # fluency = 1 - perplexity / eta
    fluency_floor: float = 0.0  # less fluent wordings are not used
    side: Side | None = None  # the club whose readers it is for
    angle: str | None = None  # the id of the one to lead on; None leaves it to the plan
    notes: tuple[str, ...] = ()  # the editor's sentences of context, used as they are
    quotes: tuple[Quote, ...] = ()
    homes: tuple[tuple[str, str], ...] = ()  # in a round-up: a note's or a quote's id, and its match's
    must_tell: tuple[str, ...] = ()  # comment ids
    style: HouseStyle = field(default_factory=HouseStyle)

    def __post_init__(self) -> None:
        weights = (self.importance, self.fluency, self.redundancy)
        if not (min(weights) >= 0 and abs(sum(weights) - 1) <= 1e-6):
            raise MatchdeskError("The weights of importance, fluency and redundancy must be 0 or more and sum to 1.")
        if self.words < 1 or self.eta <= 0:
            raise MatchdeskError("The word budget and eta must be above 0.")


@dataclass(frozen=True)
class Sentence:
    id: str  # names the moment, not the wording: it outlives sliders and new comments
    text: str
    origin: Origin
    sources: tuple[str, ...] = ()  # comment ids
    paragraph: int = 0
    doubts: tuple[str, ...] = ()  # what the editor should check, in plain sentences
    alternatives: tuple[str, ...] = ()  # other wordings that passed the fact check
    ranking: dict[str, float] = field(default_factory=dict)  # importance, perplexity, fluency, redundancy, mmr
    kind: Kind = "context"
    match: int = 0  # in a round-up, which of the matches given it tells


@dataclass(frozen=True)
class Angle:
    """A story that the article could lead on."""

    id: str
    label: str  # in an editor's words


@dataclass(frozen=True)
class Article:
    headline: str
    sentences: tuple[Sentence, ...]
    headlines: tuple[str, ...] = ()  # the three on offer
    doubts: tuple[str, ...] = ()  # about the headline, or the match as a whole
    standfirst: str = ""
    angles: tuple[Angle, ...] = ()  # those on offer, the one taken first
    quotes: tuple[Quote, ...] = ()  # those on offer from the commentary
    shortfall: str = ""  # why the budget could not be met, if it could not
    byline: str = ""  # the editor's; the writer leaves it empty
    standfirst_doubts: tuple[str, ...] = ()  # about the goals that it tells
    style: HouseStyle = field(default_factory=HouseStyle)  # for what an export adds

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(s.text for s in group) for _, group in groupby(self.sentences, key=lambda s: s.paragraph)]

    @property
    def text(self) -> str:
        return "\n".join(self.paragraphs)

    @property
    def words(self) -> int:
        return word_count(self.text)


def article_json(article: Article, *matches: Match) -> dict[str, Any]:
    """The published form of an article. A round-up has several matches."""
    indexes = [{comment.id: number for number, comment in enumerate(match.comments)} for match in matches]
    return {
        "headline": article.headline,
        "headlines": list(article.headlines),
        "standfirst": article.standfirst,
        "text": article.text,
        "shortfall": article.shortfall or None,
        "doubts": list(article.doubts),
        "angles": [{"id": angle.id, "label": angle.label} for angle in article.angles],
        "quotes": [{"speaker": quote.speaker or None, "words": quote.words} for quote in article.quotes],
        "sentences": [
            {
                "text": sentence.text,
                "sources": [index[source] for source in sentence.sources if source in index],
                "match": sentence.match,
                "origin": sentence.origin,
                "kind": sentence.kind,
                "doubts": list(sentence.doubts),
                "ranking": {name: round(value, 4) for name, value in sentence.ranking.items()},
            }
            for sentence in article.sentences
            for index in [indexes[sentence.match]]
        ],
    }
