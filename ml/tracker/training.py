"""Chooses the tracker's examples for each epoch."""

import random
import re
from pathlib import Path

import torch

from core.names.linking import linker_for
from core.text import fold, ordinary_words
from core.tracking.reading import FLAGS, ROLES
from ml.loading import length_batches, load_tokenizer, on_device
from ml.tracker.examples import UNKNOWN, Case, Example, invented_cases, make_example, match_cases
from ml.tracker.network import TrackerNetwork, collate, encode
from ml.training.corpus import load_split
from ml.training.loop import Batch, Job, Settings

# Sports Mole is left out, so that it measures a publisher the model has never read.
PROSE_SOURCES = ("ucl", "goal")
# Most comments report nothing. Those that sound as if they might are drawn more often; this only picks examples.
_EVENT_WORDS = re.compile(
    r"goal!|\bnet\b|scor|book|yellow|card|\bred\b|replac|substit|come[s ]+on|change|bench|penalt|\bVAR\b|\d-\d|"
    r"lead|level|equali|assist|whistle|half.time|corner!|home\b|\bpost\b|warm",
    re.I,
)
_ESPN_LINES = 420


def _share(case: Case) -> float:
    """The chance that a real comment is in an epoch."""
    roles = {role for role, _, _ in case.label.marks}
    if roles and roles <= {"on", "off"} and len(case.label.marks) == 2:
        return 0.4
    if roles == {"yellow"} or not roles and case.label.flags and "no_goal" not in case.label.flags:
        return 0.6
    if case.eventful or case.previous:
        return 1.0
    return 0.3 if _EVENT_WORDS.search(case.text) else 0.07


def _espn_cases(data: Path) -> list[list[Case]]:
    """ESPN's lines grouped by kind, so that a rare kind is drawn as often as a foul."""
    records = load_split(data, "espn_no_report", "train") + load_split(data, "espn", "train", 40)
    kinds: dict[tuple[object, ...], list[Case]] = {}
    for case in (case for record in records for case in match_cases("espn", record)):
        if re.search(r" at \d+'$", case.text):
            continue  # one-off captures in another style, which the formula does not label
        opening = tuple(re.findall(r"\b(?:[a-z]+|Goal|Penalty|Half|VAR|Corner|Delay)\b", case.text)[:1])
        roles = tuple(role for role, _, _ in case.label.marks)
        kinds.setdefault((opening, roles, *sorted(case.label.flags), bool(case.previous)), []).append(case)
    return [cases for cases in kinds.values() if len(cases) >= 3]


def tracker_job(data: Path, settings: Settings) -> Job:
    tokenizer = load_tokenizer(settings.base)
    network = TrackerNetwork(settings.base, settings.rank)
    records = [(source, record) for source in PROSE_SOURCES for record in load_split(data, source, "train")]
    prose = [case for source, record in records for case in match_cases(source, record)]
    espn = _espn_cases(data)
    last_names = {player.name.split()[-1] for _, record in records for player in linker_for(record.match).players}
    surnames = sorted(name for name in last_names if name.isalpha() and fold(name) not in ordinary_words())
    valid = [
        make_example(case)
        for source in PROSE_SOURCES
        for record in load_split(data, source, "valid")
        for case in match_cases(source, record)
        if case.eventful
    ]

    def to_batches(examples: list[Example], rng: random.Random) -> list[Batch]:
        rows = encode([example.request for example in examples], tokenizer)
        batches = []
        # Noise in the lengths mixes the short invented examples with the long real ones.
        for group in length_batches([len(row.ids) + rng.randrange(6) for row in rows], settings.batch_tokens):
            batch = collate([rows[i] for i in group])
            roles = torch.full((*batch["members"].shape[:2], len(ROLES)), UNKNOWN)
            for line, i in enumerate(group):
                roles[line, : rows[i].slot_count] = torch.tensor(examples[i].roles).reshape(-1, len(ROLES))
            batches.append(batch | {"roles": roles, "flags": torch.tensor([examples[i].flags for i in group])})
        return batches

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        cases = [case for case in prose if rng.random() < _share(case)] + list(invented_cases(surnames, rng))
        cases += [rng.choice(espn[number % len(espn)]) for number in range(_ESPN_LINES)]
        cases = rng.sample(cases, min(len(cases), settings.limit or len(cases)))
        return to_batches([make_example(case, rng) for case in cases], rng)

    def validate() -> dict[str, float]:
        device = next(network.parameters()).device
        right = guessed = wanted = goals = scorers = 0
        for batch in to_batches(valid[: settings.limit], random.Random(0)):
            flags, roles = batch.pop("flags"), batch.pop("roles")[..., : ROLES.index("has_scored")]
            logits = network.logits(**on_device(batch, device))[1].cpu()[..., : roles.shape[-1]]
            logits = logits.masked_fill(roles < 0, -99)
            right += int(((logits > 0) & (roles == 1)).sum())
            guessed += int((logits > 0).sum())
            wanted += int((roles == 1).sum())
            truth = roles[..., :2].flatten(1)
            scored = (flags[:, FLAGS.index("goal")] == 1) & (truth == 1).any(1)
            goals += int(scored.sum())
            scorers += int((logits[..., :2].flatten(1).argmax(1) == truth.argmax(1))[scored].sum())
        return {"role_f1": 2 * right / max(1, guessed + wanted), "scorer_accuracy": scorers / max(1, goals)}

    described = (
        f"{len(prose)} comments of the ucl and goal training matches (ucl's gold events, model-labelled otherwise; "
        f"quiet comments are sampled), {_ESPN_LINES} ESPN training lines an epoch, and the invented examples. "
        "No Sports Mole text. Validation: the eventful comments of the ucl and goal validation matches."
    )
    return Job("tracker", network, batches, validate, described)
