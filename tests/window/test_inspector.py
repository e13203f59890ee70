import csv
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QFileDialog, QLineEdit, QSlider, QSpinBox, QTextEdit

from core.inspection.alignment import Aligned, SourceSentence
from core.readers.files import read_file
from core.reference import GoldEvent, Record, Reference
from core.selection import SentenceSpan
from core.store.runs import Run, RunRow, save_run
from core.store.store import Store
from tests.fake_models import FakeModels
from tests.window.driver import CONTROL
from tests.window.matches import LINES, match_file

MARKUP = "Finch fires a <b>shot</b> wide of the post. What a miss."


def aligned(_models, match, _state, report):
    """Stands in for the real job, which would import torch into a second process."""
    terms = {match.comments[1]: (0.1, 0.9), match.comments[4]: (0.5, 0.7)}
    sources = [SourceSentence(SentenceSpan(c.id, 0, len(c.text)), c.text, *two) for c, two in terms.items()]
    return [Aligned(report, tuple(sources))], 0.7


def summarized(_models, name, _match, settings):
    return f"Some {len(name)} goals,\nin {settings.words} words."


class Retrained(FakeModels):
    versions = FakeModels.versions | {"selector": "retrained"}

    def run(self, requests):
        answers = super().run(requests)
        return [[0.5] * len(scores) for scores in answers] if requests[0].stage == "selector" else answers


async def open_match(user, tmp_path, lines):
    """Its gold has the goals and the change, another man booked, and no more."""
    match = read_file(match_file(tmp_path, lines))[0].match
    events = {2: ("goal", "home", "Quill"), 3: ("yellow_card", "away", "Roca"), 8: ("goal", "away", "Roca")}
    events |= {7: ("substitution", "home", "Hale", "Marsh"), 10: ("goal", "home", "Hale")}
    gold = tuple(GoldEvent(*event, comment_id=match.comments[n].id) for n, event in events.items())
    opened = await user.workspace.add(Record(match, Reference(gold)))
    await user.settle()
    return opened


async def open_inspector(user, entry="&Inspector"):
    menu = next(one.menu() for one in user.window.menuBar().actions() if one.text() == "Re&search")
    user.choose(menu, entry)
    await user.until(user.window.inspector.isActiveWindow)
    return user.window.inspector


async def choose_file(user, inspector, path):
    dialog = await user.until(lambda: next((d for d in inspector.findChildren(QFileDialog) if d.isVisible()), None))
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def pick(box, name):
    box.setCurrentText(name)
    box.activated.emit(box.currentIndex())


def cells(table, title):
    return [line.cells[[column.title for column in table.columns].index(title)] for line in table.lines]


async def test_a_researcher_sees_the_reason_for_each_choice(window, tmp_path, monkeypatch, batches):
    monkeypatch.setattr("app.bridge.research_jobs.align", aligned)
    async with window() as user:
        match = await open_match(user, tmp_path, [*LINES[:-1], ("89'", MARKUP), LINES[-1]])
        inspector = await open_inspector(user)
        view = inspector.sentences
        await user.until(lambda: view.table.lines)
        controls = (QAbstractItemView, QComboBox, QSlider, QSpinBox, QTextEdit)
        unnamed = [w for kind in controls for w in inspector.findChildren(kind) if not w.accessibleName()]
        assert [w for w in unnamed if w.window() is inspector and w.focusPolicy() != Qt.FocusPolicy.NoFocus] == []
        header = view.table.horizontalHeader()
        header.sectionClicked.emit(3)
        scores = [score for score in cells(view.table, "Score") if score is not None]
        assert cells(view.table, "Score")[: len(scores)] == sorted(scores, reverse=True)
        user.type(view.search, "<b>")
        view.table.setFocus()
        user.key(Qt.Key.Key_Down)
        await user.until(lambda: view.removals.lines)
        assert "<b>shot</b>" in view.context.toPlainText()
        assert cells(view.removals, "Score") == cells(view.table, "Score") * 6  # the stand-in reads no context
        view.search.clear()

        user.key(Qt.Key.Key_2, CONTROL)
        view = inspector.reranking
        assert cells(view.standings, "")[:2] == ["Picked", "Runner-up"]
        view.standings.setFocus()
        user.key(Qt.Key.Key_Down)
        assert view.question.text() == "Why not this one?"
        assert "behind" in view.answer.toPlainText()

        user.key(Qt.Key.Key_8, CONTROL)
        view = inspector.plays
        user.type(view.search, "quill")
        view.table.setFocus()
        user.key(Qt.Key.Key_Down)
        assert (cells(view.table, "Kind")[0], cells(view.table, "Fate")[0]) == ("Play", "Told")
        assert ("Quill", "scorer", 0.99, 0.99) in [(*one.cells[:2], *one.cells[3:]) for one in view.beliefs.lines]
        assert "In the report" in view.wordings.toPlainText() and "Quick" in view.wordings.toPlainText()

        user.key(Qt.Key.Key_9, CONTROL)
        view = inspector.plan
        assert " ".join(filter(None, cells(view.points, "Sentences"))) == " ".join(user.snapshot.draft.paragraphs)
        view.points.setFocus()
        user.key(Qt.Key.Key_Down)
        assert view.storylines.lines and "Comment " in view.basis.toPlainText()

        user.key(Qt.Key.Key_5, CONTROL)
        view = inspector.tracking
        user.click(view.next_error)
        assert (match.upto, cells(view.table, "Verdict")[view.table.chosen]) == (4, "Wrong")
        assert view.score.text() == "After comment 4: gold 1-0, predicted 1-0"
        assert view.beliefs.lines[0].cells[:2] == ("Soler", "yellow")
        assert "is booked" in view.prompt.toPlainText()
        match.seek(9)
        await user.until(lambda: view.table.chosen == 8)
        match.seek(None)
        pick(view.system, "bert_gru")
        await user.until(lambda: "matchdesk train bert-gru" in view.table.empty)

        user.key(Qt.Key.Key_3, CONTROL)
        view = inspector.alignment
        assert "no reference report" in view.report.empty
        (tmp_path / "report.txt").write_text("Marsh <i>went</i> close.")
        user.click(inspector.load)
        await choose_file(user, inspector, tmp_path / "report.txt")
        await user.until(lambda: cells(view.report, "Label at") == ["8"])
        ran = len(batches())
        QTest.keyClick(view.weight, Qt.Key.Key_PageDown)
        assert (cells(view.report, "Label at"), len(batches())) == (["31 *"], ran)
        inspector.go_to("Sentences")
        table = inspector.sentences.table
        await user.until(lambda: any(cells(table, "Pseudo-label")))
        assert cells(table, "Sentence")[cells(table, "Pseudo-label").index(True)] == LINES[4][1]

        view, work = inspector.comparison, match.work
        first, second = view.sides
        second.system.setCurrentText("matchdesk")
        inspector.go_to("Side by side")
        await user.until(lambda: first.text == second.text == user.snapshot.article.text)
        first.numbers["words"].setValue(60)
        await user.until(lambda: any(style == "marked" for _, style in second.reader.passages))
        assert (view.reference.toPlainText(), match.work) == ("Marsh <i>went</i> close.", work)
    with Store() as store:
        assert store.load(match.id).report == "Marsh <i>went</i> close."


