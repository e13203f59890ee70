"""All that the window shows of a match at one moment. Made on the desk's thread, and never changed afterwards."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from core.clock import Minute
from core.copy.claims import ToldMatch
from core.copy.document import HEADLINE, STANDFIRST, copy_of
from core.copy.pieces import Piece, review
from core.copy.spelling import names_of
from core.copy.suggestions import Suggestion
from core.desk import Desk
from core.match import Club, Comment, Match, Side, TeamSheet
from core.models import LARGE_STAGES
from core.reference import GoldEvent
from core.report.article import Article, ArticleSettings, Quote
from core.report.material import Material
from core.report.round_up import match_of, with_its_match, write_round_up
from core.report.style import HouseStyle
from core.selection import ScoredSentence
from core.store.records import Work
from core.tracking.official import disagreements
from core.tracking.state import State

_LIVE_BACKLOG = 5  # comments; a live match is often a few ahead of the readers


@dataclass(frozen=True)
class Share:
    """What a match gives to another's round-up."""

    material: Material
    unread: int  # comments that the readers have yet to reach
    complete: bool


@dataclass(frozen=True)
class Inputs:
    match: Match
    work: Work
    upto: int | None  # how many comments a replay has reached; None is all
    official_events: tuple[GoldEvent, ...] | None
    others: tuple[Share, ...] = ()  # the rest of a round-up, as far as they are open
    clubs: tuple[Club, ...] = ()
    style: HouseStyle = field(default_factory=HouseStyle)

    @cached_property
    def edited_match(self) -> Match:
        return self.work.applied_to(self.match, self.clubs)


@dataclass(frozen=True)
class Snapshot:
    inputs: Inputs
    match: Match  # with the editor's details, team sheets and clubs
    state: State  # where the replay is
    whole: State  # as far as the tracker has read
    told: State  # as far as the piece in view goes
    draft: Article  # the writer's latest for that piece
    article: Article  # the piece as it would be filed: the editor's copy, or else the draft
    suggestions: tuple[Suggestion, ...]
    field_doubts: dict[str, tuple[str, ...]]  # of the copy's headline and standfirst
    told_matches: tuple[ToldMatch, ...]
    share: Share
    settings: ArticleSettings  # the piece's, with the house style
    names: frozenset[str]  # for the spelling check
    sheets: dict[Side, TeamSheet]
    scores: dict[str, list[ScoredSentence]]  # by comment id
    pressure: tuple[float, ...]  # one a comment: above 0 for the home side, below for the away side
    disagreements: tuple[str, ...]
    later_disagreements: tuple[str, ...]  # about what came after a half-time piece ends
    tracked: int
    complete: bool  # no model but the large one has anything left to do

    @property
    def piece(self) -> Piece:
        return self.inputs.work.piece

    @property
    def stops_short(self) -> bool:
        """The match has gone on beyond what the piece tells."""
        return self.piece.comments_told(self.state) < len(self.state.phases)

    @property
    def doubts(self) -> dict[str, tuple[str, ...]]:
        """By the id of each sentence of the article, its headline and its standfirst."""
        fields = {part: self.field_doubts.get(part, ()) for part in (HEADLINE, STANDFIRST)}
        fields[HEADLINE] = tuple(dict.fromkeys((*fields[HEADLINE], *self.article.doubts)))
        return fields | {sentence.id: sentence.doubts for sentence in self.article.sentences}

    @property
    def comments(self) -> tuple[Comment, ...]:
        return self.match.comments[: self.inputs.upto]

    def home_for(self, words: str | Quote) -> str | None:
        """In a round-up, the match that a new note or quote goes with: its own, or else the first on the page."""
        if not self.piece.round_up:
            return None
        copy = self.piece.copy or copy_of(self.draft, self.told_matches)
        first = next((passage.match_id for passage in copy.body if passage.match_id), self.match.id)
        return match_of(words, [(told.match, told.linker) for told in self.told_matches]) or first


def score_dismissal(state: State, doubt: str) -> str:
    """What the work keeps of a dismissed doubt. It holds the score, so that the doubt returns if that changes."""
    return "{}-{} {}".format(*state.score, doubt)


