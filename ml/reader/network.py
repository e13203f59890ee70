"""An encoder reads a passage once. A small decoder then asks it about the whole, each name and each sentence."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import nn

from core.reading.prompts import Question
from core.reading.vocabulary import (
    ACT_FIELDS,
    CUE_WORDS,
    OCCASION_TAGS,
    PARTNERS,
    READER_FLAGS,
    READER_ROLES,
    SENTENCE_FIELDS,
    TAGS,
    Choices,
)
from ml.adapters import with_lora
from ml.batching import padded
from ml.loading import load_encoder

WIDTH = 256
MAX_TOKENS = 512
_POINTER_WIDTH = 64
_PEOPLE = ("first_player", "second_player", "person")
_NEVER = -1e4
IGNORED = -100


@dataclass(frozen=True)
class Encoded:
    ids: list[int]
    offsets: list[tuple[int, int]]
    tags: list[int]  # tokens of the previous comment take the second half of the tag table
    slots: list[int]  # of each token, counted from 1. Place 0 is the passage as a whole, and stands for nobody
    sentences: list[int]  # of each token; -1 outside the passage
    people: list[bool]  # by place
    sentence_count: int


def encode(questions: Sequence[Question], tokenizer: Any) -> list[Encoded]:
    if not questions:  # the tokenizer fails on an empty list
        return []
    tokens = tokenizer([q.text for q in questions], return_offsets_mapping=True, truncation=True, max_length=MAX_TOKENS)
    encoded = []
    for question, ids, offsets in zip(questions, tokens.input_ids, tokens.offset_mapping, strict=True):
        tags, slots, sentences = [], [], []
        for start, end in offsets:
            span = next((span for span in question.spans if span.start < end and start < span.end), None)
            earlier = 0 < end <= question.start
            tags.append(TAGS.index(span.tag if span else "plain") + len(TAGS) * earlier)
            slots.append(span.slot + 1 if span and span.slot >= 0 else -1)
            sentences.append(bisect_right(question.sentences, end - 1) - 1)
        slots[0] = 0
        people = {span.slot: span.tag in _PEOPLE for span in question.spans if span.slot >= 0}
        places = [True, *(people[slot] for slot in range(len(people)))]
        encoded.append(Encoded(ids, offsets, tags, slots, sentences, places, max(1, len(question.sentences))))
    return encoded


def collate(rows: Sequence[Encoded]) -> dict[str, torch.Tensor]:
    def members(owners: list[list[int]], count: int) -> torch.Tensor:
        return padded(owners, -1)[:, None, :] == torch.arange(count)[None, :, None]

    return {
        "ids": padded([row.ids for row in rows], 0),
        "tags": padded([row.tags for row in rows], 0),
        "attention": padded([[1] * len(row.ids) for row in rows], 0),
        "slots": members([row.slots for row in rows], max(len(row.people) for row in rows)),
        "sentences": members([row.sentences for row in rows], max(row.sentence_count for row in rows)),
        "people": padded([list(map(int, row.people)) for row in rows], 0).bool(),
    }


class Logits(NamedTuple):
    flags: torch.Tensor
    roles: torch.Tensor  # this and the next four are by place
    allies: torch.Tensor
    acts: dict[str, torch.Tensor]
    partners: torch.Tensor  # [row, place, partner, place]
    words: torch.Tensor  # [row, place, cue, token]
    sentences: dict[str, torch.Tensor]
    occasions: torch.Tensor  # by token


class _Fields(nn.Module):
    """One word often settles a field. Words vote for themselves, since attention is slow to learn where to look."""

    def __init__(self, choices: Choices, word_size: int) -> None:
        super().__init__()
        self.sizes = {name: len(values) for name, values in choices.items()}
        self.linear, self.votes = (nn.Linear(size, sum(self.sizes.values())) for size in (WIDTH, word_size))
        nn.init.zeros_(self.votes.weight)

    def forward(self, states: torch.Tensor, words: torch.Tensor, nearness: torch.Tensor) -> dict[str, torch.Tensor]:
        """`nearness` is the log of each word's weight for each query."""
        votes = (self.votes(words).float()[:, None] + nearness.log_softmax(-1)[..., None]).logsumexp(2)
        scores = self.linear(states).float() + votes
        return dict(zip(self.sizes, scores.split(list(self.sizes.values()), -1), strict=True))


class _Pointers(nn.Module):
    def __init__(self, count: int) -> None:
        super().__init__()
        self.asking, self.asked = nn.Linear(WIDTH, count * _POINTER_WIDTH), nn.Linear(WIDTH, count * _POINTER_WIDTH)

    def forward(self, asking: torch.Tensor, asked: torch.Tensor) -> torch.Tensor:
        queries = self.asking(asking).unflatten(-1, (-1, _POINTER_WIDTH))
        keys = self.asked(asked).unflatten(-1, (-1, _POINTER_WIDTH))
        return torch.einsum("bqpw,bkpw->bqpk", queries, keys).float() / _POINTER_WIDTH**0.5


