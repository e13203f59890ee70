"""The pieces that are filed from one match, and how each stands against the latest draft."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from core.copy.checking import doubts_about, open_event_doubts
from core.copy.claims import ToldMatch
from core.copy.document import HEADLINE, STANDFIRST, Copy, Passage, sentences_of
from core.copy.renaming import Renames, renamed, renames_for, renames_like
from core.copy.suggestions import Suggestion, counterparts, suggest
from core.report.article import Article, ArticleSettings, Quote, Sentence, id_of
from core.report.house import banned_doubts
from core.tracking.state import State

FIRST_PIECE = "first"


@dataclass(frozen=True)
class Piece:
    id: str = FIRST_PIECE
    name: str = "Report"
    settings: ArticleSettings = field(default_factory=ArticleSettings)
    copy: Copy | None = None  # None until the editor edits it: the piece is then whatever the writer drafts
    byline: str = ""
    half_time: bool = False  # it tells the match no further than that
    round_up: tuple[str, ...] = ()  # ids of the other matches that it tells

    def comments_told(self, state: State) -> int:
        """How many, from the first."""
        later = (n for n, phase in enumerate(state.phases) if phase not in ("pre_match", "first_half", "half_time"))
        return next(later, len(state.phases)) if self.half_time else len(state.phases)

    def telling(self, comment_id: str) -> dict[str, Any]:
        """The parts to change for a comment to be told, even if its sentence was once deleted."""
        must_tell = tuple(dict.fromkeys((*self.settings.must_tell, comment_id)))
        if copy := self.copy:
            offered = (had for had in copy.offered if comment_id not in had.sources or copy.find(had.id))
            copy = replace(copy, offered=tuple(offered))
        return {"settings": replace(self.settings, must_tell=must_tell), "copy": copy}

    def adding(self, words: str | Quote, home: str | None = None) -> dict[str, Any]:
        """The parts to change for a note or a quote to be told, even if it was once refused or deleted.

        In a round-up, `home` is the id of the match that it goes with.
        """
        part = "notes" if isinstance(words, str) else "quotes"
        added: dict[str, Any] = {part: tuple(dict.fromkeys((*getattr(self.settings, part), words)))}
        if home:
            added["homes"] = tuple((dict(self.settings.homes) | {id_of(words): home}).items())
        if (copy := self.copy) and not copy.find(name := id_of(words)):
            copy = replace(copy, offered=tuple(had for had in copy.offered if had.id != name))
        return {"settings": replace(self.settings, **added), "copy": copy}

    def renamed(self, accepted: Renames, told_matches: Sequence[ToldMatch]) -> "Piece":
        """With corrections that were accepted in another piece."""
        renames = renames_like(accepted, self.copy, told_matches) if self.copy else ()
        return replace(self, copy=renamed(self.copy, renames)) if self.copy and renames else self

    def dismissal(self, sentence_id: str, doubt: str) -> str:
        """What the work keeps of a doubt that the editor has ruled out. A doubt in other words is a new one."""
        return f"{self.id} {sentence_id} {doubt}"

    def dismissal_like(self, anothers: str) -> str:
        """The same doubt about the same sentence, in this piece."""
        return self.dismissal(*anothers.split(" ", 2)[1:]) if anothers.count(" ") > 1 else anothers


@dataclass(frozen=True)
class Review:
    article: Article  # as it would be filed
    suggestions: tuple[Suggestion, ...] = ()
    field_doubts: dict[str, tuple[str, ...]] = field(default_factory=dict)  # of the headline and the standfirst


def review(
    piece: Piece, draft: Article, settings: ArticleSettings, told_matches: Sequence[ToldMatch],
    dismissed: Collection[str], caught_up: bool = True,
) -> Review:  # fmt: skip
    """Until the state has `caught_up` with the copy, there is nothing to check it against."""

    # The writer's doubts about a sentence are the same in every piece, so they need ruling out only once.
    writers = {piece.dismissal(sentence.id, doubt) for sentence in draft.sentences for doubt in sentence.doubts}
    settled = {*dismissed, *writers.intersection(map(piece.dismissal_like, dismissed))}

    def still_open(sentence_id: str, doubts: Sequence[str]) -> tuple[str, ...]:
        return tuple(doubt for doubt in dict.fromkeys(doubts) if piece.dismissal(sentence_id, doubt) not in settled)

    draft = replace(draft, byline=piece.byline, doubts=still_open(HEADLINE, draft.doubts))
    if not (copy := piece.copy):
        sentences = tuple(replace(s, doubts=still_open(s.id, s.doubts)) for s in draft.sentences)
        fields = {STANDFIRST: still_open(STANDFIRST, draft.standfirst_doubts)}
        return Review(replace(draft, sentences=sentences), field_doubts=fields)
    found = doubts_about(copy, draft, told_matches) if caught_up else {}
    held = counterparts(sentences_of(draft), copy.passages)
    drafted = {held[sentence.id].id: sentence for sentence in sentences_of(draft) if sentence.id in held}

    bans = banned_doubts(" ".join(settings.style.banned_words), settings.style)

    def of_the_facts(doubts: Sequence[str]) -> tuple[str, ...]:
        """A banned word in the draft may not be in the copy."""
        return tuple(doubt for doubt in doubts if doubt not in bans)

    def doubts(passage: Passage) -> tuple[str, ...]:
        of_the_draft = of_the_facts(drafted[passage.id].doubts) if passage.id in drafted else ()
        of_events = open_event_doubts(passage, told_matches) if passage.text else ()
        banned = banned_doubts(passage.text, settings.style) if passage.kind != "quote" else ()
        blank = ["The piece has no headline."] * (passage.id == HEADLINE and not passage.text)
        return still_open(passage.id, (*found.get(passage.id, ()), *of_the_draft, *of_events, *banned, *blank))

    body = tuple(_sentence(passage, drafted.get(passage.id), doubts(passage)) for passage in copy.body)
    headline, standfirst = copy.text_of(HEADLINE), copy.text_of(STANDFIRST)
    doubted = {passage_id for passage_id, raised in found.items() if still_open(passage_id, raised)}
    article = replace(draft, headline=headline, standfirst=standfirst, sentences=body, shortfall="")
    return Review(
        replace(article, doubts=of_the_facts(draft.doubts)),
        tuple(suggest(copy, draft, settings, doubted, renames_for(copy, told_matches))) if caught_up else (),
        {passage.id: doubts(passage) for passage in copy.passages if not passage.in_body},
    )


def _sentence(passage: Passage, drafted: Sentence | None, doubts: tuple[str, ...]) -> Sentence:
    others = [text for text in (drafted.text, *drafted.alternatives) if text != passage.text] if drafted else []
    origin = "edited" if passage.edited else drafted.origin if drafted else "composed"
    return Sentence(
        passage.id, passage.text, origin, passage.sources, passage.paragraph, doubts, tuple(others),
        ranking=drafted.ranking if drafted else {}, kind=passage.kind, match=drafted.match if drafted else 0,
    )  # fmt: skip
