"""Substitutions, under the laws of the game."""

from dataclasses import replace
from itertools import zip_longest

from core.match import SIDES, Side
from core.tracking.evidence import LIKELY, SURE, Evidence, Named
from core.tracking.identities import Person
from core.tracking.roster import Roster
from core.tracking.timeline import UNSURE, Timeline

Mover = tuple[Person, float]
_WHOSE_CHANGE = "The commentary does not make clear which side made this change."
_FAINT = 0.15  # enough to complete a change


class Changes:
    def __init__(self, timeline: Timeline, roster: Roster) -> None:
        self._timeline, self._identities, self._roster = timeline, timeline.identities, roster

    def read(self, index: int, passage: Evidence) -> None:
        moving = [named for named in passage.people if named.chance("on", "off") > _FAINT]
        if not any(named.chance("on", "off") > LIKELY for named in moving):
            return
        if len(moving) > 1 and self._identities.squads_known and not any(map(self._may_come_on, moving)):
            return  # players who are already on have swapped positions
        common = self._changing_side(passage, moving)
        ons: list[Mover] = []
        offs: list[Mover] = []
        leaving: list[Mover] = []  # those of them who surely do
        for named in moving:
            on, off = named.roles["on"], named.roles["off"]
            person = self._identities.person(named, common, self._roster.waiting if on > off else self._roster.playing)
            name, sure = person.name, named.chance("on", "off")
            if name in self._roster.gone or name in self._roster.came_on and on > off:
                continue  # told before
            if name in self._roster.playing and len(moving) == 1 and on > off:
                continue  # back after treatment
            if self._identities.plays(named) < LIKELY and sure < (LIKELY if len(moving) == 2 else SURE):
                continue  # most likely the coach
            # The team sheet knows better than the word order who can come on.
            entering = (
                on > off if name not in self._roster.playing | self._roster.waiting else name in self._roster.waiting
            )
            replaced = any(other.roles["on"] > SURE and self._is_waiting(other) for other in moving)
            if name in self._roster.waiting and off > SURE and replaced:
                entering = False  # he came on unreported
            if (
                name in self._roster.playing
                and on > SURE
                and name != named.mention.name
                and self._replaces(named, moving)
            ):
                written = named.mention.name
                person, entering = Person(written, person.side, False, f"{written} is on no bench."), True
            if not person.listed and not person.doubt and not self._side_is_clear(moving, person.side):
                person = replace(person, doubt=_WHOSE_CHANGE)
            (ons if entering else offs).append((person, sure))
            leaving += [(person, sure)] * (not entering and off >= on and sure > UNSURE)
        if len(leaving) == len(ons) > 0:  # a player who is on already, and is read as coming on, only moves
            offs = leaving
        offs += self._rest_of_list(passage, moving, ons, offs)
        for side in (*SIDES, None):
            self._pair(index, side, *([m for m in movers if m[0].side == side] for movers in (ons, offs)))

    def _changing_side(self, passage: Evidence, moving: list[Named]) -> Side | None:
        """The side of all who move, unless both sides may be making changes."""
        sides = {named.mention.side for named in moving if named.mention.side}
        if not sides and len(moving) <= 2:
            home = sum(self._identities.side_chance(named, "home") - LIKELY for named in moving)
            return SIDES[home < 0] if abs(home) > _FAINT else passage.team("acts")
        if len(moving) > 2:
            sides |= {side for named in moving if (side := self._identities.side_of(named, SURE))}
        return sides.pop() if len(sides) == 1 else None

    def _side_is_clear(self, moving: list[Named], side: Side | None) -> bool:
        return any(self._identities.side_of(named, UNSURE) == side for named in moving)

    def _may_come_on(self, named: Named) -> bool:
        namesake = " " in named.mention.name and all(named.mention.name != p.name for p in named.mention.players)
        return namesake or self._is_waiting(named)

    def _rest_of_list(self, passage: Evidence, moving: list[Named], ons: list[Mover], offs: list[Mover]) -> list[Mover]:
        """Three come on, so three go off: the team-mates on the pitch who are named next. That is flagged."""
        if not offs or len(ons) <= len(offs):
            return []
        later = passage.people[passage.people.index(moving[-1]) + 1 :]
        people = (self._identities.person(named, None, self._roster.playing) for named in later)
        mates = [person for person in people if person.name in self._roster.playing and person.side == offs[-1][0].side]
        return [(person, LIKELY) for person in mates] if len(mates) == len(ons) - len(offs) else []

    def _replaces(self, named: Named, moving: list[Named]) -> bool:
        """Whether someone else clearly goes off. Then a full name that matched a starter's surname is a namesake's."""
        others = (other for other in moving if other is not named and other.roles["off"] > SURE)
        return " " in named.mention.name and any(not self._is_waiting(other) for other in others)

    def _is_waiting(self, named: Named) -> bool:
        return not named.mention.players or any(
            player.name not in self._roster.playing | self._roster.gone for player in named.mention.players
        )

    def _pair(self, index: int, side: Side | None, ons: list[Mover], offs: list[Mover]) -> None:
        """Names are listed in matching order. When the lists differ in length, the least likely names go first."""
        for longer, shorter in ((ons, offs), (offs, ons)):
            while len(longer) > len(shorter) and (weakest := min(longer, key=lambda mover: mover[1]))[1] < UNSURE:
                longer.remove(weakest)
        for on, off in zip_longest(ons, offs):
            movers = [mover for mover in (on, off) if mover]
            if sum(sure for _, sure in movers) / len(movers) > LIKELY:
                self._substitute(index, side, on[0] if on else None, off[0] if off else None, min(m[1] for m in movers))

    def _substitute(self, index: int, side: Side | None, on: Person | None, off: Person | None, sure: float) -> None:
        entering, leaving = on.name if on else None, off.name if off else None
        for place, half in self._roster.found[-2:] if not (on and off) else ():
            gap = half.player is None if on else half.player_off is None
            near = place < index and self._timeline.one_incident(place, index)
            if half.type == "substitution" and half.team == side and near and gap:
                self._roster.found.remove((place, half))  # one change, told in two comments
                entering, leaving = entering or half.player, leaving or half.player_off
                break
        doubts = [person.doubt for person in (on, off) if person]
        doubts.append(None if entering and leaving else "Only one of the two players is named.")
        doubts.append(None if side else _WHOSE_CHANGE)
        event = self._timeline.event("substitution", index, side or "home", entering, sure, doubts, player_off=leaving)
        self._roster.found.append((index, event))
        if on:
            self._roster.playing.add(on.name)
            self._roster.came_on.add(on.name)
            self._roster.waiting.discard(on.name)
        if off:
            self._roster.playing.discard(off.name)
            self._roster.waiting.discard(off.name)
            self._roster.gone.add(off.name)
