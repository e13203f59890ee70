"""Commentary as the baselines see it: plain sentences with a minute, and no linked names."""

from dataclasses import dataclass

from core.clock import Minute
from core.match import Match
from core.text import is_chinese, sentences


@dataclass(frozen=True)
class CommentLine:
    comment_id: str
    minute: Minute | None
    text: str


def all_lines(match: Match) -> list[CommentLine]:
    return [
        CommentLine(comment.id, comment.minute, " ".join(sentence.split()))
        for comment in match.comments
        for sentence in sentences(comment.text)
    ]


def played_lines(match: Match) -> list[CommentLine]:
    """Those with a minute, or all of them in a match without a clock."""
    lines = all_lines(match)
    return [line for line in lines if line.minute] or lines


def with_minute(minute: Minute | str | None, text: str) -> str:
    """A rewriter's input."""
    if not minute:
        return text
    return f"第{minute}分钟 {text}" if is_chinese(text) else f"{minute}' {text}"


def whole_commentary(match: Match) -> str:
    """The input of a model that writes the report in one go. A minute is given once."""
    lines = played_lines(match)
    before = [None, *(line.minute for line in lines)]
    return " ".join(
        with_minute(line.minute if line.minute != last else None, line.text)
        for line, last in zip(lines, before, strict=False)
    )


def report_sentences(report: str) -> list[str]:
    return [" ".join(s.split()) for line in report.splitlines() if line.strip() for s in sentences(line.strip())]
