"""Any English report against a match's gold events, by rules alone, so that every run gives the same figures."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from core.match import Side, opponent
from core.names.linking import Linker, linker_for
from core.names.mentions import Mention
from core.reference import GoldEvent, Record
from core.text import sentences
from core.tracking.official import name_agreement
from ml.research.evaluation.result import stated_result, winner_of
from ml.research.evaluation.tallies import Tally, counted

# Loose words, of which a sentence that tells the event has one.
_TELLS = {
    "goal": re.compile(
        r"scor|\bgoals?\b|\bnet|\bhome\b|\blead\b|ahead|in front|level|equali|opener|winner|doubl|brace|hat-trick|"
        r"treble|\d[-–]\d|convert|struck|strike|finish|deadlock|one back|consolation|\badded|penalty|header|\bpast\b|"
        r"corner|deficit|advantage|\b(?:second|third|fourth|fifth)\b(?! (?:half|period|minute))|ed in\b|on target",
        re.I,
    ),
    "red_card": re.compile(r"sent off|sending.off|\bred\b|dismiss|second (?:yellow|book|caution)|marching", re.I),
}
# Strict words which, straight after a name, can only say that it was his.
_CLAIMS = {
    "goal": re.compile(
        r" (?:\w+ly |then |had )?(?:scored|netted|equali[sz]ed|levelled|opened the scoring|made it \d|"
        r"doubled (?:the|\w+'s)|broke the deadlock|pulled (?:one|a goal) back|(?:\w+ed|struck|swept|slid|drove) home|"
        r"(?:put|gave) (?:(?!\b(?:ball|to|through)\b)[^,.]){2,30}? (?:ahead|in front|the lead)(?! of))"
        r"|['’]s? (?:\w+ )?(?:opener|winner|equali[sz]er|brace|hat-trick)"
    ),
    "red_card": re.compile(
        r" (?:was|being) (?:\w+ )?(?:sent off|dismissed|shown (?:a|the) (?:straight )?red)| saw red"
    ),
}
_NOT_TONIGHT = re.compile(
    r"\b(?:last (?:week\w*|month|season|year|time|\w+day)|next|since|ago|previous|this season|first leg|on penalties"
    r"|ruled out|disallowed|offside|thought|nearly|almost|shoot-?out)\b"
)
_SECOND_BOOKING = re.compile(r"second (?:yellow|book|caution)")
_FOR = re.compile(
    r" (?:(?:scored|netted|equali[sz]ed|levelled|opened the scoring|pulled one back) for|put|gave) (?:the )?"
)
_HAS = re.compile(r"['’]s? | (?:striker|forward|winger|midfielder|defender|captain|substitute|goalkeeper|keeper) ")


class _Naming(NamedTuple):
    mention: Mention
    sentence: str
    place: tuple[int, int, int]  # paragraph, sentence and character


def fact_tally(record: Record, report: str) -> Tally:
    linker, final = linker_for(record.match), record.reference.score
    verdicts: dict[str, list[bool]] = {}
    if final:
        stated = stated_result(report, final, linker)
        right_winner = stated.winner == winner_of(final)
        verdicts = {"right_result": [stated.score and right_winner], "right_winner": [right_winner]}
    if record.reference.events is not None:
        verdicts |= _Reading(report, linker, record.reference.events).verdicts()
    return counted(verdicts)


class _Reading:
    def __init__(self, report: str, linker: Linker, gold: Sequence[GoldEvent]) -> None:
        self._linker = linker
        self._gold = {kind: [event for event in gold if event.type == kind] for kind in _TELLS}
        self._bookings = [event for event in gold if event.type == "yellow_card"]
        self._namings = [
            _Naming(mention, sentence, (paragraph, number, mention.start))
            for paragraph, line in enumerate(filter(str.strip, report.splitlines()))
            for number, sentence in enumerate(sentences(line))
            for mention in linker.mentions(sentence)
            if mention.is_person
        ]

    def verdicts(self) -> dict[str, list[bool]]:
        goals, reds = ([event for event in self._gold[kind] if event.player] for kind in ("goal", "red_card"))
        return {
            "scorers_named": [any(self._is(one.mention, goal) for one in self._namings) for goal in goals],
            "goals_told": [bool(self._tellings(goal)) for goal in goals],
            "right_scorers": list(self._claims("goal")),
            "right_sides": list(self._sides()),
            "dismissals_told": [bool(self._tellings(red)) for red in reds],
            "right_dismissals": list(self._claims("red_card")),
            "right_order": self._order(goals),
        }

    def _is(self, mention: Mention, event: GoldEvent) -> bool:
        names = [player.name for player in mention.players if player.side == event.team]
        names = names if mention.players else [mention.name]
        return any(name_agreement(name, event.player, event.team, self._linker) for name in names)

    def _tellings(self, event: GoldEvent) -> list[_Naming]:
        return [
            one for one in self._namings if self._is(one.mention, event) and _TELLS[event.type].search(one.sentence)
        ]

    def _claims(self, kind: str) -> Iterator[bool]:
        for mention, sentence, _ in self._namings:
            if _CLAIMS[kind].match(sentence, mention.end) and not _NOT_TONIGHT.search(sentence):
                right = any(self._is(mention, event) for event in self._gold[kind])
                booked = kind == "red_card" and any(self._is(mention, card) for card in self._bookings)
                if right or not (booked and _SECOND_BOOKING.search(sentence)):  # some gold omits that
                    yield right

    def _sides(self) -> Iterator[bool]:
        """`Aldwick's Quill`, and `Quill put Aldwick ahead`."""
        for mention, sentence, _ in self._namings:
            scored = [goal for goal in self._gold["goal"] if goal.player and self._is(mention, goal)]
            own: Side | None = mention.side or next((goal.team for goal in scored), None)
            for team in self._linker.mentions(sentence) if own else ():
                if own and team.side and not team.is_person and not sentence[: team.start].lower().endswith("former "):
                    if team.end < mention.start and _HAS.fullmatch(sentence, team.end, mention.start):
                        yield team.side == own
                    elif scored and mention.end < team.start and _FOR.fullmatch(sentence, mention.end, team.start):
                        yield team.side in {opponent(goal.team) if goal.own_goal else goal.team for goal in scored}

    def _order(self, goals: Sequence[GoldEvent]) -> list[bool]:
        """For each two players who scored once. A lead may give the last goal first, so it does not count."""
        once = [goal for goal in goals if sum(other.player == goal.player for other in goals) == 1]
        told = ([one for one in self._tellings(goal) if one.place[:2] != (0, 0)] for goal in once)
        places = [max(ones, key=self._sureness).place for ones in told if ones]
        return [earlier < later for earlier, later in combinations(places, 2)]

    @staticmethod
    def _sureness(naming: _Naming) -> tuple[bool, bool]:
        return naming.place[0] > 0, bool(_CLAIMS["goal"].match(naming.sentence, naming.mention.end))
