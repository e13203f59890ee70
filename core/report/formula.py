"""Feeds such as ESPN's tell every attempt by one formula, which a light edit would only repeat."""

import re

from core.tracking.happenings import Play

_FORMULA = re.compile(r"\) (?:hits the [\w ]+ with an? )?(?:(?:left|right) footed shot|header) from ")


def is_formula(play: Play) -> bool:
    return bool(_FORMULA.search(play.passage))


def formula_says(play: Play, words: str) -> bool:
    """Its fixed words mean the same in every line, so the plain wording may rest on them."""
    return words in play.passage and is_formula(play)
