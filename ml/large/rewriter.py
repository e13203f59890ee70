"""Asks an instruction model for the one sentence that a brief calls for."""

import re
from functools import cache

from core.names.masking import STAND_IN
from core.names.scorelines import find_scorelines
from core.report.briefs import Brief
from core.text import sentences
from ml.large.chat import Chat, ChatPrompt, quoted
from ml.large.prompts import read_prompt

_MAX_TOKENS = 64
_LONGEST_TEXT = 1500  # characters; memory and time grow with it
_PLAYS = {
    "goal": "{}'s goal",
    "own_goal": "{}'s own goal",
    "disallowed": "{}'s goal that was ruled out",
    "flagged": "{}'s attempt that was flagged offside",
    "saved": "{}'s attempt that was saved",
    "blocked": "{}'s attempt that was blocked",
    "off_line": "{}'s attempt that was cleared off the line",
    "post": "{}'s attempt that hit the post",
    "bar": "{}'s attempt that hit the bar",
    "wide": "{}'s attempt that went wide",
    "over": "{}'s attempt that went over",
    "missed": "{}'s attempt that missed",
    "offence": "{}'s offence, without the card or the award",
    "claim": "the penalty appeal against {} that was turned down",
    "injury": "{}'s injury",
}
# Unless the question itself names the tense, a small model keeps the commentator's.
_WHEN = {
    "before": "as it was before the match, in the past tense",
    "now": "as it was during the match, in the past tense",
    "after": "as it is after the match",
}

_SCORE = "\0"  # marks where a scoreline was
_FOR_SIDE = r"(?: (?:to|for|in favour of) (?:the \w+|[A-Z]\w+))?"
_MAKES_IT = re.compile(rf"\bmak(es|e|ing) it {_SCORE}{_FOR_SIDE}")
_MIGHT_BE = re.compile(rf"\b(be|been|nearly|almost) {_SCORE}{_FOR_SIDE}")
_STATED = re.compile(rf"(?:,? ?\b(?:[Aa]nd )?(?i:it's|it is|that's)(?: now)?)? ?{_SCORE}{_FOR_SIDE}")


def rewrite(chat: Chat, brief: Brief) -> list[str]:
    """Its first sentence, and its second if that too is about the player: it may be the one with the shot."""
    if len(brief.source) > _LONGEST_TEXT:
        return []
    said = _tidied(chat.answer(prompt_for(brief.task in _PLAYS), _question(brief), _MAX_TOKENS))
    said = said[:1] + [second for second in said[1:2] if brief.subject and brief.subject in second]
    known = set(STAND_IN.findall(brief.source))  # any other is from the examples
    whole = (sentence for sentence in said if sentence.endswith((".", '."')))
    return [sentence for sentence in whole if known.issuperset(STAND_IN.findall(sentence))]


@cache
def prompt_for(play: bool) -> ChatPrompt:
    def question(example: dict[str, str]) -> str:
        return _question(Brief(*(example.get(field, "") for field in Brief._fields)))

    return read_prompt("plays" if play else "context", question)


def _question(brief: Brief) -> str:
    if brief.task in _PLAYS:
        wanted = _PLAYS[brief.task].format(quoted(brief.subject).strip('"') or "a player")
        return f"Commentary: {quoted(_without_scores(brief.text))}\nTell {wanted}, briefly."
    when, topic = brief.when, brief.topic
    earlier = f"Earlier: {quoted(brief.lead_in)}\n" if brief.lead_in else ""
    return f"{earlier}Commentary: {quoted(brief.text)}\nRetell this ({topic.replace('_', ' ')}) {_WHEN[when]}."


def _marked(text: str) -> str:
    for line in reversed(find_scorelines(text, ())):
        text = text[: line.start] + _SCORE + text[line.end :]
    return text


def _without_scores(text: str) -> str:
    """Shown a score, the model repeats it, whatever it is told."""
    text = _MAKES_IT.sub(r"scor\1", _marked(text))
    text = _STATED.sub("", _MIGHT_BE.sub(r"\1 a goal", text))
    return re.sub(r"(?:^|(?<=[.!?]))[ ,]*[.!?,]+(?= |$)", "", text).strip()


def _tidied(answer: str) -> list[str]:
    """Its sentences, without a chat model's preamble, emphasis, quotation marks or exclamations."""
    lines = [line.strip() for line in answer.replace("*", "").replace("’", "'").splitlines()]
    line = next((line for line in lines if line and not line.endswith(":")), "")
    line = line[1:-1] if re.fullmatch(r'["“][^"“”]*["”]', line) else line
    return [re.sub("!+$", ".", sentence) for sentence in sentences(line[:_LONGEST_TEXT])]
