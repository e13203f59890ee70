"""The instructions and invented examples in `resources/prompts`."""

import tomllib
from collections.abc import Callable
from typing import Any

from ml.large.chat import ChatPrompt
from resources import ROOT


def read_prompt(name: str, question: Callable[[dict[str, Any]], str]) -> ChatPrompt:
    """`question` words an example just as a real request is worded."""
    found = tomllib.loads((ROOT / "prompts" / f"{name}.toml").read_text(encoding="utf-8"))
    examples = tuple((question(example), example["answer"]) for example in found["example"])
    return ChatPrompt(found["instructions"].strip(), examples)
