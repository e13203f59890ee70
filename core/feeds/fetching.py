"""One bounded HTTP request for JSON. Every failure becomes a FeedError that holds no secret."""

import asyncio
import json
import logging
import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from core.concealing import KEY_PARAMETER, public_address
from core.errors import MatchdeskError
from core.feeds.feed import FeedError
from core.limits import MAX_FEED_REPLY_BYTES
from core.network import CONNECTION_ERRORS, client_options, connection_problem

TIMEOUT_SECONDS = 20.0  # for the whole reply, so a server that drips bytes cannot hold a feed up
MAX_REDIRECTS = 5
LONGEST_RETRY_AFTER = 3600.0


def _for_another_host(target: httpx.URL, url: httpx.URL) -> httpx.URL:
    """A redirect's address without the credentials of `url`. What the server added, such as a signature, stays."""
    public = httpx.URL(public_address(str(url))).params
    for name, value in url.params.multi_items():
        if public.get(name) != value and value in target.params.get_list(name):
            target = target.copy_remove_param(name)
    return target.copy_with(username="", password="")


def _hide_secrets(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(public_address(str(arg)) if isinstance(arg, httpx.URL) else arg for arg in record.args)
    return True


# httpx logs the address of every request, and the Guardian takes its key in the address.
logging.getLogger("httpx").addFilter(_hide_secrets)


async def fetch_json(url: httpx.URL) -> Any:
    host = url.netloc.decode()
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            body = await _download(url, host)
    except (TimeoutError, httpx.TimeoutException):
        raise FeedError(f"{host} did not answer in time.") from None
    except CONNECTION_ERRORS as error:
        raise FeedError(connection_problem(url, error), suspect_address=True) from None
    except httpx.HTTPError:
        raise FeedError(f"The reply from {host} was cut short.") from None
    except (httpx.InvalidURL, UnicodeError):
        raise FeedError(f"{host} does not lead to a valid address.", suspect_address=True) from None
    if not body.strip():
        raise FeedError(f"{host} sent an empty reply.")
    try:
        return await asyncio.to_thread(json.loads, body)
    except (ValueError, RecursionError):
        if body.lstrip().startswith(b"{"):
            raise FeedError(f"The reply from {host} was cut short.") from None
        raise FeedError(f"{public_address(str(url))} did not reply with match data.", suspect_address=True) from None


async def _download(url: httpx.URL, host: str) -> bytes:
    # A client for each request: no connection outlives a laptop's sleep, and callers have nothing to close.
    try:
        options = await asyncio.to_thread(client_options, url)
    except MatchdeskError as error:
        raise FeedError(str(error), suspect_address=True) from None
    async with httpx.AsyncClient(timeout=None, **options) as client:
        target = url
        for _ in range(MAX_REDIRECTS + 1):
            async with client.stream("GET", target, headers={"Accept": "application/json"}) as response:
                if response.next_request is None:
                    _check_status(response, url, host)
                    return await _read_body(response, host)
                target = response.next_request.url
            if target.netloc != url.netloc or target.scheme not in (url.scheme, "https"):
                target = _for_another_host(target, url)
    raise FeedError(f"{host} keeps redirecting.", suspect_address=True)


async def _read_body(response: httpx.Response, host: str) -> bytes:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MAX_FEED_REPLY_BYTES:
            raise FeedError(f"The reply from {host} is too large to be a match.", suspect_address=True)
    return bytes(body)


def _check_status(response: httpx.Response, url: httpx.URL, host: str) -> None:
    if response.is_success:
        return
    code = response.status_code
    if code == 401:
        problem = f"{host} needs a valid key"
    elif code == 403:
        problem = f"{host} refused the request" + (" or the key" if KEY_PARAMETER in url.params else "")
    elif code == 429:
        problem = f"{host} asked for fewer requests"
    elif code == 408 or response.is_server_error:
        problem = f"{host} is having trouble"
    else:
        raise FeedError(f"Nothing was found at {public_address(str(url))} (HTTP {code}).", suspect_address=True)
    raise FeedError(f"{problem} (HTTP {code}).", suspect_address=code == 401, retry_after=_retry_after(response))


def _retry_after(response: httpx.Response) -> float:
    stated = response.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", stated):
        seconds = float(stated)
    else:
        # Measured on the server's clock where it gives one, since this computer's may be wrong.
        now = _http_date(response.headers.get("Date", "")) or datetime.now(UTC)
        seconds = ((_http_date(stated) or now) - now).total_seconds()
    return min(max(seconds, 0.0), LONGEST_RETRY_AFTER)


def _http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
