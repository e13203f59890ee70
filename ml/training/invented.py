"""Fills the placeholders of the project's invented examples: `{A1}` and `{B1}` are players, `{A}` and `{B}` teams."""

import re
from collections.abc import Sequence

from core.match import Match, TeamSheet
from core.names.linking import Linker, linker_for

PLACEHOLDER = re.compile(r"\{([ABXSO]\d*)\}")
INVENTED_NAMES = (
    "Quillon Marrable Ibarrola Denholme Fenwicke Okonjo Vasquell Lindqvold Tarrago Hallorby Pemberly Zorrano "
    "Castellin Nwachuk Ravnsborg Eskerdal Gallimor Jurkovik Ulverton Yarwoode Brannick Wexcombe Sandoro "
    "Kittredge"
).split()


class Cast:
    """Names for one example. Players in `unlisted` are left off the team sheets."""

    def __init__(self, people: Sequence[str] = INVENTED_NAMES, unlisted: Sequence[str] = ()) -> None:
        slots = [f"{side}{number}" for number in range(1, 9) for side in "ABX"]
        self.names = dict(zip(slots, people, strict=False)) | {"A": "Aldwick", "B": "Verano", "S": "2-1", "O": "4-3"}
        listed = [slot for slot in slots if slot not in unlisted]
        home, away = (TeamSheet(tuple(self.names[slot] for slot in listed if slot[0] == side)) for side in "AB")
        self.linker: Linker = linker_for(Match("", "Aldwick", "Verano", (), home, away))

    def fill(self, template: str) -> str:
        return PLACEHOLDER.sub(lambda found: self.names[found[1]], template)
