"""Whether a sentence of context is still true, and can be understood, where a report would put it."""

import re

from core.match import SIDES
from core.reading.billing import A_LESSER_CUP
from core.report.material import Material
from core.report.plan.points import Point
from core.report.plan.story import ScoredGoal, Story
from core.tense import in_the_present
from core.text import NUMBERS, ORDINALS
from core.tracking.happenings import Context

# A report has room for one sentence of each family about each side, and a long one for two.
_FAMILIES = {"stakes": "standing", "table": "standing", "form": "history", "record": "history"}
_OF_THE_FIRST_HALF = re.compile(r"\b(?:in|of|during) (?:the|an?) (?:\w+ )?first half|before the (?:break|interval)")
_OF_THE_SECOND_HALF = re.compile(r"second[ -](?:half|period|45)|after the (?:break|interval|restart)")
_OF_THE_MATCH = re.compile(r"\b(?:throughout|all (?:game|night|evening|afternoon)|deserved|victory)\b")
_OF_THE_RESULT = re.compile(r"\b(?:winners|the (?:win|victory|points|draw|defeat))\b")
_OF_THE_LEAD = re.compile(r"\b(?:in front|ahead|behind|level|lead|led|advantage)\b")
_OF_THIS_HALF = re.compile(r"\b(?:in|during|dominated|controlled) the (?:first|second) half\b")
_OF_THE_START = re.compile(r"\b(?:early|opening (?:\w+ )?(?:minutes|stages|exchanges)|start(?:ed)?)\b")
_OF_A_SPELL = re.compile(r"\b(?:half|break|interval|restart|early|opening|start\w*|possession|minutes)\b")
_OF_THE_OPENER = re.compile(r"\b(?:opener|opening goal|going (?:a goal )?(?:down|behind|ahead))\b")
_OF_THE_MOMENT = re.compile(
    r"\b(?:yet to|now|at (?:the|this|that) (?:moment|stage|point)|as it stood|currently"
    r"|the (?:last|past) [\w ]*minutes)\b",
    re.I,
)
_A_STATISTIC = re.compile("%|per ?cent")
_FORECAST = re.compile(r"\b(?:will|would|on course|set to|could|hoping)\b")
_RESULT = re.compile(r"(?:The|This|A|Their) (?:[\w-]+ )?(?:(draw|point)|win|victory|defeat|loss)\b")
_CONSEQUENCE = re.compile(r"(?:The|This) (?:[\w-]+ )?(?:result|win|victory|draw|point|defeat|loss) [a-z]+s ")
_SHORT_HANDED = re.compile(r"\b(?:ten|10|nine)[- ](?:m[ae]n|players?)\b(?! behind)", re.I)
_WHOEVER_WINS = re.compile(r"^The (?:winn|los)ers?\b|\b[Ww]hoever\b")
_OF_SCORING = re.compile(r"goal|scor|assist|strike|struck|net|hat-trick|brace|double|tally")
_OF_THE_SCORE = re.compile(r"goal|scor|\blead\b|\bled\b|\bbreak\b|half-time")
_OF_ONE_GOAL = re.compile(r"\b(?:doubled|equali[sz]ed|levelled|pulled (?:one|a goal) back)\b")
_PLAYED = re.compile(r"\b(?:faced|hosted|visited|travelled|played|welcomed|was|were)\b")
_LOOKS_BACK = re.compile(r"(?:It was|That was|The (?:goal|strike|header))\b")
_A_ROUND = re.compile(rf"last (?:\d+|eight|four)|finals?\b|round|stage|{A_LESSER_CUP.pattern}|first time|since")
_AN_OUTCOME = re.compile(
    r"relegat|promot|title|champions|troph|surviv|safe|qualif|eliminat|table|group|play-off|zone|\bpoints?\b"
    r"|\b(?:through|(?<!play )out|down|up|ahead|behind|above|below|clear|level|leg|run|next)\b"
    r"|cup|league|advanc|progress|reach|book|lift|leapfrog|streak|climb|move",
    re.I,
)
_HOW_AND_WHERE = re.compile(
    r" (?:thanks to|after (?:going|falling|coming from) behind|in the (?:first|second) leg of)\b.*?(?=,| and |$)"
)
_A_TALLY = re.compile(r"\b(?:goals|tally|total|this season|of the season)\b")
_A_FACT = re.compile(
    rf"\d(?:st|nd|rd|th)?\b|\b(?:one(?!-)|(?<!-)two|{'|'.join((*NUMBERS[2:], *ORDINALS))}|\w+teenth"
    r"|once|twice|never|since|oldest|youngest|fastest|top|bottom|unbeaten|winless)\b",
    re.I,
)
_OF_THE_BALANCE = re.compile(
    r"\b(?:domina|control|possession|pressure|on top|upper hand|(?:better|stronger) (?:side|team|of|start)|bright"
    r"|momentum|(?:front|back) foot|struggl|threat|second best|pinned|penned|evenly|even (?:contest|game)|cagey|tempo"
    r"|(?:most|more|much|lot|plenty|little|less|majority) of the ball"
    r"|start(?:ed)?\b|little between|end[- ]to[- ]end|(?:few|no|better|best|more) (?:\w+ )?chances"
    r"|dangerous|(?:grew|grown) into|frustrat|kept \w+ at bay|a kick|comfortabl|pushed (?:hard )?for\b|pressed"
    r"|rhythm|spell|deserv|driving seat|shaded|edged|improved|sluggish|outplay|outclass|too (?:good|strong)|the better"
    r"|create|finished the|in charge|ascendan|superior|resilien|defended|sat (?:deep|back)|camped|nervy|scrappy)"
)
_SCORE = re.compile(r"\b(\d)-(\d)\b")
_MOST_OF_A_HALF = 0.7


