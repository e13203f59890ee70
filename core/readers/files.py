"""Matches from a file or a pasted text, in whichever format it is."""

import hashlib
import html
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from core.errors import MatchdeskError
from core.language import CHINESE, check_language, foreign_language
from core.limits import MAX_FILE_BYTES, MAX_MATCHES, check_limit, check_match
from core.readers.decoding import clean, file_text
from core.readers.fixture import TeamsUnknown, find_teams
from core.readers.headings import missing_columns
from core.readers.json_formats import is_json, read_json
from core.readers.match_file import match_file_json
from core.readers.order import oldest_first
from core.readers.plain import read_plain
from core.readers.sportssum import LIVE_FILE, with_report
from core.readers.table import find_layout, read_table
from core.reference import Record

__all__ = ["TeamsUnknown", "read_file", "read_text"]

_SAMPLE = 100_000
_CHINESE_SIDES = ("主队", "客队")  # the home side, the visitors
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_CODE_FENCE = re.compile(r"\s*```\w*\n")
_MARKUP = re.compile(r"\s*<(?:!doctype|html|head|body|\?xml)", re.I)


def read_file(path: Path, home: str | None = None, away: str | None = None, any_language: bool = False) -> list[Record]:
    """The matches of a file, each oldest first. `home` and `away` name the teams where the format has no field.

    `any_language` is for callers that do not run the shipped models.
    """
    with _naming(str(path)):
        if os.path.isfile(path / LIVE_FILE):
            path /= LIVE_FILE
        records = _read(file_text(path), home, away, any_language)
        is_game_folder = path.name == LIVE_FILE and len(records) == 1 and not records[0].source_id
        return [with_report(records[0], path.absolute().parent)] if is_game_folder else records


def read_text(text: str, name: str, home: str | None = None, away: str | None = None) -> list[Record]:
    """As `read_file`, for text already in hand. `name` stands for it in messages."""
    with _naming(name):
        check_limit(len(text), MAX_FILE_BYTES, "characters")
        return _read(text, home, away, any_language=False)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except MatchdeskError as error:
        raise type(error)(f"{name}: {error}") from error


def _read(text: str, home: str | None, away: str | None, any_language: bool) -> list[Record]:
    text = _prepared(text)
    title = ""
    if is_json(text):
        records = read_json(text, home, away)
    elif layout := find_layout(text):
        records, title = read_table(text, layout), layout.title
    elif problem := missing_columns(text):
        raise MatchdeskError(problem)
    else:
        record, title = read_plain(text)
        records = [record]
    if not any(record.match.comments for record in records):
        raise MatchdeskError("there is no commentary in it.")
    check_limit(len(records), MAX_MATCHES, "matches in a file")
    for record in () if any_language else records:
        check_language(record.match)
    return [_finished(record, title, home, away) for record in records]


def _prepared(text: str) -> str:
    """The text as a clean file would hold it. Refuses what no reader can use."""
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > len(sample) / 50:
        raise MatchdeskError("this is binary data, not text.")
    text = clean(text)
    if not text or text.isspace():
        raise MatchdeskError("it is empty.")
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
        if foreign_language(match) == CHINESE:  # its corpora name no teams, and their models need none
            home, away = home or _CHINESE_SIDES[0], away or _CHINESE_SIDES[1]
        home, away = find_teams(title or record.source_id, match.comments, match.home or home, match.away or away)
        match = replace(match, home=home, away=away)
    if match.home.casefold() == match.away.casefold():
        raise MatchdeskError(f"both teams are called {match.home}.")
    if not match.id:
        content = json.dumps(match_file_json(match), sort_keys=True)
        match = replace(match, id=hashlib.sha256(content.encode()).hexdigest()[:20])
    return replace(record, match=match)
