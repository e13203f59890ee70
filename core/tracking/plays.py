"""Attempts at goal. The reader tells how each was made; the events alone say which went in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.match import Side, opponent
from core.reading.annotation import Guess
from core.reading.manner import Manner
from core.reading.vocabulary import DETAILS, Outcome
from core.tracking.evidence import LIKELY, Evidence
from core.tracking.happenings import Play
from core.tracking.roster import Pitch
from core.tracking.state import Event
from core.tracking.tellings import NETTED, Telling, live_tellings
from core.tracking.timeline import SAME_INCIDENT, UNSURE, Timeline

WITH_A_PLAY = ("goal", "disallowed_goal", "missed_penalty")
_OFF_TARGET: tuple[Outcome, ...] = ("wide", "over", "missed")
_WOODWORK: tuple[Outcome, ...] = ("post", "bar")
_COMES_BACK: tuple[Outcome, ...] = ("saved", "blocked", "off_line", "post", "bar")
_BIG = 2.0
_SURELY_OFF_TARGET = 0.85
_SEQUEL_MINUTES = 3
_HALF_HEARD = 0.33


def play_id(event_id: str) -> str:
    return f"play:{event_id}"


def agreeing(play: Play, event: Event, assist: Event | None) -> Play:
    """The play of an event, with whatever the event rules out taken away."""
    outcome = play.outcome if play.outcome not in NETTED else "missed"
    if event.type != "missed_penalty":
        outcome = "disallowed" if event.type == "disallowed_goal" else "own_goal" if event.own_goal else "goal"
    if play.team not in (event.team, None) or (play.outcome == "own_goal") != (outcome == "own_goal"):
        play = Play(**_whereabouts(play), outcome=outcome, team=None, shooter=None, place=play.place)
    play = replace(
        play, id=play_id(event.id), event_id=event.id, outcome=outcome, team=event.team, shooter=event.player,
        minute=event.minute, phase=event.phase, size=_BIG, offside=False, confidence=event.confidence,
        doubts=event.doubts, corrected=play.corrected or event.corrected,
    )  # fmt: skip
    if event.penalty or event.type == "missed_penalty":
        return replace(play, shot="penalty", creator=None, supply=None, supply_word=None, range=None)
    if play.shot == "penalty" and event.type == "goal":
        play = replace(play, shot=None, shot_word=None)
    creator = assist.player if assist else None if play.creator == event.player else play.creator
    if play.creator not in (creator, None) or creator and play.supply == "solo":
        play = replace(play, supply=None, supply_word=None)  # those told of another man's pass
    return replace(play, creator=creator, stopper=None if play.stopper == event.player else play.stopper)


def _whereabouts(play: Play) -> dict[str, Any]:
    return {name: getattr(play, name) for name in ("id", "comment_id", "passage", "manner", "related")}


@dataclass
class Plays:
    timeline: Timeline
    pitch: Pitch

    def of(self, events: Sequence[Event]) -> list[Play]:
        """In match order."""
        left = list(live_tellings(self.timeline, self.pitch))
        placed: list[tuple[tuple[int, int], Play]] = []
        order = {id(telling): number for number, telling in enumerate(left)}
        assists = {event.goal_id: event for event in events if event.type == "assist"}
        # A missed penalty goes first, since its rebound may be the goal of the same comment.
        for event in sorted((e for e in events if e.type in WITH_A_PLAY), key=lambda e: e.type != "missed_penalty"):
            places = [
                n for n, p in enumerate(self.timeline.evidence) if p.comment.id in (event.comment_id, *event.related)
            ]
            own, play = self._of_event(event, places, left, events)
            if (sequel := self._sequel(event, play, places, left, events)) is not None:
                own += [t for t in left if t.at == sequel and t.shooter and t.shooter.name == event.player]
                play = self._told_in(play, sequel)
            left = [telling for telling in left if not any(telling is taken for taken in own)]
            place = (min(places, default=self._at_minute(event)), order[id(own[0])] if own else len(order))
            placed.append((place, agreeing(play, event, assists.get(event.id))))
            placed += [((place[0], place[1] - 1), first) for first in self._first_tries(own[:1], play)]
        for group in self._groups(left, [place[0] for place, _ in placed]):
            if chance := self._chance(group):
                place = (group[0].at, order[id(group[0])])
                placed += [(place, one) for one in (*self._first_tries(group[:1], chance), chance)]
        return [play for _, play in sorted(placed, key=lambda pair: pair[0])]

    def _source(self, index: int) -> dict[str, Any]:
        annotation = self.timeline.evidence[index].annotation
        return {"passage": annotation.passage, "manner": annotation.literals.manner}

    def _at_minute(self, event: Event) -> int:
        minutes = ((n, passage.comment.minute) for n, passage in enumerate(self.timeline.evidence))
        earlier = [n for n, minute in minutes if minute and event.minute and minute <= event.minute]
        return max(earlier, default=0 if event.minute else len(self.timeline.evidence))

    def _of_event(
        self, event: Event, places: list[int], tellings: list[Telling], events: Sequence[Event]
    ) -> tuple[list[Telling], Play]:
        others = {other.comment_id for other in events if other.type == event.type} - {event.comment_id}
        first = min(places, default=-SAME_INCIDENT)

        def tells_it(telling: Telling) -> bool:
            follows = first < telling.at < max(places, default=first) + SAME_INCIDENT and telling.attempt.again > LIKELY
            follows = follows and self.timeline.one_incident(max(places), telling.at)
            if self.timeline.evidence[telling.at].comment.id in others or not (telling.at in places or follows):
                return False
            return (telling.netted > telling.attempt.chance / 2) != (event.type == "missed_penalty")

        told = [telling for telling in tellings if tells_it(telling)]
        his = [t for t in told if not t.shooter or event.player in (t.shooter.name, None) or self._may_be(t, event)]
        if event.corrected and not his:  # the finish is as it was told, whoever made it
            his = [t for t in told if t.shooter and t.shooter.side == event.team][-1:]
            his = his or [t for t in tellings if t.at == first and t.shooter and t.shooter.name == event.player][-1:]
            told += his
        if not his:
            source = self._source(first) if places and event.minute == self.timeline.minute(first) else {}
            blank = Play(id="", comment_id=event.comment_id, **source, outcome="missed", team=None, shooter=None)
            return told, replace(blank, related=event.related, outcome="own_goal" if event.own_goal else "missed")
        outcome = self._outcome(his) if event.type == "missed_penalty" else his[0].attempt.outcome
        known = outcome.value if outcome.chance > LIKELY or event.type != "missed_penalty" else "missed"
        play = self._pooled("", his, known, event.team, event.player)
        makers = (self.timeline.evidence[t.at].named(t.attempt.creator.if_over(LIKELY)) for t in his)
        if any(maker and self.timeline.identities.person(maker).name == event.player for maker in makers):
            # What was read as his pass went in, so the finish that was told is not his.
            play = replace(play, shot=None, supply=None, range=None, shot_word=None, supply_word=None)
        related = dict.fromkeys((event.comment_id or "", *event.related, *play.related))
        return told, replace(play, related=tuple(other for other in related if other and other != play.comment_id))

    def _sequel(
        self, event: Event, play: Play, places: list[int], tellings: list[Telling], events: Sequence[Event]
    ) -> int | None:
        """After a bare title, the passage that speaks of a goal tells the move, whatever was made of the shot."""
        timeline, sure = self.timeline, self.timeline.weights.levels.outcome
        annotations = ((n, timeline.evidence[n].annotation) for n in places)
        title = next((n for n, one in annotations if one.passage == play.passage and one.literals.title), None)
        if event.type != "goal" or title is None or title + 1 == len(timeline.evidence):
            return None
        passage = timeline.evidence[title + 1]
        him = [n for n in passage.people if timeline.identities.person(n, event.team).name == event.player]
        tries = [t for t in tellings if t.at == title + 1 and (not him or t.shooter and t.shooter.name == event.player)]
        recalled = title + 1 in places and any(named.roles["has_scored"] > LIKELY for named in him)
        tells = (
            (recalled if him else self._sounds_like_a_goal(passage, event.team))
            and all(other.comment_id != passage.comment.id for other in events if other.type in WITH_A_PLAY)
            and not any(telling.attempt.outcome.chance - telling.netted > sure for telling in tries)
            and not passage.annotation.literals.title
            and max(passage.flags["half_time"], passage.flags["full_time"]) < LIKELY
            and timeline.minutes_between(title, title + 1) <= _SEQUEL_MINUTES
        )
        return title + 1 if tells else None

    def _sounds_like_a_goal(self, passage: Evidence, side: Side) -> bool:
        witnesses = (passage.annotation.tracker, passage.annotation.reader)
        heard = any(witness.flags["goal"] > _HALF_HEARD for witness in witnesses) or passage.best("assist") > LIKELY
        sides = [self.timeline.identities.side_of(named, UNSURE) for named in passage.people]
        their_move = sides.count(opponent(side)) > 1 and side not in sides
        return heard and not their_move and passage.flags["no_goal"] < _HALF_HEARD

    def _told_in(self, play: Play, index: int) -> Play:
        """The title stays with a passage that has only an epithet for him."""
        passage = self.timeline.evidence[index]
        names = {self.timeline.identities.person(named, play.team).name for named in passage.people}
        source = self._source(index)
        if play.shooter not in names:
            source["passage"] = f"{play.passage} {source['passage']}"
            source["manner"] = play.manner if source["manner"] == Manner() else source["manner"]
        related = (other for other in (play.comment_id, *play.related) if other and other != passage.comment.id)
        return replace(play, comment_id=passage.comment.id, **source, related=tuple(related))

    @staticmethod
    def _may_be(telling: Telling, event: Event) -> bool:
        return bool(telling.attempt.shooter and event.player in [p.name for p in telling.attempt.shooter.players])

    def _groups(self, tellings: list[Telling], event_places: list[int]) -> list[list[Telling]]:
        """Each attempt with its retellings."""
        groups: list[list[Telling]] = []
        for telling in tellings:
            again = telling.attempt.again > LIKELY
            recent = (g for g in groups[::-1] if 0 < telling.at - g[-1].at < SAME_INCIDENT and again)
            same = next((g for g in recent if not g[0].shooter or telling.shooter in (g[0].shooter, None)), None)
            if same:
                same.append(telling)
            elif not (again and any(0 < telling.at - place < SAME_INCIDENT for place in event_places)):
                groups.append([telling])
        return groups

    def _outcome(self, tellings: Sequence[Telling]) -> Guess[Outcome]:
        """Once it is surely off target, the manner need only be likely. If none is, it is still a miss."""
        best = max((telling.attempt for telling in tellings), key=lambda attempt: attempt.outcome.chance)
        off_target = sum(best.outcomes.get(outcome, 0.0) for outcome in _OFF_TARGET)
        if off_target <= _SURELY_OFF_TARGET:
            return best.outcome
        return Guess(best.outcome.if_over(LIKELY) or "missed", off_target)

    def _chance(self, group: list[Telling]) -> Play | None:
        outcome, first = self._outcome(group), group[0]
        woodwork = max(sum(one.attempt.outcomes.get(part, 0.0) for part in _WOODWORK) for one in group)
        known = max(outcome.chance, woodwork * (outcome.value in _WOODWORK))  # a comment need not say post or bar
        if outcome.value in NETTED or known <= self.timeline.weights.levels.outcome:
            return None
        if all(telling.suspect for telling in group):
            return None
        passage, identities = self.timeline.evidence[first.at], self.timeline.identities
        shooter = next((telling.shooter for telling in group if telling.shooter), None)
        named, creator, stopper = (
            passage.named(mention)
            for mention in (
                first.attempt.shooter,
                first.attempt.creator.if_over(UNSURE),
                first.attempt.stopper.if_over(UNSURE),
            )
        )
        theirs = identities.side_of(stopper, UNSURE)
        clues = (
            shooter.side if shooter and shooter.listed and not shooter.namesakes else None,
            *(identities.side_of(one, UNSURE) for one in (named, creator)),
            theirs and opponent(theirs),
        )
        name = shooter.name if shooter and not shooter.namesakes else None
        play = self._pooled(self._id(first), group, outcome.value, next(filter(None, clues), None), name)
        return replace(play, confidence=outcome.chance, place=None)

    def _id(self, telling: Telling) -> str:
        """By the shooter's place in the passage, so that it does not depend on which other attempts are told."""
        annotation, shooter = self.timeline.evidence[telling.at].annotation, telling.attempt.shooter
        return self.timeline.new_id(f"play{annotation.slots.index(shooter) if shooter else ''}", telling.at)

    def _first_tries(self, tellings: Sequence[Telling], play: Play) -> Iterator[Play]:
        """His own attempt just before, of which only the outcome is known."""
        for at, attempt, shooter, _ in tellings:
            outcome = attempt.earlier.if_over(self.timeline.weights.levels.detail)
            passage = self.timeline.evidence[at]
            if outcome and outcome not in NETTED and shooter and passage.best("missed_penalty") < LIKELY:
                yield Play(
                    id=self.timeline.new_id("first_try", at), comment_id=passage.comment.id,
                    **self._source(at), minute=self.timeline.minute(at), phase=self.timeline.phases[at],
                    confidence=attempt.earlier.chance, outcome=outcome, team=play.team, shooter=play.shooter,
                    size=_BIG if outcome in ("post", "bar", "off_line") else 1.0,
                )  # fmt: skip

    def _pooled(
        self, name: str, group: Sequence[Telling], outcome: Outcome, team: Side | None, shooter: str | None
    ) -> Play:
        """Told by the comment that says most about it, with what any of them is sure of."""
        timeline, sure = self.timeline, self.timeline.weights.levels.detail

        def fullness(telling: Telling) -> tuple[bool, int]:
            fields = (getattr(telling.attempt, f) for f in (*DETAILS, "creator", "stopper", "shot_word"))
            title = timeline.evidence[telling.at].annotation.literals.title
            return not title, 2 * bool(telling.shooter) + sum(bool(guess.if_over(sure)) for guess in fields)

        ranked = sorted(group, key=fullness, reverse=True)
        best = ranked[0]

        def detail(field: str) -> Any:
            return next(filter(None, (getattr(t.attempt, field).if_over(sure) for t in ranked)), None)

        def partner(field: str, side: Side | None) -> str | None:
            for at, attempt, *_ in ranked:
                named = timeline.evidence[at].named(getattr(attempt, field).if_over(sure))
                if named and timeline.identities.plays(named) > LIKELY:
                    person = timeline.identities.person(named, side, self.pitch[at])
                    fits = not side or timeline.identities.side_of(named, UNSURE) != opponent(side)
                    if fits and not person.namesakes and person.name != shooter:
                        return person.name
            return None

        attackers = team and (opponent(team) if outcome == "own_goal" else team)
        comment_id = timeline.evidence[best.at].comment.id
        play = Play(
            id=name,
            comment_id=comment_id,
            **self._source(best.at),
            minute=timeline.minute(group[0].at),
            phase=timeline.phases[group[0].at],
            related=timeline.comment_ids([telling.at for telling in group], comment_id),
            outcome=outcome,
            team=team,
            shooter=shooter,
            creator=partner("creator", attackers),
            stopper=partner("stopper", attackers and opponent(attackers)),
            size=max(telling.attempt.size for telling in group),
            shot_word=best.attempt.shot_word.if_over(LIKELY),
            supply_word=best.attempt.supply_word.if_over(LIKELY),
            offside=any(telling.attempt.offside > LIKELY for telling in group),
            **{field: detail(field) for field in DETAILS},
        )
        if outcome == "goal" and best.attempt.earlier.if_over(LIKELY) in _COMES_BACK:
            # The pass and the goalkeeper belong to his first try.
            return replace(play, supply="rebound", supply_word=None, stopper=None)
        return play
