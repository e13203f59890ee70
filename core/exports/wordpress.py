"""Drafts on a WordPress site, through its REST API. Nothing here can publish."""

from dataclasses import dataclass
from html import escape

import httpx
from pydantic import TypeAdapter, ValidationError

from core.concealing import conceal
from core.errors import MatchdeskError
from core.exports.markup import html_body, html_byline
from core.exports.report import make_report, one_line
from core.match import Match
from core.network import CONNECTION_ERRORS, client_options, connection_problem, is_loopback
from core.report.article import Article
from core.tracking.state import State

TIMEOUT_SECONDS = 20.0
_LONGEST_REPLY = 5_000_000
_STATUS_WORDS = {"publish": "published", "future": "scheduled", "pending": "sent for review", "trash": "deleted"}


class NoLongerDraft(MatchdeskError):
    """The post was published or deleted on the site. Sending without its id makes a new draft."""


@dataclass(frozen=True)
class Draft:
    post_id: int
    edit_address: str


@dataclass(frozen=True)
class _Reply:
    """A post has an id and a status; an error has a code."""

    id: int = 0
    status: str = ""
    code: str = ""


_WEB_PAGE = _Reply(code="a web page")


def site_address(typed: str) -> str:
    """The one spelling of a site, under which its post ids and password are kept. Unsafe addresses are refused."""
    typed = typed.strip()
    try:
        url = httpx.URL(typed if "://" in typed else f"https://{typed}")
        usable = url.scheme in ("http", "https") and url.host and not url.userinfo and (url.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    if not usable:  # the address is not quoted, since it may hold a password
        raise MatchdeskError("A WordPress address looks like https://news.example, with no user name or password.")
    if url.scheme == "http" and not is_loopback(url.host):
        raise MatchdeskError(f"Use https for {url.host}: plain http would expose your WordPress password.")
    folder = f"{url.path}/".partition("/wp-admin/")[0].partition("/wp-json/")[0]
    return str(url.copy_with(path=folder, query=None, fragment=None)).rstrip("/")


def send_draft(
    site: str,
    user: str,
    password: str,
    article: Article,
    state: State,
    match: Match,
    post_id: int | None = None,
    facts_box: bool = False,
) -> Draft:
    """Make a draft, or update the one with `post_id`. This blocks until the site answers."""
    conceal(password)
    site = site_address(site)
    report = make_report(article, state, match, facts_box)
    post = {
        "status": "draft",
        "title": _without_shortcodes(escape(report.headline)),
        "excerpt": _without_shortcodes(escape(report.standfirst)),
        "content": _without_shortcodes(html_byline(report) + html_body(report)),
    }
    with httpx.Client(auth=(user, password), timeout=TIMEOUT_SECONDS, **client_options(httpx.URL(site))) as client:
        if post_id is not None:
            status = _ask(client, site, post_id).status
            if status != "draft":
                raise _left_alone(site, post_id, _STATUS_WORDS.get(status, f"made {one_line(status)[:40]}"))
        saved = _ask(client, site, post_id, post)
    if saved.status != "draft":
        raise MatchdeskError(f"{site} was sent a draft but did not keep post {saved.id} as one. Check it there now.")
    return Draft(saved.id, f"{site}/wp-admin/post.php?post={saved.id}&action=edit")


def _without_shortcodes(html: str) -> str:
    """WordPress would run `[gallery]`."""
    return html.replace("[", "&#91;").replace("]", "&#93;")


def _left_alone(site: str, post_id: int, what: str) -> NoLongerDraft:
    return NoLongerDraft(f"Post {post_id} has been {what} on {site} since it was sent, so it was left as it is.")


def _ask(client: httpx.Client, site: str, post_id: int | None, post: dict[str, str] | None = None) -> _Reply:
    """Write `post`, or without one read how the post stands."""
    route = "/wp/v2/posts" + ("" if post_id is None else f"/{post_id}")
    query = {} if post else {"context": "edit", "_fields": "id,status"}
    ways = ((f"{site}/wp-json{route}", query), (f"{site}/", {"rest_route": route, **query}))
    maybe_made = " A draft may have been made: look there before sending again." if post_id is None else ""
    try:
        for address, parameters in ways:
            with client.stream("POST" if post else "GET", address, params=parameters, json=post) as response:
                reply = _read(response)
            if not _missed_the_api(response, reply):
                break
    except (*CONNECTION_ERRORS, httpx.ConnectTimeout, UnicodeError) as error:
        raise MatchdeskError(f"{connection_problem(httpx.URL(site), error)} Nothing was sent.") from error
    except httpx.HTTPError as error:
        raise MatchdeskError(f"{site} did not finish answering.{maybe_made}") from error
    if response.is_success and 0 < reply.id < 2**63 and reply.status:
        return reply
    if post_id is not None and (reply.code == "rest_post_invalid_id" or response.status_code == 410):
        raise _left_alone(site, post_id, "deleted")
    if response.is_redirect:
        raise MatchdeskError(f"{site} redirects elsewhere. Enter the address that your browser ends up at.")
    if response.status_code in (401, 403):
        raise MatchdeskError(f"{site} refused the user name and application password, or that user may not post.")
    if response.is_success or response.status_code == 404:
        unsure = maybe_made if response.is_success else ""
        raise MatchdeskError(f"{site} did not answer as WordPress does. Check the address.{unsure}")
    unsure = maybe_made if response.is_server_error else ""
    raise MatchdeskError(f"{site} did not take the draft (HTTP {response.status_code}).{unsure}")


def _missed_the_api(response: httpx.Response, reply: _Reply) -> bool:
    """As `/wp-json` does on a site with plain permalinks. Nothing was made, so it is safe to send again."""
    if response.status_code in (404, 405):
        return reply == _WEB_PAGE or not reply.code
    return response.is_redirect or response.is_success and reply == _WEB_PAGE


def _read(response: httpx.Response) -> _Reply:
    """Anything but a WordPress reply or a whole web page reads as an empty one."""
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > _LONGEST_REPLY:
            return _Reply()
    try:
        return TypeAdapter(_Reply).validate_json(content.decode("utf-8-sig"))
    except (ValidationError, UnicodeDecodeError):
        return _WEB_PAGE if content.lstrip().lower().startswith((b"<!doctype html", b"<html")) else _Reply()
