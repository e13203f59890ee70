"""The editor's work on an article. It is a value: undo is going back to an earlier one."""

from dataclasses import dataclass, replace
from uuid import uuid4

from core.report.article import Article, Sentence


@dataclass(frozen=True)
class Edits:
    headline: str | None = None
    headline_facts: str = ""  # the result when the headline was set
    kept: tuple[Sentence, ...] = ()  # pinned, edited or newly written: their text never changes by itself
    dropped: tuple[str, ...] = ()  # sentence ids
    added_comments: tuple[str, ...] = ()  # comment ids that must be told
    moves: tuple[tuple[str, str | None], ...] = ()  # a sentence id, and the id it follows (None: first)

    def with_headline(self, text: str | None, article: Article) -> "Edits":
        """None hands the headline back to the writer."""
        return replace(self, headline=text, headline_facts=article.facts_of("headline", text) if text else "")

    def pin(self, sentence: Sentence) -> "Edits":
        others = self.unpin(sentence.id)
        return replace(others, kept=(*others.kept, replace(sentence, pinned=True, doubts=())))

    def unpin(self, sentence_id: str) -> "Edits":
        """Hand a sentence back to the writer. One that the editor wrote from nothing disappears."""
        return replace(self, kept=tuple(sentence for sentence in self.kept if sentence.id != sentence_id))

    def reword(self, sentence: Sentence, text: str) -> "Edits":
        """Use the editor's words, or one of the sentence's alternatives."""
        generated = sentence.origin != "edited" and text in (sentence.text, *sentence.alternatives)
        return self.pin(replace(sentence, text=text, origin=sentence.origin if generated else "edited"))

    def accept(self, sentence: Sentence, article: Article) -> "Edits":
        """The editor has checked a flagged sentence against the present state, and it stands."""
        return self.pin(replace(sentence, facts=article.facts_of(sentence.id, sentence.text)))

    def write(self, text: str, after: str | None, article: Article) -> "Edits":
        sentence = Sentence(f"own:{uuid4().hex}", text, "edited")
        return self.accept(sentence, article).move(sentence.id, after)

    def drop(self, sentence_id: str) -> "Edits":
        return replace(self.unpin(sentence_id), dropped=(*self.dropped, sentence_id))

    def move(self, sentence_id: str, after: str | None) -> "Edits":
        return replace(self, moves=(*self.moves, (sentence_id, after)))

    def add_comment(self, comment_id: str) -> "Edits":
        dropped = tuple(sentence_id for sentence_id in self.dropped if comment_id not in sentence_id)
        return replace(self, dropped=dropped, added_comments=tuple(dict.fromkeys((*self.added_comments, comment_id))))
