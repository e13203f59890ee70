"""Event labels for the comments of a corpus match: its gold events, completed by the project's model-labelled ones."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from rapidfuzz import fuzz

from core.match import Side, opponent, text_key
from core.names.linking import linker_for
from core.names.matching import name_words
from core.names.mentions import Mention
from core.names.sheets import PARTICLES
from core.reference import GoldEvent, Record
from resources import ROOT

Mark = tuple[str, str, Side]
_GOLD_ROLES = {"yellow_card": "yellow", "red_card": "red", "assist": "assist", "missed_penalty": "missed_penalty"}
# These patterns label the training text of sources whose gold has no phases. No model or decoder ever runs them.
_PHASES = {
    "half_time": r"^HALF.TIME|^First Half ends",
    "full_time": r"^FULL.TIME|^Match ends",
    "kick_off": r"^First Half begins",
    "second_half": r"^Second Half begins",
    "extra_time": r"Half Extra Time (begins|ends)",
    "shootout": r"^Penalty Shootout|\d\(\d",
    "no_goal": r"^GOAL OVERTURNED|^VAR Decision: No Goal",
}
_WHISTLE = r"whistle|half|\bends?\b|ended|\bover\.|finish|kick.?off|extra.time|under ?way|break\b|today"
_CAPTION_LACKS = {
    **dict.fromkeys(("kick_off", "half_time", "second_half", "extra_time", "full_time"), _WHISTLE),
    **dict.fromkeys(("penalty", "missed_penalty", "shootout"), r"penalty(?! (?:area|box|spot))|spot.kick"),
    **dict.fromkeys(("no_goal", "disallowed"), r"disallow|ruled out|not count|won't count"),
    "second_yellow": r"second (?:yellow|book|caution)",
}
_ESPN_FIRST_NAME = {
    r"^Goal!": "scorer",
    r"^Own Goal": "own_goal",
    r"^Second yellow": "second_yellow",
    r"shown the yellow": "yellow",
    r"shown the red": "red",
    r"^Penalty (saved|missed)": "missed_penalty",
    r"^GOAL OVERTURNED": "disallowed",
}


@dataclass
class Label:
    flags: set[str] = field(default_factory=set)
    marks: list[Mark] = field(default_factory=list)
    unknown: set[str] = field(default_factory=set)  # flags and roles that this source does not label

    def scoring_side(self) -> Side | None:
        sides = [s if role == "scorer" else opponent(s) for role, _, s in self.marks if role in ("scorer", "own_goal")]
        return sides[0] if sides else None


def likeness(name: str, mention: Mention) -> float:
    """How surely a label's name is this mention, from 0 to 1."""
    wanted = [word for word in name_words(name) if len(word) > 1 and word not in PARTICLES]
    spellings = [name_words(mention.name), *(name_words(player.name) for player in mention.players)]
    if not wanted:
        return 0.0
    each = [max(fuzz.ratio(word, other) for spelling in spellings for other in spelling) / 100 for word in wanted]
    return 0.8 * max(each) + 0.1 * each[-1] + 0.1 * min(each) if max(each) >= 0.75 else 0.0


