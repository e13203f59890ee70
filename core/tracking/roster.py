"""Who is on the pitch, who waits and who has gone, as the match is walked through."""

from core.names.linking import Linker
from core.tracking.state import Event

Pitch = list[frozenset[str]]  # who may be playing, at each passage


class Roster:
    def __init__(self, linker: Linker) -> None:
        players = linker.players
        self._unplaced = {one.name for one in players if not linker.sheets[one.side].starters}  # a squad, no line-up
        self.playing = {one.name for one in players if one.starter}
        self.waiting = {one.name for one in players if not one.starter} - self._unplaced
        self.came_on: set[str] = set()
        self.gone: set[str] = set()
        self.found: list[tuple[int, Event]] = []  # the cards and changes so far, each with its passage
        self.pitch: Pitch = []

    def close_passage(self) -> None:
        self.pitch.append(frozenset(self.playing | self._unplaced - self.gone))
