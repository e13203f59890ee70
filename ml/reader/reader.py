"""The trained play reader."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import torch

from core.reading.requests import ActAnswer, ReaderAnswer, ReaderRequest
from core.reading.vocabulary import CUE_WORDS, FAINTEST, OCCASION_TAGS, PARTNERS
from ml.adapters import load_trained
from ml.batching import in_batches, rounded
from ml.catalogue import read_card
from ml.devices import on_device
from ml.reader.network import Encoded, Logits, ReaderNetwork, collate, encode
from ml.sharing import shared_tokenizer

_WORD = re.compile(r"\w+(?:[-']\w+)*")


class PlayReader:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self._network = load_trained(ReaderNetwork, folder, device)
        self._tokenizer = shared_tokenizer(read_card(folder)["base"])
        self._device = device

    def __call__(self, requests: Sequence[ReaderRequest]) -> list[ReaderAnswer]:
        questions = [request.question for request in requests]
        rows = encode(questions, self._tokenizer)

        def read(batch: list[int]) -> list[ReaderAnswer]:
            chances = _chances(self._network.logits(**on_device(collate([rows[i] for i in batch]), self._device)))
            return [_answer(chances, line, rows[i], questions[i].text) for line, i in enumerate(batch)]

        return in_batches([len(row.ids) for row in rows], 700, read)


def _chances(logits: Logits) -> Logits:
    return Logits(
        logits.flags.sigmoid().cpu(),
        logits.roles.sigmoid().cpu(),
        logits.allies.sigmoid().cpu(),
        {name: scores.softmax(-1).cpu() for name, scores in logits.acts.items()},
        logits.partners.softmax(-1).cpu(),
        logits.words.softmax(-1).cpu(),
        {name: scores.softmax(-1).cpu() for name, scores in logits.sentences.items()},
        logits.occasions.softmax(-1).cpu(),
    )


def _answer(chances: Logits, line: int, row: Encoded, text: str) -> ReaderAnswer:
    named = slice(1, len(row.people))
    nothing = torch.stack([chances.acts[name][line, :, 0] for name in ("outcome", "offence", "gravity")]).amin(0)
    acting = [place for place, person in enumerate(row.people) if person and 1 - nothing[place] > FAINTEST]
    return {
        "flags": rounded(chances.flags[line]),
        "slots": rounded(chances.roles[line, named]),
        "allies": rounded(chances.allies[line, named, named], 2),
        "acts": [_act(chances, line, place, row, text) for place in acting],
        "sentences": [
            (number, {name: rounded(spread[line, number], 3) for name, spread in chances.sentences.items()})
            for number in sorted(set(row.sentences) - {-1})
            if 1 - chances.sentences["topic"][line, number, 0] > 2 * FAINTEST
        ],
        "occasions": list(_occasions(chances.occasions[line, : len(row.ids)], row, text)),
    }


def _act(chances: Logits, line: int, place: int, row: Encoded, text: str) -> ActAnswer:
    def best(spreads: torch.Tensor, names: Sequence[str]) -> Iterator[tuple[str, int, float]]:
        sure, chosen = spreads[line, place].max(-1)
        return zip(names, chosen.tolist(), rounded(sure, 3), strict=True)

    return {
        "slot": place - 1 if place else None,
        "fields": {name: rounded(spread[line, place], 3) for name, spread in chances.acts.items()},
        "partners": {
            name: (other - 1 if other else None, sure) for name, other, sure in best(chances.partners, PARTNERS)
        },
        "words": {
            name: (*_whole_words(text, *row.offsets[at]), sure) for name, at, sure in best(chances.words, CUE_WORDS)
        },
    }


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    touched = [word for word in _WORD.finditer(text) if word.start() < end and start < word.end()]
    return (touched[0].start(), touched[-1].end()) if touched else (0, 0)


def _occasions(spreads: torch.Tensor, row: Encoded, text: str) -> Iterator[tuple[str, int, int, float]]:
    sure, tags = (values.tolist() for values in spreads.max(-1))
    for tag, run in groupby((n for n, sentence in enumerate(row.sentences) if sentence >= 0), key=tags.__getitem__):
        if kind := OCCASION_TAGS[tag]:
            tokens = list(run)
            span = _whole_words(text, row.offsets[tokens[0]][0], row.offsets[tokens[-1]][1])
            yield kind, *span, round(sum(sure[n] for n in tokens) / len(tokens), 3)
