"""Tells dismissals, missed penalties, goals ruled out, appeals, bookings and injuries."""

import re

from core.match import SIDES, opponent
from core.reading.decisions import GROUNDS
from core.report.plan.extras import at_the_break, goal_behind, keeps_goal
from core.report.plan.points import Point
from core.report.plan.story import ScoredGoal, lead_of
from core.report.wording.english import listed, ordinal, spelt
from core.report.wording.marks import END, PLAYER, club, player
from core.report.wording.offences import (
    as_the_kick,
    charge,
    offence_clause,
    when_awarded,
    which_penalty,
    without_the_award,
)
from core.report.wording.plays import plain_play
from core.report.wording.voice import Told, Voice, can_follow

_ROOM_FOR_A_BOOKING = 300  # words
_LEFT_THE_PITCH = re.compile(r"replaced|\boff\b|continue|stretcher")
_THE_CARD = re.compile(r"\b(?:cards?|yellow|booked|booking|sent off|dismissed|penalised for it)\b")
_SAYS_WHY = re.compile(r" after | with an? ")
_RULED_OUT = re.compile(r"ruled|disallow|offside(?! trap)|(?<!corner )flag|chalk|overturn")
_RULED_OUT_AT_ONCE = re.compile(
    rf"{PLAYER}[^{END}]*{END}(?:'s (?:\w+ ){{1,2}}was| had [\w ]+) (?:ruled out|disallowed)"
)
_ONLY_SCORED = re.compile(f"{PLAYER}[^{END}]*{END} scored,? but")


def tell_dismissal(voice: Voice, point: Point) -> list[Told]:
    *told, last = _dismissal(voice, point)
    with_a_penalty = point.offence and point.offence.sanction == "penalty_red" and point.detail != "bare"
    if with_a_penalty and "penalty" not in last.text:
        facts = voice.facts(point.events[0].team, told=last.text)
        last = last._replace(text=voice.phrases.must_say("incidents.dismissal.and_a_penalty", **facts))
    roomy = point.detail == "full" and voice.settings.words >= _ROOM_FOR_A_BOOKING
    if not (roomy and (reason := charge(voice, point.booked_for))):
        return [*told, last]
    facts = voice.facts(None, player=player(point.events[0].player), reason=reason)
    return [*told, last, Told(voice.phrases.must_say("incidents.dismissal.booked_before", **facts), part="booking")]


def _dismissal(voice: Voice, point: Point) -> list[Told]:
    event, say = point.events[0], voice.phrases.must_say
    reds = voice.story.dismissals(event.team)
    when = say("time.after_the_whistle") if event.phase == "full_time" else voice.when(event, point.id)
    facts = voice.facts(
        event.team, about=point.id, player=player(event.player), when=when,
        left=spelt(10 - reds.index(event)) if event in reds else None, known=voice.namer.knows(event.player),
    )  # fmt: skip
    place = voice.story.chronology.place
    theirs = [red for red in voice.story.dismissals(opponent(event.team)) if place(red) < place(event)]
    facts["also"] = "also" * (event in reds and len(theirs) == reds.index(event) + 1)
    booked = any(card.type == "yellow_card" and card.player == event.player for card in voice.story.state.events)
    second_yellow = event.second_yellow and (booked or not event.doubts)  # "sent off" is true of either kind
    facts["sent_off"] = say("incidents.second_yellow" if second_yellow else "incidents.red", about=point.id)
    rewrite = without_the_award(voice.rewrite(point.offence, point))
    if rewrite and (_THE_CARD.search(rewrite) or rewrite.endswith(" an offence")):  # it would add nothing
        rewrite = None
    reason = charge(voice, point.offence, rewrite) if point.detail != "bare" else None
    if event.second_yellow and not rewrite and point.offence and point.offence.kind in ("violent", "last_man"):
        reason = None  # those earn a straight red card, so one of the two is misread
    keys = [f"incidents.dismissal.{key}" for key in ("reduced", "named", "unnamed", "off_pitch")]
    if reason or not rewrite:
        after = "following" if when.startswith("after") else "after"
        reason = f"{after if second_yellow and ' for ' in facts['sent_off'] else 'for'} {reason}" if reason else ""
        return [Told(say(*keys[point.detail == "bare" :], **facts, reason=reason), bool(rewrite))]
    continued = voice.by_pronoun(rewrite, event.player)
    follows = continued and can_follow(continued) and " after " not in continued
    if follows and (text := voice.phrases.say("incidents.dismissal.with_offence", **facts, offence=continued)):
        return [Told(text, True)]
    return [Told(say(*keys, **facts, reason="")), Told(continued or rewrite, True, "offence")]


