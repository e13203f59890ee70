"""Matches on which the fold's weights are tried, and how the fold fares on them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from core.desk import Desk, complete
from core.models import Models, OutputCache
from core.reference import GoldEvent, Record
from core.tracking.fold import Folded, fold_with
from core.tracking.state import Event, State
from core.tracking.weights import Weights
from ml.labels.events import labelled_events, labelled_result
from ml.labels.marking import mark_events, score_is_right
from ml.labels.withholding import without_scorelines, without_sheets

FORMS = {"whole": lambda match: match, "no_scorelines": without_scorelines, "no_sheets": without_sheets}


class Marks(NamedTuple):
    folded: Folded
    events: list[tuple[Event, bool]]  # and whether each is right
    missed: list[GoldEvent]
    score: bool | None


@dataclass(frozen=True)
class Trial:
    """A match in one form, read by both readers."""

    source: str
    record: Record
    form: str
    desk: Desk
    # Marking is slower than folding, and most changes of weight leave the events as they were.
    _marked: dict[tuple[object, ...], tuple[list[bool | None], list[GoldEvent]]] = field(default_factory=dict)

    def marks(self, weights: Weights) -> Marks:
        folded = fold_with(weights, self.desk.match, self.desk.annotations, self.desk.linker)
        events = folded.state.events
        key = tuple((e.type, e.team, e.player, e.player_off, e.minute, e.own_goal, e.second_yellow) for e in events)
        if key not in self._marked:
            self._marked[key] = self._mark(folded.state)
        verdicts, missed = self._marked[key]
        marked = [(event, right) for event, right in zip(events, verdicts, strict=True) if right is not None]
        return Marks(folded, marked, missed, score_is_right(self.record, folded.state))

    def _mark(self, state: State) -> tuple[list[bool | None], list[GoldEvent]]:
        """The right player at the wrong end is a wrong goal."""
        found = mark_events(self.record, state)
        right = {event.id: event.own_goal == gold.own_goal for event, gold in found.agreed}
        right |= dict.fromkeys((event.id for event in found.only_tracked), False)
        return [right.get(event.id) for event in state.events], found.only_official


def read_trials(records: Iterable[tuple[str, Record]], models: Models, cache: OutputCache | None) -> list[Trial]:
    """Without team sheets every comment must be read again, so only each source's every other match is."""
    trials, seen = [], Counter[str]()
    for source, record in records:
        for form, change in FORMS.items():
            if form != "no_sheets" or seen[source] % 2 == 0:
                desk = complete(Desk(change(record.match)), models, cache, tracker_only=True)
                trials.append(Trial(source, _with_gold(source, record), form, desk))
        seen[source] += 1
    return trials


def _with_gold(source: str, record: Record) -> Record:
    if record.reference.events is not None:
        return record
    events, score = labelled_events(source, record), labelled_result(source, record)
    return replace(record, reference=replace(record.reference, events=events, score=score))


def figures(trials: Sequence[Trial], weights: Weights) -> dict[str, Counter[str]]:
    """By form. `grave` are goals, dismissals and scores, and a score is flagged with the match or any goal."""
    tallies = {form: Counter[str]() for form in FORMS}
    for trial in trials:
        (state, _), events, missed, score = trial.marks(weights)
        counts = tallies[trial.form]
        for event, right in events:
            name = ("right_" if right else "wrong_") + ("goals" if event.type == "goal" else "others")
            counts[name] += 1
            counts["right_goals_flagged"] += name == "right_goals" and bool(event.doubts)
            if not right and event.type in ("goal", "red_card"):
                counts.update(wrong_grave=1, wrong_grave_flagged=bool(event.doubts))
        counts.update("missed_goals" if gold.type == "goal" else "missed_others" for gold in missed)
        if score is False:
            counts.update(wrong_grave=1, wrong_grave_flagged=bool(state.doubts or any(g.doubts for g in state.goals)))
    return {
        form: Counter(dict(sorted((name, int(n)) for name, n in counts.items()))) for form, counts in tallies.items()
    }
