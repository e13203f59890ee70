"""Whether a text tells of anything that a report would: an attempt, a penalty claim or a booking, in this match."""

import re

_INCIDENT = re.compile(
    r"\b(?:shots?|shoot(?:s|ing)?(?!-out)|header|volley\w*|effort|attempt(?!s? to)|strike|sav(?:e[sd]?|ing)|"
    r"den(?:y|ies|ied)|(?:keeps?|kept) (?:it )?out|(?<!far )(?<!near )(?<!back )post|(?:cross)?bar|woodwork|upright|"
    r"off the line|side.netting|off.target|penalty(?![ -](?:area|box|spot))|spot.kick|booked|yellow card|"
    r"(?:fir|curl|blaz|blast|drag|drill|lash|slic|pok|head|nod|glanc|stab|scuff)\w* "
    r"(?:\w+ ){0,3}(?:wide|over|straight at))\b",
    re.I,
)
_OTHER_MATCHES = re.compile(
    r"\b(?:(?:this|last) (?:season|week(?:end)?|month|year)|(?:his|her|their) (?:last|previous) \w+|"
    r"since (?:\w+ )?\d{4}|appearances|first leg|in (?:the )?(?:history|competition))\b",
    re.I,
)


def tells_an_incident(text: str) -> bool:
    return bool(_INCIDENT.search(text))


def incident_problem(edit: str) -> str | None:
    if found := _OTHER_MATCHES.search(edit):
        return f"tells of other matches ('{found[0]}')"
    return None if tells_an_incident(edit) else "tells of no attempt, penalty claim or booking"
