"""An invented match with every field in use. The release fixture holds exactly this, so leave the values alone."""

from collections import namedtuple
from datetime import UTC, datetime

from core.clock import Minute
from core.copy.document import Copy, Offered, Passage
from core.copy.pieces import Piece
from core.match import Comment, Match, TeamSheet
from core.ratings import Rating, Sample
from core.reference import GoldEvent
from core.report.article import Article, ArticleSettings, Sentence
from core.store.records import StoredMatch, Work
from core.tracking.corrections import Correction
from core.tracking.state import Event

Filed = namedtuple("Filed", "stage serialised")  # all that the store reads of a request
MATCH = Match(
    id="espn:1",
    home="Aldwick Rovers",
    away="Sporting Verano",
    comments=(
        Comment("c", None, "A 100% record is at stake for O'Dell's side."),
        Comment("a", Minute(45, 2), "Quill heads in at the far post!"),
        Comment("b", Minute(70), "Søndergård is booked. 黄牌"),
    ),
    home_sheet=TeamSheet(("Ada Quill",), ("Bo Marsh",)),
    away_sheet=TeamSheet(("Inés Roca",)),
    date="2026-03-14",
    competition="Harbour Cup",
    venue="Quay Road",
    attendance=4210,
    first_leg=(0, 1),
    aliases=(("away", "Los Soles"),),
)
OFFICIAL = (GoldEvent("goal", "home", "Ada Quill", minute=Minute(45, 2), comment_id="a"),)
SHOWN = Event("e1", "goal", "home", "Bo Marsh", "a", Minute(45, 2), confidence=0.4, doubts=("Who?",), related=("b",))
ADDED = Event("editor:1", "substitution", "away", "Teo Varga", None, Minute(80), "Inés Roca", phase="second_half")
LEAD = Sentence("lead", "Rovers won 1-0.", "composed", ("a",), alternatives=("1-0.",), ranking={"importance": 0.5})
OWN = Sentence("own:1", "The drizzle never let up.", "edited", paragraph=1)
ARTICLE = Article("Header settles it", (LEAD, OWN), ("Header settles it",), ("Check",))
COPY = Copy(
    (
        Passage("headline", "Header settles it", -2, "lead", drafted="Header settles it"),
        Passage("standfirst", "", -1, "lead"),
        Passage("lead", LEAD.text, 0, "lead", ("a",), LEAD.text),
        Passage("own:1", OWN.text, 1, own=True),
    ),
    (Offered("lead", LEAD.text, "lead", ("a",)), Offered("x", "")),
)
WORK = Work(
    corrections=(Correction(SHOWN, None), Correction(None, ADDED)),
    sheets={"away": TeamSheet(("Inés Roca", "Luz Ibarra"))},
    pieces=(Piece(settings=ArticleSettings(300, 0.5, 0.25, 0.25, 350.0, 0.1, must_tell=("b",)), copy=COPY),),
    dismissed=("1-0 Check",),
)
FEED = "http://127.0.0.1/summary?event=1"
SITE = "https://news.example"
REPORT = "Quill's header won it for Aldwick."
STORED = StoredMatch(MATCH, WORK, ARTICLE, OFFICIAL, FEED, True, "1-0", REPORT)
RATED = Sample(MATCH.id, "Aldwick Rovers v Sporting Verano", "longest", "Quill heads in at the far post!")
RATING = Rating(RATED, "invented rater", (1, 3, 2, 1), datetime(2026, 3, 15, 9, 30, tzinfo=UTC))
OUTPUTS = {Filed("rewriter", "Quill heads in"): ["Quill headed in."]}
MODELS = {"rewriter": "1", "selector": "1"}


def fill(store):
    store.save_match(MATCH, OFFICIAL)
    store.set_feed(MATCH.id, FEED, following=True)
    store.set_summary(MATCH.id, "1-0")
    store.set_report(MATCH.id, REPORT)
    store.save_rating(RATING)
    store.save_work(MATCH.id, WORK)
    store.save_article(MATCH.id, ARTICLE)
    store.save_version(MATCH.id, "Half-time", WORK, ARTICLE)
    store.set_wordpress_post(MATCH.id, SITE, 17)
    store.set_setting("open_matches", [MATCH.id])
    store.cache_outputs(OUTPUTS, MODELS)


def assert_whole(store):
    store.check()
    assert store.load(MATCH.id) == STORED
    assert [(v.name, v.work, v.article) for v in store.versions(MATCH.id)] == [("Half-time", WORK, ARTICLE)]
    assert store.ratings() == [RATING]
    assert store.wordpress_post(MATCH.id, SITE) == 17
    assert store.setting("open_matches") == [MATCH.id]
    assert store.cached_outputs(list(OUTPUTS), MODELS) == OUTPUTS
    assert [entry.id for entry in store.search("ines drizzle sondergard ibarra")] == [MATCH.id]