def looks_back_on_the_first_half(text: str) -> bool:
    return bool(_OF_THE_FIRST_HALF.search(text)) and not _OF_THE_SECOND_HALF.search(text)


def looks_back_on_the_second_half(text: str) -> bool:
    return bool(_OF_THE_SECOND_HALF.search(text)) and not _OF_THE_FIRST_HALF.search(text)


def looks_back_on_the_start(text: str) -> bool:
    return bool(_OF_THE_START.search(text))


def looks_back_on_the_match(text: str) -> bool:
    return bool(_OF_THE_MATCH.search(text))


def is_of_a_spell(text: str) -> bool:
    return bool(_OF_A_SPELL.search(text))


def gives_the_result(text: str) -> bool:
    return bool(_OF_THE_RESULT.search(text))


def speaks_of_the_lead(text: str) -> bool:
    return bool(_OF_THE_LEAD.search(text))


def says_who_was_on_top(text: str) -> bool:
    """Much that is said of the play is of one move, a mood or a running count, and does not sum up a spell."""
    return bool(_OF_THE_BALANCE.search(text)) and not _A_STATISTIC.search(text)


def follows_from_the_result(text: str) -> bool:
    return bool(_CONSEQUENCE.match(text))


def misleading(context: Context, text: str, story: Story) -> str | None:
    """Why its rewrite would give the reader a wrong idea, if it would."""
    if not (story.state.finished if context.topic == "next_fixture" else story.over or context.when != "after"):
        return "The match has no result."
    if context.topic == "next_fixture":
        return "It tells the next fixture as if it had been played." if _PLAYED.search(text) else None
    beforehand = context.when == "before" and context.topic != "run_of_play" and story.state.phase != "pre_match"
    if beforehand and context.topic in ("stakes", "table") and context.phase not in ("pre_match", "first_half"):
        return "It may be the table as it stood in play."
    if beforehand and in_the_present(text):
        return "It could be read as how things stand now."
    if context.when != "after" and context.topic in ("record", "form", "team_news") and _FORECAST.search(text):
        return "It is a forecast that the match has overtaken."
    if beforehand and _WHOEVER_WINS.search(context.sentence) and not _WHOEVER_WINS.search(text):
        return "It gives one club what was true only of the winners."
    if context.when != "before" and _SHORT_HANDED.search(text) and not any(map(story.dismissals, SIDES)):
        return "It tells of a dismissal that the state does not have."
    result = _RESULT.match(text) if context.when == "after" else None
    if result and bool(result[1]) == bool(story.leader) and not story.state.shootout:
        return "It tells of another result than the state's."
    return None


