"""Rating articles blind."""

import asyncio
import random
from datetime import UTC, datetime

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QSpinBox, QStackedWidget, QWidget

from app.bridge.inspecting import Inspecting, Latest
from app.window.dialogs.form import labelled
from app.window.dialogs.questions import choose_destination
from app.window.inspector.table import Column, Table, TableRow
from app.window.inspector.view import Reader, TickList, View, card, heading, split
from app.window.widgets import STRETCH, button, column, field, framed, label, named, row, set_role
from core.errors import MatchdeskError
from core.files import write_file
from core.ratings import ASPECTS, SCALE, Rating, Sample, blind_order, mean_marks, ratings_csv
from core.report.article import ArticleSettings
from ml.research.systems import systems

_ANCHORS = {
    "informativeness": ("Misses much", "Tells the main events", "Tells all that matters"),
    "redundancy": ("Repeats itself often", "Repeats a little", "Repeats nothing"),
    "fluency": ("Hard to read", "Awkward in places", "Reads well"),
    "overall": ("Poor", "Fair", "Good"),
}


class RatingView(View):
    needs_match = False

    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__(inspecting)
        self.queue: list[Sample] = []
        self._total = 0
        self._loading, self._writing = (Latest(inspecting.tasks, self._complain) for _ in range(2))
        self.pages = QStackedWidget()
        self.pages.addWidget(self._preparing())
        self.pages.addWidget(self._rating())
        self.setLayout(column(self.pages))

    def _preparing(self) -> QWidget:
        self.rater, self.systems = field("Rater"), TickList("Systems to rate")
        self.words = named(QSpinBox(minimum=40, maximum=1000, singleStep=10), "Words")
        self.words.setValue(ArticleSettings().words)
        self.start, self.note = button("&Start rating", self._start, "primary"), label(role="muted", wrap=True)
        self.means = Table(
            "Mean ratings",
            *(Column("System"), Column("Ratings", 8, "d"), *(Column(one.title(), 14, ".2f") for one in ASPECTS)),
            empty="No ratings yet.",
        )
        self.export = button("&Export as CSV…", lambda: self.inspecting.tasks.start(self._export()))
        about = "Each ticked system writes about every open match. The articles come shuffled, with no system named."
        setup = card(
            *(heading("A round of rating"), label(about, "muted", wrap=True)),
            *(labelled(("&Rater", self.rater), ("&Words", self.words)), self.systems, self.note),
            row(self.start, STRETCH),
        )
        return split((setup, 1), (card(row(heading("Mean ratings, from 1 to 3"), STRETCH, self.export), self.means), 2))

    def _rating(self) -> QWidget:
        self.title, self.article = label(role="heading", wrap=True), Reader("Article to rate", prose=True)
        self.commentary = Reader("Its commentary")
        self.save = button("Save and &next", lambda: self.inspecting.tasks.start(self._save()), "primary")
        self.marks: dict[str, QButtonGroup] = {}
        form = []
        for aspect in ASPECTS:
            self.marks[aspect] = group = QButtonGroup(self)
            for mark, anchor in zip(SCALE, _ANCHORS[aspect], strict=True):
                group.addButton(named(QRadioButton(f"{mark}   {anchor}"), f"{aspect.title()} {mark}: {anchor}"), mark)
            group.idToggled.connect(self._enable)
            form.append(framed(column(heading(aspect.title()), *group.buttons(), spacing=4)))
        marks = column(*form, STRETCH, row(self.save, button("Stop", self._stop), STRETCH), spacing=16)
        return split(
            (card(heading("Commentary"), self.commentary), 3), (card(self.title, self.article), 5), (card(marks), 2)
        )

    def refresh(self) -> None:
        self._loading.run(True, self._load)

    async def _load(self) -> None:
        usable = [system for system in systems("summarizer") if not system.evaluation_only]
        ready = await asyncio.to_thread(lambda: {system.name: system.ready for system in usable})
        self.systems.fill({name: name if ok else f"{name} (not trained)" for name, ok in ready.items()})
        ratings = await self._ratings()
        self.means.fill([TableRow(name, (name, count, *means)) for name, (count, means) in mean_marks(ratings).items()])
        self.export.setEnabled(bool(ratings))

    async def _ratings(self) -> list[Rating]:
        return await self.inspecting.workspace.storage.run(lambda store: store.ratings())

    def _complain(self, message: str) -> None:
        self._tell(f"⚠ {message}", "warning")

    def _tell(self, text: str, role: str = "muted") -> None:
        self.note.setText(text)
        set_role(self.note, role)

    def _start(self) -> None:
        self._writing.cancel()
        self._writing.run(True, self._write)

    async def _write(self) -> None:
        self._rater, names = " ".join(self.rater.text().split()), self.systems.ticked
        matches = [one.snapshot.match if one.snapshot else one.match for one in self.inspecting.workspace.matches]
        if not (self._rater and len(names) > 1 and matches):
            raise MatchdeskError("Give the rater’s name, tick at least two systems, and have a match open.")
        settings = ArticleSettings(words=self.words.value())
        samples: list[Sample] = []
        for name, match in ((name, match) for name in names for match in matches):
            self._tell(f"Writing article {len(samples) + 1} of {len(names) * len(matches)}…")
            text = await self.inspecting.summarize(name, match, settings)
            samples.append(Sample(match.id, f"{match.home} v {match.away}", name, text))
        self._comments = {match.id: match.comments for match in matches}
        self.queue = blind_order(samples, self._rater, await self._ratings(), random.Random())
        self._total = len(self.queue)
        self._show_next()

    def _show_next(self) -> None:
        if not self.queue:
            self._stop()
            self._tell(f"{self._rater} has rated all these articles.")
            return
        sample = self.queue[0]
        self.title.setText(f"Article {self._total - len(self.queue) + 1} of {self._total}: {sample.match_title}")
        self.article.fill([(sample.blind_text, "")])
        comments = self._comments[sample.match_id]
        self.commentary.fill(
            [p for c in comments for p in ((f"{c.minute}′ " * bool(c.minute), "muted"), (f"{c.text}\n", ""))]
        )
        for group in self.marks.values():
            group.setExclusive(False)
            for choice in group.buttons():
                choice.setChecked(False)
            group.setExclusive(True)
        self._enable()
        self.pages.setCurrentIndex(1)
        self.article.setFocus()

    def _enable(self) -> None:
        self.save.setEnabled(all(group.checkedId() in SCALE for group in self.marks.values()))

    async def _save(self) -> None:
        marks = tuple(group.checkedId() for group in self.marks.values())
        rating = Rating(self.queue[0], self._rater, marks, datetime.now(UTC))
        self.save.setEnabled(False)
        try:  # shielded, since closing the window must not lose it
            await asyncio.shield(self.inspecting.workspace.storage.run(lambda store: store.save_rating(rating)))
        finally:
            self._enable()
        if rating.sample in self.queue:
            self.queue.remove(rating.sample)
            self._show_next()

    def _stop(self) -> None:
        """The means are brought up to date only now, or they would tell whose each article was."""
        self.queue = []
        self._tell("")
        self.pages.setCurrentIndex(0)
        self._loading.cancel()
        self.refresh()

    async def _export(self) -> None:
        if path := await choose_destination(self, "ratings", "CSV", ".csv"):
            ratings = await self._ratings()
            await asyncio.to_thread(lambda: write_file(path, ratings_csv(ratings)))
            self._tell(f"Saved {path}")
