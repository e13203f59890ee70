"""Gold events beside predicted ones. It follows the replay, and moves it."""

from collections.abc import Sequence

from app.bridge.inspecting import Inspecting, Latest
from app.window.events import KINDS
from app.window.inspector.evidence import belief_lines, belief_table
from app.window.inspector.table import Column, Table, TableRow
from app.window.inspector.view import Excerpt, Reader, View, caption, card, heading, split, system_box
from app.window.widgets import STRETCH, button, column, label, row
from core.inspection.gold import GoldRow, beliefs, gold_rows, next_error, prompts, scores_after
from core.match import Match
from core.reference import GoldEvent
from core.tracking.state import Event, State
from ml.research.systems import DEFAULT, find_system


class TrackingView(View):
    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__(inspecting)
        self.rows: list[GoldRow] = []
        self.system, self.summary, self.score = system_box("Tracker", "tracker"), label(role="muted"), heading("")
        self.next_error = button("&Next error", self._next_error, "primary")
        self.table = Table(
            "Gold and predicted events",
            *(Column("No.", 4, "d"), Column("Minute", 7), Column("Comment"), Column("Gold", 36)),
            *(Column("Predicted", 36), Column("Verdict", 11)),
        )
        self.comment, self.prompt = Reader("Comment", "Choose a comment."), Reader("Prompt")
        self.beliefs = belief_table()
        self._tracking = Latest(inspecting.tasks, lambda why: self._show(None, why))
        self._followed: tuple[str, int | None] | None = None
        top = row(caption("&Tracker", self.system), self.system, self.next_error, self.summary, STRETCH, self.score)
        top.setSpacing(10)
        below = split(
            (card(heading("Comment"), self.comment), 3),
            (card(heading("Prompt, with stand-in names"), self.prompt), 3),
            (card(self.beliefs), 4),
        )
        self.setLayout(column(split((card(top, self.table), 5), (below, 3), upright=True)))
        self.system.activated.connect(self._chosen)
        self.table.picked.connect(self._explain)
        self.table.activated.connect(self._seek)

    @property
    def _gold(self) -> tuple[GoldEvent, ...] | None:
        match = self.inspecting.match
        return match.snapshot.inputs.official_events if match and match.snapshot else None

    def refresh(self) -> None:
        name, match = self.system.currentData(), self.workings.match

        async def track() -> None:
            self._show(None, f"Running {name}…")
            self._show(await self.inspecting.track(name, match))

        if name:
            self._tracking.run((name, match, self._gold), track)
            self._follow()
        else:
            self._show(self.workings.whole)

    def _chosen(self) -> None:
        self._tracking.cancel()
        self.refresh()

    def _show(self, state: State | None, otherwise: str = "") -> None:
        if not self.inspecting.workings:
            return
        name, match, gold = self.system.currentData(), self.workings.match, self._gold
        players = not name or "player" in find_system("tracker", name).levels
        self.rows = gold_rows(match, state, gold or (), players) if state else []
        reading = not name and len(self.workings.whole.phases) < len(match.comments)
        judged = gold is not None and not reading
        errors = sum(one.missed or one.extra for one in self.rows) * judged
        lines = []
        for n, one in enumerate(self.rows):
            events = (_listed(one.gold, match), _listed(one.predicted, match))
            tone = "warning" if judged and (one.missed or one.extra) else "" if any(events) else "muted"
            lines.append(
                TableRow(n, (n + 1, one.comment.minute, one.comment.text, *events, one.verdict * judged), tone)
            )
        self.table.empty = otherwise
        self.table.fill(lines)
        self.next_error.setEnabled(bool(errors))
        found = "The tracker is still reading." if reading else f"Comments with an error: {errors}."
        self.summary.setText(("This match has no gold events." if gold is None else found) * bool(state))
        self._follow()

    def _follow(self) -> None:
        if (match := self.inspecting.match) and self.rows and self._followed != (match.id, match.upto):
            if self._followed or match.upto:
                self.table.choose(match.position - 1)
            self._followed = (match.id, match.upto)
        self._explain()

    def _next_error(self) -> None:
        self.table.choose(next_error(self.rows, -1 if self.table.chosen is None else self.table.chosen))
        self._seek()
        self._explain()

    def _seek(self) -> None:
        if (match := self.inspecting.match) and self.table.chosen is not None:
            match.play(False)
            match.seek(self.table.chosen + 1)

    def _explain(self) -> None:
        at, own = self.table.chosen, self.system.currentData() in ("", DEFAULT)
        gold, predicted = scores_after(self.rows, len(self.rows) if at is None else at)
        scores = "gold {}-{}, ".format(*gold) * (self._gold is not None) + "predicted {}-{}".format(*predicted)
        self.score.setText(f"{'At the end' if at is None else f'After comment {at + 1}'}: {scores}" * bool(self.rows))
        told: list[Excerpt] = []
        shown: list[Excerpt] = []
        found = []
        if at is not None:
            workings, chosen = self.workings, self.rows[at]
            told = [(chosen.comment.text, "")]
            for title, events in (("Gold", chosen.gold), ("Predicted", chosen.predicted)):
                told += [(f"\n{title}: ", "muted"), (_listed(events, workings.match), "")] * bool(events)
            for context, text in prompts(workings, chosen.comment.id) if own else ():
                shown += [(f"{context}\n", "muted")] * bool(context) + [(f"{text}\n", "")]
            found = beliefs(workings, chosen.comment.id) if own else []
        self.comment.fill(told)
        self.prompt.empty = "Only Matchdesk’s own tracker shows its prompt and probabilities." * (not own)
        self.prompt.fill(shown)
        self.prompt.viewport().update()
        self.beliefs.fill(belief_lines(found))


def _listed(events: Sequence[Event | GoldEvent], match: Match) -> str:
    def describe(event: Event | GoldEvent) -> str:
        who = " for ".join(filter(None, (event.player, event.player_off)))
        note = " [the editor’s]" * (isinstance(event, Event) and event.corrected)
        kind = "Own goal" if event.own_goal else KINDS[event.type]
        return f"{kind}{f': {who}' * bool(who)} ({match.team(event.team)}){note}"

    return "; ".join(map(describe, events))