@cache
def _model_labelled() -> dict[tuple[str, str], dict[str, dict[str, Any]]]:
    rows: dict[tuple[str, str], dict[str, dict[str, Any]]] = defaultdict(dict)
    for path in sorted(ROOT.glob("labels/events/*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            rows[row["source"], row["match"]][row.get("key", "result")] = row
    return rows


def labelled_result(source: str, record: Record) -> tuple[int, int] | None:
    row = _model_labelled().get((source, record.source_id), {}).get("result")
    return (row["score"][0], row["score"][1]) if row else None


def match_labels(source: str, record: Record) -> list[Label]:
    """One label a comment."""
    comments = record.match.comments
    labels = [Label() for _ in comments]
    if source.startswith("espn"):
        return _espn_labels(record)
    index = {comment.id: number for number, comment in enumerate(comments)}
    gold = [event for event in record.reference.events or () if event.comment_id in index]
    for event in gold:
        _add_gold(labels[index[event.comment_id or ""]], event)
    written = _model_labelled().get((source, record.source_id), {})
    for number, comment in enumerate(comments):
        if row := written.get(text_key(comment.text)):
            labels[number] = Label(set(row["flags"]), [(role, name, side) for role, name, side in row["marks"]])
        if source == "caption":
            _complete_caption(labels[number], comment.text)
        elif gold:
            labels[number].flags |= {flag for flag, pattern in _PHASES.items() if re.search(pattern, comment.text)}
            base = comment.minute.base if comment.minute else -1
            if base in (0, 1, 45, 46, 90, 91, 105, 106, 120):
                labels[number].unknown = {"kick_off", "second_half", "extra_time", "half_time", "full_time"}
    for before, after in zip(labels, labels[1:], strict=False):  # the goal's comment names the provider too
        if "goal" in before.flags and "goal" not in after.flags:
            before.marks += [mark for mark in after.marks if mark[0] == "assist"]
    return labels


def _complete_caption(label: Label, text: str) -> None:
    """Its gold has no whistles, penalties, misses or second yellows. They are unknown where there is a word for one."""
    label.unknown = {name for name, pattern in _CAPTION_LACKS.items() if re.search(pattern, text, re.I)}
    if "goal" not in label.flags:
        label.unknown.discard("penalty")
    if "second_yellow" in label.unknown:
        label.marks = [("second_yellow" if role == "red" else role, name, side) for role, name, side in label.marks]
        label.marks = [mark for mark in label.marks if mark[0] != "yellow"]


def has_event_labels(source: str, record: Record) -> bool:
    pointed = any(event.comment_id for event in record.reference.events or ())
    return pointed or (source, record.source_id) in _model_labelled()


def _add_gold(label: Label, event: GoldEvent) -> None:
    if event.type == "goal":
        label.flags |= {"goal", "penalty"} if event.penalty else {"goal"}
        label.marks.append(("own_goal" if event.own_goal else "scorer", event.player, event.team))
    elif event.type == "substitution":
        label.marks += [("on", event.player, event.team), ("off", event.player_off or "", event.team)]
    elif event.type in _GOLD_ROLES:
        label.marks.append((_GOLD_ROLES[event.type], event.player, event.team))


def _espn_labels(record: Record) -> list[Label]:
    """ESPN's key events do not point at lines, but its lines are a formula, and so label themselves."""
    linker, labels = linker_for(record.match), []
    for comment in record.match.comments:
        text = comment.text
        label = Label({flag for flag, pattern in _PHASES.items() if re.search(pattern, text)})
        people = [m for m in linker.mentions(text) if m.kind == "player" and m.side]
        roles = [role for pattern, role in _ESPN_FIRST_NAME.items() if re.search(pattern, text)][:1]
        if roles in (["scorer"], ["own_goal"]):
            label.flags |= {"goal", "penalty"} if "the penalty with" in text else {"goal"}
            roles += ["assist"] * ("Assisted by" in text)
        if text.startswith("Substitution,"):
            roles = ["on", "off"]
        if text.startswith("VAR Decision: No Goal"):
            label.unknown = {"overturn"}
        if len(people) >= len(roles):
            label.marks = [(role, m.name, m.side or "home") for role, m in zip(roles, people, strict=False)]
        else:
            label.marks = [(role, "", "home") for role in roles]
        labels.append(label)
    return labels


def labelled_events(source: str, record: Record) -> tuple[GoldEvent, ...]:
    """The labels of a match as its events."""
    events: list[GoldEvent] = []
    kinds = {"yellow": "yellow_card", "red": "red_card", "second_yellow": "red_card", "assist": "assist"}
    for comment, label in zip(record.match.comments, match_labels(source, record), strict=True):
        here: dict[str, Any] = {"minute": comment.minute, "comment_id": comment.id}
        if {"overturn", "recredit"} & label.flags and (goals := [e for e in events if e.type == "goal"]):
            events.remove(goals[-1])
        offs = [(name, side) for role, name, side in label.marks if role == "off"]
        for role, name, side in label.marks if "shootout" not in label.flags else ():
            if role in ("scorer", "own_goal"):
                events.append(GoldEvent("goal", side, name, own_goal=role == "own_goal", **here))
            elif role == "on":
                events.append(GoldEvent("substitution", side, name, offs.pop(0)[0] if offs else "", **here))
            elif role in kinds:
                last_goal = max((n for n, event in enumerate(events) if event.type == "goal"), default=0)
                if role != "assist" or not any(event.type == "assist" for event in events[last_goal:]):
                    events.append(GoldEvent(kinds[role], side, name, **here))
        events += [GoldEvent("substitution", side, "", name, **here) for name, side in offs]
    return tuple(events)
