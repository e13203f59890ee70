"""The stage of a match that a comment marks."""

import re

# What commentators say at each stage of a match, in the order of the stages.
_STAGES = [
    re.compile(pattern, re.I)
    for pattern in (
        r"\bwelcome to\b|\bteam news\b|\b(?:subs|substitutes):|\bstarting (?:xi|line-?up)\b",
        r"^\W*(?:kick[- ]?off|ko)\b|\bfirst half begins\b|\b(?:we(?:'re|’re| are)|us) (?:off|under ?way)\b(?! again)"
        r"|上半场(?:比赛)?开始",
        r"^\W*(?:half[- ]?time|ht)\b|\b(?:it's|that's|for) half[- ]?time\b|\bhalf[- ]?time whistle|\bfirst half ends",
        r"\bsecond[- ](?:half|period) (?:begins|starts|kicks off|(?:is )?under ?way)\b|\bback under ?way\b",
        r"^\W*(?:full[- ]?time|ft)\b|\b(?:it's|that's|for) full[- ]?time\b|\b(?:final|full[- ]?time) whistle"
        r"|\bmatch ends\b|全场(?:比赛)?结束",
        r"\bthank(?:s| you) for (?:joining|following|reading)\b|\bgoodbye\b|\buntil next time\b",
    )
]
EXTRA_TIME = re.compile(r"(?i:\bextra[- ]time\b)|\bET\b")
BUILD_UP, KICK_OFF, HALF_TIME, SECOND_HALF, FULL_TIME, FAREWELL = STAGES = range(len(_STAGES))


def stage_of(text: str) -> int | None:
    return next((stage for stage, marker in enumerate(_STAGES) if marker.search(text)), None)
