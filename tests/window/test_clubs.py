"""A match's details, the clubs and the house style, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.window.dialogs.clubs import ClubsForm
from app.window.dialogs.context import QuoteForm
from app.window.dialogs.house_style import StyleForm
from app.window.dialogs.library import Library
from app.window.dialogs.match_details import DetailsForm
from app.window.dialogs.preview import Preview
from app.window.dialogs.squad import KNOWN_AS, NAME
from core.match import Club
from core.report.style_file import read_style
from core.store.store import Store
from core.tracking.corrections import confirm
from tests.loopback import espn_path, espn_summary
from tests.window.matches import LINES, accept_preview, match_file

POSTS = """Aldwick v Thornwick Town
1' We are under way.
12' Goal! Quilly sweeps a low shot into the net. 1-0
30' Goal! Marsh glances a header into the net. 2-0
90' Full-time.
"""


def scorers(user):
    return [(goal.player, goal.team) for goal in user.snapshot.state.goals]


async def test_details_outlast_the_feed_and_a_restart(window, server):
    server.script(espn_path(), espn_summary(LINES[:4]))
    async with window() as user:
        await user.workspace.follow(await user.workspace.feeds.open(server.url(espn_path())))
        await user.settle()
        user.workspace.current.correct("confirming", confirm(user.snapshot.state.goals[0]))
        user.press("Details…")
        form = await user.dialog(DetailsForm)
        for name, text in {"home": "Millers & Co", "venue": "The Wharf", "competition": "Cup", "date": "soon"}.items():
            form.fields[name].setText(text)
        user.press("Swap home and away", form)
        user.click(form.ok)
        await user.until(lambda: "date" in form.error.text() and form.ok.isEnabled())
        form.fields["date"].setText("3 April 2026")
        await user.submit(form)
        server.script(espn_path(), espn_summary(LINES))
        await user.until(lambda: user.snapshot.state.finished)

    async with window() as user:
        await user.settle()
        match = user.snapshot.match
        assert (match.home, match.away, match.date) == ("Sporting Verano", "Millers & Co", "2026-04-03")
        assert (match.venue, match.competition) == ("The Wharf", "Cup")
        assert scorers(user) == [("Ada Quill", "away"), ("Inés Roca", "home"), ("Dot Hale", "away")]
        assert "Millers & Co" in user.text and "Aldwick" not in user.text
        assert "Millers" in user.window.windowTitle() and "Millers" in user.window.tabs.tabText(0)
        await user.until(lambda: user.workspace.current.autosave.saved)
        user.window.getting_in.library.trigger()
        library = await user.dialog(Library)
        library.query.setText("wharf")
        await user.until(lambda: [row.title for row in library.matches.rows] == ["Sporting Verano 1–2 Millers & Co"])
        library.reject()
        await user.activate()

        user.press("Details…")
        form = await user.dialog(DetailsForm)
        user.press("As imported", form)
        await user.submit(form)
        await user.settle()
        assert user.snapshot.match.home == "Aldwick Rovers" and user.snapshot.state.score == (2, 1)


async def test_a_club_kept_from_one_match_is_used_in_the_next(window, tmp_path, database):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        user.page.go_to(user.page.line_ups.area)
        user.press("Keep the clubs…")
        form = await user.dialog(ClubsForm)
        assert [member.name for member in form.squad.squad] == ["Ada Quill", "Bea Marsh", "Cora Finch", "Dot Hale"]
        user.type(form.fields["ground"], "Mill Lane")
        user.type(form.fields["nickname"], "the Millers")
        form.pronoun.setCurrentText("She")
        form.squad.item(0, KNOWN_AS).setText("Quilly, @adaq9")
        QApplication.clipboard().setText("Stone, Eve")
        user.press("Paste a list", form)
        assert "surname first" in form.error.text() and len(form.squad.squad) == 4
        QApplication.clipboard().setText("12. Eve Stone (Stoney, Quilly)\nAda Quill")
        user.press("Paste a list", form)
        assert form.list.rows[0].detail.startswith("5 players") and not form.error.text()
        form.squad.setCurrentCell(5, NAME)
        form.squad.setFocus()
        for key in (*"Jo", Qt.Key.Key_Return):
            user.key(key)
        await user.until(lambda: form.squad.currentRow() == 6)
        for key in "Kit":
            user.key(key)
        user.click_row(form.list, "Verano")
        user.click(form.ok)
        await user.until(lambda: "Quilly" in form.error.text() and form.ok.isEnabled())
        form.squad.item(4, KNOWN_AS).setText("Stoney")
        await user.submit(form)

    with Store(database) as store:
        assert [(club.name, len(club.squad)) for club in store.clubs()] == [
            ("Aldwick Rovers", 7),
            ("Sporting Verano", 4),
        ]
    (tmp_path / "posts.txt").write_text(POSTS)
    async with window([tmp_path / "posts.txt"]) as user:
        preview = await user.dialog(Preview)
        user.press("At Mill Lane", preview)
        await accept_preview(user)
        match = user.snapshot.match
        assert (match.home, match.venue, match.home_club.pronoun_of("Ada Quill")) == (
            "Aldwick Rovers",
            "Mill Lane",
            "she",
        )
        assert scorers(user) == [("Ada Quill", "home"), ("Bea Marsh", "home")]
        assert "Ada Quill" in user.text and "Quilly" not in user.text

        user.window.menus.clubs.trigger()
        form = await user.dialog(ClubsForm)
        user.press("Delete the club", form)
        await user.submit(form)
        await user.until(lambda: user.snapshot.match.home == "Aldwick")


async def test_the_house_style_shapes_the_report_and_is_kept(window, tmp_path):
    (tmp_path / "style.toml").write_text('score_dash = "–"\nspelling = "american"\n', encoding="utf-8")
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        assert "2-1" in user.text
        user.window.menus.style.trigger()
        form = await user.dialog(StyleForm)
        user.press("Import…", form)
        await user.choose_file(tmp_path / "style.toml")
        await user.until(lambda: form.choices["spelling"].currentData() == "american")
        user.type(form.banned, "Finch, brace")
        user.type(form.club_names, "Sporting Verano = Verano SC")
        user.press("Export…", form)
        await user.choose_file(tmp_path / "out.toml")
        await user.until((tmp_path / "out.toml").exists)
        await user.submit(form)

    async with window() as user:
        await user.settle()
        assert user.snapshot.settings.style == read_style(tmp_path / "out.toml")
        assert "2–1" in user.text and "2-1" not in user.text and "Verano SC" in user.text
        assert any("bans “Finch”" in row.detail for row in user.page.checks.list.rows)


async def test_details_show_what_was_found_and_a_kept_manager_speaks(window, tmp_path):
    async with window([match_file(tmp_path, [("", "Hello, and welcome to Mill Lane."), *LINES])]) as user:
        await accept_preview(user)
        await user.workspace.house.change_clubs([], [Club("Aldwick Rovers", "Aldwick", manager="Jo Rushworth")])
        await user.until(lambda: user.snapshot.match.home_club)
        user.press("Details…")
        form = await user.dialog(DetailsForm)
        home, competition = form.fields["home"], form.fields["competition"]
        assert form.fields["venue"].text() == "Mill Lane"
        home.clear()
        user.type(home, "Aldwick")
        popup = home.completer().popup()
        await user.until(popup.isVisible)
        competition.setFocus(Qt.FocusReason.ShortcutFocusReason)
        QTest.keyClicks(QApplication.activePopupWidget() or competition, "Cup")
        assert (home.text(), competition.text()) == ("Aldwick", "Cup")
        await user.submit(form)
        assert user.workspace.current.work.details.venue is None  # still the commentary's to correct

        user.page.go_to(user.page.shape.story.side)
        user.press("Add a quote…")
        form = await user.dialog(QuoteForm)
        user.press("Jo Rushworth", form)
        user.type(form.words, "We earned that")
        await user.submit(form)
        await user.until(lambda: "Aldwick manager Jo Rushworth said" in user.text)
