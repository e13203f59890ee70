"""What each reader should answer about the events of a case."""

from collections.abc import Sequence

from core.match import Side
from core.names.mentions import Mention
from core.names.scorelines import Scoreline
from core.reading.prompts import Prompt, Slot
from core.reading.vocabulary import PERSON_ROLES
from ml.labels.cases import Case
from ml.labels.events import likeness

UNKNOWN = -1.0
_SAME_NAME = 0.55


def flag_targets(case: Case, flags: Sequence[str]) -> list[float]:
    return [1.0 if flag in case.label.flags else UNKNOWN if flag in case.label.unknown else 0.0 for flag in flags]


def person_slot(name: str, prompt: Prompt, side: Side | None = None) -> int | None:
    fits = [
        (likeness(name, slot) - 0.5 * (side is not None and slot.side not in (side, None)), -number)
        for number, slot in enumerate(prompt.slots)
        if isinstance(slot, Mention) and slot.is_person
    ]
    fit, number = max(fits, default=(0.0, 0))
    return -number if fit > _SAME_NAME else None


def truly(slot: Mention, case: Case) -> Mention:
    """The mention as it is with the team sheets, which the model may not have been shown."""
    return next((m for m in case.linker.mentions(case.text) if m.start < slot.end and slot.start < m.end), slot)


def role_targets(case: Case, prompt: Prompt, roles: Sequence[str]) -> list[list[float]]:
    targets = [_slot_targets(slot, case) for slot in prompt.slots]
    marks = [mark for mark in case.label.marks if mark[0] in PERSON_ROLES]
    for role, name, side in [*marks, *(("has_scored", name, side) for name, side in case.scorers or ())]:
        if (number := person_slot(name, prompt, side)) is not None:
            targets[number] |= {role: 1.0} | ({} if role == "staff_card" else {"player": 1.0})
        elif role != "has_scored":  # named by a nickname, perhaps: do not teach that nobody had the role
            for slot, target in zip(prompt.slots, targets, strict=True):
                if isinstance(slot, Mention) and slot.side in (side, None):
                    target.pop(role, None)
    return [[target.get(role, UNKNOWN) for role in roles] for target in targets]


def _slot_targets(slot: Slot, case: Case) -> dict[str, float]:
    label = case.label
    if isinstance(slot, Scoreline):
        scores = {"current": case.score, **case.other_scores}
        targets = {role: float(sorted(slot.goals) == sorted(score)) for role, score in scores.items() if score}
        if not case.invented and not any(word in case.text.lower() for word in ("agg", "overall", "tie", "pen")):
            targets |= {"aggregate": 0.0, "tally": 0.0}
        return targets
    if slot.is_person:
        recalled = case.scorers is not None or any(role == "has_scored" for role, _, _ in label.marks)
        known = [role for role in PERSON_ROLES if role not in label.unknown and (recalled or role != "has_scored")]
        sheets_whole = case.invented or all(sheet.bench for sheet in case.linker.sheets.values())
        listed = bool(truly(slot, case).players)
        return dict.fromkeys(known, 0.0) | ({"player": float(listed)} if listed or sheets_whole else {})
    targets = {}
    if acts := [side for role, _, side in label.marks if role not in ("has_scored", "ahead")]:
        targets["acts"] = float(slot.side in ({label.scoring_side()} - {None} or set(acts)))
    if case.other_scores:
        targets["ahead"] = float(any((role, side) == ("ahead", slot.side) for role, _, side in label.marks))
    return targets
