"""The readings of a match with what is known about them, and the one way an event is made from a reading."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from core.clock import Minute
from core.match import Side
from core.names.linking import Linker
from core.tracking.phases import follow_phases
from core.tracking.reading import Reading
from core.tracking.sides import Identities
from core.tracking.state import Event, EventType, IncidentType

UNSURE = 0.75
_STATED_MINUTE = re.compile(
    r"\b(?:in|on) the (\d{1,3})(?:st|nd|rd|th) minute|\b(?:after|on) (\d{1,3}) minutes(?! of)"
    r"|\([^\W\d][^()\d]{1,40}? (\d{1,3})(?:['’]|\s?mins?)?(?: ?\+ ?(\d{1,2}))?['’]?(?: ?(?:pen|og))?\)",
    re.I,
)
_LATE_NEWS_MINUTES = 12
_PENALTY = re.compile(r"\b(?:penalt(?:y|ies)(?![ -](?:area|box))|(?:pens?|pk|spot)\b|(?:12|twelve) yards|11 met)", re.I)


class Timeline:
    def __init__(self, readings: Sequence[Reading], linker: Linker) -> None:
        self.readings = readings
        self.linker = linker
        self.course = follow_phases(readings)
        self.phases = self.course.phases
        self.identities = Identities(readings, linker)
        self._made: Counter[str] = Counter()

    def minute(self, index: int) -> Minute | None:
        """A minute stated in the prose beats the stamp, unless it is so long ago that it must be a recollection."""
        reading = self.readings[index]
        stamp = reading.comment.minute
        for found in _STATED_MINUTE.finditer(reading.text):
            stated = Minute(int(found[1] or found[2] or found[3]), int(found[4] or 0))
            if stamp is None or -1 <= stamp.elapsed - stated.elapsed <= _LATE_NEWS_MINUTES:
                return stamp if stamp and stamp.elapsed == stated.elapsed else stated
        if stamp is None and self.phases[index] == "half_time" and self.course.clock:
            return Minute(46)
        return stamp

    def speaks_of_penalty(self, index: int) -> bool:
        """A penalty is awarded before it is taken, so this comment or one close by has a word for it."""
        return any(_PENALTY.search(reading.text) for reading in self.readings[max(0, index - 3) : index + 2])

    def event(
        self,
        kind: EventType | IncidentType,
        index: int,
        side: Side,
        player: str | None,
        confidence: float,
        doubts: Sequence[str | None] = (),
        **details: Any,
    ) -> Event:
        comment = self.readings[index].comment
        stem = f"{comment.id}:{kind}"
        self._made[stem] += 1
        reasons = [doubt for doubt in doubts if doubt]
        if confidence < UNSURE and not reasons:
            reasons = ["The commentary can be read in more than one way here."]
        details.setdefault("minute", self.minute(index))
        return Event(
            id=f"{stem}:{self._made[stem]}",
            type=kind,
            team=side,
            player=player,
            comment_id=comment.id,
            confidence=confidence,
            doubts=tuple(reasons),
            phase=self.phases[index],
            **details,
        )