class ReaderNetwork(nn.Module):
    def __init__(self, base: str, rank: int) -> None:
        super().__init__()
        encoder = load_encoder(base)
        size = encoder.config.hidden_size
        self.encoder = with_lora(encoder, rank, "all-linear")
        self.input_tags, self.tags = nn.Embedding(2 * len(TAGS), size), nn.Embedding(2 * len(TAGS), WIDTH)
        nn.init.zeros_(self.input_tags.weight)
        nn.init.normal_(self.tags.weight, std=0.3)
        self.narrow = nn.Sequential(nn.Dropout(0.1), nn.Linear(size, WIDTH), nn.LayerNorm(WIDTH))
        self.pooled = nn.ModuleDict({kind: nn.Linear(2 * WIDTH, WIDTH) for kind in ("slots", "sentences")})
        layer = nn.TransformerDecoderLayer(WIDTH, 8, 2 * WIDTH, 0.1, "gelu", batch_first=True, norm_first=True)
        self.decoder = nn.TransformerDecoder(layer, 2, nn.LayerNorm(WIDTH))
        self.flags, self.roles = nn.Linear(2 * WIDTH, len(READER_FLAGS)), nn.Linear(WIDTH, len(READER_ROLES))
        for rare in (self.flags, self.roles):
            nn.init.constant_(rare.bias, -3.5)
        self.acts, self.sentences = _Fields(ACT_FIELDS, 2 * size), _Fields(SENTENCE_FIELDS, 2 * size)
        self.nearness = _Pointers(1)
        self.allies, self.partners, self.words = _Pointers(1), _Pointers(len(PARTNERS)), _Pointers(len(CUE_WORDS))
        self.occasions = nn.Linear(WIDTH, len(OCCASION_TAGS))

    def _queries(self, kind: str, members: torch.Tensor, tokens: torch.Tensor) -> torch.Tensor:
        mean = (members / members.sum(-1, keepdim=True).clamp(min=1)).to(tokens.dtype) @ tokens
        first = tokens.gather(1, members.int().argmax(-1)[..., None].expand(-1, -1, WIDTH))
        return self.pooled[kind](torch.cat([mean, first], -1))

    def logits(
        self, ids: torch.Tensor, tags: torch.Tensor, attention: torch.Tensor, slots: torch.Tensor,
        sentences: torch.Tensor, people: torch.Tensor,
    ) -> Logits:  # fmt: skip
        embedded = self.encoder.get_input_embeddings()(ids) + self.input_tags(tags)
        states = self.encoder(inputs_embeds=embedded, attention_mask=attention).last_hidden_state
        tokens = self.narrow(states) + self.tags(tags)
        queries = torch.cat([self._queries("slots", slots, tokens), self._queries("sentences", sentences, tokens)], 1)
        absent = ~torch.cat([slots, sentences], 1).any(-1)
        answers = self.decoder(queries, tokens, tgt_key_padding_mask=absent, memory_key_padding_mask=attention == 0)
        places, told = answers.split([slots.shape[1], sentences.shape[1]], 1)
        own = sentences.any(1)
        strongest = tokens.masked_fill(~own[..., None], -5.0).max(1).values
        words = torch.cat([states, nn.functional.layer_norm(embedded, embedded.shape[-1:]).to(states.dtype)], -1)
        nearness = self.nearness(places, tokens)[:, :, 0].masked_fill(~own[:, None], _NEVER)
        allies = self.allies(places, places)[:, :, 0]
        return Logits(
            self.flags(torch.cat([places[:, 0], strongest], -1)).float(),
            self.roles(places).float(),
            allies + allies.transpose(1, 2),
            self.acts(places, words, nearness),
            self.partners(places, places).masked_fill(~people[:, None, None], _NEVER),
            self.words(places, tokens).masked_fill(~(own | slots[:, 0])[:, None, None], _NEVER),
            self.sentences(told, words, ~sentences * _NEVER),
            self.occasions(tokens).float(),
        )

    def forward(self, **batch: torch.Tensor) -> torch.Tensor:
        """The loss. Targets are named `target_…`, and one below zero is unknown."""
        targets = {name.removeprefix("target_"): batch.pop(name) for name in list(batch) if name.startswith("target_")}
        logits = self.logits(**batch)

        def binary(scores: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
            losses = nn.functional.binary_cross_entropy_with_logits(scores, wanted.clamp(min=0), reduction="none")
            return (losses * (wanted >= 0)).sum()

        def choice(scores: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
            return nn.functional.cross_entropy(scores.flatten(0, -2), wanted.flatten(), reduction="sum")

        def fields(scores: dict[str, torch.Tensor], wanted: torch.Tensor, main: str) -> torch.Tensor:
            each = (
                choice(s, wanted[..., n]) * (1.0 if name == main else 0.5) for n, (name, s) in enumerate(scores.items())
            )
            return torch.stack(list(each)).sum()

        events = binary(logits.flags, targets["flags"]) + binary(logits.roles, targets["roles"])
        plays = fields(logits.acts, targets["acts"], "outcome") + 0.7 * choice(logits.partners, targets["partners"])
        context = fields(logits.sentences, targets["sentences"], "topic")
        lesser = choice(logits.words, targets["words"]) + choice(logits.occasions, targets["occasions"])
        return (events + plays + context + 0.3 * lesser + 0.1 * binary(logits.allies, targets["allies"])) / 32
