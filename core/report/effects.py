"""What a goal did to the score is the state's to say, and a rewriter is apt to say it too."""

import re

from core.report.briefs import Brief

_TO_THE_SCORE = (
    r"(?:making|to make|made) it \w+[-–](?:\d+|nil|all)|(?:to equali[sz]e|equali[sz]ing)\b"
    r"|(?:to (?:open|level|give|put|double|extend|restore)|opening|levell?ing|giving|putting|doubling|extending) "
    r"(?:[\w'-]+ ){0,3}(?:lead|ahead|in front(?! of)|advantage|scoring|scores?)\b"
)
_TAIL = re.compile(rf",? (?:and )?(?:{_TO_THE_SCORE})(?: (?:for|to|in favour of|at) [\w' -]+)?(?=\.$)")
_IN_THE_NET = ("goal", "own_goal", "disallowed")


def without_its_effect(sentence: str, brief: Brief) -> str:
    """Only where the sentence ends on it, so that nothing of the finish is lost."""
    return _TAIL.sub("", sentence) if brief.task in _IN_THE_NET else sentence
