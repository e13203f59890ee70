"""A blog that follows several matches at once."""

from collections.abc import Hashable, Sequence

from core.names.linking import Linker
from core.names.masking import person_key
from core.names.mentions import Mention
from core.reading.annotation import Annotation
from core.tracking.evidence import LIKELY, SURE, Evidence

_FEWEST, _SHARE = 3, 0.2  # of the comments, about other matches


def foreign_scorelines(annotations: Sequence[Annotation], linker: Linker) -> list[bool]:
    """For each, whether it gives two other clubs' score.

    Two unknown names may be these teams' nicknames: but not if other scorelines name the teams, or if the only players
    beside them are on neither sheet.
    """
    teams_are_named = any(not isinstance(slot, Mention) and slot.oriented for a in annotations for slot in a.slots)

    def foreign(annotation: Annotation) -> bool:
        teams = (slot for slot in annotation.slots if isinstance(slot, Mention) and slot.kind == "team")
        if any(teams) and annotation.reader.flags["elsewhere"] < 1 - SURE:
            return False  # the other score is an aside
        people = [slot for slot in annotation.slots if isinstance(slot, Mention) and slot.is_person]
        return not any(one.players for one in people) and (teams_are_named or bool(linker.players) and len(people) > 2)

    return [annotation.literals.other_clubs and foreign(annotation) for annotation in annotations]


def covers_several(evidence: Sequence[Evidence]) -> bool:
    return sum(passage.here < LIKELY for passage in evidence) >= max(_FEWEST, _SHARE * len(evidence))


def this_match_alone(evidence: Sequence[Evidence]) -> list[Evidence]:
    """A comment counts only if it names one of the teams, or somebody who is known to play for them."""

    def names_us(passage: Evidence) -> bool:
        mentions = (named.mention for named in (*passage.teams, *passage.people))
        return passage.here > LIKELY and any(m.side and m.kind != "side" or m.players for m in mentions)

    def people(passages: Sequence[Evidence]) -> set[Hashable]:
        return {person_key(named.mention) for passage in passages for named in passage.people}

    ours = people([p for p in evidence if names_us(p)]) - people([p for p in evidence if p.here < LIKELY])
    return [passage if names_us(passage) or people([passage]) & ours else passage.muted() for passage in evidence]
