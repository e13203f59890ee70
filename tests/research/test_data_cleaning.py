"""Every report here is invented."""

import asyncio
import json

import pytest
from PySide6.QtWidgets import QWidget
from typer.testing import CliRunner

from app.commands.data import commands
from app.window.dialogs.cleaning import review_cleaning
from app.window.main import run_on_qt
from core.errors import MatchdeskError
from core.match import text_key
from core.readers.files import read_file, read_text
from ml.research.data.cleaning import clean_report, decisions_path, find_cuts, load_decisions, save_decisions
from tests.readers.samples import match_file

LEAD = "Aldwick Rovers beat Sporting Verano 1-0, as they did last season."
MOVE = "Quill, who had not scored since March, headed in from a corner."
HISTORY, LINK = "Aldwick had lost their last five home games.", "Is <b>Dunn</b> leaving the Quay?"
POST, OTHER = "3 - Quill has three in three. Hot.", "Elsewhere, Saltby Town beat Port Merrow 2-0."
REPORT = f"{LEAD}\n{HISTORY} {MOVE}\n{LINK}\n{POST}\n{OTHER}"


def record_of(report):
    return read_text(match_file(report=report), "match")[0]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "match.json").write_text(match_file(report=REPORT), encoding="utf-8")
    return tmp_path / "match.json"


def clean(*arguments):
    result = CliRunner().invoke(commands, ["clean", *map(str, arguments), "--json"], catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_three_kinds_are_cut_and_this_match_is_kept():
    assert [cut.kind for cut in find_cuts(record_of(REPORT))] == ["history", *["advert"] * 3, "other_game"]
    assert clean_report(record_of(REPORT)) == f"{LEAD}\n{MOVE}"
    assert clean_report(record_of(None)) == ""


def test_a_chinese_report():
    lead, move = "海港队1比0小胜山城队。", "第12分钟，高远头球破门。"
    record = record_of(f"{lead}两队历史上交锋九次。{move}另一场比赛，北湾队战平南岭队。点击查看更多精彩图片")
    assert [cut.kind for cut in find_cuts(record)] == ["history", "other_game", "advert"]
    assert clean_report(record) == lead + move


def test_a_rejected_cut_stays_rejected(path, tmp_path):
    clean(path, "--reject", text_key(HISTORY))
    rows = clean(path, "--accept", text_key(LINK), "--out", tmp_path / "clean.jsonl")
    assert [row["decision"] for row in rows[:3]] == ["rejected", "accepted", "proposed"]
    kept = f"{LEAD}\n{HISTORY} {MOVE}"
    assert read_file(tmp_path / "clean.jsonl")[0].reference.report == clean_report(record_of(REPORT)) == kept


@pytest.mark.parametrize(("option", "cause"), [("--out", "part of the data"), ("--reject", "No cut")])
def test_bad_options_change_nothing(path, option, cause):
    with pytest.raises(MatchdeskError, match=cause):
        clean(path, option, path)
    assert read_file(path)[0].reference.report == REPORT and not decisions_path().exists()


def test_damaged_decisions_are_not_overwritten():
    decisions_path().write_text('{"a": tr')
    with pytest.raises(MatchdeskError, match="damaged"):
        save_decisions({"b": True})
    assert decisions_path().read_text() == '{"a": tr'


def test_the_dialog_saves_each_decision_and_moves_on(qtbot, path):
    qtbot.addWidget(parent := QWidget())

    async def review():
        dialog = review_cleaning(parent)
        await dialog.load(path)
        assert dialog.report.toPlainText() == REPORT
        async with asyncio.timeout(10):
            for row, button in enumerate((dialog.keep, dialog.cut)):
                button.click()
                while dialog.list.currentRow() == row:
                    await asyncio.sleep(0.01)
        assert dialog.summary.text().startswith("3 of 5 undecided")
        dialog.reject()

    run_on_qt(review())
    assert load_decisions() == {text_key(HISTORY): False, text_key(LINK): True}


@pytest.mark.parametrize(
    "sentence",
    [
        "The visitors almost levelled, only for a defender to head to safety.",
        "Aldwick, who play Saltby on Monday, went top courtesy of an early goal.",
        "Verano had lost their last five but never looked in trouble.",
    ],
)
def test_a_sentence_that_also_tells_of_tonight_stays(sentence):
    assert find_cuts(record_of(f"{LEAD}\n{sentence}")) == []
