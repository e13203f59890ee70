"""The round of a match and its managers, from what its passages state."""

from collections.abc import Sequence

from core.match import Side
from core.reading.billing import Billing, Round

_WELCOME, _FAREWELL = 2, 3  # passages


def round_of(billings: Sequence[Billing], tie_left_open: bool) -> Round:
    """From the sentence that welcomes the reader to this match. Later ones speak of other rounds too.

    It was a first leg if the last word is of a second, and nothing has been said of a first.
    """
    welcome = next((one.round for one in billings[:_WELCOME] if one.round is not None), Round())
    farewell = billings[-_FAREWELL:]
    foreseen = any(one.leg_to_come for one in farewell) and not any(one.tie_decided for one in farewell)
    first = tie_left_open and foreseen and not any(one.leg_played for one in billings)
    return welcome._replace(leg="first") if welcome.name and not welcome.leg and first else welcome


def managers(billings: Sequence[Billing]) -> frozenset[tuple[str, Side]]:
    return frozenset(manager for billing in billings for manager in billing.managers)
