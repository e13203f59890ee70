"""An article in the format that a file's suffix names."""

from collections.abc import Callable
from pathlib import Path

from core.errors import MatchdeskError
from core.exports.files import check_destination, write_file
from core.exports.markup import html_article, html_page, markdown, plain_text
from core.exports.ninjs import ninjs
from core.exports.report import Report, make_report
from core.exports.word import word_document
from core.match import Match
from core.report.article import Article
from core.tracking.state import State

_RENDERERS: dict[str, Callable[[Report, State, Match], bytes]] = {
    ".md": lambda report, _state, _match: markdown(report).encode(),
    ".txt": lambda report, _state, _match: plain_text(report).encode(),
    ".html": lambda report, _state, _match: html_page(report).encode(),
    ".docx": lambda report, _state, _match: word_document(report),
    ".json": lambda report, state, match: ninjs(report, state, match).encode(),
}
SUFFIXES = tuple(_RENDERERS)


def check_suffix(path: Path) -> None:
    """Refuse an unknown format or an unusable folder, before the article is written."""
    if path.suffix.lower() not in SUFFIXES:
        raise MatchdeskError(f"Cannot write {path}: the name must end in one of {', '.join(SUFFIXES)}.")
    check_destination(path)


def render(article: Article, state: State, match: Match, suffix: str, facts_box: bool = False) -> bytes:
    if suffix.lower() not in SUFFIXES:
        raise MatchdeskError(f"There is no {suffix} format. Use one of {', '.join(SUFFIXES)}.")
    return _RENDERERS[suffix.lower()](make_report(article, state, match, facts_box), state, match)


def export(path: Path, article: Article, state: State, match: Match, facts_box: bool = False) -> None:
    check_suffix(path)
    write_file(path, render(article, state, match, path.suffix, facts_box))


def html_fragment(article: Article, state: State, match: Match, facts_box: bool = False) -> str:
    """For the clipboard. It has no styles, so it takes those of the place it is pasted into."""
    return html_article(make_report(article, state, match, facts_box))
