"""Rows that a program puts at the foot of a table, or of each of its pages."""

import re

from core.readers.layout.lines import WHEN

_UNIT = r"(?:rows?|records?|entries|comments?|events?|lines?|items?|minutes)"
_COUNT = re.compile(
    rf"(?:grand |sub-?)?totals?(?: {_UNIT})?(?:[\s:=]+\d[\d,.]*(?:\s{_UNIT})?)*[\s:]*"
    rf"|\d+ (?:rows?|records?|entries|comments)(?: (?:exported|in total))?\.?|(?:row )?count[\s:=]+\d+"
    r"|page \d|end of (?:report|export|data|table|file)\.?",
    re.I,
)
_CREDIT = re.compile(
    r"(?:(?:report|data|file) )?(?:(?:exported|downloaded|printed|retrieved)\b|sources?\s*[:\t]"
    rf"|(?:generated|created|(?:last )?updated)\b(?=.*(?-i:{WHEN})))|page \d+ ?(?:of|/) ?\d+|©|copyright\b",
    re.I,
)
_CREDIT_WORDS = frozenset(
    "from by on at with via to of the and all rights reserved am pm page official club league match live text "
    "commentary site website feed blog data app export archive".split()
)
_LONGEST = 200


def is_footer(cells: list[str]) -> bool:
    """`Source: the physio says it is broken` is a comment, so a credit may hold only names, dates and addresses."""
    said = "\t".join(filter(None, map(str.strip, cells))).strip("#*-–—=[]() ")
    if len(said) > _LONGEST or not (credit := _CREDIT.match(said)):
        return len(said) <= _LONGEST and bool(_COUNT.fullmatch(said))
    rest = said[credit.end() :]
    plain = (word for part in rest.split() if (word := part.strip(".,;:()")).isalpha())
    prose = [word for word in plain if word.islower() or (rest.isupper() and len(word) > 4)]
    is_news = re.search(r"[!?“”\"]|(?<![\d/-])\d-\d(?![\d/-])|\bGOAL\b", rest)
    return not is_news and _CREDIT_WORDS.issuperset(map(str.lower, prose))
