"""Copy as it is typed, checked, styled and filed."""

import json
import zipfile

import pytest
from PySide6.QtCore import Qt

from app.window.dialogs.context import QuoteForm
from app.window.dialogs.house_style import StyleForm
from app.window.dialogs.match_details import DetailsForm
from app.window.dialogs.versions import Versions
from app.window.dialogs.wordpress import WordPressForm
from app.window.getting_out import FORMATS
from core.clubs.details import Details
from core.match import Club
from core.report.article import Quote
from tests.loopback import AWAY, HOME
from tests.window.driver import CONTROL
from tests.window.matches import LINES, accept_preview, match_file


@pytest.fixture
def played(tmp_path):
    return [match_file(tmp_path)]


async def test_paragraphs_are_joined_and_each_sentences_typing_is_undone_alone(window, played):
    async with window(played) as user:
        await accept_preview(user)
        page = user.page.report.page
        paragraphs, sources = len(page.copy.paragraphs), [passage.sources for passage in page.copy.body]
        user.manuscript.setFocus()
        user.key(Qt.Key.Key_Home, CONTROL)
        cursor = user.manuscript.textCursor()
        cursor.movePosition(cursor.MoveOperation.NextBlock)
        user.manuscript.setTextCursor(cursor)
        user.key(Qt.Key.Key_Backspace)
        await user.add_words(" ", at_the_caret=True)
        assert len(page.copy.paragraphs) == paragraphs - 1
        assert [passage.sources for passage in page.copy.body] == sources

        await user.add_words(" bravely", after="Marsh")
        await user.add_words(" herself", after="Finch")
        user.key(Qt.Key.Key_Z, CONTROL)
        await user.settle()
        assert "Marsh bravely" in user.text and "herself" not in user.text


async def test_a_typed_scorer_and_a_typed_gap_that_do_not_hold_are_marked(window, played):
    async with window(played) as user:
        await accept_preview(user)
        await user.add_words(" Finch scored too. Roca equalised in the 71st minute. Three minutes later Hale scored.")
        doubts = {one.text.split()[0]: " ".join(one.doubts) for one in user.snapshot.article.sentences[-3:]}
        assert doubts["Finch"] == "Finch has not scored." and "does not fit" in doubts["Three"] and not doubts["Roca"]


async def test_every_rule_of_the_house_style_reaches_the_copy_the_quotes_and_the_facts(window, played, tmp_path):
    async with window(played) as user:
        await accept_preview(user)
        match = user.workspace.current
        match.change("the swap", **vars(match.work.with_details(Details(swapped=True))))
        await user.workspace.house.change_clubs([], [Club(HOME, "Aldwick", manager="Jo Rushworth")])
        match.change_piece("a quote", **match.work.piece.adding(Quote("We earned that", "Jo Rushworth")))
        await user.settle()
        assert "2-1" in user.snapshot.article.sentences[0].text and "two minutes" in user.text
        form = StyleForm(user.window, user.workspace.house)
        form.open()
        rules = {"score_dash": ":", "score_order": "home_first", "spelling": "american", "club_verbs": "singular"}
        for rule, value in rules.items():
            form.choices[rule].setCurrentIndex(form.choices[rule].findData(value))
        form.words_up_to.setValue(1)
        user.type(form.club_names, f"{HOME} = Zorbo AFC")
        await user.submit(form)
        await user.settle()
        assert "1:2" in user.snapshot.article.sentences[0].text and "2 minutes" in user.text
        assert "Zorbo AFC manager Jo Rushworth said" in user.text
        assert any(" beats " in one or " wins " in one for one in user.snapshot.article.headlines)

        user.page.export.facts_box.trigger()
        user.page.export.save_as[".txt"].trigger()
        await user.choose_file(saved := tmp_path / "styled.txt")
        await user.until(saved.exists)
        assert f"Result: {AWAY} 1:2 Zorbo AFC" in saved.read_text() and "Aldwick" not in saved.read_text()
        await user.activate()
        await user.add_words(" The color and the colour of it.")
        await user.until(lambda: [word.selectedText() for word in user.manuscript.misspelt] == ["colour"])


