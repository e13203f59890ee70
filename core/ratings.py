"""SportsSum2.0's human evaluation: articles rated blind, from 1 to 3."""

import csv
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from io import StringIO
from statistics import fmean

from core.errors import MatchdeskError
from core.exports.events import spreadsheet_cell

SCALE = (1, 2, 3)  # 3 is the best in every aspect
ASPECTS = ("informativeness", "redundancy", "fluency", "overall")


@dataclass(frozen=True)
class Sample:
    match_id: str
    match_title: str
    system: str
    text: str

    @property
    def blind_text(self) -> str:
        """As one paragraph, since the layout would give some systems away."""
        return " ".join(self.text.split())


@dataclass(frozen=True)
class Rating:
    sample: Sample
    rater: str
    marks: tuple[int, ...]  # in the order of ASPECTS
    rated_at: datetime

    def __post_init__(self) -> None:
        if len(self.marks) != len(ASPECTS) or not set(self.marks) <= set(SCALE):
            raise MatchdeskError("Give each of the four aspects a mark from 1 to 3.")


def blind_order(samples: Iterable[Sample], rater: str, done: Iterable[Rating], rng: random.Random) -> list[Sample]:
    """What this rater has yet to rate, shuffled."""
    rated = {rating.sample for rating in done if rating.rater == rater}
    left = [sample for sample in dict.fromkeys(samples) if sample not in rated]
    return rng.sample(left, len(left))


def mean_marks(ratings: Sequence[Rating]) -> dict[str, tuple[int, list[float]]]:
    """By system: how many ratings it has, and the mean of each aspect."""
    marks: dict[str, list[tuple[int, ...]]] = {}
    for rating in ratings:
        marks.setdefault(rating.sample.system, []).append(rating.marks)
    return {system: (len(rows), [fmean(one) for one in zip(*rows, strict=True)]) for system, rows in marks.items()}


def ratings_csv(ratings: Sequence[Rating]) -> bytes:
    content = StringIO()
    writer = csv.writer(content)
    writer.writerow(("rater", "match_id", "match", "system", *ASPECTS, "rated_at", "article"))
    for rating in ratings:
        sample, when = rating.sample, rating.rated_at.isoformat(timespec="seconds")
        row = (rating.rater, sample.match_id, sample.match_title, sample.system, *rating.marks, when, sample.text)
        writer.writerow(map(spreadsheet_cell, row))
    return content.getvalue().encode("utf-8-sig")
