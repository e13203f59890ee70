"""Who does what in a sentence, roughly. Run on a comment and on its edit, it shows an action given to another."""

import re
from collections import defaultdict
from collections.abc import Iterator

from core.article.lexicon import EPITHET, FUNCTION_WORDS, PLAIN_FORM, stem

_TOKEN = re.compile(rf"(?P<epithet>{EPITHET})|\w+(?:-\w+)*|'s\b|[.,!?;:-]")
_OPENS_CLAUSE = frozenset(
    "but as when before after while that until though although however because where so yet".split()
)
_SAME_ACTION = (
    "shoot shot strike effort attempt fire drive blast hit drill smash finish go try",
    "head header nod glance",
    "cross delivery deliver centre",
    "pass ball",
    "save stop deny keep parry",
)
_ACTION = {
    stem(word): group.split()[0] for group in _SAME_ACTION for word in group.split() if word not in ("go", "ball")
}
_ACTION_NOUNS = frozenset("shot strike effort attempt drive header cross delivery pass volley corner clearance".split())
_EMPTY_VERBS = frozenset("set following left got went put took made had saw sent found".split())
Agents = frozenset[str]
NOBODY: Agents = frozenset()


def _is_predicate(word: str) -> bool:
    return word in PLAIN_FORM or bool(re.fullmatch(r"\w+(?:[^s]s|sses|ed|ing|ly)|is|can|could|then|will|cannot", word))


class _Walk:
    """Goes through a text with the people who may be acting.

    A comment is read leniently, keeping every reading open; an edit is read the one way that a reader would take it.
    """

    def __init__(self, text: str, people: set[str], teams: set[str], lenient: bool) -> None:
        self._tokens = ["<epithet>" if match["epithet"] else match[0] for match in _TOKEN.finditer(text)]
        self._people, self._teams, self._lenient = people, teams, lenient
        self._agent = self._subject = NOBODY
        self._seen: list[str] = []
        self._fresh = True  # the sentence has no subject yet

    def _at(self, index: int) -> str:
        return self._tokens[index] if 0 <= index < len(self._tokens) else "."

    def actions(self) -> Iterator[tuple[str, Agents]]:
        for index, token in enumerate(self._tokens):
            new = self._name(index) if token in self._people else self._reference(index)
            if new is not None:
                self._agent = new
                if self._fresh:
                    self._subject, self._fresh = new, False
            elif token in ".!?":
                self._fresh = True
            elif token[0].islower() and token not in FUNCTION_WORDS:
                named = self._named_agent(index)
                if self._lenient:
                    yield token, named | self._agent
                elif token in _ACTION_NOUNS and named or self._is_verb(index):
                    yield token, named or self._agent

    def _is_verb(self, index: int) -> bool:
        word, before = self._at(index), self._at(index - 1)
        inflected = word in PLAIN_FORM or word.endswith(("ed", "ing"))
        adjective = before in ("a", "an", "the", "his", "her", "'s", "whose") or "-" in word
        noun = word == "shot" and not (before in ("and", "but", "who", "he", "she", "then") or before in self._people)
        return inflected and not adjective and not noun and word not in _EMPTY_VERBS

    def _opens_clause(self, index: int) -> bool:
        before = self._at(index - 1).lower()
        return before in _OPENS_CLAUSE or before in ".!?;:"

    def _name(self, index: int) -> Agents | None:
        name, before, after = self._at(index), self._at(index - 1), self._at(index + 1)
        self._seen.append(name)
        predicate = _is_predicate(after) or after == "'s" and before != "with"
        joined = before in ("and", ",", "-", "with") and predicate
        infinitive = after == "to" and before in ("for", "up", "allows", "allowing", "allowed", "forcing", "in")
        if self._opens_clause(index) or joined or infinitive or self._fresh and predicate:
            pair = before == "and" and self._at(index - 2) in self._agent
            return frozenset({name, self._at(index - 2) if pair else name})
        if self._lenient and (predicate or after in ("to", "into", "with") or before == "from"):
            self._agent |= {name}
        return None

    def _reference(self, index: int) -> Agents | None:
        token, before, opens = self._at(index).lower(), self._at(index - 1), self._opens_clause(index)
        last = frozenset(self._seen[-1:])
        if token in ("who", "whose"):
            antecedent = self._at(index - 1 - (before == ","))
            return last if antecedent in self._people else self._agent | last if self._lenient else NOBODY
        if self._at(index) in self._teams and (opens or self._fresh):
            return frozenset({self._at(index)})
        if token in ("he", "she") or token in ("his", "her") and (opens or before in ("and", ",")):
            # Within a sentence commentators mean the last player named as often as the first; a new one, the subject.
            carried_on = self._fresh and self._subject & self._people
            return self._subject | self._agent | (NOBODY if carried_on else last) if self._lenient else self._subject
        if token == "<epithet>":
            if self._lenient:
                return frozenset(self._seen) | self._agent
            return NOBODY if opens or before == "and" else None
        thing = token in ("which", "that", "it") or token == "the" and (opens or before == "and")
        return NOBODY if thing and not self._lenient and (token != "it" or opens or before == "and") else None

    def _named_agent(self, index: int) -> Agents:
        """`Smith's low shot`, `a Smith shot`, `saved by Smith`, `a cross from Smith`."""
        word = self._at(index)
        for back in (1, 2, 3) if word in _ACTION_NOUNS else ():
            if self._at(index - back) == "'s" and self._at(index - back - 1) in self._people:
                return frozenset({self._at(index - back - 1)})
            if self._at(index - back - 1) in ("a", "an") and self._at(index - back) in self._people:
                return frozenset({self._at(index - back)})
            if self._at(index - back) in ("whose", "his", "her"):
                return self._agent
            if self._at(index - back) in FUNCTION_WORDS:
                break
        for ahead in range(index + 1, index + 9):
            token = self._at(ahead)
            if token in (".", ",", "but", "and", "before", "after", "which", "that"):
                break
            passive = token == "by" and word not in _ACTION_NOUNS and (word in PLAIN_FORM or word.endswith("ed"))
            source = token in ("from", "by") and ahead == index + 1 and word in _ACTION_NOUNS
            if (passive or source) and self._at(ahead + 1) in self._people:
                return frozenset({self._at(ahead + 1)})
        return NOBODY


