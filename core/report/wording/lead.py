"""The first sentence: the story, the result and the occasion."""

from typing import Any

from core.match import Side, opponent
from core.report.plan.points import Point, Storyline
from core.report.plan.rewrites import usable
from core.report.plan.stakes import gain_of
from core.report.plan.story import lead_of, leader_of
from core.report.wording.english import spelt
from core.report.wording.marks import club
from core.report.wording.phrases import table
from core.report.wording.top_line import competition_of, occasion_of, story_facts, with_numbers
from core.report.wording.voice import Voice

_ROOM_FOR_THE_OCCASION = 50  # words


def write_lead(voice: Voice, line: Storyline, point: Point) -> str:
    """For a club's readers, that club is named first whoever the story belongs to."""
    story, say = voice.story, voice.phrases.must_say
    first = voice.settings.side or (story.leader if line.theme not in ("tie", "shootout") else None) or line.side
    facts = story_facts(voice, line)
    facts |= {"us": with_numbers(voice, first, line), "them": with_numbers(voice, opponent(first), line)}
    facts["deficit"] = spelt(story.worst_deficit(story.leader or first))
    facts["occasion"] = occasion_of(voice) if voice.settings.words >= _ROOM_FOR_THE_OCCASION else ""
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
        facts["occasion"] = _with_a_tail(voice, f"and_the_tie.{'won' if first == story.through else 'lost'}", facts)
    elif facts["gain"]:
        facts["occasion"] = _with_a_tail(voice, "and_the_gain", facts)
    elif story.over and story.state.aggregate and not story.through and facts["level_tie"] and story.goals:
        facts["occasion"] = _with_a_tail(voice, "and_the_tie.level", facts)
    keys = [f"lead.{'for' if ours else 'against'}.{line.theme}", f"lead.any.{line.theme}", "lead.any.result"]
    if line.theme == "so_far" and story.state.aggregate:
        keys.insert(0, "lead.any.so_far_in_a_tie")
    elif line.theme == "so_far" and story.order_known:
        keys.insert(0, "lead.any.so_far_scorer")
    lead = say(*keys, **facts)
    if voice.day:
        return say("lead.on_the_day", lead=lead, day=voice.day)
    return say("lead.elsewhere", lead=lead) if voice.rank % 3 == 1 else lead


def _with_a_tail(voice: Voice, key: str, facts: dict[str, Any]) -> str:
    """The occasion and what follows it. With no occasion, a phrase would lose the comma that it then opens on."""
    tail = voice.phrases.must_say(f"lead.{key}", **facts | {"occasion": "_"}).removeprefix("_")
    return f"{facts['occasion']}{tail}"


def _gain(voice: Voice, point: Point, occasion: str) -> dict[str, Any]:
    """What the win brought. With it, or with a tie's outcome, the lead must end on what the club did."""
    meaning = usable(voice.material, voice.settings, point.context)[0].text if point.context else ""
    gain = gain_of(meaning, voice.story.leader, voice.material) if voice.story.leader else None
    if not gain:
        return {"gain": None, "runs_on": bool(voice.story.through)}
    what, competition = voice.namer.marked(gain.what, ""), competition_of(voice)
    if competition and competition in occasion:
        what = what.removesuffix(f" of the {competition}").replace(f"the {competition} ", "the ")
    if (group := voice.story.state.round.group) and group in occasion:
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
    elif story.margin >= 3 and min(story.state.score) <= 1 and not story.state.extra_time:
        led_at_the_break = story.first_half and leader_of(story.first_half[-1].score) == story.leader
        kind = "rout" if story.margin > 3 else "easy" if led_at_the_break else "plain"
    outcome = "win" if first == story.leader else "defeat"
    return [f"lead.{outcome}.{kind}", f"lead.{outcome}.plain"]
