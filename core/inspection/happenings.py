"""Every play, offence, injury and piece of context: what was read, how it was worded, and what became of it."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from core.inspection.plan import planned_points
from core.inspection.reranking import why_not
from core.inspection.workings import InspectedMatch
from core.report.article import Sentence
from core.report.material import Rewrite
from core.report.plan.ranking import weight
from core.tracking.happenings import Context, Happening, Injury, Offence, Play

_NOT_READINGS = {field.name for field in fields(Happening)} | {"sentence", "manner", "event_id", "event_ids"}


class Fate(NamedTuple):
    name: str
    reason: str


IN_THE_REPORT = ("Told", "Picked")
WAITING = Fate("Waiting", "The models have not reached it yet.")


@dataclass(frozen=True)
class HappeningRow:
    happening: Happening
    weight: float
    rewrites: tuple[Rewrite, ...]  # as they were checked
    sentences: list[Sentence]  # of the article
    fate: Fate

    @property
    def kind(self) -> str:
        return type(self.happening).__name__

    @property
    def fields(self) -> list[tuple[str, str]]:
        """Those that the readers were sure of."""
        read = ((field.name, getattr(self.happening, field.name)) for field in fields(self.happening))
        return [
            (
                name.replace("_", " "),
                f"{value:.1f}" if isinstance(value, float) else "yes" if value is True else str(value),
            )
            for name, value in read
            if name not in _NOT_READINGS and value is not None and value is not False
        ]


def summary(happening: Happening) -> str:
    parts: tuple[str | None, ...] = ()
    match happening:
        case Play():
            parts = (happening.shooter, happening.shot, happening.outcome)
        case Offence():
            parts = (happening.offender, happening.kind, happening.sanction)
        case Injury():
            parts = (happening.player, "cannot go on" if happening.out else "hurt")
        case Context():
            return f"{happening.topic.replace('_', ' ')}: {happening.sentence}"
    return ", ".join(filter(None, parts)).replace("_", " ")


def happening_rows(workings: InspectedMatch) -> list[HappeningRow]:
    """In the order of the comments."""
    material = workings.material
    index = {comment.id: number for number, comment in enumerate(material.match.comments)}
    told: dict[str, list[Sentence]] = {}
    for planned in planned_points(workings.plan, workings.article):
        for happening in planned.point.happenings:
            told.setdefault(happening.id, []).extend(planned.sentences)
    return [
        HappeningRow(
            one,
            weight(one, material.importance),
            material.rewrites.get(one.id, ()),
            told.get(one.id, []),
            _fate(workings, one, told.get(one.id, [])),
        )
        for one in sorted(workings.happenings, key=lambda one: index.get(one.comment_id or "", len(index)))
    ]


def _fate(workings: InspectedMatch, happening: Happening, sentences: list[Sentence]) -> Fate:
    competed = any(standing.candidate.id == happening.id for standing in workings.steps[0].standings)
    picked = any(step.picked and step.picked.candidate.id == happening.id for step in workings.steps)
    if sentences:
        if picked:
            return Fate("Picked", why_not(workings, happening.id))
        return Fate("Told", "The plan holds a place for it, so it did not have to compete.")
    if picked:
        return Fate("Left out", "The reranker picked it, but there was no safe way to word it there.")
    if competed:
        return Fate("Not picked", why_not(workings, happening.id))
    if reason := workings.plan.left_out.get(happening.id):
        return Fate("Left out", reason)
    if not workings.complete:
        return WAITING
    return Fate("No room", "What must be told fills the word budget, so it was not offered to the reranker.")
