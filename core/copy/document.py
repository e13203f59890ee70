"""The copy as a value. Undo is going back to an earlier one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from core.copy.claims import Claim, KnownName, ToldMatch, all_names, claims_of, match_told_in
from core.report.article import Article, Kind, Sentence

HEADLINE, STANDFIRST = "headline", "standfirst"
_FIELD_PARAGRAPHS = {HEADLINE: -2, STANDFIRST: -1}


@dataclass(frozen=True)
class Passage:
    """A sentence of the body, the headline or the standfirst."""

    id: str  # that of the draft's sentence, if it began as one
    text: str
    paragraph: int = 0
    kind: Kind = "context"
    sources: tuple[str, ...] = ()  # comment ids
    drafted: str = ""  # the writer's words that it began as, if they are known
    claims: tuple[Claim, ...] = ()
    match_id: str | None = None  # in a round-up, the match that it tells
    own: bool = False  # it is no sentence of the writer's: the editor typed it, or split it from one

    @property
    def edited(self) -> bool:
        return self.text != self.drafted

    @property
    def in_body(self) -> bool:
        return self.id not in _FIELD_PARAGRAPHS


@dataclass(frozen=True)
class Offered:
    """A sentence of a draft that the editor has had, and has taken, changed, deleted or refused."""

    id: str
    text: str
    kind: Kind = "context"
    sources: tuple[str, ...] = ()
    opens: bool = False  # it was the lead of the draft's first paragraph


@dataclass(frozen=True)
class Copy:
    passages: tuple[Passage, ...]  # the headline, the standfirst, and then the body
    offered: tuple[Offered, ...] = ()
    retained: tuple[str, ...] = ()  # ids of passages that the editor has refused to cut
    names: tuple[KnownName, ...] = ()  # as the copy knows them, so that a corrected one is noticed
    unfilled: bool = False  # it has only the editor's sentences, and takes the rest from the first complete draft
    moves: tuple[tuple[Offered, Offered | None], ...] = ()  # to be made then: a sentence, and the one that it follows

    @property
    def body(self) -> tuple[Passage, ...]:
        return tuple(passage for passage in self.passages if passage.in_body)

    @property
    def paragraphs(self) -> list[list[Passage]]:
        return [list(group) for _, group in groupby(self.body, key=lambda passage: passage.paragraph)]

    def find(self, passage_id: str | None) -> Passage | None:
        return next((passage for passage in self.passages if passage.id == passage_id), None)

    def text_of(self, passage_id: str) -> str:
        return passage.text if (passage := self.find(passage_id)) else ""

    def with_paragraphs(self, paragraphs: Sequence[Sequence[Passage]]) -> "Copy":
        fields = (passage for passage in self.passages if not passage.in_body)
        numbered = enumerate(filter(None, paragraphs))
        return replace(self, passages=(*fields, *(replace(p, paragraph=n) for n, group in numbered for p in group)))

    def with_passage(self, old_id: str, new: Passage) -> "Copy":
        return replace(
            self, passages=tuple(replace(new, paragraph=p.paragraph) if p.id == old_id else p for p in self.passages)
        )

    def without(self, passage_id: str) -> "Copy":
        return self.with_paragraphs([[p for p in group if p.id != passage_id] for group in self.paragraphs])

    def moved(self, passage_id: str, later: bool) -> "Copy":
        """One step: past its neighbour, or from the edge of its paragraph into the next."""
        paragraphs, step = self.paragraphs, 1 if later else -1
        places = ((n, at) for n, group in enumerate(paragraphs) for at, p in enumerate(group) if p.id == passage_id)
        if not (place := next(places, None)):
            return self
        number, at = place
        if 0 <= at + step < len(paragraphs[number]):
            paragraphs[number].insert(at + step, paragraphs[number].pop(at))
        elif 0 <= number + step < len(paragraphs):
            other = paragraphs[number + step]
            other.insert(0 if later else len(other), paragraphs[number].pop(at))
        return self.with_paragraphs(paragraphs)


def sentences_of(draft: Article) -> tuple[Sentence, ...]:
    """With the headline and the standfirst as two more, at the top."""
    headline = Sentence(HEADLINE, draft.headline, "composed", paragraph=-2, alternatives=draft.headlines, kind="lead")
    standfirst = Sentence(STANDFIRST, draft.standfirst, "composed", (), -1, draft.standfirst_doubts, kind="lead")
    return headline, standfirst, *draft.sentences


def passage_from(sentence: Sentence, told_matches: Sequence[ToldMatch]) -> Passage:
    text = " ".join(sentence.text.split())
    match_id = (
        told_matches[sentence.match].match.id if told_matches[1:] and sentence.id not in _FIELD_PARAGRAPHS else None
    )
    claims = (
        claims_of(text, sentence.sources, sentence.kind, match_told_in(text, match_id, told_matches)) if text else ()
    )
    return Passage(sentence.id, text, sentence.paragraph, sentence.kind, sentence.sources, text, claims, match_id)


def offered_as(sentence: Sentence) -> Offered:
    opens = sentence.kind == "lead" and sentence.paragraph == 0
    return Offered(sentence.id, sentence.text, sentence.kind, sentence.sources, opens)


def copy_of(draft: Article, told_matches: Sequence[ToldMatch]) -> Copy:
    """What the editor starts from."""
    sentences = sentences_of(draft)
    copy = Copy(tuple(passage_from(s, told_matches) for s in sentences), tuple(map(offered_as, sentences)))
    return replace(copy.with_paragraphs(copy.paragraphs), names=all_names(told_matches))


def reworded(copy: Copy) -> list[Passage]:
    """The writer's sentences that the editor has put in other words, each with the comments that it tells."""
    return [passage for passage in copy.body if not passage.own and passage.edited and passage.sources]
