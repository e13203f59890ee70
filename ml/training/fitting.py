"""Fits the fold's weights on the training matches that are held back from the readers.

There are few such matches and the readers get most of them right, so every weight is held near its prior. A change
must pay on matches that it was not fitted on, and must add no mistake to the held-back or the validation matches.
"""

import hashlib
import json
import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.errors import MatchdeskError
from core.files import write_file
from core.models import READERS, Models, OutputCache
from core.reading.prompts import make_prompt
from core.reading.vocabulary import FLAGS, ROLES
from core.tracking.doubt import chance_of
from core.tracking.evidence import POOL_OF, testimony
from core.tracking.weights import Costs, Pool, Pools, Signs, Weights
from ml.catalogue import CARD
from ml.labels.cases import match_cases
from ml.labels.marking import mark_plays
from ml.labels.plays import is_labelled
from ml.labels.sampling import held_back, prose_records
from ml.labels.targets import UNKNOWN, flag_targets, role_targets
from ml.training.provenance import source_commit
from ml.training.trials import FORMS, Trial, figures, read_trials

# How far a weight may be expected to lie from its prior.
_POOL_SPREAD, _SIGN_SPREAD, _COST_SPREAD = (0.1, 0.1, 0.5, 0.5), 0.3, 0.3  # the last is a share of the prior
_PASSES, _PARTS = 50, 4
# The others keep their priors: gold events do not show what a change to them would spoil.
_MARKED_POOLS = ("goal", "scorer", "assist", "card", "change")
_MISSED_GOAL, _OTHER_MISTAKE = 4.0, 1.0  # in the units of log loss
# Short of what an editor will bear, since other publishers' commentary is harder to read than this.
_RIGHT_GOALS_FLAGGED = {"whole": 0.08, "no_sheets": 0.25}
_DOUBT_LEVELS, _PLAY_LEVELS = (0.03, 0.05, 0.08, 0.12), (0.6, 0.7, 0.8)
_OUTCOMES_RIGHT, _FEWEST_PLAYS = 0.96, 50


class Example(NamedTuple):
    match: str
    terms: Sequence[float]
    truth: bool


def fit_weights(corpus: Path, models: Models, cache: OutputCache | None, out: Path) -> Weights:
    """Writes weights.json and card.json in the folder `out`."""
    records = [(source, record) for source, record in prose_records(corpus, "train") if held_back(record)]
    if not records:
        raise MatchdeskError(f"{corpus} has no labelled training matches to fit the fold's weights on.")
    valid = list(prose_records(corpus, "valid"))
    trials, checks = read_trials(records, models, cache), read_trials(valid, models, cache)
    weights = fit(trials, checks)
    text = "\n".join(comment.text for _, record in (*records, *valid) for comment in record.match.comments)
    card = {
        "stage": "fold",
        "data": f"{len(records)} held-back training matches of {', '.join(sorted({s for s, _ in records}))}: whole, "
        f"without scorelines and, every other one, without team sheets. {len(valid)} validation matches could veto "
        "a change, and helped to set the levels.",
        "data_hash": hashlib.sha256(text.encode()).hexdigest(),
        "matches": sorted(record.source_id for _, record in records),
        "commit": source_commit(),
        "readers": {stage: models.versions[stage] for stage in READERS},
        **{
            name: {"priors": figures(tried, Weights()), "fitted": figures(tried, weights)}
            for name, tried in (("held_back", trials), ("validation", checks))
        },
    }
    out.mkdir(parents=True, exist_ok=True)
    write_file(out / "weights.json", weights.to_json().encode())
    write_file(out / CARD, f"{json.dumps(card, indent=2)}\n".encode())
    return weights


