"""The lead, the standfirst and the headlines. Every word of them comes from the state."""

import re
from typing import Any

from core.match import SIDES, Side, opponent
from core.report.article import Angle
from core.report.plan.points import Point, Storyline
from core.report.plan.rewrites import usable
from core.report.plan.stakes import gain_of, round_of
from core.report.plan.story import lead_of, leader_of
from core.report.wording.english import listed, ordinal, spelt
from core.report.wording.goals import scorers_of
from core.report.wording.naming import club, player, unmarked
from core.report.wording.phrases import table
from core.report.wording.voice import Voice

_ROOM_FOR_THE_OCCASION = 50  # words
_ROOM_FOR_SCORERS = 150  # in a shorter piece, the next sentence would only repeat them
_HAS_ITS_ROUND = re.compile(r"final|round|group|last.\d|\bleg\b", re.I)
_STRONGER_THAN_THE_TABLE = 0.8
_SHORT_MEANING = 14  # words
_HEDGED = re.compile(r"\b(?:if|unless|should|could|would|may|might)\b")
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
_TOP = r"(?:go|move|climb|return) (?:back )?(?:to the )?top\b"
_SENT_TOP = r"(?:takes|moves|sends|lifts|puts) {club} (?:back )?(?:to the )?top\b"
_REACH = (
    r"(?:are through to|reach|qualify for|progress to|advance to|go through to) the (?:[A-Z]\w+ )*"
    r"(last \w+|[a-z-]+ (?:round|stages?)|[a-z-]*finals?)\b"
)


def write_lead(voice: Voice, line: Storyline, point: Point) -> str:
    """For a club's readers, that club is named first whoever the story belongs to."""
    story, say = voice.story, voice.phrases.must_say
    first = voice.settings.side or (story.leader if line.theme not in ("tie", "shootout") else None) or line.side
    facts = _facts(voice, line)
    facts |= {"us": _with_numbers(voice, first, line), "them": _with_numbers(voice, opponent(first), line)}
    facts["occasion"] = _occasion(voice) if voice.settings.words >= _ROOM_FOR_THE_OCCASION else ""
    ours = first == line.side
    if not story.over:
        standing = {0: "level", 1: "ahead", -1: "behind"}[max(-1, min(1, lead_of(first, story.state.score)))]
        if total := story.state.aggregate:
            ahead = leader_of(total)
            facts["in_the_tie"] = say(
                "lead.in_the_tie.ahead", "lead.in_the_tie.level", total=facts["total"], ahead=ahead and club(ahead)
            )
        facts["standing"] = say(f"lead.standing.{standing}", **facts)
    else:
        facts["result"] = say(*_result_keys(voice, line, first), **facts)
    facts |= _gain(voice, point, facts["occasion"])
    if story.through and line.theme not in ("tie", "shootout"):
        facts["occasion"] = say(f"lead.and_the_tie.{'won' if first == story.through else 'lost'}", **facts)
    elif facts["gain"]:
        facts["occasion"] = say("lead.and_the_gain", **facts)
    elif story.over and story.state.aggregate and not story.through and facts["level_tie"] and story.goals:
        facts["occasion"] = say("lead.and_the_tie.level", **facts)
    keys = [f"lead.{'for' if ours else 'against'}.{line.theme}", f"lead.any.{line.theme}", "lead.any.result"]
    if line.theme == "so_far" and story.state.aggregate:
        keys.insert(0, "lead.any.so_far_in_a_tie")
    elif line.theme == "so_far" and story.order_known:
        keys.insert(0, "lead.any.so_far_scorer")
    lead = say(*keys, **facts)
    return say("lead.elsewhere", lead=lead) if voice.rank % 3 == 1 else lead


def _gain(voice: Voice, point: Point, occasion: str) -> dict[str, Any]:
    """What the win brought. With it, or with a tie's outcome, the lead must end on what the club did."""
    meaning = usable(voice.material, voice.settings, point.context)[0].text if point.context else ""
    gain = gain_of(meaning, voice.story.leader, voice.material) if voice.story.leader else None
    if not gain:
        return {"gain": None, "runs_on": bool(voice.story.through)}
    what, competition = voice.namer.marked(gain.what, ""), _competition(voice)
    if competition and competition in occasion:
        what = what.replace(f"the {competition} ", "the ")
    if (group := round_of(voice.material).group) and group in occasion:
        what = what.replace(group, "the group")
    to_gain, gaining = table("lead.gains")[gain.verb]
    return {"gain": what, "to_gain": to_gain, "gaining": gaining, "runs_on": True}


