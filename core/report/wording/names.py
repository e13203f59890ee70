"""What each player and club is called, in full and shortly, as the team sheets and the commentary show."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from rapidfuzz.distance import OSA

from core.match import SIDES, Club, Match, Pronoun, Side, opponent
from core.names.linking import Linker
from core.names.matching import name_words
from core.names.mentions import Player
from core.names.sheets import PARTICLES, listings
from core.names.teams import short_name
from core.report.wording.phrases import table
from core.text import ordinary_words, simplify, words

_FAMILY_NAME_FIRST = frozenset(
    "kim lee park son hwang cho choi jung jeong kang oh seol bae paik yang na kwon jo ji ki koo".split()
)
_GIVEN_NAME_LAST = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+-[a-z]+")
_GENERATIONS = ("junior", "jr", "jnr", "sr", "snr", "ii", "iii")
_NOT_A_PLAYER = re.compile(r"(?:\bthe|boss|manager|coach|referee|official)\W*$", re.I)
_TWO_NAMES = r"([A-Z][a-zà-ÿ]+ (?:(?:ten|van|de|De|Di) )?[A-Z][a-zà-ÿ]+)"
_A_MANAGER = re.compile(
    rf"\b(?:boss|manager|coach),? {_TWO_NAMES}\b(?! [A-Z])|(?<=[a-z,.] ){_TWO_NAMES}['’]s? (?:men|side|charges)\b"
    rf"|\b{_TWO_NAMES} (?:takes charge|(?:makes|has made) (?:just )?\w+ changes?|names an? )"
)
_A_SLIP = 2  # letters. With more, it is a namesake
_A_FEW = 5  # players
_OPENERS = frozenset("and but as so now today tonight meanwhile however boss manager coach".split())
_WOMEN = re.compile(
    r"women|ladies|\b(?:[wn]?wsl\d?|swpl\d?|uwcl|wfc|liga f|shebelieves)\b|\bw(?= v |$)"
    r"|femm?in|femen|frauen|damall|vrouwen"
)
_OF_AN_OFFICIAL = re.compile(r"\b(?:referee|ref|official|assistant)\b[^.!?]*", re.I)
_NO_PART_OF_A_SHORT_NAME = re.compile(r"(?: (?:A?FC|CF|WFC|Women|Ladies|W))+$")
_A_NATIONALITY = re.compile(r"(?=.{7}).*(?:ish|ese|man|ard|ean|[lgtnbsd]ian|ine|ican)")


@dataclass(frozen=True)
class ClubNames:
    full: str
    headline: str  # short, and still clear with nothing before it
    short: str  # after the first mention
    nickname: str = ""


@dataclass(frozen=True)
class Names:
    full: dict[str, str]  # both by the name on the team sheet
    short: dict[str, str]
    clubs: dict[Side, ClubNames]
    pronouns: dict[str, Pronoun]  # of those whose club says
    managers: frozenset[str]  # in full
    women: bool
    has_hosts: bool  # the commentary speaks of hosts and visitors, so the ground is not neutral


_FOUND: WeakKeyDictionary[Match, tuple[Linker, Names]] = WeakKeyDictionary()  # so a closed match is freed


def names_in(match: Match, linker: Linker) -> Names:
    if not (found := _FOUND.get(match)) or found[0] is not linker:
        found = _FOUND[match] = linker, _names_in(match, linker)
    return found[1]


def _names_in(match: Match, linker: Linker) -> Names:
    written: dict[Player, Counter[str]] = defaultdict(Counter)
    clubs: dict[Side | None, Counter[str]] = defaultdict(Counter)
    sides = 0
    for text in (comment.text for comment in match.comments if not listings(comment.text)):
        for mention in linker.mentions(text):
            sides += mention.kind == "side"
            if not _NOT_A_PLAYER.search(text[max(0, mention.start - 12) : mention.start]):
                if len(mention.players) == 1:
                    written[mention.players[0]][mention.name] += 1
                elif mention.kind == "team":
                    clubs[mention.side][text[mention.start : mention.end]] += 1
    full = {one.name: _recased(_full_name(one, written[one]), written[one]) for one in linker.players}
    everything = sum(written.values(), Counter[str]())
    by_surname = sum(count for name, count in everything.items() if " " not in name) > 0.7 * everything.total()
    of_surnames = {  # on such a sheet `Smith Rowe` is one
        side: 2 * sum(" " not in name for name in sheet.starters) > len(sheet.starters) > _A_FEW
        for side, sheet in linker.sheets.items()
    }
    short = {
        one.name: _recased(
            one.name if of_surnames[one.side] else _short_name(one, written[one], by_surname), written[one]
        )
        for one in linker.players
    }
    shared = Counter(simplify(short[player.name]) for player in linker.players if player.starter or written[player])
    surnames = Counter(simplify(one.name.split()[-1]) for one in linker.players if one.starter or written[one])
    shared |= surnames  # `Cabral`, when another is called `Sidny Cabral`
    text = " ".join(comment.text for comment in match.comments)
    of_play = _OF_AN_OFFICIAL.sub("", text)
    hers, his = (len(re.findall(rf"\b(?:{pronouns})\b", of_play, re.I)) for pronouns in ("she|her", "he|his|him"))
    stated = {kept.pronoun for kept in map(match.club, SIDES) if kept and kept.pronoun}
    title = simplify(f"{match.competition} {match.home} v {match.away}")
    club_names = {side: _kept_names(match, side, clubs[side]) for side in SIDES}
    shared.update({simplify(one.short): 2 for one in club_names.values()})  # Jack Stirling, of Stirling
    return Names(
        full=full,
        short={name: full[name] if shared[simplify(form)] > 1 else form for name, form in short.items()},
        clubs=club_names,
        pronouns={
            one.name: said
            for one in linker.players
            if (kept := match.club(one.side)) and (said := kept.pronoun_of(one.name))
        },
        managers=frozenset(
            {name for found in _A_MANAGER.findall(text) for name in found if name and _is_a_stranger(name, linker)}
            | {kept.manager for kept in map(match.club, SIDES) if kept and kept.manager}
        ),
        women="she" in stated if stated else hers > his or bool(_WOMEN.search(title)),
        has_hosts=sides >= 2,
    )


def _is_a_stranger(name: str, linker: Linker) -> bool:
    return not linker.team_side(name) and simplify(name.split()[0]) not in _OPENERS


def _kept_names(match: Match, side: Side, written: Counter[str]) -> ClubNames:
    """What the editor keeps about a club comes before what its name and the commentary suggest."""
    kept = match.club(side) or Club(match.team(side))
    if kept.short_name:
        return ClubNames(match.team(side), kept.short_name, kept.short_name, kept.nickname)
    return replace(_club_names(match.team(side), match.team(opponent(side)), written), nickname=kept.nickname)


def _club_names(name: str, rival: str, written: Counter[str]) -> ClubNames:
    """A short name is one that the papers use, or that this commentary does: never a mere piece of the full one."""
    known = {tuple(words(full)): short for full, short in table("words.clubs").items()}
    plain, other = (_NO_PART_OF_A_SHORT_NAME.sub("", one) for one in (name, rival))
    headline = known.get(tuple(words(plain))) or short_name(plain, other)
    headline = next((word for word in name.split() if simplify(word) == simplify(headline)), headline)
    if simplify(headline) in table("words.never_a_club") or set(words(headline)) <= set(words(rival)):
        headline = name
    for usual, count in written.most_common() if headline == name else ():
        pieces = [word for word in name.split() if simplify(word) in simplify(usual).split()]
        if count >= 5 and 0 < len(pieces) == len(usual.split()) < len(name.split()):
            short = " ".join(pieces)
            if not set(words(short)) & set(words(rival)) and simplify(short) not in table("words.never_a_club"):
                return ClubNames(name, name if simplify(short) in table("words.many_clubs") else short, short)
    return ClubNames(name, headline, headline)


def _recased(name: str, written: Counter[str]) -> str:
    """A sheet's capitals give way to the prose's: `KANE`, `Mcginn`."""
    prose = {word.lower(): word for form, _ in reversed(written.most_common()) for word in form.split()}

    def recased(word: str) -> str:
        shouted = len(word.strip(".")) > 2 and word[-2:].isupper() and "." not in word
        return prose.get(word.lower(), word.title() if shouted else word) if shouted or word[:2] == "Mc" else word

    return " ".join(map(recased, name.split()))


def _full_name(player: Player, written: Counter[str]) -> str:
    """A sheet of surnames or initials is completed from the prose, if the prose agrees with itself but for slips."""
    initial, surname = found.groups() if (found := re.fullmatch(r"(\w)\.? (.+)", player.name)) else ("", player.name)
    own = name_words(surname)
    longer = sorted(
        name
        for name, count in written.items()
        if (parts := name_words(name))[1:] == own
        and len(parts[0]) > 2
        and parts[0] not in PARTICLES
        and parts[0].startswith(simplify(initial))
        and (count > 1 or parts[0] not in ordinary_words() and not _A_NATIONALITY.fullmatch(parts[0]))
    )
    votes = Counter(simplify(name) for name in longer for _ in range(written[name]))
    agreed = [name for name in longer if 3 * votes[simplify(name)] > 2 * votes.total()]
    agreed = [name for name in agreed if all(OSA.distance(simplify(name), other) <= _A_SLIP for other in votes)]
    lone = len([word for word in own if word not in PARTICLES]) == 1 or " " not in surname
    return agreed[0] if lone and agreed else player.name


def _short_name(player: Player, written: Counter[str], by_surname: bool) -> str:
    parts = player.name.split()
    if by_surname and len(parts) == 2 and written.total() > 3 and all(" " in name for name in written):
        return player.name  # a commentator who shortens the others does not shorten Joao Mario
    if {part.lower() for part in parts[:-1]} <= PARTICLES - {"ben"}:  # a sheet of surnames: Ter Stegen
        return player.name
    for name, count in written.most_common(1):  # what the commentator calls him, in the sheet's spelling
        used = [part for part in parts if set(name_words(part)) <= set(name_words(name))]
        if used == parts[:1] and count < 2 <= written.total():  # one cry of "Come on Harry"
            break
        if 0 < len(used) < len(parts) and any(simplify(part) not in PARTICLES and len(part) > 2 for part in used):
            return " ".join(used)
    known_family = len(parts) == 2 and simplify(parts[0]) in _FAMILY_NAME_FIRST and "-" in parts[1]
    if known_family or _GIVEN_NAME_LAST.fullmatch(player.name):
        return parts[0]
    if simplify(parts[-1]).rstrip(".") in _GENERATIONS or len(parts[-1].rstrip(".")) == 1:
        return parts[0] if len(parts) == 2 else player.name
    # Of three plain words, the surname may be the last, the last two or the first.
    unsure = 0 if len(parts) > 2 else len(parts) - 1
    start = next((n for n, part in enumerate(parts) if n and simplify(part) in PARTICLES | {"lo", "st"}), unsure)
    surname = " ".join(parts[start:])
    return surname[0].upper() + surname[1:]
