"""The checks that need no model. The sentence and its brief both hold stand-in names."""

import re
from collections.abc import Callable, Collection
from functools import cache

from core.dictionary import is_word
from core.names.masking import CLUB, CLUBS, STAND_IN
from core.report.briefs import Brief
from core.report.material import Check, Refusal
from core.report.provisos import lost_proviso
from core.tense import in_the_present
from core.text import NUMBER_OF, sentences, words
from resources import ROOT

_FEWEST_WORDS, _MOST_WORDS = 4, 44
_COMMENTATOR = re.compile(
    r"[!?\"“”…>]|\.\.|\b(?:we|us|our|I|you|your|tonight|today|this evening|here|so far(?! wide| over))\b", re.I
)
_DANGLING = re.compile(r"(?:He|His|She|Her|They|Their|But|And|However|Meanwhile|Instead|The (?:latter|former))\b")
_POINTS_BACK = re.compile(
    rf" (?:the (?!{CLUB.pattern})[A-Z]\w+ (?:side|club|outfit)\b(?! [A-Z])|the (?:latter|former)(?=[,.])|of that\b)"
)
_PLAIN_WORD = re.compile(r"(?<= )[a-z]{4,}(?=[ ,.])")
# A stand-in draws the rest of its real name after it.
_LONGER_CLUB = re.compile(rf"{CLUB.pattern} (?!{STAND_IN.pattern})[A-Z]\w+")
# Which stand-in is `the German side` cannot be told from the words.
_A_CLUBS_EPITHET = re.compile(r"\b[Tt]he (?:[A-Z]\w+ )+(?:side|team|club|outfit|champions|giants)\b")
_SPELLINGS = ("british", "american")
_SCORE = re.compile(r"\b(?:\d+[-–]\d+|\w+-nil)\b")
_A_GOALS_EFFECT = re.compile(
    rf"\b(?:g[ai]ve|giving|put|putting) {CLUB.pattern} (?:(?:the|an?) (?:\w+ )?(?:lead|advantage)|ahead|in front)\b"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = NUMBER_OF | {word: 10 * n for n, word in enumerate(_TENS, 2)} | dict.fromkeys(("both", "pair", "twice"), 2)
_NUMBER = re.compile(rf"\d+|\b(?:(?:{'|'.join(_TENS)})-)?(?:{'|'.join(_VALUES)})\b")
_NO_COUNT = re.compile(
    r"\b(?:one-two|one-on-one|(?:head|feet)-first|(?:final|attacking) third|50-50|(?<!-)(?:one|first)|both|pair)\b",
    re.I,
)
_REPEATED_WORDS = 4
_VERB_AND_ITS_NOUN = re.compile(
    "|".join(
        rf"\b{verb} (?:an?|his|her) (?:[\w-]+ ){{0,2}}{noun}\b"
        for verb, noun in (("struck", "strike"), ("shot", "shot"), ("headed", "header"), ("volleyed", "volley"))
    )
)
_MISSES = ("saved", "blocked", "off_line", "post", "bar", "wide", "over", "missed", "flagged")
_SUPPOSED = re.compile(
    r"\b(?:would|could|might|should|may)(?: \w+ly| well)?(?: have|'ve) (?:been )?([a-z]{4,}(?: [a-z]{6,})?)"
)
_WENT_IN = re.compile(r"(?<!the )\bhome\b|\binto the (?:\w+[ -]){0,3}(?:corner|net)\b|'s? goal (?:was|from)\b")


def _form(sentence: str, brief: Brief) -> str | None:
    said = words(sentence)
    if not sentence.endswith(".") or not sentence[0].isupper() or len(sentences(sentence)) > 1:
        return "is not one whole sentence"
    if not _FEWEST_WORDS <= len(sentence.split()) <= _MOST_WORDS:
        return "is too short or too long"
    if found := _COMMENTATOR.search(sentence):
        return f"speaks like a commentator ({found[0]})"
    if found := _DANGLING.match(sentence) or (_POINTS_BACK.search(sentence) if brief.is_context else None):
        return f"does not stand alone ({found[0].strip()})"
    if brief.topic == "run_of_play" and in_the_present(sentence):
        return "is not in the past tense"
    if brief.when == "before" and brief.topic != "next_fixture" and in_the_present(sentence):
        return "tells how things stood as if they still did"
    if slips := [word for word in _PLAIN_WORD.findall(sentence) if not any(is_word(word, kind) for kind in _SPELLINGS)]:
        return f"has a misspelt word ({slips[0]})"
    runs = [tuple(said[start : start + _REPEATED_WORDS]) for start in range(len(said) - _REPEATED_WORDS + 1)]
    if (
        len(set(runs)) < len(runs)
        or re.search(r" (?!had )([a-z]+) \1 ", sentence)
        or _VERB_AND_ITS_NOUN.search(sentence)
    ):
        return "repeats itself"
    if brief.task in _MISSES and sentence.count(", who ") > 1:
        return "strings one 'who' on another"
    return None


def _names(sentence: str, brief: Brief) -> str | None:
    known = set(words(brief.source))
    names = [*STAND_IN.findall(sentence), *re.findall(r"(?<= )[A-Z]\w+", sentence)]
    if new := [name for name in names if not known.issuperset(words(name))]:
        return f"names {new[0]}, whom the comment does not"
    if joined := [name for name in _LONGER_CLUB.findall(sentence) if name not in brief.source]:
        return f"names {joined[0]}, which the comment does not"
    guessed = set(CLUB.findall(sentence)) - set(CLUB.findall(brief.text))
    either = set(CLUB.findall(brief.lead_in)) == set(CLUBS) and not CLUB.search(brief.text)
    if guessed and either and (epithet := _A_CLUBS_EPITHET.search(brief.text)):
        return f"guesses who '{epithet[0]}' are"
    if brief.subject and brief.task != "claim" and words(brief.subject)[-1] not in words(sentence):
        return "does not name the player that it is about"
    if brief.task == "offence" and not brief.subject and set(names) <= set(CLUBS):
        return "names neither the offender nor his victim"
    return None


def _numbers(sentence: str, brief: Brief) -> str | None:
    def values(text: str) -> dict[str, int]:
        found = _NUMBER.findall(text.lower())
        return {one: sum(_VALUES.get(part) or int(part) for part in one.split("-")) for one in found}

    counted = _NO_COUNT.sub("", sentence)
    scores = _SCORE.findall(counted)
    if scores and not brief.is_context or brief.task == "goal" and _A_GOALS_EFFECT.search(sentence):
        return "gives a score, which only the state may do"
    known = set(values(brief.source).values())
    new = [score for score in scores if score not in brief.source]
    new += [found for found, value in values(counted).items() if value not in known]
    return f"has {new[0]}, which the comment does not" if new else None


@cache
def _detail_words() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    lines = (ROOT / "language" / "details.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [(re.compile(rf"\b(?:{said})\b"), re.compile(rf"\b(?:{support})")) for said, support in pairs]


def _told_as_fact(sentence: str, brief: Brief) -> str | None:
    """A word that the comment has only after `would have` or the like, and the sentence has without."""
    stated, told = (words(_SUPPOSED.sub("", text)) for text in (brief.source, sentence))
    supposed = " ".join(_SUPPOSED.findall(brief.text)).split()
    return next((word for word in supposed if word in told and word not in stated), None)


def _details(sentence: str, brief: Brief) -> str | None:
    if brief.task in _MISSES and _WENT_IN.search(sentence):
        return "tells a miss as if it went in"
    if brief.is_context and "here" in words(brief.text) and "at home" in sentence and "home" not in brief.text:
        return "takes 'here' for a club's own ground"
    if supposed := _told_as_fact(sentence, brief):
        return f"says '{supposed}', which the comment only supposes"
    if lost_proviso(sentence, brief):
        return "leaves out that it holds only for now"
    said, heard = (text.lower().replace("-", " ") for text in (sentence, f"{brief.lead_in} {brief.text}"))
    unsaid = (detail.search(said) for detail, support in _detail_words() if not support.search(heard))
    return next((f"says '{found[0]}', which the comment does not" for found in unsaid if found), None)


RULES: dict[Check, Callable[[str, Brief], str | None]] = {
    "form": _form,
    "names": _names,
    "numbers": _numbers,
    "details": _details,
}


def broken_rule(sentence: str, brief: Brief, waived: Collection[Check] = ()) -> Refusal | None:
    reasons = ((check, rule(sentence, brief)) for check, rule in RULES.items() if check not in waived)
    return next((Refusal(check, reason) for check, reason in reasons if reason), None)
