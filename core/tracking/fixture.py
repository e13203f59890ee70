"""The round of a match and its managers, from what its passages state."""

from collections.abc import Sequence

from core.match import Comment, Side
from core.reading.billing import Billing, Round

_WELCOME, _FAREWELL = 2, 3  # comments


def round_of(comments: Sequence[Comment], billings: Sequence[Billing], tie_left_open: bool) -> Round:
    """From the sentence that welcomes the reader to this match. Later ones speak of other rounds too.

    It was a first leg if the last word is of a second, and nothing has been said of a first. Both sequences have an
    item for each passage.
    """
    ids = list(dict.fromkeys(comment.id for comment in comments))
    opening, farewell = (
        [billing for comment, billing in zip(comments, billings, strict=True) if comment.id in part]
        for part in (ids[:_WELCOME], ids[-_FAREWELL:])
    )
    welcome = next((one for one in opening if one.round is not None), Billing())
    named = welcome.round or Round()
    foreseen = any(one.leg_to_come for one in farewell) and not any(one.tie_decided for one in farewell)
    first = tie_left_open and foreseen and not welcome.names_a_leg and not any(one.leg_played for one in billings)
    return named._replace(leg="first") if named.name and first else named


def managers(billings: Sequence[Billing]) -> frozenset[tuple[str, Side]]:
    return frozenset(manager for billing in billings for manager in billing.managers)
