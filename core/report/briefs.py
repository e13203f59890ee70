"""What a rewriter is asked: one thing to tell, and the words to tell it from."""

from dataclasses import dataclass
from typing import NamedTuple

from core.names.linking import Linker
from core.names.masking import Masker
from core.text import sentences
from core.tracking.happenings import Context, Happening, Injury, Offence, Play

_LEAD_IN_SENTENCES = 2
_A_FRAGMENT, _A_SHOUT = 5, 11  # words


class Brief(NamedTuple):
    """A rewriter's whole input. Its names are stand-ins."""

    task: str  # an attempt's outcome, `flagged`, `offence`, `claim`, `injury`, or of context such as `before stakes`
    subject: str  # whose attempt, offence or injury it is; may be empty
    text: str
    lead_in: str = ""  # what a sentence of context follows

    @property
    def is_context(self) -> bool:
        return bool(self.topic)

    @property
    def when(self) -> str:
        """Of context: whether it held before the match, during it or after."""
        return self.task.rpartition(" ")[0]

    @property
    def topic(self) -> str:
        return self.task.partition(" ")[2]

    @property
    def source(self) -> str:
        """All that the sentence may rest on, on one line."""
        text = f"{self.lead_in} >> {self.text}" if self.lead_in else self.text
        return f"{f'{self.task} {self.subject}'.strip().replace('_', ' ')}: {text}"

    def narrowed(self) -> "Brief":
        """From where its subject comes in, or else without its shouts. A rewriter then has less to confuse."""
        parts = sentences(self.text)
        calm = [one for one in parts if len(one.split()) > (_A_SHOUT if one.endswith("!") else _A_FRAGMENT)]
        first = next((parts.index(one) for one in (*calm, *parts) if self.subject in one), 0)
        text = " ".join(parts[first:] if first else calm)
        return self._replace(text=text) if self.subject in text else self


@dataclass(frozen=True)
class Subject:
    """The same, with real names."""

    task: str
    name: str | None
    text: str
    lead_in: str = ""

    def masked(self, linker: Linker) -> tuple[Brief, Masker]:
        masker = Masker(linker, "drop_framed")
        lead_in, text = (masker.mask(part).text.strip() for part in (self.lead_in, self.text))
        name = self.name and (masker.settle(self.name) or masker.mask(f"by {self.name}").text.removeprefix("by ")) or ""
        # A name on no team sheet is shown as the comment has it, which is often shorter.
        name = name if name in text else next((word for word in name.split()[::-1] if word in text), name)
        return Brief(self.task, name, text, lead_in), masker


def attempt_subject(outcome: str, offside: bool, shooter: str | None, text: str) -> Subject:
    return Subject("flagged" if offside and outcome != "disallowed" else outcome, shooter, text)


def offence_subject(sanction: str, offender: str | None, text: str) -> Subject:
    return Subject("claim" if sanction == "claim" else "offence", offender, text)


def context_subject(when: str, topic: str, sentence: str, passage: str) -> Subject:
    before = passage.partition(sentence)[0].strip()
    return Subject(f"{when} {topic}", None, sentence, " ".join(sentences(before)[-_LEAD_IN_SENTENCES:]))


def subject_of(happening: Happening) -> Subject:
    if isinstance(happening, Play):
        return attempt_subject(happening.outcome, happening.offside, happening.shooter, happening.passage)
    if isinstance(happening, Offence):
        return offence_subject(happening.sanction, happening.offender, happening.passage)
    if isinstance(happening, Injury):
        return Subject("injury", happening.player, happening.passage)
    assert isinstance(happening, Context)
    when = "after" if happening.topic == "next_fixture" else happening.when  # or it would be put in the past
    return context_subject(when, happening.topic, happening.sentence, happening.passage)
