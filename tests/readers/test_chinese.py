"""Every match here is invented."""

import json

import pytest

from core.clock import Minute, chinese_report_minute, parse_minute
from core.errors import MatchdeskError
from core.readers.files import read_file, read_text
from core.text import sentences, word_count
from tests.readers.samples import lines_of, match_file, table

LINES = [
    ("1", "上半场比赛开始，海港队先开球！"),
    ("12", "林小舟右路传中，高远头球破门！！海港队领先了"),
    ("45+2", "山城队远射偏出，半场结束"),
    ("60", "山城队白鹭禁区外劲射被扑出"),
    (None, "全场比赛结束，海港队1比0获胜"),
]
SCORES = ["0-0", "1-0", "1-0", "1-0", "1-0"]
CLOCKS = [(1, 4), (1, 690), (1, 2790), (2, 870), (5, 0)]
NEWS = "第12分钟，林小舟传中，高远头球破门。下半场第15分钟，白鹭远射被扑出。"


def sportssum(step=1):
    rows = [
        {"m": text, "q": half, "st": str(seconds), "s": {"s1": score[0], "s2": score[2]}}
        for (_, text), (half, seconds), score in zip(LINES, CLOCKS, SCORES, strict=True)
    ]
    return json.dumps({"result": {"data": rows[::step]}})


def k_sportssum(step=1):
    rows = [[f"{m}'" if m else "完赛", text, score] for (m, text), score in zip(LINES, SCORES, strict=True)]
    return json.dumps([{"commentary": rows[::step], "news": NEWS}], ensure_ascii=False)


WRITERS = {
    "sportssum": sportssum,
    "sportssum with floats": lambda step=1: json.dumps(json.loads(sportssum(step), parse_int=float)),
    "k-sportssum": k_sportssum,
    "csv": lambda step=1: table([(text, minute or "完赛", "0-0") for minute, text in LINES[::step]]),
    "headed csv": lambda step=1: table([("时间", "直播内容"), *LINES[::step]]),
    "plain": lambda step=1: "\n".join(f"第{m}分钟，{text}" if m else text for m, text in LINES[::step]),
    "apostrophes": lambda step=1: "\n".join(f"{m}'{text}" if m else text for m, text in LINES[::step]),
    "colons": lambda step=1: "\n".join(f"{m}：{text}" if m else text for m, text in LINES[::step]),
}


def read(tmp_path, text, name="match"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_file(tmp_path / name, any_language=True)[0]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_the_same_match(tmp_path, name, step):
    record = read(tmp_path, WRITERS[name](step))
    assert (record.match.home, record.match.away, lines_of(record)) == ("主队", "客队", LINES)
    assert record.reference.score == ((1, 0) if "sportssum" in name else None)
    assert record.reference.report == (NEWS if name == "k-sportssum" else None)


@pytest.mark.parametrize("name", WRITERS)
def test_the_shipped_models_are_not_given_chinese(name):
    with pytest.raises(MatchdeskError, match=r"in Chinese\..*docs/research\.md says how to train"):
        read_text(WRITERS[name](), "match")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Иванов бьёт мимо ворот после паса Smith", "in Cyrillic script"),
        ("تسديدة قوية تمر بجوار القائم", "in Arabic script"),
        ("田中がシュートを打つが、枠の外", "in Japanese"),
        ("김민수의 슛이 골대를 벗어납니다", "in Korean"),
        (LINES[1][1].encode("gbk").decode("cp1252", "ignore"), "garbled"),
    ],
)
def test_other_scripts_get_a_like_message(text, cause):
    with pytest.raises(MatchdeskError, match=cause):
        read_text(match_file([("3", text)]), "match")


@pytest.mark.parametrize("text", ["Gao Yuan (高远) heads in!", "Þór Ødegård ⚽⚽⚽", "1-0!"])
def test_a_foreign_name_is_still_english(text):
    assert lines_of(read_text(match_file([("3", text)]), "match")[0]) == [("3", text)]


def test_a_game_folder_gives_its_cleanest_report(tmp_path):
    (tmp_path / "news.txt").write_text(f"{NEWS}点击下载", encoding="utf-8")
    assert read(tmp_path, sportssum(), "live.json").reference.report == f"{NEWS}点击下载"
    (tmp_path / f"{tmp_path.name}.txt").write_text(f"{NEWS}\n", encoding="utf-8")
    (record,) = read_file(tmp_path, "海港队", "山城队", any_language=True)
    assert (record.reference.report, record.source_id, record.match.home) == (NEWS, tmp_path.name, "海港队")


def test_sportssum_without_a_time_names_the_keys_it_has(tmp_path):
    with pytest.raises(MatchdeskError, match=r"no time can be read.*keys: m, t\)"):
        read(tmp_path, json.dumps({"result": {"data": [{"m": LINES[0][1], "t": 3}]}}))


def test_sentences_and_words():
    assert sentences("好球！！他说：“赢了。”比分1-0，射程30.5码\n 结束") == [
        "好球！！",
        "他说：“赢了。”",
        "比分1-0，射程30.5码",
        "结束",
    ]
    assert word_count("第12分钟，VAR介入。") == 7
    assert word_count("Gao (高远) heads in - well.") == 6


@pytest.mark.parametrize(
    ("stamp", "minute"),
    [
        ("第23分钟", Minute(23)),
        ("第4.0分钟", Minute(4)),
        ("４５＋２分钟", Minute(45, 2)),
        ("上半场16''", Minute(1)),
        ("下半场49'53''", Minute(90, 5)),
        ("完赛", None),
    ],
)
def test_stamps(stamp, minute):
    assert parse_minute(stamp) == minute


@pytest.mark.parametrize(
    ("sentence", "minute"),
    [
        ("海港队第17分钟取得领先。", 17),
        ("第二十三分钟，高远射门。", 23),
        ("第十分钟，高远射门。", 10),
        ("开场仅两分钟，高远射门。", 2),
        ("下半场开场5分钟，高远射门。", 50),
        ("下半场第67分钟，高远射门。", 67),
        ("第90+3分钟，高远射门。", 93),
        ("补时第2分钟，高远射门。", 92),
        ("上半场补时第1分钟，高远射门。", 46),
        ("2分钟后，高远射门。", 32),
        ("随后高远射门。", 30),
        ("高远已经300分钟没有进球。", None),
    ],
)
def test_the_minute_of_a_report_sentence(sentence, minute):
    assert chinese_report_minute(sentence, previous=30) == minute
