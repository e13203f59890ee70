"""SOCCER's tables. The unit is the paper's: one of ten slots at one paragraph, with the scorelines removed."""

from collections.abc import Sequence
from typing import NamedTuple

from core.names.linking import linker_for
from core.reference import GoldEvent, Record
from core.store.runs import RunRow
from core.text import simplify, word_count
from core.tracking.official import compare
from core.tracking.state import Event, State
from ml.catalogue import adapter_folder
from ml.labels.marking import uncounted
from ml.labels.withholding import without_scorelines
from ml.research.baselines.turns import SLOTS, at_sparsity, gold_slots
from ml.research.evaluation.tallies import Tally, measured
from ml.research.experiments.setup import Setup
from ml.research.running import track_with
from ml.research.systems import DEFAULT, Folders, System, find_system, systems

SPARSITIES = (0.0, 0.2, 0.4, 0.6, 0.8)


class Cell(NamedTuple):
    """A slot at a paragraph that the gold or the tracker fills."""

    slot: tuple[str, str]
    gold: bool
    tracked: bool
    right: bool


def filled_cells(record: Record, state: State, level: str) -> list[Cell]:
    gold: dict[tuple[str | None, str, str], list[GoldEvent]] = {}
    tracked: dict[tuple[str | None, str, str], list[Event]] = {}
    for known in record.reference.events or ():
        if known.comment_id and (known.type, known.team) in SLOTS:
            gold.setdefault((known.comment_id, known.type, known.team), []).append(known)
    excused, linker = uncounted(state, record), linker_for(record.match)
    for event in state.events:
        if (place := (event.comment_id, event.type, event.team)) in gold or event not in excused:
            tracked.setdefault(place, []).append(event)

    def right(found: list[Event], wanted: list[GoldEvent]) -> bool:
        if level == "team" or not (found and wanted):
            return bool(found and wanted)
        return len(compare(found, wanted, None, linker).agreed) == len(found) == len(wanted)

    return [
        Cell(at[1:], at in gold, at in tracked, right(tracked.get(at, []), gold.get(at, []))) for at in gold | tracked
    ]


def _positives(cells: Sequence[Cell]) -> Tally:
    right, gold, tracked = sum(c.right for c in cells), sum(c.gold for c in cells), sum(c.tracked for c in cells)
    return {"positive_recall": (right, gold), "precision": (right, tracked), "f1": (2 * right, gold + tracked)}


def _states(setup: Setup, system: System, records: Sequence[Record], folders: Folders = adapter_folder) -> list[State]:
    # The baselines remove the scorelines themselves.
    matches = (without_scorelines(r.match) if system.name == DEFAULT else r.match for r in records)
    return [track_with(system.name, match, setup.models, setup.cache, folders) for match in matches]


def _level_rows(
    setup: Setup, system: System, records: Sequence[Record], states: Sequence[State], **labels: str
) -> list[RunRow]:
    def tally(record: Record, state: State, level: str) -> Tally:
        cells, count = filled_cells(record, state, level), len(record.match.comments) * len(SLOTS)
        return {"accuracy": (count - sum(not cell.right for cell in cells), count), **_positives(cells)}

    return [
        measured(
            {"system": system.name, "level": level, **labels},
            [tally(record, state, level) for record, state in zip(records, states, strict=True)],
            setup.seed,
        )
        for level in system.levels
    ]


def event_statistics(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Table 1. These are counts, so they have no intervals."""
    events = [event for record in records for event in record.reference.events or ()]
    rows = []
    for kind in dict.fromkeys(kind for kind, _ in SLOTS):
        for side in ("home", "away", "both"):
            own = [event for event in events if event.type == kind and side in (event.team, "both")]
            players = {simplify(name) for event in own for name in (event.player, event.player_off) if name}
            rows.append(
                RunRow(labels={"event": kind, "side": side}, values={"events": len(own), "players": len(players)})
            )
    return rows


def density(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Table 2. A state change is a paragraph at which any slot is filled, which is how the paper's figure comes out."""

    def tally(record: Record) -> Tally:
        slots, turns = gold_slots(record), len(record.match.comments)
        return {
            "words_a_turn": (sum(word_count(comment.text) for comment in record.match.comments), turns),
            "turns_a_match": (turns, 1),
            "information_density": (sum(map(bool, slots)), turns),
            "events_a_turn": (sum(map(len, slots)), turns),
        }

    return [measured({"text": "commentary"}, list(map(tally, records)), setup.seed)]


def trackers(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Table 3."""
    chosen = setup.systems("tracker", records)
    return [row for system in chosen for row in _level_rows(setup, system, records, _states(setup, system, records))]


def events_by_side(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Table 4, at team level."""
    rows = []
    for system in setup.systems("tracker", records):
        states = _states(setup, system, records)
        matches = [filled_cells(record, state, "team") for record, state in zip(records, states, strict=True)]
        for slot in SLOTS:
            tallies = [_positives([cell for cell in cells if cell.slot == slot]) for cells in matches]
            rows.append(measured({"system": system.name, "event": slot[0], "side": slot[1]}, tallies, setup.seed))
    return rows


def sparsity(setup: Setup, records: Sequence[Record]) -> list[RunRow]:
    """Table 5. Each baseline is trained again at each sparsity."""
    rows = []
    for system in [find_system("tracker", name) for name in setup.names] or systems("tracker"):
        if system.name == DEFAULT:
            setup.note_weights(system)
            setup.notes.append("matchdesk is not retrained: only the matches that it is scored on are thinned.")
        for share in SPARSITIES:
            retrains = system.stages and system.name != DEFAULT
            folders = setup.retrained(system, sparsity=share) if retrains else adapter_folder
            thinned = at_sparsity(records, share, setup.seed)
            states = _states(setup, system, thinned, folders)
            rows += _level_rows(setup, system, thinned, states, sparsity=f"{share:.0%}")
    return rows
