"""The pointer-generator of See et al. (2017). Without its copying and coverage it is the LSTM with attention."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import nn

from ml.research.baselines.network import PAD, Row, as_row
from ml.research.baselines.settings import BaselineSettings
from ml.research.baselines.vocabulary import END, START, UNKNOWN, WordNetwork, joined, tokens

BEAMS = 4
_COVERAGE_WEIGHT = 1.0
_SHORTEST_REWRITE = 4
_TINY = 1e-9


class Memory(NamedTuple):
    states: torch.Tensor
    keys: torch.Tensor
    padding: torch.Tensor


class DecoderStep(NamedTuple):
    """The decoder after one word."""

    hidden: torch.Tensor
    cell: torch.Tensor
    context: torch.Tensor
    attention: torch.Tensor
    coverage: torch.Tensor  # the attention of all earlier steps


class PointerGenerator(WordNetwork):
    def __init__(self, settings: BaselineSettings, words: Sequence[str], copying: bool = True) -> None:
        super().__init__(settings, words)
        width, hidden, self.copying = settings.width, settings.hidden, copying
        self.encoder = nn.LSTM(width, hidden, batch_first=True, bidirectional=True)
        self.bridge = nn.Linear(4 * hidden, 2 * hidden)
        self.decoder = nn.LSTMCell(width + 2 * hidden, hidden)
        self.key, self.query = nn.Linear(2 * hidden, hidden, bias=False), nn.Linear(2 * hidden, hidden)
        self.energy = nn.Linear(hidden, 1, bias=False)
        self.output = nn.Sequential(nn.Linear(3 * hidden, hidden), nn.Linear(hidden, len(words)))
        if copying:
            self.covered = nn.Linear(1, hidden, bias=False)
            self.switch = nn.Linear(3 * hidden + width, 1)

    def _source(self, text: str) -> tuple[list[int], dict[str, int]]:
        """Its ids, and the numbers lent to its unknown words so that they can be copied."""
        read = tokens(text)[: self.settings.source_tokens]
        unknown = dict.fromkeys(word for word in read if word not in self.numbers and self.copying)
        lent = {word: number for number, word in enumerate(unknown, len(self.words))}
        return self._ids(read, lent), lent

    def _ids(self, words: list[str], lent: dict[str, int]) -> list[int]:
        return [self.numbers.get(word, lent.get(word, UNKNOWN)) for word in words]

    def encode(self, example: tuple[str, str]) -> list[Row]:
        source, lent = self._source(example[0])
        target = [*self._ids(tokens(example[1]), lent), END][: self.settings.target_tokens]
        return [as_row(source=source, target=target)]

    def _read(self, source: torch.Tensor) -> tuple[Memory, DecoderStep]:
        padding = source == PAD
        packed = nn.utils.rnn.pack_padded_sequence(self.embed(source), (~padding).sum(1).cpu(), True, False)
        outputs, (hidden, cell) = self.encoder(packed)
        states = nn.utils.rnn.pad_packed_sequence(outputs, True)[0]
        hidden, cell = self.bridge(torch.cat([*hidden, *cell], -1)).relu().chunk(2, -1)
        nothing = states.new_zeros(source.shape)
        first = DecoderStep(hidden, cell, torch.zeros_like(states[:, 0]), nothing, nothing)
        return Memory(states, self.key(states), padding), first

    def _step(self, word: torch.Tensor, last: DecoderStep, memory: Memory) -> DecoderStep:
        hidden, cell = self.decoder(torch.cat([word, last.context], -1), (last.hidden, last.cell))
        coverage = last.coverage + last.attention
        features = memory.keys + self.query(torch.cat([hidden, cell], -1))[:, None]
        if self.copying:
            features = features + self.covered(coverage[..., None])
        attention = self.energy(features.tanh()).squeeze(-1).masked_fill(memory.padding, -torch.inf).softmax(-1)
        return DecoderStep(hidden, cell, (attention[:, None] @ memory.states).squeeze(1), attention, coverage)

    def _chances(self, word: torch.Tensor, step: DecoderStep) -> tuple[torch.Tensor, torch.Tensor]:
        """Of generating each word of the vocabulary, and of copying each place of the source. Together they are 1."""
        seen = torch.cat([step.hidden, step.context], -1)
        generated = self.output(seen).float().softmax(-1)
        if not self.copying:
            return generated, torch.zeros_like(step.attention)
        switch = self.switch(torch.cat([seen, word], -1)).float().sigmoid()
        return switch * generated, (1 - switch) * step.attention

    def forward(self, source: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        memory, step = self._read(source)
        before = self.embed(nn.functional.pad(target[:, :-1], (1, 0), value=START))
        each = [step := self._step(word, step, memory) for word in before.unbind(1)]
        steps = DecoderStep(*(torch.stack(part, 1) for part in zip(*each, strict=True)))
        generated, copied = self._chances(before, steps)
        known = target < len(self.words)
        chance = generated.gather(-1, (target * known).clamp(min=0)[..., None]).squeeze(-1) * known
        chance = chance + (copied * (source[:, None] == target[..., None])).sum(-1)
        loss = -(chance + _TINY).log()
        if self.copying:
            loss = loss + _COVERAGE_WEIGHT * torch.minimum(steps.attention, steps.coverage).sum(-1)
        return loss[target != PAD].mean()

    def rewrite(self, texts: Sequence[str]) -> list[str]:
        return [self.search(text, _SHORTEST_REWRITE, self.settings.target_tokens) for text in texts]

    @torch.inference_mode()
    def search(self, text: str, shortest: int, longest: int) -> str:
        """Beam search; the ending with the best mean log probability wins."""
        ids, lent = self._source(text)
        words, source = [*self.words, *lent], torch.tensor([ids], device=self.device)
        memory, step = self._read(source)
        paths, scores = source.new_full((1, 1), START), torch.zeros(1, device=self.device)
        ended: list[tuple[float, list[int]]] = []
        for length in range(1, longest + 1):
            word = self.embed(paths[:, -1])
            step = self._step(word, step, memory)
            generated, copied = self._chances(word, step)
            chances = nn.functional.pad(generated, (0, len(lent))).scatter_add(1, source.expand_as(copied), copied)
            totals = scores[:, None] + (chances + _TINY).log()
            totals[:, [UNKNOWN, START, *[END] * (length <= shortest)]] = -torch.inf
            scores, places = totals.flatten().topk(min(BEAMS, totals.numel()))
            parents, chosen = places // len(words), places % len(words)
            ends = chosen == END
            ended += zip((scores[ends] / length).tolist(), paths[parents[ends], 1:].tolist(), strict=True)
            if len(ended) >= BEAMS or ends.all():
                break
            paths, scores = torch.cat([paths[parents], chosen[:, None]], 1)[~ends], scores[~ends]
            step = DecoderStep(*(part[parents[~ends]] for part in step))
        return joined(words[number] for number in (max(ended)[1] if ended else paths[0, 1:].tolist()))
