"""Adding a comment, settling a doubt and finding one's place again."""

from dataclasses import replace

from PySide6.QtWidgets import QApplication

from app.window.checks import open_checks
from app.window.theme import colours
from core.clock import Minute
from core.readers.files import read_file
from core.reference import GoldEvent
from tests.window.matches import LINES, accept_preview, match_file
from tests.window.test_pieces import new_piece

LATE_DOUBT = [*LINES[:10], ("82'", "Goal! Perhaps Finch got the last touch."), LINES[-1]]


async def test_adding_a_comment_adds_something_or_says_why_not(window, tmp_path):
    async def add(words):
        user.click_row(user.page.commentary.list, words)
        user.press("Add to report")

    async with window([match_file(tmp_path, [*LINES, ("", "FT: Aldwick 2-1 Verano. Up to 4th!")])]) as user:
        await accept_preview(user)
        await add("Up to 4th")
        await user.until(lambda: "4th" in user.text)
        await user.settle()
        assert "Nothing was added" not in user.notices
        await add("Up to 4th")
        await user.until(lambda: "already draws on this comment" in user.notices)
        await new_piece(user, "Half-time")
        await add("Finch heads")
        await user.until(lambda: "stops at half-time" in user.notices)


async def test_a_doubtful_event_is_deleted_from_the_checks(window, tmp_path):
    async with window([match_file(tmp_path, LATE_DOUBT)]) as user:
        await accept_preview(user)
        checks = user.page.checks
        user.page.go_to(checks.list)
        user.click_row(checks.list, "82′")
        user.press("Delete", checks)
        await user.settle()
        assert user.snapshot.state.score == (1, 1) and not checks.list.rows


async def test_a_half_time_piece_is_filed_whatever_is_in_doubt_later(window, tmp_path):
    async with window([match_file(tmp_path, LATE_DOUBT)]) as user:
        await accept_preview(user)
        assert open_checks(user.snapshot, piece_only=True)
        await new_piece(user, "Half-time")
        assert user.page.checks.list.rows
        user.page.export.copy.trigger()
        assert "Quill" in await user.until(QApplication.clipboard().text)


async def test_a_first_half_doubt_still_counts_against_a_half_time_piece(window, tmp_path):
    lines = [*LINES[:5], ("40'", "Goal! Perhaps Marsh got the last touch."), *LATE_DOUBT[5:]]
    async with window([match_file(tmp_path, lines)]) as user:
        await accept_preview(user)
        await new_piece(user, "Half-time")
        checks = open_checks(user.snapshot, piece_only=True)
        assert [check.event.minute.elapsed for check in checks if check.event] == [40]


async def test_events_keep_their_place_and_many_pieces_keep_their_names(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        first, bar = user.workspace.current, user.page.events.list.verticalScrollBar()
        user.page.events.list.setFixedHeight(90)
        await user.until(lambda: bar.maximum() > 50)
        bar.setValue(50)
        await user.workspace.add(read_file(match_file(tmp_path, LINES[:2], home="Northgate"))[0])
        await user.settle()
        await user.until(lambda: not bar.maximum())
        user.workspace.view(first)
        assert bar.value() == 50

        for kind in ("Half-time", "Web report", "For Aldwick", "For "):
            await new_piece(user, kind)
        tabs = user.page.report.tabs
        assert all(tabs.tabRect(n).width() > tabs.fontMetrics().horizontalAdvance(tabs.tabText(n)) for n in range(5))


async def test_only_first_half_disagreements_count_against_a_half_time_piece(window, tmp_path):
    record = read_file(match_file(tmp_path))[0]
    cards = [
        GoldEvent(type="red_card", team="home", player="Cora Finch", minute=m) for m in (Minute(45, 2), Minute(82))
    ]
    async with window() as user:
        await user.workspace.add(replace(record, reference=replace(record.reference, events=tuple(cards))))
        await user.settle()
        await new_piece(user, "Half-time")
        counted = " ".join(check.doubt for check in open_checks(user.snapshot, piece_only=True))
        assert "45+2" in counted and "Quill" in counted and "82" not in counted and "Hale" not in counted


async def test_the_chosen_row_of_a_drop_down_list_stands_out(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        box = user.page.shape.story.angle
        user.page.go_to(box)
        box.showPopup()
        row, picture = box.view().visualRect(box.view().currentIndex()), box.view().viewport().grab().toImage()
        box.hidePopup()
        assert picture.pixelColor(picture.width() - 20, row.center().y()).name() == colours().chosen
