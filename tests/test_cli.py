import io
import json
import re
import subprocess
import sys

import pytest

from app import cli, newsroom, qt_libraries
from core.errors import MatchdeskError
from core.match import Club, TeamSheet
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.store.records import Work
from core.store.store import Store
from core.tracking import corrections
from core.tracking.state import Event
from tests.fake_models import FakeModels
from tests.loopback import Loopback, Reply, called_off, espn_summary, guardian_path, guardian_reply

HARBOUR, COAST = map(str, demo_paths())


@pytest.fixture
def matchdesk(monkeypatch, capsys):
    monkeypatch.setattr(newsroom, "LocalModels", FakeModels)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["matchdesk", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        out, err = capsys.readouterr()
        return (
            stopped.value.code,
            [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out,
            err,
        )

    return run


def test_track_prints_a_state_a_match_in_order(matchdesk):
    code, states, _ = matchdesk("track", COAST, HARBOUR, "--json")
    assert (code, len(states), states[1]["home"]) == (0, 2, "Aldwick Rovers")
    assert {"score", "shootout", "aggregate", "incidents", "events"} <= states[1].keys()
    fields = {"type", "team", "player", "player_off", "minute", "comment", "own_goal", "penalty", "second_yellow"}
    assert fields <= states[1]["events"][0].keys()


def test_text_output_lists_the_events(matchdesk):
    assert "substitution" in matchdesk("track", HARBOUR)[1]


def test_a_bad_file_is_named_and_the_rest_are_done(matchdesk, tmp_path):
    (tmp_path / "empty.json").touch()
    code, states, err = matchdesk("track", tmp_path / "empty.json", HARBOUR, "--json")
    assert (code, len(states), len(err.splitlines())) == (1, 1, 1)
    assert "empty.json" in err


def test_what_the_reader_dropped_is_said_on_stderr(matchdesk, tmp_path):
    match = {"home": "Elm", "away": "Oak", "date": "03/04/2026", "commentary": [{"minute": 3, "text": "Wide."}]}
    (tmp_path / "m.json").write_text(json.dumps(match))
    code, states, err = matchdesk("track", tmp_path / "m.json", "--home", "Ash", "--json")
    assert (code, states[0]["home"]) == (0, "Elm")
    assert "03/04/2026" in err and "--home Ash" in err


def test_write_saves_each_match_and_cites_comments(matchdesk, tmp_path):
    code, articles, _ = matchdesk("write", HARBOUR, COAST, "--words", 200, "--out", tmp_path / "r.txt", "--json")
    assert code == 0
    assert articles[0]["headline"] in (tmp_path / "r.txt").read_text(encoding="utf-8")
    assert articles[1]["headline"] in (tmp_path / "r-2.txt").read_text(encoding="utf-8")
    assert all(isinstance(source, int) for s in articles[0]["sentences"] for source in s["sources"])
    assert " ".join(s["text"] for s in articles[0]["sentences"]) == articles[0]["text"].replace("\n", " ")


def test_write_never_overwrites_its_commentary(matchdesk, tmp_path):
    copy = tmp_path / "match.json"
    copy.write_bytes(demo_paths()[0].read_bytes())
    assert matchdesk("write", copy, "--out", copy)[0] == 1
    assert copy.read_bytes() == demo_paths()[0].read_bytes()


def test_corrections_apply_only_when_asked(matchdesk):
    match = read_file(demo_paths()[0])[0].match
    card = Event("", "red_card", "home", "Tom Haldane", match.comments[30].id)
    with Store() as store:
        store.add_match(match)
        store.save_work(match.id, Work(corrections=(corrections.add(card),)))
    for flags, expected in (((), False), (("--corrections",), True)):
        (state,) = matchdesk("track", HARBOUR, "--json", *flags)[1]
        assert any(event["player"] == "Tom Haldane" for event in state["events"]) == expected


def test_a_match_seen_before_needs_no_model(matchdesk, monkeypatch):
    first = matchdesk("write", HARBOUR, "--json")
    monkeypatch.setattr(FakeModels, "run", None)
    assert matchdesk("write", HARBOUR, "--json") == first


def test_follow_rides_out_an_outage_and_ends_on_the_last_reply(matchdesk):
    start = [("1'", "First Half begins."), ("10'", "Goal! Ada Quill scores.")]
    revised = [start[0], ("11'", "Goal! Bea Marsh scores."), ("90'", "Full-time.")]
    with Loopback() as server:
        server.script("/m", espn_summary(start), Reply(status=503), espn_summary(revised, state="post"))
        code, states, _ = matchdesk("follow", server.url("/m"), "--every", 0.02, "--linger", 0, "--json")
    assert (code, states[0]["events"][0]["player"]) == (0, "Ada Quill")
    assert [(event["player"], event["minute"]) for event in states[-1]["events"]] == [("Bea Marsh", "11")]


def test_follow_restarted_on_an_empty_feed_keeps_the_match_and_fails(matchdesk):
    with Loopback() as server:
        server.script("/m", espn_summary([("1'", "First Half begins.")], state="post"), espn_summary([], state="post"))
        first, second = (matchdesk("follow", server.url("/m"), "--every", 0.0001, "--linger", 0) for _ in range(2))
    assert (first[0], second[0]) == (0, 1) and "lost its commentary" in second[2]
    with Store() as store:
        assert len(store.match("espn:1001").comments) == 1


def test_a_later_report_replaces_no_file(matchdesk, tmp_path):
    (tmp_path / "r-2.md").write_text("Mine.")
    for _ in range(2):
        assert "r-3.md" in matchdesk("write", HARBOUR, COAST, "--out", tmp_path / "r.md")[2]
    assert (tmp_path / "r-2.md").read_text() == "Mine." and len(list(tmp_path.glob("*.md"))) == 3


def test_corrections_follow_a_file_that_has_grown_and_their_absence_is_said(matchdesk, tmp_path):
    path = tmp_path / "m.txt"
    path.write_text("Elm v Oak\n1' First Half begins.\n4' A corner comes to nothing.\n")
    assert "no corrections" in matchdesk("track", path, "--corrections")[2]
    with Store() as store:
        match = store.add_match(read_file(path)[0].match).match
        store.save_work(match.id, Work(sheets={"home": TeamSheet(("Ada Quill",))}))
    path.write_text(path.read_text() + "9' Goal! Quill scores.\n")
    _, (state,), err = matchdesk("track", path, "--corrections", "--json")
    assert (state["events"][0]["player"], err) == ("Ada Quill", "")


def test_follow_says_at_once_that_it_is_refused(matchdesk):
    with Loopback() as server:
        server.script("/m", Reply(status=403), espn_summary([], state="post"))
        code, _, err = matchdesk("follow", server.url("/m"), "--every", 0.02, "--linger", 0)
    assert code == 0 and "403" in err


@pytest.mark.parametrize(
    ("word", "lines", "shown"),
    [("Postponed", [], "Rovers v Sporting Verano (postponed)"), ("Abandoned", [("9'", "A corner.")], "(abandoned)")],
)
def test_follow_ends_on_a_match_that_is_called_off(matchdesk, word, lines, shown):
    with Loopback() as server:
        server.script("/m", called_off(espn_summary(lines), word))
        assert shown in matchdesk("follow", server.url("/m"), "--linger", 0)[1]


def test_follow_asks_a_person_about_the_guardians_permission_and_stops_a_script_without_it(matchdesk, monkeypatch):
    with Loopback() as server:
        monkeypatch.setenv("MATCHDESK_GUARDIAN_URL", server.url("/guardian"))
        monkeypatch.setenv("MATCHDESK_GUARDIAN_KEY", "invented")
        server.script(guardian_path(), guardian_reply([("a", "1 min: We are under way.")], live=False))
        for person in (True, False):
            monkeypatch.setattr(sys, "stdin", answer := io.StringIO("n\n"))
            answer.isatty = lambda person=person: person
            code, _, err = matchdesk("follow", server.url(guardian_path()), "--linger", 0)
            assert "permission" in err and (code, len(server.requests)) == (1, 0)
        assert "--guardian-permission" in err
        for flags in (["--guardian-permission"], []):  # the answer is kept
            assert matchdesk("follow", server.url(guardian_path()), "--linger", 0, *flags)[0] == 0
        assert len(server.requests) == 2


def test_follow_gives_up_on_a_wrong_address(matchdesk):
    with Loopback() as server:
        server.script("/m", Reply(status=404))
        code, _, err = matchdesk("follow", server.url("/m"), "--every", 0.02)
    assert (code, len(err.splitlines())) == (1, 1)


def test_eval_prints_the_contracts_rows(matchdesk):
    rows = matchdesk("eval", "summarizers", HARBOUR, "--json")[1]
    assert {"longest", "textrank", "pacsum", "matchdesk"} <= {row["system"] for row in rows}
    assert len({row["words"] for row in rows if row["system"] != "other_report"}) == 1
    assert all(0 < row["rouge2"] < row["rouge1"] < 100 for row in rows if row["system"] != "other_report")
    rows = matchdesk("eval", "trackers", COAST, "--json")[1]
    assert all({"system", "level", "accuracy", "positive_recall", "precision", "f1"} <= row.keys() for row in rows)
    assert "no summarizer named best" in matchdesk("eval", "summarizers", HARBOUR, "--systems", "best")[2]


def test_starting_imports_neither_torch_nor_qt():
    check = "import sys, app.cli, app.api; sys.exit('torch' in sys.modules or 'PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks these libraries")
def test_a_missing_qt_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setattr(qt_libraries, "_loads", lambda library: library != "libEGL.so.1")
    with pytest.raises(MatchdeskError, match="apt install libegl1$"):
        qt_libraries.check_qt_can_start()


def test_write_follows_a_style_file_and_the_kept_clubs(matchdesk, tmp_path):
    (tmp_path / "style.toml").write_text('score_dash = "–"', encoding="utf-8")
    home = read_file(demo_paths()[0])[0].match.home
    with Store() as store:
        store.change_clubs([], [Club("Harbour Athletic", other_names=(home,))])
    code, (article,), _ = matchdesk("write", HARBOUR, "--json", "--style", tmp_path / "style.toml")
    assert not code and "Harbour Athletic" in article["text"]
    assert re.search(r"\d–\d", article["text"]) and not re.search(r"\d-\d", article["headline"] + article["text"])
    code, _, error = matchdesk("write", HARBOUR, "--style", tmp_path / "missing.toml")
    assert code and "missing.toml" in error


def test_write_gives_a_clubs_version_and_a_round_up(matchdesk):
    [away] = matchdesk("write", HARBOUR, "--side", "away", "--weights", "3,1,1", "--quote", "Ann Lee: Fine.", "--json")[
        1
    ]
    assert away["text"].index("Verano") < away["text"].index("Aldwick")
    assert {"lead", "goal", "quote"} <= {sentence["kind"] for sentence in away["sentences"]}
    [both] = matchdesk("write", COAST, HARBOUR, "--round-up", "--json")[1]
    assert {sentence["match"] for sentence in both["sentences"]} == {0, 1}


@pytest.mark.parametrize(
    "flag", [("--weights", "1,2"), ("--weights", "nan,0,1"), ("--quote", "Fine"), ("--angle", "x")]
)
def test_write_refuses_a_flag_that_makes_no_sense(matchdesk, flag):
    code, out, err = matchdesk("write", HARBOUR, *flag)
    assert (code, out) == (1, "") and flag[0][2:] in err


def test_a_bad_file_or_a_missing_angle_does_not_stop_the_rest(matchdesk, tmp_path):
    (bad := tmp_path / "bad.json").write_text("{")
    code, (round_up,), err = matchdesk("write", HARBOUR, bad, COAST, "--round-up", "--json")
    assert code == 1 and "bad.json" in err and {sentence["match"] for sentence in round_up["sentences"]} == {0, 1}
    code, written, err = matchdesk("write", COAST, HARBOUR, "--angle", "comeback", "--json")
    assert (code, len(written)) == (1, 1) and "no angle comeback for" in err


def test_a_reworded_line_is_still_cited_with_corrections(matchdesk, tmp_path):
    play = "".join(f"{minute}' Nothing comes of attack number {minute}.\n" for minute in range(1, 12))
    text = f"Aldwick v Verano\n{play}12' Goal! Quill sweeps a low shot into the net for Aldwick from ten yards.\n"
    (path := tmp_path / "match.txt").write_text(text)
    with Store() as store:
        match = store.add_match(read_file(path)[0].match).match
        card = Event("", "yellow_card", "home", "Marsh", match.comments[0].id)
        store.save_work(match.id, Work(corrections=(corrections.add(card),)))
    path.write_text(text.replace("ten yards", "twelve yards"))
    (state,) = matchdesk("track", path, "--corrections", "--json")[1]
    assert [event["comment"] for event in state["events"]] == [0, 11]


def test_each_kind_of_piece_has_its_own_uri(matchdesk, tmp_path):
    uris = set()
    for flags in ([], ["--side", "away"], [COAST, "--round-up"]):
        matchdesk("write", HARBOUR, *flags, "--out", tmp_path / "r.json")
        uris.add(json.loads((tmp_path / "r.json").read_text(encoding="utf-8"))["uri"])
    assert len(uris) == 3


def test_follow_waits_for_espn_to_say_that_the_match_is_over(matchdesk):
    level = [("1'", "First Half begins."), ("90'", "Full-time.")]
    with Loopback() as server:
        won = espn_summary([*level, ("105'", "Goal! Ada Quill scores.")], state="post")
        server.script("/m", espn_summary(level), espn_summary(level), won)
        _, states, _ = matchdesk("follow", server.url("/m"), "--every", 0.02, "--linger", 0, "--json")
    assert [event["player"] for event in states[-1]["events"]] == ["Ada Quill"]
