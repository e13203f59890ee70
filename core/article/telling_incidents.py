"""Tells a dismissal, a missed penalty or a disallowed goal."""

import re

from core.article.phrasing import capitalised, number, possessive
from core.article.voice import Voice, can_follow_when, phrase
from core.tracking.state import Event

_DISMISSED = re.compile(r"sent off|\bred\b|second (?:yellow|book)|dismiss|marching")
_RULED_OUT = re.compile(r"ruled|disallow|offside|flag|chalk|overturn")


def tell_incident(voice: Voice, event: Event, when: str, how: str | None, joined: bool | None) -> list[str]:
    """One sentence, or what happened and then how. `joined` forces the choice."""
    voice.last = None
    if not how:
        return [f"{_what(voice, event, when)}."]
    if joined or joined is None and can_follow_when(how):
        return [_with_how(voice, event, when, how)]
    if event.type == "red_card" and not event.off_pitch and _DISMISSED.search(how):
        return [f"{_reduced(voice, event, when)}.", capitalised(voice.clause(how))]
    if event.type == "disallowed_goal" and not event.overturned and _RULED_OUT.search(how):
        netted = phrase(voice.namer.team(event.scoring_side), "thought they had scored", when)
        return [f"{netted}.", capitalised(voice.clause(how))]
    return [f"{_what(voice, event, when)}.", capitalised(voice.continued(how, event))]


def _reduced(voice: Voice, event: Event, when: str) -> str:
    left = f"{number(voice.story.players_left(event.team, event))} {'men' if voice.namer.he == 'he' else 'players'}"
    return phrase(voice.namer.team(event.team), f"were reduced to {left}", when)


def _what(voice: Voice, event: Event, when: str) -> str:
    team = voice.namer.team(event.scoring_side)
    who = None
    if event.player and not event.own_goal:
        who = phrase(possessive(team) * (not voice.namer.knows(event.player)), voice.namer.player(event.player))
    if event.type == "missed_penalty":
        return phrase(who or team, "failed to score from the penalty spot", when)
    if event.type == "disallowed_goal":
        return phrase(who or team, "had a goal overturned" if event.overturned else "had a goal ruled out", when)
    card = "was sent off for a second booking" if event.second_yellow else "was sent off"
    return phrase(who or f"One of {possessive(team)} players", card, when)


def _with_how(voice: Voice, event: Event, when: str, how: str) -> str:
    if event.type == "red_card" and (event.off_pitch or not _DISMISSED.search(how)):
        link = "when" if "after" in f"{when} {how}".split() else "after"
        return f"{_what(voice, event, when)} {link} {voice.continued(how, event)}"
    if event.type == "red_card":
        return phrase(_reduced(voice, event, when), "when", voice.clause(how))
    team = voice.namer.team(event.scoring_side)
    if event.type == "missed_penalty" and re.search(r"penalty|spot", how):
        return phrase(team, "missed a chance to score", when, "when", voice.clause(how))
    if event.type == "missed_penalty":
        return phrase(team, "failed to score from the penalty spot", when, "when", voice.clause(how))
    told = phrase(team, "had the ball in the net", when, "when", voice.clause(how))
    if _RULED_OUT.search(how) and not event.overturned:
        return told
    outcome = "overturned" if event.overturned else "ruled out"
    return f"{told} The goal was {outcome}." if " but " in how else f"{told[:-1]}, but the goal was {outcome}."
