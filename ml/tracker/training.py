"""Chooses the tracker's examples for each epoch."""

import random
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence

from core.reading.vocabulary import FLAGS, ROLES
from ml.batching import in_batches, mixed_batches
from ml.devices import best_device, on_device
from ml.job import Batch, Job, Settings
from ml.labels.cases import Case
from ml.labels.sampling import Cases, at_most, event_share
from ml.labels.targets import UNKNOWN
from ml.loading import load_tokenizer
from ml.tracker.examples import Example, make_example
from ml.tracker.network import Encoded, TrackerNetwork, collate, encode, slot_width

_ESPN_LINES = 420
_TRACE = -4.0  # a logit: about 2%
Row = tuple[Encoded, Example]


class _Data(Cases):
    def __init__(self, corpus: Path, settings: Settings) -> None:
        super().__init__(corpus)
        self.tokenizer = load_tokenizer(settings.base)
        eventful = [case for case in self.valid if case.eventful or case.previous]
        self.valid_rows = self.encoded([make_example(case) for case in eventful[: settings.limit]])

    def encoded(self, examples: list[Example]) -> list[Row]:
        return list(zip(encode([example.question for example in examples], self.tokenizer), examples, strict=True))


def _batch(rows: list[Row]) -> Batch:
    batch = collate([encoded for encoded, _ in rows])
    roles = torch.full((len(rows), slot_width(batch["slots"]), len(ROLES)), UNKNOWN)
    for line, (encoded, example) in enumerate(rows):
        roles[line, : encoded.slot_count] = torch.tensor(example.roles).reshape(-1, len(ROLES))
    return batch | {"roles": roles, "flags": torch.tensor([example.flags for _, example in rows])}


def row_batches(rows: list[Row], tokens: int, rng: random.Random) -> list[Batch]:
    groups = mixed_batches([len(encoded.ids) for encoded, _ in rows], tokens, rng)
    return [_batch([rows[index] for index in group]) for group in groups]


def _validate(network: TrackerNetwork, rows: list[Row]) -> dict[str, float]:
    device = next(network.parameters()).device
    right = guessed = wanted = goals = scorers = 0
    for batch in row_batches(rows, 2000, random.Random(0)):
        flags, roles = batch.pop("flags"), batch.pop("roles")[..., : ROLES.index("has_scored")]
        logits = network.logits(**on_device(batch, device))[1].cpu()[..., : roles.shape[-1]].masked_fill(roles < 0, -99)
        right += int(((logits > 0) & (roles == 1)).sum())
        guessed += int((logits > 0).sum())
        wanted += int((roles == 1).sum())
        truth = roles[..., :2].flatten(1)
        scored = (flags[:, FLAGS.index("goal")] == 1) & (truth == 1).any(1)
        goals += int(scored.sum())
        scorers += int((logits[..., :2].flatten(1).argmax(1) == truth.argmax(1))[scored].sum())
    return {"role_f1": 2 * right / max(1, guessed + wanted), "scorer_accuracy": scorers / max(1, goals)}


def _tempting(network: TrackerNetwork, data: _Data, cases: list[Case]) -> set[str]:
    """The texts of the quiet comments in which the network hears a trace of an event."""
    quiet = [case for case in cases if not (case.eventful or case.previous)]
    rows = data.encoded([make_example(case) for case in quiet])

    def hear(group: list[int]) -> list[bool]:
        batch = on_device(_batch([rows[index] for index in group]), best_device())
        flags, roles = batch.pop("flags"), batch.pop("roles")
        flag_logits, role_logits = network.logits(**batch)
        wrong_roles = ((role_logits > _TRACE) & (roles == 0))[..., : ROLES.index("has_scored")]
        return list((((flag_logits > _TRACE) & (flags == 0)).any(1) | wrong_roles.flatten(1).any(1)).tolist())

    network.to(best_device()).eval()
    heard = in_batches([len(encoded.ids) for encoded, _ in rows], 1200, hear)
    return {case.text for case, tempting in zip(quiet, heard, strict=True) if tempting}


