"""What the readers are shown: a passage with stand-in names, and the places in it that they are asked about."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from core.match import Side
from core.names.linking import Linker
from core.names.masking import Masker, person_key
from core.names.mentions import Mention
from core.names.scorelines import Scoreline
from core.text import sentence_spans, sentences

PASSAGE_WORDS = 140
READ_BACK = "Report: "  # opens a reporter's sentence, whose past tense would otherwise make it a recollection
Slot = Mention | Scoreline


class Tagged(NamedTuple):
    start: int
    end: int
    tag: str
    slot: int  # -1 for shouting, and for anything in the previous comment


class Question(NamedTuple):
    """A reader's whole input."""

    text: str
    start: int  # where the passage begins, after any previous comment
    spans: tuple[Tagged, ...]
    sentences: tuple[int, ...] = ()  # where each of the passage's sentences begins


@dataclass(frozen=True)
class Prompt:
    passage: str  # as written
    question: Question
    slots: tuple[Slot, ...]  # the people, teams and scorelines asked about, each once
    masker: Masker
    previous: str | None = None


def passages(text: str) -> list[str]:
    """A comment in pieces that fit the models. Nearly always there is one."""
    if len(text) <= 5 * PASSAGE_WORDS:
        return [text]
    pieces: list[list[str]] = [[]]
    for chunk in _chunks(text):
        if pieces[-1] and len(pieces[-1]) + len(chunk) > PASSAGE_WORDS:
            pieces.append([])
        pieces[-1] += chunk
    return [" ".join(piece) for piece in pieces]


def _chunks(text: str) -> Iterator[list[str]]:
    for sentence in sentences(text):
        split = sentence.split()
        yield from (split[start : start + PASSAGE_WORDS] for start in range(0, len(split), PASSAGE_WORDS))


def _tag(source: Slot | None, first: Side | None) -> str:
    if not isinstance(source, Mention):
        return "score" if source else "shouted"
    if source.side is None or source.maybe_word:
        return "person"
    return ("first_" if source.side == first else "second_") + ("player" if source.is_person else "team")


def make_prompt(text: str, linker: Linker, previous: str | None = None) -> Prompt:
    masker = Masker(linker, "hide")
    context = masker.mask(previous) if previous else None
    masked = masker.mask(text, cuts=[start for start, _ in sentence_spans(text)])
    lead = f" {context.text}\n " if context else " "
    spans = (
        [Tagged(s.start + 1, s.end + 1, _tag(s.source, masker.first_side), -1) for s in context.spans]
        if context
        else []
    )
    slots: dict[Hashable, Slot] = {}
    for span in masked.spans:
        slot, source = -1, span.source
        if source is not None:
            key = source if isinstance(source, Scoreline) else person_key(source) if source.is_person else source.side
            known = slots.setdefault(key, source)
            if isinstance(known, Mention) and isinstance(source, Mention) and len(source.name) > len(known.name):
                slots[key] = source
            slot = list(slots).index(key)
        spans.append(Tagged(span.start + len(lead), span.end + len(lead), _tag(source, masker.first_side), slot))
    starts = tuple(cut + len(lead) for cut in masked.cuts)
    question = Question(lead + masked.text, len(lead) - 1, tuple(spans), starts)
    return Prompt(text, question, tuple(slots.values()), masker, previous)
