"""Commentary without what many publishers leave out."""

from dataclasses import replace

from core.match import Match, TeamSheet
from core.names.linking import linker_for
from core.names.scorelines import find_scorelines
from core.names.sheets import listings


def without_scorelines(match: Match) -> Match:
    """As in the SOCCER paper, so that the score cannot be copied from the text."""
    linker = linker_for(match)

    def stripped(text: str) -> str:
        for line in reversed(find_scorelines(text, linker.mentions(text))):
            text = text[: line.start] + text[line.end :]
        return text.strip() or "."

    return replace(match, comments=tuple(replace(comment, text=stripped(comment.text)) for comment in match.comments))


def without_sheets(match: Match) -> Match:
    """The comments that list a team go too."""
    comments = tuple(comment for comment in match.comments if not listings(comment.text))
    return replace(match, comments=comments, home_sheet=TeamSheet(), away_sheet=TeamSheet())
