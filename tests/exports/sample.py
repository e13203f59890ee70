"""An invented match."""

from core.clock import Minute
from core.match import Comment, Match, TeamSheet
from core.report.article import Article, Sentence
from core.tracking.state import Event, State

MATCH = Match(
    "file:one two",
    "Aldwick",
    "Verano",
    (Comment("a", Minute(45, 2), "Quill scores, from the spot!"),),
    TeamSheet(("Ada Quill", "Bo Marsh"), ("Cy Tarn", "Di Wold")),
    TeamSheet(("Inés Roca",)),
    venue="Quay Road",
    attendance=4210,
)
STATE = State(
    "Aldwick",
    "Verano",
    (2, 1),
    (
        Event("1", "goal", "home", "Ada Quill", "a", Minute(45, 2), penalty=True),
        Event("2", "goal", "away", "Inés Roca", None, Minute(50), own_goal=True),
        Event("3", "substitution", "home", "Cy Tarn", None, Minute(60), "Bo Marsh"),
        Event("4", "goal", "away", None, None),
        Event("5", "substitution", "home", "Di Wold", None, Minute(85), "Cy Tarn"),
        Event("6", "red_card", "away", "Inés Roca", None, Minute(88), second_yellow=True),
    ),
    aggregate=(3, 1),
    phase="full_time",
)


def article_of(headline, *paragraphs):
    return Article(headline, tuple(Sentence(str(n), text, "edited", paragraph=n) for n, text in enumerate(paragraphs)))


ARTICLE = article_of("Aldwick edge Verano", "Aldwick won 2-1.", "Inés Roca was sent off.")