def _result_keys(voice: Voice, line: Storyline, first: Side) -> list[str]:
    story = voice.story
    if not story.leader:
        came_back = story.decisive and story.decisive.side == first and story.order_known
        kind = "goalless" if not story.goals else "came_back" if came_back else "pegged_back"
        kind = kind if story.order_known else "level"
        return [f"lead.draw.{'from_far_back' if came_back and story.worst_deficit(first) > 1 else kind}"]
    deficit = story.worst_deficit(story.leader)
    kind = "plain"
    if deficit > 0:
        kind = "comeback" if deficit == 1 else "from_far_back"
    elif story.margin >= 3 and min(story.state.score) <= 1:
        led_at_the_break = story.first_half and leader_of(story.first_half[-1].score) == story.leader
        kind = "rout" if story.margin > 3 else "easy" if led_at_the_break else "plain"
    outcome = "win" if first == story.leader else "defeat"
    return [f"lead.{outcome}.{kind}", f"lead.{outcome}.plain"]


def _facts(voice: Voice, line: Storyline) -> dict[str, Any]:
    story, state, event = voice.story, voice.story.state, line.event
    if line.theme in ("so_far", "comeback", "tie") and story.order_known:
        last = story.goals[-1] if story.goals and story.margin <= 1 else None
        event = last.event if last and last is story.decisive and (last.side == line.side or not story.leader) else None
    scorer = event.player if event and event.type == "goal" and not event.own_goal else None
    stoppage = bool(event and event.minute and event.minute.base >= 90 and event.minute.elapsed > 90)
    scorers = story.scorers(line.side)
    most_named = 3 if voice.settings.words >= _ROOM_FOR_SCORERS else 0
    star, most = (scorers.most_common(1) or [("", 0)])[0]
    doubles = [f"{player(name)}" for name, count in scorers.items() if count == most == 2]
    facts = voice.facts(
        line.side, player=player(line.player or scorer), score=voice.scoreline(state.score), count=spelt(line.count),
        home=club("home"), away=club("away"), phase=state.phase, level=not story.leader, goals=len(story.goals),
        winner=club(story.leader or line.side), most=most, doubles=listed(doubles) if len(doubles) > 1 else None,
        margin=story.margin, extra_time=state.extra_time, number=line.count, stoppage=stoppage,
        penalty=bool(event and event.penalty), culprit=player(event.player) if event and event.own_goal else None,
        scorers=listed([f"{player(name)}" for name in scorers]) if 1 < len(scorers) <= most_named else None,
        pair=listed([f"{player(name)}" for name in scorers]) if len(scorers) == 2 else None,
        half=event and story.chronology.period(event).replace("_", "-"),
        all_named=scorers.total() == state.score[SIDES.index(line.side)], star=player(star) if most > 1 else None,
        deficit=spelt(story.worst_deficit(story.leader or line.side)), came_back=story.worst_deficit(line.side) > 0,
        total=state.aggregate and voice.scoreline(state.aggregate),
        kicks=state.shootout and voice.scoreline(state.shootout),
        beaten=story.leader == opponent(line.side), level_tie=bool(state.aggregate and len(set(state.aggregate)) == 1),
        left=spelt(story.played_with(line.side)), man=voice.namer.man, theme=line.theme, through=bool(story.through),
        clock=ordinal(max(1, state.clock.base), voice.settings.style) if state.clock else None,
    )  # fmt: skip
    facts["moment"] = voice.phrases.fork().say(f"lead.moment.{state.phase}", **facts) or ""
    return facts


def _with_numbers(voice: Voice, side: Side, line: Storyline) -> str:
    if not voice.story.outnumbered(side) or line.theme == "dismissal":
        return club(side)
    return f"{spelt(voice.story.played_with(side))}-{voice.namer.man} {club(side)}"


def _competition(voice: Voice) -> str:
    name = unmarked(voice.story.state.competition or voice.material.match.competition or "")
    return re.sub("^uefa ", "", name, flags=re.I)


def _occasion(voice: Voice) -> str:
    competition, parts = _competition(voice), []
    venue, stage = unmarked(voice.story.state.venue or voice.material.match.venue or ""), round_of(voice.material)
    if "friendly" in competition.lower():
        parts.append(voice.phrases.must_say("lead.friendly"))
    elif any(stage) and not _HAS_ITS_ROUND.search(competition):
        keys = (f"lead.round.{known}" for known in ("group", "leg", "name"))
        name = stage.name and stage.name + " match" * (not stage.name.endswith("final"))
        title = re.sub("^the ", "", competition, flags=re.I)
        parts.append(voice.phrases.must_say(*keys, competition=title, group=stage.group, leg=stage.leg, name=name))
    elif competition:
        parts.append(
            f"in {'' if re.search(table('words.competitions_without_the'), competition, re.I) else 'the '}{competition}"
        )
    if venue:
        venue = venue.title() if venue.isupper() and " " in venue else venue
        takes_the = re.search(table("words.grounds_with_the"), venue, re.I) and not venue.lower().startswith("the ")
        parts.append(f"at {'the ' * bool(takes_the)}{venue}")
    return " ".join(parts)


