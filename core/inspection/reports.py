"""A reference report for a match that came without one."""

from pathlib import Path

from core.errors import MatchdeskError
from core.readers.decoding import clean, file_text
from core.readers.files import read_file

_MOST_CHARACTERS = 100_000


def read_report(path: Path, match_id: str) -> str:
    """A text file is the report itself. Any other must hold this match, with its report."""
    if path.suffix.lower() in (".txt", ".md"):
        try:
            report = clean(file_text(path))
        except MatchdeskError as error:
            raise MatchdeskError(f"{path}: {error}") from error
    else:
        report = next((one.reference.report or "" for one in read_file(path) if one.match.id == match_id), "")
    if not report.strip():
        raise MatchdeskError(f"{path} holds no report of this match.")
    if len(report) > _MOST_CHARACTERS:
        raise MatchdeskError(f"{path}: over the limit of {_MOST_CHARACTERS:,} characters in a report.")
    return report.strip()