async def test_the_standfirst_and_byline_reach_every_file(window, played, tmp_path):
    async with window(played) as user:
        await accept_preview(user)
        page = user.page.report.page
        user.type(page.byline, "Jo Penn")
        page.standfirst.selectAll()
        user.type(page.standfirst, "A wet night out")
        for suffix in FORMATS:
            user.page.export.save_as[suffix].trigger()
            await user.choose_file(saved := tmp_path / f"filed{suffix}")
            await user.until(saved.exists)
            filed = zipfile.Path(saved, "word/document.xml") if suffix == ".docx" else saved
            assert "A wet night out" in filed.read_text() and "Jo Penn" in filed.read_text()


async def test_a_brief_and_a_clubs_version_keep_the_facts_and_update_their_own_drafts(window, server, played):
    sent = []

    def wordpress(request, number=None):
        if request.body:
            sent.append((number, json.loads(request.body)["title"]))
        return {"id": number or len(sent), "status": "draft"}

    async def send():
        user.page.export.wordpress.trigger()
        form = await user.dialog(WordPressForm)
        for box, text in ((form.site, server.url()), (form.user, "ed"), (form.password, "my-app-password")):
            box.setText(text)
        await user.submit(form)

    server.script("/wp-json/wp/v2/posts", wordpress)
    for number in (1, 2):
        server.script(f"/wp-json/wp/v2/posts/{number}", lambda request, number=number: wordpress(request, number))
    async with window(played) as user:
        await accept_preview(user)
        tabs = user.page.report.tabs
        for kind in (f"For {AWAY}", "Brief"):
            user.choose(tabs.kinds, kind)
            await user.settle()
            assert all(scorer in user.text for scorer in ("Quill", "Roca", "Hale")) and "2-1" in user.text
            await send()
        assert user.snapshot.article.words <= 66
        for tab in (2, 1):
            tabs.setCurrentIndex(tab)
            await user.settle()
            await send()
        assert sent[2:] == [(2, sent[1][1]), (1, sent[0][1])] and sent[0][1] != sent[1][1]


async def test_two_quotes_of_one_comment_have_their_own_speakers_and_are_both_offered(window, tmp_path):
    said = 'Manager Steve Hart: "The players never stop believing." Luz Ibarra said: "The referee had a poor night."'
    async with window([match_file(tmp_path, [*LINES, ("", said)])]) as user:
        await accept_preview(user)
        assert [quote.speaker for quote in user.snapshot.draft.quotes] == ["Steve Hart", "Luz Ibarra"]
        user.page.go_to(user.page.shape.story.angle)
        for speaker in ("Steve Hart", "Luz Ibarra"):
            user.press("Add a quote…")
            form = await user.dialog(QuoteForm)
            user.click_row(form.offers, speaker)
            await user.submit(form)
            await user.settle()
            await user.add_words(" later", after="Hart")
        assert ["poor night" in one.text for one in user.snapshot.suggestions if one.reason == "asked"] == [True]


async def test_a_team_given_an_unlike_name_is_renamed_in_edited_copy(window, played):
    async with window(played) as user:
        await accept_preview(user)
        await user.add_words(" at last", after=HOME)
        user.press("Details…")
        form = await user.dialog(DetailsForm)
        form.fields["home"].setText("Millers United")
        await user.submit(form)
        await user.settle()
        user.press("Accept")
        await user.settle()
        assert "Millers United at last" in user.text and "Aldwick" not in user.text


async def test_restoring_a_version_with_its_facts_keeps_other_pieces_for_their_clubs(window, played):
    async with window(played) as user:
        await accept_preview(user)
        match = user.workspace.current
        user.choose(user.page.report.tabs.kinds, f"For {AWAY}")
        user.page.report.tabs.setCurrentIndex(0)
        await user.settle()
        match.change("the swap", **vars(match.work.with_details(Details(swapped=True))))
        user.window.menus.versions.trigger()
        versions = await user.dialog(Versions)
        user.click(versions.save)
        await user.until(lambda: versions.list.rows)
        match.change("the swap back", **vars(match.work.with_details(Details())))
        versions.facts_too.setChecked(True)
        await user.submit(versions)
        await user.settle()
        assert match.shown.home == match.shown.team(match.work.pieces[1].settings.side) == AWAY
