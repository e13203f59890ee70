"""Commentary without its scorelines."""

from dataclasses import replace

from core.match import Match
from core.names.linking import linker_for
from core.names.scorelines import find_scorelines


def without_scorelines(match: Match) -> Match:
    """As in the SOCCER paper, so that the score cannot be copied from the text."""
    linker = linker_for(match)

    def stripped(text: str) -> str:
        for line in reversed(find_scorelines(text, linker.mentions(text))):
            text = text[: line.start] + text[line.end :]
        return text.strip() or "."

    return replace(match, comments=tuple(replace(comment, text=stripped(comment.text)) for comment in match.comments))