def misattributed(edit: str, source: str, people: set[str], teams: set[str]) -> str | None:
    """An action that the edit gives to someone who cannot have done it in the source."""
    doers: dict[str, set[str]] = defaultdict(set)
    for word, agents in _Walk(source, people, teams, lenient=True).actions():
        for key in {stem(word), _ACTION.get(stem(word), stem(word))}:
            doers[key] |= agents
    for word, agents in _Walk(edit, people, teams, lenient=False).actions():
        known = doers.get(stem(word)) or doers.get(_ACTION.get(stem(word), ""))
        if known and agents & people and not agents & known:
            return f"gives '{word}' to {min(agents)}, which the comment does not"
    return None


def shooters(edit: str, people: set[str], teams: set[str]) -> set[str]:
    """Those who try for goal in an edit."""
    attempts = {"shot", "strike", "effort", "attempt", "volley", "volleyed"}
    if re.search(r"\b(?:wide|over|post|bar|crossbar|saved?|denied|straight at|off target|side-netting)\b", edit):
        attempts |= {"fired", "curled", "blasted", "blazed", "firing", "shooting", "curling", "struck", "dragged"}
        if not re.search(r"\b(?:clear\w*|behind|away|own|for a corner)\b", edit):
            attempts |= {"headed", "header", "heading", "nodded"}
    walk = _Walk(edit, people, teams, lenient=False)
    found = {name for word, agents in walk.actions() if word in attempts for name in agents}
    found |= set(re.findall(r"\b([A-Z]\w+) (?:forced a save|tested|was denied|hit the|had a (?:shot|header))", edit))
    return found & people
