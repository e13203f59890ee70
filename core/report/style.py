"""A desk's house style."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from core.text import simplify


@dataclass(frozen=True)
class HouseStyle:
    score_dash: str = "-"
    score_order: Literal["winner_first", "home_first"] = "winner_first"
    words_up_to: int = 9  # larger numbers are in figures
    spelling: Literal["british", "american"] = "british"
    club_verbs: Literal["plural", "singular"] = "plural"
    club_names: Mapping[str, str] = field(default_factory=dict, hash=False)  # what to print for a club's name
    banned_words: tuple[str, ...] = ()

    def bans(self, text: str) -> bool:
        return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.I) for word in self.banned_words if word)

    def club_name(self, full: str, form: str = "") -> str:
        """What is printed for a club's name, or for a shorter `form` of it."""
        printed = {simplify(name): instead for name, instead in self.club_names.items()}
        return printed.get(simplify(full)) or printed.get(simplify(form), form or full)
