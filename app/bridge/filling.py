"""Makes a whole report of copy that was stored with only the editor's own changes."""

from collections.abc import Sequence
from dataclasses import replace

from core.copy.claims import ToldMatch
from core.copy.document import Copy, Offered, Passage, copy_of
from core.report.article import Article

_IN_MATCH_ORDER = ("goal", "incident", "chance")
_HOW = "how:"  # such a sentence adds to an event's own, so changing it must not lose the event


def filled(copy: Copy, draft: Article, told_matches: Sequence[ToldMatch]) -> Copy:
    """The draft, with the editor's sentences, deletions and moves laid over it."""
    whole = copy_of(draft, told_matches)
    order = {comment.id: number for number, comment in enumerate(told_matches[0].match.comments)}
    body = list(whole.body)

    def moment(one: Passage | Offered) -> int:
        return next((order[source] for source in one.sources if source in order), len(order))

    def telling(one: Passage | Offered) -> list[Passage]:
        return [passage for passage in body if passage.id == one.id] or [p for p in body if _same_moment(p, one)]

    def place_after(one: Passage | Offered) -> int:
        if found := telling(one):
            return body.index(found[-1]) + 1
        if one.kind == "lead" or not one.sources:
            return 1 if one.kind == "lead" else len(body)
        earlier = (n for n, p in enumerate(body, 1) if p.kind in _IN_MATCH_ORDER and moment(p) <= moment(one))
        return max(earlier, default=1)

    def put(passage: Passage, at: int) -> None:
        beside = body[:at][-1:] or body[:1] or [passage]
        body.insert(at, replace(passage, paragraph=beside[0].paragraph))

    changes: list[Passage | Offered] = [*copy.body, *(had for had in copy.offered if not copy.find(had.id))]
    for change in changes:
        adds = change.id.startswith((_HOW, "own:"))
        replaced = [] if adds else [passage for passage in telling(change) if passage in whole.body]
        if isinstance(change, Passage):
            put(change, body.index(replaced[0]) + 1 if replaced else place_after(change))
        for passage in replaced:
            body.remove(passage)
    for moved, after in copy.moves:
        if after and not set(telling(moved)).isdisjoint(telling(after)):
            continue
        for passage in reversed(telling(moved)):
            body.remove(passage)
            put(passage, place_after(after) if after else 0)
    fields = [copy.find(p.id) if copy.text_of(p.id) else p for p in whole.passages if not p.in_body]
    offered = {had.id: had for had in (*copy.offered, *whole.offered)}
    whole = replace(whole, passages=(*filter(None, fields), *body), offered=tuple(offered.values()))
    return whole.with_paragraphs(whole.paragraphs)


def _same_moment(passage: Passage, one: Passage | Offered) -> bool:
    alike = passage.kind == one.kind != "lead" and not passage.id.startswith(_HOW)
    one_goal = sum(claim.what == "goal" for claim in passage.claims) <= 1  # or the others would go with it
    return alike and one_goal and not set(passage.sources).isdisjoint(one.sources)
