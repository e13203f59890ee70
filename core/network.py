"""How other computers are reached from a newsroom: through its proxy, and trusting its certificates."""

import os
import ssl
from functools import cache
from importlib.metadata import version
from ipaddress import ip_address
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx
import truststore
from socksio import SOCKSError

from core.errors import MatchdeskError

# ESPN refuses a bare `Name/version`, and lets an HTTP library's own name through.
USER_AGENT = f"python-httpx/{httpx.__version__} Matchdesk/{version('matchdesk')}"
CONNECTION_ERRORS = (httpx.ConnectError, httpx.ProxyError, SOCKSError)  # after which nothing has been sent


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def client_options(url: httpx.URL) -> dict[str, Any]:
    """For an httpx client that will call `url`. The first call is slow."""
    return {
        "headers": {"User-Agent": USER_AGENT},
        "verify": _trust(os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")),
        "proxy": _proxy(url),
        "trust_env": False,
    }


def connection_problem(url: httpx.URL, error: BaseException) -> str:
    host = url.netloc.decode()
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        return (
            f"The certificate of {host} is not trusted ({getattr(cause, 'verify_message', cause)}). If your company "
            "issues its own, add it to this computer's certificates, or set SSL_CERT_FILE to its file."
        )
    if proxy := _proxy(url):
        return f"Could not connect to {host} through the proxy {proxy.url.netloc.decode()}. Check its settings."
    return f"Could not connect to {host}."


@cache
def _trust(named_certificates: str | None) -> ssl.SSLContext:
    try:
        return httpx.create_ssl_context() if named_certificates else truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    except OSError as error:
        raise MatchdeskError(f"SSL_CERT_FILE names {named_certificates}, which holds no certificates.") from error


def _proxy(url: httpx.URL) -> httpx.Proxy | None:
    """httpx would refuse every request over one unusable variable, and knows no `socks://`, which GNOME sets."""
    if is_loopback(url.host):  # a proxy could not reach it, and could read a password sent over plain http
        return None
    proxies = getproxies()
    if not (address := proxies.get(url.scheme) or proxies.get("all")) or proxy_bypass(url.netloc.decode()):
        return None
    try:
        return httpx.Proxy(address.replace("socks://", "socks5://", 1) if "://" in address else f"http://{address}")
    except (ValueError, httpx.InvalidURL):  # the address is not quoted, since it may hold a password
        raise MatchdeskError("The proxy's address must start with http://, https:// or socks5://.") from None
