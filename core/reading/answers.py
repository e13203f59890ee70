"""The readers' answers, as they are cached. Slots and sentences are numbered as in the question."""

from typing import TypedDict


class TrackerAnswer(TypedDict):
    flags: list[float]
    slots: list[list[float]]  # each one's roles


class ActAnswer(TypedDict):
    slot: int | None  # None for somebody whom the passage does not name
    fields: dict[str, list[float]]
    partners: dict[str, tuple[int | None, float]]  # the likeliest slot, and its chance
    words: dict[str, tuple[int, int, float]]  # a range of the question's text, and its chance


class ReaderAnswer(TrackerAnswer):
    allies: list[list[float]]  # for each two slots, the chance that they are of one side
    acts: list[ActAnswer]  # only where there may be an attempt, an offence or an injury
    sentences: list[tuple[int, dict[str, list[float]]]]  # only those that may be context
    occasions: list[tuple[str, int, int, float]]  # a kind, a range of the question's text, and its chance
