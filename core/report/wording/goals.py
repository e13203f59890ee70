"""Tells goals. The state gives who, when and what it did to the score; the play gives how."""

import re
from collections import Counter
from typing import Any

from core.match import SIDES, Side, opponent
from core.report.plan.points import Point
from core.report.plan.story import ScoredGoal, lead_of
from core.report.wording.english import listed, minutes, ordinal, spelt
from core.report.wording.marks import END, PLAYER, club, player
from core.report.wording.offences import as_the_kick, offence_clause, when_awarded, which_penalty
from core.report.wording.plays import plain_play
from core.report.wording.voice import Told, Voice, as_participle, can_follow
from core.text import words

_RUNS_ON = re.compile(r"[,;]| (?:to|that|which|after|as|when|but|off)\b(?! the (?:post|bar))")
_HIS_TALLY = re.compile(
    r" (?:for|with) (?:his|her) (?:second|third|fourth)(?: goal)?"
    r"(?: of the (?:day|game|match|night|afternoon|evening))?(?=,|$)"
)
_NOT_ANOTHER_GOAL = r"(?<!out the )(?<!after the )(?<!'s )"
_SHORT_MOVE = _ROOM_FOR_A_FRAME = 22  # words
_TIE_STILL_OPEN = 3  # goals ahead. Beyond that, the night's score is the one to follow
_FRESH_LEGS = 12  # minutes
_EASILY_COUNTED = 3  # goals. After more, the reader needs the score


def tell_goal(voice: Voice, point: Point) -> list[Told]:
    if point.detail == "bare":
        return [Told(_bare_goals(voice, point))]
    goal, play = voice.story.goal(point.events[0]), next(iter(point.plays), None)
    event, say = goal.event, voice.phrases.must_say
    rewrite = voice.rewrite(play, point)
    if rewrite and event.player and not _names(rewrite, event.player):
        rewrite = None  # whatever passed it, a goal's sentence names the state's scorer
    if rewrite and _calls_it_what_it_was_not(rewrite, goal, voice):
        rewrite = None
    if rewrite:  # the state gives his tally
        rewrite = _HIS_TALLY.sub("", rewrite)
    how = rewrite or (plain_play(voice, play) if play and play.shooter == event.player else None)
    if event.penalty and (offence := offence_clause(voice, point)):
        return _penalty(voice, point, offence, Told(as_the_kick(how or ""), bool(rewrite), "how"))
    if event.penalty and not rewrite and not (play and (play.place or play.stopper or play.is_a_panenka)):
        how = None  # it would say only that he scored it
    facts = _facts(voice, goal, _when_scored(voice, point) if event.player or voice.story.order_known else "")
    said = how or ""
    if f"the {facts['nth']}" in said:  # or the frame would count it too
        facts = _uncounted(facts)
    facts["own_goal"] = say("goals.through_own_goal") if event.own_goal and not re.search(r"\bown\b", said) else ""
    facts["spot"] = say("goals.from_the_spot") if event.penalty and not re.search("penalty|spot", said) else ""
    if not how:
        assist = voice.story.provider(event)
        return [Told(_by_scorer(voice, goal, facts, assist.player if assist else play.creator if play else None))]
    return _with_how(voice, goal, facts, how, bool(rewrite))


def _calls_it_what_it_was_not(rewrite: str, goal: ScoredGoal, voice: Voice) -> bool:
    """The commentator's score may have been corrected since."""
    total = voice.story.on_aggregate(goal.score)
    fits = {
        "equali[sz]": goal.effect == "levels" or bool(total and total[0] == total[1]),
        r"\bopener\b|opening goal": goal.effect == "opens",
        r"\bwinner\b": goal is voice.story.decisive and bool(voice.story.leader) or bool(total),
        "hat-trick": goal.tally == 3,
    }
    return any(re.search(f"{_NOT_ANOTHER_GOAL}(?:{word})", rewrite) and not true for word, true in fits.items())


def _names(rewrite: str, scorer: str) -> bool:
    """A mark for another player with his surname does not."""
    unlinked = re.sub(f"{PLAYER}[^{END}]*{END}", "", rewrite)
    return f"{player(scorer)}" in rewrite or not set(words(scorer)).isdisjoint(words(unlinked))


