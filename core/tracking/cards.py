"""Bookings and dismissals, under the laws of the game."""

from dataclasses import replace

from core.match import Side, opponent
from core.names.masking import person_key
from core.tracking.doubt import judged, unease
from core.tracking.evidence import LIKELY, SURE, Evidence, Named
from core.tracking.identities import Person
from core.tracking.roster import Roster
from core.tracking.state import Event, OtherReading
from core.tracking.timeline import REVIEW_MINUTES, SAME_INCIDENT, UNSURE, Timeline
from core.tracking.weights import Signs

_CARDS = ("yellow", "second_yellow", "red", "staff_card")
_DISMISSALS = ("second_yellow", "red")
_ALSO_BOOKED, _HALF_SEEN = 0.6, 0.33
_WITHDRAWN = "A later comment may say that this card was withdrawn."
_FAINT = 0.15  # enough to be offered as a candidate


class Cards:
    def __init__(self, timeline: Timeline, roster: Roster) -> None:
        self._timeline, self._identities, self._roster = timeline, timeline.identities, roster
        self._withdrawn: dict[str, int] = {}  # the passage in which each player last had a card taken back
        self._unsettled: list[tuple[int, Person]] = []  # read as sent off, but given no red card

    def possible_dismissals(self) -> list[str]:
        """Those who may have been sent off, by one reader's account or out of play, and who take no further part."""
        found = [person.name for index, person in self._unsettled if not self._plays_on(index, person)]
        # The comment after a dismissal is read with it, and some of the red card rubs off on whoever it names.
        aftermaths = {index + 1 for index, event in self._roster.found if event.type == "red_card"}
        for index, passage in enumerate(self._timeline.evidence):
            witnesses = (passage.annotation.tracker, passage.annotation.reader)
            in_play = self._timeline.in_play(index)
            for named in passage.people if self._timeline.phases[index] != "pre_match" else ():
                seen = max(sum(witness.roles[named.slot][role] for role in _DISMISSALS) for witness in witnesses)
                seen = (
                    seen * passage.here * (passage.best(*_CARDS) <= LIKELY) if in_play else named.chance(*_DISMISSALS)
                )
                if seen * self._identities.plays(named) > (SURE if index in aftermaths or not in_play else _HALF_SEEN):
                    person = self._identities.person(named, None, self._roster.pitch[index])
                    found += [] if self._plays_on(index, person) or self._staff_cards(person.name) else [person.name]
        return list(dict.fromkeys(found))

    def _earlier(self, name: str, *kinds: str) -> list[tuple[int, Event]]:
        return [(index, event) for index, event in self._roster.found if event.player == name and event.type in kinds]

    def _side(self, named: Named, person: Person) -> tuple[Side, float, str | None]:
        """His likelier side, how sure it is, and the doubt if it is not."""
        side = person.side or self._identities.side_of(named, LIKELY) or "home"
        sure = 1.0 if person.listed and len(named.mention.players) < 2 else self._identities.side_chance(named, side)
        return side, sure, None if sure > UNSURE else f"The commentary does not make {person.name}'s side clear."

    def read(self, index: int, passage: Evidence) -> None:
        for named in sorted(passage.people, key=lambda person: -person.roles["rescinded"]):
            # The witnesses may agree that he went, and split their votes between a red card and a second yellow.
            agreed = min(view[named] for view in self._views(index, _DISMISSALS)) * passage.here
            roles, card = named.roles, max(named.chance(*_CARDS), agreed)
            if not named.mention.players and self._staff_cards(named.mention.name):
                # The readers differ on whether a coach's dismissal is a card at all, so either will do.
                witnesses = (passage.annotation.tracker, passage.annotation.reader)
                card = max(card, *(min(1.0, sum(w.roles[named.slot][c] for c in _CARDS)) for w in witnesses))
            elif card <= LIKELY and self._also_booked(passage, named):
                named = replace(named, roles={**roles, **dict.fromkeys(_CARDS, 0.0), "yellow": _ALSO_BOOKED})
                roles, card = named.roles, _ALSO_BOOKED
            if passage.annotation.reader.roles[named.slot]["second_yellow"] * passage.here > LIKELY:
                self._explain(index, named)
            if max(card, roles["rescinded"]) <= LIKELY:
                continue
            booked = {event.player or "" for _, event in self._roster.found if event.type == "yellow_card"}
            likely = self._just_sent_off(index, named) or (
                booked if roles["second_yellow"] > LIKELY else self._roster.playing
            )
            person = self._identities.person(named, None, likely)
            dismissal = max(named.chance(*_DISMISSALS), agreed * (agreed > LIKELY))
            shown = self._earlier(person.name, "yellow_card", "red_card")
            if shown and self._withdraw(index, named, shown[-1]):
                if shown[-1][1].type == "red_card":
                    dismissal = 0.0  # at most it is reduced to a yellow
                if max(roles["yellow"], dismissal) <= LIKELY:
                    continue
            if card <= LIKELY:
                continue
            if self._is_staff(named, person):
                self._staff_card(index, named, person, card)
                if dismissal > SURE and roles["player"] > _HALF_SEEN and roles["staff_card"] < _HALF_SEEN:
                    self._unsettled.append((index, person))
            elif any(named.mention.side in (red.team, None) for _, red in self._earlier(person.name, "red_card")):
                continue
            elif dismissal > LIKELY and self._rubbed_off(index, named):
                self._unsettled.append((index, person))
            elif self._identities.plays(named) > _FAINT:
                self._card(index, named, person, dismissal)
            elif card > SURE:
                self._card(index, named, replace(person, doubt=f"{person.name} may not be a player."), dismissal)

    def _just_sent_off(self, index: int, named: Named) -> set[str]:
        """Of the players who share his name, one whose red card this may retell or withdraw."""
        withdrawn, retold = named.roles["rescinded"] > LIKELY, named.chance(*_DISMISSALS) > LIKELY
        return {
            player.name
            for player in named.mention.players
            for place, _ in self._earlier(player.name, "red_card")
            if self._timeline.minutes_between(place, index) <= REVIEW_MINUTES
            if withdrawn or retold and index - place <= SAME_INCIDENT
        }

    def _rubbed_off(self, index: int, named: Named) -> bool:
        """One witness alone sends him off, in the telling of another man's dismissal."""
        views, timeline = self._views(index, _CARDS), self._timeline
        if min(view[named] for view in views) > LIKELY or timeline.evidence[index].annotation.literals.notation.card:
            return False
        reds = (place for place, event in self._roster.found if event.type == "red_card")
        return any(place >= index - 1 and timeline.one_incident(place, index) for place in reds)

    def _explain(self, index: int, named: Named) -> None:
        """A bare shout may come first, and only the next comment say that it was a second booking."""
        for place, card in self._earlier(self._identities.person(named).name, "red_card"):
            if index - place <= SAME_INCIDENT:
                self._roster.found[self._roster.found.index((place, card))] = place, replace(card, second_yellow=True)

    @staticmethod
    def _also_booked(passage: Evidence, named: Named) -> bool:
        """Of several bookings told together, the readers see one. The others are kept, and flagged."""
        annotation = passage.annotation
        said = person_key(named.mention) in map(person_key, annotation.literals.booked)
        fouled = any(o.chance > LIKELY and o.victim.if_over(LIKELY) == named.mention for o in annotation.offences)
        read = [roles["yellow"] for roles in annotation.reader.roles]
        seen = read[named.slot] > _ALSO_BOOKED and not fouled
        others = (one for one in passage.people if one is not named and one.roles["yellow"] > LIKELY)
        # Chances that add up to less than one may be two rivals for the same card.
        return any(said or seen and read[named.slot] + read[one.slot] > 1 for one in others)

    def _is_staff(self, named: Named, person: Person) -> bool:
        if person.listed:
            return named.roles["staff_card"] > SURE and named.roles["player"] < LIKELY  # a player's namesake
        if named.roles["player"] > SURE and named.roles["staff_card"] < SURE and not self._staff_cards(person.name):
            return False
        known = bool(self._staff_cards(person.name))
        no_player = self._identities.squads_known and self._identities.plays(named) < LIKELY
        return known or no_player or named.roles["staff_card"] > named.chance("yellow", *_DISMISSALS)

    def _staff_cards(self, name: str) -> list[tuple[int, Event]]:
        cards = ((index, event) for index, event in self._roster.found if event.type == "staff_card")
        return [(index, card) for index, card in cards if f" {card.player}".endswith(f" {name}")]

    def _staff_card(self, index: int, named: Named, person: Person, sure: float) -> None:
        name = named.mention.name if person.listed else person.name
        side, _, doubt = self._side(named, person)
        for place, earlier in self._staff_cards(name)[-1:]:
            if self._timeline.minutes_between(place, index) <= 1:
                return
            name, side, doubt = earlier.player or name, earlier.team, next(iter(earlier.doubts), None)
        self._roster.found.append((index, self._timeline.event("staff_card", index, side, name, sure, [doubt])))

    def _withdraw(self, index: int, named: Named, shown: tuple[int, Event]) -> bool:
        """Whether his last card is taken back. Long afterwards it is more likely to be talk of an appeal."""
        (place, card), sure, found = shown, named.roles["rescinded"], self._roster.found
        name, red = card.player or "", card.type == "red_card"
        # Less will do if the same card goes to someone else. A booking for protesting at a red card is no sign.
        others = (other for other in self._timeline.evidence[index].people if other.slot != named.slot)
        moved = any(other.chance(*(_DISMISSALS if red else _CARDS)) > SURE for other in others)
        retold = name in self._withdrawn and index - self._withdrawn[name] <= SAME_INCIDENT
        if sure <= (LIKELY if moved else UNSURE) or retold:
            return False
        if not moved and self._timeline.minutes_between(place, index) > REVIEW_MINUTES:
            found[found.index(shown)] = place, replace(card, doubts=tuple(dict.fromkeys((*card.doubts, _WITHDRAWN))))
            return False
        found.remove(shown)
        found.append((index, self._timeline.event("rescinded_card", index, card.team, name, sure)))
        self._withdrawn[name] = index
        if red:
            self._roster.gone.discard(name)
            self._roster.playing.add(name)
            self._unsettled += [(index, self._identities.person(named))] * (sure < SURE)
        return True

    def _card(self, index: int, named: Named, person: Person, dismissal: float) -> None:
        roles, bookings = named.roles, self._earlier(person.name, "yellow_card")
        recent = bool(bookings) and self._timeline.one_incident(bookings[-1][0], index)
        booked_before = bool(bookings) and not recent
        if dismissal > (LIKELY / 2 if booked_before else min(LIKELY, max(LIKELY / 2, roles["yellow"]))):
            # After an earlier booking a sending-off is a second yellow unless the words say otherwise.
            second = roles["second_yellow"] * (3 if booked_before else 1) > roles["red"]
            second = second and bool(bookings or roles["second_yellow"] > UNSURE)
            if recent and not second:  # the booking was upgraded on review
                self._roster.found.remove(bookings[-1])
                self._withdrawn[person.name] = index
            self._dismiss(index, named, person, second, bool(bookings))
        elif not bookings:
            side, sure, doubt = self._side(named, person)
            seen = max(view.get(named, 1.0) for view in self._views(index, _CARDS))
            faint = seen < SURE and not self._timeline.evidence[index].annotation.literals.notation.card
            sure *= min(named.chance(*_CARDS), LIKELY if faint else 1.0)  # two hunches make no certainty
            chosen = self._chosen_instead(index, named, _CARDS)
            rivals = [self._identities.person(other) for other in chosen if other.chance(*_CARDS) <= LIKELY]
            disputes = [f"{other.name} may have been booked, and not {person.name}." for other in rivals[:1]]
            event = self._timeline.event(
                "yellow_card", index, side, person.name, sure, [person.doubt, doubt, *disputes]
            )
            self._roster.found.append(
                (index, replace(event, candidates=self._others(index, named, person) * bool(event.doubts)))
            )
        elif recent and dismissal > _HALF_SEEN:
            self._unsettled.append((index, person))
        elif booked_before and roles["yellow"] > SURE:
            place, first = bookings[-1]
            doubt = f"{person.name} seems to be booked again later, but no sending-off is reported."
            again = replace(first, doubts=tuple(dict.fromkeys((*first.doubts, doubt))))
            self._roster.found[self._roster.found.index(bookings[-1])] = (place, again)

    def _views(self, index: int, cards: tuple[str, ...]) -> list[dict[Named, float]]:
        """Each witness's own chance that each person was shown one of these."""
        passage = self._timeline.evidence[index]
        return [
            {named: min(1.0, sum(witness.roles[named.slot][card] for card in cards)) for named in passage.people}
            for witness in (passage.annotation.tracker, passage.annotation.reader)
        ]

    def _chosen_instead(self, index: int, named: Named, cards: tuple[str, ...]) -> list[Named]:
        """Those to whom a witness gives the card, when he does not give it to this player."""
        views = [view for view in self._views(index, cards) if view.get(named, 1.0) < LIKELY < max(view.values())]
        return [max(view, key=view.__getitem__) for view in views]

    def _others(self, index: int, named: Named, person: Person) -> tuple[OtherReading, ...]:
        """Who else may have been shown this card."""
        passage = self._timeline.evidence[index]
        witnesses = (passage.annotation.tracker, passage.annotation.reader)

        def claim(other: Named) -> float:
            return max(witness.roles[other.slot][role] for witness in witnesses for role in _CARDS)

        rivals = [n for n in passage.people if n.slot != named.slot and claim(n) > _FAINT and n.chance(*_CARDS) < SURE]
        people = [*person.namesakes, *(self._identities.person(n) for n in sorted(rivals, key=claim, reverse=True))]
        side, sure, _ = self._side(named, person)
        turned = [Person(person.name, opponent(side))] if not person.listed and sure < SURE else []
        return tuple(OtherReading(other.name, other.side) for other in (*people, *turned) if other.side)

    def _dismiss(self, index: int, named: Named, person: Person, second: bool, booked: bool) -> None:
        timeline, name = self._timeline, person.name
        side, side_sure, side_doubt = self._side(named, person)
        benched, event_id = name in self._roster.waiting | self._roster.gone, timeline.new_id("red_card", index)
        third, chosen = timeline.third_opinion(event_id, [index]), self._chosen_instead(index, named, _DISMISSALS)
        rivals = [self._identities.person(other) for other in (*chosen, third) if other and other is not named]
        doubts = [
            person.doubt,
            side_doubt,
            *(f"{other.name} may have been sent off, and not {name}." for other in rivals[:1]),
        ]
        doubts.append(f"No first booking of {name} was reported." if second and not booked else None)
        event = timeline.event(
            "red_card", index, side, name, 1.0, doubts, id=event_id, second_yellow=second, off_pitch=benched
        )
        signs = Signs(
            unlikely=unease(named.chance(*_DISMISSALS) * side_sure),
            disputed_player=unease(min(view[named] for view in self._views(index, _DISMISSALS))),
            unlisted=not person.listed,
            off_pitch=benched,
            contradicted=self._plays_on(index, person),
            confirmed=second and booked,
            seconded=third is named,
        )
        sentences = {
            "unlikely": f"It is not clear that {name} was sent off.",
            "disputed_player": f"It is not clear that {name} was sent off.",
            "unlisted": f"{name} is on no team sheet.",
            "off_pitch": f"{name} is not known to have been on the pitch.",
            "contradicted": f"{name} seems to play on afterwards.",
        }
        candidates = [*(OtherReading(o.name, o.side) for o in rivals if o.side), *self._others(index, named, person)]
        self._roster.found.append((index, judged(timeline, event, signs, sentences, candidates)))
        self._roster.playing.discard(name)
        self._roster.gone.add(name)

    def _plays_on(self, index: int, person: Person) -> bool:
        """He is replaced after his dismissal, or has a shot or scores well after it."""
        changes = (event for place, event in self._roster.found if place > index and event.player and not event.doubts)
        if any(change.player_off == person.name for change in changes):
            return True
        for later in range(index + SAME_INCIDENT, self._timeline.end_of_play):
            passage = self._timeline.evidence[later]
            shooters = [a.shooter for a in passage.annotation.attempts if a.chance > SURE]
            for named in passage.people if self._timeline.in_play(later) else ():
                active = named.mention in shooters or named.chance("scorer", "off") > SURE
                if active and len(named.mention.players) < 2 and self._identities.person(named) == person:
                    return True
        return False
