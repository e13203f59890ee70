"""Text fits its place, and the window its screen."""

from PySide6.QtWidgets import QApplication

from app.window.widgets import abridged
from app.window.window import MainWindow
from tests.fake_models import FakeModels


def test_text_is_cut_between_words():
    assert abridged("Aldwick were awarded a penalty", 28) == "Aldwick were awarded a…"
    assert abridged("Quill\nscored", 12) == "Quill scored"
    assert abridged("主队获得点球", 4) == "主队获得…"


async def test_a_new_window_leaves_room_for_its_title_bar():
    window = MainWindow(FakeModels)
    spare = QApplication.primaryScreen().availableSize().height() - window.height()
    await window.workspace.shut_down()
    window.deleteLater()
    assert spare >= 40
