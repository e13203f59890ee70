"""The MMR run in plain words."""

from textwrap import shorten

from core.inspection.workings import InspectedMatch
from core.report.mmr import Standing, Step, terms


def wording(workings: InspectedMatch, name: str) -> str:
    """The happening as rewritten, or else as the commentator told it."""
    passages = (getattr(one, "sentence", one.passage) for one in workings.happenings if one.id == name)
    return next((one.text for one in workings.material.usable(name)), next(passages, "") or name.replace("_", " "))


def why_not(workings: InspectedMatch, name: str, at: int | None = None) -> str:
    """Why a candidate lost at a step, counted from 0, or with none given, at the step where it came closest."""
    entries = {n: s for n, step in enumerate(workings.steps) for s in step.standings if s.candidate.id == name}
    last = max(entries)
    won = workings.steps[last].picked is entries[last]
    if won and at in (None, last):
        return _why(workings, last)
    gaps = {n: best.mmr - s.mmr for n, s in entries.items() if s.fits and (best := workings.steps[n].picked)}
    ending = f"It was picked later, at step {last + 1}." if won else _too_long(workings.steps[last], entries[last])
    if at is None and gaps:
        closest = min(gaps, key=gaps.__getitem__)
        return f"It came closest at step {closest + 1}. {_lost(workings, closest, entries[closest])} {ending}"
    if at is not None and at in gaps:
        return f"{_lost(workings, at, entries[at])} {ending}"
    at = last if at is None else at
    return _too_long(workings.steps[at], entries[at])


def _quoted(workings: InspectedMatch, name: str) -> str:
    return f"“{shorten(wording(workings, name), 90, placeholder='…')}”"


def _why(workings: InspectedMatch, at: int) -> str:
    best, second = workings.steps[at].picked, workings.steps[at].runner_up
    assert best
    picked = f"It was picked at step {at + 1} with {best.mmr:.3f}"
    if not second:
        return f"{picked}, as the only one that still fitted."
    if second.candidate.routine > best.candidate.routine:
        return f"{picked}, as all else that fitted was routine."
    return f"{picked}, {best.mmr - second.mmr:.3f} ahead of the runner-up, {_quoted(workings, second.candidate.id)}"


def _lost(workings: InspectedMatch, at: int, own: Standing) -> str:
    best = workings.steps[at].picked
    assert best
    rival = _quoted(workings, best.candidate.id)
    if own.candidate.routine > best.candidate.routine:
        return f"It is routine, and so waits for {rival}"
    if best.mmr == own.mmr:
        return f"It tied with {rival} A tie goes to the one that the plan offers first."
    theirs, mine = (terms(one.candidate, one.redundancy, workings.settings) for one in (best, own))
    repeated = f" of {_quoted(workings, own.nearest)}" if own.nearest else ""
    causes = (
        f"It is less important: {own.candidate.importance:.2f} against {best.candidate.importance:.2f}.",
        f"It reads less well: perplexity {own.candidate.perplexity:.0f} against {best.candidate.perplexity:.0f}.",
        f"It is more redundant, {own.redundancy:.2f} against {best.redundancy:.2f}, because{repeated}",
    )
    worst = max(range(len(causes)), key=lambda term: theirs[term] - mine[term])
    return f"It was {best.mmr - own.mmr:.3f} behind {rival} {causes[worst]}"


def _too_long(step: Step, own: Standing) -> str:
    left = f"only {step.budget} left" if step.budget > 0 else "none left"
    return f"The budget ran out: it needs about {own.candidate.words} words, with {left}."
