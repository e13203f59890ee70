"""Takes a rewriter's sentences through the checks, one at a time, until one passes."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from core.dictionary import is_word
from core.models import Answers, Request, Stage
from core.names.linking import Linker
from core.names.masking import Masker
from core.reading.annotation import read_attempts
from core.reading.prompts import READ_BACK, make_prompt
from core.reading.requests import ReaderRequest
from core.report.briefs import Brief, subject_of
from core.report.checks.read_back import misread
from core.report.checks.rules import broken_rule
from core.report.effects import without_its_effect
from core.report.finishes import lost_finish, with_its_free_kick
from core.report.material import Check, Refusal, Rewrite
from core.report.own_words import needs_no_rewriting, own_wordings
from core.report.plan.ranking import is_a_meaning, is_big, is_sure, of_an_event
from core.report.provisos import with_its_proviso
from core.report.requests import CheckerRequest, FluencyRequest, LargeRequest, RewriterRequest
from core.text import ordinary_words, words
from core.tracking.happenings import Context, Happening, Offence, Play
from core.tracking.weights import shifted

# Chosen on judged validation sentences.
_SUPPORTED, _NEAR_MISS = 0.69, 0.65
_FOR_A_NEW_WORD = 0.25  # in log odds
_STEM = 4  # letters
_UNSUPPORTED = Refusal("support", "is not borne out by the comment")
_UNSURE = "Matchdesk is not sure of this wording. Read it against its comment."
_ACRONYM = re.compile(r"(?<![A-Z]{3} )\b([A-Z]{2,5})\b(?! [A-Z]{3})(?=( [A-Z][a-z]+)?)")


@dataclass(frozen=True)
class Vetted:
    rewrites: tuple[Rewrite, ...] = ()
    needs: tuple[Request, ...] = ()  # the model work that would take it further


def vet(
    happening: Happening, rewriter: Stage, linker: Linker, answers: Answers, waived: Collection[Check] = ()
) -> Vetted:
    subject = subject_of(happening)
    nobodys = isinstance(happening, Offence) and not (happening.offender or happening.victim)
    nobodys = nobodys and not (of_an_event(happening) and is_sure(happening))  # its names may only be ambiguous
    if not subject.text or nobodys or isinstance(happening, Play) and not subject.name:
        return Vetted()
    brief, masker = subject.masked(linker)
    refused: list[Rewrite] = []
    own = own_wordings(brief) * (rewriter == "rewriter")
    tried: set[str] = set()
    for asked in _requests(happening, brief, rewriter):
        if asked not in answers:
            return Vetted(needs=(asked,))
        wordings = sorted(answers[asked], key=lambda text: _leaves_out_the_provider(happening, masker.unmask(text)))
        candidates = (*(text for text in own if needs_no_rewriting(text, brief)), *wordings, *own)
        for sentence in (" ".join(sentence.split()) for sentence in candidates):
            if sentence in tried:
                continue
            tried.add(sentence)
            checks_waived: Collection[Check] = (*waived, "support") if sentence in own else waived
            one = _vet_sentence(sentence, brief, masker, happening, linker, answers, checks_waived)
            rewrites = [replace(rewrite, rewriter=rewriter) for rewrite in one.rewrites]
            if not rewrites or not rewrites[0].refusal:
                return Vetted((*rewrites, *refused), one.needs)
            refused += rewrites
    if _has_no_plain_wording(happening):
        return Vetted(_with_last_resort(refused))
    return Vetted(tuple(refused))


def _requests(happening: Happening, brief: Brief, rewriter: Stage) -> list[LargeRequest | RewriterRequest]:
    """A goal or a big chance has a second try, from fewer words. It is still checked against the whole comment."""
    if rewriter == "large":
        return [LargeRequest(brief)]
    matters = isinstance(happening, Play) and (of_an_event(happening) or is_big(happening))
    return [RewriterRequest(one) for one in ((brief, brief.narrowed()) if matters else (brief,))]


def _leaves_out_the_provider(happening: Happening, text: str) -> bool:
    provider = happening.creator if isinstance(happening, Play) and happening.outcome == "goal" else None
    return bool(provider and provider not in text)


def _has_no_plain_wording(happening: Happening) -> bool:
    """Of what a report cannot do without: a goal's how, a penalty's or a dismissal's cause, the result's meaning."""
    if isinstance(happening, Offence):
        return of_an_event(happening) and not (happening.kind or happening.victim)
    if isinstance(happening, Play):
        return happening.outcome in ("goal", "own_goal") and not (happening.shot or happening.supply or happening.range)
    return isinstance(happening, Context) and is_a_meaning(happening)


def _support_needed(sentence: str, brief: Brief) -> float:
    """The checker's mistakes are mostly in sentences that stray from the comment's words."""
    heard = {word[:_STEM] for word in words(brief.source)}
    return shifted(_SUPPORTED, _FOR_A_NEW_WORD * sum(word[:_STEM] not in heard for word in words(sentence)))


def _with_last_resort(refused: list[Rewrite]) -> tuple[Rewrite, ...]:
    """The best sentence that only just failed the trained check is used, with a doubt."""
    near = (one for one in refused if one.refusal == _UNSUPPORTED and one.support >= _NEAR_MISS)
    best = max(near, key=lambda one: one.support, default=None)
    others = (one for one in refused if one is not best)
    return (replace(best, refusal=None, doubt=_UNSURE), *others) if best else tuple(refused)


def _with_acronyms(text: str, happening: Happening) -> str:
    """The models see capitals lowered, as shouting. Those that stand alone may be names: PSG, or the FA of `FA Cup`."""
    for found in _ACRONYM.finditer(happening.passage):
        acronym, name = found[1], found[2] or ""
        a_word = acronym.lower() in ordinary_words() or is_word(acronym.lower(), "british")
        if not (a_word or acronym.title() in happening.passage):
            text = re.sub(rf"\b{acronym}\b", acronym, text, flags=re.I)
        elif name and len(acronym) == 2:
            text = re.sub(rf"\b(?i:{acronym}){name}\b", acronym + name, text)
    return text


def _vet_sentence(
    sentence: str,
    brief: Brief,
    masker: Masker,
    happening: Happening,
    linker: Linker,
    answers: Answers,
    waived: Collection[Check] = (),
) -> Vetted:
    sentence = without_its_effect(with_its_proviso(sentence, brief), brief)
    refusal = broken_rule(sentence, brief, waived)
    if isinstance(happening, Play) and not refusal:
        sentence = with_its_free_kick(sentence, happening, brief.subject)
        if "details" not in waived and (lost := lost_finish(sentence, happening)):
            refusal = Refusal("details", lost)
    rewrite = Rewrite(masker.unmask(_with_acronyms(sentence, happening)), "", refusal)
    if rewrite.refusal:
        return Vetted((rewrite,))
    if isinstance(happening, Play) and "read_back" not in waived:
        prompt = make_prompt(READ_BACK + rewrite.text, linker)
        if (reading := ReaderRequest(prompt.question)) not in answers:
            return Vetted(needs=(reading,))
        if refusal := misread(happening, read_attempts(prompt, answers[reading])):
            return Vetted((replace(rewrite, refusal=refusal),))
    if "support" not in waived:
        if (check := CheckerRequest(brief.source, sentence)) not in answers:
            return Vetted(needs=(check,))
        rewrite = replace(rewrite, support=answers[check])
        if rewrite.support < _support_needed(sentence, brief):
            return Vetted((replace(rewrite, refusal=_UNSUPPORTED),))
    fluency = FluencyRequest(sentence)
    return Vetted((replace(rewrite, perplexity=answers.get(fluency)),), () if fluency in answers else (fluency,))
