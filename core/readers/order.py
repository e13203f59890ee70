"""Whether commentary runs oldest or newest first."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from core.match import Comment, make_comments
from core.reference import Record

# What commentators say at each stage of a match, in the order of the stages.
_STAGES = [
    re.compile(pattern, re.I)
    for pattern in (
        r"\bwelcome to\b|\bteam news\b|\b(?:subs|substitutes):|\bstarting (?:xi|line-?up)\b",
        r"^\W*(?:kick[- ]?off|ko)\b|\bfirst half begins\b|\b(?:we(?:'re|’re| are)|us) (?:off|under ?way)\b(?! again)"
        r"|上半场(?:比赛)?开始",
        r"^\W*(?:half[- ]?time|ht)\b|\b(?:it's|that's|for) half[- ]?time\b|\bhalf[- ]?time whistle|\bfirst half ends",
        r"\bsecond[- ](?:half|period) (?:begins|starts|kicks off|(?:is )?under ?way)\b|\bback under ?way\b",
        r"^\W*(?:full[- ]?time|ft)\b|\b(?:it's|that's|for) full[- ]?time\b|\b(?:final|full[- ]?time) whistle"
        r"|\bmatch ends\b|全场(?:比赛)?结束",
        r"\bthank(?:s| you) for (?:joining|following|reading)\b|\bgoodbye\b|\buntil next time\b",
    )
]


def _rise(values: Sequence[tuple[int, ...]]) -> int:
    """Steps up less steps down, so that one mistyped minute does not decide."""
    return sum((after > before) - (after < before) for before, after in pairwise(values))


def is_newest_first(comments: Sequence[Comment]) -> bool:
    if rise := _rise([(c.minute.base, c.minute.added) for c in comments if c.minute]):
        return rise < 0
    seen = [0] * len(_STAGES)
    agreement = 0  # pairs of markers in the order of a match, less pairs against it
    for comment in comments:
        stage = next((i for i, marker in enumerate(_STAGES) if marker.search(comment.text)), None)
        if stage is not None:
            agreement += sum(seen[:stage]) - sum(seen[stage + 1 :])
            seen[stage] += 1
    return agreement < 0


def oldest_first(record: Record) -> Record:
    """The record as it would be had its file been written oldest first, comment ids included."""
    given = record.match.comments
    if not is_newest_first(given):
        return record
    comments = given[::-1]
    if given == make_comments((c.minute, c.text) for c in given):
        comments = make_comments((c.minute, c.text) for c in comments)
    ids: dict[str | None, str] = {old.id: new.id for old, new in zip(given[::-1], comments, strict=True)}
    events = record.reference.events
    if events:
        events = tuple(replace(event, comment_id=ids.get(event.comment_id)) for event in events)
        if any(event.comment_id for event in events):
            events = events[::-1]
    return Record(replace(record.match, comments=comments), replace(record.reference, events=events), record.source_id)
