"""Matches from a file or a pasted text, in whichever format it is."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from core.errors import MatchdeskError
from core.language import CHINESE, check_language, foreign_language
from core.limits import MAX_FILE_BYTES, MAX_MATCHES, MAX_PLAIN_TEXT_CHARACTERS, check_limit, check_match
from core.match import SIDES, Match
from core.readers.decoding import clean, decode, file_bytes, unfenced
from core.readers.documents import is_page, office_texts, page_text
from core.readers.fixture import TeamsUnknown, find_teams, is_fixture, teams_in_title
from core.readers.halves import are_halves, joined
from core.readers.headings import missing_columns
from core.readers.json_formats import is_json, read_json
from core.readers.layout.markdown import is_markdown, without_markdown
from core.readers.match_file import match_file_json
from core.readers.milestones import stage_of
from core.readers.notes import Notes, note
from core.readers.order import oldest_first
from core.readers.plain import read_plain
from core.readers.sportssum import LIVE_FILE, with_report
from core.readers.table import find_layout, read_table
from core.reference import Record
from core.text import words

__all__ = ["TeamsUnknown", "read_file", "read_text"]

_SAMPLE = 100_000
_CHINESE_SIDES = ("主队", "客队")  # the home side, the visitors
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_ZIP = b"PK\x03\x04"


def read_file(path: Path, home: str | None = None, away: str | None = None, any_language: bool = False) -> list[Record]:
    """The matches of a file, each oldest first. `home` and `away` name the teams where the format has no field.

    `any_language` is for callers that do not run the shipped models.
    """
    with _naming(str(path)):
        if os.path.isfile(path / LIVE_FILE):
            path /= LIVE_FILE
        data = file_bytes(path)
        if data.startswith(_ZIP):
            return _read_sheets(office_texts(data), home, away, any_language)
        records = _read(decode(data), home, away, any_language)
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


def _read_sheets(texts: dict[str, str], home: str | None, away: str | None, any_language: bool) -> list[Record]:
    """Each sheet that holds commentary. The others are taken for the workbook's notes and lists."""
    read: dict[str, list[Record]] = {}
    failures: dict[str, MatchdeskError] = {}
    for name, text in texts.items():
        try:
            first = next((one for one in read if len(read[one]) == 1 and are_halves(one, name)), None)
            if first and _has_other_teams(text, read[first][0].match, any_language) and not (home or away):
                first = None
            teams = (read[first][0].match.home, read[first][0].match.away) if first else (home, away)
            read[name] = _read(text, *teams, any_language, name if is_fixture(name) else "")
            if first and len(read[name]) == 1:
                read[name] = [_finished(joined(read.pop(first)[0], read[name][0]), "", None, None)]
        except MatchdeskError as error:
            failures[name] = error
    if not read:
        errors = sorted(failures.values(), key=lambda error: not isinstance(error, TeamsUnknown))
        raise errors[0] if errors else MatchdeskError("it is empty.")
    kept = {name: records for name, records in read.items() if any(map(_has_minutes, records))} or read
    causes = {name: str(failures.get(name, "it has no minutes.")) for name in (*failures, *read) if name not in kept}
    notes = [f"The sheet “{name}” was left out: {cause}" for name, cause in causes.items()]
    if len({(records[0].match.home, records[0].match.away) for records in kept.values()}) < len(kept):
        note(notes, "Each sheet was read as a match of its own, although they have the same teams", kept)
    return [_noted(record, notes) for records in kept.values() for record in records]


def _has_other_teams(text: str, match: Match, any_language: bool) -> bool:
    """`H1` and `H2` may be a club's first two home matches."""
    with suppress(TeamsUnknown):
        own = _read(text, None, None, any_language)[0].match
        return not all({*words(own.team(side))} & {*words(match.team(side))} for side in SIDES)
    return False


