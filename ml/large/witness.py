"""Asks an instruction model who scored, or who was sent off."""

from functools import cache

from core.report.briefs import Brief
from ml.large.chat import Chat, ChatPrompt, quoted
from ml.large.prompts import read_prompt

_MAX_TOKENS = 10
_QUESTIONS = {"goal": "Who put the ball in the net?", "red_card": "Who was sent off?"}


def testify(chat: Chat, brief: Brief) -> str:
    """A name that the commentary holds, or nothing."""
    name = chat.answer(witness_prompt(), _question(brief.task, brief.text), _MAX_TOKENS).strip(" \n.*\"'")
    return name if name[:1].isalpha() and not name.islower() and name != "Nobody" and name in brief.text else ""


@cache
def witness_prompt() -> ChatPrompt:
    return read_prompt("witness", lambda example: _question(example["task"], example["text"]))


def _question(task: str, text: str) -> str:
    return f"Commentary: {quoted(text)}\n{_QUESTIONS[task]}"
