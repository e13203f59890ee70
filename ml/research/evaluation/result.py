"""The result that a report states: its score, and who won."""

import re
import sys
from collections.abc import Sequence
from typing import Literal, NamedTuple

from core.match import Score, Side, opponent
from core.names.linking import Linker
from core.names.mentions import Mention
from core.names.scorelines import Scoreline, find_scorelines
from core.text import sentences

Winner = Side | Literal["draw"]
_CUES = {
    "draw": r"draws?|drew(?! (?:level|first))|drawn|held(?! (?:on|off|out|firm|their)\b)|"
    r"stalemate|shared? the (?:points|spoils)",
    "loss": r"los[et]|loses|losing|loss|fell|slumped|succumbed|went down|defeat(?! of)|"
    r"(?:were|was|are|is|been|being) (?:\w+ly )?(?!forced|needed|required|rewarded|crowned|inspired)"
    r"(?:beaten|undone|sunk|upset|\w+ed(?= (?:out )?(?:\d|by)))",
    "win": r"beat(?:s|ing|en)?|defeat(?:ed|s|ing| of)|w[io]n|wins|winning(?! run| streak)|"
    r"winners|victory|victors|triumph\w*|rout\w*|"
    r"thrash\w*|edged|overc[oa]me|saw off|held off|s[au]nk|stunned|success",
}
_CUE = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _CUES.items()), re.I)
_OPPONENT_FOLLOWS = re.compile(r"\b(?:against|over|at|to|with|by|of)\s(?:\S+ ){0,2}$", re.I)
_GIVEN_TO = re.compile(r"\s(?:for|on|upon)\s(?:\S+ ){0,2}$", re.I)
_CONDEMNED = re.compile(r"\b(?:condemn|consign|sen[dt]|inflict)\w*\b", re.I)
_OF_THE_TIE = re.compile(r"[^.,;]{0,30}?\b(?:on penalties|shoot-?out|on aggregate|aggregate|away goals|on spot)", re.I)
_ON_THE_WAY = re.compile(r"\b(?:led|leading|trail\w*|made it|make it|from|level at)(?: [A-Z]\w+)* $")
_OF_ANOTHER_MOMENT = re.compile(
    r" (?:\w+ )?(?:on penalties|on aggregate|aggregate|(?:in a )?(?:penalty )?shoot-?out|first[ -](?:half|leg)"
    r"|at half-?time|at the (?:break|interval))| (?:lead|deficit|down|up|behind|ahead)\b(?! of)"
)
_CLAUSE = re.compile(r";| (?:as|but|while|after|although) ")
_GOALLESS = re.compile(r"\b(?:goalless|scoreless)\b", re.I)
_OPENING_SENTENCES = 3
_BESIDE = 16  # characters between a score and the word that it belongs to
_NEAR = 45  # characters between a word of result and the opponent's name


class StatedResult(NamedTuple):
    score: bool  # it gives the final score, either way round
    winner: Winner | None


def stated_result(report: str, final: Score, linker: Linker) -> StatedResult:
    """From the first paragraph. The sentence that gives this match's score speaks for it, or else the first with a
    result. `final` only says whether that score is right.
    """
    opening = _opening(report)
    for sentence in opening:
        text = _GOALLESS.sub("0-0", sentence)
        mentions = linker.mentions(text)
        if line := next((one for one in find_scorelines(text, mentions) if _is_the_result(one, text)), None):
            said = _by_scoreline(line, text, mentions) or _by_words(text, mentions, line.start)
            winner = said or _first_said(opening, linker) or _by_order(line, mentions)
            return StatedResult(sorted(line.goals) == sorted(final), winner)
    return StatedResult(False, _first_said(opening, linker))


def _is_the_result(line: Scoreline, text: str) -> bool:
    return not (_ON_THE_WAY.search(text, 0, line.start) or _OF_ANOTHER_MOMENT.match(text, line.end))


def _opening(report: str) -> list[str]:
    """A line with no full stop is a headline, and not yet the first paragraph."""
    opening: list[str] = []
    for line in filter(str.strip, report.splitlines()):
        opening += sentences(line.strip())
        if re.search(r"[.!?。]\W*$", line):
            break
    return opening


def winner_of(score: Score) -> Winner:
    return "draw" if score[0] == score[1] else "home" if score[0] > score[1] else "away"


def _first_said(opening: Sequence[str], linker: Linker) -> Winner | None:
    said = (_by_words(text, linker.mentions(text), 0) for text in opening[:_OPENING_SENTENCES])
    return next(filter(None, said), None)


def _by_scoreline(line: Scoreline, text: str, mentions: Sequence[Mention]) -> Winner | None:
    """A level score is a draw, unless it is called a win or a loss."""
    if line.framed:
        return winner_of(line.goals)
    return (_by_words(text, mentions, line.start, _BESIDE) or "draw") if line.goals[0] == line.goals[1] else None


def _teams(mentions: Sequence[Mention]) -> list[Mention]:
    return [mention for mention in mentions if not mention.is_person and mention.side]


def _by_words(text: str, mentions: Sequence[Mention], near: int, reach: int = sys.maxsize) -> Winner | None:
    """By the word of result that is nearest to the score."""

    def distance(cue: re.Match[str]) -> int:
        return min(abs(cue.start() - near), abs(cue.end() - near))

    cues = (cue for cue in _CUE.finditer(text) if distance(cue) <= reach and not _OF_THE_TIE.match(text, cue.end()))
    for cue in sorted(cues, key=distance):
        if cue.lastgroup == "draw":
            return "draw"
        if side := _whose(cue, _teams(mentions)):
            return side if cue.lastgroup == "win" else opponent(side)
    return None


def _whose(cue: re.Match[str], teams: Sequence[Mention]) -> Side | None:
    """Whose win or loss it is: the other side's if an opponent follows, or else that of the team before it."""
    text = cue.string
    after = next((team for team in teams if team.start >= cue.end()), None)
    gap = text[cue.end() : after.start] if after else ""
    if after and after.side and len(gap) <= _NEAR and not re.search(r"[,;]| (?:as|and|but|after|that|which) ", gap):
        if _GIVEN_TO.search(gap):
            return after.side
        if _OPPONENT_FOLLOWS.search(gap) or cue.lastgroup == "win" and len(gap.split()) <= 3:
            return opponent(after.side)
    before = [team for team in teams if team.end <= cue.start()]
    if before and cue.lastgroup == "loss" and _CONDEMNED.search(text, 0, cue.start()):
        return before[-1].side
    subjects = [team for team in before if not _is_opponent(team, text)]
    if subjects:  # the first of its clause, since a later one is the object: `Aldwick eased past Verano with a win`
        opens = max((found.end() for found in _CLAUSE.finditer(text, 0, subjects[-1].start)), default=0)
        return next(team for team in subjects if team.start >= opens).side
    return opponent(before[-1].side) if before and before[-1].side else None


def _is_opponent(team: Mention, text: str) -> bool:
    """`over Verano`, or `stunned Verano with`."""
    before = text[: team.start]
    return bool(_OPPONENT_FOLLOWS.search(before) or before.endswith("ed ") and text.startswith(" with ", team.end))


def _by_order(line: Scoreline, mentions: Sequence[Mention]) -> Winner | None:
    """With no known word of result, the team named first has the number written first."""
    if line.oriented:
        return winner_of(line.goals)
    first = next((team.side for team in _teams(mentions)), None)
    return first and (first if line.goals[0] > line.goals[1] else opponent(first))
