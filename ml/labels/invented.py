"""Fills the placeholders of the project's invented examples: `{A1}` and `{B1}` are players, `{A}` and `{B}` teams."""

import random
import re
from collections.abc import Sequence

from core.match import Match, Score, TeamSheet
from core.names.linking import Linker, linker_for

_PLACEHOLDER = re.compile(r"\{([ABXSOGKPQ]\d*)\}")
TEAMS = ("Aldwick", "Verano")
SCORES: dict[str, Score] = {"S": (2, 1), "O": (4, 3), "G": (5, 4), "K": (3, 2)}
BARE_LINKER = linker_for(Match("", *TEAMS, ()))
_OTHER_CLUBS = (
    "Arsenal Chelsea Everton Liverpool Burnley Barcelona Sevilla Valencia Juventus Napoli Roma Lyon Marseille Porto "
    "Benfica Ajax Celtic Dortmund Leipzig Wrexham Barnet Yeovil Brazil Norway"
).split()
INVENTED_NAMES = (
    "Quillon Marrable Ibarrola Denholme Fenwicke Okonjo Vasquell Lindqvold Tarrago Hallorby Pemberly Zorrano "
    "Castellin Nwachuk Ravnsborg Eskerdal Gallimor Jurkovik Ulverton Yarwoode Brannick Wexcombe Sandoro "
    "Kittredge"
).split()


class Cast:
    """Names for an example."""

    def __init__(self, people: Sequence[str] = INVENTED_NAMES) -> None:
        slots = [f"{side}{number}" for number in range(1, 9) for side in "ABX"]
        clubs = (*TEAMS, *random.Random(people[0]).sample(_OTHER_CLUBS, 2))
        self.names = dict(zip(slots, people, strict=False)) | dict(zip("ABPQ", clubs, strict=True))
        self.names |= {slot: "{}-{}".format(*score) for slot, score in SCORES.items()}
        home, away = (TeamSheet(tuple(self.names[slot] for slot in slots if slot[0] == side)) for side in "AB")
        self.linker: Linker = linker_for(Match("", *TEAMS, (), home, away))

    def fill(self, template: str) -> str:
        return _PLACEHOLDER.sub(lambda found: self.names[found[1]], template)
