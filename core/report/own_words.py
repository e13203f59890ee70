"""The commentator's own sentence of context, where it can be printed without a rewriter."""

import re

from core.names.masking import CLUB, CLUBS, STAND_IN
from core.report.briefs import Brief
from core.tense import wholly_in_the_past

_MOST_WORDS, _MOST_WORDS_OF_A_PLAIN_ONE, _FEWEST_OF_A_CLAUSE = 30, 22, 6
_OPENS_WITH_A_CLUB = re.compile(rf"(?:(?:The|This) (?:\S+ ){{1,4}})?{CLUB.pattern}|The (?:hosts|visitors) ")
_CHATTY = re.compile(
    r"\b(?:it|that|there)['’]s\b|['’](?:ll|re|ve|t)\b| [-–—] |[(:]"
    r"|\b(?:meanwhile|though|however|too|also|then|these|themselves|same day|of course)\b"
)
_SECOND_CLAUSE = re.compile(
    rf", (?:and|but) (?=they\b|it\b|{CLUB.pattern})|, while |; | [-–—] and (?!only)| as (?=an? .* from )"
)
# What ties a sentence to the one before it, and says nothing itself.
_LINK = re.compile(
    r"^(?:Meanwhile|However|Next up|Elsewhere|As a result),? |^(?:As for|For) ((?:the )?\w+), they\b"
    r"|,? meanwhile,?(?= )|, (?:however|though),(?= )|, (?:however|though|then)(?=\.$)"
)
_CONTRACTED = {"'re": " are", "'ll": " will", "'ve": " have"}


def _tells_a_consequence(brief: Brief) -> bool:
    return brief.when == "after" and brief.topic in ("table", "stakes", "next_fixture")


def _unlinked(text: str) -> str:
    text = re.sub(r"(?<=[Tt]hey)'(?:re|ll|ve)\b", lambda found: _CONTRACTED[found[0]], text)
    text = _LINK.sub(lambda found: found[1] or "", text)
    return text[:1].upper() + text[1:]


def own_wordings(brief: Brief) -> list[str]:
    """The sentence, and its first clause if that is whole. Only what follows from the result may be in the present."""
    whole = _unlinked(brief.text)
    if not brief.is_context or not _OPENS_WITH_A_CLUB.match(whole):
        return []
    first = _SECOND_CLAUSE.split(whole)[0]
    clause = [f"{first}."] * (first != whole and "," not in first and len(first.split()) >= _FEWEST_OF_A_CLAUSE)
    sober = [text for text in (whole, *clause) if len(text.split()) <= _MOST_WORDS and not _CHATTY.search(text)]
    return [text for text in sober if _tells_a_consequence(brief) or wholly_in_the_past(text.partition(" ")[2])]


def needs_no_rewriting(text: str, brief: Brief) -> bool:
    """A rewriter could only spoil a short statement of what follows, unless it retells the match."""
    return (
        _tells_a_consequence(brief)
        and brief.text.startswith(text[:-1])  # one that was linked to the last sentence may lean on it
        and len(text.split()) <= _MOST_WORDS_OF_A_PLAIN_ONE
        and not re.search(r"\d-\d", text)
        and (brief.topic == "next_fixture" or set(STAND_IN.findall(text)) <= set(CLUBS))
    )
