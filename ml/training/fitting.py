"""Fits the fold's weights on training matches that neither reader has learnt.

There are few such matches and the readers get most of them right, so every weight is held near its prior.
"""

import hashlib
import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.desk import Desk, complete
from core.errors import MatchdeskError
from core.models import READERS, Models, OutputCache
from core.reading.prompts import make_prompt
from core.reading.vocabulary import FLAGS, ROLES
from core.reference import Record
from core.tracking.doubt import chance_of
from core.tracking.evidence import POOL_OF, testimony
from core.tracking.fold import Folded, fold_with
from core.tracking.weights import Costs, Levels, Pool, Pools, Signs, Weights
from ml.labels.cases import match_cases
from ml.labels.events import labelled_events, labelled_result
from ml.labels.marking import mark_events, mark_plays, score_is_right
from ml.labels.sampling import held_back, prose_records
from ml.labels.targets import UNKNOWN, flag_targets, role_targets
from ml.labels.withholding import without_scorelines, without_sheets
from ml.training.provenance import source_commit

_FORMS = {"whole": lambda match: match, "no_sheets": without_sheets, "no_scorelines": without_scorelines}
# How far a weight may be expected to lie from its prior.
_POOL_SPREAD, _SIGN_SPREAD, _COST_SPREAD = (0.1, 0.1, 0.5, 0.5), 0.4, 0.3  # the last is a share of the prior
_SWEEPS, _PASSES = 2, 200
_MISSED_GOAL, _OTHER_MISTAKE = 4.0, 1.0  # in the units of log loss
# Half of what an editor will bear, since other publishers' commentary is harder to read than this.
_RIGHT_GOALS_FLAGGED = {"whole": 0.05, "no_sheets": 0.15}
_DOUBT_LEVELS, _PLAY_LEVELS = (0.03, 0.05, 0.08, 0.12, 0.18), (0.5, 0.6, 0.7, 0.8, 0.9)
_OUTCOMES_RIGHT, _DETAILS_RIGHT, _FEWEST_PLAYS = 0.95, 0.9, 50
Examples = list[tuple[Sequence[float], bool]]


@dataclass(frozen=True)
class Trial:
    """A match in one form, read by both readers."""

    source: str
    record: Record
    form: str
    desk: Desk

    def fold(self, weights: Weights) -> Folded:
        return fold_with(weights, self.desk.match, self.desk.annotations, self.desk.linker)


def fit_weights(
    corpus: Path, models: Models, cache: OutputCache | None, out: Path, records: Sequence[tuple[str, Record]] = ()
) -> Weights:
    """Writes weights.json and card.json in the folder `out`.

    For readers that did learn the held-back matches, `records` gives others, each with its source.
    """
    records = records or [(source, record) for source, record in prose_records(corpus, "train") if held_back(record)]
    if not records:
        raise MatchdeskError(f"{corpus} has no labelled training matches to fit the fold's weights on.")
    trials = read_trials(records, models, cache)
    weights = fit(trials)
    text = "\n".join(comment.text for _, record in records for comment in record.match.comments)
    card = {
        "stage": "fold",
        "data": f"{len(records)} matches that neither reader learnt, of "
        f"{', '.join(sorted({source for source, _ in records}))}: whole, without team sheets and without scorelines.",
        "data_hash": hashlib.sha256(text.encode()).hexdigest(),
        "matches": sorted(record.source_id for _, record in records),
        "commit": source_commit(),
        "readers": {stage: models.versions[stage] for stage in READERS},
        "on_those_matches": {"priors": _figures(trials, Weights()), "fitted": _figures(trials, weights)},
    }
    out.mkdir(parents=True, exist_ok=True)
    (out / "weights.json").write_text(weights.to_json(), encoding="utf-8")
    (out / "card.json").write_text(json.dumps(card, indent=2) + "\n", encoding="utf-8")
    return weights


def read_trials(records: Sequence[tuple[str, Record]], models: Models, cache: OutputCache | None) -> list[Trial]:
    return [
        Trial(source, _with_gold(source, record), form, complete(Desk(change(record.match)), models, cache, True))
        for source, record in records
        for form, change in _FORMS.items()
    ]


