"""A passage is annotated once, from both readers' answers, and every later stage reads the annotation."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar, cast

from core.match import Comment, Side, opponent
from core.names.mentions import Mention
from core.reading import vocabulary
from core.reading.billing import KINDS_OF_COMPETITION, names_a_competition
from core.reading.literals import Literals, read_literals
from core.reading.prompts import Prompt, Slot
from core.reading.requests import ActAnswer, ReaderAnswer, TrackerAnswer
from core.reading.vocabulary import (
    GIVES_A_PENALTY,
    Gravity,
    Moment,
    OccasionKind,
    OffenceKind,
    Outcome,
    Place,
    Range,
    Sanction,
    Shot,
    Supply,
    Topic,
)
from core.tense import in_the_past
from core.text import sentence_spans

T = TypeVar("T", covariant=True)
_WORTH_CONTEXT = 0.3
_REST_OF_A_NAME = re.compile(r"(?:'?s)? (?:Lane|Road|Street|Park|Field|Ground|Stadium|Arena)\b")
_START_OF_A_NAME = re.compile(r"\b[Tt]he ((?:[A-Z][\w-]* ){1,3})$")
_AWARD = re.compile(r"\W*penalty(?: (?:to|for) [^.!?]{1,40})? ?!", re.I)
_LABELLED = 0.9
_MOMENT_ROLES = ("red", "second_yellow", "missed_penalty")


@dataclass(frozen=True)
class Guess(Generic[T]):
    value: T
    chance: float

    def if_over(self, least: float) -> T | None:
        return self.value if self.chance > least else None


@dataclass(frozen=True)
class Witness:
    """One reader's view of the events in a passage."""

    flags: Mapping[str, float]
    roles: tuple[Mapping[str, float], ...]  # by slot

    @property
    def sets_context(self) -> bool:
        """The comment after a goal or a dismissal often goes on about it, and is read together with it."""
        roles = (slot[role] for slot in self.roles for role in _MOMENT_ROLES)
        return max(self.flags["goal"], self.flags["no_goal"], *roles) > _WORTH_CONTEXT


@dataclass(frozen=True)
class ReadAttempt:
    shooter: Mention | None
    outcomes: Mapping[Outcome, float]  # their sum is the chance that there was an attempt at all
    earlier: Guess[Outcome | None]  # of his own attempt just before this one
    size: float  # from 0, tame, to 2, a goal or a big chance
    creator: Guess[Mention | None]
    stopper: Guess[Mention | None]
    shot: Guess[Shot | None]
    supply: Guess[Supply | None]
    range: Guess[Range | None]
    place: Guess[Place | None]
    shot_word: Guess[str | None]  # as written, in lower case: `curls`, `header`
    supply_word: Guess[str | None]
    offside: float  # it did not go in, and the flag then went up
    again: float  # it retells the attempt of the comment before

    @property
    def chance(self) -> float:
        return sum(self.outcomes.values())

    @property
    def outcome(self) -> Guess[Outcome]:
        return Guess(*max(self.outcomes.items(), key=lambda item: item[1]))


@dataclass(frozen=True)
class ReadOffence:
    offender: Mention | None
    chance: float
    kind: Guess[OffenceKind]
    sanction: Guess[Sanction]
    victim: Guess[Mention | None]
    again: float


@dataclass(frozen=True)
class ReadInjury:
    player: Mention
    chance: float
    gravity: Guess[Gravity]


@dataclass(frozen=True)
class ReadContext:
    number: int  # of the sentence in its passage
    sentence: str
    passage: str  # up to and including it
    chance: float
    topic: Guess[Topic]
    side: Guess[Side | None]  # None for both. Of the run of play: who is on top
    when: Guess[Moment]
    worth: float  # from 0, trivia, to 2, a report should have it
    past: bool = False  # its tense


@dataclass(frozen=True, eq=False)
class Annotation:
    comment: Comment
    passage: str
    slots: tuple[Slot, ...]
    tracker: Witness
    reader: Witness
    allies: Sequence[Sequence[float]] = ()  # for each two slots, the chance that they are of one side
    attempts: tuple[ReadAttempt, ...] = ()  # in the order told. These and the rest include unlikely ones
    offences: tuple[ReadOffence, ...] = ()
    injuries: tuple[ReadInjury, ...] = ()
    context: tuple[ReadContext, ...] = ()
    occasions: tuple[tuple[OccasionKind, Guess[str]], ...] = ()
    literals: Literals = Literals()
    previous: str | None = None  # the passage that it was read after
    weighed: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)  # the fold's memo


def tracker_witness(answer: TrackerAnswer) -> Witness:
    return _witness(answer, vocabulary.FLAGS, vocabulary.ROLES)


def _witness(answer: TrackerAnswer, flags: Sequence[str], roles: Sequence[str]) -> Witness:
    by_slot = tuple(dict(zip(roles, row, strict=True)) for row in answer["slots"])
    return Witness(dict(zip(flags, answer["flags"], strict=True)), by_slot)


def annotate(comment: Comment, prompt: Prompt, tracker: TrackerAnswer, reader: ReaderAnswer) -> Annotation:
    acts = [_Act(act, prompt) for act in reader["acts"]]
    return Annotation(
        comment,
        prompt.passage,
        prompt.slots,
        tracker_witness(tracker),
        _witness(reader, vocabulary.READER_FLAGS, vocabulary.READER_ROLES),
        reader["allies"],
        read_attempts(prompt, reader),
        _with_award([act.offence() for act in acts if act.may_be("offence")], prompt.passage),
        tuple(
            ReadInjury(a.person, a.chance("gravity"), a.stated("gravity"))
            for a in acts
            if a.person and a.may_be("gravity")
        ),
        tuple(_context(prompt, reader)),
        tuple(
            (cast(OccasionKind, kind), Guess(_occasion(prompt, kind, start, end), chance))
            for kind, start, end, chance in reader["occasions"]
            if not _is_part_of_a_phrase(prompt.question.text, kind, start, end)
        ),
        read_literals(prompt.passage, prompt.masker.linker.mentions(prompt.passage)),
        prompt.previous,
    )


