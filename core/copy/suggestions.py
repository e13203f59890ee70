"""What the writer has produced since the editor took the copy over, offered a sentence at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from core.copy.claims import ToldMatch
from core.copy.document import Copy, Offered, Passage, offered_as, passage_from, sentences_of
from core.copy.renaming import Renames, renamed, renamed_passage, with_later_names, without_offer
from core.report.article import THE_EDITORS, Article, ArticleSettings, Sentence

Held = TypeVar("Held", Passage, Offered)


@dataclass(frozen=True)
class Suggestion:
    """Adding has no `old`, and cutting no `new`."""

    old: Passage | None
    new: Sentence | None
    reason: Literal["match", "goal", "incident", "name", "asked", "facts", "wording"]  # the most pressing first
    more: tuple[Sentence, ...] = ()  # the rest of a new match, goal or incident, which is taken or left with it
    renames: Renames = ()  # corrected names, for the whole copy; `old` and `new` are then only an example

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return (self.new, *self.more) if self.new else ()

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def key(self) -> tuple[str | None, str | None]:
        return self.old.id if self.old else None, self.new.id if self.new else None

    @property
    def pressing(self) -> bool:
        return self.reason != "wording"

    @property
    def is_news(self) -> bool:
        """Copy should not be filed without a decision on it."""
        return self.reason in ("match", "goal", "incident")


def counterparts(sentences: Sequence[Sentence], held: Sequence[Held]) -> dict[str, Held]:
    """By the id of a draft's sentence: what has its id or, failing that, tells the same comment."""
    ids = {sentence.id for sentence in sentences}
    found = {one.id: one for one in held if one.id in ids}
    spare = [one for one in held if one.id not in ids and not (isinstance(one, Passage) and one.own)]
    for sentence in sorted(sentences, key=lambda sentence: sentence.kind != "goal"):
        if sentence.id not in found and (alike := next((one for one in spare if _same_moment(one, sentence)), None)):
            found[sentence.id] = alike
            spare.remove(alike)
    return found


def _same_moment(one: Passage | Offered | Sentence, sentence: Passage | Sentence) -> bool:
    """A chance that turns out to be a goal is news, so kinds must agree. One comment may hold several quotes."""
    if one.kind != sentence.kind or one.kind == "quote":
        return False
    if one.kind == "lead":  # in a round-up, an id begins with its match's
        return one.id.rpartition("/")[0] == sentence.id.rpartition("/")[0]
    return not set(one.sources).isdisjoint(sentence.sources)


def suggest(
    copy: Copy, draft: Article, settings: ArticleSettings, doubted: Collection[str], renames: Renames
) -> list[Suggestion]:
    """The editor's own wording is challenged only if it is `doubted`: no longer borne out by the state."""
    sentences = sentences_of(draft)
    held, offered = counterparts(sentences, copy.passages), counterparts(sentences, copy.offered)
    own_words = [passage for passage in copy.body if passage.edited and passage.id not in doubted]

    def in_own_words(one: Passage | Sentence) -> bool:
        return one.kind != "lead" and any(_same_moment(passage, one) for passage in own_words)

    found: list[Suggestion] = []
    for sentence in (sentence for sentence in sentences if sentence.text):
        old, had = held.get(sentence.id), offered.get(sentence.id)
        if old and sentence.text not in (old.text, had and had.text):
            if old.id in doubted:
                found.append(Suggestion(old, sentence, "facts"))
            elif not old.edited and not in_own_words(old):
                found.append(Suggestion(old, sentence, "wording"))
        elif not old and not had and not in_own_words(sentence):
            if found and _goes_with(last := found[-1], sentence):
                found[-1] = replace(last, more=(*last.more, sentence))
            else:
                found.append(_addition(sentence, copy, settings))
    kept = {passage.id for passage in held.values()} | set(copy.retained)
    for passage in (passage for passage in copy.body if not passage.own and passage.id not in kept):
        if passage.id in doubted:
            found.append(Suggestion(passage, None, "facts"))
        elif passage.id.startswith(THE_EDITORS):  # it has been removed under Shape
            found.append(Suggestion(passage, None, "asked"))
        elif not passage.edited and not in_own_words(passage):
            found.append(Suggestion(passage, None, "wording"))
    if misnamed := [passage for passage in copy.passages if renames and renamed_passage(passage, renames) != passage]:
        example = Sentence(misnamed[0].id, renamed_passage(misnamed[0], renames).text, "edited")
        found = [one for one in found if one.old not in misnamed]  # most would only make the same correction
        found.append(Suggestion(misnamed[0], example, "name", renames=renames))
    order = ("match", "goal", "incident", "name", "asked", "facts", "wording")
    return sorted(found, key=lambda suggestion: order.index(suggestion.reason))


def _goes_with(news: Suggestion, sentence: Sentence) -> bool:
    if not (news.is_news and news.new):
        return False
    return news.new.match == sentence.match if news.reason == "match" else _same_moment(news.new, sentence)