def _with_gold(source: str, record: Record) -> Record:
    if record.reference.events is not None:
        return record
    events, score = labelled_events(source, record), labelled_result(source, record)
    return replace(record, reference=replace(record.reference, events=events, score=score))


def fit(trials: Sequence[Trial]) -> Weights:
    """Each part rests on those before it."""
    weights = Weights(pools=_fit_pools(trials))
    for _ in range(_SWEEPS):
        weights = _improve_costs(trials, weights)
    # Log loss can be lowered by passing over faint goals, which an editor minds more than a flagged one.
    weights = min(Weights(), weights, key=lambda option: _goal_mistakes(trials, option))
    weights = _fit_doubt(trials, weights)
    return replace(weights, levels=_fit_levels(trials, weights))


def _goal_mistakes(trials: Sequence[Trial], weights: Weights) -> int:
    return sum(counts["wrong_goals"] + counts["missed_goals"] for counts in _figures(trials, weights).values())


def regression(
    examples: Examples, prior: Sequence[float], spread: Sequence[float], signed: Sequence[bool]
) -> list[float]:
    """Logistic, with a normal prior. A `signed` weight keeps its prior's sign. A match's forms count as one match."""
    if not examples:
        return list(prior)
    terms, truth = np.array([row for row, _ in examples], float), np.array([answer for _, answer in examples], float)
    weights = np.array(prior, float)
    for number in [*range(len(prior))] * _PASSES:  # Newton's method, one weight at a time
        chances, term, pull = 0.5 + 0.5 * np.tanh(terms @ weights / 2), terms[:, number], spread[number] ** -2
        slope = term @ (chances - truth) / len(_FORMS) + pull * (weights[number] - prior[number])
        curve = term**2 @ (chances * (1 - chances)) / len(_FORMS) + pull
        weights[number] -= np.clip(slope / curve, -spread[number], spread[number])
        weights[number] *= not signed[number] or weights[number] * prior[number] > 0
    return [float(weight) for weight in weights]


def _fit_pools(trials: Sequence[Trial]) -> Pools:
    examples: dict[str, Examples] = defaultdict(list)
    for trial in trials:
        for claim, said, truth in _claims(trial):
            if truth != UNKNOWN and Pool().chance(*said):
                examples[POOL_OF[claim]].append((Pool.terms(*said), bool(truth)))
    signed = (True, True, True, False)
    return Pools(
        *(Pool(*regression(examples[name], prior, _POOL_SPREAD, signed)) for name, prior in Pools()._asdict().items())
    )


def _claims(trial: Trial) -> Iterator[tuple[str, tuple[float, float, float], float]]:
    cases = {case.text: case for case in match_cases(trial.source, trial.record)}
    written = {comment.id: comment.text for comment in trial.record.match.comments}
    for annotation in trial.desk.annotations:
        if case := cases.get(written[annotation.comment.id]):
            case = replace(case, text=annotation.passage)
            prompt = make_prompt(annotation.passage, trial.desk.linker, annotation.previous)
            flags, roles = flag_targets(case, FLAGS), role_targets(case, prompt, ROLES)
            for (slot, claim), said in testimony(annotation).items():
                yield claim, said, flags[FLAGS.index(claim)] if slot is None else roles[slot][ROLES.index(claim)]


def _loss(trial: Trial, weights: Weights) -> float:
    """Log loss on the goals, by the search's own beliefs, and a count of the other mistakes."""
    state, signs = trial.fold(weights)
    found, total = mark_events(trial.record, state), 0.0
    for event, right in [*((e, True) for e, _ in found.agreed), *((e, False) for e in found.only_tracked)]:
        if event.type == "goal" and (own := signs.get(event.id)):
            sure = chance_of(own.unlikely) * chance_of(own.unclear_player)
            total -= math.log(sure if right else 1 - sure)
        else:
            total += _OTHER_MISTAKE * (not right)
    return total + sum(_MISSED_GOAL if gold.type == "goal" else _OTHER_MISTAKE for gold in found.only_official)


