"""Joining what two programs did to one match, or to one setting."""

from collections import defaultdict
from dataclasses import replace
from heapq import merge
from typing import Any, TypeVar

from core.match import Comment, Match

Entries = TypeVar("Entries", list[Any], dict[str, Any])


def merged_entries(base: Entries, ours: Entries, theirs: Entries) -> Entries:
    """Theirs, with what we added to `base`, changed in it or removed from it."""
    if isinstance(ours, list):
        kept = [entry for entry in theirs if entry in ours or entry not in base]
        return kept + [entry for entry in ours if entry not in base and entry not in kept]
    changed = {key: value for key, value in ours.items() if key not in base or value != base[key]}
    return {key: value for key, value in theirs.items() if key in ours or key not in base} | changed


def merged(base: Match, ours: Match, theirs: Match) -> Match:
    """Both sets of changes to `base`. Where both changed one thing ours stands, and an edit outweighs a deletion."""
    if theirs == base:
        return ours
    if ours == base:
        return theirs
    details = {name: value for name, value in vars(theirs).items() if getattr(ours, name) == getattr(base, name)}
    return replace(replace(ours, **details), comments=_comments(base, ours, theirs))


def _comments(base: Match, ours: Match, theirs: Match) -> tuple[Comment, ...]:
    was, mine, other = ({comment.id: comment for comment in match.comments} for match in (base, ours, theirs))
    shared = mine.keys() & other.keys()
    our_runs, their_runs = (_runs(match, shared, was) for match in (ours, theirs))
    result: list[Comment] = []
    for anchor in (None, *(key for key in mine if key in shared)):
        if anchor is not None:
            result.append(other[anchor] if mine[anchor] == was.get(anchor) else mine[anchor])
        result += merge(their_runs[anchor], our_runs[anchor], key=lambda c: (c.minute is not None, c.minute))
    return tuple(result)


def _runs(match: Match, shared: set[str], was: dict[str, Comment]) -> dict[str | None, list[Comment]]:
    """The new or edited comments that only this side has, by the shared comment that they follow."""
    runs: dict[str | None, list[Comment]] = defaultdict(list)
    anchor = None
    for comment in match.comments:
        if comment.id in shared:
            anchor = comment.id
        elif comment != was.get(comment.id):
            runs[anchor].append(comment)
    return runs
