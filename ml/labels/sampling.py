"""Which labelled comments the two readers learn from, and how often each is drawn."""

import random
import re
import zlib
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

from core.names.linking import linker_for
from core.reference import Record
from core.text import ordinary_words, simplify
from ml.corpus import load_split, split_ids
from ml.labels.cases import Case, invented_cases, match_cases
from ml.labels.events import has_event_labels
from ml.labels.invented import INVENTED_NAMES

T = TypeVar("T")
UNSEEN_SOURCE = "sportsmole"  # neither reader learns from it, so that it measures a publisher they have never read
_HELD_BACK = 8  # one training match in so many is kept for fitting the fold's weights
_ESPN_MATCHES = {"espn": 30, "espn_no_report": None}
# Most comments report nothing. Those that sound as if they might are drawn more often; this only picks examples.
_EVENT_WORDS = re.compile(
    r"goal!|\bnet\b|scor|book|yellow|card|\bred\b|replac|substit|come[s ]+on|change|bench|penalt|\bVAR\b|\d-\d|"
    r"lead|level|equali|assist|whistle|half.time|corner!|home\b|\bpost\b|warm|foul|treatment",
    re.I,
)


def held_back(record: Record) -> bool:
    """The readers are too sure of matches that they have learnt for those to show how far each can be trusted."""
    return zlib.crc32(record.source_id.encode()) % _HELD_BACK == 0


def prose_records(corpus: Path, split: str) -> Iterator[tuple[str, Record]]:
    for source in (source for source in split_ids(corpus) if source != UNSEEN_SOURCE and source not in _ESPN_MATCHES):
        yield from (
            (source, record) for record in load_split(corpus, source, split) if has_event_labels(source, record)
        )


def event_share(case: Case) -> float:
    """The chance that a real comment is in an epoch, for the sake of its events."""
    roles = {role for role, _, _ in case.label.marks}
    if roles and roles <= {"on", "off"} and len(case.label.marks) == 2:
        return 0.4
    if roles == {"yellow"} or not roles and case.label.flags and "no_goal" not in case.label.flags:
        return 0.6
    if case.eventful or case.previous:
        return 1.0
    return 0.3 if _EVENT_WORDS.search(case.text) else 0.07


class Cases:
    def __init__(self, corpus: Path) -> None:
        records = list(prose_records(corpus, "train"))
        records = [pair for pair in records if not held_back(pair[1])] or records
        self.prose = [case for source, record in records for case in match_cases(source, record)]
        self.valid = [case for pair in prose_records(corpus, "valid") for case in match_cases(*pair)]
        self.espn = [
            case
            for source, most in _ESPN_MATCHES.items()
            for record in load_split(corpus, source, "train", most)
            for case in match_cases(source, record)
            if not re.search(r" at \d+'$", case.text)  # one-off captures in a style that the formula does not label
        ]
        names = {player.name.split()[-1] for _, record in records for player in linker_for(record.match).players}
        surnames = sorted(n for n in {*names, *INVENTED_NAMES} if n.isalpha() and simplify(n) not in ordinary_words())
        self.invented = invented_cases(surnames)
        self.described = (
            f"{len(self.prose)} comments of {len(records)} training matches of "
            f"{', '.join(sorted({source for source, _ in records}))} (gold events where the source has them, "
            "model-labelled otherwise), a sample of ESPN's lines, and the invented examples."
        )

    def espn_lines(self, count: int, rng: random.Random) -> list[Case]:
        """By kind, so that a rare kind is drawn as often as a foul."""
        kinds: dict[tuple[object, ...], list[Case]] = {}
        for case in self.espn:
            opening = tuple(re.findall(r"\b(?:[a-z]+|Goal|Penalty|Half|VAR|Corner|Delay)\b", case.text)[:1])
            roles = tuple(role for role, _, _ in case.label.marks)
            kinds.setdefault((opening, roles, *sorted(case.label.flags), bool(case.previous)), []).append(case)
        return [rng.choice(kind) for kind in islice(cycle(kind for kind in kinds.values() if len(kind) >= 3), count)]


def at_most(cases: list[T], limit: int | None, rng: random.Random) -> list[T]:
    return rng.sample(cases, min(len(cases), limit or len(cases)))
