"""Puts chosen points in order, joins those that share a sentence, and breaks them into paragraphs."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from core.match import Side
from core.report.plan.context import (
    gives_the_result,
    looks_back_on_the_first_half,
    looks_back_on_the_second_half,
    looks_back_on_the_start,
    speaks_of_the_lead,
)
from core.report.plan.points import Paragraph, Period, Point, Purpose
from core.report.plan.story import Story
from core.text import word_count
from core.tracking.happenings import Play

_BUILD_UP = ("stakes", "table", "form", "manager", "record", "team_news")
_PARAGRAPH_WORDS = 55
_A_SENTENCE = 14  # words: too few for a paragraph
_NEAR = 10  # comments, or minutes
_SHORT_CLAUSE, _ROOM_FOR_A_CLAUSE = 16, 22  # words
_HAS_A_JOINT = re.compile(r"[,;]| (?:and|but|while|although|as) ")
_ATTACKS = ("goal", "chance", "flurry", "claim", "missed_penalty", "ruled_out")
_OPENERS = ("goal", "dismissal", "missed_penalty", "judgement")
Length = Callable[[Point], int]


class Layout:
    """`points` come the weightiest first. `length` guesses a point's words, and `worded` gives its rewrite."""

    def __init__(self, story: Story, length: Length, worded: Callable[[Point], str], interval: Point | None) -> None:
        self._story, self._length, self._worded, self._interval = story, length, worded, interval

    def paragraphs(self, points: Sequence[Point], first: str | None) -> Iterator[Paragraph]:
        """`first` is a note to open on."""
        sections: dict[Purpose, list[Point]] = {purpose: [] for purpose in get_args(Purpose)}
        for point in points:
            opening = sections["lead"] + sections["meaning"]
            sections["lead" if point.id == first else self._purpose(point, opening)].append(point)
        sections["lead"].sort(key=lambda point: point.id != first)
        sides = [point.side for point in sections["build_up"]]
        sections["build_up"].sort(key=lambda point: _build_up_order(point, sides))
        sections["ending"].sort(key=_ending_order)
        ordered = {period: self._in_order(sections[period]) for period in get_args(Period)}
        halves = {period: _without_idle_spells(half) for period, half in ordered.items()}
        spells = (point.kind == "spell" for part in (sections["ending"], *halves.values()) for point in part)
        for period, half in (halves if any(spells) else ordered).items():
            sections[period] = self._with_its_whistle(self._joined(half))
        last = sections[self._story.chronology.last_period]
        if last and last[-1].role == "closing" and sections["ending"]:  # there is something better to end on
            last.pop()
        elif last and last[-1].role == "closing" and sections["bookings"]:  # a report does not end on a list
            sections["bookings"].append(last.pop())
        for purpose in ("build_up", "ending"):
            sections[purpose] = self._joined(sections[purpose])
        for purpose, section in sections.items():
            for group in self._broken(section, purpose):
                yield Paragraph(purpose, tuple(group))

    def _with_its_whistle(self, half: list[Point]) -> list[Point]:
        """The score at the break ends a verdict on the half, and the result ends a last chance."""
        play = [point for point in half if point.role not in ("interval", "closing")]
        if not play:
            return half
        *earlier, last = play
        if last.verdict and last.period == "first_half" and self._interval:
            if earlier and self._is_a_late_goal(earlier[-1]):  # it has just given the score
                unsaid = [one for one in earlier if one.role != "judgement" or one.side != last.side]
                return play if speaks_of_the_lead(self._worded(last)) else [last, *unsaid]
            return [*earlier, replace(last, whistle=self._interval)]
        if half[-1].role != "closing":
            return half
        story, text = self._story, self._worded(last)
        easy = story.margin > 1 and not story.state.aggregate
        the_leaders = story.margin == 1 and last.side == story.leader and not story.state.aggregate  # no way to hold on
        late = last.role == "chance" and self._is_at_the_end(last.plays[0]) and not the_leaders
        if late and (self._is_short(last) or easy and word_count(text) <= _ROOM_FOR_A_CLAUSE):
            return [*earlier, replace(last, whistle=half[-1])]
        # A late goal, or a result beyond doubt, needs no word on how the match finished.
        return play if easy or last.events and (story.late_last_goal or story.state.aggregate) else half

    def _is_at_the_end(self, play: Play) -> bool:
        """With no clock, nothing else was tried afterwards."""
        chronology = self._story.chronology
        if not play.minute:
            return all(chronology.place(other) <= chronology.place(play) for other in self._story.state.plays)
        return chronology.stretch(play) in (("second_half", "late"), ("extra_time", "middle"))

    def _is_a_late_goal(self, point: Point) -> bool:
        return point.role == "goal" and self._story.chronology.stretch(point.events[-1]) == (point.period, "late")

    def is_build_up(self, point: Point) -> bool:
        return self._purpose(point, []) == "build_up"

    def _purpose(self, point: Point, opening: list[Point]) -> Purpose:
        fixed: dict[str, Purpose] = {
            "lead": "lead", "note": "meaning", "quote": "quotes", "crowd": "crowd",
            "first_leg": "build_up", "second_leg": "ending", "bookings": "bookings",
        }  # fmt: skip
        if point.role in fixed:
            return fixed[point.role]
        if (context := point.context) and point.role == "context" and not point.events:
            if context.topic == "next_fixture":
                return "ending"
            if context.when == "after":
                return "ending" if any(other.context for other in opening) else "meaning"
            if context.when == "before" or context.phase == "pre_match":
                return "build_up"
            if context.phase == "full_time":
                return "ending"
        if self._is_of_the_match(point) or point.role == "dismissal" and point.events[0].phase == "full_time":
            return "ending"
        return point.period or "first_half"

    def _in_order(self, points: list[Point]) -> list[Point]:
        def order(point: Point) -> tuple[float, ...]:
            ends_on_the_score = point.period == "first_half" and self._interval
            if point.role == "balance" and not ends_on_the_score:  # it leads into the chances that it sums up
                theirs = [one.place for one in points if one.kind == "chance" and point.side == one.side]
                return 0, (min(theirs) if theirs else -1) - 0.02, 3
            if point.verdict and point.context and (point.period != "first_half" or self._is_of_the_start(point)):
                return (-1,)
            if point.kind == "score" or point.verdict:
                return 1, point.kind == "score"
            if point.role == "judgement":
                return 0, self._start_of_spell(point, points) - 0.01, 3
            return 0, point.place, {"dismissal": -1, "missed_penalty": 0, "context": 2}.get(point.role, 1)

        judged = {point.side for point in points if point.role == "judgement"}
        ordered: list[Point] = []
        for point in sorted((one for one in points if one.role != "balance" or one.side not in judged), key=order):
            # Two judgements with nothing between them repeat or contradict each other.
            if ordered and point.kind == ordered[-1].kind == "spell":
                ordered[-1] = min(ordered[-1], point, key=points.index)
            else:
                ordered.append(point)
        return ordered

    def _is_of_the_match(self, point: Point) -> bool:
        late = point.context and point.verdict and point.period != "first_half"
        text = self._worded(point) if late else ""
        return bool(late and (gives_the_result(text) or not looks_back_on_the_second_half(text)))

    def _is_of_the_start(self, verdict: Point) -> bool:
        text = self._worded(verdict)
        return looks_back_on_the_start(text) and not looks_back_on_the_first_half(text)

    def _start_of_spell(self, judgement: Point, points: list[Point]) -> float:
        """The commentator sums up after the chances that a reporter would sum up first."""
        stretch, start = self._story.chronology.stretch, judgement.place + 0.5
        assert judgement.context
        from_the_start = looks_back_on_the_start(judgement.context.sentence)
        earlier = (point for point in points if point.place < start and point is not judgement)
        for point in sorted(earlier, key=lambda point: -point.place):
            lesser = point.role in ("chance", "flurry", "claim") and judgement.side in (point.side, None)
            lesser = lesser and bool(judgement.side or from_the_start)
            of_the_spell = lesser and (from_the_start or stretch(point.happenings[0]) == stretch(judgement.context))
            of_the_spell |= from_the_start and point.role == "goal" and point.side == judgement.side
            since = next((one.minute for one in point.happenings if one.minute), None)
            long_ago = since and judgement.context.minute and judgement.context.minute.elapsed - since.elapsed > _NEAR
            if not of_the_spell or long_ago or judgement.place - point.place > _NEAR:
                break
            start = point.place
        return start

    def _joined(self, points: list[Point]) -> list[Point]:
        joined = points[:1]
        for point in points[1:]:
            last = joined[-1]
            if self._leads_into(last, point):
                joined[-1] = replace(point, lead_in=last)
            elif all(one.role == "goal" and one.detail == "bare" for one in (last, point)) and len(last.events) < 2:
                joined[-1] = replace(last, events=last.events + point.events, assumes=point.assumes)
            else:
                joined.append(point)
        return joined

    def _leads_into(self, first: Point, then: Point) -> bool:
        """A spell leads into its lesser attempts, and one club's news into the like news of the other."""
        if first.lead_in or then.lead_in or not (first.side and then.side and self._is_short(first)):
            return False
        if first.kind == "spell" and then.role == "flurry":
            goals = (goal for goal in self._story.goals if goal.side == first.side)
            made_it_count = first.verdict and any(goal.event.phase == first.period for goal in goals)
            return first.side == then.side and not made_it_count
        if first.role == then.role == "context" and first.context and then.context and not first.events + then.events:
            moments = {(one.when, one.topic == "next_fixture") for one in (first.context, then.context)}
            return first.side != then.side and len(moments) == 1 and self._is_short(then)
        return False

    def _is_short(self, point: Point) -> bool:
        """Whether another clause can be joined to it."""
        text = self._worded(point)
        return word_count(text) <= _SHORT_CLAUSE and not _HAS_A_JOINT.search(text)

    def _broken(self, points: list[Point], purpose: Purpose) -> Iterator[list[Point]]:
        """A goal or a spell opens a paragraph once the last has some length, and a remark stays with its goal."""
        group: list[Point] = []
        for number, point in enumerate(points):
            length, rest = (sum(map(self._length, part)) for part in (group, points[number:]))
            opens = (point.lead_in or point).role in _OPENERS and not point.verdict
            led_in = len(group) == 1 and group[0].kind == "spell" and not group[0].lead_in
            follows = point.role == "context" and purpose in get_args(Period) or led_in or rest < _A_SENTENCE
            slight = len(group) == 1 and group[0].role == "goal" and not self._worded(group[0])
            least = (
                _A_SENTENCE if point.role == "goal" and point.detail == "full" and not slight else _PARAGRAPH_WORDS / 2
            )
            full = length + self._length(point) > _PARAGRAPH_WORDS + 10 or opens and length > least
            if group and (purpose == "quotes" or full and not follows and purpose != "lead"):
                yield group
                group = []
            group.append(point)
        if group:
            yield group


