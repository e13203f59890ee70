"""`data`."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from app.commands.common import AsJson, print_json, say
from app.commands.research import Source, Split
from core.errors import MatchdeskError

commands = typer.Typer(help="Get, clean and prepare corpora.", no_args_is_help=True, rich_markup_mode=None)

Matches = Annotated[Path, typer.Argument(help="A file of matches, a folder of them, or a corpus.")]
Corpus = Annotated[Path, typer.Option(help="The corpus folder.")]
Seed = Annotated[int, typer.Option(help="Another seed gives another split.")]


@commands.command()
def fetch(
    name: Annotated[str, typer.Argument(help="ucl, goal, sportsmole, espn, caption or all.")],
    out: Corpus = Path("corpus"),
) -> None:
    """Download a public corpus, check its hashes and add its splits."""
    from ml.research.data import fetching
    from ml.research.data.sources import choose_sources, credit

    def progress(source: str, done: int, files: int) -> None:
        if done == files or done % 50 == 0:
            say(f"{source}: {done} of {files} files checked", err=True)

    names = choose_sources(name)
    for source in names:
        say(credit(source))
    fetching.fetch(names, out, progress)
    say(f"Saved in {out}", err=True)


@commands.command()
def clean(
    data: Matches,
    accept: Annotated[list[str] | None, typer.Option(help="Accept the cut with this key. May be repeated.")] = None,
    reject: Annotated[list[str] | None, typer.Option(help="Keep the sentence with this key. May be repeated.")] = None,
    out: Annotated[Path | None, typer.Option(help="Save the matches with clean reports, as JSON Lines.")] = None,
    as_json: AsJson = False,
) -> None:
    """Mark other games, history, and adverts and link text in reports. The data itself is never changed."""
    from core.files import check_destination, write_file
    from core.readers.match_file import match_file_json
    from ml.corpus import SPLITS_FILE
    from ml.research.data.cleaning import clean_report, find_cuts, load_decisions, reported_matches, save_decisions

    if out:
        check_destination(out)
        beside_the_sources = (out.parent / SPLITS_FILE).is_file() and not out.exists()
        if out.resolve().is_relative_to(data.resolve()) and not beside_the_sources:
            raise MatchdeskError(f"{out} would be part of the data. Choose another place for the clean copy.")
    records = reported_matches(data)
    cuts = [(record, cut) for record in records for cut in find_cuts(record)]
    made = dict.fromkeys(accept or (), True) | dict.fromkeys(reject or (), False)
    if unknown := sorted(made.keys() - {cut.key for _, cut in cuts}):
        raise MatchdeskError(f"No cut in {data} has the key {unknown[0]}.")
    if made:
        save_decisions(made)
    decisions = load_decisions()
    for record, cut in cuts:
        decision = {True: "accepted", False: "rejected", None: "proposed"}[decisions.get(cut.key)]
        if as_json:
            row = {"match": record.source_id, "key": cut.key, "kind": cut.kind, "decision": decision, "text": cut.text}
            print_json(row)
        else:
            say(f"{cut.key}  {decision}  {cut.kind}  {record.match.home} v {record.match.away}: {cut.text}")
    say(f"{len(cuts)} cuts in {len(records)} reports", err=True)
    if out:
        matches = (match_file_json(record.match) | {"report": clean_report(record, decisions)} for record in records)
        write_file(out, "".join(f"{json.dumps(match)}\n" for match in matches).encode())
        say(f"Saved {out}, with commentary and reports but no gold events or scores", err=True)


def eval_cleaning(data: Annotated[Path, typer.Argument(help="The corpus folder.")], as_json: AsJson = False) -> None:
    """Score the cuts of `data clean` against model-labelled reports."""
    from ml.research.data.noise_figures import noise_rows

    for row in noise_rows(data):
        if as_json:
            print_json(row)
        else:
            say("{part:<7}{kind:<11}{right} of {cuts} cuts right; {noise} of {sentences} sentences noise".format(**row))


@commands.command()
def prepare(data: Matches, out: Corpus = Path("corpus"), seed: Seed = 0) -> None:
    """Prepare matches as SOCCER does: no scorelines, START, BREAK and END, and 70/15/15 unless already split."""
    from ml.research.data import soccer
    from ml.research.data.records import PREPARED

    splits, left_out = soccer.prepare(data, out, seed)
    if left_out:
        say(f"Left out {left_out} matches that have no minutes or are given twice.", err=True)
    _say_sizes(out / PREPARED, splits)


@commands.command()
def split(folder: Annotated[Path, typer.Argument(help="A source's folder, in a corpus.")], seed: Seed = 0) -> None:
    """Split a source of your own 70/15/15, or as its files are named, in the splits.json above it."""
    from ml.corpus import corpus_matches, official_splits
    from ml.research.data.splits import add_splits, check_unsplit, make_splits

    folder = Path(os.path.abspath(folder))
    if not folder.is_dir():
        raise MatchdeskError(f"{folder} must be a folder of matches.")
    check_unsplit(folder.parent, folder.name)
    splits = make_splits((record.source_id for record in corpus_matches(folder)), seed, official_splits(folder))
    add_splits(folder.parent, {folder.name: splits})
    _say_sizes(folder, splits)


@commands.command("list")
def list_matches(data: Matches, split: Split = None, source: Source = None, as_json: AsJson = False) -> None:
    """List matches in the order that `eval` scores them. With --json, each with its commentary and no reference."""
    from core.readers.match_file import match_file_json
    from ml.research.data.records import load_data

    for record in load_data(data, split, source):
        if as_json:
            print_json({"match": record.source_id, **match_file_json(record.match)})
        else:
            say(f"{record.source_id}  {record.match.home} v {record.match.away}")


def _say_sizes(folder: Path, splits: dict[str, list[str]]) -> None:
    say(f"{folder}: {', '.join(f'{len(ids)} {split}' for split, ids in splits.items())}")