def _is_part_of_a_phrase(text: str, kind: str, start: int, end: int) -> bool:
    """The `Merseyside` of `Merseyside derby`, or whoever's coverage it is, but no `Premier League` in their place."""
    a_publisher = kind == "competition" and "'s " in text[end - 2 : end + 3]
    return (a_publisher or text[end:].lower().startswith(" derby")) and not names_a_competition(text[start:end])


def _occasion(prompt: Prompt, kind: str, start: int, end: int) -> str:
    """The reader may stop short of the last word of a ground's name, or find only that of a competition's."""
    text = prompt.question.text
    rest = _REST_OF_A_NAME.match(text, end) if kind == "venue" else None
    if text[start:end] in KINDS_OF_COMPETITION and (name := _START_OF_A_NAME.search(text[:start][-60:])):
        start -= len(name[1])
    return prompt.masker.unmask(text[start : rest.end() if rest else end]).strip()


def _with_award(offences: list[ReadOffence], passage: str) -> tuple[ReadOffence, ...]:
    """The label `PENALTY!` bears out the likeliest offence that the reader, however faintly, takes for one."""
    given = (offence for offence in offences if offence.sanction.value in GIVES_A_PENALTY)
    best = max(given, key=lambda offence: offence.chance, default=None) if _AWARD.match(passage) else None
    return tuple(replace(one, chance=max(one.chance, _LABELLED)) if one is best else one for one in offences)


def read_attempts(prompt: Prompt, reader: ReaderAnswer) -> tuple[ReadAttempt, ...]:
    acts = sorted(reader["acts"], key=lambda act: act["words"]["shot_word"][0])
    return tuple(act.attempt() for act in (_Act(answer, prompt) for answer in acts) if act.may_be("outcome"))


class _Fields:
    """A model's chances for each field's choices."""

    def __init__(self, chances: Mapping[str, Sequence[float]], choices: vocabulary.Choices) -> None:
        self.spread = {name: dict(zip(choices[name], row, strict=True)) for name, row in chances.items()}

    def best(self, field: str) -> Guess[Any]:
        return Guess(*max(self.spread[field].items(), key=lambda item: item[1]))

    def chance(self, field: str) -> float:
        return 1 - self.spread[field][None]

    def may_be(self, field: str) -> bool:
        return self.chance(field) > vocabulary.FAINTEST

    def stated(self, field: str) -> Guess[Any]:
        """The likeliest value, given that there is one."""
        value, chance = max(((v, c) for v, c in self.spread[field].items() if v is not None), key=lambda pair: pair[1])
        return Guess(value, min(1.0, chance / self.chance(field)))

    def mean(self, field: str) -> float:
        return sum(value * chance for value, chance in enumerate(self.spread[field].values()))


class _Act(_Fields):
    def __init__(self, answer: ActAnswer, prompt: Prompt) -> None:
        super().__init__(answer["fields"], vocabulary.ACT_FIELDS)
        self._answer, self._prompt = answer, prompt
        self.person = self._person(answer["slot"])

    def _person(self, slot: int | None) -> Mention | None:
        return None if slot is None else cast(Mention, self._prompt.slots[slot])

    def _partner(self, name: str) -> Guess[Mention | None]:
        slot, chance = self._answer["partners"][name]
        return Guess(self._person(slot), chance)

    def _word(self, name: str) -> Guess[str | None]:
        start, end, chance = self._answer["words"][name]
        return Guess(self._prompt.question.text[start:end].lower() or None, chance)

    def attempt(self) -> ReadAttempt:
        return ReadAttempt(
            shooter=self.person,
            outcomes={cast(Outcome, name): chance for name, chance in self.spread["outcome"].items() if name},
            earlier=self.best("earlier"),
            size=self.mean("size"),
            creator=self._partner("creator"),
            stopper=self._partner("stopper"),
            shot=self.best("shot"),
            supply=self.best("supply"),
            range=self.best("range"),
            place=self.best("place"),
            shot_word=self._word("shot_word"),
            supply_word=self._word("supply_word"),
            offside=self.mean("offside"),
            again=self.mean("again"),
        )

    def offence(self) -> ReadOffence:
        kind, sanction = self.stated("offence"), self.best("sanction")
        return ReadOffence(
            self.person, self.chance("offence"), kind, sanction, self._partner("victim"), self.mean("again")
        )


def _context(prompt: Prompt, reader: ReaderAnswer) -> Iterator[ReadContext]:
    first, passage, spans = prompt.masker.first_side, prompt.passage, sentence_spans(prompt.passage)
    sides = {"first": first, "second": first and opponent(first), "both": None}
    for number, chances in reader["sentences"]:
        fields = _Fields(chances, vocabulary.SENTENCE_FIELDS)
        about = fields.best("about")
        side = Guess(sides[about.value], about.chance if first or about.value == "both" else 0.0)
        topic, when = fields.stated("topic"), fields.best("when")
        (start, end), chance = spans[number], fields.chance("topic")
        sentence, worth = passage[start:end], fields.mean("worth")
        yield ReadContext(number, sentence, passage[:end], chance, topic, side, when, worth, in_the_past(sentence))
