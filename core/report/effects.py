"""What a goal did to the score is the state's to say, and a rewriter is apt to say it too."""

import re

from core.names.masking import CLUB, STAND_IN
from core.report.briefs import Brief
from core.tracking.tellings import NETTED

_TO_THE_SCORE = (
    r"(?:making|to make|(?<=and )made) it \w+[-–](?:\d+|nil|all)|(?:to equali[sz]e|equali[sz]ing)\b"
    r"|(?:to (?:open|level|give|put|double|extend|restore)|(?<=, )opening|levell?ing|giving|putting|doubling|extending)"
    r" (?:[\w'-]+ ){0,3}(?:lead|ahead|in front|advantage|scoring|scores?)\b"
)
_FOR_A_SIDE = rf" (?:for|to|in favour of) (?:{CLUB.pattern}|the (?:hosts|visitors))"
_TAIL = re.compile(rf",? (?:and )?(?:{_TO_THE_SCORE})(?:{_FOR_A_SIDE})?(?=\.$)")
_UNFINISHED = re.compile(rf"(?<!past )(?<!beyond )(?<!beat )(?:{STAND_IN.pattern}|\bhim|\bher)\.$")


def without_its_effect(sentence: str, brief: Brief) -> str:
    """Only where the sentence ends on it, and is whole before it: not in `Smith's pass allowed Jones to equalise`."""
    rest = _TAIL.sub("", sentence)
    return rest if brief.task in NETTED and not _UNFINISHED.search(rest) else sentence
