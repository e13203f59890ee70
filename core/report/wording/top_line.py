"""What the lead, the headlines and the standfirst may say. Every word of it comes from the state."""

import re
from string import capwords
from typing import Any

from core.match import SIDES, Side, opponent
from core.report.plan.points import Storyline
from core.report.plan.story import LATE
from core.report.wording.english import listed, ordinal, spelt
from core.report.wording.marks import club, player, unmarked
from core.report.wording.phrases import table
from core.report.wording.voice import Voice
from core.text import simplify

HEDGED = re.compile(r"\b(?:if|unless|should|could|would|may|might)\b")
_ROOM_FOR_SCORERS = 150  # words. In a shorter piece, the next sentence would only repeat them
_NOT_YET_KNOWN = ("TBC", "TBA", "TBD")
_AN_ACRONYM = 4  # letters
_BUILD_UP = 12  # comments
_HAS_ITS_ROUND = re.compile(r"final|round|group|last.\d|\bleg\b", re.I)


def story_facts(voice: Voice, line: Storyline) -> dict[str, Any]:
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
        pegged_back=not story.leader and story.order_known and story.decisive and story.decisive.side != line.side,
        both_late=_scored_only_late(voice, line.player),
        added_time=bool(state.clock and state.clock.added),
        clock=ordinal(max(1, state.clock.base), voice.settings.style) if state.clock else None,
    )  # fmt: skip
    facts["moment"] = voice.phrases.fork().say(f"lead.moment.{state.phase}", **facts) or ""
    return facts


def _scored_only_late(voice: Voice, scorer: str | None) -> bool:
    minutes = [goal.event.minute for goal in voice.story.goals if scorer and goal.scorer == scorer]
    return bool(minutes) and all(minute and LATE <= minute.base <= 90 for minute in minutes)


def with_numbers(voice: Voice, side: Side, line: Storyline) -> str:
    if not voice.story.outnumbered(side) or line.theme == "dismissal":
        return club(side)
    return f"{spelt(voice.story.played_with(side))}-{voice.namer.man} {club(side)}"


def competition_of(voice: Voice) -> str:
    name = unmarked(voice.story.state.competition or voice.material.match.competition or "")
    return re.sub("^The ", "the ", re.sub("^uefa ", "", name, flags=re.I))


def occasion_of(voice: Voice) -> str:
    competition, parts = competition_of(voice), []
    venue, stage = unmarked(voice.story.state.venue or voice.material.match.venue or ""), voice.story.state.round
    if "friendl" in competition.lower():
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
    if venue and venue.upper() not in _NOT_YET_KNOWN:
        venue = capwords(venue) if venue.isupper() and len(venue) > _AN_ACRONYM else venue
        parts.append(f"at {'the ' * _takes_the(venue, voice)}{venue}")
    return " ".join(parts)


def _takes_the(venue: str, voice: Voice) -> bool:
    """By its kind, or by the commentator's habit."""
    used = re.compile(rf"\b(?:at|to|from) the {re.escape(venue)}(?:[,.!]| (?:for|where|as|in|on|this|tonight|today)\b)")
    known = re.search(table("words.grounds_with_the"), simplify(venue))
    said = known or any(used.search(comment.text) for comment in voice.material.match.comments[:_BUILD_UP])
    return bool(said) and not re.search(table("words.grounds_without_the"), venue, re.I)
