"""Reports without their noise, and a person's decisions about each cut."""

import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from core.errors import MatchdeskError
from core.reference import Record
from core.store.database import database_path
from ml.corpus import corpus_matches
from ml.research.data.noise import ReportSentence, marked_sentences
from ml.research.data.splits import save

Decisions = Mapping[str, bool]  # by a sentence's key: whether its cut was accepted


def reported_matches(place: Path) -> list[Record]:
    records = [record for record in corpus_matches(place) if record.reference.report]
    if not records:
        raise MatchdeskError(f"{place} has no reports to clean.")
    return records


def find_cuts(record: Record) -> list[ReportSentence]:
    return [sentence for sentence in marked_sentences(record) if sentence.kind]


def clean_report(record: Record, decisions: Decisions | None = None) -> str:
    """The report with every cut made but the rejected ones. `decisions` are the saved ones unless given."""
    decisions = load_decisions() if decisions is None else decisions
    report = record.reference.report or ""
    cuts = [cut for cut in find_cuts(record) if decisions.get(cut.key, True)]
    for cut in reversed(cuts):
        report = report[: cut.start] + report[cut.end :].lstrip(" ")
    return "\n".join(line.strip() for line in report.splitlines() if line.strip()) if cuts else report


def decisions_path() -> Path:
    return database_path().with_name("cleaning.json")


def load_decisions() -> dict[str, bool]:
    path = decisions_path()
    try:
        return TypeAdapter(dict[str, bool]).validate_json(path.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise MatchdeskError(f"{path} cannot be read ({error.strerror}).") from error
    except ValidationError as error:
        raise MatchdeskError(f"{path} is damaged. Mend it, or move it away to start the decisions again.") from error


def save_decisions(made: Decisions) -> None:
    """Adds to the decisions that are there."""
    save(decisions_path(), json.dumps(load_decisions() | dict(made), indent=0, sort_keys=True).encode())
