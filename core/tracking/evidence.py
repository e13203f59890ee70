"""The witnesses to one passage, pooled into one chance for each claim."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import cast

from core.match import Comment, Side
from core.names.masking import person_key
from core.names.mentions import Mention
from core.names.scorelines import Scoreline
from core.reading.annotation import Annotation
from core.reading.vocabulary import FLAGS, READER_FLAGS, READER_ROLES, ROLES
from core.tracking.weights import Pools, logit, shifted, sigmoid

LIKELY, SURE = 0.5, 0.9
_WRITTEN = 0.98  # what notation says
_MARKED = 0.85  # a scoreline called an aggregate or a tally may yet be of another tie
_HINT = 0.1
_CLAIMS = {
    "goal": "goal",
    "scorer": "scorer own_goal",
    "assist": "assist",
    "card": "yellow second_yellow red staff_card",
    "change": "on off",
    "incident": "penalty no_goal missed_penalty disallowed",
    "correction": "overturn recredit retake rescinded",
    "whistle": "kick_off half_time second_half extra_time shootout full_time abandoned",
    "other": "has_scored acts current",
}
POOL_OF = {claim: pool for pool, claims in _CLAIMS.items() for claim in claims.split()}
SlotRole = tuple[int | None, str]  # a slot and a role, or None and a flag


@dataclass(frozen=True, eq=False)
class Named:
    mention: Mention
    slot: int
    roles: Mapping[str, float]

    def chance(self, *roles: str) -> float:
        return min(1.0, sum(self.roles[role] for role in roles))


@dataclass(frozen=True)
class Stated:
    line: Scoreline
    current: float
    aggregate: float
    tally: float
    leader: Side | None = None  # by the words beside it
    final: bool = False  # they give it as the result


@dataclass(frozen=True, eq=False)
class Evidence:
    annotation: Annotation
    here: float  # that it is about this match. The other chances allow for it
    flags: Mapping[str, float]
    people: tuple[Named, ...] = ()
    teams: tuple[Named, ...] = ()
    scorelines: tuple[Stated, ...] = ()

    @property
    def comment(self) -> Comment:
        return self.annotation.comment

    @property
    def score(self) -> Stated | None:
        """Only the most credible scoreline counts, so that one slip is not counted twice."""
        return max(self.scorelines, key=lambda stated: stated.current, default=None)

    def best(self, *roles: str) -> float:
        return max((person.chance(*roles) for person in self.people), default=0.0)

    def likeliest(self, *roles: str) -> Named | None:
        person = max(self.people, key=lambda person: person.chance(*roles), default=None)
        return person if person and person.chance(*roles) > LIKELY else None

    def team(self, role: str) -> Side | None:
        found = [team.mention.side for team in self.teams if team.roles[role] > LIKELY]
        return found[0] if len(found) == 1 else None

    def named(self, mention: Mention | None) -> Named | None:
        return next((person for person in self.people if person.mention == mention), None)

    def muted(self) -> "Evidence":
        return replace(self, here=0.0, flags=dict.fromkeys(self.flags, 0.0), people=(), teams=(), scorelines=())


def testimony(annotation: Annotation) -> dict[SlotRole, tuple[float, float, float]]:
    """For each claim that both judge: the tracker's chance, the reader's, and that of an act which bears it out."""
    tracker, reader, acts = annotation.tracker, annotation.reader, dict[SlotRole, float]()
    for claim, chance in _borne_out(annotation):
        acts[claim] = max(chance, acts.get(claim, 0.0), key=abs)
    said: dict[SlotRole, tuple[float, float]] = {(None, f): (tracker.flags[f], reader.flags[f]) for f in FLAGS}
    for slot, (one, other) in enumerate(zip(tracker.roles, reader.roles, strict=False)):
        said |= {(slot, role): (one[role], other[role]) for role in ROLES}
    return {claim: (*chances, acts.get(claim, 0.0)) for claim, chances in said.items()}


def _borne_out(annotation: Annotation) -> Iterable[tuple[SlotRole, float]]:
    slot = annotation.slots.index
    for attempt in annotation.attempts:
        goal, own, denied = (attempt.outcomes.get(name, 0.0) for name in ("goal", "own_goal", "disallowed"))
        spot = attempt.shot.chance * (attempt.shot.value == "penalty")
        yield (None, "goal"), (goal + own) * (1 - attempt.again)
        yield (None, "no_goal"), denied
        yield (None, "penalty"), goal * spot
        if attempt.shooter:
            missed = (attempt.chance - goal - own - denied) * (2 * spot - 1)  # a miss in open play is no penalty
            roles = {"scorer": goal, "own_goal": own, "disallowed": denied, "missed_penalty": missed}
            yield from (((slot(attempt.shooter), role), chance) for role, chance in roles.items())
        if attempt.creator.value:
            yield (slot(attempt.creator.value), "assist"), goal * attempt.creator.chance
        for other in (other for other in (attempt.creator, attempt.stopper) if other.value):
            yield (slot(cast(Mention, other.value)), "scorer"), -goal * other.chance
    for offence in annotation.offences:
        card = {"yellow": "yellow", "red": "red", "penalty_red": "red"}.get(offence.sanction.value)
        if card and offence.offender:
            yield (slot(offence.offender), card), offence.chance * offence.sanction.chance
        if card and offence.victim.value:
            yield (slot(offence.victim.value), card), -offence.chance * offence.victim.chance


def written(annotation: Annotation) -> list[SlotRole]:
    """What the passage's notation says."""
    notation, slots = annotation.literals.notation, annotation.slots
    people = {person_key(slot): n for n, slot in enumerate(slots) if isinstance(slot, Mention) and slot.is_person}
    claims: list[SlotRole] = [(None, flag) for flag in notation.flags]
    claims += [(people[person_key(name)], role) for name, role in notation.roles if person_key(name) in people]
    claims += [(n, "current") for n, slot in enumerate(slots) if slot == notation.score]
    if notation.missed_penalty and (taker := _taker(annotation)) is not None:
        claims.append((taker, "missed_penalty"))
    if notation.card:
        people = {key: n for key, n in people.items() if slots[n] not in annotation.literals.tags}
        witnesses = (annotation.tracker, annotation.reader)
        shown = {
            n: sum(w.roles[n][card] for w in witnesses for card in _CLAIMS["card"].split()) for n in people.values()
        }
        likeliest = max(shown, key=shown.__getitem__, default=None)
        titled = people.get(person_key(notation.carded)) if notation.carded else None
        if titled is not None and max(shown.values()) <= _HINT:  # neither witness knows better
            likeliest, shown = titled, {titled: shown[titled]}
        victims = [offence.victim.if_over(LIKELY) for offence in annotation.offences if offence.chance > LIKELY]
        if likeliest is not None and (shown[likeliest] > _HINT or len(shown) == 1 and slots[likeliest] not in victims):
            surer = (
                c for c in ("staff_card", "second_yellow") if all(w.roles[likeliest][c] > LIKELY for w in witnesses)
            )
            claims.append((likeliest, next(surer, notation.card)))
    return claims


