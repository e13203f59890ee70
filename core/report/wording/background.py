"""Tells the run of play, context, the score at the breaks, and what the editor adds."""

import re
from typing import Any

from core.match import Side, opponent
from core.report.plan.points import Point
from core.report.plan.story import leader_of
from core.report.wording.english import listed, spelt
from core.report.wording.marks import END, PLAYER, club, player
from core.report.wording.phrases import table
from core.report.wording.voice import Told, Voice

_HAS_A_TIME = re.compile(
    r"\b(?:(?:first|second|the|opening)[ -]half|half-time|break|interval|restart|early|late|minutes?|stages|opening"
    r"|start\w*|began|after|before|until|hour|whistle|kick-off|throughout)\b"
)
_AFTER_THE_BREAK = re.compile(r"\b(?:half|break|interval|restart|hour|late|closing|final|last|extra)\b")
_ANOTHER_CLAUSE = re.compile(r",| (?:as|but|while|although) ")
_CAME_IN = re.compile("came into the (?:match|game)|started the day")
_CAME_IN_AGAIN = re.compile(rf"(?:{_CAME_IN.pattern}) (?:top|bottom|unbeaten|winless|\w+ (?:points?|in the))\b")
_THE_SAME_DAY = re.compile(r" (?:on|at) the same (?:day|night|evening|time)")
_ON_AGGREGATE = re.compile(r", \d+-\d+ on aggregate$| with an? \d+-\d+ aggregate (?:win|victory)$")
_IN_A_TABLE = re.compile(
    r"\b(?:top|topped|bottom|table|points?|(?:st|nd|rd|th) place|sat|lay|led|standings|zone|[Gg]roup|unbeaten)\b"
)
_TRAILING_NOW = re.compile(r" now(?=,|$)")
_SCORED_HIS = re.compile(rf"^({PLAYER}[^{END}]*{END}) (?:scored|netted) (?:his|her) ")
_OF_THE_RESULT = re.compile(r"\b(?:win|victory|draw|defeat|loss|result)\b")
_BEFOREHAND = re.compile(r"\b(?:had|came|went into|start\w*|began|before\w*|ahead of|going into|kick-off|arrived)\b")


def tell_judgement(voice: Voice, point: Point) -> list[Told]:
    context, say = point.context, voice.phrases.must_say
    assert context
    rewrite, verdict = voice.rewrite(context, point), point.verdict
    new_half = point.period != "first_half" and (not voice.stretch or voice.stretch[0] != point.period)
    stretch = voice.story.chronology.stretch(context)
    if rewrite:
        timed = bool(_HAS_A_TIME.search(rewrite))
        if verdict:
            voice.minute = None
            half = (
                point.period == "first_half" and not (timed or point.whistle) and voice.story.state.phase != "half_time"
            )
            return [Told(say("spells.before_the_break", how=rewrite) if half else rewrite, True)]
        timed = timed and (not new_half or bool(_AFTER_THE_BREAK.search(rewrite)))  # "started brightly" is not enough
        when = voice.roughly(context, point.id)
        if when and stretch:  # a spell lasts, so it is not "soon after" anything, nor "midway through"
            half_named = stretch[1] == "middle" and "half" in voice.last_words
            when = say(f"spells.span.{'spell' if half_named else '{}_{}'.format(*stretch)}", about=point.id)
        return [Told(rewrite if timed else say("incidents.timed", how=rewrite, when=when), True)]
    who = "on_top" if context.side else "even"
    if verdict:
        span = "to_the_whistle" if point.whistle else "first_half"
    else:
        span = "{}_{}".format(*stretch) if stretch else "spell"
        voice.minute, voice.stretch = None, stretch or voice.stretch
    facts = voice.facts(
        context.side, about=point.id, span=say(f"spells.span.{span}", "spells.span.spell", about=point.id)
    )
    return [Told(say(f"spells.{who}", **facts))]


def tell_balance(voice: Voice, point: Point) -> list[Told]:
    voice.minute = None
    if point.period and (not voice.stretch or voice.stretch[0] != point.period):
        voice.stretch = point.period, "middle"
    facts = voice.facts(point.side, about=point.id, half="first" if point.period == "first_half" else "second")
    return [Told(voice.phrases.must_say("spells.more_chances" if point.side else "spells.shared_chances", **facts))]


def tell_context(voice: Voice, point: Point) -> list[Told]:
    context, text = point.context, voice.rewrite(point.context, point)
    assert context and text
    of_the_past = context.when == "before" and context.topic != "team_news"
    if of_the_past and not point.lead_in and _IN_A_TABLE.search(text) and not _BEFOREHAND.search(text):
        text = voice.phrases.must_say("spells.beforehand", how=text)
    if voice.story.through and context.when == "after":  # the lead has just given it
        text = _ON_AGGREGATE.sub("", text)
    if context.when == "after" and context.topic != "next_fixture":
        text = _TRAILING_NOW.sub("", text)
        text = _as_a_consequence(voice, point, text) if voice.last and voice.last.role == "lead" else text
    if point.events:  # or it would read as one more goal
        text = _SCORED_HIS.sub(r"it was \1's ", text)
    if not (voice.last and voice.last.context and voice.last.context.topic == "next_fixture"):
        text = _THE_SAME_DAY.sub("", text) if context.topic == "next_fixture" else text
    if point.side and voice.last and voice.last.side == point.side and voice.last.role == "context":
        text = text.removeprefix(f"for {club(point.side)}, ")
    follows_on = point.lead_in or voice.last and voice.last.context and voice.last.context.when == "before"
    if follows_on and _CAME_IN_AGAIN.search(text) and _BEFOREHAND.search(voice.last_words):
        return [Told(_CAME_IN.sub("were", text, 1), True)]
    # The rewriter's ways of saying "beforehand" wear thin.
    text = _CAME_IN.sub(lambda _: voice.phrases.must_say("spells.came_in"), text, 1)
    return [Told(text, True)]


