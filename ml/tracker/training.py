"""Chooses the tracker's examples for each epoch."""

import random
import re
from itertools import cycle, islice
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence

from core.names.linking import linker_for
from core.reading.vocabulary import FLAGS, ROLES
from core.text import fold, ordinary_words
from ml.loading import best_device, in_batches, length_batches, load_tokenizer, on_device
from ml.tracker.examples import UNKNOWN, Case, Example, invented_cases, make_example, match_cases
from ml.tracker.network import Encoded, TrackerNetwork, collate, encode, slot_width
from ml.training.corpus import load_split
from ml.training.invented import INVENTED_NAMES
from ml.training.loop import Batch, Job, Settings

# Sports Mole is left out, so that it measures a publisher the model has never read.
PROSE_SOURCES = ("ucl", "goal")
# Most comments report nothing. Those that sound as if they might are drawn more often; this only picks examples.
_EVENT_WORDS = re.compile(
    r"goal!|\bnet\b|scor|book|yellow|card|\bred\b|replac|substit|come[s ]+on|change|bench|penalt|\bVAR\b|\d-\d|"
    r"lead|level|equali|assist|whistle|half.time|corner!|home\b|\bpost\b|warm|foul|treatment",
    re.I,
)
_ESPN_LINES = 420
_TRACE = -4.0  # a logit: about 2%
Row = tuple[Encoded, Example]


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


class _Data:
    def __init__(self, data: Path, settings: Settings) -> None:
        self.tokenizer = load_tokenizer(settings.base)
        records = [(source, record) for source in PROSE_SOURCES for record in load_split(data, source, "train")]
        self.prose = [case for source, record in records for case in match_cases(source, record)]
        self.espn = _espn_cases(data)
        names = {player.name.split()[-1] for _, record in records for player in linker_for(record.match).players}
        self.surnames = sorted(n for n in {*names, *INVENTED_NAMES} if n.isalpha() and fold(n) not in ordinary_words())
        valid = (case for s in PROSE_SOURCES for r in load_split(data, s, "valid") for case in match_cases(s, r))
        eventful = [case for case in valid if case.eventful or case.previous]
        self.valid = self.encoded([make_example(case) for case in eventful[: settings.limit]])

    def encoded(self, examples: list[Example]) -> list[Row]:
        return list(zip(encode([example.request for example in examples], self.tokenizer), examples, strict=True))

    def espn_lines(self, count: int, rng: random.Random) -> list[Case]:
        return [rng.choice(kind) for kind in islice(cycle(self.espn), count)]

    def describe(self) -> str:
        return (
            f"{len(self.prose)} comments of the ucl and goal training matches (ucl's gold events, model-labelled "
            "otherwise; quiet comments are sampled), a sample of ESPN training lines, and the invented examples. "
            "No Sports Mole text. Validation: the eventful comments of the ucl and goal validation matches."
        )


def _batch(rows: list[Row]) -> Batch:
    batch = collate([encoded for encoded, _ in rows])
    roles = torch.full((len(rows), slot_width(batch["slots"]), len(ROLES)), UNKNOWN)
    for line, (encoded, example) in enumerate(rows):
        roles[line, : encoded.slot_count] = torch.tensor(example.roles).reshape(-1, len(ROLES))
    return batch | {"roles": roles, "flags": torch.tensor([example.flags for _, example in rows])}


def row_batches(rows: list[Row], tokens: int, rng: random.Random) -> list[Batch]:
    # Noise in the lengths mixes the short invented examples with the long real ones.
    groups = length_batches([int(len(encoded.ids) * rng.uniform(1, 1.3)) + 3 for encoded, _ in rows], tokens)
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


def _some(cases: list[Case], settings: Settings, rng: random.Random) -> list[Case]:
    return rng.sample(cases, min(len(cases), settings.limit or len(cases)))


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
    sample = random.Random(settings.seed).sample(data.prose, min(40, len(data.prose)))
    network.calibrate(_batch(data.encoded([make_example(case) for case in sample])))

    tempting: set[str] = set()

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        if settings.continued and epoch == 0:
            tempting.update(_tempting(network, data, _some(data.prose, settings, rng)))
        cases = [case for case in data.prose if case.text in tempting or rng.random() < _share(case)]
        cases += [*invented_cases(data.surnames, rng.random()), *data.espn_lines(_ESPN_LINES, rng)]
        examples = [make_example(case, rng) for case in _some(cases, settings, rng)]
        return row_batches(data.encoded(examples), settings.batch_tokens, rng)

    return Job("tracker", network, batches, lambda: _validate(network, data.valid), data.describe())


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
        quiet = [c for c in data.prose if not (c.eventful or c.previous) and luck(c).random() < 3 * _share(c) + 0.1]
        written = [*data.espn_lines(2 * _ESPN_LINES, rng), *invented_cases(data.surnames, settings.seed)]
        varied = [make_example(case, luck(case)) for case in _some([*telling, *written], settings, rng)]
        plain = [make_example(case) for case in _some(telling, settings, rng)]
        pools["telling"] = data.encoded(list({example.request: example for example in (*varied, *plain)}.values()))
        pools["quiet"] = data.encoded([make_example(case) for case in _some(quiet, settings, rng)])
        network.to(best_device()).remember([row for row, _ in (*pools["telling"], *pools["quiet"], *data.valid)])

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        if not pools:
            fill_pools(rng)
        rows = pools["telling"] + rng.sample(pools["quiet"], len(pools["quiet"]) // 2)
        return row_batches(rows, settings.batch_tokens, rng)

    described = f"The head alone, on GPT-2's frozen states. {data.describe()}"
    return Job("tracker", network, batches, lambda: _validate(network, data.valid), described)
