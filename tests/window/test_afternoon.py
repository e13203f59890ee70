"""An editor's Saturday, from the first whistle to the filed report."""

import json

from docx import Document
from PySide6.QtWidgets import QFileDialog

from app.window.dialogs.event_form import EventForm
from app.window.dialogs.follow import ADDRESS, FollowForm
from app.window.dialogs.questions import Confirmation
from app.window.dialogs.wordpress import WordPressForm
from tests.loopback import (
    Reply,
    espn_event,
    espn_path,
    espn_scoreboard,
    espn_summary,
    guardian_path,
    guardian_reply,
    scoreboard_path,
)  # fmt: skip
from tests.window.matches import LINES

OWN_WORDS = " <b>as the rain fell</b>"
BLOCKS = [
    ("a", "1 min: We are under way at the harbour."),
    ("b", "15 min: Goal! Perhaps Tamsin Reed got the last touch. Kingsferry 1-0 Northgate."),
]


def blog(blocks):
    return guardian_reply(blocks, home="Kingsferry", away="Northgate")


def goals(user):
    return [(goal.player, str(goal.minute)) for goal in user.snapshot.state.goals]


async def test_two_feeds_an_outage_a_revision_edits_a_restart_and_filing(window, server, database, secrets, tmp_path):
    server.script(scoreboard_path(), espn_scoreboard(espn_event()))
    server.script(espn_path(), espn_summary(LINES[:5]))
    server.script(guardian_path(), blog(BLOCKS[:1]))
    async with window() as user:
        user.press("Follow a live match")
        form = await user.dialog(FollowForm)
        await user.until(lambda: form.matches.rows)
        user.click_row(form.matches, "Aldwick")
        await user.submit(form)
        await user.settle()
        assert goals(user) == [("Ada Quill", "12")]

        user.window.getting_in.follow.trigger()
        form = await user.dialog(FollowForm)
        form.sources.setCurrentIndex(ADDRESS)
        user.type(form.address, server.url(guardian_path()))
        user.type(form.key, "my-guardian-key")
        user.click(form.ok)
        question = await user.dialog(Confirmation)
        assert "permission" in question.text.text() and not [r for r in server.requests if "guardian" in r.path]
        user.click(question.ok)
        await user.until(lambda: len(user.workspace.matches) == 2)
        await user.activate()
        await user.settle()
        user.window.tabs.setCurrentIndex(0)

        server.script(guardian_path(), blog(BLOCKS))
        await user.until(lambda: "Kingsferry 1–0 Northgate" in user.notices)
        assert user.window.tabs.tabText(1).startswith("●")

        user.click_row(user.page.events.list, "Soler")
        user.press("Change…")
        form = await user.dialog(EventForm)
        form.player.box.setCurrentText("Luz Ibarra")
        await user.submit(form)
        await user.settle()
        user.click_words("far post")
        user.type(user.manuscript, OWN_WORDS)

        server.script(espn_path(), Reply(status=503))
        await user.until(lambda: "Feed in trouble" in user.window.status.feed.text())
        revised = [*LINES[:2], ("13'", "Goal! Marsh sweeps a low shot into the net from ten yards."), *LINES[3:]]
        server.script(espn_path(), espn_summary(revised[:8]))
        await user.until(lambda: goals(user) == [("Bea Marsh", "13")])
        assert "Live" in user.window.status.feed.text()
        user.page.report.page.headline.selectAll()
        user.type(user.page.report.page.headline, "Aldwick XI win 1-0")  # and quit at once, in mid-word

    server.script(espn_path(), espn_summary(revised, state="post"))
    posts = {}

    def wordpress(request):
        posts.setdefault(7, {"id": 7}).update(json.loads(request.body or "{}"))
        return posts[7]

    server.script("/wp-json/wp/v2/posts", wordpress)
    server.script("/wp-json/wp/v2/posts/7", wordpress)
    async with window(demo=True) as user:
        await user.until(lambda: user.snapshot and user.snapshot.state.finished)
        await user.settle()
        assert [match.following for match in user.workspace.matches] == [True, True]
        await user.until(lambda: user.workspace.matches[1].health)
        assert [comment.text for comment in user.snapshot.comments] == [text for _, text in revised]
        assert goals(user) == [("Bea Marsh", "13"), ("Inés Roca", "71"), ("Dot Hale", "88")]
        assert [e.player for e in user.snapshot.state.events if e.type == "yellow_card"] == ["Luz Ibarra"]
        assert OWN_WORDS in user.text
        assert user.snapshot.article.headline.startswith("Aldwick XI")

        user.page.export.save_as[".docx"].trigger()
        question = await user.dialog(Confirmation)
        assert "The score is now 2-1" in question.text.text() and "A new goal" in question.text.text()
        user.press("Check first", question)
        await user.until(user.page.checks.isVisible)
        user.press("Accept all")
        await user.settle()
        assert "Roca" in user.text and OWN_WORDS in user.text
        user.page.report.page.headline.selectAll()
        user.type(user.page.report.page.headline, "Aldwick XI build on 1-0")
        await user.until(
            lambda: len(user.page.checks.list.rows) == 1 and "build" in user.page.checks.list.rows[0].title
        )
        user.click_row(user.page.checks.list, "Aldwick XI")
        user.press("It is right")
        await user.until(lambda: not user.page.checks.list.rows)

        user.page.export.save_as[".docx"].trigger()
        await user.choose_file(tmp_path / "report.docx")
        await user.until((tmp_path / "report.docx").exists)
        filed = "\n".join(paragraph.text for paragraph in Document(tmp_path / "report.docx").paragraphs)
        assert filed == user.text
        assert "2-1" in filed

        user.page.export.wordpress.trigger()
        form = await user.dialog(WordPressForm)
        for box, text in ((form.site, server.url()), (form.user, "ed"), (form.password, "my-app-password")):
            user.type(box, text)
        await user.submit(form)
        await user.until(lambda: len(secrets) == 2 and user.workspace.current.autosave.saved)
        user.page.export.wordpress.trigger()
        await user.submit(await user.dialog(WordPressForm))
        assert "was updated" in user.notices

        user.window.tabs.setCurrentIndex(1)
        await user.settle()
        user.page.go_to(user.page.events.list)
        user.click_row(user.page.events.list, "15′")
        assert "Perhaps" in user.page.commentary.chosen.text
        assert user.page.checks.list.rows
        user.press("Change…", user.page.events)
        form = await user.dialog(EventForm)
        form.player.box.setCurrentText("Tamsin Reed")
        await user.submit(form)
        await user.until(lambda: not user.page.checks.list.rows)
        user.page.export.events.trigger()
        assert (await user.dialog(QFileDialog)).directory().path() == str(tmp_path)
        await user.choose_file(tmp_path / "events.csv")
        await user.until((tmp_path / "events.csv").exists)
        assert "15,goal,home,Kingsferry,Tamsin Reed," in (tmp_path / "events.csv").read_text(encoding="utf-8-sig")

    sent = [request.path for request in server.requests if request.method == "POST"]
    assert sent == ["/wp-json/wp/v2/posts", "/wp-json/wp/v2/posts/7"]
    assert posts[7]["status"] == "draft"
    assert "&lt;b&gt;as the rain fell" in posts[7]["content"]
    assert not any(secret.encode() in database.read_bytes() for secret in secrets.values())