def _without_idle_spells(half: list[Point]) -> list[Point]:
    """A spell on top is worth a sentence if something came of it, and before the other side scored."""

    def fruitful(spell: Point, after: list[Point]) -> bool:
        for then in after:
            if then.role in _ATTACKS and spell.side in (then.side, None):
                return True
            if then.role == "goal":
                break
        return False

    return [p for n, p in enumerate(half) if p.role != "judgement" or p.verdict or fruitful(p, half[n + 1 : n + 3])]


def run_together(paragraphs: Sequence[Paragraph]) -> tuple[Paragraph, ...]:
    """A brief is two paragraphs at most: the result with what it means, and the rest with the background last."""
    opening = [one for one in paragraphs if one.purpose in ("lead", "meaning")]
    rest = sorted(paragraphs[len(opening) :], key=lambda one: one.purpose not in get_args(Period))
    parts = (part for part in (opening, rest) if part)
    return tuple(Paragraph(part[0].purpose, tuple(point for one in part for point in one.points)) for part in parts)


def _topic(point: Point) -> str:
    return point.context.topic if point.context else "stakes"


def is_detail(background: Point) -> bool:
    """It does not say why the match mattered."""
    return _topic(background) in ("team_news", "record")


def _build_up_order(point: Point, sides: list[Side | None]) -> tuple[int, ...]:
    """One side and then the other, with team news last."""
    topic = _topic(point)
    return point.role != "first_leg", topic == "team_news", sides.index(point.side), _BUILD_UP.index(topic)


def _ending_order(point: Point) -> tuple[bool, bool, bool, float]:
    next_up = point.context and point.context.topic == "next_fixture"
    return bool(next_up), point.role != "dismissal", not point.verdict, point.place
