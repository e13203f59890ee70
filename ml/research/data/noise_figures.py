"""How well the noise is found, against the project's model-labelled reports."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.errors import MatchdeskError
from ml.corpus import corpus_matches, source_folder
from ml.research.data.noise import KINDS, marked_sentences
from resources import ROOT

LABELS = ROOT / "labels" / "noise.jsonl"


def noise_rows(root: Path) -> Iterator[dict[str, Any]]:
    """A row for each part of the sample and kind of noise. For `any`, a cut need not be of the right kind."""
    rows = [json.loads(line) for line in LABELS.read_text(encoding="utf-8").splitlines()]
    records = {
        (source, record.source_id): record
        for source in {row["source"] for row in rows}
        if source_folder(root, source).is_dir()
        for record in corpus_matches(source_folder(root, source), {r["match"] for r in rows if r["source"] == source})
    }
    if not records:
        raise MatchdeskError(f"{root} holds none of the labelled reports. Run: matchdesk data fetch all")
    for part in ("tune", "report"):
        labelled = [row for row in rows if row["part"] == part and (row["source"], row["match"]) in records]
        pairs = [
            (row["noise"].get(sentence.key), sentence.kind)
            for row in labelled
            for sentence in marked_sentences(records[row["source"], row["match"]])
        ]
        for name, kinds in (("any", set(KINDS)), *((kind, {kind}) for kind in KINDS)):
            yield {
                "part": part,
                "kind": name,
                "reports": len(labelled),
                "sentences": len(pairs),
                "noise": sum(label in kinds for label, _ in pairs),
                "cuts": sum(found in kinds for _, found in pairs),
                "right": sum(label in kinds and found in kinds for label, found in pairs),
            }