def tracker_job(corpus: Path, settings: Settings) -> Job:
    """Trains GPT-2's adapter and the head together."""
    data, network = _Data(corpus, settings), TrackerNetwork(settings.base, settings.rank)
    sample = at_most(data.prose or data.invented, 40, random.Random(settings.seed))
    network.calibrate(_batch(data.encoded([make_example(case) for case in sample])))

    tempting: set[str] = set()

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        if settings.continued and epoch == 0:
            tempting.update(_tempting(network, data, at_most(data.prose, settings.limit, rng)))
        cases = [case for case in data.prose if case.text in tempting or rng.random() < event_share(case)]
        cases += [*data.invented, *data.espn_lines(_ESPN_LINES, rng)]
        examples = [make_example(case, rng) for case in at_most(cases, settings.limit, rng)]
        return row_batches(data.encoded(examples), settings.batch_tokens, rng)

    return Job("tracker", network, batches, lambda: _validate(network, data.valid_rows), data.described)


class _FrozenNetwork(TrackerNetwork):
    """Reads each text through GPT-2 only once, so that an epoch for the head costs a twentieth of a whole one."""

    def __init__(self, base: str, rank: int) -> None:
        super().__init__(base, rank)
        self.remembered: dict[tuple[int, ...], torch.Tensor] = {}

    def remember(self, rows: list[Encoded]) -> None:
        new = [row for key, row in {(*r.ids, *r.tags): r for r in rows}.items() if key not in self.remembered]

        def read(group: list[int]) -> list[torch.Tensor]:
            batch = on_device(collate([new[i] for i in group]), self.centre.device)
            states = TrackerNetwork.states(self, batch["ids"], batch["tags"]).half().cpu()
            return [row[: len(new[i].ids)].clone() for row, i in zip(states, group, strict=True)]

        for row, states in zip(new, in_batches([len(row.ids) for row in new], 1200, read), strict=True):
            self.remembered[(*row.ids, *row.tags)] = states

    def logits(self, ids: torch.Tensor, tags: torch.Tensor, **rest: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        rows = zip(ids.tolist(), tags.tolist(), rest["lengths"].tolist(), strict=True)
        states = [self.remembered[(*row_ids[:n], *row_tags[:n])] for row_ids, row_tags, n in rows]
        return self.head(pad_sequence(states, batch_first=True).to(ids.device).float(), tags, **rest)


def tracker_head_job(corpus: Path, settings: Settings) -> Job:
    """Trains the head alone, for longer and on far more of the quiet comments. Needs a trained adapter."""
    data, network = _Data(corpus, settings), _FrozenNetwork(settings.base, settings.rank)
    pools: dict[str, list[Row]] = {}

    def luck(case: Case) -> random.Random:
        """Seeded by the text, so that adding examples leaves the others as they were."""
        return random.Random(f"{settings.seed}{case.text}")

    def fill_pools(rng: random.Random) -> None:
        telling = [case for case in data.prose if case.eventful or case.previous]
        quiet = [
            c for c in data.prose if not (c.eventful or c.previous) and luck(c).random() < 3 * event_share(c) + 0.1
        ]
        written = [*data.espn_lines(2 * _ESPN_LINES, rng), *data.invented]
        varied = [make_example(case, luck(case)) for case in at_most([*telling, *written], settings.limit, rng)]
        plain = [make_example(case) for case in at_most(telling, settings.limit, rng)]
        pools["telling"] = data.encoded(list({example.question: example for example in (*varied, *plain)}.values()))
        pools["quiet"] = data.encoded([make_example(case) for case in at_most(quiet, settings.limit, rng)])
        network.to(best_device()).remember([row for row, _ in (*pools["telling"], *pools["quiet"], *data.valid_rows)])

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        if not pools:
            fill_pools(rng)
        rows = pools["telling"] + rng.sample(pools["quiet"], len(pools["quiet"]) // 2)
        return row_batches(rows, settings.batch_tokens, rng)

    described = f"The head alone, on GPT-2's frozen states. {data.described}"
    return Job("tracker", network, batches, lambda: _validate(network, data.valid_rows), described)