def _when_scored(voice: Voice, point: Point) -> str:
    """A goal in the first minute is timed in seconds, if its comment does that."""
    event = point.events[0]
    when = voice.when(event, point.id)
    seconds = point.plays[0].manner.seconds if point.plays else None
    if not seconds or event.id != voice.story.goals[0].event.id:
        return when
    in_order = voice.stretch == ("first_half", "early")
    fits = event.minute.base <= 1 + seconds // 60 if event.minute else in_order
    return voice.phrases.must_say("time.seconds", count=seconds) if fits else when


def _penalty(voice: Voice, point: Point, offence: Told, kick: Told) -> list[Told]:
    """The offence and then the kick, unless nothing is known of the kick but that it went in."""
    goal, say = voice.story.goal(point.events[0]), voice.phrases.must_say
    named = {player(name) for name in (point.offence.offender, point.offence.victim) if name} if point.offence else ()
    move, after, cause = kick.text.rpartition(" after ")
    if after and any(f"{name}" in cause for name in named):  # the offence has just been told
        kick = kick._replace(text=move.removesuffix(","))
    described = kick.rewritten or kick.text and (point.plays[0].place or point.plays[0].is_a_panenka)
    if described and goal.scorer and can_follow(offence.text) and _ends_on_the_finish(kick.text, goal.scorer):
        facts = _facts(voice, goal, when_awarded(voice, point))
        award = say("incidents.penalty.won", **facts, a=which_penalty(voice, point), offence=offence.text)
        scored = say("goals.penalty.scored", how=kick.text, effect=_effect(voice, goal, "purpose", facts))
        return [offence._replace(text=award), kick._replace(text=scored)]
    facts = _facts(voice, goal, voice.when(goal.event, point.id))
    if goal.scorer and can_follow(offence.text) and not described:
        opening = _by_scorer(voice, goal, facts | {"spot": say("goals.from_the_spot")})
        cause = offence.text
        if cause.endswith(himself := f" {player(goal.scorer)}"):
            cause = f"{cause.removesuffix(himself)} {voice.namer.pronouns(goal.scorer).him}"
        return [offence._replace(text=say("goals.penalty.by", opening=opening, offence=cause))]
    facts |= {"effect": _effect(voice, goal, "team", facts), "offence": offence.text}
    others = [name for name in named if name != player(goal.scorer)]
    others = [] if point.offence and point.offence.offender and voice.may_keep_goal(point.offence.offender) else others
    if not offence.rewritten and others and all(f"{name}" in kick.text for name in others):  # it tells the foul itself
        return [Told(say("goals.penalty.apart", **facts)), kick]
    if can_follow(offence.text):
        told = [offence._replace(text=say("goals.penalty.won", **facts, spot_to_come="spot" in kick.text))]
    else:
        told = [Told(say("goals.penalty.apart", **facts)), offence._replace(part="offence")]
    taken = kick.text or goal.scorer and say("goals.penalty.converted", **facts)
    return [*told, kick._replace(text=taken)] if taken else told


def _with_how(voice: Voice, goal: ScoredGoal, facts: dict[str, str], how: str, rewritten: bool) -> list[Told]:
    say, scorer = voice.phrases.must_say, goal.scorer
    continued = voice.by_pronoun(how, scorer)
    feat = goal.tally > 1 or bool(voice.story.entrance(goal.event) and scorer)
    if feat and not continued and scorer:
        continued = _with_him(voice, how, scorer)
    crowded = len(how.split()) > _ROOM_FOR_A_FRAME and bool(facts["when"] or feat)
    if crowded and continued and not continued.startswith(voice.namer.pronouns(scorer)):
        continued = None  # in a sentence of its own, `him` would be taken for the passer
    if goal.tally > 2 and not continued or crowded or not can_follow(how):
        if continued or feat:
            opening = _by_scorer(voice, goal, facts)
        else:
            opening = say("goals.frame.apart", **facts, effect=_effect(voice, goal, "team", facts))
        return [Told(opening), Told(continued or how, rewritten, "how")]
    shapes = ["scorer"] if feat and continued else ["team"] + ["scorer"] * bool(continued)
    if not feat and scorer and _ends_on_the_finish(how, scorer) and not facts["spot"]:
        shapes.append("purpose")
    if " when " in voice.last_words and not feat:  # two such sentences running sound like a form
        without_when = ["purpose"] * ("purpose" in shapes) + ["scorer"] * bool(as_participle(continued))
        shapes = without_when or (shapes if " as " in how else ["team_as"])
    shape = say("goals.shape", about=goal.event.id, **dict.fromkeys(shapes, ""))
    if shape == "scorer":
        opening = _by_scorer(voice, goal, facts)
        keys, doing = ("goals.frame.doing", "goals.frame.scorer"), as_participle(continued)
        doing = None if "," in opening or f"{doing}".startswith("scoring") else doing
        return [Told(say(*keys, **facts, opening=opening, how=continued, doing=doing), rewritten)]
    form = shape.removesuffix("_as")
    return [Told(say(f"goals.frame.{shape}", **facts, effect=_effect(voice, goal, form, facts), how=how), rewritten)]


