"""`eval`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.commands.common import AsJson, Words, open_newsroom, print_json, say
from core.reference import Record

if TYPE_CHECKING:
    from app.newsroom import Newsroom

Data = Annotated[Path, typer.Argument(help="A file of matches, a folder of them, or a corpus.")]
Split = Annotated[str | None, typer.Option(help="Only train, valid or test, as the corpus's splits.json has them.")]
Source = Annotated[str | None, typer.Option(help="Only this source of the corpus, such as ucl.")]
Systems = Annotated[str | None, typer.Option(help="Names, separated by commas. If left out, all that are ready.")]


def listed(names: str | None) -> list[str]:
    return [name.strip() for name in names.split(",")] if names else []


def _print_rows(rows: list[dict[str, Any]], as_json: bool) -> None:
    for row in rows:
        if as_json:
            print_json(row)
        else:
            titles = [row[key] for key in ("system", "level") if key in row]
            figures = (f"  {key:<27}{value}" for key, value in row.items() if value not in (None, *titles))
            say("\n".join([", ".join(titles), *figures]))


def eval_trackers(
    data: Data,
    systems: Systems = None,
    split: Split = None,
    source: Source = None,
    scorelines: Annotated[bool, typer.Option(help="Also track with the stated scorelines removed.")] = True,
    sheets: Annotated[bool, typer.Option(help="Also track with the team sheets removed.")] = True,
    as_json: AsJson = False,
) -> None:
    """Score trackers against gold events."""
    from ml.research.data.records import load_data, with_events
    from ml.research.evaluation.trackers import Tracked, baseline_rows
    from ml.research.systems import DEFAULT, chosen_systems

    records = with_events(load_data(data, split, source), data)
    rows = []
    with open_newsroom() as newsroom:
        for system in chosen_systems("tracker", listed(systems), [record.match for record in records]):
            if system.name == DEFAULT:
                rows += _own_tracker_rows(newsroom, records, scorelines, sheets)
            else:
                runs = [Tracked(record, newsroom.state(record.match, system.name)) for record in records]
                rows += [{"system": system.name, **row} for row in baseline_rows(runs, system.levels)]
    _print_rows([{**row, "matches": len(records)} for row in rows], as_json)


def _own_tracker_rows(
    newsroom: "Newsroom", records: Sequence[Record], scorelines: bool, sheets: bool
) -> list[dict[str, Any]]:
    from ml.labels.withholding import without_scorelines, without_sheets
    from ml.research.evaluation import trackers

    runs = [trackers.Tracked(record, newsroom.desk(record.match, tracker_only=True)) for record in records]
    cut = [replace(run, upto=trackers.before_full_time(run.record)) for run in runs]
    live = {"live_scores": trackers.live_score_share(runs)}
    rows = [
        {"system": "matchdesk", "level": "team", **trackers.team_row(runs)},
        {"system": "matchdesk", "level": "player", **trackers.player_row(runs), **live},
        {"system": "matchdesk_cut", "level": "player", **trackers.player_row(cut, trackers.CUT_TOLERANCE)},
    ]
    for name, wanted, without in (("scorelines", scorelines, without_scorelines), ("sheets", sheets, without_sheets)):
        if wanted:
            blind = [trackers.Tracked(one, newsroom.desk(without(one.match), tracker_only=True)) for one in records]
            rows.append({"system": f"matchdesk_no_{name}", "level": "player", **trackers.player_row(blind)})
    if plays := trackers.plays_row(runs):
        rows.append({"system": "matchdesk", "level": "plays", **plays})
    return rows


def eval_summarizers(
    data: Data,
    systems: Systems = None,
    words: Words = 400,
    split: Split = None,
    source: Source = None,
    as_json: AsJson = False,
) -> None:
    """Score summarizers against the published reports, at equal length."""
    from core.report.article import ArticleSettings
    from ml.research.data.records import load_data, with_reports
    from ml.research.evaluation.summarizers import summarizer_rows
    from ml.research.systems import chosen_systems

    records = with_reports(load_data(data, split, source), data)
    names = [system.name for system in chosen_systems("summarizer", listed(systems), [r.match for r in records])]
    settings = ArticleSettings(words=words)
    with open_newsroom() as newsroom:
        rows = summarizer_rows(records, names, words, lambda record: newsroom.article(record.match, settings))
    _print_rows([{**row, "matches": len(records)} for row in rows], as_json)