def tell_staff_dismissal(voice: Voice, point: Point) -> list[Told]:
    card = point.events[0]
    follows = voice.last and voice.last.role == "dismissal" and voice.last.place == point.place
    facts = voice.facts(
        None if card.doubts else card.team, name=player(card.player), also="also" if follows else "",
        when="" if follows else voice.in_passing(card, point.id) or voice.roughly(card, point.id),
    )  # fmt: skip
    return [Told(voice.phrases.must_say("incidents.staff.full", "incidents.staff.least", **facts))]


def tell_missed_penalty(voice: Voice, point: Point) -> list[Told]:
    event, play, say = point.events[0], next(iter(point.plays), None), voice.phrases.must_say
    facts = voice.facts(event.team, about=point.id, taker=player(event.player), when=when_awarded(voice, point))
    facts["a"] = which_penalty(voice, point)
    if point.detail == "bare":
        return [Told(say("incidents.penalty.missed_by", "incidents.penalty.missed", **facts))]
    rewrite = voice.rewrite(play, point)
    # `missed` also stands for an outcome that was not read, and the kick may have been saved.
    how = rewrite or (plain_play(voice, play) if play and play.shot == "penalty" and play.outcome != "missed" else None)
    offence = offence_clause(voice, point)
    if not how and not offence:
        return [Told(say("incidents.penalty.missed_by", "incidents.penalty.missed", **facts))]
    how = as_the_kick(how or say("incidents.penalty.not_taken_by", "incidents.penalty.not_taken", **facts))
    if offence and can_follow(offence.text):
        award = [Told(say("incidents.penalty.won", **facts, offence=offence.text), offence.rewritten)]
    else:
        award = [
            Told(say("incidents.penalty.awarded", **facts)),
            *([offence._replace(part="offence")] if offence else []),
        ]
    if (
        len(award) == 1
        and " but " not in how
        and "," not in award[0].text
        and len(f"{award[0].text} {how}".split()) < 34
    ):
        return [Told(f"{award[0].text}, but {how}", bool(rewrite) or award[0].rewritten)]
    return [*award, Told(how, bool(rewrite), "how")]


def tell_ruled_out(voice: Voice, point: Point) -> list[Told]:
    event, play, say = point.events[0], next(iter(point.plays), None), voice.phrases.must_say
    ruling = voice.story.state.ruling(event)
    score_is_sure = not any(goal.doubts for goal in voice.story.state.goals[: sum(voice.score)])
    facts = voice.facts(
        event.scoring_side, about=point.id, when=voice.when(event, point.id),
        scorer=None if event.own_goal else player(event.player),
        lead=lead_of(event.scoring_side, voice.score) if score_is_sure else 0,
        why=voice.phrases.say("incidents.ruled_out.why", reason=ruling.ground, reviewed=ruling.reviewed) or "",
        in_tie=bool(voice.story.state.aggregate), known=event.player in voice.shooters,
    )  # fmt: skip
    rewrite = voice.rewrite(play, point)
    rewrite = None if _ONLY_SCORED.match(rewrite or "") else rewrite
    how = rewrite or (plain_play(voice, play) if play and point.detail != "bare" else None)
    if not how:
        return [Told(say("incidents.ruled_out.by", "incidents.ruled_out.unnamed", **facts))]
    denied = [e for e in voice.story.state.incidents if e.type == event.type and e.scoring_side == event.scoring_side]
    denied = [one for one in denied if one is event or not one.doubts]
    if (earlier := denied.index(event)) and " but " not in how and not _RULED_OUT.search(how):
        nth = ordinal(earlier + 1, voice.settings.style)
        return [Told(say("incidents.ruled_out.again", **facts, how=how, nth=nth), bool(rewrite))]
    if not _RULED_OUT.search(how):
        how = say("incidents.ruled_out.ending", **facts, how=how, turned=" but " in how)
    elif how.endswith(("ruled out", "disallowed")) and not any(ground.search(how) for ground in GROUNDS.values()):
        how = f"{how} {facts['why']}"
    if "had the ball in the net" in how or _RULED_OUT_AT_ONCE.match(how):
        return [Told(say("incidents.timed", **facts, how=how), bool(rewrite))]
    if can_follow(how):
        return [Told(say("incidents.ruled_out.with_how", **facts, how=how), bool(rewrite))]
    return [Told(say("incidents.ruled_out.unnamed", **facts)), Told(how, bool(rewrite), "how")]