def _with_him(voice: Voice, how: str, scorer: str) -> str | None:
    """`Antony crossed for him to score`, where just one player comes before and the pronoun cannot be misread."""
    target = f" for {player(scorer)} to "
    alone = how.count(f"{player(scorer)}") == how.partition(target)[0].count(PLAYER) == 1 and not re.search(
        r"\b(?:him|her)\b", how
    )
    return how.replace(target, f" for {voice.namer.pronouns(scorer).him} to ") if target in how and alone else None


def _ends_on_the_finish(how: str, scorer: str) -> bool:
    """Whether `to put them ahead` can be added."""
    _, named, finish = how.rpartition(f"{player(scorer)}")
    finish = finish.removeprefix(", who")
    return (
        bool(named)
        and len(how.split()) <= _SHORT_MOVE
        and finish.startswith(" ")
        and not _RUNS_ON.search(finish)
        and finish.count(PLAYER) < 2
        and f" and {PLAYER}" not in finish
    )


def _facts(voice: Voice, goal: ScoredGoal, when: str) -> dict[str, str]:
    story = voice.story
    voice.score = goal.score
    total = story.on_aggregate(goal.score)
    return voice.facts(
        goal.side, goal.scorer, about=goal.event.id, when=when, score=voice.scoreline(goal.score),
        scorer=player(goal.scorer), early=story.chronology.stretch(goal.event) == ("first_half", "early"),
        late=goal.event is story.late_last_goal,
        nth=ordinal(goal.count, voice.settings.style), total=total and voice.scoreline(total), spot="", own_goal="",
    )  # fmt: skip


def _uncounted(facts: dict[str, str]) -> dict[str, str]:
    return {name: fact for name, fact in facts.items() if name != "nth"}


def _effect(voice: Voice, goal: ScoredGoal, form: str, facts: dict[str, str]) -> str:
    """What it did to the score. `form` is whether the team or the scorer is the subject, or it is a purpose."""
    story = voice.story
    effects: list[str] = [goal.effect if story.order_known else "unordered"]
    if effects == ["reduces"] and sum(goal.score) > _EASILY_COUNTED:
        effects = ["narrows"]
    if (total := story.on_aggregate(goal.score)) and story.order_known:
        ahead, on_the_night = lead_of(goal.side, total), lead_of(goal.side, goal.score)
        if ahead in (0, 1):
            effects = ["leads_tie" if ahead else "levels_tie"]
        elif ahead > 1 and on_the_night == 1:
            effects = ["leads_both"]
        elif ahead > 1 and on_the_night < 0 or 1 < ahead <= _TIE_STILL_OPEN and on_the_night:
            effects = ["extends_in_tie"]
        elif ahead <= _TIE_STILL_OPEN + 1 or on_the_night < 2:
            effect = voice.phrases.must_say(f"goals.{form}.{effects[0]}", **_uncounted(facts))
            return voice.phrases.must_say("goals.on_the_night", effect=effect)
    elif story.over and story.order_known and goal is story.goals[-1] and goal not in story.first_half:
        if story.margin == 1 and goal is story.decisive:
            effects.insert(0, "only_goal" if len(story.goals) == 1 and not story.decided_late else "wins")
        elif goal.side != story.leader and story.margin > 1 and goal.effect == "reduces":
            effects.insert(0, "consoles")
        elif goal.side == story.leader and goal.count > 2:
            effects.insert(0, "completes")
    return voice.phrases.must_say(*(f"goals.{form}.{effect}" for effect in effects), **facts)


