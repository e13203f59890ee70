"""Substitutions and cards, under the laws of the game."""

import re
from dataclasses import replace
from itertools import zip_longest

from core.match import SIDES, Side
from core.tracking.phases import IN_PLAY
from core.tracking.reading import Named, Reading
from core.tracking.sides import Person
from core.tracking.state import Event
from core.tracking.timeline import Timeline

_SAME_INCIDENT = 3  # comments
_CARD, _SECOND_CARD = 0.4, 0.8  # a card under 0.75 is flagged, which is better than a missed one
_STAFF = re.compile(r"manager|coach|boss|assistant|trainer|staff|physio|bench|dugout|touchline|technical|stands", re.I)
_NOT_YET = re.compile(r"\b(?:about|set|ready|preparing|waiting) to\b|warming up", re.I)
_STRAIGHT_RED = re.compile(r"\b(?:straight|direct) red\b", re.I)
_RESCINDED = 0.8  # it is rare, and it takes a card out of the state
_LISTED = 0.7  # a place in a list is weak evidence, so the change is flagged
Mover = tuple[Person, float]


class Personnel:
    """Walks through the match once. `pitch[n]` is who may be playing at reading n."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        players = timeline.linker.players
        self._playing = {player.name for player in players if player.starter}
        self._waiting = {player.name for player in players if not player.starter}
        self._squads_known = all(sheet.starters and sheet.bench for sheet in timeline.linker.sheets.values())
        self._came_on: set[str] = set()
        self._gone: set[str] = set()
        self._found: list[tuple[int, Event]] = []
        self.pitch: list[frozenset[str]] = []
        for index, reading in enumerate(timeline.readings):
            phase = timeline.phases[index]
            if phase in IN_PLAY or phase != "pre_match" and reading.comment.minute:
                self._cards(index, reading)
            if phase in IN_PLAY or phase == "half_time":
                self._changes(index, reading)
            self.pitch.append(frozenset(self._playing))

    @property
    def events(self) -> list[Event]:
        return [event for _, event in self._found]

    def _person(self, named: Named, reading: Reading, likely: set[str], side: Side | None = None) -> Person:
        acting = max(reading.teams, key=reading.teams.__getitem__, default=None)
        if side is None and acting and reading.teams[acting] > 0.5 and len(named.mention.players) != 1:
            side = None if self._timeline.identities.side_of(named.mention) else acting
        return self._timeline.identities.person(named.mention, side, frozenset(likely))

    def _earlier(self, name: str, *kinds: str) -> list[tuple[int, Event]]:
        return [(index, event) for index, event in self._found if event.player == name and event.type in kinds]

    def _cards(self, index: int, reading: Reading) -> None:
        timeline, clearest = self._timeline, reading.best("yellow", "red", "second_yellow")
        for named in sorted(reading.people, key=lambda person: -person.roles["rescinded"]):
            roles = named.roles
            dismissal = min(1.0, roles["red"] + roles["second_yellow"])
            staff = roles["staff_card"] if _STAFF.search(reading.text) else 0.0  # a name alone cannot show it
            card = min(1.0, dismissal + roles["yellow"] + roles["staff_card"] - staff)
            # One comment seldom books two players, so beside a clear booking the second must be clear too.
            needed = _SECOND_CARD if clearest > max(card, _SECOND_CARD) else _CARD
            if card <= needed and max(roles["rescinded"], staff) <= 0.5:
                continue
            booked = {event.player or "" for _, event in self._found if event.type == "yellow_card"}
            person = self._person(named, reading, booked if roles["second_yellow"] > 0.5 else self._playing)
            side = person.side or "home"
            doubts = [person.doubt, None if person.side else f"The commentary does not give {person.name}'s side."]
            if roles["rescinded"] > _RESCINDED and (shown := self._earlier(person.name, "yellow_card", "red_card")):
                self._rescind(index, shown[-1], roles["rescinded"])
                if roles["yellow"] <= 0.5:
                    continue
                dismissal = 0.0  # a red card reduced to a yellow
            if staff > max(0.5, card if named.mention.players else 0.0):
                self._found.append((index, timeline.event("staff_card", index, side, person.name, staff)))
            elif card > needed and not self._earlier(person.name, "red_card"):
                self._card(index, named, replace(person, side=side), doubts, dismissal)

    def _rescind(self, index: int, shown: tuple[int, Event], sure: float) -> None:
        self._found.remove(shown)
        card = shown[1]
        if card.type == "red_card" and card.player:
            self._gone.discard(card.player)
            self._playing.add(card.player)
        self._found.append((index, self._timeline.event("rescinded_card", index, card.team, card.player, sure)))

    def _card(self, index: int, named: Named, person: Person, doubts: list[str | None], dismissal: float) -> None:
        roles, side, bookings = named.roles, person.side or "home", self._earlier(person.name, "yellow_card")
        recent = bool(bookings) and index - bookings[-1][0] <= _SAME_INCIDENT
        if dismissal > (0.3 if bookings and not recent else max(0.4, roles["yellow"] - 0.2)):
            # After an earlier booking a sending-off is a second yellow unless the words say otherwise.
            second = roles["second_yellow"] * (3 if bookings and not recent else 1) > roles["red"]
            second = second and bool(bookings or not _STRAIGHT_RED.search(self._timeline.readings[index].text))
            if recent and not second:  # the booking was upgraded on review
                self._found.remove(bookings[-1])
            if second and not bookings:
                doubts = [*doubts, f"No first booking of {person.name} was reported."]
            benched = person.name in self._waiting | self._gone
            details = {"second_yellow": second, "off_pitch": benched}
            doubts = [*doubts, f"{person.name} is not known to have been on the pitch." if benched else None]
            event = self._timeline.event("red_card", index, side, person.name, dismissal, doubts, **details)
            self._playing.discard(person.name)
            self._gone.add(person.name)
            self._found.append((index, event))
        elif not bookings and (named.mention.players or person.doubt is None or roles["yellow"] > 0.7):
            sure = min(1.0, dismissal + roles["yellow"])
            self._found.append((index, self._timeline.event("yellow_card", index, side, person.name, sure, doubts)))
        elif bookings and not recent and roles["yellow"] > 0.8:
            place, first = bookings[-1]
            doubt = f"{person.name} seems to be booked again later, but no sending-off is reported."
            self._found[self._found.index(bookings[-1])] = (place, replace(first, doubts=(*first.doubts, doubt)))

    def _changes(self, index: int, reading: Reading) -> None:
        moving = [named for named in reading.people if named.roles["on"] + named.roles["off"] > 0.15]
        if not any(named.roles["on"] + named.roles["off"] > 0.5 for named in moving):
            return
        if _NOT_YET.search(reading.text) and min(reading.best("on"), reading.best("off")) < 0.9:
            return
        if len(moving) > 1 and self._squads_known and not any(map(self._may_come_on, moving)):
            return  # players who are already on have swapped positions
        sides = {self._timeline.identities.side_of(named.mention) for named in moving if named.mention.players} - {None}
        common = sides.pop() if len(sides) == 1 else None
        ons: list[Mover] = []
        offs: list[Mover] = []
        for named in moving:
            on, off = named.roles["on"], named.roles["off"]
            person = self._person(named, reading, self._waiting if on > off else self._playing, common)
            name, sure = person.name, min(1.0, on + off)
            if name in self._gone or name in self._came_on and on > off:
                continue  # told before
            if name in self._playing and len(moving) == 1 and on > off:
                continue  # back after treatment
            if not named.mention.players and self._squads_known and sure < 0.9:
                continue  # most likely the coach
            # The team sheet knows better than the word order who can come on.
            entering = on > off if name not in self._playing | self._waiting else name in self._waiting
            if (
                name in self._waiting
                and off > 0.9
                and any(other.roles["on"] > 0.9 and self._is_waiting(other) for other in moving)
            ):
                entering = False  # he came on unreported
            if name in self._playing and on > 0.9 and name != named.mention.name and self._replaces(named, moving):
                person, entering = (
                    Person(named.mention.name, person.side, f"{named.mention.name} is on no bench."),
                    True,
                )
            (ons if entering else offs).append((person, sure))
        offs += self._rest_of_list(reading, moving, ons, offs)
        for side in (*SIDES, None):
            self._pair(index, side, *([m for m in movers if m[0].side == side] for movers in (ons, offs)))

    def _may_come_on(self, named: Named) -> bool:
        namesake = " " in named.mention.name and all(named.mention.name != p.name for p in named.mention.players)
        return namesake or self._is_waiting(named)

    def _rest_of_list(self, reading: Reading, moving: list[Named], ons: list[Mover], offs: list[Mover]) -> list[Mover]:
        """Three come on, so three go off: the team-mates on the pitch who are named next."""
        if not offs or len(ons) <= len(offs):
            return []
        later = reading.people[reading.people.index(moving[-1]) + 1 :]
        people = (self._person(named, reading, self._playing) for named in later)
        mates = [person for person in people if person.name in self._playing and person.side == offs[-1][0].side]
        return [(person, _LISTED) for person in mates] if len(mates) == len(ons) - len(offs) else []

    def _replaces(self, named: Named, moving: list[Named]) -> bool:
        """Whether someone else clearly goes off. Then a full name that matched a starter's surname is a namesake's."""
        others = (other for other in moving if other is not named and other.roles["off"] > 0.9)
        return " " in named.mention.name and any(not self._is_waiting(other) for other in others)

    def _is_waiting(self, named: Named) -> bool:
        return not named.mention.players or any(player.name in self._waiting for player in named.mention.players)

    def _pair(self, index: int, side: Side | None, ons: list[Mover], offs: list[Mover]) -> None:
        """Names are listed in matching order. When the lists differ in length, the least likely names go first."""
        for longer, shorter in ((ons, offs), (offs, ons)):
            while len(longer) > len(shorter) and (weakest := min(longer, key=lambda mover: mover[1]))[1] < 0.7:
                longer.remove(weakest)
        for on, off in zip_longest(ons, offs):
            movers = [mover for mover in (on, off) if mover]
            if sum(sure for _, sure in movers) / len(movers) > 0.5:
                self._substitute(index, side, on[0] if on else None, off[0] if off else None, min(m[1] for m in movers))

    def _substitute(self, index: int, side: Side | None, on: Person | None, off: Person | None, sure: float) -> None:
        entering, leaving = on.name if on else None, off.name if off else None
        for place, half in self._found[-2:] if not (on and off) else ():
            gap = half.player is None if on else half.player_off is None
            if half.type == "substitution" and half.team == side and 0 < index - place <= _SAME_INCIDENT and gap:
                self._found.remove((place, half))  # one change, told in two comments
                entering, leaving = entering or half.player, leaving or half.player_off
                break
        doubts = [person.doubt for person in (on, off) if person]
        doubts.append(None if entering and leaving else "Only one of the two players is named.")
        doubts.append(None if side else "The commentary does not say which side made this change.")
        event = self._timeline.event("substitution", index, side or "home", entering, sure, doubts, player_off=leaving)
        self._found.append((index, event))
        if on:
            self._playing.add(on.name)
            self._came_on.add(on.name)
            self._waiting.discard(on.name)
        if off:
            self._playing.discard(off.name)
            self._waiting.discard(off.name)
            self._gone.add(off.name)
