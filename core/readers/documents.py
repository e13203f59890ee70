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
from core.readers.stamps import minute_in

_PAGE = re.compile(r"\s*(?:<!--.{0,500}?-->\s*){0,5}<(?:!doctype|\?xml|html|head|body|meta|div|table|article|section"
                   r"|main|h[1-6]|p|ul|ol|li|dl|span)\b(?:\s[^<>]*)?/?>", re.I | re.S)  # fmt: skip
_ARCHIVED_PAGE = re.compile(r"(?:From: <Saved by|MIME-Version:).{0,2000}?multipart/related", re.S)
_UNSEEN = "head, script, style, template, noscript, svg, iframe, select, button, del, s, [hidden]"
_SURROUNDINGS = "nav, aside, footer, figure:not(:has(table)), dialog, body > header, [role=navigation], [role=dialog]"
_MERGED_CELLS = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)"')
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
            rows = list(_filled_rows(sheet))
            used = sorted({index for cells in rows for index, cell in cells.items() if cell})
            write = _table_line if len(used) > 1 else "".join
            if rows:
                texts[sheet.title] = "\n".join(write(cells.get(index, "") for index in used) for cells in rows)
    return texts


def _filled_rows(sheet: Any) -> Iterator[dict[int, str]]:
    """A minute that is merged over several rows stands in each."""
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:  # a sheet that is read row by row does not list its merged cells
        merged = _MERGED_CELLS.findall(source.read())
    last_rows = {(int(top), column_index_from_string(left.decode()) - 1): int(bottom) for left, top, bottom in merged}
    minutes: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(sheet.iter_rows(), 1):
        check_limit(number, MAX_TABLE_LINES, "lines in a table")
        cells = {i: text for i, cell in enumerate(row[:MAX_TABLE_COLUMNS]) if (text := _cell_text(cell))}
        for index, text in cells.items():
            if (number, index) in last_rows and _is_clock(text):
                minutes[index] = text, last_rows[number, index]
        if cells:
            yield {index: text for index, (text, last) in minutes.items() if number <= last} | cells


def _is_clock(text: str) -> bool:
    return bool(minute_in(text) or re.fullmatch(r"[\d:]{4,9}", text))


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        has_seconds = seconds or "ss" in cell.number_format.lower()
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if has_seconds else "")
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
    minute, rows_left, width = "", 0, 0  # of the last row whose first cell spans rows
    while waiting:
        node = waiting.pop()
        rows_left -= isinstance(node, Tag) and node.name == "tr"
        if type(node) is str:
            yield node
        elif type(node) is NavigableString:
            yield re.sub(r"\s+", " ", node)
        elif isinstance(node, Tag) and id(node) not in unseen:
            cells = node.find_all(("td", "th"), recursive=False) if node.name == "tr" else ()
            lacks_minute = rows_left > 0 and len(cells) == width - 1
            if cells and len(cells) + lacks_minute > 1 and not node.find("table"):
                texts = [" ".join("".join(_pieces(cell, unseen)).replace("\0", " ").split()) for cell in cells]
                if lacks_minute:
                    texts = [minute, *texts]
                elif _is_clock(texts[0]) and re.fullmatch(r"[1-9]\d?", span := str(cells[0].get("rowspan"))):
                    minute, rows_left, width = texts[0], int(span), len(cells)
                yield f"\0{_table_line(texts)}\0"
                continue
            edge = "\0\n\0" if node.name in _POSTS else "\0" if node.name in _BLOCKS else ""
            # Style sheets, which are not read, keep `<span>23</span><span>Goal</span>` apart.
            gap = " " * (node.name == "span" and isinstance(node.next_sibling, Tag))
            waiting += [edge or gap, *reversed(node.contents), edge]
