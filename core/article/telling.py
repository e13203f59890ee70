"""Tells one moment. The state gives who, when and the score; the rewriter's wording gives how."""

import re
from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from typing import TypeVar

from core.article.moments import Material, Moment
from core.article.naming import Namer
from core.article.phrasing import Variety, capitalised, high_first, number, ordinal, possessive, times
from core.article.story import Effect, ScoredGoal, Story
from core.clock import Minute
from core.match import Side, opponent
from core.text import sentences, word_count
from core.tracking.state import Event

How = TypeVar("How", bound=str | None)
Told = TypeVar("Told")
_LONGEST_CLAUSE = 27
_BY_TEAM: dict[Effect, list[str]] = {
    "opens": ["{team} took the lead", "{team} opened the scoring", "{team} broke the deadlock", "{team} went ahead"],
    "levels": ["{team} drew level", "{team} equalised", "{team} made it {score}"],
    "retakes_lead": ["{team} restored their lead", "{team} went back in front", "{team} regained the lead"],
    "turns_round": ["{team} took a {score} lead", "{team} went {score} ahead", "{team} turned the game around"],
    "doubles": ["{team} doubled their lead", "{team} made it {score}", "{team} doubled their advantage"],
    "restores_cushion": ["{team} restored their two-goal lead", "{team} made it {score}"],
    "extends": ["{team} made it {score}", "{team} added a {nth}", "{team} extended their lead"],
    "reduces": ["{team} pulled a goal back", "{team} reduced the deficit to {score}", "{team} got one back"],
}
_BY_SCORER: dict[Effect, list[str]] = {
    "opens": ["gave {team} the lead", "opened the scoring for {team}", "put {team} in front"],
    "levels": ["equalised for {team}", "drew {team} level", "levelled for {team}"],
    "retakes_lead": ["restored {teams} lead", "put {team} back in front"],
    "turns_round": ["put {team} {score} ahead", "gave {team} a {score} lead"],
    "doubles": ["doubled {teams} lead", "made it {score} to {team}"],
    "restores_cushion": ["restored {teams} two-goal lead", "made it {score} to {team}"],
    "extends": ["made it {score} to {team}", "added {teams} {nth}"],
    "reduces": ["pulled a goal back for {team}", "cut {teams} deficit to {score}"],
}
_WITHOUT_A_CLOCK = {
    "first_half": (["early on"], ["in the first half", "before the break"], ["before half-time", "before the break"]),
    "second_half": (
        ["early in the second half"],
        ["in the second half", "after the break"],
        ["late on", "in the closing stages"],
    ),
    "extra_time": (["in extra time"],) * 3,
}
_HAS_A_TIME = re.compile(r"\bminutes?\b|half|\bbreak\b|\bearly\b|\blate on\b|stoppage|\bseconds\b")


