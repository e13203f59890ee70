"""Briefs with the reporter's sentences written for them: what the rewriter and its checker learn from."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.names.linking import Linker
from core.reading.prompts import make_prompt
from core.report.briefs import Brief, Subject, attempt_subject, context_subject, offence_subject
from ml.corpus import load_split, split_ids
from ml.labels.cases import Case, invented_cases, match_cases
from ml.labels.plays import Judged, Row, labelled_matches
from ml.labels.targets import person_slot
from resources import ROOT

_HERS = {"he": "she", "his": "her", "him": "her", "himself": "herself"}
_WITHOUT_SHEETS = 0.12


@dataclass(frozen=True)
class Pair:
    brief: Brief
    sentence: str
    judged: tuple[Judged, ...] = field(default=(), compare=False)


def subjects(case: Case) -> Iterator[tuple[Subject, Row]]:
    """With the label of each."""
    assert case.plays
    prompt = make_prompt(case.text, case.linker)

    def named(name: str | None) -> str | None:
        slot = person_slot(name, prompt) if name and not name.startswith("~") else None
        return name and name.lstrip("~") if slot is None else getattr(prompt.slots[slot], "name", name)

    for row in case.plays.attempts:
        yield attempt_subject(row["outcome"], row.get("offside", False), named(row["shooter"]), case.text), row
    for row in case.plays.offences:
        yield offence_subject(row["result"], named(row["offender"]), case.text), row
    for row in case.plays.injuries:
        yield Subject("injury", named(row["player"]), case.text), row
    for row in case.plays.context:
        yield context_subject(row["when"], row["kind"], row["text"], case.text), row


def masked_pair(subject: Subject, sentence: str, linker: Linker, judged: Sequence[Judged] = ()) -> Pair | None:
    """None if the sentence brings in a player or a team, which would teach invention."""
    brief, masker = subject.masked(linker)
    known = len(masker.originals)
    target = masker.mask(sentence).text.strip()
    masked = tuple(one.changed(lambda text: masker.mask(text).text.strip()) for one in judged)
    return None if len(masker.originals) > known else Pair(brief, target, masked)


def case_pairs(case: Case) -> list[Pair]:
    linker = case.bare_linker if random.Random(case.text).random() < _WITHOUT_SHEETS else case.linker
    written = ((subject, row) for subject, row in subjects(case) if "sentence" in row)
    pairs = (masked_pair(subject, row["sentence"], linker, row.get("rewrites", ())) for subject, row in written)
    return [pair for pair in pairs if pair]


def _invented_briefs() -> Iterator[Pair]:
    """These are written in stand-in names, and teach neither reader."""
    for path in sorted(ROOT.glob("labels/wordings/*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            yield Pair(Brief(row["task"], row.get("subject", ""), row["text"], row.get("lead_in", "")), row["sentence"])


def invented_pairs() -> list[Pair]:
    played = (pair for case in invented_cases() if case.plays for pair in case_pairs(case))
    return [*played, *_invented_briefs()]


def labelled_cases(corpus: Path, split: str) -> Iterator[Case]:
    for source in split_ids(corpus):
        for record in load_split(corpus, source, split, only=labelled_matches(source)):
            yield from (case for case in match_cases(source, record) if case.plays)


def corpus_pairs(corpus: Path, split: str) -> list[Pair]:
    return [pair for case in labelled_cases(corpus, split) for pair in case_pairs(case)]


def contrasts(pair: Pair) -> list[tuple[str, str]]:
    """A good wording with a faulty one. A mend keeps the words up to the mistake, and so teaches that very choice."""
    faulty = [one for one in pair.judged if one.verdict in ("wrong", "garbled")]
    good = next((one.sentence for one in pair.judged if one.verdict == "good"), None)
    mends = [(one.mended, one.sentence) for one in faulty if one.mended]
    return mends or [(good, one.sentence) for one in faulty if good]


def of_women(pair: Pair) -> Pair:
    """The corpora hold men's matches alone."""

    def hers(text: str) -> str:
        def swap(word: re.Match[str]) -> str:
            return _HERS[word[0]] if word[0].islower() else _HERS[word[0].lower()].capitalize()

        return re.sub(rf"(?i)\b(?:{'|'.join(_HERS)})\b", swap, text)

    brief = pair.brief._replace(text=hers(pair.brief.text), lead_in=hers(pair.brief.lead_in))
    return replace(pair, brief=brief, sentence=hers(pair.sentence), judged=tuple(j.changed(hers) for j in pair.judged))
