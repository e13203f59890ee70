"""Ten times the input costs about ten times as much."""

import time
from timeit import timeit

import pytest

from core import text
from core.readers.files import read_text
from tests.readers.test_layouts import CHATS, CLOCKS, MARKDOWN, TIMELINES, written

PROSE = 'Quill, the No. 9, shoots wide. "Not again. Please," says Mr. Hale (he means it). Roca runs on!\n'


@pytest.mark.parametrize("unit", ["1. ", "no ", '"a. ', PROSE])
def test_the_splitter_is_given_a_long_text_in_pieces(monkeypatch, unit):
    given = []
    monkeypatch.setattr(text, "_starts", lambda piece: given.append(len(piece)) or [0])
    whole = unit * (49_000 // len(unit))
    text.sentence_spans.__wrapped__(whole)
    assert max(given) < 10_000 and sum(given) < 2 * len(whole)


def test_long_prose_is_split_as_its_paragraphs_are():
    assert text.sentences(PROSE * 80) == text.sentences(PROSE) * 80


@pytest.mark.parametrize("form", [CHATS[0], TIMELINES[0], MARKDOWN[1], CLOCKS[-2], "<p>{m}' {t}</p>", "{m},{t}"])
def test_reading_is_linear(form):
    def seconds(count):
        pasted = written(form, 1, [(str(1 + n * 88 // count), f"Quill has had {n} shots.") for n in range(count)])

        def read():
            assert len(read_text(pasted, "long", "Aldwick", "Verano")[0].match.comments) == count

        return timeit(read, timer=time.process_time, number=1)  # with no pause to collect other tests' garbage

    assert seconds(1500) < 30 * max(seconds(150), 0.02)