def _read(text: str, home: str | None, away: str | None, any_language: bool, tab: str = "") -> list[Record]:
    notes: Notes = []
    text = _prepared(text)
    title = page_title = ""
    if from_page := is_page(text):
        text, page_title = page_text(text, notes)
        text = clean(text)
    if is_json(text):
        records = read_json(text, home, away)
    else:
        records, title = _read_typed(text)
        comments = [comment for record in records for comment in record.match.comments]
        if from_page and not any(comment.minute or stage_of(comment.text) is not None for comment in comments):
            raise MatchdeskError(
                "this web page or XML holds no commentary. Copy the commentary from the page and paste it instead."
            )
    if not any(record.match.comments for record in records):
        raise MatchdeskError("there is no commentary in it.")
    check_limit(len(records), MAX_MATCHES, "matches in a file")
    for record in records:
        check_match(record.match)
        if not any_language:
            check_language(record.match)
    title = f"{title}\n{page_title}"
    own, spare = (title, tab) if len(records) == 1 else ("", f"{title}\n{tab}")
    return [_finished(_noted(record, notes), own, home, away, spare) for record in records]


def _read_typed(text: str) -> tuple[list[Record], str]:
    """The matches of a table or a plain text, and its title."""
    if len(text) <= MAX_PLAIN_TEXT_CHARACTERS and is_markdown(text):
        text = without_markdown(text)
    if layout := find_layout(text):
        return read_table(text, layout)
    if problem := missing_columns(text):
        raise MatchdeskError(problem)
    return read_plain(text)


def _prepared(text: str) -> str:
    """The text as a clean file would hold it. Refuses what no reader can use."""
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > len(sample) / 50:
        raise MatchdeskError("this is binary data, not text.")
    text = clean(text)
    if not text or text.isspace():
        raise MatchdeskError("it is empty.")
    return unfenced(text)


def _has_minutes(record: Record) -> bool:
    return any(comment.minute for comment in record.match.comments)


def _noted(record: Record, notes: Notes) -> Record:
    return replace(record, notes=(*record.notes, *notes))


def _finished(record: Record, title: str, home: str | None, away: str | None, spare_title: str = "") -> Record:
    """`spare_title` is the last resort: a sheet's name is often cut short, and a shared title may not fit."""
    notes: Notes = []
    given = record.match
    for side, name in zip(SIDES, (home, away), strict=True):
        if name and given.team(side) and name.casefold() != given.team(side).casefold():
            notes.append(f"--{side} {name} was not used: the file names {given.team(side)}.")
    for side, name, titled in zip(SIDES, (home, away), teams_in_title(title), strict=True):
        if name and titled and not given.team(side) and not set(words(name)) & set(words(titled)):
            notes.append(f"{name} was taken as the {side} team, although the title names {titled}.")
    if given.comments and not _has_minutes(record):
        notes.append("No match minutes were found, so check that the comments are in order.")
    if not record.match.id.startswith("guardian:"):  # its blocks are already ordered by their times
        record = oldest_first(record)
    match = record.match
    if not (match.home and match.away):
        if foreign_language(match) == CHINESE:  # its corpora name no teams, and their models need none
            home, away = home or _CHINESE_SIDES[0], away or _CHINESE_SIDES[1]
        title = title if any(teams_in_title(title)) else record.source_id
        try:
            home, away = find_teams(title, match.comments, match.home or home, match.away or away)
        except TeamsUnknown:
            home, away = find_teams(spare_title, (), match.home or home, match.away or away)
            note(notes, "Check the teams, which only a sheet's name or a shared title gives", (home, away))
        match = replace(match, home=home, away=away)
        check_match(match)
    if match.home.casefold() == match.away.casefold():
        raise MatchdeskError(f"both teams are called {match.home}.")
    if not match.id:
        content = json.dumps(match_file_json(match), sort_keys=True)
        match = replace(match, id=hashlib.sha256(content.encode()).hexdigest()[:20])
    return _noted(replace(record, match=match), notes)
