"""SOCCER's GPT-2: after a paragraph it writes a token for each event and, at player level, the names."""

from collections.abc import Sequence

import torch
from torch import nn

from ml.loading import FUSED_GELU, load_base, load_tokenizer
from ml.research.baselines.network import PAD, Network, Row, adapted, as_row
from ml.research.baselines.settings import BaselineSettings
from ml.research.baselines.turns import SLOTS, Filled, Turns

_MARKERS = 4  # the opening and the close of the paragraph, and of its events
_UNDROPPED = {"embd_pdrop": 0.0, "attn_pdrop": 0.0, "resid_pdrop": 0.0}  # dropout is slow on a CPU


class GenerativeTracker(Network):
    """New tokens follow the base model's: one for each slot, then the markers."""

    def __init__(self, settings: BaselineSettings, players: bool) -> None:
        super().__init__(settings)
        self.players, self.tokenizer = players, load_tokenizer(settings.base)
        base = load_base("AutoModel", settings.base, **FUSED_GELU, **_UNDROPPED)
        self.gpt2 = adapted(base, settings.rank, ["c_attn", "c_fc", "c_proj"])
        known = self.gpt2.get_input_embeddings().weight.detach()
        # Apart from the base model's embeddings, so that they can be trained and saved without them.
        self.added = nn.Parameter(known.mean(0) + 0.02 * torch.randn(len(SLOTS) + _MARKERS, known.shape[1]))
        self.first_slot = len(known)
        first_marker = self.first_slot + len(SLOTS)
        self.text_opens, self.text_closes, self.events_open, self.events_close = range(first_marker, first_marker + 4)

    def _ids(self, text: str) -> list[int]:
        return list(self.tokenizer(f" {text}", add_special_tokens=False).input_ids)

    def _prompt(self, text: str) -> list[int]:
        return [self.text_opens, *self._ids(text)[: self.settings.source_tokens], self.text_closes, self.events_open]

    def spelt(self, events: Sequence[Filled]) -> list[int]:
        if not self.players:
            return [self.first_slot + slot for slot in sorted({event.slot for event in events})]
        return [n for slot, names in events for n in (self.first_slot + slot, *self._ids(", ".join(names)))]

    def parsed(self, ids: Sequence[int]) -> list[Filled]:
        found: list[tuple[int, list[int]]] = []
        for number in ids:
            if number == self.events_close:
                break
            if 0 <= number - self.first_slot < len(SLOTS):
                found.append((number - self.first_slot, []))
            elif found and self.players and number < self.first_slot:
                found[-1][1].append(number)
        texts = ((slot, self.tokenizer.decode(name, skip_special_tokens=True)) for slot, name in found)
        events = (Filled(slot, tuple(n.strip() for n in text.split(",")) if text else ()) for slot, text in texts)
        return list(dict.fromkeys(events))

    def encode(self, example: Turns) -> list[Row]:
        rows = []
        for text, events in zip(*example, strict=True):
            prompt, answer = self._prompt(text), [*self.spelt(events)[: self.settings.target_tokens], self.events_close]
            learnt = prompt[1:] if self.settings.whole_sequence else [PAD] * (len(prompt) - 1)
            rows.append(as_row(ids=[*prompt, *answer[:-1]], labels=[*learnt, *answer], weight=[1]))
        return rows

    def for_epoch(self, rows: list[Row], epoch: int) -> list[Row]:
        """The quiet comments take turns. Their weight keeps events as rare, to the loss, as they are in the corpus."""
        turns = self.settings.quiet_one_in
        quiet = [row for row in rows if row["ids"][-1] == self.events_open]
        eventful = [row for row in rows if row["ids"][-1] != self.events_open]
        return eventful + [row | as_row(weight=[turns]) for row in quiet[epoch % turns :: turns]]

    def _embed(self, ids: torch.Tensor) -> torch.Tensor:
        known = self.gpt2.get_input_embeddings()(ids.clamp(0, self.first_slot - 1))
        return torch.where((ids < self.first_slot)[..., None], known, self.added[(ids - self.first_slot).clamp(min=0)])

    def _logits(self, states: torch.Tensor) -> torch.Tensor:
        # GPT-2's logits are so large that half precision rounds away the differences between the new tokens.
        with torch.autocast(states.device.type, enabled=False):
            known = self.gpt2.get_input_embeddings().weight
            return torch.cat([states.float() @ known.T, states.float() @ self.added.T], -1)

    def choose(self, logits: torch.Tensor) -> torch.Tensor:
        """The next token. Whether an event follows is decided before which.

        The model seldom knows a player's side, so it halves an event's chance between two tokens. The one token for
        `no more events` would then beat both, even where an event is the likelier.
        """
        slots = logits[..., self.first_slot : self.first_slot + len(SLOTS)]
        others = logits.clone()
        others[..., self.first_slot : self.events_close] = -torch.inf
        if not self.players:
            others[..., : self.first_slot] = -torch.inf
        best, token = others.max(-1)
        return torch.where(slots.logsumexp(-1) > best, self.first_slot + slots.argmax(-1), token)

    def forward(self, ids: torch.Tensor, labels: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
        states = self.gpt2(inputs_embeds=self._embed(ids), use_cache=False).last_hidden_state
        learnt = labels != PAD
        losses = nn.functional.cross_entropy(self._logits(states[learnt]), labels[learnt], reduction="none")
        weights = weight.expand_as(labels)[learnt]
        return (losses * weights).sum() / weights.sum()

    def _greedy(self, batch: Row) -> list[list[int]]:
        ids = batch["backwards"].flip(1)  # so that the padding is on the left
        real, cache, written = (ids != PAD).long(), None, ids[:, :0]
        while written.shape[1] < self.settings.target_tokens and not (written == self.events_close).any(1).all():
            output = self.gpt2(
                inputs_embeds=self._embed(ids),
                attention_mask=real,
                position_ids=(real.cumsum(1) - 1).clamp(min=0)[:, -ids.shape[1] :],
                cache=cache,
                use_cache=True,
            )
            ids, cache = self.choose(self._logits(output.last_hidden_state[:, -1:])), output.cache
            real, written = nn.functional.pad(real, (0, 1), value=1), torch.cat([written, ids], 1)
        return list(written.tolist())

    def track(self, texts: Sequence[str]) -> list[list[Filled]]:
        rows = [as_row(backwards=self._prompt(text)[::-1]) for text in texts]
        return [self.parsed(ids) for ids in self.answer(rows, self._greedy)]
