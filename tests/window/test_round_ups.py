"""A round-up whose matches, and whose best story, change under it."""

from app.window.dialogs.context import NoteForm, QuoteForm
from app.window.dialogs.match_details import DetailsForm
from app.window.dialogs.round_up import RoundUpForm
from core.clubs.details import Details
from core.readers.files import read_file
from tests.window.matches import LINES, match_file

ONE_NIL = [*LINES[:6], LINES[-1]]
REACTION = ("", 'Manager Steve Hart: "The players never stop believing."')
NOTE = "The win lifts them to fourth."


async def add(user, folder, lines=LINES, **details):
    match = await user.workspace.add(read_file(match_file(folder, lines, **details))[0])
    await user.settle()
    return match


async def round_up(user):
    user.choose(user.page.report.tabs.kinds, "Round-up")
    form = await user.dialog(RoundUpForm)
    await user.until(lambda: form.items)
    await user.submit(form)
    await user.until(lambda: len(user.snapshot.told_matches) == 2)
    await user.settle()


async def add_note(user, text):
    user.page.go_to(user.page.shape.story.angle)
    user.press("Add a note…")
    form = await user.dialog(NoteForm)
    user.type(form.note, text)
    await user.submit(form)
    await user.settle()


def club_of(user, words):
    sentence = next(one for one in user.snapshot.article.sentences if words in one.text)
    return user.snapshot.told_matches[sentence.match].match.home


async def test_notes_and_quotes_stay_with_their_match_when_a_better_story_comes(window, tmp_path):
    async with window() as user:
        other = await add(user, tmp_path, [*ONE_NIL, REACTION], home="Northgate")
        live = await add(user, tmp_path, LINES[:2])
        await round_up(user)
        assert "Northgate" in user.snapshot.article.sentences[0].text
        await add_note(user, NOTE)
        await add_note(user, "Aldwick have a new manager.")
        live.receive(read_file(match_file(tmp_path))[0])
        await user.settle()
        assert "Aldwick" in user.snapshot.article.sentences[0].text

        user.press("Add a quote…")
        form = await user.dialog(QuoteForm)
        user.click_row(form.offers, "Steve Hart")
        await user.submit(form)
        await user.settle()
        assert club_of(user, NOTE) == club_of(user, "never stop believing") == "Northgate"
        assert club_of(user, "new manager").startswith("Aldwick")

        await user.workspace.close(other)
        await user.until(lambda: NOTE not in user.text and "never stop believing" not in user.text)
        assert any("note or a quote is left out" in doubt for doubt in user.snapshot.article.doubts)


async def test_accepting_a_better_story_puts_its_match_first(window, tmp_path):
    async with window() as user:
        await add(user, tmp_path, ONE_NIL, home="Northgate")
        live = await add(user, tmp_path, LINES[:2])
        await round_up(user)
        await user.add_words(" What a day.")
        live.receive(read_file(match_file(tmp_path))[0])
        await user.settle()
        user.page.report.suggestions.ruled.emit(user.snapshot.suggestions, True)
        await user.settle()
        body = user.snapshot.piece.copy.body
        told = [passage.match_id == live.id for passage in body if passage.match_id]
        assert body[0].text == user.snapshot.draft.sentences[0].text and told == sorted(told, reverse=True)
        assert told[0] and not told[-1] and "What a day." in user.text


async def test_a_note_removed_from_an_edited_round_up_is_a_pressing_cut(window, tmp_path):
    async with window() as user:
        await add(user, tmp_path, ONE_NIL, home="Northgate")
        await add(user, tmp_path)
        await round_up(user)
        await add_note(user, NOTE)
        await user.add_words(" Fine.")
        user.press("Remove the note")
        await user.settle()
        assert [one.old.text for one in user.snapshot.suggestions if one.reason == "asked"] == [NOTE]


async def test_a_club_renamed_in_the_report_leaves_other_clubs_in_the_round_up_alone(window, tmp_path):
    async with window() as user:
        await add(user, tmp_path, ONE_NIL, home="Northgate Rovers")
        match = await add(user, tmp_path)
        await user.add_words(" Fine.")
        await round_up(user)
        await user.add_words(" Done.")
        user.page.report.tabs.setCurrentIndex(0)
        await user.settle()
        user.press("Details…")
        form = await user.dialog(DetailsForm)
        form.fields["home"].setText("Aldwick Town")
        await user.submit(form)
        await user.settle()
        user.press("Accept")
        text = " ".join(passage.text for passage in match.work.pieces[1].copy.passages)
        assert "Aldwick Town" in text and "Northgate Rovers" in text and "Aldwick Rovers" not in text


async def test_a_reopened_round_up_reopens_its_matches(window, tmp_path):
    async with window() as user:
        other = await add(user, tmp_path, ONE_NIL, home="Northgate")
        match = await add(user, tmp_path)
        await round_up(user)
        await user.workspace.close(other)
        await user.workspace.close(match)
        await user.workspace.reopen(match.id)
        await user.until(lambda: user.snapshot and len(user.snapshot.told_matches) == 2)
        await user.settle()
        assert "Northgate" in user.text


async def test_a_reworded_opening_keeps_the_order_that_the_editor_chose(window, tmp_path):
    async with window() as user:
        other = await add(user, tmp_path, ONE_NIL, home="Northgate")
        match = await add(user, tmp_path)
        await round_up(user)
        await user.add_words(" Fine.")
        copy = match.work.piece.copy
        match.change_piece("moving", copy=copy.with_paragraphs([copy.paragraphs[-1], *copy.paragraphs[:-1]]))
        match.change("the ground", **vars(match.work.with_details(Details(venue="Mill Lane"))))
        await user.settle()
        user.page.report.suggestions.ruled.emit(user.snapshot.suggestions, True)
        await add_note(user, NOTE)
        assert "Mill Lane" in user.text and match.work.piece.copy.body[0].match_id == other.id
        assert [home for _, home in match.work.settings.homes] == [other.id]