def tell_claim(voice: Voice, point: Point) -> list[Told]:
    offence = point.offence
    assert offence
    facts = voice.facts(point.side, about=point.id, when=voice.roughly(offence, point.id))
    if not (rewrite := voice.rewrite(offence, point)):
        facts |= {"victim": player(offence.victim), "offender": player(offence.offender)}
        kind = "handball" if offence.kind == "handball" else "foul"
        return [Told(voice.phrases.must_say(f"incidents.claim.{kind}", "incidents.claim.least", **facts))]
    framed = can_follow(rewrite) and not re.search("penalty|appeal|claim", rewrite)
    keys = ["incidents.claim.framed"] * framed + ["incidents.timed"]
    return [Told(voice.phrases.must_say(*keys, **facts, how=rewrite), True)]


def tell_booking(voice: Voice, point: Point) -> list[Told]:
    offence = point.offence
    assert offence
    facts = voice.facts(None, player=player(offence.offender), when=voice.when(offence, point.id))
    return [Told(voice.phrases.must_say("incidents.booking", **facts, reason=charge(voice, offence)))]


def tell_bookings(voice: Voice, point: Point) -> list[Told]:
    booked = {side: [f"{player(card.player)}" for card in point.events if card.team == side] for side in SIDES}
    side = max(SIDES, key=lambda side: len(booked[side]))
    facts = voice.facts(side, ours=listed(booked[side]), theirs=listed(booked[opponent(side)]) or None)
    keys = ("incidents.bookings.both", "incidents.bookings.one")
    return [Told(voice.phrases.must_say(*keys, **facts))]


def tell_changes(voice: Voice, point: Point) -> list[Told]:
    first, side = point.events[0], point.events[0].team
    voice.minute = None  # a goal is not timed from a substitution, nor the other way round
    timed = voice.when if first.minute else voice.roughly
    when = voice.phrases.must_say("time.interval") if at_the_break(first) else timed(first, point.id)
    voice.minute = None
    voice.stretch = ("second_half", "middle") if at_the_break(first) else voice.stretch
    off, behind = [change.player_off for change in point.events], goal_behind(first, voice.story)
    facts = voice.facts(
        side, about=point.id, when=when, on=listed([f"{player(change.player)}" for change in point.events]),
        off=listed([f"{player(name)}" for name in off]) if all(off) and len(off) < 3 else None,
        score=behind and voice.scoreline(behind.score),
    )  # fmt: skip
    keys = (f"incidents.changes.{key}" for key in (*_occasion_of_a_change(voice, point, behind), "full", "least"))
    return [Told(voice.phrases.must_say(*keys, **facts))]


def _occasion_of_a_change(voice: Voice, point: Point, goal: ScoredGoal | None) -> list[str]:
    first = point.events[0]
    if len(point.events) == 1 and keeps_goal(first.player_off, voice.material):
        return ["in_goal"]
    if not goal:
        return []
    just_told = voice.last and goal.event in voice.last.events and goal.side != first.team
    return ["in_response" if just_told and voice.story.chronology.soon_after(goal.event, first) else "trailing"]


def tell_injury(voice: Voice, point: Point) -> list[Told]:
    injury, say = point.injury, voice.phrases.must_say
    assert injury
    change = next((event for event in voice.story.state.events if event.player_off == injury.player), None)
    rewrite = None if change and change.corrected else voice.rewrite(injury, point)
    if rewrite and not (can_follow(rewrite) and _LEFT_THE_PITCH.search(rewrite) and _SAYS_WHY.search(rewrite)):
        rewrite = None
    if change and at_the_break(change) and injury.out:
        when, rewrite = say("time.interval"), None
    else:  # he may leave the pitch minutes before he is replaced
        when = voice.roughly(injury, point.id) or voice.in_passing(injury if rewrite else change or injury, point.id)
    facts = voice.facts(
        injury.team, injury.player, about=point.id, player=player(injury.player), when=when,
        replacement=change and player(change.player),
    )  # fmt: skip
    if not injury.out:
        return [Told(say("incidents.injury.treated", **facts))]
    if rewrite:
        named = injury.team and club(injury.team) in rewrite
        return [Told(say(*["incidents.injury.framed"] * (not named), "incidents.timed", **facts, how=rewrite), True)]
    return [Told(say("incidents.injury.replaced", "incidents.injury.out", "incidents.injury.least", **facts))]
