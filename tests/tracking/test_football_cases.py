"""Invented files, each of a kind that is hard to track, as the shipped models read them."""

import json
from pathlib import Path

import pytest

from app.api import read_matches
from core.desk import Desk, complete
from core.tracking.state import state_json

CASES = Path(__file__).parent / "cases"


def fits(event, kind, player, minute):
    """A surname may have more before it, and a slash gives alternatives."""
    named = not player or any(f" {event['player']}".endswith(f" {name}") for name in player.split("/"))
    return event["type"] == kind and named and (not minute or event["minute"] in minute.split("/"))


@pytest.mark.parametrize("name", sorted(path.name.split(".")[0] for path in CASES.glob("*.expected.json")))
def test_a_case_is_tracked(models, name):
    answer = CASES / f"{name}.expected.json"
    expected = json.loads(answer.read_text(encoding="utf-8"))
    (match,) = read_matches(*set(CASES.glob(f"{name}.*")) - {answer}, **expected.get("teams", {}))
    desk = complete(Desk(match), models, tracker_only=True)
    state = json.loads(json.dumps(state_json(desk.state(), desk.match)))
    state["incidents"] = sorted(incident["type"] for incident in state["incidents"])
    state["own_goals"] = sum(event["own_goal"] for event in state["events"] if event["type"] == "goal")
    wanted = {"score": expected["score"] or state["score"], **expected.get("state", {})}
    assert {key: state[key] for key in wanted} == wanted
    events = [event for event in state["events"] if event["type"] != "assist"]
    assert len(events) == len(expected["events"])
    assert [one for one in expected["events"] if not any(fits(event, *one) for event in events)] == []