def fit(trials: Sequence[Trial], checks: Sequence[Trial]) -> Weights:
    """Each part rests on those before it."""
    vetoed = _Vetoed(trials, checks)
    for name, pool in _fitted_pools(trials):
        vetoed.offer(replace(vetoed.weights, pools=vetoed.weights.pools._replace(**{name: pool})))
    for name, cost in _paying_costs(trials, vetoed.weights):
        vetoed.offer(replace(vetoed.weights, costs=vetoed.weights.costs._replace(**{name: cost})))
    everything = [*trials, *checks]
    doubting = [_with_doubt_level(everything, one) for one in (_fit_doubt(trials, vetoed.weights), vetoed.weights)]
    weights = max(doubting, key=lambda one: _total(everything, one)["wrong_grave_flagged"])
    return _with_play_level(everything, weights)


class _Vetoed:
    """Log loss can be lowered by passing over faint events, which an editor minds more than a flagged one."""

    def __init__(self, *groups: Sequence[Trial]) -> None:
        self._groups, self.weights = groups, Weights()
        self._mistakes = self._count(self.weights)

    def offer(self, weights: Weights) -> None:
        mistakes = self._count(weights)
        if all(now <= before for now, before in zip(mistakes, self._mistakes, strict=True)):
            self.weights, self._mistakes = weights, mistakes

    def _count(self, weights: Weights) -> list[int]:
        totals = [_total(group, weights) for group in self._groups]
        return [one[f"wrong_{kind}"] + one[f"missed_{kind}"] for one in totals for kind in ("goals", "others")]


def _total(trials: Sequence[Trial], weights: Weights) -> Counter[str]:
    return sum(figures(trials, weights).values(), Counter())


def regression(
    examples: Sequence[Example], prior: Sequence[float], spread: Sequence[float], signed: Sequence[bool]
) -> list[float]:
    """Logistic, with a normal prior. A `signed` weight keeps its prior's sign. A match's forms count as one match."""
    if not examples:
        return list(prior)
    terms, truth = np.array([one.terms for one in examples], float), np.array([one.truth for one in examples], float)
    weights = np.array(prior, float)
    for number in [*range(len(prior))] * _PASSES:  # Newton's method, one weight at a time
        chances, term, pull = 0.5 + 0.5 * np.tanh(terms @ weights / 2), terms[:, number], spread[number] ** -2
        slope = term @ (chances - truth) / len(FORMS) + pull * (weights[number] - prior[number])
        curve = term**2 @ (chances * (1 - chances)) / len(FORMS) + pull
        weights[number] -= np.clip(slope / curve, -spread[number], spread[number])
        weights[number] *= not signed[number] or weights[number] * prior[number] > 0
    return [float(weight) for weight in weights]


def cross_validated(
    examples: Sequence[Example], prior: Sequence[float], spread: Sequence[float], signed: Sequence[bool]
) -> list[float]:
    """The regression's weights if they beat the prior on matches that they were not fitted on, or else the prior."""

    def loss(held_out: Sequence[Example], weights: Sequence[float]) -> float:
        odds = np.array([np.dot(one.terms, weights) * (-1 if one.truth else 1) for one in held_out])
        return float(np.logaddexp(0, odds).sum())

    parts = [[one for one in examples if zlib.adler32(one.match.encode()) % _PARTS == n] for n in range(_PARTS)]
    gain = 0.0
    for held_out in parts:
        rest = [one for part in parts if part is not held_out for one in part]
        gain += loss(held_out, prior) - loss(held_out, regression(rest, prior, spread, signed))
    return regression(examples, prior, spread, signed) if gain > 0 else list(prior)


