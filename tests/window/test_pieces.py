"""Several pieces from one match, a round-up of three, and a database from the release."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from app.window.dialogs.context import NoteForm, QuoteForm
from app.window.dialogs.event_form import EventForm
from app.window.dialogs.round_up import RoundUpForm
from app.window.dialogs.team_sheets import TeamSheetsForm
from app.window.dialogs.versions import Versions
from app.window.dialogs.wordpress import WordPressForm
from core.clubs.details import Details
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.tracking.corrections import delete
from tests.loopback import AWAY, HOME
from tests.window.matches import LINES, accept_preview, match_file


async def test_a_version_is_for_the_same_club_after_home_and_away_are_swapped(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        match = user.workspace.current
        match.change_piece("the side", settings=replace(match.work.settings, side="home"))
        user.window.menus.versions.trigger()
        versions = await user.dialog(Versions)
        user.click(versions.save)
        await user.until(lambda: versions.list.rows)
        match.change("the swap", **vars(match.work.with_details(Details(swapped=True))))
        await user.submit(versions)
        await user.settle()
        assert match.shown.team(match.work.settings.side) == HOME


async def new_piece(user, kind):
    user.choose(user.page.report.tabs.kinds, kind)
    await user.settle()


async def pick(user, box, number):
    box.setCurrentIndex(number)
    box.activated.emit(number)
    await user.settle()


async def test_each_piece_has_its_own_length_copy_versions_and_draft(window, server, tmp_path):
    posts = []

    def wordpress(request):
        posts.append(json.loads(request.body))
        return {"id": len(posts), "status": "draft"}

    async def send():
        user.page.export.wordpress.trigger()
        form = await user.dialog(WordPressForm)
        for box, text in ((form.site, server.url()), (form.user, "ed"), (form.password, "my-app-password")):
            box.setText(text)
        await user.submit(form)

    server.script("/wp-json/wp/v2/posts", wordpress)
    reaction = ("", 'Manager Steve Hart: "The players never stop believing."')
    async with window([match_file(tmp_path, [*LINES, reaction])]) as user:
        await accept_preview(user)
        report, story = user.page.report, user.page.shape.story
        user.type(report.page.byline, "Jo Penn")
        report.page.standfirst.selectAll()
        user.type(report.page.standfirst, "A wet <night> [out]")
        user.window.menus.versions.trigger()
        versions = await user.dialog(Versions)
        user.click(versions.save)
        await user.until(lambda: versions.list.rows)
        user.press("Close", versions)
        first = user.text
        await send()

        await new_piece(user, "Flash")
        assert "wet" not in user.text and user.snapshot.article.words <= 88
        await send()
        assert (posts[0]["excerpt"], "wet" in posts[1]["excerpt"]) == ("A wet &lt;night&gt; &#91;out&#93;", False)
        assert all("By Jo Penn" in post["content"] for post in posts)
        user.window.menus.versions.trigger()
        versions = await user.dialog(Versions)
        user.click(versions.save)
        await user.until(lambda: versions.list.rows)
        assert [row.value.work.piece.name for row in versions.list.rows] == ["Flash"]
        user.press("Close", versions)
        await user.activate()

        await new_piece(user, "Half-time")
        user.page.export.facts_box.trigger()
        user.page.export.copy.trigger()
        filed = await user.until(QApplication.clipboard().text)
        assert f"Half-time: {HOME} 1-0" in filed and "2-1" not in filed and "Hale" not in user.text

        await new_piece(user, f"For {AWAY}")
        body = user.manuscript.toPlainText()
        assert body.index("Verano") < body.index("Aldwick") and story.side.currentData() == "away"
        user.page.go_to(story.side)
        await pick(user, story.side, 0)
        assert user.manuscript.toPlainText() != body

        user.press("Add a note…")
        form = await user.dialog(NoteForm)
        user.type(form.note, "It was Jo Rushworth's first game in charge.")
        await user.submit(form)
        await user.until(lambda: "first game in charge" in user.text)
        user.press("Add a quote…")
        form = await user.dialog(QuoteForm)
        user.click_row(form.offers, "Steve Hart")
        await user.submit(form)
        await user.until(lambda: "The players never stop believing" in user.text)
        user.click_words("in charge")
        user.type(user.manuscript, " here")
        user.press("Add a quote…")
        form = await user.dialog(QuoteForm)
        user.type(form.words, '"We was robbed. Simple as"')
        user.click(form.ok)
        await user.until(form.error.isVisible)
        user.type(form.speaker, "Luz Ibarra")
        await user.submit(form)
        await user.until(lambda: report.suggestions.current)
        user.press("Accept")
        quote = next(one for one in report.page.copy.body if "robbed" in one.text)
        assert "We was robbed. Simple as" in quote.text and "Ibarra" in quote.text

        report.tabs.delete.trigger()
        report.tabs.setCurrentIndex(0)
        await user.until(lambda: user.text == first)
        user.window.menus.undo.trigger()
        await user.until(lambda: "robbed" in user.text)

    async with window() as user:
        await user.settle()
        tabs = user.page.report.tabs
        assert [tabs.tabText(n) for n in range(tabs.count())] == ["Report", "Flash", "Half-time", AWAY]
        assert "robbed" in user.text


async def test_an_angle_a_shortfall_and_a_round_up_that_follows_its_matches(window, tmp_path):
    async with window() as user:
        workspace, shape = user.workspace, user.page.shape
        closed = await workspace.add(read_file(match_file(tmp_path, LINES[:6], home="Kingsferry"))[0])
        await workspace.close(closed)
        other = await workspace.add(read_file(match_file(tmp_path, home="Northgate"))[0])
        await user.settle()
        user.page.go_to(shape.story.angle)
        assert shape.shortfall.isVisible() and shape.shortfall.text() == user.snapshot.article.shortfall

        await workspace.add(read_file(demo_paths()[0])[0])
        await user.settle()
        before = user.text
        second = user.snapshot.article.angles[1]
        await pick(user, shape.story.angle, shape.story.angle.findData(second.id))
        assert user.snapshot.article.angles[0] == second and user.text.split("\n")[0] != before.split("\n")[0]

        user.choose(user.page.report.tabs.kinds, "Round-up")
        form = await user.dialog(RoundUpForm)
        await user.until(lambda: form.items)
        assert [item.checkState() == Qt.CheckState.Checked for item in form.items] == [True, False]
        form.items[1].setCheckState(Qt.CheckState.Checked)
        await user.submit(form)
        await user.until(lambda: len(user.snapshot.told_matches) == 3)
        await user.settle()
        assert all(club in user.text for club in ("Aldwick", "Northgate", "Kingsferry"))

        user.click_words("Kingsferry")
        user.type(user.manuscript, " Town")
        user.page.report.page.finish()
        await user.settle()
        assert not [row for row in user.page.checks.list.rows if row.value.passage_id]
        other.correct("deleting an event", delete(other.snapshot.whole.goals[-1]))
        await user.until(lambda: any("now 1-1" in row.detail for row in user.page.checks.list.rows))
        await workspace.close(other)
        await user.until(lambda: any("left out" in row.detail for row in user.page.checks.list.rows))


async def test_a_released_database_opens_with_its_edits_and_version(window, database):
    database.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(Path(__file__).parents[1] / "store" / "release-0.1.0.db", database)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE matches SET following = 0")
    whole = "Header settles it\nRovers won 1-0.\nThe drizzle never let up."
    async with window() as user:
        await user.settle()
        assert user.text == whole
        user.page.report.hand_back.trigger()
        await user.until(lambda: "drizzle" not in user.text)
        user.window.menus.versions.trigger()
        versions = await user.dialog(Versions)
        await user.until(lambda: versions.list.rows)
        await user.submit(versions)
        assert user.text == whole


async def test_a_typed_length_and_a_name_corrected_in_every_piece(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        report, match = user.page.report, user.workspace.current
        user.choose(user.page.shape.presets, "Type a length")
        for key in "347":
            user.key(key)
            await user.settle()
        assert report.count.text().endswith("of 347 words ▾")

        for kind in ("Flash", "Web report"):
            await new_piece(user, kind)
            user.click_words("Quill")
            user.type(user.manuscript, " herself")
            report.page.finish()
        user.page.line_ups.fix.trigger()
        form = await user.dialog(TeamSheetsForm)
        starters = form.editors["home"].starters
        starters.find("Quill")
        user.type(starters, "Quille")
        await user.submit(form)
        await user.until(lambda: "Quill to Quille" in report.suggestions.heading.text())
        user.press("Accept")
        for piece in match.work.pieces[1:]:
            text = " ".join(passage.text for passage in piece.copy.passages)
            assert "Quille herself" in text and "Quill" not in text.replace("Quille", "")

    async with window() as user:
        await user.settle()
        assert ("Ada Quille" in {name.text for name in user.snapshot.piece.copy.names}) and "Quille" in user.text
        user.window.menus.undo.trigger()
        await user.until(lambda: "Quill herself" in user.text)


async def test_a_round_up_warns_of_dates_and_settles_another_matchs_doubt(window, tmp_path):
    unsure = [LINES[0], ("15'", "Goal! Perhaps Finch got the last touch. Northgate 1-0 Verano."), LINES[-1]]
    async with window() as user:
        checks, commentary = user.page.checks, user.page.commentary
        other = await user.workspace.add(read_file(match_file(tmp_path, unsure, "Northgate", date="2026-03-07"))[0])
        await user.settle()
        await user.workspace.add(read_file(match_file(tmp_path, date="2026-03-14"))[0])
        await user.settle()
        user.choose(user.page.report.tabs.kinds, "Round-up")
        form = await user.dialog(RoundUpForm)
        await user.until(form.warning.isVisible)
        assert "14 Mar 2026, 7 Mar 2026" in form.warning.text()
        await user.submit(form)
        await user.settle()

        user.page.go_to(checks.list)
        user.click_row(checks.list, f"Northgate v {AWAY}: Goal")
        assert "Perhaps" in commentary.chosen.text and "Northgate" in commentary.whose.text()
        assert not commentary.mark.isEnabled()
        checks.change.trigger()
        (await user.dialog(EventForm)).reject()
        await user.activate()
        user.press("It is right")
        assert other.work.corrections and not user.workspace.current.work.corrections
        await user.until(lambda: not any(row.value.event for row in checks.list.rows))
        user.click_words("Hale")
        assert not commentary.whose.isVisible() and len(commentary.list.comments) == len(LINES)


async def test_a_clubs_version_takes_the_shape_of_the_piece_in_view(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        match = user.workspace.current
        match.change_piece("the shape", settings=replace(match.work.settings, words=350, notes=("It rained.",)))
        await new_piece(user, f"For {AWAY}")
        assert (match.work.settings.side, match.work.settings.words) == ("away", 350) and "It rained." in user.text
