"""Live blogs from the Guardian's Content API."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from core.clock import Minute, parse_minute
from core.errors import MatchdeskError
from core.match import Comment, Match
from core.readers.fields import with_text_fields
from core.readers.fixture import find_teams
from core.readers.notes import Notes, note
from core.readers.order import is_newest_first
from core.readers.stamps import split_stamp
from core.reference import Record

Json = dict[str, Any]

_NUMBER = r"\d{1,3}(?: ?\+ ?\d{1,2})?"
# `Goal! 77 min: …` and `GOAL! Aldwick 1-0 Verano (Quill 45+2 pen)`
_MINUTE_IN_TITLE = re.compile(
    rf"\b({_NUMBER} ?mins?\b(?: ?\+ ?\d{{1,2}})?)|[ (]({_NUMBER})['’]?(?:,? ?(?:pen|og|o\.g\.))?\)", re.I
)
_EXTRA_TIME = re.compile(r"^ET (?=\d)")


def read_guardian(reply: Json, home: str | None = None, away: str | None = None) -> Record:
    """Read a content object, or the response around one. `home` and `away` replace the names in its title."""
    response = reply.get("response", reply)
    notes: Notes = []
    content = _only_blog(response["results"], notes) if "results" in response else response.get("content", response)
    blocks = content.get("blocks", {}).get("body") or list(_blocks_of_page(content.get("fields", {}).get("body", "")))
    if "id" not in content or not (blocks or content.get("type") == "liveblog"):
        raise MatchdeskError("this Guardian reply holds no live blog. Ask for one blog, with show-blocks=body.")
    blocks = _once(blocks, notes)
    comments = [comment for block in blocks if block.get("published", True) and (comment := _comment(block)).text]
    times = [block["firstPublishedDate"] for block in blocks if block.get("firstPublishedDate")]
    if times[0] > times[-1] if len(set(times)) > 1 else is_newest_first(comments):
        comments.reverse()
    title = content.get("webTitle", "")
    home, away = find_teams(title, comments, home, away)
    competition = re.search(r": ([^:–]+) – ", title)
    match = Match(
        id=f"guardian:{content['id']}",
        home=home,
        away=away,
        comments=tuple(comments),
        date=content.get("webPublicationDate", "")[:10] or None,
        competition=competition[1] if competition else None,
    )
    return with_text_fields(Record(match, source_id=content["id"], notes=tuple(notes)))


def _only_blog(results: list[Json], notes: Notes) -> Json:
    """The live blog among the results of a search."""
    blogs = {result["id"]: result for result in results if result.get("type") == "liveblog"}
    football = {key: blog for key, blog in blogs.items() if key.startswith("football/")}
    blogs = football or blogs
    if len(blogs) > 1:
        raise MatchdeskError(
            f"this Guardian reply holds {len(blogs)} live blogs. Ask for one: {', '.join(blogs)[:300]}."
        )
    others = (str(result.get("webTitle", result["id"])) for result in results if result["id"] not in blogs)
    note(notes, "Other search results were left out", others)
    blog: Json = next(iter(blogs.values()), {})
    return blog if "blocks" in blog or "body" in blog.get("fields", {}) else {}


def _once(blocks: list[Json], notes: Notes) -> list[Json]:
    """A reply may repeat a block under its id. The latest wording counts."""
    latest: dict[str, Json] = {}
    for block in blocks:
        known = latest.setdefault(str(block["id"]), block)
        if (block.get("lastModifiedDate") or "") > (known.get("lastModifiedDate") or ""):
            latest[str(block["id"])] = block
    seen = Counter(str(block["id"]) for block in blocks)
    note(notes, "Repeated, and read once", (_comment(block).text for key, block in latest.items() if seen[key] > 1))
    return list(latest.values())


def _blocks_of_page(html: str) -> Iterator[Json]:
    """A reply asked for with `show-fields=body` has the same blocks as one piece of HTML."""
    for block in _parsed(html).select("div.block[id]"):
        title, time = block.select_one(".block-title"), block.select_one(".published-time time")
        yield {
            "id": str(block["id"]).removeprefix("block-"),
            "title": title.get_text() if title else "",
            "bodyHtml": str(block.select_one(".block-elements") or ""),
            "firstPublishedDate": time.get("datetime") if time else None,
        }


def _comment(block: Json) -> Comment:
    title_minute, title = _opening_minute(" ".join((block.get("title") or "").split()))
    body_minute, body = _opening_minute(_text(block.get("bodyHtml") or ""))
    minute = title_minute or body_minute
    if minute is None and (found := _MINUTE_IN_TITLE.search(title)):
        minute = parse_minute(found[1] or found[2])
    return Comment(str(block["id"]), minute, f"{title}\n{body}".strip())


def _opening_minute(text: str) -> tuple[Minute | None, str]:
    stamp, rest = split_stamp(_EXTRA_TIME.sub("", text))
    minute = parse_minute(stamp) if "min" in stamp.lower() else None
    if minute is None:
        return None, text
    # Extra time is often counted from its own start.
    return Minute(minute.base + 90, minute.added) if _EXTRA_TIME.match(text) and minute.base <= 30 else minute, rest


def _text(html: str) -> str:
    soup = _parsed(" ".join(html.split()))
    for embed in soup.find_all(["figure", "aside", "script", "style"]):  # captions, tweets, links to other stories
        embed.extract()
    for tag in soup.find_all(["br", "p", "li", "h2", "blockquote"]):
        tag.insert_after("\n")
    return "\n".join(" ".join(line.split()) for line in soup.get_text().splitlines() if line.strip())


def _parsed(html: str) -> Any:
    from bs4 import BeautifulSoup  # slow to import, and the window should not wait for it

    return BeautifulSoup(html, "html.parser")
