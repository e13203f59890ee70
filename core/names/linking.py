"""Finds the players and teams that a text names."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from core.match import SIDES, Match, Side, TeamSheet
from core.names.matching import WORD, Token, likeness, name_fit, name_words
from core.names.mentions import (
    TICKER,
    Mention,
    Player,
    is_an_official,
    is_wordlike,
    narrowed,
    normal_case,
    part_of_other_name,
    rejoined,
    shared_side,
    strangers_in,
)
from core.names.sheets import PARTICLES, entry_names, team_sheets
from core.names.slips import respelt, with_lost_commas, with_surnames
from core.names.teams import PREFIXES, SUFFIXES, Words, is_well_known, team_forms
from core.text import simplify, words

_INITIALS = re.compile("[B-DF-HJ-NP-TV-XZ]{2,5}")  # with no vowel, capitals are no shout: BVB
_SIDE_WORDS = re.compile(r"\b(?:(hosts|home (?:side|team))|visitors|away (?:side|team))\b", re.I)
_BRACKET = re.compile(r"\s?\(([^()\d]{2,40})\)")
_PREDICATE = re.compile(r"['’]s\b|\s(?:\w+[^s\W]s|\w{3,}ed|is|then|on|off|with|makes|has)\b", re.I)
_CAPITALS = r"[A-ZÀ-Þ][^\W\d]+(?:[ -][A-ZÀ-Þ][^\W\d]+){0,3}"
_NAMES_AND_SCORE = re.compile(rf"\b({_CAPITALS}) \d(?:[-–]\d ({_CAPITALS})|, ({_CAPITALS}) \d)")
LONGEST_NAME = 6


class Linker:
    """Links names to two team sheets. Results are remembered, since a match is folded many times."""

    def __init__(self, sheets: tuple[TeamSheet, TeamSheet], teams: tuple[tuple[Words, Side], ...]) -> None:
        self.sheets = {
            side: TeamSheet(*(tuple(entry_names(entry)[0] for entry in part) for part in (sheet.starters, sheet.bench)))
            for side, sheet in zip(SIDES, sheets, strict=True)
        }
        self.players = tuple(
            Player(name, side, name in sheet.starters)
            for side, sheet in self.sheets.items()
            for name in dict.fromkeys(sheet.starters + sheet.bench)
            if name_words(name)
        )
        self._names = [(player, name_words(player.name)) for player in self.players]
        self._nicknames: dict[Words, tuple[Player, ...]] = {}
        for side, sheet in zip(SIDES, sheets, strict=True):
            for name, others in map(entry_names, sheet.starters + sheet.bench):
                owner = tuple(player for player in self.players if (player.name, player.side) == (name, side))
                for key in filter(None, map(name_words, others)):
                    self._nicknames[key] = tuple(dict.fromkeys((*self._nicknames.get(key, ()), *owner)))
        self._handles = {"".join(name) for _, name in self._names if len(name) > 1}
        self._handles |= {word for key in self._nicknames for word in key}
        self._teams = dict(teams)
        self._near: dict[str, set[int]] = {}
        self.mentions = lru_cache(maxsize=4096)(self._mentions)

    @property
    def lacks_a_bench(self) -> bool:
        """There are sheets, but a name on none of them may still be a substitute's."""
        return bool(self.players) and not all(sheet.bench for sheet in self.sheets.values())

    def team_side(self, name: str) -> Side | None:
        return self._teams.get(tuple(words(name)))

    def players_called(self, name: str, side: Side | None = None) -> tuple[Player, ...]:
        """Those whom a name on its own may mean."""
        exact = [player for player, own in self._names if own == name_words(name)]
        mentions = () if exact else [m for m in self.mentions(f"to {name}") if m.is_person]
        found = exact or (mentions[0].players if len(mentions) == 1 else ())
        return tuple(player for player in found if side in (player.side, None))

    def _mentions(self, text: str) -> tuple[Mention, ...]:
        found = [mention for run in self._runs(text) for mention in self._split(run, text)]
        found += [
            Mention(phrase.start(), phrase.end(), "side", phrase[0], side="home" if phrase[1] else "away")
            for phrase in _SIDE_WORDS.finditer(text)
        ]
        kept: list[Mention] = []
        for mention in sorted(found, key=lambda m: m.start):
            if not kept or mention.start >= kept[-1].end:
                kept.append(self._with_bracket(mention, text) if mention.is_person else mention)
        return tuple(narrowed(mention, kept, text) for mention in kept)

    def _runs(self, text: str) -> list[list[Token]]:
        """Stretches of capitalised words, with the particles and initials between them."""
        runs: list[list[Token]] = []
        label = TICKER.match(text)
        for word in WORD.finditer(text, label.end() if label else 0):
            before = text[max(0, word.start() - 6) : word.start()].rstrip(" \"“'‘(")
            opens = not before or before[-1] in ".!?:…\n-–—" and text[word.start() - 1] != "-"
            initial = len(word[0]) == 1 and (word[0] not in "AIai" or text[word.end() :][:1] == ".")
            subject = bool(_PREDICATE.match(text, word.end()))
            token = Token(
                word.start(), word.end(), word[0], simplify(word[0]).replace("'", ""), opens, initial, subject
            )
            last = runs[-1][-1] if runs else None
            gap = text[last.end : token.start] if last else "."
            joined = last is not None and (gap in (" ", "-") or len(last.key) == 1 and gap in (".", ". "))
            joined |= gap in ("_", ".") and bool(runs) and text[: runs[-1][0].start].endswith("@")  # `@Jake_Smith`
            typed_small = not token.ordinary and any(token.key in name for _, name in self._names)
            typed_small |= token.key in self._handles and (not token.ordinary or text[: token.start].endswith("@"))
            inner = joined and (token.key in ("and", "of") or gap == "-" and not token.ordinary)
            if not (word[0].islower() and token.key not in PARTICLES and not typed_small and not inner):
                if joined:
                    runs[-1].append(token)
                else:
                    runs.append([token])
        return runs

    def _split(self, run: list[Token], text: str) -> list[Mention]:
        """Cut a run into teams and players, longest first. What is left over may be a stranger."""
        found: list[Mention] = []
        spare: list[Token] = []
        position = 0
        while position < len(run):
            sizes = range(min(LONGEST_NAME, len(run) - position), 0, -1)
            spans = (run[position : position + size] for size in sizes)
            span, mention = next(((s, m) for s in spans if (m := self._known(s, text))), (run[position:][:1], None))
            if len(span) == 1 and self._is_another_club(pair := run[position : position + 2], text):
                start, end = pair[0].start, pair[1].end
                span, mention = pair, Mention(start, end, "stranger", normal_case(text[start:end]))
            after = run[position + len(span) : position + len(span) + 1]
            if mention and mention.kind == "player" and part_of_other_name(spare[-1:], span, after, mention):
                mention = None
            if mention and mention.kind == "team" and len(span) == 1 and span[0].key in SUFFIXES:
                if spare and not spare[-1].ordinary:  # `Leeds United` are not our United
                    mention = None
                elif not spare and found and found[-1].kind == "team":
                    mention = self._with_suffix(found.pop(), span[0], text)
            if mention:
                found += [*strangers_in(spare, text), mention]
                spare = []
            else:
                spare += span
            position += len(span)
        return rejoined(found + strangers_in(spare, text), text)

    def _is_another_club(self, pair: list[Token], text: str) -> bool:
        """`Real Madrid` are not Atletico Madrid, and nor are `Real Betis` Real Madrid."""
        if len(pair) < 2 or pair[0].key not in PREFIXES or pair[1].ordinary:
            return False
        known = [(token, mention) for token in pair if (mention := self._known([token], text))]
        ours = known[0][0].key if len(known) == 1 and known[0][1].kind == "team" else None
        longer = (form for form in self._teams if ours in form and len(form) > 1)
        return bool(ours) and (is_well_known(pair[0].key, pair[1].key) or any(PREFIXES & set(one) for one in longer))

    def _with_suffix(self, team: Mention, suffix: Token, text: str) -> Mention:
        """`Leicester City` are Leicester. `Manchester City` are nobody's if Manchester is known to be United."""
        name = normal_case(text[team.start : suffix.end])
        if any((*words(team.name), other) in self._teams for other in SUFFIXES):
            return Mention(team.start, suffix.end, "stranger", name)
        return replace(team, end=suffix.end, name=name)

    def _known(self, span: list[Token], text: str) -> Mention | None:
        start, end = span[0].start, span[-1].end
        teams = [self._team(span[i:j]) for i in range(len(span)) for j in range(i + 1, len(span) + 1)]
        if side := self._team(span):
            name = text[start:end] if _INITIALS.fullmatch(text[start:end]) else normal_case(text[start:end])
            return Mention(start, end, "team", name, side=side, maybe_word=is_wordlike(span))
        if owners := self._nicknames.get(tuple(token.key for token in span)):
            return Mention(
                start, end, "player", normal_case(text[start:end]), owners, shared_side(owners), is_wordlike(span)
            )
        if any(token.key in ("and", "of") for token in span) or span[-1].text.islower() and span[-1].key in PARTICLES:
            return None
        if owners := self._by_surname_alone(span, text):
            return Mention(start, end, "player", normal_case(text[start:end]), owners, shared_side(owners))
        near = set().union(*(self._near_players(token) for token in span))
        fits = [(name_fit(span, self._names[number][1]), self._names[number][0]) for number in sorted(near)]
        best = max((fit for fit, _ in fits), default=0.0)
        if best <= 0 or any(teams) and best < len(span):
            return None
        players = tuple(player for fit, player in fits if fit >= best - 0.11)
        if len(span) > 1 and (not self._one_person(span, players) or is_an_official(span, players, text)):
            return None
        end += len(span) > 1 and len(span[-1].key) == 1 and bool(re.match(r"\.(?: [a-z(]|[,)])", text[end : end + 3]))
        return Mention(
            start, end, "player", normal_case(text[start:end]), players, shared_side(players), is_wordlike(span)
        )

    def _by_surname_alone(self, span: list[Token], text: str) -> tuple[Player, ...]:
        """On sheets of single names, `James Maddison` is one man: Maddison, or either if they are team-mates."""
        if len(span) != 2 or text[span[0].end] != " " or span[0].maybe_word and not span[0].text.istitle():
            return ()
        first, last = (tuple(player for player, name in self._names if name == (token.key,)) for token in span)
        if not (first and last) or text.startswith("Substitution"):  # a feed's change names two
            return ()
        return last + tuple(player for player in first if player.side == last[0].side)

    def _one_person(self, span: list[Token], players: tuple[Player, ...]) -> bool:
        """False for two players' names side by side, or a name beside an unrelated word."""
        own = name_words(players[0].name)
        foreign = [token for token in span if not any(likeness(token, word) for word in own)]
        if span[-1] in foreign and span[-1].ordinary and not span[-1].initial:
            return False
        if len(span) > 2 and span[0] in foreign and span[0].ordinary and len(span[0].key) > 3:
            return False  # `Yellow Card Sam Quill`
        trailing = [token for token in foreign if token is not span[0]]
        return not any(token.key in (name[0], name[-1]) for token in trailing for _, name in self._names)

    def _near_players(self, token: Token) -> set[int]:
        if token.key not in self._near:
            self._near[token.key] = {
                number
                for number, (_, name) in enumerate(self._names)
                if token.key == "".join(name)
                or any(likeness(token, word) > 0.5 or len(token.key) > 3 and word.endswith(token.key) for word in name)
            }
        return self._near[token.key]

    def _team(self, span: list[Token]) -> Side | None:
        key = tuple(word for token in span for word in words(token.text))
        if key in self._teams or len(span) > 1 or span[0].ordinary or self._near_players(span[0]):
            return self._teams.get(key)
        word = span[0].key
        near = {
            side
            for form, side in self._teams.items()
            if len(form) == 1 and len(word) > 3 and (form[0].startswith(word) or OSA.distance(word, form[0]) == 1)
            if not word.startswith(form[0])  # `Croatian` is not `Croatia`
        }
        return near.pop() if len(near) == 1 else None

    def _with_bracket(self, mention: Mention, text: str) -> Mention:
        """`Smith (Aldwick)` is one mention, and tells the side."""
        bracket = _BRACKET.match(text, mention.end)
        side = self.team_side(bracket[1]) if bracket else None
        if not bracket or not side:
            return mention
        players = tuple(player for player in mention.players if player.side == side)
        if not players:  # the bracket vouches for the side, so a looser likeness will do
            written = set(name_words(mention.name)) - PARTICLES
            players = tuple(
                player
                for player, name in self._names
                if player.side == side
                and (name[-1] in written or fuzz.token_sort_ratio(simplify(mention.name), simplify(player.name)) >= 75)
            )
        kind: Literal["player", "stranger"] = "player" if players else "stranger"
        return replace(mention, end=bracket.end(), kind=kind, players=players, side=side, maybe_word=False)