def take_snapshot(desk: Desk, inputs: Inputs) -> Snapshot:
    state, dismissed = desk.state(inputs.upto), inputs.work.dismissed
    piece = inputs.work.piece
    settings, upto = replace(piece.settings, style=inputs.style), piece.comments_told(state)
    materials = [desk.material(upto), *(other.material for other in inputs.others)]
    told_matches = tuple(ToldMatch(material.match, material.state, material.linker) for material in materials)
    draft = write_round_up(materials, settings) if piece.round_up else desk.article(settings, upto)
    settled = {doubt for doubt in state.doubts if score_dismissal(state, doubt) in dismissed}
    own = {with_its_match(doubt, state): doubt for doubt in state.doubts}  # as the score's own check words them
    state = replace(state, doubts=tuple(doubt for doubt in state.doubts if doubt not in settled))

    def unsettled(raised: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(doubt for doubt in (own.get(one, one) for one in raised) if doubt not in settled)

    doubts = list(unsettled(draft.doubts))
    if missing := len(piece.round_up) - len(inputs.others):
        doubts.append(f"Closed or deleted, and so left out of this round-up: {missing} of its matches.")
    sentences = tuple(replace(sentence, doubts=unsettled(sentence.doubts)) for sentence in draft.sentences)
    whole = all(request.stage in LARGE_STAGES for request in desk.pending())
    complete = whole and all(other.complete for other in inputs.others)
    shortfall = draft.shortfall and (draft.shortfall if complete else "The report is still being written.")
    draft = replace(draft, doubts=tuple(doubts), sentences=sentences, shortfall=shortfall)
    reviewed = review(piece, draft, settings, told_matches, dismissed, _caught_up(desk, inputs, len(state.phases)))
    share = Share(desk.material(None), len(desk.match.comments) - desk.tracked, whole)
    scores: dict[str, list[ScoredSentence]] = {}
    for sentence in desk.highlights():
        scores.setdefault(sentence.comment_id, []).append(sentence)
    read = desk.tracked == len(desk.match.comments)
    differing = disagreements(state, inputs.official_events, desk.linker) if inputs.official_events and read else []
    return Snapshot(
        inputs=inputs,
        match=desk.match,
        state=state,
        whole=desk.state(),
        told=told_matches[0].state,
        draft=draft,
        article=reviewed.article,
        suggestions=reviewed.suggestions,
        field_doubts=reviewed.field_doubts,
        told_matches=told_matches,
        share=share,
        settings=settings,
        names=frozenset().union(*(names_of(one, inputs.style.club_names.values()) for one in told_matches)),
        sheets=desk.linker.sheets,
        scores=scores,
        pressure=tuple(_pressure(desk, comment, scores.get(comment.id, [])) for comment in desk.match.comments),
        disagreements=tuple(doubt for doubt in differing if doubt not in dismissed),
        later_disagreements=_after_half_time(desk, inputs, state, materials[0].state) if piece.half_time else (),
        tracked=desk.tracked,
        complete=complete,
    )


def _after_half_time(desk: Desk, inputs: Inputs, state: State, first_half: State) -> tuple[str, ...]:
    """The disagreements with the source that the rest of the match has on its own."""
    told = {event.id for event in first_half.events}
    rest = replace(state, events=tuple(event for event in state.events if event.id not in told))
    official = [gold for gold in inputs.official_events or () if gold.minute and not gold.minute < Minute(46)]
    return tuple(disagreements(rest, official, desk.linker))


def _caught_up(desk: Desk, inputs: Inputs, shown: int) -> bool:
    """Not while a reopened match is still being read, nor in a replay of what came before the copy."""
    copy, ahead = inputs.work.piece.copy, {comment.id for comment in desk.match.comments[shown:]}
    backlogs = (len(desk.match.comments) - desk.tracked, *(other.unread for other in inputs.others))
    unread = max(backlogs) > _LIVE_BACKLOG or bool(ahead) and not shown
    return not unread and not (copy and any(ahead.intersection(passage.sources) for passage in copy.passages))


def _pressure(desk: Desk, comment: Comment, scores: list[ScoredSentence]) -> float:
    """A comment's best score, credited to the side that it names first."""
    side = next((m.side for m in desk.linker.mentions(comment.text) if m.side), None) if scores else None
    return max(sentence.score for sentence in scores) * (1 if side == "home" else -1) if side else 0.0