def write_headlines(voice: Voice, line: Storyline, meaning: str | None) -> tuple[str, ...]:
    """Three: the scoreline with the story, the story with the score, and the plain result."""
    state, namer = voice.story.state, voice.namer
    facts = _facts(voice, line) | {"team": _with_numbers(voice, line.side, line)}
    facts["rival"] = _with_numbers(voice, opponent(line.side), line)
    score = "v" if state.unplayed or state.phase == "pre_match" else "{}-{}".format(*state.score)
    facts["fixture"] = f"{namer.clubs['home'].full} {score} {namer.clubs['away'].full}"
    phrases = voice.phrases.fork()
    against = voice.settings.side == opponent(line.side)
    keys = [f"headlines.against.{line.theme}", "headlines.against.any"] * (against and voice.story.over)
    keys += [f"headlines.story.{line.theme}", "headlines.story.result"]
    if voice.story.through and line.theme not in ("tie", "shootout") and not against:
        keys.insert(0, "headlines.story.through")
    stories = [phrases.must_say(*keys, **facts) for _ in range(2)]
    if not against and (prize := _prize(voice, line, meaning)):
        stories.insert(
            line.strength > _STRONGER_THAN_THE_TABLE, phrases.must_say("headlines.story.prize", **facts, prize=prize)
        )
    facts["outcome"] = "draw" if not voice.story.leader else "win" if facts["beaten"] == against else "defeat"
    result = _facts(voice, line) | {"team": club(voice.story.leader or line.side)}
    result["rival"] = club(opponent(voice.story.leader or line.side))
    forms = [
        phrases.must_say("headlines.first", **facts, story=namer.headline(stories[0])),
        phrases.must_say(f"headlines.second.{state.phase}", "headlines.second.any", **facts, story=stories[1]),
        phrases.must_say(f"headlines.third.{line.theme}", "headlines.third.result", **result, fixture=facts["fixture"]),
    ]
    return tuple(dict.fromkeys(namer.headline(form) for form in forms))


def _prize(voice: Voice, line: Storyline, meaning: str | None) -> str | None:
    """What the winners gained, if the commentary says so outright and in few enough words for a headline."""
    team = club(line.side)
    if not meaning or voice.story.leader == opponent(line.side) or _HEDGED.search(meaning):
        return None
    if re.search(f"^{team} {_TOP}|{_SENT_TOP.format(club=team)}", meaning):
        return voice.phrases.must_say("headlines.go_top")
    reached = re.match(f"{team} {_REACH}", meaning) if "Europa" not in meaning else None  # a drop is no prize
    return voice.phrases.must_say("headlines.reach", stage=reached[1]) if reached else None


def write_standfirst(voice: Voice, line: Storyline, meaning: str | None) -> str:
    """One sentence: who scored for whom, and what it means if the two can be joined."""
    story, phrases = voice.story, voice.phrases.fork()
    first = voice.settings.side or story.leader or line.side
    named = all(goal.event.player for goal in story.goals) and len({goal.event.player for goal in story.goals}) <= 6
    scored = [side for side in (first, opponent(first)) if any(goal.side == side for goal in story.goals)]
    facts = _facts(voice, line) | {"us": club(first), "them": club(opponent(first)), "occasion": _occasion(voice)}
    keys = ["both", "one", "some", "woodwork", "result"]
    known = [f"{player(name)}" + f" ({count})" * (count > 1) for name, count in story.scorers(first).most_common(3)]
    woodwork = [p for p in story.state.plays if p.outcome in ("post", "bar") and p.shooter and p.team and not p.offside]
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
        facts["other"] = club(opponent(scored[0]))
        facts["one_scorer"] = facts["star"] and len({goal.event.player for goal in story.goals}) == 1
        facts["theirs"] = scorers_of(voice, scored[1]) if len(scored) > 1 else None
        if story.over and story.order_known and not facts["own_goals"]:
            facts |= _course(voice)
            keys.insert(0, "course")
    keys = [line.theme] * (line.theme != "result") + keys
    text = (
        meaning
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
        "answered": len(answers), "hero": player(next(iter(story.scorers(side)), "")),
        "one_victor": len(story.scorers(side)) == 1, "most": max(story.scorers(side).values(), default=0),
        "led": not story.worst_deficit(side), "trailed": opener.side != side,
    }  # fmt: skip


def _with_its_cause(voice: Voice, meaning: str) -> str | None:
    """`Goals from Reus and Haller take Dortmund top`, from a short, simple sentence on what the result means."""
    story, say = voice.story, voice.phrases.fork().say
    simple = re.split(r", (?:with|having|while|and|but) | (?:after|thanks to) ", meaning)[0]
    if len(simple.split()) > _SHORT_MEANING or _HEDGED.search(meaning) or story.state.aggregate or story.state.shootout:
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


def angle_of(voice: Voice, line: Storyline) -> Angle:
    label = voice.phrases.fork().must_say(f"headlines.angle.{line.theme}", **_facts(voice, line))
    return Angle(line.id, voice.namer.headline(label))
