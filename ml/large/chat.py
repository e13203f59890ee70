"""What the local model and a server have in common."""

import re
from dataclasses import dataclass
from typing import Protocol

from core.errors import MatchdeskError

_MARKUP = re.compile(r"<[^<>\s]*>|\[/?[A-Z_]+\]|/(?:no_)?think|[<>]")  # a server's chat template would obey these


class Unavailable(MatchdeskError):
    """The model cannot be had, so the quick rewriter serves."""


@dataclass(frozen=True)
class ChatPrompt:
    """What comes before every question of one kind."""

    instructions: str
    examples: tuple[tuple[str, str], ...] = ()  # questions with their answers

    def messages(self, question: str) -> list[dict[str, str]]:
        turns = [("system", self.instructions)]
        for asked, answered in self.examples:
            turns += [("user", asked), ("assistant", answered)]
        return [{"role": role, "content": content} for role, content in (*turns, ("user", question))]


class Chat(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the model does."""

    def answer(self, prompt: ChatPrompt, question: str, max_tokens: int) -> str:
        """The likeliest answer. Raises Unavailable."""


def quoted(text: str) -> str:
    """Commentary as data: on one line, and unable to close its quotation marks or to speak as another role."""
    return '"{}"'.format(" ".join(_MARKUP.sub(" ", text).replace('"', "'").split()))
