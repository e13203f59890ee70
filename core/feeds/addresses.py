"""From what the user typed to a feed."""

import os
import re
from pathlib import Path
from urllib.parse import quote

import httpx

from core.concealing import KEY_PARAMETER
from core.errors import MatchdeskError
from core.feeds.feed import Feed
from core.feeds.quota import Quota
from core.feeds.services import ESPN_API, GUARDIAN_API, espn_base, guardian_base
from core.feeds.textfile import FileFeed
from core.feeds.web import WebFeed

_ESPN_SITE = re.compile(r"([\w-]+\.)*espn\.(com|co\.[a-z]{2}|com\.[a-z]{2}|[a-z]{2})")
_GUARDIAN_SITE = re.compile(r"([\w-]+\.)*(theguardian\.com|guardian\.co\.uk|guardianapis\.com)")
_GAME_ID = re.compile(r"gameId[/=](\d+)", re.I)
_CREDENTIAL = re.compile(r"[?&][\w.-]+=|^[^/\\]+:[^\\]+@")  # a web address that lacks its scheme must not be quoted
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.I)


def is_web_address(address: str) -> bool:
    """Browsers hide `https://`, so the two services' addresses count without it."""
    host, slash, _ = address.strip().lower().partition("/")
    return bool(
        _SCHEME.match(address.strip()) or slash and (_ESPN_SITE.fullmatch(host) or _GUARDIAN_SITE.fullmatch(host))
    )


def open_feed(
    address: str,
    *,
    guardian_key: str | None = None,
    quota: Quota | None = None,
    teams: tuple[str, str] | None = None,
) -> Feed:
    """Nothing is fetched yet. The Guardian needs `guardian_key` and `quota`; a text file needs `teams`, home first.

    `teams` also replaces the names in a live blog's title. A feed ignores what it has no use for.
    """
    address = address.strip()
    if not is_web_address(address):
        return _file_feed(address, teams)
    url = _parse(address)
    if _ESPN_SITE.fullmatch(url.host):
        return WebFeed(_espn_summary(url))
    if (blog := _guardian_blog(url)) is not None:
        return _guardian_feed(blog, url.params.get(KEY_PARAMETER) or guardian_key, quota, teams)
    return WebFeed(url, teams=teams)


def is_guardian(address: str) -> bool:
    return is_web_address(address) and _guardian_blog(_parse(address.strip())) is not None


def _guardian_blog(url: httpx.URL) -> str | None:
    if _GUARDIAN_SITE.fullmatch(url.host):
        return url.path
    stand_in = _parse(guardian_base() + "/")
    same_server = (url.scheme, url.netloc) == (stand_in.scheme, stand_in.netloc)
    if same_server and url.path.startswith(stand_in.path) and not url.path.endswith("/summary"):
        return url.path.removeprefix(stand_in.path)
    return None


def _parse(address: str) -> httpx.URL:
    # These messages leave the address out: it may hold a key.
    try:
        url = httpx.URL(address if _SCHEME.match(address) else f"https://{address}")
        valid = bool(url.host) and 0 <= (url.port or 0) < 65536
    except (httpx.InvalidURL, UnicodeError):
        valid = False
    if not valid:
        raise MatchdeskError("That is not a valid web address.")
    if url.scheme not in ("http", "https"):
        raise MatchdeskError("A feed's address must start with http:// or https://, or be the path of a text file.")
    return url


def _file_feed(address: str, teams: tuple[str, str] | None) -> Feed:
    if not address or "\0" in address or _CREDENTIAL.search(address) and not os.path.exists(address):
        raise MatchdeskError("Give a web address that starts with http:// or https://, or the path of a text file.")
    if not teams or not all(name.strip() for name in teams):
        raise MatchdeskError(f"{address} is not a web address. To follow it as a text file, name both teams.")
    return FileFeed(Path(address).expanduser().absolute(), teams[0].strip(), teams[1].strip())


def _espn_summary(url: httpx.URL) -> httpx.URL:
    if game := _GAME_ID.search(str(url)):
        # A match page does not name its league; the API takes "all" in its place.
        return _parse(f"{espn_base()}/all/summary?event={game[1]}")
    if url.path.endswith("/summary") and url.params.get("event"):
        return _parse(str(url).replace(ESPN_API, espn_base(), 1))
    raise MatchdeskError("That ESPN address names no match. Use the address of the match's own page.")


def _guardian_feed(blog: str, key: str | None, quota: Quota | None, teams: tuple[str, str] | None) -> Feed:
    if not (blog := blog.strip("/")):
        raise MatchdeskError("That Guardian address names no live blog. Use the address of the blog's own page.")
    if not (key := (key or "").strip()):
        raise MatchdeskError("Following a Guardian live blog needs your own Guardian API key.")
    base = _parse(guardian_base())
    metered = base.host == httpx.URL(GUARDIAN_API).host
    if metered and quota is None:
        raise ValueError("The Guardian's API is only called under a quota")
    url = base.copy_with(
        path=f"{base.path.rstrip('/')}/{quote(blog)}",
        params={"show-blocks": "body", "show-fields": "liveBloggingNow", KEY_PARAMETER: key},
    )
    return WebFeed(url, quota if metered else None, teams)
