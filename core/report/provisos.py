"""A side that goes top `for now` has not simply gone top, and a rewriter is apt to drop the difference."""

import re

from core.report.briefs import Brief
from core.report.plan.likeness import overlap

_PROVISO = re.compile(
    r"(?i)\b(?:provisional|temporar|overnight|for (?:now|the (?:moment|time being)|a few hours)|at least (?:until|for))"
)
_NEXT_CLAUSE = re.compile(r",? (?=(?:while|but|and|although) )|, (?=with )|; ")
_RUNS_ON = re.compile(r",| (?:and|but|as|after|with|while|before|thanks) ")
_OF_ONE_CLAUSE = 0.6  # of its words


def lost_proviso(sentence: str, brief: Brief) -> bool:
    if brief.when != "after" or brief.topic not in ("table", "stakes") or _PROVISO.search(sentence):
        return False
    provisional = filter(_PROVISO.search, _NEXT_CLAUSE.split(brief.text))
    return any(overlap(clause, sentence) >= _OF_ONE_CLAUSE for clause in provisional)


def with_its_proviso(sentence: str, brief: Brief) -> str:
    """Only where it could not be taken for another clause's."""
    simple = sentence.endswith(".") and not _RUNS_ON.search(sentence)
    return f"{sentence[:-1]} for now." if simple and lost_proviso(sentence, brief) else sentence
