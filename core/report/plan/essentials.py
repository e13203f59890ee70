"""The points that a report has whatever its weights: goals, dismissals, penalties, and what the editor adds."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.match import SIDES, opponent
from core.report.article import ArticleSettings, id_of
from core.report.material import Material
from core.report.plan.points import Point, Role
from core.report.plan.ranking import is_sure
from core.report.plan.story import Story
from core.text import sentences, word_count
from core.tracking.happenings import Offence
from core.tracking.state import Event

_SHOUT = re.compile(r"^(?:[^a-z!]+!+\s*)+")
_GIST = 15  # words, after which no sentence is begun
_ROLES: dict[str, Role] = {
    "goal": "goal", "red_card": "dismissal", "missed_penalty": "missed_penalty", "disallowed_goal": "ruled_out",
}  # fmt: skip


def event_points(story: Story) -> list[Point]:
    """In match order. Goals keep the state's order, so that the score they tell runs true."""
    state, points, latest = story.state, [], 0.0
    for event in (*state.events, *state.incidents):
        if event.type not in _ROLES or event.phase == "shootout":
            continue
        place = story.chronology.place(event)
        if event.type == "goal":
            place = latest = max(place, latest)
        plays = tuple(play for play in state.plays if play.event_id == event.id)[:1]
        offence = next((offence for offence in state.offences if event.id in offence.event_ids), None)
        role, period = _ROLES[event.type], story.chronology.period(event)
        side = event.team if role == "dismissal" else event.scoring_side
        told = (event,), _assumed(story, event), plays, offence, _booked_for(story, event)
        points.append(Point(f"{role}:{event.id}", role, side, period, place, *told))
    points.sort(key=lambda point: (point.place, point.role != "dismissal", point.role != "missed_penalty"))
    # An offence that brought both a penalty and a dismissal is told with the first.
    return [
        replace(point, offence=None) if any(point.offence == other.offence for other in points[:number]) else point
        for number, point in enumerate(points)
    ]


def _booked_for(story: Story, red: Event) -> Offence | None:
    """Of a second yellow card, if the first was for more than a foul on nobody in particular, or on the same man."""
    if not red.second_yellow or red.doubts:
        return None
    cards = (card for card in story.state.events if card.type == "yellow_card" and card.player == red.player)
    sure = {card.id for card in cards if not card.doubts}
    read = [one for one in story.state.offences if one.kind and is_sure(one)]
    again = {one.victim for one in read if red.id in one.event_ids}
    telling = (one for one in read if one.kind != "foul" or one.victim not in {None, *again})
    return next((one for one in telling if sure & set(one.event_ids)), None)


def _assumed(story: Story, event: Event) -> tuple[Event, ...]:
    """The doubtful events before this one on which its score, its scorer's tally or its count of players rests."""
    state, place = story.state, story.chronology.place
    if event.type == "red_card":
        reds = (red for side in SIDES for red in story.dismissals(side))
        return tuple(red for red in reds if red.doubts and place(red) < place(event))
    if event.type != "goal":
        return ()

    def matters(goal: Event) -> bool:
        sides = {opponent(one.team) if one.own_goal else one.team for one in goal.candidates}
        may_be_his = event.player in (goal.player, *(one.player for one in goal.candidates))
        return sides != {goal.scoring_side} or may_be_his

    return tuple(goal for goal in state.goals[: state.goals.index(event)] if goal.doubts and matters(goal))


def editors_points(settings: ArticleSettings) -> Iterator[Point]:
    for note in dict.fromkeys(settings.notes):
        if note.strip():
            yield Point(id_of(note), "note", text=note)
    for quote in dict.fromkeys(settings.quotes):
        if quote.words.strip():
            yield Point(id_of(quote), "quote", quote=quote, comment_ids=(quote.comment_id or "",))


def gist_of(comment: str) -> str:
    """Its opening sentences, without the shouts."""
    calm = [one for one in sentences(_SHOUT.sub("", comment)) if any(map(str.islower, one))]
    kept = [one for number, one in enumerate(calm) if word_count(" ".join(calm[:number])) < _GIST]
    return re.sub(r"!+", ".", " ".join(kept)) or comment


def crowd_point(material: Material) -> Point | None:
    count = material.state.attendance or material.match.attendance
    return Point("crowd", "crowd", text=f"{count:,}") if count else None
