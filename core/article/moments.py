"""The material of an article: the moments that could be told, each with its checked wordings and its numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from core.article.incidents import tells_a_chance, tells_a_missed_penalty
from core.article.naming import Roll, take_roll
from core.article.rewriting import ANOTHER_PLAYER, Rewrites, Task, Wording
from core.match import Comment, Match
from core.names.linking import Linker
from core.names.sheets import listings
from core.reading.prompts import passages
from core.selection import ScoredSentence
from core.text import sentences
from core.tracking.corrections import position
from core.tracking.phases import IN_PLAY
from core.tracking.state import Event, State

TOLD = ("goal", "red_card", "missed_penalty", "disallowed_goal")
CHANCES = 28
_MEANINGS = 4
_SAME_PENALTY = 3  # comments, before or after
_CONSEQUENCE = re.compile(
    r"\b(?:table|(?:top|second|third|bottom) (?:of|in) Group|group winners|on the (?:bounce|trot|spin)|"
    r"first (?:win|victory|defeat|points?)|wins (?:out of|from)|(?:are|go|goes) through to|Europa League|"
    r"standings|points? (?:clear|behind|adrift|above|off|ahead)|top of|bottom of|relegation|drop zone|"
    r"(?:first|second|third|fourth|\w+th) (?:place|in|spot|position)|"
    r"(?:up|moves?|climbs?|rises?|drops?) (?:in)?to \w+(?:th|nd|rd)|"
    r"unbeaten|winless|in a row|consecutive|successive|straight (?:win|defeat|vict|loss)|"
    r"qualif|knockout|last.(?:16|eight|four)|"
    r"(?:quarter|semi).?finals?|(?:into|reach\w*) the final|promot|eliminat)",
    re.I,
)


@dataclass(frozen=True)
class Moment:
    id: str
    index: int  # of its comment
    comment: Comment | None
    importance: float
    wordings: tuple[Wording, ...]  # usable or not
    event: Event | None = None

    @property
    def usable(self) -> list[Wording]:
        return [wording for wording in self.wordings if not wording.problem]

    @property
    def doubts(self) -> tuple[str, ...]:
        """The event's own, and one more if no wording passed and the tracker heard another player in one."""
        if not self.event:
            return ()
        disputed = any((wording.problem or "").startswith(ANOTHER_PLAYER) for wording in self.wordings)
        if disputed and not self.usable and not self.event.corrected:
            return (*self.event.doubts, f"Read a second time, the comment seems not to mean {self.event.player}.")
        return self.event.doubts


@dataclass(frozen=True)
class Material:
    match: Match
    state: State
    linker: Linker
    roll: Roll
    events: list[Moment]
    chances: list[Moment]
    meanings: list[Moment]
    similarity: dict[frozenset[str], float] = field(default_factory=dict)  # by pair of moment ids


