"""Scorelines in a text. Whether one states tonight's score is for the tracker to judge."""

import re
from dataclasses import dataclass

from core.match import Score, Side
from core.names.mentions import Mention
from core.text import NUMBERS

_PAIR = re.compile(r"(?<![\d:.])(?<!\d[-–])(1?\d)(?: ?[-–—] ?|:| : )(1?\d)(?![\d%]|[-–:]\d| ?(?:[ap]m|yards|min))")
_COUNTS = ["nil", *NUMBERS[:6]]
# Only with `nil` or `all`: a one-two is a pass.
_SPELT = re.compile(rf"\b({'|'.join(_COUNTS)})(?:[- ](nil)|-all)\b", re.I | re.A)
_TALLY = r" (1?\d)(?: ?\((\d{1,2})\))?"
_FEWEST_KICKS = 3  # that all but a freak shoot-out is won with
_BEFORE_SECOND_TEAM = re.compile(_TALLY + r",? ")
_AFTER_SECOND_TEAM = re.compile(_TALLY + r"(?!\d)")


@dataclass(frozen=True)
class Scoreline:
    start: int
    end: int
    goals: Score  # home side first if `oriented`, otherwise as written
    oriented: bool = False
    framed: bool = False  # the span takes in a team name on each side
    shootout: Score | None = None

    def readings(self) -> tuple[Score, ...]:
        return (self.goals,) if self.oriented else (self.goals, self.goals[::-1])


def _home_first(score: Score, first: Side | None) -> Score:
    return score[::-1] if first == "away" else score


def _is_an_unknown_name(mention: Mention) -> bool:
    return mention.kind == "stranger" and not mention.maybe_word


def _first_side(left: Mention, right: Mention) -> Side | None:
    if left.kind == "team" and right.kind == "team":
        return left.side if left.side != right.side else None
    if left.kind == "team" and right.kind == "stranger":
        return left.side
    # A stranger before the home side is more likely a scorer, or a label, than the visitors by another name.
    hosts = right.kind == "team" and right.side == "away" and _is_an_unknown_name(left)
    return "home" if hosts else None


def find_scorelines(text: str, mentions: tuple[Mention, ...]) -> list[Scoreline]:
    found = []
    for left, right in zip(mentions, mentions[1:], strict=False):  # `Aldwick 2, Verano 1`
        first = _BEFORE_SECOND_TEAM.fullmatch(text, left.end, right.start)
        second = _AFTER_SECOND_TEAM.match(text, right.end)
        if first and second and (side := _first_side(left, right)):
            kicks = _home_first((int(first[2] or 0), int(second[2] or 0)), side) if first[2] or second[2] else None
            goals = _home_first((int(first[1]), int(second[1])), side)
            spaced = " (" in first[0] and " (" in second[0]  # a shoot-out's tally is more often written `1(1)`
            if kicks and spaced and max(kicks) < _FEWEST_KICKS and kicks[0] <= goals[0] and kicks[1] <= goals[1]:
                kicks = None  # the score at half-time
            found.append(Scoreline(left.start, second.end(), goals, True, True, kicks))
    found += [_pair(text, pair, (int(pair[1]), int(pair[2])), mentions) for pair in _PAIR.finditer(text)]
    for pair in _SPELT.finditer(text):
        count = _COUNTS.index(pair[1].casefold())
        found.append(_pair(text, pair, (count, 0 if pair[2] else count), mentions))
    kept: list[Scoreline] = []
    for line in sorted(found, key=lambda line: line.start):
        if not kept or line.start >= kept[-1].end:
            kept.append(line)
    return kept


def _pair(text: str, pair: re.Match[str], goals: Score, mentions: tuple[Mention, ...]) -> Scoreline:
    left = next(
        (m for m in mentions if m.end <= pair.start() and text[m.end : pair.start()] in (" ", " [", " (")), None
    )
    right = next((m for m in mentions if m.start >= pair.end()), None)
    gap = text[pair.end() : right.start].lower() if right else ""
    if left and right and gap in (" ", "] ", ") ") and (side := _first_side(left, right)):
        framed = left.kind == right.kind == "team"
        start, end = (left.start, right.end) if framed else pair.span()
        return Scoreline(start, end, _home_first(goals, side), True, framed)
    after_a_name = left and _is_an_unknown_name(left)
    shouted = gap == " " and not after_a_name and right and text[right.end :][:1] in "!."
    if right and not right.is_person and (gap in (" to ", " to the ") or shouted):
        return Scoreline(*pair.span(), _home_first((max(goals), min(goals)), right.side), True)
    return Scoreline(*pair.span(), goals)
