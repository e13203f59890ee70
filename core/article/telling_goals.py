"""Tells a goal. The state gives who, when and the score; the rewriter's wording gives how."""

import re

from core.article.phrasing import capitalised, high_first, ordinal, possessive
from core.article.story import Effect, ScoredGoal
from core.article.voice import Voice, can_follow_when, phrase
from core.text import word_count

_LONGEST_CLAUSE = 30
_BY_TEAM: dict[Effect, list[str]] = {
    "opens": ["{team} took the lead", "{team} opened the scoring", "{team} broke the deadlock", "{team} went ahead"],
    "levels": ["{team} drew level", "{team} equalised", "{team} made it {score}"],
    "retakes_lead": ["{team} restored their lead", "{team} went back in front", "{team} regained the lead"],
    "turns_round": ["{team} took a {score} lead", "{team} went {score} ahead"],
    "doubles": ["{team} doubled their lead", "{team} made it {score}", "{team} doubled their advantage"],
    "restores_cushion": ["{team} restored their two-goal lead", "{team} made it {score}"],
    "extends": ["{team} made it {score}", "{team} added a {nth}", "{team} extended their lead"],
    "reduces": ["{team} pulled a goal back", "{team} reduced the deficit to {score}", "{team} pulled one back"],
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


def tell_goal(voice: Voice, goal: ScoredGoal, when: str, how: str | None, joined: bool | None) -> list[str]:
    """One sentence, or what happened and then how. `joined` forces the choice."""
    event = goal.event
    voice.goals_told, voice.last = voice.goals_told + 1, ("goal", goal.side)
    if not how:
        return [f"{_what(voice, goal, when, how)}."]
    if joined is None:
        short = word_count(how) <= _LONGEST_CLAUSE and goal.tally < 3
        joined = short and can_follow_when(how) and not voice.namer.names_a_side(" ".join(how.split()[:3]))
    if not joined:
        return [f"{_what(voice, goal, when, how)}.", capitalised(voice.continued(how, event))]
    if voice.opens_on(how, event) and not event.own_goal and (goal.tally > 1 or voice.variety.roll(event.id, 3)):
        return [f"{_what(voice, goal, when, how)} when {voice.continued(how, event)}"]
    own_goal = "through an own goal" * (event.own_goal and "own " not in how)
    what = phrase(_effect(voice, goal, _BY_TEAM), own_goal, _spot(goal, how), when)
    return [f"{what} when {voice.clause(how)}"]


def _spot(goal: ScoredGoal, how: str | None) -> str:
    return "from the penalty spot" * (goal.event.penalty and not re.search(r"penalty|spot", how or ""))


def _effect(voice: Voice, goal: ScoredGoal, shapes: dict[Effect, list[str]]) -> str:
    team = voice.namer.team(goal.side)
    fields = {"team": team, "teams": possessive(team), "score": high_first(goal.score), "nth": ordinal(goal.ours)}
    in_a_tie = voice.story.state.aggregate is not None and goal.effect in ("levels", "turns_round", "retakes_lead")
    return phrase(voice.variety.pick(goal.event.id, shapes[goal.effect], **fields), "on the night" * in_a_tie)


def _what(voice: Voice, goal: ScoredGoal, when: str, how: str | None) -> str:
    event, namer = goal.event, voice.namer
    if event.player is None:
        # Goals known from one scoreline are in no known order, so what each did to the score is unknown too.
        if sum(other.event.comment_id == event.comment_id for other in voice.story.goals) > 1:
            return f"{namer.team(goal.side)} scored their {ordinal(goal.ours)} goal"
        return phrase(_effect(voice, goal, _BY_TEAM), when)
    name = namer.player(event.player)
    effect = _effect(voice, goal, _BY_SCORER)
    if event.own_goal:
        return phrase(f"An own goal by {name}", effect, when)
    if goal.tally == 1 and voice.story.came_on(event.player):
        name = f"Substitute {name}"
    if goal.tally == 3:
        name = f"{name} completed {namer.his} hat-trick and"
    feat = f"with {namer.his} {ordinal(goal.tally)} goal of the game" * (goal.tally not in (1, 3))
    assist = next((other.player for other in voice.story.state.events if other.goal_id == event.id), None)
    provider = f", set up by {namer.player(assist)}" if assist and not how else ""
    return phrase(name, effect, _spot(goal, how), feat, when) + provider
