"""What the sentences of an article share as it is written: names given, wordings used, the time last told."""

import re
from copy import copy, deepcopy
from dataclasses import dataclass

from core.article.naming import Namer
from core.article.phrasing import Variety
from core.article.story import Story
from core.article.timing import Timekeeper
from core.match import Side
from core.text import fold, ordinary_words
from core.tracking.state import Event

_CREDIT = " after a pass from "
_CREDITS = (_CREDIT, " after being set up by ", " from a pass by ", " after being found by ", " following a ball from ")


@dataclass
class Voice:
    story: Story
    namer: Namer
    variety: Variety
    clock: Timekeeper
    goals_told: int = 0
    last: tuple[str, Side] | None = None  # "goal" or "chance", and whose it was

    def fork(self) -> "Voice":
        """For trying another wording without its being remembered."""
        return Voice(
            self.story, self.namer.fork(), deepcopy(self.variety), copy(self.clock), self.goals_told, self.last
        )

    def varied(self, place: str, how: str) -> str:
        """A data feed's lines all credit the provider in the same words."""
        credited = re.search(rf"{_CREDIT}(?:[^\sa-z]\S* )*[^\sa-z]\S*$", how)
        return how.replace(_CREDIT, self.variety.pick(place, _CREDITS), 1) if credited else how

    def opens_on(self, how: str, event: Event) -> int:
        """Where the event's player ends, if the wording begins with him; otherwise 0."""
        first = next(iter(self.namer.people(how)), None)
        return first.end if first and first.start == 0 and event.player in {p.name for p in first.players} else 0

    def continued(self, how: str, event: Event) -> str:
        """The words before have just named the player, so a wording that opens on him goes on with a pronoun."""
        if end := self.opens_on(how, event):
            if owned := re.match(r"'s? ", how[end:]):
                return f"{self.namer.his} {self.namer.render(how[end + owned.end() :])}"
            if re.match(r" (?!and\b)", how[end:]):
                return f"{self.namer.he}{self.namer.render(how[end:])}"
        return self.clause(how)

    def clause(self, how: str) -> str:
        """A wording fit to stand in the middle of a sentence."""
        opener = how.split()[0]
        plain = fold(opener) in ordinary_words() and not self.namer.opens_on_a_name(how)
        rendered = self.namer.render(how)
        return rendered[0].lower() + rendered[1:] if plain else rendered


def can_follow_when(how: str) -> bool:
    return not re.search(r"\b[Ww]hen\b|^(?:After|As|With|Following)\b|\. ", how)


def phrase(*parts: str) -> str:
    return " ".join(part for part in parts if part)
