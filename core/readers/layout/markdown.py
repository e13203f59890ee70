"""Markdown, as match threads are written."""

import re
from functools import cache
from typing import TYPE_CHECKING

from core.limits import MAX_COMMENT_CHARACTERS
from core.readers.layout.lines import EXPORT_DETAIL, opens_with_minute

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_STRESS = re.compile(r"^#{1,6} |\*\*[^\s*][^*\n]{0,300}\*\*")
_MARKED_MINUTE_OR_LINK = re.compile(
    r"(?<![\w*])(?:\*{1,3}|_{1,3}|`)\d{1,3}(?:['’′+:]|[*_`]| ?min)|\]\((?:[#/]|http)[^\s()]{0,300}\)"
)
_BLOCK_MARK = re.compile(r"^(?:#{1,6} |#{1,6}(?=\*)|> ?)+")
_RULE = re.compile(r"[-*_=|: ]{3,}")
_TABLE_RULE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*-)[-:| ]+$", re.M)
_INLINE = re.compile(r"[*_`\[\\&~]")
_MOST_MARKS = 200  # in a line; the parser slows down on more, and no writer uses them


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # the window should not wait for it

    return MarkdownIt("commonmark", {"html": False}).enable("strikethrough")


def _plain(line: str) -> str:
    if not 0 < len(_INLINE.findall(line)) <= _MOST_MARKS or len(line) > MAX_COMMENT_CHARACTERS:
        return line
    kept, struck = [], False
    for token in _parser().parseInline(line)[0].children or ():
        struck = token.type == "s_open" or (struck and token.type != "s_close")
        if token.type in ("text", "code_inline") and not struck:
            kept.append(token.content)
    # Markdown leaves `**23'**Goal` as typed.
    return re.sub(" +", " ", "".join(kept).replace("**", " ")).strip(" ")


def is_markdown(text: str) -> bool:
    """Stars for stress inside comments do not make it so. Marks on the minutes, links, headings and tables do."""
    sample = text[:200_000]
    if _TABLE_RULE.search(sample) or _MARKED_MINUTE_OR_LINK.search(sample):
        return True
    marked = filter(_STRESS.search, sample.splitlines())
    return any(not (opens_with_minute(line) or EXPORT_DETAIL.fullmatch(line)) for line in marked)


def without_markdown(text: str) -> str:
    """The same lines, with tabs between the cells of a table."""
    lines, in_table = [], False
    written = [line.strip() for line in text.splitlines()]
    for line, below in zip(written, [*written[1:], ""], strict=True):
        in_table = "|" in line and (in_table or bool(_TABLE_RULE.match(below)))
        if _RULE.fullmatch(line):
            lines += [""] * (not in_table)
        elif in_table:
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            lines.append("\t".join(_plain(cell.strip()) for cell in cells))
        else:
            lines.append(_plain(_BLOCK_MARK.sub("", line)))
    return "\n".join(lines)