def _fitted_pools(trials: Sequence[Trial]) -> Iterator[tuple[str, Pool]]:
    examples: dict[str, list[Example]] = defaultdict(list)
    for trial in trials:
        for claim, said, truth in _claims(trial):
            if truth != UNKNOWN and Pool().chance(*said):
                examples[POOL_OF[claim]].append(Example(trial.record.source_id, Pool.terms(*said), bool(truth)))
    for name in _MARKED_POOLS:
        prior = getattr(Pools(), name)
        pool = Pool(*cross_validated(examples[name], prior, _POOL_SPREAD, (True, True, True, False)))
        if pool != prior:
            yield name, pool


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
    (_, signs), events, missed, _ = trial.marks(weights)
    total = sum(_MISSED_GOAL if gold.type == "goal" else _OTHER_MISTAKE for gold in missed)
    for event, right in events:
        if event.type == "goal" and (own := signs.get(event.id)):
            sure = chance_of(own.unlikely) * chance_of(own.unclear_player)
            total -= math.log(sure if right else 1 - sure)
        else:
            total += _OTHER_MISTAKE * (not right)
    return total


def _paying_costs(trials: Sequence[Trial], weights: Weights) -> list[tuple[str, float]]:
    """The steps up or down that pay for leaving the prior even without the match that gains most, the best first."""
    steps = [(name, cost * (1 + way * _COST_SPREAD)) for name, cost in Costs()._asdict().items() for way in (-1, 1)]
    options = [replace(weights, costs=weights.costs._replace(**{name: cost})) for name, cost in steps]
    gains: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(steps)))
    for trial in trials:
        losses = np.array([_loss(trial, option) for option in (weights, *options)])
        gains[trial.record.source_id] += (losses[0] - losses[1:]) / len(FORMS)
    by_match = np.array(list(gains.values()))
    net = by_match.sum(axis=0) - by_match.max(axis=0) - 0.5  # a normal prior's price for a step of one spread
    return [steps[number] for number in np.argsort(-net) if net[number] > 0]


def _fit_doubt(trials: Sequence[Trial], weights: Weights) -> Weights:
    events, scores = list[Example](), list[Example]()
    for trial in trials:
        (_, signs), marked, _, score = trial.marks(weights)
        match = trial.record.source_id
        events += [Example(match, signs[event.id], not right) for event, right in marked if event.id in signs]
        scores += [] if score is None else [Example(match, signs["score"], not score)]

    def fitted(examples: Sequence[Example], prior: Signs) -> Signs:
        return Signs(*cross_validated(examples, prior, [_SIGN_SPREAD] * len(prior), [True] * len(prior)))

    return replace(
        weights, event_doubt=fitted(events, weights.event_doubt), score_doubt=fitted(scores, weights.score_doubt)
    )


def _with_doubt_level(trials: Sequence[Trial], weights: Weights) -> Weights:
    """The lowest that keeps flags rare. If none does they are borne, since a silent error is worse."""
    limited = [trial for trial in trials if trial.form in _RIGHT_GOALS_FLAGGED]

    def flags_are_rare(option: Weights) -> bool:
        counts = figures(limited, option)
        return all(
            counts[form]["right_goals_flagged"] <= most * counts[form]["right_goals"]
            for form, most in _RIGHT_GOALS_FLAGGED.items()
        )

    options = [replace(weights, levels=weights.levels._replace(doubt=level)) for level in _DOUBT_LEVELS]
    return next(filter(flags_are_rare, options), options[-1])


def _with_play_level(trials: Sequence[Trial], weights: Weights) -> Weights:
    """The lowest that keeps each source's plays right, since one that writes to a formula would flatter the rest."""
    labelled = [trial for trial in trials if trial.form == "whole" and is_labelled(trial.source, trial.record)]
    for level in _PLAY_LEVELS:
        option = replace(weights, levels=weights.levels._replace(outcome=level))
        right: dict[str, list[bool]] = defaultdict(list)
        for trial in labelled:
            plays, _ = mark_plays(trial.source, trial.record, trial.marks(option).folded.state)
            right[trial.source] += [play.outcome for play in plays]
        precisions = [np.mean(marks) for marks in right.values() if len(marks) >= _FEWEST_PLAYS]
        if not precisions:
            return weights
        if min(precisions) >= _OUTCOMES_RIGHT:
            break
    return option
