"""All that the window shows of a match at one moment. Made on the desk's thread, and never changed afterwards."""

from dataclasses import dataclass, replace

from core.desk import Desk
from core.match import Comment, Match, Side, TeamSheet
from core.names.sheets import team_sheets
from core.reference import GoldEvent
from core.report.article import Article
from core.selection import ScoredSentence
from core.store.records import Work
from core.tracking.official import disagreements
from core.tracking.state import State


@dataclass(frozen=True)
class Inputs:
    match: Match
    work: Work
    upto: int | None  # how many comments a replay has reached; None is all
    official_events: tuple[GoldEvent, ...] | None

    @property
    def edited_match(self) -> Match:
        match, sheets = self.match, self.work.sheets
        home, away = sheets.get("home", match.home_sheet), sheets.get("away", match.away_sheet)
        return replace(match, home_sheet=home, away_sheet=away)


@dataclass(frozen=True)
class Snapshot:
    inputs: Inputs
    match: Match  # with the editor's team sheets
    state: State  # where the replay is
    whole: State  # as far as the tracker has read
    article: Article
    sheets: dict[Side, TeamSheet]
    scores: dict[str, list[ScoredSentence]]  # by comment id
    pressure: tuple[float, ...]  # one a comment: above 0 for the home side, below for the away side
    disagreements: tuple[str, ...]
    tracked: int
    complete: bool  # no model has anything left to do

    @property
    def comments(self) -> tuple[Comment, ...]:
        return self.match.comments[: self.inputs.upto]


def score_dismissal(state: State, doubt: str) -> str:
    """What the work keeps of a dismissed doubt. It holds the score, so that the doubt returns if that changes."""
    return "{}-{} {}".format(*state.score, doubt)


def take_snapshot(desk: Desk, inputs: Inputs) -> Snapshot:
    state, dismissed = desk.state(inputs.upto), inputs.work.dismissed
    article = desk.article(inputs.work.settings, inputs.upto)
    settled = {doubt for doubt in state.doubts if score_dismissal(state, doubt) in dismissed}
    state = replace(state, doubts=tuple(doubt for doubt in state.doubts if doubt not in settled))
    article = replace(article, doubts=tuple(doubt for doubt in article.doubts if doubt not in settled))
    scores: dict[str, list[ScoredSentence]] = {}
    for sentence in desk.highlights():
        scores.setdefault(sentence.comment_id, []).append(sentence)
    read = desk.tracked == len(desk.match.comments)
    differing = disagreements(state, inputs.official_events) if inputs.official_events and read else []
    return Snapshot(
        inputs=inputs,
        match=desk.match,
        state=state,
        whole=desk.state(),
        article=article,
        sheets=team_sheets(desk.match),
        scores=scores,
        pressure=tuple(_pressure(desk, comment, scores.get(comment.id, [])) for comment in desk.match.comments),
        disagreements=tuple(doubt for doubt in differing if doubt not in dismissed),
        tracked=desk.tracked,
        complete=not desk.pending(),
    )


def _pressure(desk: Desk, comment: Comment, scores: list[ScoredSentence]) -> float:
    """A comment's best score, credited to the side that it names first."""
    side = next((m.side for m in desk.linker.mentions(comment.text) if m.side), None) if scores else None
    return max(sentence.score for sentence in scores) * (1 if side == "home" else -1) if side else 0.0
