"""Why an option might mislead the reader, even if the editor has asked for it."""

import re

from core.report.material import Material
from core.report.plan.clubs import sides_named
from core.report.plan.context import misleading
from core.report.plan.extras import keeps_goal
from core.report.plan.options import Option
from core.report.plan.ranking import may_be_told
from core.report.plan.spells import borne_out
from core.report.plan.story import Story
from core.tracking.happenings import Context

_BOTH_SIDES = re.compile(r"\b(?:[Bb]oth|[Nn]either|[Tt]he two|between the) (?:sides?|teams?|clubs?)\b")


def untellable(option: Option, material: Material, story: Story) -> str | None:
    point = option.point
    if any(one.phase in ("pre_match", "shootout") for one in point.happenings if not isinstance(one, Context)):
        return "It did not happen in play."
    if point.plays and point.plays[0].phase in ("half_time", "full_time"):
        return "It may be an earlier attempt, told again."
    if point.plays and point.plays[0].outcome in ("goal", "own_goal", "disallowed"):
        return "The state does not have this goal."
    if point.plays and not point.side and (material.linker.players or not point.plays[0].shooter):
        return "It is not known whose attempt it was."
    if point.plays and not option.rewrite and keeps_goal(point.plays[0].shooter, material):
        return "A goalkeeper is likelier to have stopped it."
    if point.role == "claim" and not (option.rewrite or point.side):
        return "It is not known whose appeal it was."
    # A rewrite does not vouch for what happened, since the rewriter is told what the reader made of it.
    if not point.context and not all(may_be_told(one, bool(option.rewrite)) for one in point.happenings):
        return "The reader is not sure of it."
    if point.role == "booking" and not (point.offence and point.offence.offender):
        return "It is not known who was booked."
    if not (context := point.context):
        return None
    if context.doubts:
        return context.doubts[0]
    if context.topic == "quote":
        return "Quotes are offered to the editor."
    if not option.rewrite:
        of_a_half = point.role == "judgement" and (point.period == "first_half" or not point.verdict)
        return None if of_a_half and borne_out(point, story) else "It has no checked wording."
    named = sides_named(option.rewrite.text, material)
    of_both = _BOTH_SIDES.search(option.rewrite.text) or context.even and point.verdict
    if not (named or point.events or of_both):
        return "It does not say which club it is about."
    said_early = context.topic == "next_fixture" and context.phase != "full_time" and not story.state.unplayed
    if said_early and (len(named) > 1 or not _names_a_stranger(option.rewrite.text, material)):
        return "It may be about this match."
    return misleading(context, option.rewrite.text, story)


def _names_a_stranger(text: str, material: Material) -> bool:
    return any(mention.kind == "stranger" for mention in material.linker.mentions(text))
