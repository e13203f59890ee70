"""The matches that an evaluation runs on."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from core.errors import MatchdeskError
from core.reference import Record
from ml.corpus import SPLITS, corpus_matches, corpus_root, say_if_missing, source_folder, split_ids
from ml.labels.events import labelled_events, labelled_result
from ml.research.data.exposure import is_among, marks
from ml.research.data.gold import with_tidy_gold

PREPARED = "soccer"  # the source that `data prepare` writes


def load_data(path: Path, split: str | None = None, source: str | None = None) -> list[Record]:
    """Every match in a file or a folder, or only those of a split or a source of the corpus that it belongs to."""
    if records := find_records(path, split, source):
        return records
    raise MatchdeskError(f"{path} holds no matches{f' of the {split} split' if split else ''}.")


def find_records(path: Path, split: str | None, source: str | None, most: int | None = None) -> list[Record]:
    """As `load_data`, but there may be none. `most` caps each split of each source."""
    if not path.exists():
        raise MatchdeskError(f"{path}: there is no such file or folder.")
    if split and split not in SPLITS:
        raise MatchdeskError(f"There is no split named {split}. Choose from {', '.join(SPLITS)}.")
    root = corpus_root(path)
    if root is None:
        if split or source:
            raise MatchdeskError(f"{path} has no splits.json beside or above it, so it has no splits or sources.")
        return [with_tidy_gold(record) for record in corpus_matches(path)]
    sources = split_ids(root)
    if source and source not in sources:
        raise MatchdeskError(f"There is no source named {source}. Choose from {', '.join(sources)}.")
    wanted = {
        (source_folder(root, name), match)
        for name, splits in sources.items()
        for part, ids in splits.items()
        for match in ids[:most]
        if source in (None, name) and split in (None, part)
    }
    records: list[Record] = []
    prepared: list[Record] = []
    for place in sorted({folder for folder, _ in wanted}) if root == path.resolve() else [path.resolve()]:
        name = place.relative_to(root).parts[0]
        ids = {match for folder, match in wanted if folder.name == name} if split or source else None
        found = list(_within(place, root, ids))
        if ids and place == root / name:
            say_if_missing(ids, [record.source_id for record in found], place)
        labelled = [_labelled("guardian" if name == "feeds" else name, record) for record in found]
        (prepared if name == PREPARED else records).extend(labelled)
    # A match that is counted beside its own prepared copy would make any difference look significant.
    originals = [marks(record.match) for record in records] if prepared else []
    records += [copy for copy in prepared if not (originals and is_among(copy.match, originals))]
    return [with_tidy_gold(record) for record in records]


def _within(place: Path, root: Path, ids: set[str] | None) -> Iterable[Record]:
    """A file alone does not show that its ids clash with those of the files beside it."""
    prefix = f"{Path(*place.relative_to(root).parts[1:]).as_posix()}:"
    return corpus_matches(place, ids and {match.removeprefix(prefix) for match in ids})


def with_events(records: list[Record], path: Path) -> list[Record]:
    if found := [record for record in records if record.reference.events is not None]:
        return found
    raise MatchdeskError(f"{path} has no gold events to score a tracker against.")


def with_reports(records: list[Record], path: Path) -> list[Record]:
    """Matches without a report still show whether the result and the scorers are right."""
    if found := [record for record in records if record.reference.report] or [r for r in records if r.reference.score]:
        return found
    raise MatchdeskError(f"{path} has no reports to score a summarizer against.")


def with_facts(records: list[Record], path: Path) -> list[Record]:
    if found := [record for record in records if record.reference.score or record.reference.events is not None]:
        return found
    raise MatchdeskError(f"{path} has no final scores or gold events to hold a report against.")


def _labelled(source: str, record: Record) -> Record:
    """Sources without gold events are scored against the project's model-labelled ones, where it has them."""
    if record.reference.events is not None or (score := labelled_result(source, record)) is None:
        return record
    return replace(record, reference=replace(record.reference, events=labelled_events(source, record), score=score))