async def test_articles_are_rated_blind_and_runs_compared(window, tmp_path, monkeypatch):
    monkeypatch.setattr("app.bridge.research_jobs.summarize", summarized)
    rows = (RunRow(labels={"system": "<b>a</b>"}, values={"rouge2": 7.5}, intervals={"rouge2": (7, 8)}),)
    for data in ("one", "other"):
        save_run(Run(name="invented", seed=1, data_hash=data, rows=rows))
    async with window() as user:
        inspector = await open_inspector(user, "Compare experiment")
        view = inspector.runs
        await user.until(lambda: view.table.lines)
        view.list.item(1).setCheckState(Qt.CheckState.Checked)
        assert cells(view.table, "95% interval") == ["7 to 8"] * 2
        assert (len(view.chart.plot.series), "different data" in view.warning.text()) == (2, True)
        assert not view.chart.grab().isNull()

        await open_match(user, tmp_path, LINES)
        inspector.go_to("Rating")
        view = inspector.rating
        await user.until(view.systems.count)
        user.click(view.start)
        await user.until(lambda: "at least two" in view.note.text())
        user.type(view.rater, "Invented")
        for number in (0, 1):
            view.systems.item(number).setCheckState(Qt.CheckState.Checked)
        user.click(view.start)
        given = {}
        for mark in (1, 3):
            await user.until(lambda: view.article.isVisible() and len(view.queue) == 2 - len(given))
            assert not view.save.isEnabled()
            assert not any(name in view.title.text() for name in view.systems.ticked)
            for group in view.marks.values():
                group.button(mark).click()
            given[view.queue[0].system] = mark
            user.click(view.save)
        await user.until(lambda: view.means.lines)
        assert dict(zip(cells(view.means, "System"), cells(view.means, "Overall"), strict=True)) == given
        user.click(view.export)
        await choose_file(user, inspector, tmp_path / "ratings.csv")
        await user.until((tmp_path / "ratings.csv").exists)
        exported = csv.DictReader((tmp_path / "ratings.csv").read_text("utf-8-sig").splitlines())
        assert {row["system"]: int(row["fluency"]) for row in exported} == given
        inspector.close()
        await user.until(lambda: user.window.inspector is None)


async def test_a_score_doubt_and_a_disagreement_can_be_dismissed(window, tmp_path):
    lines = [*LINES[:-1], ("90'", "Full-time, and it ends 1-0.")]
    async with window() as user:
        match = await open_match(user, tmp_path, lines)
        checks = user.page.checks
        user.page.go_to(checks.list)

        def listed():
            return [row.title for row in checks.list.rows if row.value.dismissals and not row.value.passage_id]

        assert listed() == ["The score", "The source disagrees", "The source disagrees"]
        for subject, left in (("The score", 2), ("Official, but not tracked", 1)):
            user.click_row(checks.list, subject)
            user.press("Dismiss", checks)
            await user.settle()
            assert len(listed()) == left
        state = user.snapshot.state
        assert not state.doubts and set(user.snapshot.article.doubts) <= {
            d for goal in state.goals for d in goal.doubts
        }
        user.window.menus.undo.trigger()
        await user.until(lambda: len(listed()) == 2)
        late = replace(match.match.comments[9], text="Goal! Finch sweeps a low shot into the net.")
        match.set_match(replace(match.match, comments=(*match.match.comments[:9], late, *match.match.comments[10:])))
        await user.until(lambda: "The score" in listed())
    with Store() as store:
        assert store.load(match.id).work.dismissed == match.work.dismissed != ()


async def test_an_open_match_takes_up_a_new_default_model(window, tmp_path):
    async with window() as user:
        await open_match(user, tmp_path, LINES)
        user.workspace.scheduler._factory = Retrained
        user.workspace.scheduler.start()
        await user.until(lambda: {one.score for scores in user.snapshot.scores.values() for one in scores} == {0.5})