def _taker(annotation: Annotation) -> int | None:
    """Of a penalty that is labelled as missed: whom the readers suspect, or else who had the first try of his own."""
    witnesses = (annotation.tracker, annotation.reader)
    people = [n for n, slot in enumerate(annotation.slots) if isinstance(slot, Mention) and slot.is_person]
    suspected = {n: max(witness.roles[n]["missed_penalty"] for witness in witnesses) for n in people}
    if max(suspected.values(), default=0.0) > LIKELY:
        return max(suspected, key=suspected.__getitem__)
    first = next((attempt for attempt in annotation.attempts if attempt.chance > LIKELY), None)
    if not first or not first.shooter or first.creator.if_over(LIKELY) or first.supply.if_over(LIKELY):
        return None
    return None if first.outcome.value in ("goal", "own_goal") else annotation.slots.index(first.shooter)


def _ruled_out(annotation: Annotation) -> Iterable[SlotRole]:
    """By the notation: one whistle is not the other, and a bare title says all that there is to say of its goal."""
    claims = written(annotation)
    rivals = {"half_time": "full_time", "full_time": "half_time", "on": "off", "off": "on", "own_goal": "scorer"}
    if annotation.literals.title:
        rivals["scorer"] = "own_goal"
    return [(slot, rivals[claim]) for slot, claim in claims if claim in rivals]


