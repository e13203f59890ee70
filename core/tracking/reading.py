"""What the tracker is shown, and what it reads there. A reading depends on the text alone, never on the state."""

import json
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from core.match import Comment, Side
from core.names.linking import Linker, Mention
from core.names.masking import Masker, person_key
from core.names.scorelines import Scoreline
from core.text import sentences

FLAGS = (
    "goal", "penalty", "no_goal", "overturn", "recredit", "retake",
    "kick_off", "half_time", "second_half", "extra_time", "shootout", "full_time", "abandoned",
)  # fmt: skip
PERSON_ROLES = (
    "scorer", "own_goal", "assist", "yellow", "second_yellow", "red", "on", "off",
    "missed_penalty", "disallowed", "rescinded", "staff_card", "has_scored",
)  # fmt: skip
# `acts`: the team whose goal, card or change this is. `current`: a scoreline that states tonight's score.
ROLES = (*PERSON_ROLES, "acts", "current")
TAGS = ("plain", "shouted", "first_player", "second_player", "person", "first_team", "second_team", "score")
PASSAGE_WORDS = 140
_WORTH_CONTEXT = 0.3
_MIGHT_BE = re.compile(r"\b(?:could|should|might|would)\b[^.!?]{0,25}\b(?:be|been|ma[kd]e it) $", re.I)
_OWN_GOAL = re.compile(r"\bown[ -](?:goal|net)", re.I)


@dataclass(frozen=True)
class Prompt:
    """`request` is the model's whole input; `slots` are the people, teams and scorelines that it is asked about."""

    request: str
    slots: tuple[Mention | Scoreline, ...]


@dataclass(frozen=True)
class Named:
    mention: Mention
    roles: dict[str, float]


@dataclass(frozen=True)
class Reading:
    comment: Comment
    text: str
    flags: dict[str, float]
    people: tuple[Named, ...]
    teams: dict[Side, float]
    scorelines: tuple[tuple[Scoreline, float], ...]

    def best(self, *roles: str) -> float:
        return max((person.roles[role] for person in self.people for role in roles), default=0.0)

    @property
    def speaks_of_own_goal(self) -> bool:
        return bool(_OWN_GOAL.search(self.text))

    @property
    def sets_context(self) -> bool:
        """The comment after a goal or a dismissal often goes on about it, and is read together with it."""
        moment = max(self.flags["goal"], self.flags["no_goal"], self.best("red", "second_yellow", "missed_penalty"))
        return moment > _WORTH_CONTEXT


def passages(text: str) -> list[str]:
    """A comment in pieces that fit the models. Nearly always there is one."""
    if len(text) <= 5 * PASSAGE_WORDS:
        return [text]
    pieces: list[list[str]] = [[]]
    for chunk in _chunks(text):
        if pieces[-1] and len(pieces[-1]) + len(chunk) > PASSAGE_WORDS:
            pieces.append([])
        pieces[-1] += chunk
    return [" ".join(piece) for piece in pieces]


def _chunks(text: str) -> Iterator[list[str]]:
    for sentence in sentences(text):
        split = sentence.split()
        yield from (split[start : start + PASSAGE_WORDS] for start in range(0, len(split), PASSAGE_WORDS))


def _tag(source: Mention | Scoreline | None, first: Side | None) -> str:
    if not isinstance(source, Mention):
        return "score" if source else "shouted"
    if source.side is None or source.maybe_word:
        return "person"
    return ("first_" if source.side == first else "second_") + ("player" if source.is_person else "team")


def make_prompt(text: str, linker: Linker, previous: str | None = None) -> Prompt:
    masker = Masker(linker, "hide")
    context = masker.mask(previous) if previous else None
    masked = masker.mask(text)
    lead = f" {context.text}\n " if context else " "
    spans = [[s.start + 1, s.end + 1, _tag(s.source, masker.first_side), -1] for s in context.spans] if context else []
    slots: dict[Hashable, Mention | Scoreline] = {}
    for span in masked.spans:
        slot, source = -1, span.source
        if source is not None:
            key = source if isinstance(source, Scoreline) else person_key(source) if source.is_person else source.side
            known = slots.setdefault(key, source)
            if isinstance(known, Mention) and isinstance(source, Mention) and len(source.name) > len(known.name):
                slots[key] = source
            slot = list(slots).index(key)
        spans.append([span.start + len(lead), span.end + len(lead), _tag(source, masker.first_side), slot])
    request = {"text": lead + masked.text, "start": len(lead) - 1, "spans": spans}
    return Prompt(json.dumps(request, ensure_ascii=False), tuple(slots.values()))


def make_reading(comment: Comment, text: str, prompt: Prompt, output: dict[str, Any]) -> Reading:
    rows = [
        (slot, dict(zip(ROLES, row, strict=True))) for slot, row in zip(prompt.slots, output["slots"], strict=False)
    ]
    named = [Named(slot, roles) for slot, roles in rows if isinstance(slot, Mention)]
    if _OWN_GOAL.search(text) and all(max(n.roles["own_goal"], n.roles["scorer"]) < 0.5 for n in named):
        # Own goals are rare, so a hesitant reading takes the unlucky player for a scorer.
        named = [
            Named(n.mention, n.roles | {"scorer": 0.0, "own_goal": max(n.roles["own_goal"], n.roles["scorer"])})
            for n in named
        ]
    return Reading(
        comment=comment,
        text=text,
        flags=dict(zip(FLAGS, output["flags"], strict=True)),
        people=tuple(person for person in named if person.mention.is_person),
        teams={n.mention.side: n.roles["acts"] for n in named if n.mention.side and not n.mention.is_person},
        scorelines=tuple(
            (slot, 0.0 if _MIGHT_BE.search(text[: slot.start]) else roles["current"])
            for slot, roles in rows
            if isinstance(slot, Scoreline)
        ),
    )
