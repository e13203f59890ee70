"""Where two articles differ."""

import re
from difflib import SequenceMatcher

TextRun = tuple[str, bool]  # some text, and whether the other article lacks it
_SHORTEST_RUN = 3  # words; any two articles share shorter runs by chance


def differences(one: str, other: str) -> tuple[list[TextRun], list[TextRun]]:
    """Each text in pieces that join up to it again."""
    first, second = (list(re.finditer(r"\S+", text)) for text in (one, other))
    matcher = SequenceMatcher(None, [word[0] for word in first], [word[0] for word in second], autojunk=False)
    shortest = max(1, min(_SHORTEST_RUN, len(first), len(second)))
    runs = [run for run in matcher.get_matching_blocks() if run.size >= shortest]
    return (
        _pieces(one, [(first[a].start(), first[a + size - 1].end()) for a, _, size in runs]),
        _pieces(other, [(second[b].start(), second[b + size - 1].end()) for _, b, size in runs]),
    )


def _pieces(text: str, shared: list[tuple[int, int]]) -> list[TextRun]:
    pieces, done = [], 0
    for start, end in (*shared, (len(text), len(text))):
        between = re.fullmatch(r"(\s*)(.*?)(\s*)", text[done:start], re.S)
        assert between
        pieces += [(between[1], False), (between[2], True), (between[3], False), (text[start:end], False)]
        done = end
    return [piece for piece in pieces if piece[0]]
