"""`track` and `write`."""

from pathlib import Path
from typing import Annotated

import typer

from app.commands.common import (
    AsJson,
    Away,
    Corrections,
    Files,
    Home,
    Words,
    each_match,
    open_newsroom,
    print_json,
    say,
    state_text,
)
from core.errors import MatchdeskError
from core.tracking.state import state_json


def track(
    files: Files, as_json: AsJson = False, corrections: Corrections = False, home: Home = None, away: Away = None
) -> None:
    """Print the score and the events of each match."""
    with open_newsroom() as newsroom:
        for match in each_match(files, home, away):
            state = newsroom.desk(match, tracker_only=True, corrections=corrections).state()
            if as_json:
                print_json(state_json(state, match))
            else:
                say(state_text(state) + "\n")


def write(
    files: Files,
    words: Words = 400,
    out: Annotated[
        Path | None, typer.Option(help="Save as .md, .txt, .html, .docx or .json (ninjs). Later matches get -2, -3...")
    ] = None,
    facts_box: Annotated[bool, typer.Option("--facts-box", help="Add scorers, cards and line-ups to --out.")] = False,
    as_json: AsJson = False,
    corrections: Corrections = False,
    home: Home = None,
    away: Away = None,
) -> None:
    """Write a report of each match."""
    from core.article.model import ArticleSettings, article_json
    from core.exports.formats import check_suffix, export

    def destination(number: int) -> Path | None:
        path = out.with_stem(f"{out.stem}-{number}") if out and number > 1 else out
        if path and any(path.resolve() == source.resolve() for source in files):
            raise MatchdeskError(f"{path} is one of the commentary files. Choose another name for the report.")
        return path

    if first := destination(1):
        check_suffix(first)
    with open_newsroom() as newsroom:
        for number, match in enumerate(each_match(files, home, away), 1):
            desk = newsroom.desk(match, corrections=corrections)
            article = desk.article(ArticleSettings(words=words))
            if path := destination(number):
                export(path, article, desk.state(), desk.match, facts_box)
                say(f"Saved {path}", err=True)
            if as_json:
                print_json(article_json(article, match))
                continue
            if not out:
                say("\n\n".join([article.headline, *article.paragraphs]) + "\n")
            for doubt in dict.fromkeys([*article.doubts, *(d for s in article.sentences for d in s.doubts)]):
                say(f"Check: {doubt}", err=True)