class Teller:
    """Tells moments in match order, remembering what the sentences before have established."""

    def __init__(self, material: Material, story: Story, namer: Namer, variety: Variety) -> None:
        self._material, self._story, self._namer, self._variety = material, story, namer, variety
        self._goals = {goal.event.id: goal for goal in story.goals}
        self._minute: Minute | None = None
        self._stretch: object = None
        self._chances = 0

    def versions(self, tell: Callable[["Teller", How], Told], hows: Sequence[How]) -> list[Told]:
        """The moment told with each wording. Only the first goes into the article, and so into this teller's memory."""
        others = [tell(self._fork(), how) for how in hows[1:]]
        return [tell(self, hows[0]), *others]

    def _fork(self) -> "Teller":
        twin = copy(self)
        twin._namer, twin._variety = self._namer.fork(), deepcopy(self._variety)
        return twin

    def event(self, moment: Moment, how: str | None, joined: bool | None = None) -> list[str]:
        """One sentence, or what happened and then how. `joined` forces the choice."""
        event = moment.event
        assert event
        when = self._when(moment)
        if joined is None:
            joined = self.would_join(moment, how)
        if how and joined:
            return [self._joined(event, when, how)]
        what = (
            self._goal(self._goals[event.id], when, told=bool(how))
            if event.type == "goal"
            else self._incident(event, when)
        )
        return [f"{what}.", *([capitalised(self._continued(how, event))] if how else [])]

    def would_join(self, moment: Moment, how: str | None) -> bool:
        event = moment.event
        if not how or not event or len(sentences(how)) > 1:
            return False
        if event.type != "goal":
            return True
        plain = not re.search(r"\b[Ww]hen\b|^After\b", how) and not self._namer.names_a_side(how.split(" ", 3)[0])
        return plain and word_count(how) <= _LONGEST_CLAUSE and self._goals[event.id].tally < 3

    def chance(self, moment: Moment, text: str) -> str:
        when = self._when(moment, sparing=True, needed=not _HAS_A_TIME.search(text))
        first = next(iter(self._namer.people(text)), None)
        side = first.side if first and first.start == 0 and not self._namer.names_a_side(text) else None
        new = bool(first and first.players and not self._namer.knows(first.players[0].name))
        body = self._namer.render(text)
        self._chances += 1
        if side and new and first and text[first.end : first.end + 1] == " ":
            body = f"{possessive(self._namer.team(side))} {body}"
        elif side and new:
            return (
                f"For {self._namer.team(side)}, {body}"
                if not when
                else self._timed(body, f"{when} for {self._namer.team(side)}", True)
            )
        simple = not re.search(r",|\b(?:but|after|before|when|as|from)\b|\. ", body)
        return self._timed(body, when, front=not simple and (self._chances % 3 > 0 or "," in body or ". " in body))

    def _timed(self, sentence: str, when: str, front: bool) -> str:
        if not when:
            return capitalised(sentence)
        return (
            f"{capitalised(when)}, {self._mid_sentence(sentence)}" if front else f"{capitalised(sentence[:-1])} {when}."
        )

    @staticmethod
    def _mid_sentence(text: str) -> str:
        opener = r"^(?:A|An|The|After|From|With|Following|On|In|At|Having|Good|Neat|Some|Both|Two|Another|Substitute)\b"
        return re.sub(opener, lambda word: word[0].lower(), text)

    def _when(self, moment: Moment, sparing: bool = False, needed: bool = True) -> str:
        minute = moment.event.minute if moment.event else moment.comment.minute if moment.comment else None
        since, self._minute = self._minute, minute
        if not needed:
            return ""
        if minute:
            if minute == since:
                return self._variety.pick(
                    moment.id,
                    ["moments later", "in the same minute"]
                    if not moment.event
                    else times(minute, self._story.state.extra_time),
                )
            return self._variety.pick(moment.id, times(minute, self._story.state.extra_time, since))
        state = self._material.state
        if moment.event and moment.event.player is None or moment.index >= len(state.phases):
            return ""
        phase = state.phases[moment.index]
        place, length = moment.index - state.phases.index(phase), state.phases.count(phase)
        # Without a clock, only the order of the comments tells the time, and only for a period seen whole.
        whole = "half_time" in state.phases or "second_half" in state.phases
        ended = state.phase not in (phase, "abandoned") and (phase == "first_half" or not state.extra_time)
        stretch = 0 if place < 0.2 * length and ended else 2 if place > 0.8 * length and ended else 1
        repeated, self._stretch = self._stretch == (phase, stretch), (phase, stretch)
        if repeated or phase not in _WITHOUT_A_CLOCK or not whole or sparing and (phase, stretch) == ("first_half", 1):
            return ""
        return self._variety.pick(moment.id, _WITHOUT_A_CLOCK[phase][stretch])

    def _fields(self, goal: ScoredGoal) -> dict[str, str]:
        team = self._namer.team(goal.side)
        return {"team": team, "teams": possessive(team), "score": high_first(goal.score), "nth": ordinal(goal.ours)}

    def _night(self, goal: ScoredGoal) -> str:
        return " on the night" if self._story.state.aggregate and goal.effect in ("levels", "turns_round") else ""

    def _joined(self, event: Event, when: str, how: str) -> str:
        if event.type != "goal":
            return self._incident_with_how(event, when, how)
        goal = self._goals[event.id]
        manner = " through an own goal" * (event.own_goal and "own " not in how)
        manner += " from the penalty spot" * (event.penalty and not re.search(r"penalty|spot", how))
        first = next(iter(self._namer.people(how)), None)
        his = first and first.start == 0 and event.player in {p.name for p in first.players} and not event.own_goal
        if his and self._variety.roll(event.id, 2):
            what, clause = self._goal(goal, when, told=True), self._continued(how, event)
        else:
            effect = self._variety.pick(event.id, _BY_TEAM[goal.effect], **self._fields(goal))
            what, clause = f"{effect}{self._night(goal)}{manner} {when}".strip(), self._namer.render(how)
        return f"{what} when {self._mid_sentence(clause)}"

    def _goal(self, goal: ScoredGoal, when: str, told: bool) -> str:
        event, namer = goal.event, self._namer
        if event.player is None:
            undescribed = [g for g in self._story.goals if g.event.comment_id == event.comment_id]
            shapes = _BY_TEAM[goal.effect] if len(undescribed) == 1 else ["{team} scored"]
            return f"{self._variety.pick(event.id, shapes, **self._fields(goal))} {when}".strip()
        name = namer.player(event.player)
        effect = self._variety.pick(event.id, _BY_SCORER[goal.effect], **self._fields(goal)) + self._night(goal)
        if event.own_goal:
            return f"An own goal by {name} {effect} {when}".strip()
        feat = {2: f" with {namer.his} second goal of the game"}.get(goal.tally, "")
        if goal.tally >= 3:
            feat = (
                f" with {namer.his} {ordinal(goal.tally)} goal"
                if goal.tally > 3
                else f" and completed {namer.his} hat-trick"
            )
        spot = " from the penalty spot" * (event.penalty and not told)
        assist = next((e.player for e in self._story.state.events if e.goal_id == event.id), None)
        provider = f", set up by {namer.player(assist)}" if assist and not told else ""
        return " ".join(f"{name} {effect}{spot}{feat} {when}".split()) + provider

    def _continued(self, how: str, event: Event) -> str:
        """The sentence before has just named the player, so a wording that opens on him goes on with a pronoun."""
        first = next(iter(self._namer.people(how)), None)
        if first and first.start == 0 and event.player in {player.name for player in first.players}:
            if owned := re.match(r"'s? ", how[first.end :]):
                return f"{self._namer.his} {self._namer.render(how[first.end + owned.end() :])}"
            if re.match(r" (?!and\b)", how[first.end :]):
                return f"{self._namer.he}{self._namer.render(how[first.end :])}"
        return self._namer.render(how)

    def _reduced(self, event: Event) -> str:
        left = self._story.players_left(event.team, event)
        return f"{self._namer.team(event.team)} were reduced to {number(left)} {'men' if self._namer.he == 'he' else 'players'}"

    def _incident(self, event: Event, when: str) -> str:
        team = self._namer.team(event.team)
        who = f"{possessive(team)} {self._namer.player(event.player)}" if event.player else team
        if event.type == "red_card":
            card = "sent off for a second booking" if event.second_yellow else "shown a straight red card"
            bench = ", who was not on the pitch," * event.off_pitch
            return f"{who if event.player else 'A player of ' + team}{bench} was {card} {when}".strip()
        if event.type == "missed_penalty":
            return f"{who} failed to score from the penalty spot {when}".strip()
        if event.own_goal:
            who = self._namer.team(opponent(event.team))
        return f"{who} had a goal ruled out {when}".strip()

    def _incident_with_how(self, event: Event, when: str, how: str) -> str:
        side: Side = event.scoring_side
        if event.type == "red_card" and not event.off_pitch:
            what, link = self._reduced(event), "when"
            if not re.search(r"sent off|red|second (?:yellow|booking|bookable)|dismiss|marching", how):
                how = (
                    f"{how[:-1]} and was sent off."
                    if self._namer.people(how)[:1] and how.startswith(event.player or " ")
                    else how
                )
        elif event.type == "missed_penalty":
            what, link = (
                f"{self._namer.team(side)} {'had the chance to score from' if 'penalty' in how or 'spot' in how else 'missed from'} the penalty spot",
                "when",
            )
            if "penalty" in how or "spot" in how:
                what, link = f"{self._namer.team(side)} were awarded a penalty", "but"
        elif event.type == "disallowed_goal":
            if re.search(r"ruled|disallow|offside|flag|chalk|overturn", how):
                what, link = f"{self._namer.team(side)} thought they had scored", "when"
            else:
                what, link = f"{self._namer.team(side)} had a goal ruled out", "after"
        else:
            return f"{self._incident(event, when)} after {self._mid_sentence(self._continued(how, event))}"
        return (
            f"{what} {when}".strip()
            + f"{', but' if link == 'but' else ' ' + link} {self._mid_sentence(self._namer.render(how))}"
        )