_shared_linker = lru_cache(maxsize=16)(Linker)


def linker_for(match: Match) -> Linker:
    sheets, teams = team_sheets(match), tuple(sorted(team_forms(match).items()))
    linker = _shared_linker((sheets["home"], sheets["away"]), teams)
    if typed := [side for side in SIDES if not match.sheet(side)]:
        mentions = [mention for comment in match.comments for mention in linker.mentions(comment.text)]
        text = "\n".join(comment.text for comment in match.comments)
        for side in typed:
            sheets[side] = with_surnames(respelt(with_lost_commas(sheets[side], mentions), mentions), text, mentions)
    teams = tuple(sorted({**_other_spellings(match, linker), **dict(teams)}.items()))
    return _shared_linker((sheets["home"], sheets["away"]), teams)


def _other_spellings(match: Match, linker: Linker) -> dict[Words, Side]:
    """A name that the scorelines give a team, and that stands in brackets after one side's players alone."""
    sides: dict[Words, set[Side]] = defaultdict(set)
    for comment in (comment for comment in match.comments if "(" in comment.text):
        for mention in linker.mentions(comment.text):
            if mention.players and mention.side and (bracket := _BRACKET.match(comment.text, mention.end)):
                sides[tuple(words(bracket[1]))].add(mention.side)
    scoring = {
        tuple(words(name))
        for comment in (match.comments if sides else ())
        for line in _NAMES_AND_SCORE.finditer(comment.text)
        for name in filter(None, line.groups())
    }
    return {
        name: side
        for name, (side, *others) in sides.items()
        if not others and any(name in (run[: len(name)], run[-len(name) :]) for run in scoring)
    }