def _improve_costs(trials: Sequence[Trial], weights: Weights) -> Weights:
    """Tries each cost a step up and a step down, and takes the steps that pay for leaving the prior."""
    prior = Costs()

    def totals(options: Sequence[Costs]) -> list[float]:
        losses = np.sum(
            [[_loss(trial, replace(weights, costs=costs)) for costs in options] for trial in trials], axis=0
        )
        moved = (np.array(options) - prior) / (_COST_SPREAD * np.abs(prior))
        return list(losses / len(_FORMS) + (moved**2).sum(axis=1) / 2)

    steps = [
        {name: getattr(weights.costs, name) + way * _COST_SPREAD * value}
        for name, value in prior._asdict().items()
        for way in (-1, 1)
    ]
    now, *tried = totals([weights.costs, *(weights.costs._replace(**step) for step in steps)])
    paying = [steps[number] for number in np.argsort(tried) if tried[number] < now]
    # Steps that pay alone may not pay together.
    options = [weights.costs]
    for step in paying:
        options.append(options[-1]._replace(**step))
    return replace(weights, costs=options[int(np.argmin(totals(options)))])


def _fit_doubt(trials: Sequence[Trial], weights: Weights) -> Weights:
    events: Examples = []
    scores: Examples = []
    for trial in trials:
        state, signs = trial.fold(weights)
        found = mark_events(trial.record, state)
        verdicts = [*((event, False) for event, _ in found.agreed), *((event, True) for event in found.only_tracked)]
        events += [(signs[event.id], wrong) for event, wrong in verdicts if event.id in signs]
        if (right := score_is_right(trial.record, state)) is not None:
            scores.append((signs["score"], not right))

    def fitted(examples: Examples, prior: Signs) -> Signs:
        return Signs(*regression(examples, prior, [_SIGN_SPREAD] * len(prior), [True] * len(prior)))

    return replace(
        weights, event_doubt=fitted(events, weights.event_doubt), score_doubt=fitted(scores, weights.score_doubt)
    )


def _fit_levels(trials: Sequence[Trial], weights: Weights) -> Levels:
    """The lowest that keep flags rare and plays right."""
    levels, whole = weights.levels, [trial for trial in trials if trial.form == "whole"]

    def at(**level: float) -> Weights:
        return replace(weights, levels=levels._replace(**level))

    def flags_are_rare(doubt: float) -> bool:
        figures = _figures(trials, at(doubt=doubt))
        return all(
            figures[f]["right_goals_flagged"] <= most * figures[f]["right_goals"]
            for f, most in _RIGHT_GOALS_FLAGGED.items()
        )

    def verdicts(**level: float) -> tuple[list[bool], list[bool]]:
        marked = [one for t in whole for one in mark_plays(t.source, t.record, t.fold(at(**level)).state)[0]]
        return [one.outcome for one in marked], [right for one in marked for right in one.details]

    doubt = next(filter(flags_are_rare, _DOUBT_LEVELS), _DOUBT_LEVELS[-1])
    if min(map(len, verdicts())) < _FEWEST_PLAYS:
        return levels._replace(doubt=doubt)
    outcome = next((n for n in _PLAY_LEVELS if np.mean(verdicts(outcome=n)[0]) >= _OUTCOMES_RIGHT), _PLAY_LEVELS[-2])
    detail = next((n for n in _PLAY_LEVELS[2:] if np.mean(verdicts(detail=n)[1]) >= _DETAILS_RIGHT), _PLAY_LEVELS[-1])
    return Levels(doubt, outcome, detail)


def _figures(trials: Sequence[Trial], weights: Weights) -> dict[str, dict[str, int]]:
    figures: dict[str, dict[str, int]] = {form: defaultdict(int) for form in _FORMS}
    for trial in trials:
        found, counts = mark_events(trial.record, trial.fold(weights).state), figures[trial.form]
        for name, events in (("right", [event for event, _ in found.agreed]), ("wrong", found.only_tracked)):
            counts[f"{name}_goals"] += sum(event.type == "goal" for event in events)
            counts[f"{name}_goals_flagged"] += sum(event.type == "goal" and bool(event.doubts) for event in events)
        counts["missed_goals"] += sum(gold.type == "goal" for gold in found.only_official)
    return figures
