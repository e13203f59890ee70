"""A house style as a TOML file."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import TypeAdapter, ValidationError

from core.errors import MatchdeskError
from core.limits import MAX_NAME_CHARACTERS, MAX_STYLE_CHARACTERS, check_limit
from core.readers.decoding import clean, file_text, unfenced
from core.report.style import HouseStyle

MOST_IN_WORDS = 99
_CHOICES = ("score_order", "spelling", "club_verbs")
_WANTED = {
    "score_dash": 'a mark between the two numbers, such as "-" or "–"',
    "score_order": '"winner_first" or "home_first"',
    "words_up_to": f"a whole number from 0 to {MOST_IN_WORDS}",
    "spelling": '"british" or "american"',
    "club_verbs": '"plural" or "singular"',
    "club_names": 'a table of names, such as "Aldwick Rovers" = "Rovers"',
    "banned_words": 'a list of words, such as ["brace", "netted"]',
}


def make_style(values: Mapping[str, Any]) -> HouseStyle:
    """A key that is left out has its default. Any other fault is refused by name."""
    keys = [field.name for field in fields(HouseStyle)]
    if unknown := [key for key in values if key not in keys]:
        near = get_close_matches(unknown[0], keys, 1)
        hint = f"Did you mean {near[0]}?" if near else f"The keys are {', '.join(keys)}."
        raise MatchdeskError(f"“{unknown[0]}” is not a key of a house style. {hint}")
    if isinstance(table := values.get("club_names"), dict) and (strays := [key for key in keys if key in table]):
        raise MatchdeskError(f"{strays[0]} is under [club_names]. Move it above that line.")
    chosen = {key: "_".join(str(values[key]).lower().replace("-", " ").split()) for key in _CHOICES if key in values}
    try:
        style = TypeAdapter(HouseStyle).validate_python({**values, **chosen})
    except ValidationError as error:
        raise _refusal(str(error.errors()[0]["loc"][0])) from None
    names = {" ".join(name.split()): " ".join(printed.split()) for name, printed in style.club_names.items()}
    dash = style.score_dash
    if not dash.strip() or len(dash) > 4 or any(mark.isdigit() or mark in "\r\n" for mark in dash):
        raise _refusal("score_dash")
    if not 0 <= style.words_up_to <= MOST_IN_WORDS or isinstance(values.get("words_up_to"), bool):
        raise _refusal("words_up_to")
    if not all(0 < len(name) <= MAX_NAME_CHARACTERS for pair in names.items() for name in pair):
        raise _refusal("club_names")
    banned = tuple(dict.fromkeys(filter(None, (" ".join(word.split()) for word in style.banned_words))))
    return HouseStyle(**{**vars(style), "club_names": names, "banned_words": banned})


def read_style(path: Path) -> HouseStyle:
    try:
        text = unfenced(clean(file_text(path)))
        check_limit(len(text), MAX_STYLE_CHARACTERS, "characters in a house style")
        return make_style(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise MatchdeskError(f'{path}: this is not TOML: {error}. Text goes in straight quotes, "like this".') from None
    except MatchdeskError as error:
        raise MatchdeskError(f"{path}: {error}") from None


def style_toml(style: HouseStyle) -> str:
    return tomli_w.dumps(asdict(style))


def _refusal(key: str) -> MatchdeskError:
    return MatchdeskError(f"{key} must be {_WANTED[key]}.")
