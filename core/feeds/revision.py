"""Keeping comment ids, and so the editor's work, while a feed changes its mind."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from core.match import Comment, Match, text_key

_Item = TypeVar("_Item")
_GOAL = re.compile(r"\W*(own )?go+a+l+\b(?! ?kick)", re.I)
_REVERSAL = re.compile(
    r"\b(overturn|disallow|cancell?ed|rescind|ruled out|rules? it out|chalked off|no goal|"
    r"(not|won.t|\w+n.t) (count|stand))",
    re.I,
)
SAME_LINE = 85  # likeness: a mended name passes, and another match's line at the same minute does not
_NEIGHBOURHOOD = 30  # lines either side in which an edited line is looked for
_GOAL_DRIFT = 10  # minutes by which a goal may be corrected along with its wording
# The further a line has moved, in minutes, the more alike (0 to 100) its wording must be.
_LIKENESS_NEEDED = ((0, 50), (3, 65), (10, 88))


def revise(old: Match, new: Match, withdrawn: Iterable[Comment] = ()) -> Match:
    """`new` exactly, but a line that `old` had in another form or place keeps its id.

    `withdrawn` are lines dropped before `old`. One that comes back unchanged regains its id; no other line gets it.
    """
    pairing = _Pairing(old.comments, new.comments)
    pairing.by_source_id()
    pairing.unchanged()
    pairing.moved()
    pairing.retimed()
    pairing.edited()
    taken = {comment.id for comment in old.comments}
    absent = [comment for comment in withdrawn if comment.id not in taken]
    taken |= {comment.id for comment in absent}
    returning = _grouped((_content(comment), comment.id) for comment in absent)
    comments = []
    for place, comment in enumerate(new.comments):
        if place in pairing.old_place:
            kept = old.comments[pairing.old_place[place]].id
        elif earlier := returning.get(_content(comment)):
            kept = earlier.pop(0)
        else:
            kept = next(candidate for candidate in _ids_for(comment) if candidate not in taken)
            taken.add(kept)
        comments.append(replace(comment, id=kept))
    return replace(new, comments=tuple(comments))


class _Pairing:
    """Pairs new lines with old ones, one to one. Each step sees only what the surer steps before it left."""

    def __init__(self, old: Sequence[Comment], new: Sequence[Comment]) -> None:
        self._old, self._new = old, new
        self._free = dict(enumerate(old))
        self.old_place: dict[int, int] = {}

    def by_source_id(self) -> None:
        """An id that the source gave, as the Guardian does, is believed. One made from the text proves nothing."""
        places = {comment.id: place for place, comment in self._free.items()}
        for place, comment in self._unpaired():
            if comment.id in places and not comment.id.startswith(text_key(comment.text)):
                self._pair(place, places[comment.id])

    def unchanged(self) -> None:
        """Aligned in order, so that of two identical lines the right one is seen to have gone."""
        for block in LCSseq.opcodes([*map(_content, self._old)], [*map(_content, self._new)]).as_matching_blocks():
            for step in range(block.size):
                self._pair(block.b + step, block.a + step)

    def moved(self) -> None:
        places = _grouped((_content(comment), place) for place, comment in self._free.items())
        for place, comment in self._unpaired():
            if same := places.get(_content(comment)):
                self._pair(place, same.pop(0))

    def retimed(self) -> None:
        """Words that occur once in each reply are one line, however far its minute moved."""
        before, after = (Counter(comment.text for comment in reply) for reply in (self._old, self._new))
        places = {comment.text: place for place, comment in self._free.items()}
        for place, comment in self._unpaired():
            if comment.text in places and before[comment.text] == after[comment.text] == 1:
                self._pair(place, places[comment.text])

    def edited(self) -> None:
        candidates = []
        expected = -1  # where the line would be in the old reply
        for place, comment in enumerate(self._new):
            expected = self.old_place.get(place, expected + 1)
            if place in self.old_place:
                continue
            for near in range(expected - _NEIGHBOURHOOD, expected + _NEIGHBOURHOOD + 1):
                if near in self._free and (fit := _fit(self._free[near], comment, abs(near - expected))):
                    candidates.append((-fit, abs(near - expected), place, near))
        for *_, place, near in sorted(candidates):
            self._pair(place, near)

    def _unpaired(self) -> list[tuple[int, Comment]]:
        return [(place, comment) for place, comment in enumerate(self._new) if place not in self.old_place]

    def _pair(self, place: int, old_place: int) -> None:
        if place not in self.old_place and old_place in self._free:
            del self._free[old_place]
            self.old_place[place] = old_place


def text_likeness(one: str, other: str) -> float:
    """From 0 to 100. A line that was only lengthened or cut short is the same line."""
    shorter, longer = sorted((one, other), key=len)
    opening = shorter.rstrip(".!?… ")
    return max(fuzz.ratio(one, other), SAME_LINE if opening and longer.startswith(opening) else 0)


def _fit(old: Comment, new: Comment, lines_apart: int) -> float:
    """How well `new` passes for an edit of `old`; 0 if it does not."""
    if bool(_REVERSAL.search(old.text)) != bool(_REVERSAL.search(new.text)):
        return 0
    drift = abs(old.minute.elapsed - new.minute.elapsed) if old.minute and new.minute else lines_apart
    likeness = text_likeness(old.text, new.text)
    if _GOAL.match(old.text) and _GOAL.match(new.text):
        score_before, score_after = (re.findall(r"\d+", comment.text)[:2] for comment in (old, new))
        if len(score_before) == 2 and score_before == score_after and drift <= _GOAL_DRIFT:
            return max(likeness, 70) - 3 * drift
        # Goals are all worded alike. Another score, minute and cast make it another goal.
        if score_before != score_after and drift and _names(old.text) != _names(new.text):
            return 0
    fits = any(drift <= minutes and likeness >= needed for minutes, needed in _LIKENESS_NEEDED)
    return likeness - 3 * drift if fits else 0


def _names(text: str) -> set[str]:
    return {word for word in re.findall(r"\w+", text) if word[0].isupper()}


def _content(comment: Comment) -> str:
    return f"{comment.minute}|{comment.text}"


def _grouped(pairs: Iterable[tuple[str, _Item]]) -> dict[str, list[_Item]]:
    groups: dict[str, list[_Item]] = {}
    for key, item in pairs:
        groups.setdefault(key, []).append(item)
    return groups


def _ids_for(comment: Comment) -> Iterator[str]:
    yield comment.id
    key = text_key(comment.text)
    yield from (f"{key}-{number}" for number in count())
