"""Numbers, lists and verbs, and the house style of a finished sentence."""

import re
from collections.abc import Sequence
from functools import cache

from core.match import Score
from core.report.style import HouseStyle
from core.report.wording.marks import END, PLAYER
from core.report.wording.phrases import table
from core.text import NUMBERS, ORDINALS

_SPELT = ("no", *NUMBERS)
_SCORELINE = re.compile(r"(?<![\d/–-])(\d{1,2})[-–](\d{1,2})(?![\d/]|[-–]\d)")
_A_RANGE = re.compile(r" (?:days|weeks|months|years|yards|metres|minutes|season|campaign|matches|games|points)\b")
_SLIPS_OUT_OF_ITS_PARTICIPLE = re.compile(
    rf"(\bbefore (?!seeing)[a-z]+ing (?:past |round |inside )?(?:{PLAYER}[^{END}]*{END}|the (?:goal)?keeper) and )"
    r"([a-z]+)(?= )"
)
_UNITS = r"(?=[ -](?:yards?|minutes?|points?|goals?|games?|match(?:es)?|wins?|m[ae]n|players?|changes|times)\b)"


def spelt(count: int) -> str:
    return _SPELT[count] if count < len(_SPELT) else str(count)


def ordinal(count: int, style: HouseStyle) -> str:
    if 0 < count <= min(max(style.words_up_to, 3), len(ORDINALS)):
        return ORDINALS[count - 1]
    return f"{count}{'th' if 10 < count % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


def minutes(count: int) -> str:
    return "a minute" if count == 1 else f"{spelt(count)} minutes"


def scoreline(score: Score, style: HouseStyle) -> str:
    return "{}-{}".format(*(score if style.score_order == "home_first" else sorted(score, reverse=True)))


def _is_a_range(found: re.Match[str]) -> bool:
    """Or a season: 21-22."""
    return bool(_A_RANGE.match(found.string, found.end())) or int(found[2]) - 1 == int(found[1]) > 14


def in_house_order(text: str, style: HouseStyle, known: Sequence[Score]) -> str:
    """The scores in a rewriter's sentence. Which side was at home is known only of the `known` scores."""

    def ordered(found: re.Match[str]) -> str:
        score = int(found[1]), int(found[2])
        if _is_a_range(found):
            return found[0]
        return scoreline(next((one for one in known if sorted(one) == sorted(score)), score), style)

    return _SCORELINE.sub(ordered, text)


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_a_full_stop(text: str) -> str:
    return text if text.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{text}."


@cache
def lemma(verb: str) -> str | None:
    from lemminflect import getAllLemmas  # loading its tables takes half a second

    return next(iter(getAllLemmas(verb, "VERB").get("VERB", ())), None)


def participle(past: str) -> str | None:
    """`headed` becomes `heading`. None if it is not surely a verb in the past tense."""
    regular = re.fullmatch(r"([a-z]+[^ei])ed", past)
    return table("words.participles").get(past) or regular and f"{regular[1]}ing"


def with_parallel_verbs(text: str) -> str:
    """`before rounding Quill and slotted in` goes on `and slotting in`."""
    return _SLIPS_OUT_OF_ITS_PARTICIPLE.sub(lambda found: found[1] + (participle(found[2]) or found[2]), text)


@cache
def singular(verb: str) -> str:
    """`face` becomes `faces`. A past tense, or a word that is no verb, stays."""
    from lemminflect import getInflection

    stem = verb.removesuffix("n't")
    if stem in (irregular := {"were": "was", "are": "is", "have": "has", "do": "does"}):
        return irregular[stem] + verb[len(stem) :]
    unchanging = verb in table("words.unchanging") or lemma(verb) != verb
    return verb if unchanging else getInflection(verb, "VBZ")[0]


def with_house_numbers(text: str, style: HouseStyle) -> str:
    def numeral(found: re.Match[str]) -> str:
        count = int(found[0]) if found[0].isdecimal() else _SPELT.index(found[0].lower())
        before = text[: found.start()]
        if re.search(r"\b(?:Ligue|League|Group|Liga|Division|Serie|No\.?) $", before):  # part of a name
            return found[0]
        if not before or before[-2:-1].isdecimal():  # never `2-2 10 minutes from time`
            return spelt(count)
        return spelt(count) if count <= style.words_up_to else str(count)

    text = re.sub(rf"(?<![\w,.+/–-])(?:\d\d?|{'|'.join(_SPELT[2:])}){_UNITS}", numeral, text)
    text = re.sub(r"\b([Aa]) (?=(?:8|11|18)\b|eight|eleven)", r"\1n ", text)
    return _SCORELINE.sub(
        lambda found: found[0] if _is_a_range(found) else found[1] + style.score_dash + found[2], text
    )
