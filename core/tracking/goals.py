"""Goals, assists, disallowed goals and missed penalties, with their names."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from core.match import SIDES, Side, opponent
from core.names.linking import Mention
from core.tracking.phases import IN_PLAY
from core.tracking.scoring import Goal, Story, claims, support
from core.tracking.sides import Person
from core.tracking.state import Event, IncidentType
from core.tracking.timeline import Timeline

Pitch = list[frozenset[str]]  # who may be playing, at each reading
_NAMED = 0.12
_PRESENT = 0.03  # what it weighs to be the side's only player in the goal's comment, if not as its maker
_ONLY_CANDIDATE = 0.75  # with this share of the weight, a faint scorer is named too, and flagged
_RECREDIT_COMMENTS = 25
_HEADLINE_WORDS = 12
_RUN_UP = re.compile(r"^(?!.*free.kick).*(?:step(?:s|ped) up|the wrong way)", re.I)


def goal_events(timeline: Timeline, stories: list[Story], pitch: Pitch) -> Iterator[Event]:
    goals = stories[0].goals
    for number, goal in enumerate(goals):
        following = (later.told_in[0] for later in goals[number + 1 :] if later.described)
        end = max(goal.told_in[0] + 1, next(following, len(timeline.readings)))
        if goal.cancelled_at is None:
            event = _goal(timeline, goal, end, support(goal, stories), pitch)
            assist, index = _assist(timeline, goal, event, end, pitch)
            told = [*goal.told_in[1:], *_follow_ups(timeline, goal, event, end), *([index] if assist else [])]
            sources = dict.fromkeys(timeline.readings[n].comment.id for n in sorted(told))
            yield replace(event, related=tuple(other for other in sources if other != event.comment_id))
            yield from [assist] if assist else []
        elif goal.described and timeline.readings[goal.cancelled_at].flags["retake"] <= 0.5:
            event = _goal(timeline, goal, goal.cancelled_at, 1 - support(goal, stories), pitch, "disallowed_goal")
            story = timeline.readings[goal.told_in[0] + 1 : goal.cancelled_at + 1]
            related = tuple(reading.comment.id for reading in story if reading.comment.id != event.comment_id)
            yield replace(event, related=related, overturned=True)
    yield from _incidents(timeline, goals, pitch)


def _goal(
    timeline: Timeline, goal: Goal, end: int, belief: float, pitch: Pitch, kind: IncidentType | None = None
) -> Event:
    first = goal.told_in[0]
    if not goal.described:
        doubt = "The score changed, but no comment describes this goal."
        return timeline.event("goal", first, goal.side, None, belief, [doubt], minute=None)
    weights = _scorer_weights(timeline, goal, end, pitch)
    penalty = any(_from_the_spot(timeline, index) for index in goal.told_in)
    (person, own_goal), weight = max(weights.items(), key=lambda item: item[1], default=((None, False), 0.0))
    # A faint own goal is usually just the beaten goalkeeper, unless the words bear it out.
    unlikely = own_goal and not any(timeline.readings[index].speaks_of_own_goal for index in goal.told_in)
    if person is None or weight < _NAMED and (unlikely or weight < _ONLY_CANDIDATE * sum(weights.values())):
        doubts: list[str | None] = ["The commentary does not make clear who scored."]
        return timeline.event(kind or "goal", first, goal.side, None, belief, doubts, penalty=penalty)
    sure = belief * weight / (sum(weights.values()) + 0.05)
    team = opponent(goal.side) if own_goal else goal.side
    absent = person.name not in pitch[first] and not person.doubt
    doubts = [person.doubt, f"{person.name} is not known to have been on the pitch." if absent else None]
    return timeline.event(
        kind or "goal", first, team, person.name, sure, doubts, own_goal=own_goal, penalty=penalty and not own_goal
    )


def _from_the_spot(timeline: Timeline, index: int) -> bool:
    """The award is often in the comment before, which the model has not seen, so a faint reading is enough."""
    reading = timeline.readings[index]
    return timeline.speaks_of_penalty(index) and (reading.flags["penalty"] > 0.2 or bool(_RUN_UP.search(reading.text)))


def _scorer_weights(timeline: Timeline, goal: Goal, end: int, pitch: Pitch) -> dict[tuple[Person | None, bool], float]:
    readings, identities, first = timeline.readings, timeline.identities, goal.told_in[0]
    later = range(first + 1, min(end, first + _RECREDIT_COMMENTS))
    recredits = [
        n
        for n in later
        if readings[n].flags["recredit"] > 0.5
        and any(max(claims(person, goal.side, identities)) > 0.4 for person in readings[n].people)
    ]
    weights: dict[tuple[Person | None, bool], float] = defaultdict(float)
    for index in recredits[-1:] or goal.told_in:
        ours = [named for named in readings[index].people if identities.side_of(named.mention) == goal.side]
        for named in readings[index].people:
            for own_goal, weight in zip((False, True), claims(named, goal.side, identities), strict=True):
                person = identities.person(named.mention, opponent(goal.side) if own_goal else goal.side, pitch[first])
                playing = person.name in pitch[first] or not named.mention.players
                present = not own_goal and ours == [named] and named.roles["assist"] < _NAMED
                weights[person, own_goal] += (weight + _PRESENT * present) * (1.0 if playing else 0.4)
    if recredits:
        return weights
    for named in readings[first + 1].people if first + 1 < end else ():  # who made the goal did not score it
        if (maker := (identities.person(named.mention, goal.side, pitch[first]), False)) in weights:
            weights[maker] *= 1 - 0.95 * named.roles["assist"]
    # Later comments and the summaries speak of scorers as scorers, which settles a close call.
    recalled: dict[str, float] = defaultdict(float)
    for index in range(first + 1, len(readings)):
        if index == first + 1 or timeline.phases[index] not in IN_PLAY:
            for named in readings[index].people if readings[index].flags["goal"] < 0.5 else ():
                name = identities.person(named.mention, goal.side, pitch[first]).name
                recalled[name] = max(recalled[name], named.roles["has_scored"])
    for named in readings[first + 1].people if first + 1 < end and sum(weights.values()) < _NAMED else ():
        if identities.side_of(named.mention) != opponent(goal.side) and named.roles["has_scored"] > 0.5:
            weights[identities.person(named.mention, goal.side, pitch[first]), False] += 0.2 * named.roles["has_scored"]
    return {key: w * math.exp(1.5 * recalled[key[0].name if key[0] else ""] ** 2) for key, w in weights.items()}


def _follow_ups(timeline: Timeline, goal: Goal, event: Event, end: int) -> Iterator[int]:
    index = goal.told_in[-1] + 1
    only_announced = len(timeline.readings[index - 1].text.split()) <= _HEADLINE_WORDS
    for named in timeline.readings[index].people if goal.described and index < end else ():
        recalls = only_announced or named.roles["has_scored"] > 0.6
        if recalls and timeline.identities.person(named.mention).name == event.player:
            yield index


def _assist(timeline: Timeline, goal: Goal, event: Event, end: int, pitch: Pitch) -> tuple[Event | None, int]:
    first = goal.told_in[0]
    if not goal.described or event.own_goal or event.penalty:
        return None, first
    misses: dict[Person, float] = defaultdict(lambda: 1.0)
    best: dict[Person, tuple[float, int]] = {}
    for index in range(max(0, first - 1), min(end, goal.told_in[-1] + 3)):
        reading = timeline.readings[index]
        if index < first and any(r.flags["goal"] > 0.5 for r in timeline.readings[max(0, index - 1) : index + 1]):
            continue  # that is the assist of the goal before
        for named in reading.people:
            person = timeline.identities.person(named.mention, goal.side, pitch[first])
            if person.side == goal.side and person.name != event.player:
                # A comment of its own about the assist is better evidence than a pass in the build-up.
                sure = named.roles["assist"] * (0.9 if index in goal.told_in else 1.0 if index > first else 0.7)
                misses[person] *= 1 - sure
                best[person] = max(best.get(person, (0.0, index)), (sure + 0.3 * (index > first) * sure, index))
    provider = min(misses, key=misses.__getitem__, default=None)
    if provider is None or misses[provider] > 0.5:
        return None, first
    odds = {person: (1 - miss) / (miss + 0.01) for person, miss in misses.items()}
    sure, index = odds[provider] / (1 + sum(odds.values())), best[provider][1]
    details = {"goal_id": event.id, "minute": event.minute}
    return timeline.event("assist", index, goal.side, provider.name, sure, [provider.doubt], **details), index


def _incidents(timeline: Timeline, goals: tuple[Goal, ...], pitch: Pitch) -> Iterator[Event]:
    readings = timeline.readings
    reviewed = {n for g in goals if g.cancelled_at is not None for n in range(g.told_in[0], g.cancelled_at + 2)}
    scored = {index for goal in goals if goal.cancelled_at is None and goal.described for index in goal.told_in}
    kinds: tuple[tuple[IncidentType, str], ...] = (
        ("disallowed_goal", "disallowed"),
        ("missed_penalty", "missed_penalty"),
    )
    for kind, role in kinds:
        groups: list[list[int]] = []
        for index, reading in enumerate(readings):
            heard = reading.flags["no_goal"] if role == "disallowed" else reading.best(role)
            if heard > 0.5 and role == "missed_penalty" and not timeline.speaks_of_penalty(index):
                continue
            if heard > 0.5 and timeline.phases[index] in IN_PLAY and (role != "disallowed" or index not in reviewed):
                if groups and index - groups[-1][-1] <= 2:
                    groups[-1].append(index)
                else:
                    groups.append([index])
        for group in groups:
            named = [(p.roles[role], p.mention) for n in group for p in readings[n].people if p.roles[role] > 0.3]
            sure, mention = max(named, key=lambda pair: pair[0], default=(0.5, None))
            person = timeline.identities.person(mention, None, pitch[group[0]]) if mention else None
            side = person.side if person and person.side else _acting_side(timeline, group[0])
            after = range(group[0], min(len(readings), group[-1] + 4))
            if role == "disallowed":
                undone = any(n in scored and _scores(timeline, n, mention, side) for n in after)  # and then given
            else:
                undone = any(readings[n].flags["retake"] > 0.5 for n in after)
            if side and not undone:
                related = tuple(readings[n].comment.id for n in group[1:])
                name, doubt = (person.name, person.doubt) if person else (None, None)
                yield timeline.event(kind, group[0], side, name, sure, [doubt], related=related)


def _scores(timeline: Timeline, index: int, mention: Mention | None, side: Side | None) -> bool:
    scorers = [p.mention for p in timeline.readings[index].people if p.roles["scorer"] > 0.5]
    if mention and scorers:
        return timeline.identities.person(mention).name == timeline.identities.person(scorers[0]).name
    return _acting_side(timeline, index) in (side, None)


def _acting_side(timeline: Timeline, index: int) -> Side | None:
    teams = timeline.readings[index].teams
    return max((side for side in SIDES if teams.get(side, 0) > 0.5), key=teams.__getitem__, default=None)
