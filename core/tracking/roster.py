"""Who is on the pitch, who waits and who has gone, as the match is walked through."""

from core.names.linking import Linker
from core.tracking.state import Event

Pitch = list[frozenset[str]]  # who may be playing, at each passage


def _movers(event: Event) -> tuple[set[str], set[str]]:
    """Who comes on, and who leaves the pitch."""
    on = event.player if event.type == "substitution" else None
    off = event.player if event.type == "red_card" and not event.off_pitch else event.player_off
    return {on} if on else set(), {off} if off else set()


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

    def overrule(self, index: int, read: Event, true: Event | None) -> None:
        """Put the editor's version of a card or a change in place of what was just read."""
        if true and _movers(true) == _movers(read) and (true.type, true.player) == (read.type, read.player):
            return
        self.found.remove((index, read))
        on, off = _movers(read)
        self.playing, self.came_on, self.gone = self.playing - on | off, self.came_on - on, self.gone - off
        self.waiting |= on
        if true:
            self.found.append((index, true))
            on, off = _movers(true)
            self.playing, self.came_on, self.gone = (self.playing | on) - off, self.came_on | on, self.gone | off
            self.waiting -= on | off

    def close_passage(self) -> None:
        self.pitch.append(frozenset(self.playing | self._unplaced - self.gone))
