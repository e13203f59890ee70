"""Word documents, workbooks and saved web pages, as the text that they show."""

import csv
import email
import email.policy
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from core.errors import MatchdeskError
from core.limits import MAX_DOCUMENT_BYTES, MAX_PAGE_TAGS, MAX_TABLE_COLUMNS, MAX_TABLE_LINES, MEGABYTE, check_limit
from core.readers.notes import Notes, note

_PAGE = re.compile(r"\s*(?:<!--.{0,500}?-->\s*){0,5}<(?:!doctype|\?xml|html|head|body|meta|div|table|article|section"
                   r"|main|h[1-6]|p|ul|ol|li|dl|span)\b(?:\s[^<>]*)?/?>", re.I | re.S)  # fmt: skip
_ARCHIVED_PAGE = re.compile(r"(?:From: <Saved by|MIME-Version:).{0,2000}?multipart/related", re.S)
_UNSEEN = "head, script, style, template, noscript, svg, iframe, select, button, del, s, [hidden]"
_SURROUNDINGS = "nav, aside, footer, figure:not(:has(table)), dialog, body > header, [role=navigation], [role=dialog]"
_POSTS = frozenset("article li tr section".split())
_BLOCKS = frozenset("p div br h1 h2 h3 h4 h5 h6 header blockquote dt dd ul ol table caption pre time".split())


def _table_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter="\t", lineterminator="\n").writerow(cell.strip() for cell in cells)
    return line.getvalue()[:-1]


def office_texts(data: bytes) -> dict[str, str]:
    """The text of a .docx file, or of each sheet of an .xlsx file by its name. Tables have tabs between cells."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {part.filename: part.file_size for part in archive.infolist()}
        if sum(size for name, size in parts.items() if "/media/" not in name) > MAX_DOCUMENT_BYTES:
            raise MatchdeskError(f"over the limit of {MAX_DOCUMENT_BYTES // MEGABYTE} MB for a document's text.")
        if any(name.startswith("word/") for name in parts):
            return {"": "\n".join(_word_lines(data))}
        if any(name.startswith("xl/") for name in parts):
            return _sheets(data)
    except MatchdeskError:
        raise
    except Exception as error:  # the libraries pass on whatever their zip and XML parsers raise
        raise MatchdeskError("this Office document or zip archive is damaged or cut off.") from error
    raise MatchdeskError("this is a zip archive or another kind of document. Save it as .docx, .xlsx, CSV or text.")


def _word_lines(data: bytes) -> Iterator[str]:
    from docx import Document  # these libraries are slow to import, and the window should not wait for them
    from docx.table import Table

    def shown(paragraph: Any) -> str:
        # Unlike `paragraph.text`, this holds tracked insertions.
        return "".join(run.text for run in paragraph._p.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]"))

    for block in Document(io.BytesIO(data)).iter_inner_content():
        if isinstance(block, Table):
            for row in block.rows:
                cells = {cell._tc: "\n".join(map(shown, cell.paragraphs)) for cell in row.cells}  # merged ones once
                yield _table_line(cells.values()) if len(cells) > 1 else "".join(cells.values())
        else:
            yield shown(block)


def _sheets(data: bytes) -> dict[str, str]:
    from openpyxl import load_workbook

    texts = {}
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not needed
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = []
            for number, row in enumerate(sheet.iter_rows(values_only=True)):
                check_limit(number, MAX_TABLE_LINES, "lines in a table")
                if any(cells := [_cell_text(value) for value in row[:MAX_TABLE_COLUMNS]]):
                    rows.append(dict(enumerate(cells)))
            used = sorted({index for cells in rows for index, cell in cells.items() if cell})
            write = _table_line if len(used) > 1 else "".join
            if rows:
                texts[sheet.title] = "\n".join(write(cells.get(index, "") for index in used) for cells in rows)
    return texts


def _cell_text(value: object) -> str:
    if isinstance(value, timedelta):  # `67:12` as typed, which a spreadsheet takes for 67 hours
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, date | datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def is_page(text: str) -> bool:
    return bool(_PAGE.match(text[:10_000]) or _ARCHIVED_PAGE.match(text))


def page_text(markup: str, notes: Notes) -> tuple[str, str]:
    """What a page shows, a block a line, and its title."""
    from bs4 import BeautifulSoup

    check_limit(len(markup), MAX_DOCUMENT_BYTES, "characters in a web page")
    if _ARCHIVED_PAGE.match(markup):
        body: Any = email.message_from_string(markup, policy=email.policy.default).get_body(("html",))
        markup = body.get_payload(decode=True).decode(errors="replace") if body else ""
    check_limit(markup.count("<"), MAX_PAGE_TAGS, "tags in a web page")
    with warnings.catch_warnings(action="ignore"):  # that it looks like XML
        page = BeautifulSoup(markup, "lxml")
    title = " ".join(page.title.get_text().split()) if page.title else ""
    root = page.main or page.body or page
    if (shown := root.find("pre")) and len(shown.get_text()) > len(root.get_text()) / 2:
        return shown.get_text(), title  # a browser that shows a JSON or text reply saves it inside a page
    around = root.select(_SURROUNDINGS)
    note(notes, "Left out as the page's surroundings", filter(None, (next(t.stripped_strings, "") for t in around)))
    text = "".join(_pieces(root, {id(tag) for tag in (*root.select(_UNSEEN), *around)}))
    lines = (re.sub(" +", " ", line).strip(" ") for line in re.sub(r"\0[ \0]*", "\n", text).splitlines())
    return "\n".join(lines), title


def _pieces(root: Any, unseen: set[int]) -> Iterator[str]:
    """The text in order. A null marks the edge of a block; any number of them make one line break."""
    from bs4 import NavigableString, Tag

    waiting: list[Any] = [root]
    while waiting:
        node = waiting.pop()
        if type(node) is str:
            yield node
        elif type(node) is NavigableString:
            yield re.sub(r"\s+", " ", node)
        elif isinstance(node, Tag) and id(node) not in unseen:
            cells = node.find_all(("td", "th"), recursive=False) if node.name == "tr" else ()
            if len(cells) > 1 and not node.find("table"):
                texts = ("".join(_pieces(cell, unseen)).replace("\0", " ") for cell in cells)
                yield f"\0{_table_line(' '.join(text.split()) for text in texts)}\0"
                continue
            edge = "\0\n\0" if node.name in _POSTS else "\0" if node.name in _BLOCKS else ""
            # Style sheets, which are not read, keep `<span>23</span><span>Goal</span>` apart.
            gap = " " * (node.name == "span" and isinstance(node.next_sibling, Tag))
            waiting += [edge or gap, *reversed(node.contents), edge]
