"""Gold events beside predicted ones, comment by comment, and what the tracker saw and said."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from core.inspection.workings import InspectedMatch
from core.match import SIDES, Comment, Match, Score
from core.names.linking import linker_for
from core.names.mentions import Mention
from core.reading.prompts import make_prompt
from core.reading.vocabulary import PERSON_ROLES
from core.reference import GoldEvent
from core.tracking.evidence import weigh
from core.tracking.official import compare
from core.tracking.state import Event, State
from core.tracking.weights import weights_in_use


@dataclass
class GoldRow:
    comment: Comment
    gold: list[GoldEvent] = field(default_factory=list)
    predicted: list[Event] = field(default_factory=list)
    missed: bool = False
    extra: bool = False

    @property
    def verdict(self) -> str:
        if self.missed or self.extra:
            return "Wrong" if self.missed and self.extra else "Missed" if self.missed else "Not in gold"
        if not self.gold and any(event.second_yellow for event in self.predicted):
            return "Unscored"
        return "Right" if self.gold or self.predicted else ""


class Belief(NamedTuple):
    about: str
    claim: str
    probability: float  # pooled, if both readers judge the claim
    tracker: float | None = None
    reader: float | None = None


def gold_rows(match: Match, state: State, gold: Sequence[GoldEvent], players: bool = True) -> list[GoldRow]:
    """One a comment. Events pair up over the whole match, as in event F1. Without `players`, names do not count."""
    rows = [GoldRow(comment) for comment in match.comments]
    if not rows:
        return rows
    index = {comment.id: number for number, comment in enumerate(match.comments)}

    def row_of(event: Event | GoldEvent, partner: Event | None = None) -> GoldRow:
        known = (index[one.comment_id] for one in (event, partner) if one and one.comment_id in index)
        due = (n for n, c in enumerate(match.comments) if c.minute and event.minute and c.minute >= event.minute)
        return rows[next(known, next(due, -1))]

    scored = [event for event in gold if event.type != "missed_penalty"]
    found = compare(
        state.events,
        scored if players else [replace(e, player="", player_off=None) for e in scored],
        None,
        linker_for(match),
    )
    for event, official in found.agreed:
        row_of(event).predicted.append(event)
        row_of(official, event).gold.append(official)
    for event in found.only_tracked:
        row_of(event).predicted.append(event)
        row_of(event).extra |= not event.second_yellow  # some sources give those no label
    for official in found.only_official:
        row_of(official).gold.append(official)
        row_of(official).missed = True
    return rows


def next_error(rows: Sequence[GoldRow], after: int) -> int | None:
    """Goes round to the first after the last."""
    errors = [number for number, row in enumerate(rows) if row.missed or row.extra]
    return next((number for number in errors if number > after), errors[0] if errors else None)


def scores_after(rows: Sequence[GoldRow], index: int) -> tuple[Score, Score]:
    """By the gold goals, and by the predicted ones."""

    def score(events: Sequence[Event | GoldEvent]) -> Score:
        sides = [SIDES.index(event.team) ^ event.own_goal for event in events if event.type == "goal"]
        return sides.count(0), sides.count(1)

    seen = rows[: index + 1]
    return score([e for row in seen for e in row.gold]), score([e for row in seen for e in row.predicted])


def prompts(workings: InspectedMatch, comment_id: str) -> list[tuple[str, str]]:
    """For each passage of the comment, the context and the text that the readers were shown."""
    questions = [
        make_prompt(one.passage, workings.material.linker, one.previous).question
        for one in workings.annotations
        if one.comment.id == comment_id
    ]
    return [(one.text[: one.start].strip(), one.text[one.start :].strip()) for one in questions]


def beliefs(workings: InspectedMatch, comment_id: str) -> list[Belief]:
    """Every probability that the readers gave, the highest first."""
    found, weights, no_benches = [], weights_in_use(), workings.material.linker.lacks_a_bench
    for one in (one for one in workings.annotations if one.comment.id == comment_id):
        evidence = weigh(one, weights.pools, weights.costs.other_clubs, no_benches=no_benches)
        found += [
            Belief("The comment", flag, chance, one.tracker.flags.get(flag), one.reader.flags[flag])
            for flag, chance in evidence.flags.items()
        ]
        named = {named.slot: named.roles for named in (*evidence.people, *evidence.teams)}
        lines = {stated.line: asdict(stated) for stated in evidence.scorelines}
        for number, slot in enumerate(one.slots):
            claims: Sequence[str]
            if not isinstance(slot, Mention):
                about, pooled, claims = (
                    one.passage[slot.start : slot.end],
                    lines[slot],
                    ("current", "aggregate", "tally"),
                )
            elif slot.is_person:
                about, pooled, claims = slot.name, dict(named[number]), PERSON_ROLES
            else:
                about, pooled, claims = workings.match.team(slot.side or "home"), dict(named[number]), ("acts", "ahead")
            tracker, reader = one.tracker.roles[number], one.reader.roles[number]
            found += [Belief(about, claim, pooled[claim], tracker.get(claim), reader[claim]) for claim in claims]
        for attempt in one.attempts:
            outcome, shooter = attempt.outcome, attempt.shooter.name if attempt.shooter else "Somebody"
            found.append(Belief(shooter, f"attempt: {outcome.value}", outcome.chance, None, outcome.chance))
    return sorted(found, key=lambda belief: -belief.probability)
