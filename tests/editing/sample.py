"""An invented match, its state and a draft of it, made without a model or the writer."""

from dataclasses import replace

from core.clock import Minute
from core.copy.claims import ToldMatch
from core.copy.document import copy_of
from core.copy.pieces import Piece, review
from core.copy.retyping import with_text
from core.match import Comment, Match, TeamSheet
from core.names.linking import linker_for
from core.report.article import Article, Sentence
from core.tracking.state import Event, State

TOLD = {
    "a": (12, "Quill scores."),
    "b": (15, "Roca hits the bar."),
    "c": (60, "Roca scores."),
    "d": (88, "Marsh scores."),
}
MATCH = Match(
    "m",
    "Aldwick",
    "Verano",
    tuple(Comment(name, Minute(minute), text) for name, (minute, text) in TOLD.items()),
    TeamSheet(("Ada Quill", "Bea Marsh", "Cora Finch")),
    TeamSheet(("Inés Roca", "Luz Ibarra")),
)
QUILL = Event("1", "goal", "home", "Ada Quill", "a", Minute(12))
ROCA = Event("2", "goal", "away", "Inés Roca", "c", Minute(60))
MARSH = Event("3", "goal", "home", "Bea Marsh", "d", Minute(88))
LEAD = Sentence("lead", "Aldwick drew 1-1 with Verano.", "composed", ("a", "c"), 0, kind="lead")
OPENER = Sentence("g1", "Quill headed in Marsh's cross in the 12th minute.", "composed", ("a",), 1, kind="goal")
CHANCE = Sentence("p1", "Roca hit the bar three minutes later.", "composed", ("b",), 1, kind="chance")
LEVELLER = Sentence("g2", "Roca made it 1-1 on the hour.", "composed", ("c",), 2, kind="goal")
WINNER = Sentence("g3", "Marsh won it late on.", "composed", ("d",), 3, kind="goal")


def told_matches(*goals, phase="full_time"):
    score = tuple(sum(goal.scoring_side == side for goal in goals) for side in ("home", "away"))
    return [ToldMatch(MATCH, State(MATCH.home, MATCH.away, score, goals, phase=phase), linker_for(MATCH))]


def draft(*sentences, headline="Aldwick held 1-1 by Verano"):
    return Article(headline, sentences)


LEVEL = told_matches(QUILL, ROCA)
DRAFT = draft(LEAD, OPENER, CHANCE, LEVELLER)
COPY = copy_of(DRAFT, LEVEL)


def edited(copy=COPY, seen=LEVEL, **texts):
    for name, text in texts.items():
        copy = copy.with_passage(name, with_text(copy.find(name), text, seen))
    return copy


def reviewed(copy, latest=DRAFT, seen=LEVEL, **settings):
    piece = Piece(copy=copy)
    return review(piece, latest, replace(piece.settings, **settings), seen, ())
