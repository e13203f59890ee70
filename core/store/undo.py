"""The steps that undo and redo can take, kept so that they outlast a restart."""

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from core.store.records import Steps, WorkStep
from core.store.schema import undo_steps

MOST_STEPS = 100  # each way


def read(connection: Connection, match_id: str) -> Steps:
    rows = connection.execute(select(undo_steps).filter_by(match_id=match_id).order_by(undo_steps.c.place)).all()
    steps = [(row.place, WorkStep(row.id, row.label, row.work)) for row in rows]
    return Steps(tuple(s for place, s in steps if place < 0), tuple(s for place, s in steps[::-1] if place >= 0))


def write(connection: Connection, match_id: str, steps: Steps) -> None:
    """A step never changes, so only new ones are written whole."""
    past, future = steps.past[-MOST_STEPS:], steps.future[-MOST_STEPS:]
    placed = dict(enumerate((*past, *future[::-1]), -len(past)))
    here = undo_steps.c.match_id == match_id
    connection.execute(delete(undo_steps).where(here, undo_steps.c.id.not_in([step.id for step in placed.values()])))
    stored = set(connection.scalars(select(undo_steps.c.id).where(here)))
    if moved := [{"step": step.id, "place": place} for place, step in placed.items() if step.id in stored]:
        connection.execute(update(undo_steps).where(here, undo_steps.c.id == bindparam("step")), moved)
    for place, step in placed.items():
        if step.id not in stored:
            row = {"match_id": match_id, "id": step.id, "place": place, "label": step.label, "work": step.work}
            connection.execute(insert(undo_steps), row)
