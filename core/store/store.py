"""Everything that is kept, behind one synchronous class. Each method is one transaction."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from sqlalchemy import Connection, delete, select, update
from sqlalchemy.dialects.sqlite import insert

from core.concealing import public_address
from core.copy.pieces import FIRST_PIECE
from core.errors import MatchdeskError
from core.match import Club, Match
from core.models import Request, Stage
from core.ratings import Rating
from core.reference import GoldEvent
from core.report.article import Article
from core.store import clubs, commentary, library, ratings, undo
from core.store.database import Database, database_path, put
from core.store.merging import Entries, merged, merged_entries
from core.store.records import EarlierCommentary, LibraryEntry, Steps, StoredMatch, Version, Work
from core.store.schema import articles, matches, model_outputs, settings, versions, wordpress_posts, works

_KEYS_A_QUERY = 500


class Store:
    """Use one from one thread at a time. Other programs may have the same file open."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path or database_path())
        self._seen_stamps: dict[str, str | None] = {}  # of each match's work, when it was last loaded or saved here
        self.path = self._database.path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def check(self) -> None:
        """Read every table, and raise if one is damaged. Opening checks only the small ones."""
        self._database.check()

    def add_match(
        self, match: Match, official_events: tuple[GoldEvent, ...] | None = None, report: str | None = None
    ) -> StoredMatch:
        """For opening a file. A match that is already here comes back as it was left, typed comments included."""
        self._seen_stamps.pop(match.id, None)  # if this fails, the caller has none of the stored work
        if stored := self.find(match.id):  # reading waits for no other program's lock
            return stored
        with self._database.writing() as connection:
            if not connection.scalar(select(matches.c.id).where(matches.c.id == match.id)):
                commentary.write(connection, match, None)
                self._touch(connection, match.id, official_events=official_events, report=report)
        return self.load(match.id)

    def save_match(
        self, match: Match, official_events: tuple[GoldEvent, ...] | None = None, base: Match | None = None
    ) -> Match:
        """Add a match, or replace its details and commentary. The editor's work stays; so do events, if None.

        `base` is the match that this one was made from by hand. What another program has changed since is then kept,
        and is in the match returned. Whatever is replaced goes to `earlier_commentary`.
        """
        with self._database.writing() as connection:
            stored = commentary.read(connection, match.id)
            match = merged(base, match, stored) if base and stored else match
            commentary.write(connection, match, stored)
            if official_events is not None:
                self._touch(connection, match.id, official_events=official_events)
        return match

    def earlier_commentary(self, match_id: str) -> list[EarlierCommentary]:
        """The match as it stood before each write that changed, moved or removed something. Newest first."""
        with self._database.reading() as connection:
            return commentary.earlier(connection, match_id)

    def match(self, match_id: str) -> Match | None:
        """Without its work, so that looking does not count as having seen another program's."""
        with self._database.reading() as connection:
            return commentary.read(connection, match_id)

    def recognise(self, match: Match) -> Match | None:
        """The stored match that a file holds, even if lines have since been added to the file or a few changed."""
        with self._database.reading() as connection:
            return commentary.recognise(connection, match)

    def load(self, match_id: str) -> StoredMatch:
        if stored := self.find(match_id):
            return stored
        raise self._missing(match_id)

    def find(self, match_id: str) -> StoredMatch | None:
        query = select(matches, *works.c["work", "stamp"], *articles.c["article", "piece_id"]).outerjoin_from(
            matches, works
        )
        with self._database.reading() as connection:
            row = connection.execute(query.outerjoin(articles).where(matches.c.id == match_id)).first()
            match, steps = commentary.read(connection, match_id), undo.read(connection, match_id)
        if row is None or match is None:
            return None
        self._seen_stamps[match_id] = row.stamp
        return StoredMatch(
            match, row.work or Work(), row.article, row.official_events, row.feed_address, row.following, row.summary,
            row.report, row.piece_id or FIRST_PIECE, steps,
        )  # fmt: skip

    def search(self, query: str = "") -> list[LibraryEntry]:
        """Matches that hold every word. Hits in teams, date or team sheets come first, then the last changed."""
        with self._database.reading() as connection:
            return library.search(connection, query)

    def delete_match(self, match_id: str) -> None:
        """Its earlier commentary, work, article, versions and post ids go with it."""
        with self._database.writing() as connection:
            connection.execute(delete(matches).where(matches.c.id == match_id))

    def set_feed(self, match_id: str, address: str | None, following: bool) -> None:
        """A key or password in the address is left out."""
        with self._database.writing() as connection:
            self._touch(connection, match_id, feed_address=address and public_address(address), following=following)

    def set_summary(self, match_id: str, summary: str) -> None:
        with self._database.writing() as connection:
            self._touch(connection, match_id, summary=summary)

    def set_report(self, match_id: str, report: str) -> None:
        with self._database.writing() as connection:
            self._touch(connection, match_id, report=report)

    def save_work(self, match_id: str, work: Work, steps: Steps | None = None) -> None:
        """Refused if it would replace work that this store has not loaded."""
        stamp = uuid4().hex
        with self._database.writing() as connection:
            self._touch(connection, match_id)
            stored_stamp = connection.scalar(select(works.c.stamp).where(works.c.match_id == match_id))
            if stored_stamp not in (None, self._seen_stamps.get(match_id)):
                raise MatchdeskError(
                    f"Another copy of Matchdesk has changed this match in {self.path}, so your change was not saved "
                    "over it. Save yours as a named version, then open the match again."
                )
            row = {"match_id": match_id, "work": work, "work_search": library.work_words(work), "stamp": stamp}
            put(connection, works, row)
            undo.write(connection, match_id, steps or Steps())
        self._seen_stamps[match_id] = stamp

    def save_article(self, match_id: str, article: Article, piece_id: str = FIRST_PIECE) -> None:
        row = {"match_id": match_id, "article": article, "article_search": library.article_words(article)}
        with self._database.writing() as connection:
            self._touch(connection, match_id)
            put(connection, articles, row | {"piece_id": piece_id})

    def save_version(self, match_id: str, name: str, work: Work, article: Article) -> Version:
        """Always a new version, even under a name that is taken."""
        row: dict[str, Any] = {"name": name, "saved_at": datetime.now(UTC), "work": work, "article": article}
        with self._database.writing() as connection:
            self._touch(connection, match_id)
            return Version(connection.execute(insert(versions), {"match_id": match_id, **row}).lastrowid, **row)

    def versions(self, match_id: str) -> list[Version]:
        """Newest first."""
        query = select(versions).where(versions.c.match_id == match_id).order_by(versions.c.id.desc())
        with self._database.reading() as connection:
            return [Version(r.id, r.name, r.saved_at, r.work, r.article) for r in connection.execute(query)]

    def delete_version(self, version_id: int) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(versions).where(versions.c.id == version_id))

    def wordpress_post(self, match_id: str, site: str, piece_id: str = FIRST_PIECE) -> int | None:
        query = select(wordpress_posts.c.post_id).filter_by(match_id=match_id, site=site, piece_id=piece_id)
        with self._database.reading() as connection:
            return connection.scalar(query)

    def set_wordpress_post(self, match_id: str, site: str, post_id: int, piece_id: str = FIRST_PIECE) -> None:
        """`site` is as `site_address` spells it, and so holds no credential."""
        row = {"match_id": match_id, "piece_id": piece_id, "site": site, "post_id": post_id}
        with self._database.writing() as connection:
            self._touch(connection, match_id)
            put(connection, wordpress_posts, row)

    def save_rating(self, rating: Rating) -> None:
        """It replaces the same rater's earlier rating of the same article."""
        with self._database.writing() as connection:
            ratings.save(connection, rating)

    def ratings(self) -> list[Rating]:
        """Oldest first."""
        with self._database.reading() as connection:
            return ratings.load(connection)

    def clubs(self) -> tuple[Club, ...]:
        """By name."""
        with self._database.reading() as connection:
            return clubs.load(connection)

    def change_clubs(self, removed: Sequence[Club], saved: Sequence[Club]) -> None:
        """`removed` has the old form of each changed club. Refused if another program has since changed one."""
        with self._database.writing() as connection:
            clubs.change(connection, removed, saved)

    def setting(self, key: str, default: Any = None) -> Any:
        with self._database.reading() as connection:
            value = connection.scalar(select(settings.c.value).where(settings.c.key == key))
        return default if value is None else value

    def set_setting(self, key: str, value: Any) -> None:
        """Any JSON value. None brings back the default."""
        with self._database.writing() as connection:
            put(connection, settings, {"key": key, "value": value})

    def change_entries(self, key: str, before: Entries, after: Entries) -> None:
        """Add to and remove from a setting that is a list or a mapping. Another program's entries stay."""
        with self._database.writing() as connection:
            stored = connection.scalar(select(settings.c.value).where(settings.c.key == key))
            value = after if stored is None else merged_entries(before, after, stored)
            put(connection, settings, {"key": key, "value": value})

    def cached_outputs(self, requests: Sequence[Request], versions: Mapping[Stage, str]) -> dict[Request, object]:
        wanted = {_output_key(request, versions): request for request in requests}
        keys = list(wanted)
        found: dict[Request, object] = {}
        with self._database.reading() as connection:
            for start in range(0, len(keys), _KEYS_A_QUERY):
                batch = select(model_outputs).where(model_outputs.c.key.in_(keys[start : start + _KEYS_A_QUERY]))
                found.update((wanted[row.key], row.output) for row in connection.execute(batch))
        return found

    def cache_outputs(self, outputs: Mapping[Request, object], versions: Mapping[Stage, str]) -> None:
        rows = [{"key": _output_key(request, versions), "output": output} for request, output in outputs.items()]
        with self._database.writing() as connection:
            put(connection, model_outputs, *rows)

    def _touch(self, connection: Connection, match_id: str, **values: Any) -> None:
        change = update(matches).where(matches.c.id == match_id).values(updated_at=datetime.now(UTC), **values)
        if not connection.execute(change).rowcount:
            raise self._missing(match_id)

    def _missing(self, match_id: str) -> MatchdeskError:
        return MatchdeskError(f"The match {match_id} is not in {self.path}. It may have been deleted.")


def _output_key(request: Request, model_versions: Mapping[Stage, str]) -> str:
    asked = [request.stage, model_versions[request.stage], request.serialised]
    return hashlib.sha256(json.dumps(asked).encode()).hexdigest()
