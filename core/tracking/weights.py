"""The fold's weights. The values here are priors: fitting moves them, and the fold runs on the fitted file."""

import json
import math
import os
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

from core.errors import MatchdeskError
from resources import ROOT

SHIPPED = ROOT / "models" / "fold" / "weights.json"
_NEVER = 0.002  # no witness is surer than this, either way
_OVERLOOKED = 0.03  # a witness misses what the other is sure of far more often than it invents something


def logit(chance: float) -> float:
    chance = min(1 - _NEVER, max(_NEVER, chance))
    return math.log(chance / (1 - chance))


def sigmoid(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def shifted(chance: float, log_odds: float) -> float:
    return sigmoid(logit(chance) + log_odds)


class Pool(NamedTuple):
    """Joins the witnesses' log odds. `act` weighs the chance of an attempt or an offence that bears the claim out,
    less that of one in which he has another part. An act is the reader's word a second time, so `bias` offsets it.
    """

    tracker: float = 0.5
    reader: float = 0.5
    act: float = 0.0
    bias: float = 0.0

    @staticmethod
    def terms(tracker: float, reader: float, act: float) -> tuple[float, ...]:
        return logit(max(tracker, _OVERLOOKED * reader)), logit(max(reader, _OVERLOOKED * tracker)), act, 1.0

    def chance(self, tracker: float, reader: float, act: float = 0.0) -> float:
        if max(tracker, reader, act) <= _NEVER:
            return 0.0
        return sigmoid(sum(a * b for a, b in zip(self, self.terms(tracker, reader, act), strict=True)))


class Pools(NamedTuple):
    goal: Pool = Pool(act=1.5, bias=-0.75)
    scorer: Pool = Pool(act=1.5, bias=-0.5)
    assist: Pool = Pool(act=1.0)
    card: Pool = Pool(act=1.5, bias=-0.5)
    change: Pool = Pool()
    incident: Pool = Pool(act=1.0)  # penalties, and goals that are ruled out
    correction: Pool = Pool(0.8, 0.2)  # a decision is taken back
    whistle: Pool = Pool()
    other: Pool = Pool()


class Costs(NamedTuple):
    """Log odds, for and against."""

    undescribed: float = -3.4  # a goal that only a scoreline shows
    further_undescribed: float = -0.4
    out_of_play: float = -4.0  # a goal told at a break
    wrong_scoreline: float = -4.6  # the most that one scoreline can weigh
    leader_first: float = -0.7  # `2-1` when the away side leads
    away_first: float = -3.0  # `1-2` when the home side leads
    other_clubs: float = 2.5  # that a scoreline between two unknown names is of another match
    # That a comment which reads as a goal tells the last one again.
    retold: float = 3.0
    retold_again: float = 0.7  # times the reader's log odds
    retold_title: float = 2.5
    retold_announced: float = -3.5  # each opens with `GOAL!`, and each tells how
    retold_other_scorer: float = -3.5
    retold_per_minute: float = -1.6
    retold_per_comment: float = -0.7
    # That a goal ruled out is the last one, when nothing says that it had been given.
    ruled_out: float = 1.5
    ruled_out_per_minute: float = -0.5
    ruled_out_other_player: float = -3.0
    # Of a scorer.
    nobody: float = -2.8
    present: float = -2.6  # he is the only player of that side in the goal's comment
    wrong_end: float = -4.4  # he reads as a scorer and it was an own goal, or the reverse
    off_pitch: float = -1.0
    recalled: float = 1.5  # he is later spoken of as having scored
    third_witness: float = 1.5
    awarded: float = 2.0  # a penalty had just been given
    spot_kick: float = 4.0  # and this goal is the next attempt
    # Of a side.
    allies: float = 0.6  # times the reader's log odds
    stated_side: float = 4.0  # the words, or a goal, show it
    acting_side: float = 0.6  # times the log odds that a team named beside him is the one acting


class Signs(NamedTuple):
    """Signs that a goal, a dismissal or the score is wrong; or the weight of each, in log odds."""

    always: float = 1.0
    unlikely: float = 0.0  # it may not have happened, or not for that side
    unclear_player: float = 0.0
    lone_witness: float = 0.0  # one reader did not see it
    disputed_player: float = 0.0
    unlisted: float = 0.0
    off_pitch: float = 0.0
    unexplained_scorer: float = 0.0  # somebody with no goal is spoken of as a scorer
    contradicted: float = 0.0  # by the last stated score; half, by the lack of a customary one
    confirmed: float = 0.0  # by a stated score
    recalled: float = 0.0
    seconded: float = 0.0  # by the third witness


class Levels(NamedTuple):
    """Chances."""

    doubt: float = 0.08  # of being wrong, above which a goal, a dismissal or the score is flagged
    outcome: float = 0.7  # above which an attempt is told
    detail: float = 0.8  # above which anything else about it is


@dataclass(frozen=True)
class Weights:
    pools: Pools = Pools()
    costs: Costs = Costs()
    event_doubt: Signs = Signs(-4.2, 0.9, 0.8, 0.3, 0.4, 0.8, 2.0, 1.5, 2.0, -0.7, -1.0, -1.5)
    score_doubt: Signs = Signs(-4.2, 0.9, 0.0, 0.4, 0.0, 0.0, 0.0, 1.5, 4.0, -2.0, 0.0, 0.0)
    levels: Levels = Levels()

    def to_json(self) -> str:
        return json.dumps({name: _named(getattr(self, name)) for name in asdict(self)}, indent=2) + "\n"


def _named(value: Any) -> Any:
    return {k: _named(v) for k, v in value._asdict().items()} if hasattr(value, "_asdict") else round(value, 3)


def read_weights(path: Path) -> Weights:
    stored, kinds = json.loads(path.read_text(encoding="utf-8")), get_type_hints(Weights)
    stored["pools"] = {name: Pool(**pool) for name, pool in stored["pools"].items()}
    return Weights(**{part.name: kinds[part.name](**stored[part.name]) for part in fields(Weights)})


def weights_in_use() -> Weights:
    """Those that were fitted to the models in `MATCHDESK_ADAPTERS`, if it has any."""
    return _weights_beside(os.environ.get("MATCHDESK_ADAPTERS"))


@cache
def _weights_beside(adapters: str | None) -> Weights:
    own = Path(adapters, "fold", SHIPPED.name) if adapters else SHIPPED
    try:
        return read_weights(own if own.is_file() else SHIPPED)
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise MatchdeskError(f"{own} cannot be read as the fold's weights. Fit them again, or remove it.") from error
