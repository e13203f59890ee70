"""The headlines, and the labels of the angles that the editor is offered."""

import re

from core.match import opponent
from core.reading.billing import A_LESSER_CUP
from core.report.article import Angle
from core.report.plan.points import Storyline
from core.report.plan.stakes import GOING_THROUGH
from core.report.wording.marks import club
from core.report.wording.top_line import HEDGED, story_facts, with_numbers
from core.report.wording.voice import Voice

_STRONGER_THAN_THE_TABLE = 0.8
_TOP = r"(?:go|move|climb|return) (?:back )?(?:to the )?top\b"
_SENT_TOP = r"(?:takes|moves|sends|lifts|puts) {club} (?:back )?(?:to the )?top\b"
_REACH = (
    rf"(?:{'|'.join(GOING_THROUGH)}|go through to) the (?:[A-Z]\w+ )*"
    r"(last \w+|[a-z-]+ (?:round|stages?)|[a-z-]*finals?)\b"
)


def write_headlines(voice: Voice, line: Storyline, meaning: str | None) -> tuple[str, ...]:
    """Three: the scoreline with the story, the story with the score, and the plain result."""
    state, namer = voice.story.state, voice.namer
    facts = story_facts(voice, line) | {"team": with_numbers(voice, line.side, line)}
    facts["rival"] = with_numbers(voice, opponent(line.side), line)
    score = "v" if state.unplayed or state.phase == "pre_match" else "{}-{}".format(*state.score)
    facts["fixture"] = f"{namer.clubs['home'].full} {score} {namer.clubs['away'].full}"
    phrases = voice.phrases.fork()
    against = voice.settings.side == opponent(line.side)
    keys = [f"headlines.against.{line.theme}", "headlines.against.any"] * (against and voice.story.over)
    keys += [f"headlines.story.{line.theme}", "headlines.story.result"]
    if voice.story.through == line.side and line.theme not in ("tie", "shootout"):
        keys.insert(0, "headlines.against.tie" if against else "headlines.story.through")
    stories = [phrases.must_say(*keys, **facts) for _ in range(2)]
    if not against and (prize := _prize(voice, line, meaning)):
        stories.insert(
            line.strength > _STRONGER_THAN_THE_TABLE, phrases.must_say("headlines.story.prize", **facts, prize=prize)
        )
    facts["outcome"] = "draw" if not voice.story.leader else "win" if facts["beaten"] == against else "defeat"
    result = story_facts(voice, line) | {"team": club(voice.story.leader or line.side)}
    result |= {"rival": club(opponent(voice.story.leader or line.side)), "survivors": club(line.side)}
    forms = [
        phrases.must_say("headlines.first", **facts, story=namer.headline(stories[0])),
        phrases.must_say(f"headlines.second.{state.phase}", "headlines.second.any", **facts, story=stories[1]),
        phrases.must_say(f"headlines.third.{line.theme}", "headlines.third.result", **result, fixture=facts["fixture"]),
    ]
    return tuple(dict.fromkeys(namer.headline(form) for form in forms))


def _prize(voice: Voice, line: Storyline, meaning: str | None) -> str | None:
    """What the winners gained, if the commentary says so outright and in few enough words for a headline."""
    team = club(line.side)
    if not meaning or voice.story.leader == opponent(line.side) or HEDGED.search(meaning):
        return None
    if re.search(f"^{team} {_TOP}|{_SENT_TOP.format(club=team)}", meaning):
        return voice.phrases.must_say("headlines.go_top")
    reached = None if A_LESSER_CUP.search(meaning) else re.match(f"{team} {_REACH}", meaning)
    return voice.phrases.must_say("headlines.reach", stage=reached[1]) if reached else None


def angle_of(voice: Voice, line: Storyline) -> Angle:
    label = voice.phrases.fork().must_say(f"headlines.angle.{line.theme}", **story_facts(voice, line))
    return Angle(line.id, voice.namer.headline(label))
