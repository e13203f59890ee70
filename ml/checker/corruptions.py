"""Spoils good sentences in the ways that rewriters do. These make training examples, and never run on a report."""

import random
import re
from collections.abc import Callable, Sequence

from core.dictionary import is_word
from core.names.masking import CLUBS, STAND_IN
from ml.labels.pairs import Pair

_CONTRASTS = [
    group.split("|")
    for group in (
        "wide|over|home|against the post|against the bar|into the net",
        "left|right", "top|bottom", "near|far", "post|bar", "low|high", "inside|outside",
        "headed|volleyed|chipped|curled|tapped", "header|volley|curler|chip|free-kick",
        "saved|blocked|deflected|missed",
        "cross|corner|free-kick|through ball|cutback|shot|clearance", "crossed|shot|cleared",
        "close range|distance|a tight angle|the spot", "could not|could", "failed to|managed to",
        "won|lost|drawn", "win|defeat|draw", "wins|defeats|draws", "unbeaten|winless", "ahead of|behind", "above|below",
        "home|away", "host|visit", "hosts|visitors", "first|second|third|fourth|fifth|last",
        "two|three|four|five|six|seven|eight|ten", "dominated|struggled", "through|out", "into|out of",
    )
]  # fmt: skip
_JOINT = re.compile(r", (?=but|who|and)| (?=and |before |for \w+ to )")
_SLIPS = (
    (r"\b(was|were) (?=\w+ed (?:by|in|to|into)\b(?!.* (?:was|were) ))", ("",)),
    (r"(?<=[a-z] )(found|fell|went|came|reached|flew|dropped|set|picked|played|beat) ", ("",)),
    (r"(?<= and )([a-z]{3,})ed\b", ("{}ing",)),
    (r"(?:(?<= and )|(?<=before )|(?<=after ))([a-z]{3,})ing\b", ("{}ed",)),
    (r"(?<= to )([a-z]{3,})(?= (?:home|in|into|past|over|wide|the)\b)", ("{}ed", "{}d")),
    (r"\b([a-z]{4,})(?= (?:shot|strike|effort|header|cross|drive|save|finish)\b)", ("{}ly",)),
)
Corruption = Callable[[Pair, Sequence[Pair], random.Random], str | None]


def _exchanged(sentence: str, one: str, other: str) -> str:
    return STAND_IN.sub(lambda name: {one: other, other: one}.get(name[0], name[0]), sentence)


def _names_swapped(pair: Pair, _others: Sequence[Pair], rng: random.Random) -> str | None:
    """Two players or two teams change places, or one of the comment's takes another's."""
    if not (told := STAND_IN.findall(pair.sentence)):
        return None
    one = rng.choice(told)
    rivals = CLUBS if one in CLUBS else sorted(set(STAND_IN.findall(pair.brief.source)) - set(CLUBS))
    other = rng.choice([name for name in rivals if name != one] or [one])
    if re.search(rf"{one}(,| and) {other}|{other}(,| and) {one}|one-two", pair.sentence):
        return None  # the order of a list is no fault
    if rng.random() < 0.4:
        return pair.sentence.replace(one, other, 1)
    return _exchanged(pair.sentence, one, other)


def _detail_changed(pair: Pair, _others: Sequence[Pair], rng: random.Random) -> str | None:
    found = [(m, group) for group in _CONTRASTS for word in group for m in re.finditer(rf"\b{word}\b", pair.sentence)]
    if not found:
        return None
    word, group = rng.choice(found)
    unsaid = [other for other in group if other[:4] not in pair.brief.source.lower() or len(group) == 2]
    return pair.sentence[: word.start()] + rng.choice(unsaid or [word[0]]) + pair.sentence[word.end() :]


def _spliced(pair: Pair, others: Sequence[Pair], rng: random.Random) -> str | None:
    """Half of it comes from the sentence of another comment."""
    other = rng.choice(others).sentence
    own, theirs = (list(_JOINT.finditer(text)) for text in (pair.sentence, other))
    if not own or not theirs:
        return other
    mine, yours = rng.choice(own).start(), rng.choice(theirs).start()
    return pair.sentence[:mine] + other[yours:] if rng.random() < 0.5 else other[:yours] + pair.sentence[mine:]


def _garbled(pair: Pair, _others: Sequence[Pair], rng: random.Random) -> str | None:
    words, source = pair.sentence.split(), pair.brief.text.split()
    if len(words) < 9 or len(source) < 9:
        return None
    at, size = rng.randrange(2, len(words) - 4), rng.randint(2, 4)
    copied = source[(start := rng.randrange(len(source) - size)) : start + size]
    return " ".join(words[:at] + rng.choice([words[at : at + size] * 2, copied]) + words[at + size :])


def _ungrammatical(pair: Pair, _others: Sequence[Pair], rng: random.Random) -> str | None:
    """One word is missing, or has the wrong form."""
    text = pair.sentence
    pattern, forms = rng.choice(_SLIPS)
    slips = [
        (found, word)
        for found in re.finditer(pattern, text)
        for word in (form.format(found[1]) for form in forms)
        if not word or is_word(word, "british")
    ]
    if not slips:
        return None
    found, word = rng.choice(slips)
    return " ".join(f"{text[: found.start()]}{word}{text[found.end() :]}".split())


_CORRUPTIONS: dict[Corruption, int] = {
    _names_swapped: 9, _detail_changed: 6, _spliced: 3, _garbled: 2, _ungrammatical: 12,
}  # fmt: skip


def corrupted(pair: Pair, others: Sequence[Pair], rng: random.Random) -> str | None:
    for corruption in rng.choices(list(_CORRUPTIONS), list(_CORRUPTIONS.values()), k=4):
        if (sentence := corruption(pair, others, rng)) and sentence != pair.sentence:
            return sentence
    return None


def misattributed(pair: Pair, rng: random.Random) -> Pair | None:
    """The play reader has taken the wrong player for the shooter, and the rewriter has believed it."""
    subject = pair.brief.subject
    others = sorted(set(STAND_IN.findall(pair.brief.text)) - {subject, *CLUBS})
    if not others or not STAND_IN.fullmatch(subject) or subject not in pair.brief.text or subject not in pair.sentence:
        return None
    other = rng.choice(others)
    return Pair(pair.brief._replace(subject=other), _exchanged(pair.sentence, subject, other))
