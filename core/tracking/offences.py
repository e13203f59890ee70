"""What lay behind cards and penalties, and who was hurt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.match import Side, opponent
from core.names.mentions import Mention
from core.reading.vocabulary import GIVES_A_PENALTY, Sanction
from core.tracking.evidence import LIKELY
from core.tracking.happenings import Injury, Offence
from core.tracking.identities import Person
from core.tracking.roster import Pitch
from core.tracking.state import Event
from core.tracking.timeline import REVIEW_MINUTES, SAME_INCIDENT, UNSURE, Timeline

_SAME_INJURY_MINUTES = 15
_APPEAL_MINUTES = 4  # within which a review upholds one
_UPHELD = 0.25  # so an appeal outweighs only the faintest award
_BORNE_OUT = 0.7  # the share of the doubt about an injury that a change removes
_NEVER_A_PENALTY = ("dissent", "time_wasting")
_FAINT = "Matchdesk is not sure how this penalty came about. Check it against its comment."
_Telling = tuple[int, Offence, Event | None]  # its passage, and the penalty kick that followed


def _person(timeline: Timeline, index: int, mention: Mention | None, pitch: Pitch) -> Person | None:
    """Only if it is clear who he is, and with his side only if that is."""
    identities, named = timeline.identities, timeline.evidence[index].named(mention)
    if not named or identities.plays(named) < LIKELY:
        return None
    person = identities.person(named, None, pitch[max(0, index - 1)])
    if person.namesakes:
        return None
    return person if person.listed else replace(person, side=identities.side_of(named, UNSURE))


def _told(timeline: Timeline, pitch: Pitch) -> Iterator[tuple[int, Offence]]:
    """However faintly."""
    sure = timeline.weights.levels.detail
    for index, passage in enumerate(timeline.evidence[: timeline.end_of_play]):
        for read in passage.annotation.offences if timeline.in_play(index) else ():
            if passage.here > LIKELY:
                offender, victim = (
                    _person(timeline, index, m, pitch) for m in (read.offender, read.victim.if_over(sure))
                )
                if offender and victim and (offender.side == victim.side and victim.side or offender == victim):
                    victim = None
                team = offender and offender.side or victim and victim.side and opponent(victim.side) or None
                yield index, Offence(
                    id=timeline.new_id("offence", index), comment_id=passage.comment.id,
                    passage=passage.annotation.passage, minute=timeline.minute(index), phase=timeline.phases[index],
                    confidence=read.chance * passage.here, team=team, offender=offender.name if offender else None,
                    victim=victim.name if victim else None, kind=read.kind.if_over(sure), sanction=read.sanction.value,
                )  # fmt: skip


def offences(timeline: Timeline, pitch: Pitch, events: Sequence[Event]) -> list[Offence]:
    """The events decide the sanction. A card or a penalty that they do not have is not told here either."""
    index_of = {passage.comment.id: n for n, passage in reversed(list(enumerate(timeline.evidence)))}
    placed = [(index_of[event.comment_id], event) for event in events if event.comment_id in index_of]
    found: list[tuple[int, Offence]] = []
    tellings = _believed([(at, told, _kick(timeline, at, told, placed)) for at, told in _told(timeline, pitch)])
    awards = [(kick, told) for _, told, kick in tellings if kick and told.sanction != "claim"]
    for index, told, kick in tellings:
        card = _card(timeline, index, told, placed)
        if told.sanction == "claim" and any(kick is given and not _same_people(told, why) for given, why in awards):
            kick = None  # it was given for another foul
        pending = index + SAME_INCIDENT >= len(timeline.evidence) and timeline.course.final != "full_time"
        penalty = bool(kick) or pending and told.sanction in GIVES_A_PENALTY
        sanction: Sanction = "penalty" if penalty else "yellow" if card else "claim"
        if card and card.type == "red_card":
            sanction = "penalty_red" if penalty else "red"
        if sanction == "claim" and told.sanction != "claim":
            continue
        team: Side | None = card.team if card else opponent(kick.team) if kick else told.team
        offence = replace(told, sanction=sanction, team=team, event_ids=tuple(e.id for e in (card, kick) if e))
        offence = replace(offence, offender=card.player) if card else offence
        same = next((n for n, (at, other) in enumerate(found) if _same(other, offence, index - at)), None)
        if same is None:
            found.append((index, offence))
        else:
            found[same] = (index, _merged(found[same][1], offence))
    return [replace(one, doubts=(_FAINT,)) if _is_a_guess(one) else one for _, one in found]


def _is_a_guess(offence: Offence) -> bool:
    return bool(offence.offender or offence.victim) and offence.confidence <= LIKELY


def _as_a_cause(told: Offence) -> float:
    return told.confidence * (_UPHELD if told.sanction == "claim" else 1)


def _believed(tellings: list[_Telling]) -> list[_Telling]:
    """A penalty was given for something. Its likeliest cause is believed, however faint, if it names anyone."""
    causes: dict[str, Offence] = {}
    for _, told, kick in sorted(tellings, key=lambda telling: _as_a_cause(telling[1])):
        if kick and (told.team and told.sanction in GIVES_A_PENALTY or told.confidence > LIKELY):
            causes[kick.id] = told
    return [one for one in tellings if one[1].confidence > LIKELY or one[1] in causes.values()]


def _card(timeline: Timeline, index: int, offence: Offence, placed: Sequence[tuple[int, Event]]) -> Event | None:
    near = ((at, event) for at, event in placed if timeline.one_incident(min(at, index), max(at, index)))
    cards = [(abs(at - index), event) for at, event in near if event.type in ("yellow_card", "red_card")]
    his = [(apart, card) for apart, card in cards if card.player == offence.offender]
    if not offence.offender and offence.sanction in ("yellow", "red", "penalty_red"):
        his = [(apart, card) for apart, card in cards if not apart and offence.team in (card.team, None)]
        his = [pair for pair in his if len(his) == 1 and pair[1].player != offence.victim]
    return min(his, key=lambda pair: pair[0])[1] if his else None


def _kick(timeline: Timeline, index: int, offence: Offence, placed: Sequence[tuple[int, Event]]) -> Event | None:
    if offence.sanction not in ("penalty", "penalty_red", "claim") or offence.kind in _NEVER_A_PENALTY:
        return None
    # Of two kicks, the foul is for the one to come.
    longest = _APPEAL_MINUTES if offence.sanction == "claim" else REVIEW_MINUTES
    kicks = (
        (abs(at - index) + (at < index) / 2, event)
        for at, event in placed
        if (event.type == "missed_penalty" or event.type == "goal" and event.penalty) and event.team != offence.team
        if at >= index - 1 and timeline.minutes_between(min(at, index), max(at, index)) <= longest
        if at >= index or timeline.minutes_between(at, index) <= 1  # or it is a new foul, though the old is recalled
        if offence.sanction != "claim" or index < at <= index + SAME_INCIDENT
    )
    return min(kicks, key=lambda pair: pair[0], default=(0, None))[1]


def _same(one: Offence, other: Offence, apart: int) -> bool:
    if one.event_ids and other.event_ids:
        return bool(set(one.event_ids) & set(other.event_ids))
    return apart < SAME_INCIDENT and one.sanction == other.sanction and _same_people(one, other)


def _same_people(one: Offence, other: Offence) -> bool:
    names = zip((one.offender, one.victim), (other.offender, other.victim), strict=True)
    return all(a == b or not (a and b) for a, b in names)


def _merged(first: Offence, second: Offence) -> Offence:
    agreed = _same_people(first, second)

    def fullness(offence: Offence) -> tuple[int, float]:
        """Of two that disagree, one is another foul or a misreading."""
        named = 2 * bool(offence.offender) + bool(offence.victim)
        return (named + bool(offence.kind), 0) if agreed else (named, offence.confidence)

    best, rest = (second, first) if fullness(second) > fullness(first) else (first, second)
    event_ids = tuple(dict.fromkeys((*first.event_ids, *second.event_ids)))
    related = dict.fromkeys((*first.related, first.comment_id or "", second.comment_id or ""))
    return replace(
        best,
        id=first.id,
        minute=first.minute if agreed else best.minute,
        related=tuple(other for other in related if other != best.comment_id),
        victim=best.victim or (rest.victim if agreed else None),
        kind=best.kind or (rest.kind if agreed else None),
        sanction=max((first, second), key=lambda offence: len(offence.event_ids)).sanction,
        event_ids=event_ids,
    )


def injuries(timeline: Timeline, pitch: Pitch, events: Sequence[Event]) -> list[Injury]:
    found: list[tuple[int, Injury]] = []
    for index, passage in enumerate(timeline.evidence):
        for read in (
            passage.annotation.injuries if timeline.in_play(index) or timeline.phases[index] == "half_time" else ()
        ):
            person = _person(timeline, index, read.player, pitch)
            if not person or read.chance * passage.here <= LIKELY:
                continue
            injury = Injury(
                id=timeline.new_id("injury", index), comment_id=passage.comment.id, passage=passage.annotation.passage,
                minute=timeline.minute(index), phase=timeline.phases[index], confidence=read.chance, team=person.side,
                player=person.name, out=read.gravity.if_over(timeline.weights.levels.detail) == "out",
            )  # fmt: skip
            for number, (at, first) in enumerate(found):
                if first.player == injury.player and (
                    first.out or timeline.minutes_between(at, index) <= _SAME_INJURY_MINUTES
                ):
                    best, rest = (injury, first) if injury.out and not first.out else (first, injury)
                    related = dict.fromkeys((*first.related, rest.comment_id or ""))
                    found[number] = (
                        index,
                        replace(best, id=first.id, related=tuple(r for r in related if r != best.comment_id)),
                    )
                    break
            else:
                found.append((index, injury))
    return [_with_its_outcome(timeline, index, injury, events) for index, injury in found]


def _with_its_outcome(timeline: Timeline, index: int, injury: Injury, events: Sequence[Event]) -> Injury:
    """A change straight after it shows that he was hurt, and could not go on."""
    following = range(index, min(index + SAME_INCIDENT, len(timeline.evidence)))
    soon = (n for n in following if timeline.minutes_between(index, n) <= _SAME_INJURY_MINUTES)
    own, *next_up = (timeline.evidence[n].comment.id for n in soon)
    changes = (event for event in events if event.player_off == injury.player and event.comment_id != own)
    if change := next((change for change in changes if change.comment_id in next_up), None):
        return replace(injury, out=True, confidence=1 - (1 - injury.confidence) * (1 - _BORNE_OUT * change.confidence))
    return injury
