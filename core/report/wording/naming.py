"""Sentences are made with marks for players and clubs. Names go in last, in reading order: in full, then shortly."""

import re
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import OSA

from core.match import SIDES, Side
from core.names.linking import Linker
from core.names.mentions import Mention
from core.report.style import HouseStyle
from core.report.wording.agreement import singular_clubs
from core.report.wording.english import capitalised, lemma, with_house_numbers
from core.report.wording.marks import CLUB, END, PLAYER, club, player, unmarked
from core.report.wording.names import ClubNames, Names
from core.report.wording.phrases import table
from core.text import simplify

_MARK = re.compile(f"([{PLAYER}{CLUB}])([^{END}]*){END}")
_HOSTS: dict[Side, str] = {"home": "the hosts", "away": "the visitors"}
_OPENS_ON_A_SIDE: dict[Side, re.Pattern[str]] = {
    "home": re.compile(r"^The (?:hosts|home side)(?= )"),
    "away": re.compile(r"^The (?:visitors|away side)(?= )"),
}
_OF_A_PLACE = re.compile(r"\b(?:in|at|to|from|of) $", re.I)
_ANOTHER_SUBJECT = re.compile(
    rf"(?:\b(?:as|but|while|when|after|before)|, (?:and|with)) (?:[{PLAYER}{CLUB}A-Z]|the (?:hosts|visitors))"
)
_HAS_ITS_ARTICLE = re.compile(r"(?:\bthe|\ban?|-man|-player) $", re.I)
_COUNTED = re.compile(  # `two USA defenders`, `a poor Netherlands clearance`
    r"\b(?:two|three|four|several|an? \w+) $"
)
_AFTER_AN_S = re.compile(r"(\b[A-Z]\w+s)'s\b")  # as the names that have marks are written
_HERS = {"he": "she", "He": "She", "his": "her", "His": "Her", "him": "her", "himself": "herself"}


class Pronouns(NamedTuple):
    he: str
    his: str
    him: str


_PRONOUNS = {
    "he": Pronouns("he", "his", "him"),
    "she": Pronouns("she", "her", "her"),
    "they": Pronouns("they", "their", "them"),
}


