"""Marks a hat-trick, an own goal or a dismissal in the copy that the state does not have."""

import re
from collections.abc import Iterator

from core.copy.claims import ToldMatch, is_cited, names
from core.copy.document import Passage
from core.names.mentions import Mention
from core.tracking.state import Event

_TALLY = re.compile(
    r"(?:['’]s?)? (?:(?:scored|scores|struck|netted|hits?) )?(?:a )?"
    r"(?:(?P<three>hat-trick|three times)"
    r"|(?:brace|double)(?![- ](?:save|stop|chance|change|substitution))|(?<=[ds] |k )twice)\b"
)
_SENT_OFF = re.compile(
    r" (?:(?:was|is) )?(?:then |later )?(?:sent off|dismissed(?! as)|shown a (?:straight )?red|s(?:aw|ees) red)\b"
)
_SHORT_BEFORE = re.compile(r"(?i)\b(?:ten|10|nine|9)-(?:man|player) $")
_SHORT_AFTER = re.compile(r" (?:were|was) (?:also )?(?:reduced|down) to (?:ten|10|nine|9)\b")
_SHORT = re.compile(
    r"(?i)\b(?:ten|10|nine|9)-man\b|\b(?:with|to) (?:ten|10|nine|9) (?:men|players)\b(?! (?:behind|in\b|back))"
)
_OWN_GOAL = re.compile(r"(?:(?<!\bhis )(?<!\bher )(?<!\btheir )|(?<=into his )|(?<=into her ))\bown[ -](?:goal|net)\b")
_ANOTHER_DAY = re.compile(
    r"\b(?:last (?:week\w*|month|season|year|time|\w+day)|first leg|previous|ago|reverse fixture)\b"
)


def _is_of_another_day(passage: Passage) -> bool:
    return passage.kind == "context" and not passage.own or bool(_ANOTHER_DAY.search(passage.text))


def _is_his(event: Event, mention: Mention) -> bool:
    return (
        event.player in {one.name for one in mention.players}
        or not mention.players
        and names(mention.name, event.player)
    )


def feat_doubts(passage: Passage, told_match: ToldMatch) -> Iterator[str]:
    text, goals = passage.text, told_match.state.goals
    people = [] if _is_of_another_day(passage) else [m for m in told_match.linker.mentions(text) if m.is_person]
    for mention in people:
        tally = sum(_is_his(goal, mention) and not goal.own_goal for goal in goals)
        said = _TALLY.match(text, mention.end)
        if said and not mention.maybe_word and tally < (3 if said["three"] else 2):
            yield f"{mention.name} has {tally} {'goal' if tally == 1 else 'goals'} in this match."
    told = [goal for goal in goals if passage.kind == "goal" and is_cited(goal, passage.sources)]
    if told and _OWN_GOAL.search(text) and not any(goal.own_goal for goal in told):
        yield "This is not an own goal."
    for goal in told if not _OWN_GOAL.search(text) and not _OWN_GOAL.search(passage.drafted) else ():
        yield from ["This is an own goal."] * (goal.own_goal and names(text, goal.player))


def dismissal_doubts(passage: Passage, told_match: ToldMatch) -> Iterator[str]:
    state, text = told_match.state, passage.text
    if _is_of_another_day(passage):
        return
    reds = [event for event in state.events if event.type == "red_card"]
    shown = [*reds, *(event for event in state.incidents if event.type == "staff_card")]
    if not reds and _SHORT.search(text):
        yield "The match has no red card."
    for mention in told_match.linker.mentions(text):
        if mention.is_person:
            if _SENT_OFF.match(text, mention.end) and not any(_is_his(card, mention) for card in shown):
                yield f"The match has no red card for {mention.name}."
        elif reds and (_SHORT_BEFORE.search(text[: mention.start]) or _SHORT_AFTER.match(text, mention.end)):
            yield from [f"{mention.name} had no player sent off."] * all(red.team != mention.side for red in reds)
