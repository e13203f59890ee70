"""An article in the format that a file's suffix names."""

from collections.abc import Callable
from pathlib import Path

from core.copy.pieces import Piece
from core.errors import MatchdeskError
from core.exports.markup import html_article, html_page, markdown, plain_text
from core.exports.ninjs import ninjs
from core.exports.report import Report, make_report
from core.exports.word import word_document
from core.files import check_destination, write_file
from core.match import Match
from core.report.article import Article
from core.tracking.state import State

_DOCUMENTS: dict[str, Callable[[Report], bytes]] = {
    ".md": lambda report: markdown(report).encode(),
    ".txt": lambda report: plain_text(report).encode(),
    ".html": lambda report: html_page(report).encode(),
    ".docx": word_document,
}
SUFFIXES = (*_DOCUMENTS, ".json")


def check_suffix(path: Path) -> None:
    """Refuse an unknown format or an unusable folder, before the article is written."""
    if path.suffix.lower() not in SUFFIXES:
        raise MatchdeskError(f"Cannot write {path}: the name must end in one of {', '.join(SUFFIXES)}.")
    check_destination(path)


def render(
    article: Article, state: State, match: Match, suffix: str, facts_box: bool = False, piece: Piece | None = None
) -> bytes:
    if suffix.lower() not in SUFFIXES:
        raise MatchdeskError(f"There is no {suffix} format. Use one of {', '.join(SUFFIXES)}.")
    report = make_report(article, state, match, facts_box)
    if suffix.lower() == ".json":
        return ninjs(report, state, match, piece or Piece()).encode()
    return _DOCUMENTS[suffix.lower()](report)


def export(path: Path, article: Article, state: State, match: Match, facts_box: bool = False) -> None:
    check_suffix(path)
    write_file(path, render(article, state, match, path.suffix, facts_box))


def html_fragment(article: Article, state: State, match: Match, facts_box: bool = False) -> str:
    """For the clipboard. It has no styles, so it takes those of the place it is pasted into."""
    return html_article(make_report(article, state, match, facts_box))