def out_of_place(point: Point, text: str, story: Story) -> str | None:
    """Why a true sentence would puzzle or bore the reader, if it would."""
    context = point.context
    assert context
    of_a_half = point.verdict or _OF_THIS_HALF.search(text) and not _OF_THE_START.search(text)
    in_play = context.phase == point.period and point.role == "judgement"
    if of_a_half and in_play and (story.chronology.played(context) or 0) < _MOST_OF_A_HALF:
        return "It judges a half that was far from over."
    if point.role == "judgement" and (_SCORE.search(text) or _is_a_recap(point, text)):
        return "It tells again what the report has told."
    if point.role == "judgement" and not point.verdict:
        if point.period != "first_half" and "first half" in text and not _OF_THE_SECOND_HALF.search(text):
            return "It tells of a spell that is long past."
        if not _OF_A_SPELL.search(text) and any(story.chronology.soon_after(g.event, context) for g in story.goals):
            return "It is a reaction to a goal."
        well_on = (story.chronology.played(context) or 0) > 0.5
        goals = sum(story.chronology.place(goal.event) <= point.place for goal in story.goals)
        if well_on and _OF_THE_START.search(text) or goals > 1 and _OF_THE_OPENER.search(text):
            return "It tells of a spell that is long past."
        return "It held only when it was written." if _OF_THE_MOMENT.search(text) else None
    if point.events and not (_OF_SCORING.search(text) and _A_FACT.search(text)):
        return "It adds no figure to the goal that it would follow."
    if point.events and context.when != "after" and _overtaken(story.goal(point.events[0]), text, story):
        return "Its figures held only at another moment."
    of_a_moment = context.when == "now" or context.when != "after" and _LOOKS_BACK.match(text)
    if point.role == "context" and of_a_moment and not point.events:
        return "It belongs to a moment that is not told."
    if story.through and context.when == "after" and "aggregate" in text and not _A_ROUND.search(text):
        return "The lead says the same."
    if point.role == "context" and context.when == "after" and _is_only_the_result(text, story):
        return "The lead says the same."
    if story.state.aggregate and context.when == "before" and " leg " in text and not _SCORE.search(text):
        return "The first leg's score says the same."
    return None


def _is_only_the_result(text: str, story: Story) -> bool:
    """It gives the score, or says that the points were won, and nothing that comes of it."""
    score = "{0}-{1}|{1}-{0}".format(*story.state.score)
    rest, retold = re.subn(rf"\b(?:{score}|(?:the|all) three points)\b", "", _HOW_AND_WHERE.sub("", text))
    return bool(retold) and not (_A_FACT.search(rest) or _A_ROUND.search(rest) or _AN_OUTCOME.search(rest))


def _is_a_recap(judgement: Point, text: str) -> bool:
    """Said of the first half once the second has begun, or at the end of how the score moved."""
    context = judgement.context
    assert context
    if context.phase == "full_time":
        return bool(_SCORE.search(context.sentence) and _OF_THE_SCORE.search(text) or _OF_ONE_GOAL.search(text))
    return judgement.period == "first_half" and context.phase == "second_half"


def _overtaken(goal: ScoredGoal, remark: str, story: Story) -> bool:
    """A season's tally after a scorer's first goal of two, or a remark on the score before this goal."""
    scores = [sorted(map(int, found)) for found in _SCORE.findall(remark)]
    scored_again = goal.scorer and story.scorers(goal.side)[goal.scorer] > goal.tally
    return bool(scored_again and _A_TALLY.search(remark) or scores and sorted(goal.score) not in scores)


def is_vague(background: Context, text: str, material: Material) -> bool:
    """Team news names a player. Any other background but the stakes has a figure, a place in the table or a name."""
    mentions = material.linker.mentions(text)
    if background.topic == "team_news":
        return not any(one.players or one.is_person and not material.linker.players for one in mentions)
    return background.topic != "stakes" and not (_A_FACT.search(text) or any(one.is_person for one in mentions))


def family(point: Point) -> object:
    assert point.context
    topic, when = point.context.topic, point.context.when
    if point.events:
        return point.events
    return topic if when == "after" else _FAMILIES.get(topic, topic), when, point.side
