"""GPT-2 reads a comment once; a small head then gives every name in it a role."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from core.reading.prompts import Question, Tagged
from core.reading.vocabulary import FLAGS, ROLES, TAGS
from ml.adapters import with_lora
from ml.batching import padded
from ml.loading import FUSED_GELU, load_base

WIDTH = 256
MAX_TOKENS = 1024


@dataclass(frozen=True)
class Encoded:
    ids: list[int]
    tags: list[int]  # tokens of the previous comment take the second half of the tag table
    slots: list[int]  # -1 outside any slot
    slot_count: int


def encode(questions: list[Question], tokenizer: Any) -> list[Encoded]:
    if not questions:  # the tokenizer fails on an empty list
        return []
    tokens = tokenizer([one.text for one in questions], return_offsets_mapping=True, add_special_tokens=False)
    encoded, plain = [], Tagged(0, 0, "plain", -1)
    for question, ids, offsets in zip(questions, tokens.input_ids, tokens.offset_mapping, strict=True):
        # GPT-2 parks attention on its first position, which makes that state useless: give it one to spare.
        tags, slots = [len(TAGS)], [-1]
        for start, end in offsets[: MAX_TOKENS - 1]:
            span = next((span for span in question.spans if span.start < end and start < span.end), plain)
            tags.append(TAGS.index(span.tag) + len(TAGS) * (end <= question.start))
            slots.append(span.slot)
        count = max((span.slot for span in question.spans), default=-1) + 1
        encoded.append(Encoded([tokenizer.eos_token_id, *ids[: MAX_TOKENS - 1]], tags, slots, count))
    return encoded


def collate(rows: list[Encoded]) -> dict[str, torch.Tensor]:
    return {
        "ids": padded([row.ids for row in rows], 0),
        "tags": padded([row.tags for row in rows], len(TAGS)),
        "lengths": torch.tensor([len(row.ids) for row in rows]),
        "slots": padded([row.slots for row in rows], -1),
    }


def slot_width(slots: torch.Tensor) -> int:
    """Two at least, so that every name has a rival, if only an empty one."""
    return max(2, int(slots.max()) + 1)


class Head(nn.Module):
    """GPT-2 sees only leftwards, but a name's role mostly follows it, so a two-way GRU runs over GPT-2's states."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.tags = nn.Embedding(2 * len(TAGS), WIDTH)
        nn.init.normal_(self.tags.weight, std=0.3)
        self.narrow = nn.Sequential(nn.Dropout1d(0.05), nn.Linear(size, WIDTH), nn.LayerNorm(WIDTH))
        self.rightwards = nn.GRU(WIDTH, WIDTH // 2, batch_first=True)
        self.leftwards = nn.GRU(WIDTH, WIDTH // 2, batch_first=True)
        self.noise = nn.Dropout(0.1)
        # Only after pooling: a maximum over dropped values is never negative, and outside training it often is.
        self.dropout = nn.Dropout(0.15)
        self.flags = nn.Linear(WIDTH, len(FLAGS))
        self.roles = nn.Sequential(nn.Linear(3 * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, len(ROLES)))
        # The GRU's pooled states saturate in a long comment. These do not, so one telling word is enough.
        self.cues = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU())
        self.cued = nn.Linear(2 * WIDTH, len(FLAGS) + len(ROLES) + WIDTH, bias=False)
        nn.init.zeros_(self.cued.weight)
        for layer in (self.flags, self.roles[-1]):
            nn.init.constant_(layer.bias, -3.5)  # type: ignore[arg-type]  # most answers are no

    def forward(
        self, states: torch.Tensor, tags: torch.Tensor, lengths: torch.Tensor, slots: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        narrowed = self.noise(self.narrow(states)).float() + self.tags(tags)
        # Each row is reversed within its own length. Packed sequences would do it too, at many times the cost on a CPU.
        rows = torch.arange(len(tags), device=tags.device)[:, None]
        mirror = (lengths[:, None] - 1 - torch.arange(tags.shape[1], device=tags.device)) % tags.shape[1]
        with torch.autocast(tags.device.type, enabled=False):  # its many small products are slower in half precision
            both = [self.rightwards(narrowed)[0], self.leftwards(narrowed[rows, mirror])[0][rows, mirror]]
        states = torch.cat(both, -1)
        whole = states.masked_fill((tags >= len(TAGS))[..., None], -2.0).max(1).values
        named = states.new_full((len(tags), slot_width(slots) + 1, WIDTH), -2.0)
        named = named.scatter_reduce(1, (slots[..., None] + 1).expand_as(states), states, "amax")[:, 1:]
        # Each name also sees its rivals, since only one of them scored.
        best, second = named.topk(2, dim=1).values.clamp(min=-1.0).split(1, dim=1)
        features = [named, whole[:, None].expand_as(named), torch.where(named >= best, second, best)]
        cues = self.cues(torch.cat([narrowed, states], -1))
        before = (tags >= len(TAGS)) & (torch.arange(tags.shape[1], device=tags.device) < lengths[:, None])
        strongest = torch.cat([(cues * part[..., None]).max(1).values for part in (tags < len(TAGS), before)], -1)
        flags, roles, hidden = self.cued(self.dropout(strongest)).split([len(FLAGS), len(ROLES), WIDTH], -1)
        hidden = self.roles[0](self.dropout(torch.cat(features, -1))) + hidden[:, None]
        return self.flags(self.dropout(whole)) + flags, self.roles[1:](hidden) + roles[:, None]


class TrackerNetwork(nn.Module):
    def __init__(self, base: str, rank: int) -> None:
        super().__init__()
        gpt = load_base("AutoModel", base, resid_pdrop=0.0, attn_pdrop=0.0, embd_pdrop=0.0, **FUSED_GELU)
        size = gpt.config.hidden_size
        self.gpt = with_lora(gpt, rank, ["c_attn", "c_proj", "c_fc"])
        self.input_tags = nn.Embedding(2 * len(TAGS), size)
        nn.init.zeros_(self.input_tags.weight)
        self.centre, self.spread = nn.Buffer(torch.zeros(2 * size)), nn.Buffer(torch.ones(2 * size))
        self.head = Head(2 * size)

    def _raw_states(self, ids: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
        embedded = self.gpt.get_input_embeddings()(ids) + self.input_tags(tags)
        layers = self.gpt(inputs_embeds=embedded, output_hidden_states=True, use_cache=False).hidden_states
        return torch.cat([layers[len(layers) // 2], layers[-1]], -1)

    @torch.no_grad()
    def calibrate(self, batch: dict[str, torch.Tensor]) -> None:
        """A few of GPT-2's dimensions are hundreds of times larger than the rest, and would drown them."""
        states = self._raw_states(batch["ids"], batch["tags"])[batch["tags"] < len(TAGS)]
        self.centre.copy_(states.mean(0))
        self.spread.copy_(states.std(0))

    def states(self, ids: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
        return ((self._raw_states(ids, tags) - self.centre) / self.spread).clamp(-6, 6)

    def logits(self, ids: torch.Tensor, tags: torch.Tensor, **rest: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.head(self.states(ids, tags), tags, **rest)

    def forward(self, flags: torch.Tensor, roles: torch.Tensor, **inputs: torch.Tensor) -> torch.Tensor:
        """The loss. A target below zero is unknown."""
        flag_logits, role_logits = self.logits(**inputs)
        loss = sum(
            nn.functional.binary_cross_entropy_with_logits(logits[targets >= 0], targets[targets >= 0], reduction="sum")
            for logits, targets in ((flag_logits, flags), (role_logits, roles))
        )
        # Among the names in a goal, the scorer must come first.
        scored = roles[..., :2].flatten(1)
        goals = (scored == 1).sum(1) == 1
        choices = role_logits[..., :2].flatten(1).masked_fill(scored < 0, -1e4)
        loss = loss + nn.functional.cross_entropy(choices[goals], scored[goals].argmax(1), reduction="sum")
        return loss / 16
