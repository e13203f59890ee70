"""The sentence under the headline."""

import re
from typing import Any

from core.match import SIDES, opponent
from core.report.plan.points import Storyline
from core.report.plan.ranking import surely_happened
from core.report.wording.english import listed, ordinal, spelt
from core.report.wording.goals import scorers_of
from core.report.wording.marks import club, player
from core.report.wording.phrases import table
from core.report.wording.top_line import HEDGED, occasion_of, story_facts
from core.report.wording.voice import Voice

_SHORT_MEANING = 14  # words
_RESULT_MOVES = re.compile(
    r"(?:the|this) (?:win|victory|result|draw|point|defeat|loss) (takes|moves|lifts|puts|sends|leaves|keeps) (.+)", re.I
)
_OF_THE_RESULT = re.compile(
    r"\b(?:w[io]ns?|victor\w+|defeat\w*|beat\w*|dr[ae]ws?|lost|loss|was|were|had|but|as|\d-\d)\b"
)
_STANDING = re.compile(
    r"(?:go|move|climb|rise|drop|slip|stay|remain|sit|finish"
    r"|top|reach|qualify|progress|advance|are (?:through|out|top|into))\b"
)


def write_standfirst(voice: Voice, line: Storyline, meaning: str | None) -> str:
    """One sentence: who scored for whom, and what it means if the two can be joined."""
    story, phrases = voice.story, voice.phrases.fork()
    first = voice.settings.side or story.leader or line.side
    named = all(goal.event.player for goal in story.goals) and len({goal.event.player for goal in story.goals}) <= 6
    scored = [side for side in (first, opponent(first)) if any(goal.side == side for goal in story.goals)]
    facts = story_facts(voice, line) | {
        "us": club(first),
        "them": club(opponent(first)),
        "occasion": occasion_of(voice),
    }
    keys = ["both", "one", "some", "woodwork", "result"]
    known = [f"{player(name)}" + f" ({count})" * (count > 1) for name, count in story.scorers(first).most_common(3)]
    woodwork = [p for p in story.state.plays if p.outcome in ("post", "bar") and p.shooter and surely_happened(p)]
    facts |= {"some": listed(known) or None, "several": len(known) > 1}
    if woodwork and not story.goals and woodwork[0].team:
        facts |= {
            "striker": player(woodwork[0].shooter),
            "wood": woodwork[0].outcome,
            "unlucky": club(woodwork[0].team),
        }
    if named and scored and not story.state.unplayed:
        facts |= {"ours": scorers_of(voice, scored[0]), "first": club(scored[0]), "second": club(scored[-1])}
        facts["own_goals"] = any(goal.event.own_goal for goal in story.goals)
        alone = len(story.goals) == 1 and story.over and not story.state.aggregate
        facts["own_goal_decided"] = facts["own_goals"] and alone
        facts["other"] = club(opponent(scored[0]))
        facts["one_scorer"] = facts["star"] and len({goal.event.player for goal in story.goals}) == 1
        facts["theirs"] = scorers_of(voice, scored[1]) if len(scored) > 1 else None
        if story.over and story.order_known and not facts["own_goals"]:
            facts |= _course(voice)
            keys.insert(0, "course")
    keys = [line.theme] * (line.theme != "result") + keys
    beaten_but_scored = voice.settings.side in scored and story.leader == opponent(first)  # its readers want the names
    text = (
        meaning
        and not beaten_but_scored
        and _with_its_cause(voice, meaning)
        or phrases.must_say(*(f"headlines.standfirst.{key}" for key in keys), **facts)
    )
    return f"{voice.namer.fork().sentence(text, afresh=True, off_the_pitch=True)}."


def _course(voice: Voice) -> dict[str, Any]:
    """How the goals came, which the lead has no room for."""
    story = voice.story
    opener, last = story.goals[0], story.goals[-1]
    side = story.leader or last.side
    play = next((play for play in story.state.plays if play.event_id == opener.event.id), None)
    minute, period = opener.event.minute, story.chronology.period(opener.event)
    timing = period.replace("_", "-") if story.chronology.halves_known else ""
    if minute and not minute.added and 0 < minute.base <= 90:
        timing = f"{ordinal(minute.base, voice.settings.style)}-minute"
    answers = [goal for goal in story.goals if goal.side != side]
    return {
        "victors": club(side), "losers": club(opponent(side)), "opener": player(opener.scorer), "timing": timing,
        "strike": table("headlines.standfirst.strikes").get(play and play.shot, "goal"),
        "for_victors": scorers_of(voice, side), "replies": scorers_of(voice, opponent(side)) or None,
        "answered": len(answers), "first_scorer": player(next(iter(story.scorers(side)), "")),
        "one_victor": len(story.scorers(side)) == 1, "most": max(story.scorers(side).values(), default=0),
        "led": not story.worst_deficit(side), "trailed": opener.side != side,
    }  # fmt: skip


def _with_its_cause(voice: Voice, meaning: str) -> str | None:
    """`Goals from Reus and Haller take Dortmund top`, from a short, simple sentence on what the result means."""
    story, say = voice.story, voice.phrases.fork().say
    simple = re.split(r", (?:with|having|while|and|but) | (?:after|thanks to) ", meaning)[0]
    if len(simple.split()) > _SHORT_MEANING or HEDGED.search(meaning) or story.state.aggregate or story.state.shootout:
        return None
    moved = _RESULT_MOVES.match(simple)
    about = next((side for side in SIDES if (moved[2] if moved else simple).startswith(f"{club(side)} ")), None)
    if (
        not about
        or club(opponent(about)) in simple
        or re.search(",| and ", simple)
        or _OF_THE_RESULT.search(moved[2] if moved else simple)
    ):
        return None
    if not moved and not _STANDING.match(simple.removeprefix(f"{club(about)} ")):
        return None
    side = story.leader or about
    scorers, goals = story.scorers(side), story.state.score[SIDES.index(side)]
    names = listed([f"{player(name)}" for name in scorers]) if scorers.total() == goals and len(scorers) <= 3 else ""
    source = names and say(
        f"headlines.standfirst.source.{'several' if len(scorers) > 1 else goals}",
        "headlines.standfirst.source.many",
        names=names,
        count=spelt(goals),
    )
    outcome = "draw" if not story.leader else "win" if about == story.leader else "defeat"
    facts = voice.facts(about, source=source or None, score=voice.scoreline(story.state.score))
    if moved:
        return say(
            f"headlines.standfirst.moves.{outcome}",
            "headlines.standfirst.moves.any",
            **facts,
            moves=moved[1],
            where=moved[2],
            outcome=outcome,
        )
    return say(
        f"headlines.standfirst.after.{outcome}",
        "headlines.standfirst.after.any",
        **facts,
        meaning=simple,
        outcome=outcome,
    )
