"""Quotes: found in the commentary, and set with their speaker. Their words are never changed."""

import re

from core.dictionary import is_word
from core.match import SIDES, Match
from core.names.sheets import PARTICLES
from core.report.article import Quote
from core.report.material import Material
from core.report.style import HouseStyle
from core.report.wording.english import with_a_full_stop

_QUOTED = re.compile(r"[\"“]([^\"“”]*)[\"”]")
_WITHIN_A_QUOTE = str.maketrans('"“”', "'‘’")
_SHORTEST = 12  # characters
_NAME = rf"((?:[A-ZÀ-Þ][\w'’-]+)(?: (?:(?:{'|'.join(sorted(PARTICLES))}) )*[A-ZÀ-Þ][\w'’-]+){{0,2}})"
_SAID = r"(?:said|says|told|added|adds|explained|admitted|insisted)"
_AFTER = re.compile(rf"^\W*(?:{_SAID} (?:[a-z]+ )*{_NAME}|{_NAME} {_SAID}\b)")
_INTRODUCES_A_QUOTE = re.compile(rf"\W*{_NAME} {_SAID}\b[^.\"“]*[:,]\s*[\"“](?![a-z])")
_BEFORE = (  # the surest first
    re.compile(rf"{_NAME} {_SAID}\b[^:\"“]*[:,]\s*$"),
    re.compile(rf"{_NAME},? (?:on|speaking|talking|to|about)\b[^:\"“.]*[:,]\s*$"),
    re.compile(rf"{_NAME}[:,]\s*$"),
)
_A_TITLED_NAME = re.compile(rf"^ (?:boss|manager|(?:head )?coach|captain|skipper) {_NAME}")
_TITLE = re.compile(r"^.*\b(?:Gaffer|Boss|Manager|Coach|Captain|Skipper) ")


def quotes_on_offer(material: Material) -> tuple[Quote, ...]:
    """The speaker is blank unless the words beside the quote name one."""
    texts = {comment.id: comment.text for comment in material.match.comments}
    quotes = []
    for comment_id in dict.fromkeys(c.comment_id for c in material.state.context if c.topic == "quote"):
        text = texts.get(comment_id or "", "")
        for found in (one for one in _QUOTED.finditer(text) if len(one[1]) >= _SHORTEST):
            speaker = _speaker(text[: found.start()], found[1], text[found.end() :])
            if speaker in ("He", "She") or material.linker.team_side(speaker):
                speaker = ""
            quotes.append(Quote(found[1].strip(), speaker, comment_id))
    return tuple(quotes)


def _speaker(before: str, words: str, after: str) -> str:
    of_the_next = words.endswith((".", "!", "?")) and _INTRODUCES_A_QUOTE.match(after)
    if not of_the_next and (named := _AFTER.search(after)):
        named = _A_TITLED_NAME.match(after[named.end() :]) or named
        return _TITLE.sub("", next(filter(None, named.groups())))
    names = (_TITLE.sub("", found[1]) for pattern in _BEFORE if (found := pattern.search(before)))
    return next((name for name in names if " " in name or not is_word(name.lower(), "british")), "")  # not `Speaking`


def titled_managers(match: Match, style: HouseStyle | None = None) -> dict[str, str]:
    """How each manager whom the editor keeps is introduced, by his name."""
    clubs = (club for club in map(match.club, SIDES) if club and club.manager)
    name = (style or HouseStyle()).club_name
    return {club.manager: f"{name(club.name, club.short_name)} manager {club.manager}" for club in clubs}


def set_quote(quote: Quote, match: Match, style: HouseStyle) -> str:
    words = " ".join(quote.words.split())
    if len(re.findall('["“”]', words)) % 2:  # one was typed and its fellow was not
        words = words.strip('"“”')
    words = with_a_full_stop((whole[1] if (whole := _QUOTED.fullmatch(words)) else words).removesuffix(","))
    words = words.translate(_WITHIN_A_QUOTE)
    speaker = titled_managers(match, style).get(quote.speaker.strip(), quote.speaker.strip())
    return f'{speaker} said: "{words}"' if speaker else f'"{words}"'
