"""What a player did to give away a penalty or earn a card."""

import re

from core.report.plan.points import Point
from core.report.wording.marks import player
from core.report.wording.voice import Told, Voice
from core.tracking.happenings import Offence
from core.tracking.timeline import REVIEW_MINUTES

# The frame tells it.
_THE_AWARD = re.compile(
    r" by the referee|,? (?:and|but) the referee .*|,? and (?:was penalised|awarded an? [\w ]*penalty).*"
)
_AN_EPITHET = re.compile(r"\bthe [A-Z]\w+ (?:man|player)\b")  # of someone whom the report has not named
_THE_PENALTY = re.compile(r"\b(?:the|a|(his|her)) penalty\b(?! (?:area|box|spot|kick))")
_PENALISED = re.compile(r"\ue002 was penalised (?:by the referee )?for (.+)")


def offence_clause(voice: Voice, point: Point) -> Told | None:
    """`Blind tripped Reus`. None if the commentary does not say."""
    told = _offence(voice, point)
    if told and voice.story.state.ruling(point.events[0]).reviewed and not re.search(r"\bVAR\b|review|,", told.text):
        key = "penalised_on_review" if _PENALISED.search(told.text) else "reviewed"
        return told._replace(text=voice.phrases.must_say(f"incidents.offence.{key}", offence=told.text))
    return told


def _offence(voice: Voice, point: Point) -> Told | None:
    if not (offence := point.offence):
        return None
    if (rewrite := without_the_award(voice.rewrite(offence, point))) and not _AN_EPITHET.search(rewrite):
        return Told(_without_its_cause(rewrite, offence), rewritten=True)
    facts = _facts(voice, offence)
    keys = [f"incidents.offence.{offence.kind}.{known}" for known in ("full", "least")]
    text = voice.phrases.say(*keys, "incidents.offence.foul.full" if offence.victim else "incidents.none", **facts)
    return Told(text) if text else None


def _without_its_cause(rewrite: str, offence: Offence) -> str:
    """The clause follows "after", so it does without an "after" of its own if the foul is whole before that."""
    foul = rewrite.partition(" after ")[0].removesuffix(",")
    whole = all(name and f"{player(name)}" in foul for name in (offence.offender, offence.victim))
    return foul if whole else rewrite


def without_the_award(rewrite: str | None) -> str | None:
    return rewrite and _THE_AWARD.sub("", rewrite)


def as_the_kick(how: str) -> str:
    """For the words after those that have awarded the penalty."""
    return _THE_PENALTY.sub(lambda found: f"{found[1] or 'the'} spot-kick", how, count=1)


def when_awarded(voice: Voice, point: Point) -> str:
    """A penalty may be taken minutes after it is given."""
    kick, given = point.events[0], point.offence and point.offence.minute
    moved = given and kick.minute and abs(kick.minute.elapsed - given.elapsed) > REVIEW_MINUTES  # by the editor
    when = voice.when(point.offence if point.offence and given and not moved else kick, point.id)
    voice.minute = kick.minute  # the reader counts on from the kick, which is told last
    return when


def charge(voice: Voice, offence: Offence | None, rewrite: str | None = None) -> str | None:
    """`a foul on Reus`, to follow "for"."""
    if not offence:
        return None
    if rewrite:
        found = _PENALISED.search(rewrite) if rewrite.startswith(f"{player(offence.offender)} was") else None
        return found[1] if found else None
    keys = (f"incidents.charge.{offence.kind}.{known}" for known in ("full", "least"))
    return voice.phrases.say(*keys, "incidents.charge.any", **_facts(voice, offence))


def _facts(voice: Voice, offence: Offence) -> dict[str, str]:
    return voice.facts(None, about=offence.id, offender=player(offence.offender), victim=player(offence.victim))


def which_penalty(voice: Voice, point: Point) -> str:
    """`another`, if the side has had one already."""
    story, own = voice.story, point.events[0]
    kicks = [e for e in (*story.state.goals, *story.state.incidents) if e.penalty or e.type == "missed_penalty"]
    earlier = (kick for kick in kicks if kick.team == own.team and not kick.doubts)
    return "another" if any(story.chronology.place(kick) < story.chronology.place(own) for kick in earlier) else "a"
