"""`track` and `write`."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.commands.common import (
    AsJson,
    Away,
    Corrections,
    Files,
    Home,
    Rewriter,
    RewriterModel,
    Words,
    open_newsroom,
    print_json,
    say,
    state_text,
)
from core.errors import MatchdeskError
from core.language import check_language
from core.match import Match
from core.report.article import ArticleSettings, Quote, article_json
from core.report.style import HouseStyle
from core.tracking.state import State, state_json
from ml.catalogue import OWN_SYSTEM

if TYPE_CHECKING:
    from ml.research.systems import SystemKind

System = Annotated[str, typer.Option(help="A baseline to use instead. `matchdesk systems` lists them.")]


def _language_check(kind: "SystemKind", name: str) -> Callable[[Match], None]:
    if name == OWN_SYSTEM:
        return check_language
    from ml.research.systems import ready_system  # only when a baseline is asked for by name

    return ready_system(kind, name).check_reads


@contextmanager
def _carrying_on() -> Iterator[Callable[[str], None]]:
    """A failure is reported and the rest is still done; the command then exits with an error."""
    failures = []

    def fail(message: str) -> None:
        failures.append(message)
        say(message, err=True)

    yield fail
    if failures:
        raise typer.Exit(1)


def _each_match(
    files: Sequence[Path],
    home: str | None,
    away: str | None,
    kind: "SystemKind",
    name: str,
    fail: Callable[[str], None],
) -> Iterator[Match]:
    from core.readers.files import read_file

    check_reads = _language_check(kind, name)
    for path in files:
        try:
            records = read_file(path, home, away, any_language=name != OWN_SYSTEM)
            for record in records:
                check_reads(record.match)
        except MatchdeskError as error:
            fail(str(error) if str(error).startswith(str(path)) else f"{path}: {error}")
            continue
        for number, record in enumerate(records, 1):
            if sys.stderr.isatty() and len(files) + len(records) > 2:
                say(f"{path.name} {number}/{len(records)}: {record.match.home} v {record.match.away}", err=True)
            for note in record.notes:
                say(f"{path}{f', match {number}' * (len(records) > 1)}: {note}", err=True)
            yield record.match


def track(
    files: Files,
    as_json: AsJson = False,
    corrections: Corrections = False,
    home: Home = None,
    away: Away = None,
    system: System = "matchdesk",
    rewriter: Rewriter = "",
    rewriter_model: RewriterModel = "",
) -> None:
    """Print the score and the events of each match."""
    with open_newsroom(rewriter, rewriter_model) as newsroom, _carrying_on() as fail:
        for match in _each_match(files, home, away, "tracker", system, fail):
            state = newsroom.state(match, system, corrections)
            if as_json:
                print_json(state_json(state, newsroom.as_cited(match, corrections)))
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
    rewriter: Rewriter = "",
    rewriter_model: RewriterModel = "",
    weights: Annotated[
        str, typer.Option(metavar="I,F,R", help="How much importance, fluency and redundancy count in choosing.")
    ] = "0.6,0.2,0.2",
    side: Annotated[Literal["home", "away"] | None, typer.Option(help="Write for that club's readers.")] = None,
    round_up: Annotated[bool, typer.Option("--round-up", help="One article for all the matches.")] = False,
    angle: Annotated[str | None, typer.Option(help="What to lead on: the id of one of --json's angles.")] = None,
    note: Annotated[list[str] | None, typer.Option(help="A sentence of your own context. May be repeated.")] = None,
    quote: Annotated[list[str] | None, typer.Option(metavar="'NAME: WORDS'", help="May be repeated.")] = None,
    style: Annotated[Path | None, typer.Option(metavar="FILE", help="A house style, in TOML.")] = None,
) -> None:
    """Write a report of each match."""
    from core.copy.pieces import Piece
    from core.exports.formats import check_suffix, render
    from core.files import write_beside, write_file
    from core.report.style_file import read_style

    settings = ArticleSettings(
        words,
        *_weights(weights),
        side=side,
        angle=angle,
        notes=tuple(note or ()),
        quotes=tuple(map(_quote, quote or ())),
        style=read_style(style) if style else HouseStyle(),
    )
    if system != OWN_SYSTEM and (side or round_up or angle or note or quote or style):
        flags = "--side, --round-up, --angle, --note, --quote and --style"
        raise MatchdeskError(f"{flags} apply only to the system {OWN_SYSTEM}.")
    if round_up and (side or facts_box):
        raise MatchdeskError("--side and --facts-box are about one match, so they cannot go with --round-up.")
    if out:
        if any(out.resolve() == source.resolve() for source in files):
            raise MatchdeskError(f"{out} is one of the commentary files. Choose another name for the report.")
        check_suffix(out)
    with open_newsroom(rewriter, rewriter_model) as newsroom, _carrying_on() as fail:
        matches = _each_match(files, home, away, "summarizer", system, fail)
        pieces = filter(None, [list(matches)] if round_up else ([match] for match in matches))
        for number, covered in enumerate(pieces, 1):
            if round_up:
                article, match = newsroom.round_up(covered, settings, corrections)
            else:
                article, match = newsroom.article(covered[0], settings, system, corrections), covered[0]
            if angle and angle not in (offered := [one.id for one in article.angles]):
                fail(f"There is no angle {angle} for {match.home} v {match.away}. Choose one of: {', '.join(offered)}.")
                continue
            if out:
                piece = Piece(f"for-{side}") if side else Piece()  # so that a newsroom tells one from another
                if others := tuple(one.id for one in covered if one.id != match.id):
                    piece = Piece("round-up", "Round-up", round_up=others)
                if system == OWN_SYSTEM or facts_box:  # the facts box is always Matchdesk's
                    desk = newsroom.desk(match, tracker_only=True, corrections=corrections)
                    content = render(article, desk.state(), desk.match, out.suffix, facts_box, piece)
                else:
                    content = render(article, State(match.home, match.away), match, out.suffix, piece=piece)
                if number == 1:
                    write_file(out, content)
                say(f"Saved {out if number == 1 else write_beside(out, number, content)}", err=True)
            if as_json:
                print_json(article_json(article, *(newsroom.as_cited(one, corrections) for one in covered)))
                continue
            if not out:
                say("\n\n".join([article.headline, *article.paragraphs]) + "\n")
            for doubt in dict.fromkeys([*article.doubts, *(d for s in article.sentences for d in s.doubts)]):
                say(f"Check: {doubt}", err=True)
            if article.shortfall:
                say(article.shortfall, err=True)


def _weights(given: str) -> tuple[float, float, float]:
    """Only their proportions matter."""
    try:
        importance, fluency, redundancy = weights = [float(part) for part in given.split(",")]
    except ValueError:
        weights = []
    if not weights or min(weights) < 0 or not 0 < (total := sum(weights)) < math.inf:
        raise MatchdeskError("--weights takes three numbers, 0 or more and not all 0, such as 0.6,0.2,0.2.")
    return importance / total, fluency / total, redundancy / total


def _quote(given: str) -> Quote:
    speaker, _, words = (part.strip() for part in given.partition(":"))
    if not (speaker and words):
        raise MatchdeskError("--quote takes a speaker, a colon and the words, such as 'Ann Lee: We were brave.'")
    return Quote(words, speaker)
