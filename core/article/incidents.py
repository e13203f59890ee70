"""Whether a wording tells what its moment is for: a goal's finish, or how a chance ended."""

import re

_MISS = (
    r"sav(?:e[sd]?|ing)|den(?:y|ies|ied)|(?:keeps?|kept) (?:it )?out|(?<!far )(?<!near )(?<!back )post|(?:cross)?bar|"
    r"woodwork|upright|off the line|side.netting|off.target"
)
_PENALTY = r"penalty(?![ -](?:area|box|spot))|spot.kick"
_INCIDENT = re.compile(
    rf"\b(?:shots?|shoot(?:s|ing)?(?!-out)|header|volley\w*|effort|attempt(?!s? to)|strike|{_MISS}|{_PENALTY}|"
    r"(?:overhead|bicycle|scissor).kick|"
    r"(?:fir|curl|blaz|blast|drag|drill|lash|slic|pok|head|nod|glanc|stab|scuff)\w* "
    r"(?:\w+ ){0,3}(?:wide|over|straight at))\b",
    re.I,
)
_OUTCOME = re.compile(
    rf"\b(?:{_MISS}|{_PENALTY}|wide|over|straight (?:at|into|to)|target|behind|stands|\w*keeper|stop\w*|block\w*|"
    r"deflect\w*|parr\w+|palm\w*|tip\w*|push\w*|gather\w*|collect\w*|smother\w*|claim\w*|catch|caught|held|hands|arms|"
    r"swallow\w*|gobbl\w*|too high|skied|miss\w*|equal to|charged down|past the|"
    r"(?:not|unable to|failed to) (?:\w+ ){0,2}(?:beat|test|trouble))\b",
    re.I,
)
# A move that ends without a shot is news only if the commentator bills it as a chance.
_BILLING = re.compile(
    r"^[^.!]{0,40}\b(?:chance|opportunity|close|almost|nearly)\b[^.!]{0,30}[.!]|last.ditch|goal.saving", re.I
)
_NEAR_GOAL = re.compile(r"\b(?:box|area|cross|cut-back|byline|over the top|in behind|through.ball|goal|finish|yards)\b")
_MOVE_ENDED = re.compile(
    r"\b(?:clear(?:ed|ance)|tackle|challenge|intercept\w*|block(?:ed)?|prevent\w*|intervene\w*|wide|"
    r"off (?:his|her) line|beat \w+ to the ball|"
    r"(?:not|unable to|failed to) (?:\w+ ){0,2}(?:reach|connect|contact|touch|finish))\b"
)
_OTHER_MATCHES = re.compile(
    r"\b(?:(?:this|last) (?:season|week(?:end)?|month|year)|(?:his|her|their) (?:last|previous) \w+|"
    r"since (?:\w+ )?\d{4}|appearances|first leg|in (?:the )?(?:history|competition))\b",
    re.I,
)
# What a goal did to the match. Only the state may say it, and in a chance's wording it recalls a goal already told.
_EFFECT = re.compile(
    r"\b(?:another goal|(?:first|second|third|fourth) (?:goal|of the (?:game|match|night))|opened the scoring|"
    r"equalised|levelled|made it (?:one|two|three|four|five|six)|(?:had|got) (?:his|her|their) (?:second|third)|"
    r"(?:doubled|extended|restored|took) (?:[\w']+ ){1,2}(?:lead|advantage)|hat-trick|brace)\b"
)
_SCORED = re.compile(r"(?<!have )\bscored\b|(?<!an )\bown goal|\b(?:into|found) the (?:back of the )?(?:empty )?net\b")
_FINISH = re.compile(
    r"\b(?:net|netted|home|finish\w*|convert\w*|scor(?:e|ed|ing)|tap-in|(?:over|across) the line|wrong way|"
    r"own goal|no mistake|"
    r"(?:top|bottom|far|near|left|right|into the|in the|found the)(?:[ -]\w+){0,2} corner|into (?:\w+ ){0,2}goal|"
    r"(?:past|beyond|beat(?:ing)?|under(?:neath)?|over|through|legs of) (?:[\w'-]+ ){0,3}?(?:[A-Z]\w+|\w*keeper)|"
    r"in(?=[.,]| (?:off|at|from|via|with|on|after|for)\b)|down the middle|(?:chipped|lobbed) the|no chance)\b"
)
_FAILED = re.compile(r"\b(?:blocked|saved|missed|parried|denied)\b")
_EARLIER = re.compile(r"\b(?:after|following|having|despite|had)\b")
_STOPPED_WHAT = re.compile(r"\b(?:stop|sav|block|parr|gather|deflect)\w* the (?:shot|effort|strike|header)\b(?! from)")
_FROM_THE_SPOT = re.compile(rf"\b(?:{_PENALTY}|pen|from the spot)\b", re.I)
_REFEREES_PART = re.compile(
    r"\b(?:gave|showed|sent|booked|handed) (?:him|her)\b|\bs?he (?:pulled out|showed|brandished|produced)\b"
)


def tells_an_incident(text: str) -> bool:
    return bool(_INCIDENT.search(text))


def tells_a_chance(comment: str) -> bool:
    return tells_an_incident(comment) or bool(_BILLING.search(comment))


def tells_a_missed_penalty(comment: str) -> bool:
    return bool(_FROM_THE_SPOT.search(comment) and re.search(rf"\b(?:{_MISS}|miss\w*)\b", comment, re.I))


def incident_problem(edit: str, comment: str = "") -> str | None:
    """Why the edit would not do as the account of a chance."""
    if found := _OTHER_MATCHES.search(edit):
        return f"tells of other matches ('{found[0]}')"
    if found := _EFFECT.search(edit) or _SCORED.search(edit):
        return f"tells of a goal ('{found[0]}')"
    if not tells_an_incident(edit):
        whole_move = _BILLING.search(comment) and _NEAR_GOAL.search(edit) and _MOVE_ENDED.search(edit)
        return None if whole_move else "tells of no attempt or penalty claim"
    if (found := _STOPPED_WHAT.search(edit)) and not tells_an_incident(edit[: found.start()]):
        return "does not say whose attempt it was"
    return None if _OUTCOME.search(edit) else "does not say how the chance ended"


def event_problem(edit: str, scored: bool) -> str | None:
    """Why the edit would not do as the account of an event. `scored` is true of a goal that stood."""
    if found := _EFFECT.search(edit):
        return f"says what a goal did to the score ('{found[0]}'), which only the state may"
    if not scored:
        unnamed = _REFEREES_PART.search(edit) and not re.search(r"\b(?:referee|ref|official)\b", edit)
        return "gives the referee's part to a player" if unnamed else None
    finishes = list(_FINISH.finditer(edit))
    rest = _EARLIER.split(edit[finishes[-1].end() :])[0] if finishes else ""
    return "does not tell the finish" if not finishes or _FAILED.search(rest) else None
