"""Finding matches: what is searchable, and the query."""

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select

from core.clubs.details import Details
from core.match import Match, TeamSheet
from core.report.article import Article
from core.store.records import LibraryEntry, Work
from core.store.schema import Document, articles, comments, matches, works
from core.text import simplify
from core.tracking.happenings import Play

_MOST_TERMS = 50  # SQLite limits the depth of an expression, and a whole report may be pasted into the box


def searchable(*texts: str | None) -> str:
    return " ".join(simplify(word) for text in texts if text for word in text.split())


def _players(*sheets: TeamSheet | None) -> list[str]:
    return [name for sheet in sheets if sheet for name in (*sheet.starters, *sheet.bench)]


def match_words(match: Match) -> str:
    aliases = (alias for _, alias in match.aliases)
    players = _players(match.home_sheet, match.away_sheet)
    return searchable(match.home, match.away, *aliases, match.date, match.competition, match.venue, *players)


def work_words(work: Work) -> str:
    made = (correction.after for correction in work.corrections if correction.after)
    pairs = ((one.shooter, one.creator) if isinstance(one, Play) else (one.player, one.player_off) for one in made)
    named = (name for pair in pairs for name in pair)
    copy = (passage.text for piece in work.pieces if piece.copy for passage in piece.copy.passages)
    details = (text for text in vars(work.details).values() if isinstance(text, str))
    return searchable(*details, *_players(*work.sheets.values()), *named, *copy)


def article_words(article: Article) -> str:
    return searchable(article.headline, article.text)


def search(connection: Connection, query: str) -> list[LibraryEntry]:
    terms = list(dict.fromkeys(searchable(query).split()))[:_MOST_TERMS]
    columns = matches.c["details", "details_search", "summary", "feed_address", "following", "updated_at"]
    changes = func.json_extract(works.c.work, "$.details", type_=Document(Details))
    edited = select(changes).where(works.c.match_id == matches.c.id).scalar_subquery().label("changes")
    newest = select(*columns, edited).where(*map(_mentions, terms)).order_by(matches.c.updated_at.desc())
    rows = sorted(connection.execute(newest), key=lambda row: sum(term not in row.details_search for term in terms))
    shown = ((row, (row.changes or Details()).applied_to(row.details)) for row in rows)
    return [
        LibraryEntry(
            id=match.id,
            home=match.home,
            away=match.away,
            date=match.date,
            competition=match.competition,
            summary=row.summary,
            feed_address=row.feed_address,
            following=row.following,
            updated_at=row.updated_at,
        )
        for row, match in shown
    ]


def _mentions(term: str) -> ColumnElement[bool]:
    """`instr` has no wildcards, so `%` and `_` stay text."""
    elsewhere = (
        exists().where(column.table.c.match_id == matches.c.id, func.instr(column, term) > 0)
        for column in (works.c.work_search, articles.c.article_search, comments.c.text_search)
    )
    return or_(func.instr(matches.c.details_search, term) > 0, *elsewhere)