def _as_a_consequence(voice: Voice, point: Point, text: str) -> str:
    """`Ajax go top` jars in the present tense between two sentences in the past, unless the result leads into it."""
    story, side = voice.story, point.side
    opening = side and re.match(f"{club(side)} (?:now )?([a-z]+) ", text)
    if not opening or opening[1] not in table("spells.standings") or _OF_THE_RESULT.search(text):
        return text
    outcome = "draw" if not story.leader else "win" if side == story.leader else "defeat"
    outcome = "result" if story.state.aggregate or story.state.shootout else outcome
    return voice.phrases.must_say("spells.means", outcome=outcome, how=text)


def tell_first_leg(voice: Voice, point: Point) -> list[Told]:
    facts = voice.facts(point.side, score=voice.scoreline(voice.story.on_aggregate((0, 0)) or (0, 0)))
    return [Told(voice.phrases.must_say("spells.first_leg.won", "spells.first_leg.drawn", **facts))]


def tell_second_leg(voice: Voice, point: Point) -> list[Told]:
    facts = voice.facts(point.side, margin=spelt(voice.story.margin))
    return [Told(voice.phrases.must_say("spells.second_leg.ahead", "spells.second_leg.level", **facts))]


def _at_the_break(voice: Voice) -> tuple[str, Side | None, dict[str, Any]]:
    goals = voice.story.first_half
    score = goals[-1].score if goals else (0, 0)
    side, voice.minute = leader_of(score), None
    return "ahead" if side else "level" if goals else "goalless", side, voice.facts(side, score=voice.scoreline(score))


def tell_interval(voice: Voice, _point: Point) -> list[Told]:
    key, _, facts = _at_the_break(voice)
    return [Told(voice.phrases.must_say(f"spells.interval.{key}", **facts))]


def with_its_whistle(voice: Voice, point: Point, told: str) -> str:
    """A verdict on the first half goes on to the score at the break, and a last chance to the result."""
    assert point.whistle
    if point.whistle.role == "closing":
        key, facts = _at_the_end(voice)
        return voice.phrases.must_say(
            f"spells.to_the_end.{key}", **facts, told=told, link="and" if " as " in told else "as"
        )
    key, leader, facts = _at_the_break(voice)
    even = point.context.even if point.context else not point.side
    chances_came_to_nothing = point.role == "balance" and key == "goalless"
    surprising = point.side != leader if point.side else even and (leader or chances_came_to_nothing)
    facts |= {
        "link": "but" if surprising and " but " not in told else "and",
        "interval": "the break" if "half" in told else "half-time",
        "runs_on": bool(leader and told.startswith(f"{club(leader)} ") and not _ANOTHER_CLAUSE.search(told)),
    }
    return voice.phrases.must_say(f"spells.to_the_break.{key}", **facts, told=told)


def tell_shootout(voice: Voice, _point: Point) -> list[Told]:
    """Who failed and who settled it, when every kick is known."""
    story, say = voice.story, voice.phrases.say
    assert story.state.shootout and story.through
    facts = voice.facts(story.through, kicks=voice.scoreline(story.state.shootout), extra_time=story.state.extra_time)
    if not story.kicks or not all(kick.taker for kick in story.kicks if not kick.scored or kick is story.kicks[-1]):
        return [Told(voice.phrases.must_say("spells.shootout.result", **facts))]
    *earlier, last = story.kicks

    def failed(side: Side) -> str | None:
        return listed([f"{player(kick.taker)}" for kick in earlier if kick.team == side and not kick.scored]) or None

    facts |= {"ours": failed(story.through), "theirs": failed(opponent(story.through))}
    misses = say("spells.shootout.both_missed", "spells.shootout.one_missed", **facts)
    decider = say(f"spells.shootout.{'scored' if last.scored else 'missed'}", **facts, taker=player(last.taker))
    parts = {"": say("spells.shootout.begins", **facts), "misses": misses, "decider": decider}
    return [Told(text, part=part) for part, text in parts.items() if text]


def _at_the_end(voice: Voice) -> tuple[str, dict[str, Any]]:
    story = voice.story
    key = "held_on" if story.leader else "level" if story.goals else "goalless"
    if story.state.aggregate or story.margin > 1:
        key = "went_through" if story.through else "saw_out" if story.leader else "goalless"
    return key, voice.facts(story.through or story.leader, goals=len(story.goals))


def tell_closing(voice: Voice, _point: Point) -> list[Told]:
    key, facts = _at_the_end(voice)
    return [Told(voice.phrases.must_say(f"spells.closing.{key}", **facts))]


def tell_crowd(voice: Voice, point: Point) -> list[Told]:
    return [Told(voice.phrases.must_say("spells.crowd", count=point.text))]
