"""Adding a comment, settling a doubt and finding one's place again."""

from PySide6.QtWidgets import QApplication

from app.window.checks import open_checks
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