def _by_scorer(voice: Voice, goal: ScoredGoal, facts: dict[str, str], provider: str | None = None) -> str:
    event, say = goal.event, voice.phrases.must_say
    if not event.player:
        return say("goals.frame.apart", **facts, effect=_effect(voice, goal, "team", facts))
    # "Added their third with his second" counts two things at once.
    effect = _effect(voice, goal, "scorer", facts if goal.tally == 1 else _uncounted(facts))
    extras: dict[str, Any] = {"effect": effect, "provider": player(provider)}
    if event.own_goal:
        return say("goals.by.own_goal", **facts, **extras, culprit=player(event.player))
    if goal.tally > 1:
        key = "hat_trick" if goal.tally == 3 else "again"
        purpose = _effect(voice, goal, "purpose", facts)
        needless = goal.tally == 3 and (goal.effect == "extends" or "complete" in purpose)
        extras |= {"tally": ordinal(goal.tally, voice.settings.style), "purpose": "" if needless else purpose}
        return say(f"goals.by.{key}_provided", f"goals.by.{key}", **facts, **extras)
    if change := voice.story.entrance(event):
        on_for = event.minute.elapsed - change.minute.elapsed if event.minute and change.minute else 0
        fresh = 0 < on_for <= _FRESH_LEGS and event.phase == change.phase
        return say(
            "goals.by.substitute_provided",
            "goals.by.fresh_substitute",
            "goals.by.substitute",
            **facts,
            **extras,
            on_for=minutes(on_for) if fresh else None,
        )
    return say("goals.by.provided", "goals.by.scorer", **facts, **extras)


def _bare_goals(voice: Voice, point: Point) -> str:
    clauses = []
    for goal in map(voice.story.goal, point.events):
        facts = _facts(voice, goal, voice.when(goal.event, goal.event.id) if voice.story.order_known else "")
        facts["spot"] = voice.phrases.must_say("goals.from_the_spot") if goal.event.penalty else ""
        clauses.append(_by_scorer(voice, goal, facts))
    if len(clauses) == 1:
        return clauses[0]
    answered = point.events[0].scoring_side != point.events[1].scoring_side
    return voice.phrases.must_say("goals.pair", about=point.id, first=clauses[0], second=clauses[1], answered=answered)


def tell_scorers(voice: Voice, point: Point) -> list[Told]:
    """Every goal in one sentence."""
    first: Side = voice.settings.side or voice.story.leader or "home"
    sides = [side for side in (first, opponent(first)) if voice.story.state.score[SIDES.index(side)]]
    names = [scorers_of(voice, side) for side in sides]
    facts: dict[str, Any] = {"ours": names[0], "team": club(sides[0]), "theirs": names[1] if len(sides) > 1 else None}
    return [Told(voice.phrases.must_say("goals.list.both", "goals.list.one", **facts, rival=club(sides[-1])))]


def scorers_of(voice: Voice, side: Side) -> str:
    say, goals = voice.phrases.must_say, [goal.event for goal in voice.story.goals if goal.side == side]
    own_goals = [goal.player for goal in goals if goal.own_goal and goal.player]
    names = []
    for name, count in Counter(goal.player for goal in goals if not (goal.own_goal and goal.player)).items():
        key = "unnamed" if not name else "several" if count > 1 else "one"
        names.append(say(f"goals.listed.{key}", name=player(name), count=count, spelt=spelt(count), several=count > 1))
    if own_goals:
        culprits = listed([f"{player(name)}" for name in dict.fromkeys(own_goals)])
        count, repeated = len(own_goals), len(set(own_goals)) < len(own_goals)
        facts: dict[str, Any] = {"name": culprits, "spelt": spelt(count), "several": count > 1, "repeated": repeated}
        names.append(say("goals.listed.own_goal", **facts))
    return listed(names)