def _unlisted_substitutes(annotation: Annotation) -> list[SlotRole]:
    """The reader has learnt from whole sheets or none, so beside a sheet it takes other names for no player's."""
    unlisted = (n for n, slot in enumerate(annotation.slots) if isinstance(slot, Mention) and slot.kind == "stranger")
    doubted = (n for n in unlisted if annotation.reader.roles[n]["player"] < LIKELY)
    return [(n, role) for n in doubted for role in ("on", "scorer") if annotation.tracker.roles[n][role] > LIKELY]


def weigh(
    annotation: Annotation, pools: Pools, other_clubs: float, foreign: bool = False, no_benches: bool = False
) -> Evidence:
    """A match is folded again at every comment, so the annotation keeps the last answer, and frees it with itself."""
    key, kept = (pools, other_clubs, foreign, no_benches), annotation.weighed
    if (evidence := kept.get(key)) is None:
        kept.clear()
        evidence = kept[key] = _weigh(annotation, *key)
    return evidence


def _weigh(annotation: Annotation, pools: Pools, other_clubs: float, foreign: bool, no_benches: bool) -> Evidence:
    reader = annotation.reader
    elsewhere = shifted(max(reader.flags["elsewhere"], LIKELY * foreign), other_clubs * annotation.literals.other_clubs)
    ours = any(isinstance(slot, Mention) and slot.players for slot in annotation.slots)
    # The reader's goals already allow for a slight chance of another match, so that is not taken off twice.
    here = 1.0 if ours and elsewhere < LIKELY else sigmoid(-2 * logit(elsewhere))
    heard, substitutes = testimony(annotation), _unlisted_substitutes(annotation) if no_benches else []
    heard |= {claim: (heard[claim][0], max(LIKELY, heard[claim][1]), heard[claim][2]) for claim in substitutes}
    pooled = {claim: getattr(pools, POOL_OF[claim[1]]).chance(*said) for claim, said in heard.items()}
    pooled |= {(slot, "player"): pooled[slot, role] for slot, role in substitutes}
    if annotation.literals.notation.announces_goal:  # it bears out whichever witness saw one
        pooled[None, "goal"] = max(pooled[None, "goal"], annotation.tracker.flags["goal"], reader.flags["goal"])
    pooled |= {claim: max(_WRITTEN, pooled[claim]) for claim in written(annotation)}
    pooled |= dict.fromkeys(_ruled_out(annotation), 0.0)
    marked = {one.line: one for one in annotation.literals.notation.marked}
    flags = {flag: here * pooled.get((None, flag), reader.flags[flag]) for flag in READER_FLAGS}
    named, scorelines = [], []
    for number, (slot, own) in enumerate(zip(annotation.slots, reader.roles, strict=False)):
        roles = {role: here * pooled.get((number, role), own[role]) for role in READER_ROLES}
        if isinstance(slot, Mention):
            if slot.is_person and person_key(slot) in map(person_key, annotation.literals.players):
                roles["player"] = max(roles["player"], here * _WRITTEN)
            named.append(Named(slot, number, dict.fromkeys(roles, 0.0) if slot in annotation.literals.tags else roles))
        elif mark := marked.get(slot):
            aggregate, tally = (max(_MARKED, roles[kind]) * (kind == mark.kind) for kind in ("aggregate", "tally"))
            scorelines.append(Stated(slot, 0.0, aggregate, tally, mark.leader, mark.final))
        elif slot == annotation.literals.notation.score:
            scorelines.append(Stated(slot, roles["current"], 0.0, roles["tally"]))
        else:  # the tracker knows no kind of score but tonight's
            current = min(roles["current"], max(own["current"], 1 - max(own["aggregate"], own["tally"])))
            if slot in annotation.literals.counts:
                scorelines.append(Stated(slot, min(current, own["current"]), 0.0, 0.0))
            else:
                scorelines.append(Stated(slot, current, roles["aggregate"], roles["tally"]))
    people = tuple(one for one in named if one.mention.is_person)
    return Evidence(annotation, here, flags, people, tuple(n for n in named if n not in people), tuple(scorelines))
