"""The phrase files, and the choice among a fact's phrases."""

import re
import tomllib
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, Template

from core.report.style import HouseStyle
from resources import ROOT

_JINJA = Environment(autoescape=False)  # the output is plain text; a fact is only ever a value, never a template
_JINJA.globals.clear()  # no phrase needs them, and every rendering would copy them
_PRINTED = re.compile(r"\{\{ ?(\w+)")


@cache
def table(key: str) -> Any:
    """What the phrase files hold under a dotted key, whose first part names the file. None if they have nothing."""
    parent, _, name = key.rpartition(".")
    if not parent:
        return tomllib.loads((ROOT / "phrases" / f"{name}.toml").read_text(encoding="utf-8"))
    return (table(parent) or {}).get(name)


@cache
def _needs(phrase: str) -> frozenset[str]:
    return frozenset(_PRINTED.findall(phrase))


@cache
def _template(phrase: str) -> Template:
    return _JINJA.from_string(phrase)


def blank_if(condition: object) -> str | None:
    """A fact that prints nothing, and only lets in the phrases that name it."""
    return "" if condition else None


def tidy(text: str) -> str:
    """Close the gaps that optional parts leave."""
    return re.sub(r" (?=[,.:;])|^,? |,(?= ?[,.:])|,$", "", " ".join(text.split()))


class Phrasebook:
    """Chooses the same way for the same match and fact, and not twice alike while it can help it."""

    def __init__(self, seed: str, style: HouseStyle, used: Mapping[str, int] | None = None) -> None:
        self._seed, self._style = seed, style
        self._used = Counter(used)  # when each phrase, and each opening, was last used; 0 for never

    def _use(self, phrase: str) -> None:
        self._used[phrase] = self._used[_opening(phrase)] = max(self._used.values(), default=0) + 1

    def fork(self, salt: str = "") -> "Phrasebook":
        return Phrasebook(self._seed + salt, self._style, self._used)

    def say(self, *keys: str, about: str = "", **facts: object) -> str | None:
        """A phrase from the first key that has one for these facts. A fact that is None is not known."""
        fallback = None
        for phrase, text in (found for key in keys for found in self._fitting(key, about, facts)):
            if not self._style.bans(text):
                self._use(phrase)
                return text
            fallback = fallback or text
        return fallback

    def say_afresh(self, *keys: str, about: str = "", **facts: Any) -> str:
        """As `must_say`, but a later key's phrase is better than one that begins as another has already."""
        for key in keys:
            for phrase, text in self._fitting(key, about, facts):
                if not (_opening(phrase) and self._used[_opening(phrase)] or self._style.bans(text)):
                    self._use(phrase)
                    return text
        return self.must_say(*keys[-2:], about=about, **facts)

    def must_say(self, *keys: str, about: str = "", **facts: Any) -> str:
        if text := self.say(*keys, about=about, **facts):
            return text
        raise LookupError(f"The phrase files have no {keys[-1]} for these facts.")

    def _fitting(self, key: str, about: str, facts: Mapping[str, object]) -> Iterator[tuple[str, str]]:
        known = {name for name, value in facts.items() if value is not None}

        def order(phrase: str) -> tuple[int, ...]:
            luck = zlib.crc32(f"{phrase}{self._seed}{about}".encode()) * 2654435761 % 2**32
            return self._used[phrase], self._used[_opening(phrase)], luck

        for phrase in sorted((phrase for phrase in table(key) or () if _needs(phrase) <= known), key=order):
            if text := tidy(_template(phrase).render(facts)):
                yield phrase, text


@cache
def _opening(phrase: str) -> str:
    """Phrases that begin with the same words tire the reader as much as one phrase used twice."""
    return (
        " ".join(re.sub(r"\{[{%].*?[%}]\}|[,.]", " ", phrase).split()[:2]).removesuffix(" when").removesuffix(" again")
    )
