"""From typed text back to passages. The page remembers which passage each letter was typed into."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from core.copy.claims import ToldMatch, claims_of, match_told_in
from core.copy.document import Copy, Passage
from core.copy.renaming import with_later_names
from core.match import text_key
from core.text import sentence_spans, words

Run = tuple[str, Passage | None]
_ENDS_A_SENTENCE = re.compile(r"(?:^|[.!?…][\"”’')]*\s)\s*$")


def with_text(passage: Passage, text: str, told_matches: Sequence[ToldMatch]) -> Passage:
    """It keeps its claims, so that adding a comma clears no doubt. A lead written afresh rests on today's result."""
    if (text := " ".join(text.split())) == passage.text:
        return passage
    afresh = 2 * _likeness(text, passage) < len(set(words(passage.text))) and passage.kind == "lead"
    kept = () if afresh else passage.claims
    had = {(claim.what, claim.player, claim.comment_id) for claim in kept}
    fresh = claims_of(text, passage.sources, passage.kind, match_told_in(text, passage.match_id, told_matches))
    new = (claim for claim in fresh if (claim.what, claim.player, claim.comment_id) not in had)
    return replace(passage, text=text, claims=(*kept, *new))


def retyped(copy: Copy, paragraphs: Sequence[Sequence[Run]], told_matches: Sequence[ToldMatch]) -> Copy:
    """The copy with a new body. Both halves of a split sentence keep its comments, and a joined one has them all."""
    typed = [(number, *sentence) for number, runs in enumerate(paragraphs) for sentence in _sentences(runs)]
    heirs: dict[Passage, int] = {}  # of the sentences in a passage's place, the one most like it
    for at, (_, text, owners) in enumerate(typed):
        for owner in owners:
            if owner not in heirs or _likeness(text, owner) > _likeness(typed[heirs[owner]][1], owner):
                heirs[owner] = at
    taken: set[str] = set()
    body: list[list[Passage]] = [[] for _ in paragraphs]
    for at, (number, text, owners) in enumerate(typed):
        parents = [owner for owner in owners if heirs[owner] == at or _is_cut_from(text, owner)]
        passage = _joined(parents) if parents else Passage("", "")
        if not parents or heirs[parents[0]] != at or passage.id in taken:
            unused = (own for n in count() if (own := f"own:{text_key(text)}-{n}") not in taken and not copy.find(own))
            passage = replace(passage, id=next(unused), drafted="", own=True)
        taken.add(passage.id)
        body[number].append(with_text(passage, text, told_matches))
    return with_later_names(copy.with_paragraphs(body), told_matches)


def _sentences(runs: Sequence[Run]) -> Iterator[tuple[str, list[Passage]]]:
    """Each with the passages that its letters were typed into, the main one first."""
    text = "".join(part for part, _ in runs)
    owners = [number for number, (part, _) in enumerate(runs) for _ in part]
    starts = {start for start in _starts(text, runs) if text[start - 1 : start].isspace()}  # never within a word
    for start, end in pairwise(sorted({0, *starts, len(text)})):
        shares = Counter(runs[owners[at]][1] for at in range(start, end) if text[at].isalnum())
        if sentence := " ".join(text[start:end].split()):
            yield sentence, [owner for owner, _ in shares.most_common() if owner]


def _starts(text: str, runs: Sequence[Run]) -> Iterator[int]:
    """An untouched passage stays whole, even a quote of several sentences. The rest is split afresh."""
    done = position = 0
    for part, owner in runs:
        start = position + part.find(owner.text) if owner and owner.text and owner.text in part else -1
        position += len(part)
        if owner and start >= done and _ENDS_A_SENTENCE.search(text[done:start]):
            end = start + len(owner.text)
            if not text[end:].strip() or text[end].isspace() and _ENDS_A_SENTENCE.search(f"{owner.text} "):
                yield from (done + at for at, _ in sentence_spans(text[done:start]))
                done = len(text) - len(text[end:].lstrip())
                yield from (start, done)
    yield from (done + at for at, _ in sentence_spans(text[done:]))


def _likeness(text: str, passage: Passage) -> int:
    return len(set(words(text)) & set(words(passage.text)))


def _is_cut_from(text: str, passage: Passage) -> bool:
    """Rather than newly typed beside it."""
    return _likeness(text, passage) >= 0.6 * len(set(words(text)))


def _joined(parents: Sequence[Passage]) -> Passage:
    return replace(
        parents[0],
        sources=tuple(dict.fromkeys(source for parent in parents for source in parent.sources)),
        claims=tuple(dict.fromkeys(claim for parent in parents for claim in parent.claims)),
        drafted=" ".join(parent.drafted for parent in parents if parent.drafted),
        own=all(parent.own for parent in parents),
    )