class Namer:
    """Names for one pass over an article, from its first sentence to its last."""

    def __init__(self, names: Names, linker: Linker, style: HouseStyle, people: Iterable[str]) -> None:
        """`people` are those whom the state names, who may be on no sheet."""
        self._names, self._linker, self._style = names, linker, style
        self._strangers = sorted({*people, *names.managers} - set(names.full))
        self._marked: dict[tuple[str, str], str] = {}  # shared with its forks
        self._seen: frozenset[str] = frozenset()
        self._subject: Side | None = None  # the club that the last sentence began with
        self._clear = False  # nobody else did anything in it, so "they" can only be that club
        self._alone: str | None = None  # the player whom the last sentence began with, if it named no other
        self.clubs: dict[Side, ClubNames] = {}
        for side, forms in names.clubs.items():
            instead = [style.club_name(forms.full, form) for form in (forms.full, forms.headline, forms.short)]
            self.clubs[side] = replace(forms, full=instead[0], headline=instead[1], short=instead[2])
        self.men, self.man = ("players", "player") if names.women else ("men", "man")

    def fork(self) -> "Namer":
        return copy(self)

    def knows(self, name: str | None) -> bool:
        return name in self._seen

    def pronouns(self, name: str | None) -> Pronouns:
        return _PRONOUNS[self._names.pronouns.get(name or "") or ("she" if self._names.women else "he")]

    def misgenders(self, marked: str) -> bool:
        """Whether a sentence has a pronoun that one of its players does not go by, and another may not either."""
        theirs = {self.pronouns(mark[2]).he for mark in _MARK.finditer(marked) if mark[1] == PLAYER}
        mixed = "they" in theirs or len(theirs) > 1
        return mixed and bool(re.search(r"\b(?:s?he|his|him|her)(?:self)?\b", marked, re.I))

    def side_of(self, name: str) -> Side | None:
        sides = {one.side for one in self._linker.players if one.name == name}
        return sides.pop() if len(sides) == 1 else None

    def marked(self, text: str, passage: str) -> str:
        if (text, passage) not in self._marked:
            self._marked[text, passage] = self._with_marks(text, passage)
        return self._marked[text, passage]

    def _with_marks(self, text: str, passage: str) -> str:
        """A rewriter's sentence, with marks for the names that are surely a player's or a club's."""
        text = unmarked(text).replace("’", "'")
        for mention in reversed(self._linker.mentions(text)):
            if mark := self._mark(mention, text):
                text = text[: mention.start] + mark + re.sub(r"^'(?= )", "'s", text[mention.end :])
        text = _AFTER_AN_S.sub(r"\1'", text)
        theirs = {self.pronouns(mark[2]).he for mark in _MARK.finditer(text) if mark[1] == PLAYER}
        if theirs == {"she"} and not re.search(r"\b(?:he|his|him)\b", passage, re.I):
            text = re.sub(rf"\b(?:{'|'.join(_HERS)})\b", lambda found: _HERS[found[0]], text)
        for side, opening in _OPENS_ON_A_SIDE.items():
            if club(side) not in text:
                text = opening.sub(club(side), text)
        return text

    def _mark(self, mention: Mention, text: str) -> str | None:
        written = text[mention.start : mention.end]
        if len(mention.players) == 1 and not (mention.maybe_word and written.islower()):
            return player(mention.players[0].name)
        if mention.kind == "stranger":
            same = [name for name in self._strangers if f" {simplify(name)}".endswith(f" {simplify(written)}")]
            same = same or [name for name, full in self._names.full.items() if _is_a_slip(written, full)]
            return player(same[0]) if len(same) == 1 else None
        if mention.kind == "team" and mention.side:
            forms = self._names.clubs[mention.side]
            in_longer_name = re.search(r"(?:[A-Z]\w+|\b[Tt]he) $", text[: mention.start]) or re.match(
                r" [A-Z]", text[mention.end :]
            )
            usual = simplify(written) in map(simplify, (forms.full, forms.headline, forms.short))
            # One word may be the city, or another club.
            shared = mention.start and simplify(written) in table("words.many_clubs") + table("words.never_a_club")
            the_club = not (shared or _OF_A_PLACE.search(text[: mention.start]))
            if any(simplify(one.name).endswith(f" {simplify(written)}") for one in self._linker.players):
                return None  # or a player
            if (usual or (the_club or " " in written) and self._linker.team_side(written)) and not in_longer_name:
                return club(mention.side)
        return None

    def sentence(self, text: str, afresh: bool = False, off_the_pitch: bool = False) -> str:
        """Finish a sentence of the article, and remember whom it named. A club does not open two running."""
        subject = next((side for side in SIDES if _is_the_subject(side, text)), None)
        before, self._subject = self._subject, subject
        clear, self._clear = self._clear, not _ANOTHER_SUBJECT.search(text)
        text = self._by_pronoun(text, afresh)
        if self._style.club_verbs == "singular":
            players = (mark for mark in _MARK.finditer(text) if mark[1] == PLAYER)
            theirs = next((mark.end() for mark in players if self.pronouns(mark[2]).he == "they"), len(text))
            text = singular_clubs(text, theirs)
        elif subject and subject == before and text.count(club(subject)) == 1:
            other = self.clubs[subject].nickname or _HOSTS[subject] * (self._names.has_hosts and not off_the_pitch)
            if clear and not afresh:
                text, self._subject = text.replace(club(subject), "they"), None
            elif other and other not in text:
                text, self._subject = text.replace(club(subject), other), None
        return self._finished(text, headline=False)

    def _by_pronoun(self, text: str, afresh: bool) -> str:
        opening = re.match(rf"{PLAYER}([^{END}]*){END}(?= (?!and\b)[a-z])", text)
        before, self._alone = self._alone, opening[1] if opening and text.count(PLAYER) == 1 else None
        if not opening or opening[1] != before or afresh or self.pronouns(before).he == "they":
            return text
        self._alone = None
        return self.pronouns(before).he + text[opening.end() :]

    def headline(self, text: str) -> str:
        if self._style.club_verbs == "singular":  # a headline's "beat" is in the present tense
            text = singular_clubs(text).replace(f"{END} beat ", f"{END} beats ")
        return self._finished(text, headline=True)

    def _finished(self, text: str, headline: bool) -> str:
        text = with_house_numbers(text, self._style)
        opens_on_a_club = text.startswith(CLUB)
        pieces, position = "", 0
        for mark in _MARK.finditer(text):
            name = self._name(mark[1], mark[2], headline).replace("’", "'")
            vowel = re.match("[aeio]|u(?!ni|sa|kr|ru)", simplify(name))
            before = re.sub(r"\b([Aa])n? $", r"\1n " if vowel else r"\1 ", text[position : mark.start()])
            position = mark.end()
            bare = mark[1] == CLUB and (_HAS_ITS_ARTICLE.search(before) or _COUNTED.search(before))
            name = re.sub("^[Tt]he ", "", name) if bare else name
            if not headline and name in table("words.clubs_with_the") and not bare:
                name = f"{'the' if pieces or before else 'The'} {name}"
            if text.startswith("'s", position) and name.endswith("s"):
                name, position = name + "'", position + 2
            pieces += before + name
        text = pieces + text[position:]
        return text if opens_on_a_club else capitalised(text)

    def _name(self, kind: str, key: str, headline: bool) -> str:
        known = key in self._seen
        if not headline:
            self._seen |= {key}
        if kind == CLUB:
            forms = self.clubs["home" if key == "home" else "away"]
            return forms.headline if headline else forms.short if known else forms.full
        if not known and not headline:
            return capitalised(self._names.full.get(key, key))
        surname = key.split(" ", 1)[-1]
        shared = sum(name.split(" ", 1)[-1] == surname for name in self._strangers) > 1
        return capitalised(self._names.short.get(key) or (key if shared else surname))


def _is_a_slip(written: str, full_name: str) -> bool:
    """With his first name beside it, one wrong letter does not make another man."""
    return " " in written and OSA.distance(simplify(written), simplify(full_name)) == 1


def _is_the_subject(side: Side, text: str) -> bool:
    """Not in `West Ham boss Slaven Bilic`."""
    opening = re.match(rf"{club(side)} (?:also |now |still |\w+ly )?([a-z]+)\b(?!-)", text)
    return bool(
        opening
        and opening[1] not in table("words.people")
        and (lemma(opening[1]) or opening[1] in table("words.unchanging"))
    )
