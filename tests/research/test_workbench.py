"""Other people's systems beside the project's, on invented matches, keyword stand-ins and a server on this computer."""

import json
from functools import partial

import pytest

from app import newsroom
from app.api import Matchdesk, read_matches
from core.errors import MatchdeskError
from core.readers.demo import demo_paths
from core.report.briefs import Brief
from core.report.requests import RewriterRequest
from ml.research.data import exposure
from ml.research.data.records import load_data
from ml.research.length import fill
from tests.fake_models import FakeModels
from tests.loopback import Loopback
from tests.research import tiny_systems as tiny

WON, LOST = "Aldwick beat Verano 1-0.", "Verano beat Aldwick 1-0."


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(newsroom, "LocalModels", FakeModels)
    return tiny.english_corpus(tmp_path / "corpus", validating=0)


@pytest.fixture
def evaluate(folder, monkeypatch, capsys):
    run = partial(tiny.run_command, monkeypatch, capsys, "eval")
    return lambda kind, *flags: run(kind, folder, "--json", *flags)


def lines(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\r\n" for row in rows) + "\r\n", encoding="utf-8-sig", newline="")
    return path


def goal(player, **more):
    return {"events": [{"type": "goal", "team": "home", "player": player, **more}]}


def test_predicted_reports_are_the_last_row_with_intervals_and_tests(evaluate, tmp_path):
    file = lines(tmp_path / "mine.jsonl", [{"text": text} for text in (WON, WON, WON, LOST)])
    code, rows, err = evaluate("summarizers", "--predictions", file, "--per-match", tmp_path / "each.jsonl")
    assert code == 0, err
    own, theirs = rows[-2:]
    assert (own["system"], own["right_result"], theirs["right_result"], theirs["against"]) == (
        "matchdesk",
        1,
        0.75,
        "matchdesk",
    )
    assert theirs["right_result_low"] < 0.75 < theirs["right_result_high"] and 0 < theirs["rouge1_p"] <= 1
    assert (own["trained_on"], theirs["trained_on"], theirs["above_floor"]) == (0, None, False)
    each = [json.loads(line) for line in (tmp_path / "each.jsonl").read_text().splitlines()]
    assert len(each) == 4 * len(rows)
    assert [(row["match"], row["right_result"], row["text"]) for row in each[-2:]] == [("2", 1, WON), ("3", 0, LOST)]


@pytest.mark.parametrize("key", ["match", "Match", "match_id", "id"])
def test_lines_that_name_their_matches_may_come_in_any_order(evaluate, folder, tmp_path, monkeypatch, capsys, key):
    listed = tiny.run_command(monkeypatch, capsys, "data", "list", folder, "--split", "test", "--json")[1]
    assert [row["match"] for row in listed] == ["2", "3"] and "report" not in listed[0]
    file = lines(tmp_path / "mine.jsonl", [{key: n, "text": LOST if n < 2 else WON} for n in (3, 2, 1, 0)])
    published, theirs = evaluate("facts", "--split", "test", "--systems", "none", "--predictions", file)[1]
    assert (published["goals_told"], theirs["goals_told"], theirs["right_result"]) == (1, 0, 1)


def test_the_documented_key_wins_over_another_name_for_the_match(evaluate, tmp_path):
    rows = [{"game_id": n - 2, "match": n, "text": WON} for n in (3, 2)]
    file = lines(tmp_path / "mine.jsonl", rows)
    code, scored, err = evaluate("facts", "--split", "test", "--systems", "none", "--predictions", file)
    assert code == 0, err
    assert scored[-1]["right_result"] == 1


def test_a_count_of_the_lines_is_not_taken_for_the_matches_of_a_split(evaluate, tmp_path):
    file = lines(tmp_path / "mine.jsonl", [{"id": n, "text": WON} for n in (1, 2, 3, 4)])
    code, _, err = evaluate("facts", "--split", "test", "--systems", "none", "--predictions", file)
    assert code == 1 and "has 4 lines, and there are 2 matches" in err


def test_predicted_states_are_scored_by_name(evaluate, tmp_path):
    file = lines(tmp_path / "mine.jsonl", [goal("Pardoe", comment=2), goal("Marsh", comment=2)])
    rows = evaluate("trackers", "--split", "test", "--systems", "majority", "--predictions", file)[1]
    assert [(row["level"], row["precision"], row["above_floor"]) for row in rows[2:]] == [
        ("team", 1, True),
        ("player", 0.5, True),
    ]


def test_calling_a_false_event_a_second_booking_does_not_excuse_it(evaluate, tmp_path):
    false = {"type": "red_card", "team": "home", "player": "Marsh", "comment": 3, "second_yellow": True}
    state = {"events": [*goal("Pardoe", comment=2)["events"], false]}
    file = lines(tmp_path / "mine.jsonl", [state] * 2)
    rows = evaluate("trackers", "--split", "test", "--systems", "none", "--predictions", file)[1]
    assert rows and all(row["precision"] <= 0.5 for row in rows)


@pytest.mark.parametrize(
    ("kind", "rows", "message"),
    [
        ("summarizers", [{"text": WON}], "has 1 lines, and there are 4 matches"),
        ("summarizers", [{"match": n, "text": WON} for n in range(10, 14)], "no line for the match 0"),
        ("summarizers", [{"match": n, "text": WON} for n in (3, 2, 1, 0, 3)], "more than one match or line is named 3"),
        ("summarizers", [{"report": WON}] * 4, "text: Field required"),
        ("trackers", [goal("Quill", comment=11)] * 4, "no comment 11"),
        ("trackers", [goal("Quill", team="Aldwick")] * 4, "events.0.team"),
    ],
)
def test_bad_predictions_get_one_message(evaluate, tmp_path, kind, rows, message):
    code, printed, err = evaluate(kind, "--predictions", lines(tmp_path / "mine.jsonl", rows))
    assert (code, printed, len(err.splitlines())) == (1, [], 1) and message in err


def test_per_match_never_overwrites_the_predictions(evaluate, tmp_path):
    file = lines(tmp_path / "mine.jsonl", [{"text": WON}] * 4)
    assert "part of what is scored" in evaluate("facts", "--predictions", file, "--per-match", file)[2]


def test_eval_says_when_a_match_was_trained_on(evaluate, folder, monkeypatch):
    learnt = [exposure.marks(load_data(folder)[0].match)]
    monkeypatch.setattr(exposure, "shipped_marks", lambda: learnt)
    monkeypatch.setattr(exposure, "_SHARE_KEPT", 1)  # these matches share most of their lines
    _, rows, err = evaluate("trackers", "--systems", "matchdesk")
    assert rows[0]["trained_on"] == 1 and "matchdesk was trained on 1 of these 4 matches" in err


def test_an_instruction_model_writes_and_tracks_from_the_commentary_alone(evaluate):
    def answering(text):
        server.script("/v1/chat/completions", {"choices": [{"message": {"content": text}}]})

    with Loopback() as server:
        flags = ("--split", "test", "--systems", "none", "--instructed", server.url(), "--server-model", "m", "--timed")
        answering(WON)
        row = evaluate("facts", *flags)[1][-1]
        assert (row["system"], row["right_result"], row["seconds"] > 0) == ("instructed", 1, True)
        asked = json.loads(server.requests[0].body)["messages"][-1]["content"]
        assert "Pardoe heads the ball" in asked and "Full-time" in asked and "the only goal" not in asked
        event = json.dumps(goal("Pardoe", comment=2)["events"][0])
        answering(f'Here you are:\n```json\n[{event}, {{"type": "corner"}}, {{broken}}]\n```')
        assert [row["precision"] for row in evaluate("trackers", *flags)[1]] == [1, 0.5]


def test_python_functions_are_scored_and_see_no_reference(folder):
    seen = []

    def mine(match):
        seen.append(match)
        return f"{match['home']} beat {match['away']} 1-0."

    with Matchdesk() as desk:
        done = desk.evaluate("summarizers", folder, systems=["textrank"], predictions={"mine": mine}, split="test")
        assert [(row["system"], row["right_result"]) for row in done["rows"]] == [("textrank", 0), ("mine", 1)]
        assert len(done["matches"]) == 4 and "the only goal" not in json.dumps(seen)
        rows = desk.evaluate("trackers", folder, systems=(), predictions={"mine": lambda _: goal("Quill")})["rows"]
        assert [(row["level"], row["precision"]) for row in rows] == [("player", 0.25)]


def test_another_rewriter_is_held_to_the_same_checks(folder):
    def truthful(line):
        asked, _, text = line.partition(": ")
        task, _, subject = asked.partition(" ")
        return FakeModels().run([RewriterRequest(Brief(task, subject, text))])[0][0]

    rewriters = {"true": truthful, "false": lambda line: truthful(line).replace(".", " from 71 yards.")}
    with Matchdesk() as desk:
        true, false = desk.evaluate("summarizers", demo_paths()[0], systems=(), rewriters=rewriters)["matches"]
    # What the result means may still stand in the commentator's own words: one sentence of the report.
    assert true["rewritten_sentences"] > 0.05 > false["rewritten_sentences"] and "71 yards" not in false["text"]


@pytest.mark.parametrize("family", ["bart", "gpt2"])
def test_a_hugging_face_model_rewrites(tmp_path, family):
    from ml.research.rewriters import with_named
    from tests.models.tiny_bases import tiny_base, tiny_tokenizer

    tokenizer = tiny_tokenizer()
    tokenizer.chat_template = "{{ messages[-1].content }}"
    models = with_named(FakeModels(), tiny_base(tmp_path / family, family, tokenizer))
    (sentences,) = models.run([RewriterRequest(Brief("wide", "Quill", "Quill heads wide."))])
    assert all(isinstance(sentence, str) for sentence in sentences)
    assert models.versions["rewriter"] != FakeModels.versions["rewriter"]


def test_the_plan_and_the_weights_are_those_of_the_article(folder):
    (match,) = read_matches(demo_paths()[0])
    with Matchdesk() as desk:
        article, plan = (give(match, words=300, weights=(1, 0, 0)) for give in (desk.write, desk.plan))
        with pytest.raises(MatchdeskError, match="sum to 1"):
            desk.write(match, weights=(1, 1, 1))
    assert [text for point in plan["points"] for text in point["sentences"]] == [
        s["text"] for s in article["sentences"]
    ]
    ranked = [sentence["ranking"] for sentence in article["sentences"] if sentence["ranking"]]
    assert ranked and all(one["mmr"] == one["importance"] for one in ranked)


@pytest.mark.parametrize(("ending", "words"), [("nearest", 8), ("exact", 9), ("paper", 12)])
def test_the_papers_budget_is_passed_by_one_sentence(ending, words):
    assert len(" ".join(fill(["one two three four"] * 5, [0] * 5, 9, ending).values()).split()) == words
