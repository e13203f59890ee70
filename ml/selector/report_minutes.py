"""The minute that a sentence of an English report gives."""

import re

from core.text import NUMBER_OF, ORDINALS

_NUMBER = rf"(\d{{1,3}}|{'|'.join(NUMBER_OF)})"
_ADDED = r"(?:stoppage|injury|added|additional)[- ]time"
_RESTART = r"(?:second (?:half|period)|restart|break|interval|half-time)"
# Each form, with the minute that its number counts from and in which direction. The first that fits is taken.
_FORMS = [
    (re.compile(rf"(?<![\w+]){form}", re.I), start, direction)
    for form, start, direction in (
        (rf"{_NUMBER}(?:st|nd|rd|th)? minutes? (?:of|into) first[- ]half {_ADDED}", 45, 1),
        (rf"{_NUMBER}(?:st|nd|rd|th)? minutes? (?:of|into) (?:second[- ]half )?{_ADDED}", 90, 1),
        (rf"{_NUMBER}(?:st|nd|rd|th)? minutes? (?:of|into) extra[- ]time", 90, 1),
        (rf"{_NUMBER}(?:st|nd|rd|th)? minutes? (?:of|into|after) (?:the )?{_RESTART}", 45, 1),
        (rf"{_NUMBER} minutes? (?:before|from) (?:the )?(?:break|interval|half-time)", 45, -1),
        (rf"{_NUMBER} minutes? (?:(?:before|from) (?:time|the end|full-time)|remaining|left|to (?:go|play))\b", 90, -1),
        (rf"{_NUMBER}(?:st|nd|rd|th)[- ]minute", 0, 1),
        (rf"({'|'.join(ORDINALS)})[- ]minute", 0, 1),
        (rf"(?:after|on|inside) (?:just |only )?{_NUMBER} minutes", 0, 1),
    )
]
_WITH_ADDED = re.compile(r"\b(45|90|105|120)(?:th)? ?\+ ?(\d{1,2})(?:st|nd|rd|th)?(?:[- ]minute|['’])", re.I)


def report_minute(sentence: str) -> int | None:
    """Minutes elapsed, so `the 90+3rd minute` is 93."""
    if found := _WITH_ADDED.search(sentence):
        return int(found[1]) + int(found[2])
    for form, start, direction in _FORMS:
        if found := form.search(sentence):
            return start + direction * (NUMBER_OF.get(found[1].lower()) or int(found[1]))
    return None
