"""Takes keys and passwords out of addresses, and out of text that is about to be logged."""

import os
import re
from urllib.parse import quote, quote_plus, unquote_plus

HIDDEN = "[hidden]"
_SHORTEST = 4  # hiding every "a" would spell the secret out
_SECRET_VARIABLE = re.compile(r"_(?:KEY|PASSWORD|TOKEN)$")
_SECRET_PLACES = (
    re.compile(r"(://)[^\s/]+(?=@)"),  # an address's user and password
    re.compile(r"(?<=\S)(\?)(?=[\w.%-]+=)\S+"),  # its whole query, whatever the key is called there
    re.compile(r"""((?:api[-_]?key|password|token)(?:=|['"]: ?)b?)(?:'[^']*'|"[^"]*"|[^\s&]+)""", re.I),
    re.compile(r"\b((?:Basic|Bearer) )[\w+/=.-]{8,}"),
)

_WEB_ADDRESS = re.compile(r"(https?://)([^/?#]*@)?([^/?#]*)([^?#]*)\??([^#]*)", re.I)
# A server may call its key anything, so it is the harmless parameters that are listed.
_HARMLESS_PARAMETER = re.compile(
    r"(event|game|match|fixture)([-_]?id)?|id|league|season|dates?|lang|region|format|page|show-(blocks|fields)", re.I
)
_KEY_IN_PATH = re.compile(
    r"(?<==)[^/]+|[^/]*(?:(?=[a-z]*\d)[a-z\d]{20}|[a-f\d]{4}-[a-f\d]{12})[^/]*"
    r"|^(?-i:(?=(?:.*?[a-zA-Z\d][A-Z]){2})(?=.*[a-z])(?=.*\d))[\w-]{20,}$",  # digits, and capitals within its words
    re.I,
)
KEY_PARAMETER = "api-key"  # the Guardian's, which has a place of its own in the keyring

_known: set[str] = set()


def public_address(address: str) -> str:
    """Fit to show and to store: whatever may be a credential is left out or HIDDEN. A file's path is unchanged."""
    if not (parts := _WEB_ADDRESS.match(address)):
        return address
    scheme, login, host, path, query = parts.groups()
    pairs = (pair for pair in query.split("&") if pair and unquote_plus(pair.partition("=")[0]) != KEY_PARAMETER)
    query = "&".join(map(_public_parameter, pairs))
    path = "/".join(_KEY_IN_PATH.sub(HIDDEN, segment) if len(segment) < 200 else HIDDEN for segment in path.split("/"))
    return scheme + f"{HIDDEN}@" * bool(login) + host + path + (query and f"?{query}")


def _public_parameter(pair: str) -> str:
    name, _, value = pair.partition("=")
    if _HARMLESS_PARAMETER.fullmatch(name) and re.fullmatch(r"[\w.,-]*", value):
        return pair
    return f"{name}={HIDDEN}" if value.strip("=") else HIDDEN


def conceal(secret: str | None) -> None:
    """From now on, hide this value wherever it occurs."""
    _known.add(secret or "")


def concealed(text: str) -> str:
    in_environment = (value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name))
    secrets = {secret.strip() for secret in (*_known, *in_environment)}
    spellings = {spelling for secret in secrets if len(secret) >= _SHORTEST for spelling in _spellings(secret)}
    for spelling in sorted(spellings, key=len, reverse=True):
        text = text.replace(spelling, HIDDEN)
    for place in _SECRET_PLACES:
        text = place.sub(rf"\1{HIDDEN}", text)
    return text


def _spellings(secret: str) -> tuple[str, ...]:
    raw = secret.encode(errors="replace")
    return secret, repr(secret)[1:-1], repr(raw)[2:-1], quote(raw), quote(raw, safe=""), quote_plus(raw)
