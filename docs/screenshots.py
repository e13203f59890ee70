"""Makes the pictures in docs/images from the demo match: `python docs/screenshots.py [--models MODULE:FACTORY]`."""

import argparse
import asyncio
import os
import pkgutil
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from app.bridge.model_server import ModelsFactory
from app.bridge.open_match import OpenMatch
from app.window.dialogs.preview import Preview
from app.window.main import run_on_qt
from app.window.theme import colours, scaled_font
from app.window.window import MainWindow
from core.copy.document import copy_of
from core.errors import MatchdeskError
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.tracking.corrections import position

IMAGES = Path(__file__).parent / "images"


async def save(widget: QWidget, name: str, numbered: Sequence[tuple[QWidget, float]] = ()) -> None:
    """Each of `numbered` gets its number on its top edge, that fraction of the way along."""
    await asyncio.sleep(0.3)
    picture = widget.grab()
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(scaled_font(widget, 1.1, bold=True))
        for number, (part, along) in enumerate(numbered, 1):
            badge = QRect(0, 0, 26, 26)
            badge.moveCenter(part.mapTo(widget, QPoint(int(part.width() * along), 4)))
            painter.setPen(QColor(colours().paper))
            painter.setBrush(QColor(colours().text))
            painter.drawEllipse(badge)
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(number))
    picture.save(str(IMAGES / f"{name}.png"))


async def until(window: MainWindow, condition: Callable[[], object]) -> None:
    while not condition():
        if problem := window.workspace.scheduler.problem:
            raise MatchdeskError(problem)
        await asyncio.sleep(0.05)


async def written(window: MainWindow, match: OpenMatch) -> None:
    await until(window, lambda: match.snapshot and match.snapshot.complete and match.analysis.idle)


async def pose(window: MainWindow) -> None:
    page, records = window.page, read_file(demo_paths()[0])
    await until(window, window.isVisible)
    window.set_theme("light")
    preview = Preview(window, window.workspace, records, f"Check {demo_paths()[0].name}")
    preview.open()
    await save(preview, "preview")
    preview.reject()

    match = await window.workspace.add(records[0])
    await written(window, match)
    snapshot = await match.settled()
    winner = snapshot.state.goals[-1]
    page.commentary.list.light([winner.comment_id or ""])
    page.commentary.list.clearSelection()
    await save(window, "window")
    page.report.page.choose(snapshot.article.sentences[1].id)
    parts = [(page.scoreboard, 0.8), (page.replay.timeline, 0.03), (page.commentary, 0.38), (page.report, 0.42)]
    await save(window, "tour", [*parts, (page.side, 0.0), (window.status, 0.3)])

    window.set_theme("dark")
    match.seek(position(winner, match.match.comments))
    await written(window, match)
    earlier = await match.settled()
    match.change_piece("typing", copy=copy_of(earlier.draft, earlier.told_matches))
    match.seek(None)
    await written(window, match)
    page.go_to(page.checks.list)
    await save(window, "checking")


async def take(models: ModelsFactory) -> None:
    window = MainWindow(models)
    window.resize(1366, 768)
    running = asyncio.ensure_future(window.run())
    try:
        await pose(window)
    finally:
        window.close()
        await running


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", default="ml.local_models:LocalModels", type=pkgutil.resolve_name)
    models = parser.parse_args().models
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as folder:
        os.environ["MATCHDESK_DB"] = str(Path(folder, "screenshots.db"))
        run_on_qt(take(models))


if __name__ == "__main__":
    main()
