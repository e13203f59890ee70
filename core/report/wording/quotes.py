"""Quotes: found in the commentary, and set with their speaker. Their words are never changed."""

import re

from core.match import SIDES, Match
from core.report.article import Quote
from core.report.material import Material

_QUOTED = re.compile(r"[\"“]([^\"“”]{15,})[\"”]")
_NAME = r"((?:[A-ZÀ-Þ][\w'’-]+)(?: (?:de |van |der |ten )*[A-ZÀ-Þ][\w'’-]+){0,2})"
_SAID = r"(?:said|says|told|added|adds|explained|admitted|insisted)"
_AFTER = re.compile(rf"^\W*(?:{_SAID} (?:[a-z]+ )*{_NAME}|{_NAME} {_SAID}\b)")
_BEFORE = re.compile(rf"{_NAME}(?: {_SAID}\b[^:\"“]*)?[:,]\s*$")
_TITLE = re.compile(r"^.*\b(?:Gaffer|Boss|Manager|Coach|Captain|Skipper) ")


def quotes_on_offer(material: Material) -> tuple[Quote, ...]:
    """The speaker is blank unless the words beside the quote name one."""
    texts = {comment.id: comment.text for comment in material.match.comments}
    quotes = []
    for comment_id in dict.fromkeys(c.comment_id for c in material.state.context if c.topic == "quote"):
        text = texts.get(comment_id or "", "")
        for found in _QUOTED.finditer(text):
            named = _AFTER.search(text[found.end() :]) or _BEFORE.search(text[: found.start()])
            speaker = _TITLE.sub("", next(filter(None, named.groups()))) if named else ""
            if speaker in ("He", "She") or material.linker.team_side(speaker):
                speaker = ""
            quotes.append(Quote(found[1].strip(), speaker, comment_id))
    return tuple(quotes)


def titled_managers(match: Match) -> dict[str, str]:
    """How each manager whom the editor keeps is introduced, by his name."""
    clubs = (club for club in map(match.club, SIDES) if club and club.manager)
    return {club.manager: f"{club.short_name or club.name} manager {club.manager}" for club in clubs}


def set_quote(quote: Quote, match: Match) -> str:
    words = " ".join(quote.words.split()).strip('"“”').removesuffix(",")
    words += "" if words.endswith((".", "!", "?", "…")) else "."
    speaker = titled_managers(match).get(quote.speaker.strip(), quote.speaker.strip())
    return f'{speaker} said: "{words}"' if speaker else f'"{words}"'
