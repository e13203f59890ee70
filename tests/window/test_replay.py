from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from app.window.dialogs.questions import NameForm
from app.window.panels.shaping import WEIGHTS
from core.report.article import ArticleSettings
from tests.window.matches import accept_preview, match_file


async def test_the_demo_replays_and_seeking_shows_the_state_as_it_was(window, batches, tmp_path):
    async with window(demo=True) as user:
        match = await user.until(lambda: user.workspace.current)
        await user.until(lambda: len(user.page.commentary.list.comments) >= 2)
        user.press("Play or pause the replay")
        assert not match.playing
        assert user.snapshot.state.score == (0, 0)

        timeline = user.page.replay.timeline
        QTest.mouseClick(timeline, Qt.MouseButton.LeftButton, pos=QPoint(timeline.width() // 2, 30))
        await user.settle()
        assert "Aldwick Rovers 0, Sporting Verano 2" in user.page.scoreboard.accessibleDescription()
        assert "Montalvo" in user.page.line_ups.names["On the pitch", "away"].text()
        assert "3-2" not in user.text
        halfway = match.position
        user.press("Back one comment")
        await user.until(lambda: len(user.page.commentary.list.comments) == halfway - 1)

        timeline.setValue(timeline.maximum() - 3)
        user.page.replay.speed.setFocus()
        user.key(Qt.Key.Key_End)
        user.press("Play or pause the replay")
        await user.until(lambda: not match.playing)
        await user.settle()
        assert match.speed == 16
        assert "3-2" in user.snapshot.article.paragraphs[0]
        assert "Montalvo" in user.page.line_ups.names["Left the pitch", "away"].text()

        user.click_row(user.page.events.list, "Disallowed goal")
        assert "Ellery" in user.page.commentary.chosen.text
        user.page.export.timeline.trigger()
        await user.choose_file(tmp_path / "timeline.png")
        await user.until((tmp_path / "timeline.png").exists)
        assert QImage(str(tmp_path / "timeline.png")).width() == 2000


async def test_controls_and_reopening_run_no_model_and_settings_persist(window, batches, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        ran, full = batches(), user.text
        comments = user.page.commentary.list
        assert any(map(comments.highlighted, comments.comments))
        user.page.commentary.threshold.setValue(100)
        assert not any(map(comments.highlighted, comments.comments))

        sliders = user.page.shape.sliders
        user.page.go_to(sliders["importance"])
        for key in (Qt.Key.Key_End, Qt.Key.Key_PageDown, Qt.Key.Key_PageDown):
            user.key(key)
        assert [sliders[name].value() for name in WEIGHTS] == [80, 10, 10]
        user.choose(user.page.shape.presets, "Flash")
        await user.settle()
        assert len(user.text) < len(full)
        assert user.page.report.count.text() == f"{user.snapshot.article.words} of 80 words ▾"
        flash = user.text

        user.press("Save as a preset…")
        form = await user.dialog(NameForm)
        user.type(form.name, "Web & app")
        await user.submit(form)
        user.window.menus.themes["dark"].trigger()
        user.press("Reset")

    async with window() as user:
        await user.settle()
        assert user.workspace.current.work.settings == ArticleSettings(words=80)  # Reset keeps the length
        user.choose(user.page.shape.presets, "Standard")
        await user.settle()
        assert user.text == full
        user.choose(user.page.shape.presets, "Web && app")
        await user.settle()
        assert user.text == flash
        assert user.page.commentary.threshold.value() == 100
        assert user.window.palette().window().color().lightness() < 128
        assert user.page.shape.isVisible()
    assert batches() == ran