def _addition(sentence: Sentence, copy: Copy, settings: ArticleSettings) -> Suggestion:
    if sentence.kind == "lead" and sentence.match:
        return Suggestion(None, sentence, "match")
    if sentence.kind in ("goal", "incident") and not any(_same_moment(had, sentence) for had in copy.offered):
        return Suggestion(None, sentence, "goal" if sentence.kind == "goal" else "incident")
    told = sentence.kind != "lead" and not set(settings.must_tell).isdisjoint(sentence.sources)
    asked = told or sentence.kind == "quote" or any(note.rstrip(".") in sentence.text for note in settings.notes)
    return Suggestion(None, sentence, "asked" if asked else "wording")


def refuse(copy: Copy, suggestion: Suggestion) -> Copy:
    """It is not made again, unless the writer rewords a sentence that the copy has."""
    if suggestion.renames:
        return without_offer(copy, suggestion.renames)
    if suggestion.old and not suggestion.new:
        return replace(copy, retained=(*copy.retained, suggestion.old.id))
    offered = {had.id: had for had in (*copy.offered, *map(offered_as, suggestion.sentences))}
    return replace(copy, offered=tuple(offered.values()))


def accept(copy: Copy, suggestion: Suggestion, draft: Article, told_matches: Sequence[ToldMatch]) -> Copy:
    if suggestion.renames:
        return renamed(copy, suggestion.renames)
    old, new = suggestion.old, suggestion.new
    gone = old.id if old else None
    opened = any(had.opens and had.id == gone for had in copy.offered)
    joined = {had.id for had in copy.offered if old and old.edited and had.text and had.text in old.drafted}
    lost = {gone, *(name for name in joined if not copy.find(name))}
    copy = replace(copy, offered=tuple(had for had in copy.offered if had.id not in lost))  # so that they may come back
    if not new:
        return copy.without(gone or "")
    copy = refuse(copy, suggestion)
    for passage in (passage_from(sentence, told_matches) for sentence in suggestion.sentences):
        copy = copy.with_passage(gone, passage) if gone else _inserted(copy, passage, draft)
    return _led_by(copy, new.id) if told_matches[1:] and new.id == draft.sentences[0].id and not opened else copy


def _led_by(copy: Copy, lead_id: str) -> Copy:
    """A round-up's new opening takes its match to the top, with what the editor wrote under it."""
    lead = copy.find(lead_id)
    own: list[list[Passage]] = []
    others: list[list[Passage]] = []
    told = None
    for group in copy.paragraphs:
        told = next((passage.match_id for passage in group if passage.match_id), told)
        (own if lead and told in (None, lead.match_id) else others).append(group)
    return copy.with_paragraphs([*own, *others])


def follows(copy: Copy, sentence_id: str, draft: Article) -> Passage | None:
    """The passage after which a draft's sentence belongs. None is the top."""
    held, ids = counterparts(sentences_of(draft), copy.passages), [sentence.id for sentence in draft.sentences]
    earlier = ids[: ids.index(sentence_id)] if sentence_id in ids else []
    if not (anchor := next((held[one] for one in reversed(earlier) if one in held), None)):
        later = [held[one] for one in ids[len(earlier) + 1 :] if one in held]
        before = copy.body[: copy.body.index(later[0])] if later else copy.body
        return before[-1] if earlier and before else None  # the editor has written an opening of their own
    for passage in copy.body[copy.body.index(anchor) + 1 :]:  # what the editor wrote on from it stays with it
        if not passage.own or passage.paragraph != anchor.paragraph:
            break
        anchor = passage
    return anchor


def _inserted(copy: Copy, passage: Passage, draft: Article) -> Copy:
    paragraphs, anchor = copy.paragraphs, follows(copy, passage.id, draft)
    if not anchor:
        return copy.with_paragraphs([[passage], *paragraphs])
    number = next(number for number, group in enumerate(paragraphs) if anchor in group)
    group = paragraphs[number]
    opens = next(s.id for s in draft.sentences if s.paragraph == passage.paragraph) == passage.id
    if opens and anchor == group[-1]:
        paragraphs.insert(number + 1, [passage])
    else:
        group.insert(group.index(anchor) + 1, passage)
    return copy.with_paragraphs(paragraphs)


def accept_all(
    copy: Copy, suggestions: Sequence[Suggestion], draft: Article, told_matches: Sequence[ToldMatch]
) -> Copy:
    """In the draft's order, so that each new sentence finds the one before it."""
    place = {sentence.id: number for number, sentence in enumerate(sentences_of(draft))}
    for suggestion in sorted(suggestions, key=lambda one: place.get(one.new.id, -1) if one.new else -1):
        copy = accept(copy, suggestion, draft, told_matches)
    return with_later_names(copy, told_matches)
