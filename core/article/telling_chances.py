"""Tells a moment that changed nothing, with its side and its time."""

import re

from core.article.phrasing import capitalised, possessive
from core.article.rewriting import Wording
from core.article.voice import Voice, can_follow_when, phrase
from core.match import Side, opponent
from core.text import word_count

_LONGEST_CLAUSE = 24
_HAS_A_TIME = re.compile(
    r"\bminutes?\b|\bhalf-time|(?<!on )\bthe break\b|\bearly\b|stoppage|\bseconds\b|"
    r"\blate (?:on|chance|header|shot|effort)\b"
)

_CLOSE = re.compile(
    r"\b(?:(?:hit|struck|against|off|clipped|rattled) the (?:\w+ )?(?:post|bar|crossbar|upright|woodwork|line)|"
    r"(?:just|narrowly|inches) (?:wide|over))\b"
)
_AIMS = {  # by the side's lead; None before the first goal
    None: ("open the scoring", "opening the scoring"),
    -2: ("pull one back", "pulling one back"),
    -1: ("equalise", "an equaliser"),
    0: ("take the lead", "taking the lead"),
    1: ("double their lead", "doubling their lead"),
    2: ("extend their lead", "another goal"),
}


def tell_chance(voice: Voice, place: str, when: str, wording: Wording) -> str:
    text, side, last = voice.varied(place, wording.text), wording.attacker, voice.last
    text = re.sub(r"^The (?=free.kick|set.piece|corner|cross\b)", "A ", text)  # the report has not told of its award
    when = "" if _HAS_A_TIME.search(text) else when
    voice.last = ("chance", side) if side else None
    needs_side = not voice.namer.names_a_side(text)
    can_frame = needs_side and can_follow_when(text) and word_count(text) <= _LONGEST_CLAUSE
    if side and can_frame and (not last or last[1] != side or not voice.variety.roll(place, 3)):
        frame = voice.variety.pick(place, _frames(voice, side, last, text), team=voice.namer.team(side))
        return phrase(frame, when, "when", voice.clause(text))
    body = _with_side(voice, text) if needs_side and not (last and last[1] == side) else voice.clause(text)
    if not when:
        linked = last and side and last == ("chance", opponent(side)) and voice.variety.roll(place, 2)
        return f"At the other end, {body}" if linked else capitalised(body)
    if re.search(r",|\b(?:but|after|before|when|as)\b|\. ", body):
        return f"{capitalised(when)}, {body}"
    return f"{capitalised(body[:-1])} {when}."


def _frames(voice: Voice, side: Side, last: tuple[str, Side] | None, text: str) -> list[str]:
    """Ways to say whose chance it was, and what a goal would have done."""
    sides = [goal.side for goal in voice.story.goals[: voice.goals_told]]
    ours, theirs = sides.count(side), sides.count(opponent(side))
    aim, aiming = _AIMS[max(-2, min(2, ours - theirs)) if sides else None]
    if _CLOSE.search(text):
        return [f"{{team}} came close to {aiming}", "{team} went close", f"{{team}} were close to {aiming}"]
    if last == ("goal", opponent(side)):
        return ["{team} tried to respond", f"{{team}} had a chance to {aim}"]
    if last == ("chance", side):
        return ["{team} threatened again", "{team} had another chance", "{team} tried again"]
    return [f"{{team}} had a chance to {aim}", "{team} had a sight of goal", "{team} threatened"]


def _with_side(voice: Voice, text: str) -> str:
    """`Aldwick's Sam Quill shot wide`, the first time that he opens a sentence."""
    first = next(iter(voice.namer.people(text)), None)
    if not first or first.start or len(first.players) != 1 or voice.namer.knows(first.players[0].name):
        return voice.clause(text)
    team = voice.namer.team(first.players[0].side)
    if text[first.end : first.end + 1] == " ":
        return f"{possessive(team)} {voice.namer.render(text)}"
    return f"for {team}, {voice.namer.render(text)}"