def gather(
    match: Match,
    state: State,
    rewrites: Rewrites,
    scores: Sequence[ScoredSentence],
    added: Sequence[str],
    whole: State,
    request_chances: bool,
) -> Material:
    """`match` and `state` may be a replay's prefix of `whole`. Chances come from the whole, so seeking is free."""
    linker, answers = rewrites.linker, rewrites.answers
    best: dict[str, ScoredSentence] = {}
    for sentence in sorted(scores, key=lambda sentence: sentence.score):
        best[sentence.comment_id] = sentence
    comments = {comment.id: (index, comment) for index, comment in enumerate(match.comments)}

    def rewrite(task: Task, comment: Comment, text: str) -> tuple[Wording, ...]:
        return tuple(rewrites.of(task, comment, text) or ())

    events = []
    for event in (event for event in (*state.events, *state.incidents) if event.type in TOLD):
        told: tuple[Wording, ...] = ()
        sources = [comments[source][1] for source in (event.comment_id, *event.related[:1]) if source in comments]
        for comment in sources if event.player or event.type != "goal" else ():
            found = rewrites.of("moment", comment, _about(comment, event), event)
            told += tuple(found or ())
            if found is None or any(not wording.problem for wording in found):
                break
        events.append(
            Moment(event.id, position(event, match.comments), sources[0] if sources else None, 1.0, told, event)
        )

    taken = _taken(whole) | _taken(state) | retold_penalties(events, match.comments)
    ranked = sorted((source for source in best if source not in taken), key=lambda source: -best[source].score)
    ranked = [source for source in ranked if source not in comments or is_chance(comments[source][1], whole)]
    chances = []
    before = len(answers.missing)
    for source in dict.fromkeys([*added, *ranked[:CHANCES]]):
        if source in comments and (source in added or state.phases[comments[source][0]] in IN_PLAY):
            index, comment = comments[source]
            text = _around(comment, best.get(source))
            importance = best[source].score if source in best else 0.0
            chances.append(Moment(f"chance:{source}", index, comment, importance, rewrite("moment", comment, text)))
    while not request_chances and len(answers.missing) > before:  # the ranking is not final yet
        answers.missing.popitem()

    meanings = [
        Moment(f"meaning:{comment.id}:{number}", index, comment, 1.0, rewrite("meaning", comment, text))
        for number, (index, comment, text) in enumerate(_consequences(match, state, linker)[:_MEANINGS])
    ]
    material = Material(match, state, linker, take_roll(match, linker), _merged(events), chances, meanings)
    for one, other in combinations([moment for moment in (*events, *chances) if moment.usable], 2):
        if not (one.event and other.event):
            pair = "\n".join(sorted(moment.usable[0].text for moment in (one, other)))
            material.similarity[frozenset((one.id, other.id))] = answers.get("similarity", pair) or 0.0
    return material


def is_chance(comment: Comment, state: State) -> bool:
    """A booking is news only if it led to a dismissal."""
    dismissed = {event.player for event in state.events if event.second_yellow}
    bookings = (event for event in state.events if event.type == "yellow_card" and event.player in dismissed)
    return tells_a_chance(comment.text) or any(event.comment_id == comment.id for event in bookings)


def _merged(moments: list[Moment]) -> list[Moment]:
    """In comment order, except that goals keep the state's order, so that the score they tell runs true."""
    goals = (moment for moment in moments if moment.event and moment.event.type == "goal")
    ordered = sorted(moments, key=lambda moment: moment.index)
    return [next(goals) if moment.event and moment.event.type == "goal" else moment for moment in ordered]


def _taken(state: State) -> set[str | None]:
    """Comments that belong to an event's own account, or that only announce a change."""
    everything = (*state.events, *state.incidents)
    return {source for e in everything if e.type != "yellow_card" for source in (e.comment_id, *e.related)}


def retold_penalties(events: list[Moment], comments: Sequence[Comment]) -> set[str]:
    """A comment that tells the same miss from the goalkeeper's side names no taker, so the state does not link it."""
    misses = (moment.index for moment in events if moment.event and moment.event.type == "missed_penalty")
    nearby = (comment for n in misses for comment in comments[max(0, n - _SAME_PENALTY) : n + _SAME_PENALTY + 1])
    return {comment.id for comment in nearby if tells_a_missed_penalty(comment.text)}


def _about(comment: Comment, event: Event) -> str:
    surname = (event.player or "").rsplit(" ", 1)[-1]
    return next((text for text in passages(comment.text) if surname in text), passages(comment.text)[0])


def _around(comment: Comment, sentence: ScoredSentence | None) -> str:
    opening = " ".join(comment.text[sentence.start : sentence.end].split()[:8]) if sentence else ""
    return next((text for text in passages(comment.text) if opening in text), passages(comment.text)[0])


def _consequences(match: Match, state: State, linker: Linker) -> list[tuple[int, Comment, str]]:
    """Sentences from the final whistle on that may say what the result means."""
    if state.phase != "full_time":
        return []
    last_of_play = max((n for n, phase in enumerate(state.phases) if phase != "full_time"), default=0)
    return [
        (index, comment, text)
        for index, comment in list(enumerate(match.comments))[last_of_play:]
        if not listings(comment.text)
        for text in sentences(comment.text)
        if _CONSEQUENCE.search(text) and any(not mention.is_person for mention in linker.mentions(text))
    ]
