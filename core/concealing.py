"""Takes keys and passwords out of text that is about to be logged."""

import os
import re
from urllib.parse import quote, quote_plus

HIDDEN = "[hidden]"
_SHORTEST = 4  # hiding every "a" would spell the secret out
_SECRET_VARIABLE = re.compile(r"_(?:KEY|PASSWORD|TOKEN)$")
_SECRET_PLACES = (
    re.compile(r"(://)[^\s/]+(?=@)"),  # an address's user and password
    re.compile(r"(?<=\S)(\?)(?=[\w.%-]+=)\S+"),  # its whole query, whatever the key is called there
    re.compile(r"""((?:api[-_]?key|password|token)(?:=|['"]: ?)b?)(?:'[^']*'|"[^"]*"|[^\s&]+)""", re.I),
    re.compile(r"\b((?:Basic|Bearer) )[\w+/=.-]{8,}"),
)

_known: set[str] = set()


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
