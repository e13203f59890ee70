"""Whether a sentence speaks of now, as a commentator does, or of then, as a reporter does."""

import re

_TENSE = re.compile(
    r"\b(?:(?P<present>is|are|has|have|hasn't|haven't|sits?|lies?|needs?|will|can|comes?|go(?:es)?|moves?"
    r"|makes?|knows?|remains?)|had|was|were|came|went|began|knew|sat|lay|led"
    r"|made|kept|left|won|lost|beat|took|could|would|[a-z]{3,}ed)\b"
)


def in_the_present(sentence: str) -> bool:
    """By its first verb, if that is a common one."""
    verb = _TENSE.search(sentence)
    return bool(verb and verb["present"])


def in_the_past(sentence: str) -> bool:
    """Likewise. A sentence with no common verb is in neither."""
    verb = _TENSE.search(sentence)
    return bool(verb and not verb["present"])


def wholly_in_the_past(predicate: str) -> bool:
    """It opens with a verb in the past tense, and has no common one in the present."""
    return bool(_TENSE.match(predicate)) and not any(verb["present"] for verb in _TENSE.finditer(predicate))
