"""Matches from a file or a pasted text, in whichever format it is."""

import hashlib
import html
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from core.errors import MatchdeskError
from core.limits import MAX_FILE_BYTES, MAX_MATCHES, check_limit, check_match
from core.readers.decoding import clean, file_text
from core.readers.fixture import TeamsUnknown, find_teams
from core.readers.json_formats import is_json, read_json
from core.readers.match_file import match_file_json
from core.readers.order import oldest_first
from core.readers.plain import read_plain
from core.readers.table import find_layout, read_table, unknown_headings
from core.reference import Record

__all__ = ["TeamsUnknown", "read_file", "read_text"]

_SAMPLE = 100_000
_CHINESE = re.compile(r"[\u4e00-\u9fff]|\\u[4-9][0-9a-fA-F]{3}")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_CODE_FENCE = re.compile(r"\s*```\w*\n")
_MARKUP = re.compile(r"\s*<(?:!doctype|html|head|body|\?xml)", re.I)


def read_file(path: Path, home: str | None = None, away: str | None = None) -> list[Record]:
    """The matches of a file, each oldest first. `home` and `away` name the teams where the format has no field."""
    with _naming(str(path)):
        return _read(file_text(path), home, away)


def read_text(text: str, name: str, home: str | None = None, away: str | None = None) -> list[Record]:
    """As `read_file`, for text already in hand. `name` stands for it in messages."""
    with _naming(name):
        check_limit(len(text), MAX_FILE_BYTES, "characters")
        return _read(text, home, away)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except MatchdeskError as error:
        raise type(error)(f"{name}: {error}") from error


def _read(text: str, home: str | None, away: str | None) -> list[Record]:
    text = _prepared(text)
    title = ""
    if is_json(text):
        records = read_json(text, home, away)
    elif layout := find_layout(text):
        records, title = read_table(text, layout), layout.title
    elif headings := unknown_headings(text):
        raise MatchdeskError(f"this table needs a time column and a text column (it has: {headings}).")
    else:
        record, title = read_plain(text)
        records = [record]
    if not any(record.match.comments for record in records):
        raise MatchdeskError("there is no commentary in it.")
    check_limit(len(records), MAX_MATCHES, "matches in a file")
    return [_finished(record, title, home, away) for record in records]


def _prepared(text: str) -> str:
    """The text as a clean file would hold it. Refuses what no reader can use."""
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > len(sample) / 50:
        raise MatchdeskError("this is binary data, not text.")
    text = clean(text)
    if not text or text.isspace():
        raise MatchdeskError("it is empty.")
    chinese, english = len(_CHINESE.findall(sample)), len(re.findall(r"[A-Za-z]{3,}", sample))
    if chinese > english and chinese > min(3 * english, 200):  # field names are English in any feed
        raise MatchdeskError("this commentary is in Chinese. No Chinese models ship with Matchdesk; it reads English.")
    if _MARKUP.match(text):
        # A browser that shows a JSON or text reply saves it inside a page.
        if (shown := re.search(r"<body[^<>]*>\s*<pre[^<>]*>", sample)) and "</pre>" in text:
            return html.unescape(text[shown.end() : text.index("</pre>")])
        raise MatchdeskError(
            "this is a web page or XML. Copy the commentary from the page and paste or save it as text."
        )
    if fence := _CODE_FENCE.match(text):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def _finished(record: Record, title: str, home: str | None, away: str | None) -> Record:
    check_match(record.match)
    if not record.match.id.startswith("guardian:"):  # its blocks are already ordered by their times
        record = oldest_first(record)
    match = record.match
    if not (match.home and match.away):
        home, away = find_teams(title or record.source_id, match.comments, match.home or home, match.away or away)
        match = replace(match, home=home, away=away)
    if match.home.casefold() == match.away.casefold():
        raise MatchdeskError(f"both teams are called {match.home}.")
    if not match.id:
        content = json.dumps(match_file_json(match), sort_keys=True)
        match = replace(match, id=hashlib.sha256(content.encode()).hexdigest()[:20])
    return replace(record, match=match)
