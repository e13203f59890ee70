"""What the commentary says around the play: stakes, form and the run of play, the competition, ground and crowd."""

from collections import defaultdict

from core.reading.annotation import ReadContext
from core.reading.vocabulary import Moment, OccasionKind
from core.tracking.evidence import LIKELY, SURE
from core.tracking.happenings import Context
from core.tracking.timeline import UNSURE, Timeline

_WELCOME = 2  # passages
_OF_OTHER_MATCHES = ("next_fixture", "form")
_STANDINGS = ("stakes", "table", "form")


def context(timeline: Timeline) -> list[Context]:
    found: dict[str, Context] = {}
    sure = timeline.weights.levels.detail
    played = [n for n, phase in enumerate(timeline.phases) if phase != "full_time"]
    whistle = played[-1] if played and timeline.course.final == "full_time" else len(timeline.phases)
    for index, passage in enumerate(timeline.evidence):
        phase = timeline.phases[index]
        for read in passage.annotation.context:
            chance = read.chance * read.topic.chance * passage.here
            # What a result means often has two topics at once, which is no reason to lose it.
            of_two_topics = index >= whistle and read.chance * passage.here > SURE
            if chance <= LIKELY and not of_two_topics or phase == "pre_match" and read.topic.value == "run_of_play":
                continue
            found.setdefault(
                read.sentence,
                Context(
                    id=timeline.new_id(f"context{read.number}", index),
                    comment_id=passage.comment.id,
                    passage=read.passage,
                    minute=passage.comment.minute,
                    phase=phase,
                    confidence=chance,
                    sentence=read.sentence,
                    topic=read.topic.value,
                    side=read.side.if_over(sure),
                    when="before" if phase == "pre_match" else _moment(read, over=index >= whistle),
                    worth=read.worth,
                    even=read.topic.value == "run_of_play" and read.side.value is None and read.side.chance > sure,
                ),
            )
    return list(found.values())


def _moment(read: ReadContext, over: bool) -> Moment:
    """The reader does not know whether the whistle has gone. Until it has there is no result, and afterwards the
    standings allow for the result unless they surely look back.
    """
    if not over:
        return "now" if read.when.value == "after" else read.when.value
    looks_back = read.when.if_over(SURE) == "before" and read.past
    return "after" if read.topic.value in _STANDINGS and not looks_back else read.when.value


def occasion(timeline: Timeline, kind: OccasionKind) -> str | None:
    """The name that is given most, if it is sure and no other rivals it. A shorter form counts for the longer."""
    votes: dict[str, float] = defaultdict(float)
    for index, (passage, phase) in enumerate(zip(timeline.evidence, timeline.phases, strict=True)):
        welcome = index < _WELCOME and phase != "full_time"  # which the reader may take for a fixture to come
        others = (one for one in passage.annotation.context if one.topic.if_over(LIKELY) in _OF_OTHER_MATCHES)
        elsewhere = "" if welcome else " ".join(one.sentence for one in others)
        for told, name in passage.annotation.occasions:
            if told == kind and name.value and name.value not in elsewhere and name.chance * passage.here > UNSURE:
                votes[name.value] += name.chance
    backing = {name: sum(vote for other, vote in votes.items() if other in name or name in other) for name in votes}
    best = max(votes, key=lambda name: (round(backing[name], 6), votes[name]), default=None)
    return best if best and backing[best] > LIKELY * sum(votes.values()) * 1.2 else None


def attendance(timeline: Timeline) -> int | None:
    """The last figure given once play has begun: one before that is a forecast, or another day's."""
    passages = zip(timeline.evidence, timeline.phases, strict=True)
    crowds = [p.annotation.literals.crowd for p, phase in passages if phase != "pre_match" and p.here > LIKELY]
    return next(filter(None, crowds[::-1]), None)
