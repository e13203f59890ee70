"""`track` and `write`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.common import (
    AsJson,
    Away,
    Corrections,
    Files,
    Home,
    Words,
    open_newsroom,
    print_json,
    say,
    state_text,
)
from core.errors import MatchdeskError
from core.language import check_language
from core.match import Match
from core.tracking.state import State, state_json
from ml.catalogue import OWN_SYSTEM

if TYPE_CHECKING:
    from ml.research.systems import Kind

System = Annotated[str, typer.Option(help="A baseline to use instead. `matchdesk systems` lists them.")]


def _language_check(kind: "Kind", name: str) -> Callable[[Match], None]:
    if name == OWN_SYSTEM:
        return check_language
    from ml.research.systems import ready_system  # only when a baseline is asked for by name

    return ready_system(kind, name).check_reads


def _each_match(files: Sequence[Path], home: str | None, away: str | None, kind: "Kind", name: str) -> Iterator[Match]:
    """A bad file is reported and the rest are still done; the command then exits with an error."""
    from core.readers.files import read_file

    check_reads, failed = _language_check(kind, name), False
    for path in files:
        try:
            records = read_file(path, home, away, any_language=name != OWN_SYSTEM)
            for record in records:
                check_reads(record.match)
        except MatchdeskError as error:
            say(str(error) if str(error).startswith(str(path)) else f"{path}: {error}", err=True)
            failed = True
            continue
        for number, record in enumerate(records, 1):
            if sys.stderr.isatty() and len(files) + len(records) > 2:
                say(f"{path.name} {number}/{len(records)}: {record.match.home} v {record.match.away}", err=True)
            for note in record.notes:
                say(f"{path}{f', match {number}' * (len(records) > 1)}: {note}", err=True)
            yield record.match
    if failed:
        raise typer.Exit(1)


def track(
    files: Files,
    as_json: AsJson = False,
    corrections: Corrections = False,
    home: Home = None,
    away: Away = None,
    system: System = "matchdesk",
) -> None:
    """Print the score and the events of each match."""
    with open_newsroom() as newsroom:
        for match in _each_match(files, home, away, "tracker", system):
            state = newsroom.state(match, system, corrections)
            if as_json:
                print_json(state_json(state, match))
            else:
                say(state_text(state) + "\n")


def write(
    files: Files,
    words: Words = 400,
    out: Annotated[
        Path | None,
        typer.Option(help="Save as .md, .txt, .html, .docx or .json (ninjs). Later matches get -2, -3..., if free."),
    ] = None,
    facts_box: Annotated[bool, typer.Option("--facts-box", help="Add scorers, cards and line-ups to --out.")] = False,
    as_json: AsJson = False,
    corrections: Corrections = False,
    home: Home = None,
    away: Away = None,
    system: System = "matchdesk",
) -> None:
    """Write a report of each match."""
    from core.exports.files import write_beside, write_file
    from core.exports.formats import check_suffix, render
    from core.report.article import ArticleSettings, article_json

    if out:
        if any(out.resolve() == source.resolve() for source in files):
            raise MatchdeskError(f"{out} is one of the commentary files. Choose another name for the report.")
        check_suffix(out)
    with open_newsroom() as newsroom:
        for number, match in enumerate(_each_match(files, home, away, "summarizer", system), 1):
            article = newsroom.article(match, ArticleSettings(words=words), system, corrections)
            if out:
                if system == OWN_SYSTEM or facts_box:  # the facts box is always Matchdesk's
                    desk = newsroom.desk(match, tracker_only=True, corrections=corrections)
                    content = render(article, desk.state(), desk.match, out.suffix, facts_box)
                else:
                    content = render(article, State(match.home, match.away), match, out.suffix)
                if number == 1:
                    write_file(out, content)
                say(f"Saved {out if number == 1 else write_beside(out, number, content)}", err=True)
            if as_json:
                print_json(article_json(article, match))
                continue
            if not out:
                say("\n\n".join([article.headline, *article.paragraphs]) + "\n")
            for doubt in dict.fromkeys([*article.doubts, *(d for s in article.sentences for d in s.doubts)]):
                say(f"Check: {doubt}", err=True)
