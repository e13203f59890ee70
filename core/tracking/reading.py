"""What the tracker is shown, and what it reads there. A reading depends on the text alone, never on the state."""

import re
from dataclasses import dataclass
from typing import Any

from core.match import Comment, Side
from core.names.linking import Mention
from core.names.scorelines import Scoreline
from core.reading.prompts import Prompt
from core.reading.vocabulary import FLAGS, ROLES

_WORTH_CONTEXT = 0.3
_MIGHT_BE = re.compile(r"\b(?:could|should|might|would)\b[^.!?]{0,25}\b(?:be|been|ma[kd]e it) $", re.I)
_OWN_GOAL = re.compile(r"\bown[ -](?:goal|net)", re.I)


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
