"""Football's written conventions, which mean one thing wherever they stand: `FT:`, `GOAL! 2-1 (Quill)`, `agg 3-2`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.match import Side, opponent
from core.names.mentions import TICKER, Mention
from core.names.scorelines import Scoreline

# The patterns are matched against an outline, in which each person, team and scoreline is one of these characters.
_P, _T, _S = "\ue000", "\ue001", "\ue002"
_GAP = rf"[^\w?{_P}{_T}{_S}]*"  # punctuation and pictures
_SCORE = rf"(?:[{_P}{_T}] )?{_S}(?: [{_P}{_T}])?"
_WHISTLE = r"(?:(?P<full_time>f[/.]?t|full[ -]?time|final score|final whistle)|h[/.]?t|half[ -]?time)\b"
_GOAL = r"g+o+a+l+\b"
_CARD_LABEL = r"(?:(?P<red>red card)|yellow card|booking)(?= ?[!:🟨🟥\n]| for | [-–—] )"
_STAMP = re.compile(r"\W*\d{1,3}['’]?(?: ?\+ ?\d\d?)?(?:['’]| ?mins?\b)", re.I)  # a feed may repeat it in the text
LABEL = re.compile(rf"(?:{_STAMP.pattern})?\W*(?:{_WHISTLE}|{_GOAL}|{_CARD_LABEL})", re.I)
_WHISTLES = (
    re.compile(rf"{_GAP}{_WHISTLE}(?: score)?(?:{_GAP}(?:$|{_SCORE})| ?[:|!.\n])", re.I),
    re.compile(rf"{_GAP}{_SCORE}{_GAP}{_WHISTLE}{_GAP}$", re.I),
)
_NOTES = r"(?:[\d\s,'’+()-]|mins?\b|(?P<penalty>pen(?:alty)?\b\.?|p\b)|(?P<own_goal>o\.?g\b\.?|own goal))*?"
_GOAL_TITLES = (
    re.compile(rf"{_GAP}{_GOAL}{_GAP}{_SCORE}{_GAP}\((?P<who>{_P}){_NOTES}\)", re.I),
    re.compile(rf"{_GAP}{_GOAL}{_GAP}{_SCORE} ?\n(?P<who>{_P}){_NOTES}(?:\n|$)", re.I),
    re.compile(
        rf"{_GAP}{_GOAL}{_GAP}(?:(?:for )?{_T}{_GAP})?(?:{_S}{_GAP})?(?P<who>{_P}){_NOTES}"
        rf"(?:{_GAP}(?:for )?[{_S}{_T}]){{0,2}}{_GAP}$",
        re.I,
    ),
)
_TICKER_FLAGS = {"own_goal": {"goal"}, "scorer": {"goal", "penalty"}}
_A_TICKERS_CHANGE = re.compile(rf"Substitution (?P<off>{_P}) (?P<on>{_P})$")
_A_MISSED_PENALTY = re.compile(
    rf"{_GAP}(?:penalty (?:saved?|miss(?:ed)?)|(?:missed|saved) penalty)(?= ?[!:\n]| [-–—] )", re.I
)
_ANNOUNCEMENT = re.compile(rf"{_GAP}{_GOAL}(?: ?[!:]| (?:for )?{_T}| [-–—] [{_T}{_S}])", re.I)
_CARD = re.compile(rf"{_GAP}?(?:[🟨🟥][🟨🟥\s]*|{_CARD_LABEL})", re.I)
_A_MAN_SHORT = re.compile(rf"{_GAP}{_T} (?:are )?(?:down|reduced) to (?:10|ten|9|nine)(?: men| players)? ?!", re.I)
_ITS_NAME = re.compile(rf"{_GAP}{_P}(?!['’]| (?:is|was|gets)\b)")
_ON, _OFF = r"(?:[➡⬆🔼🔺🟢▶]|\b(?:on|in):)", r"(?:[⬅⬇🔽🔻🔴◀]|\b(?:off|out):)"
_NAMES = rf"{_P}(?:(?:, | & | and ){_P})*"
_CHANGES = tuple(
    re.compile(rf"{form.format(first, one)}[\s\ufe0f,.|/;]*{form.format(second, other)}", re.I)
    for form in (rf"{{}}[\s\ufe0f]*(?P<{{}}>{_NAMES})", rf"(?P<{{1}}>{_NAMES}) ?{{0}}")
    for first, one, second, other in ((_ON, "on", _OFF, "off"), (_OFF, "off", _ON, "on"))
)
_KINDS: dict[Literal["aggregate", "tally"], str] = {
    "aggregate": r"agg(?:regate)?\b\.?",
    "tally": r"(?:pens|penalties|(?:penalty )?shoot-?out)\b",
}
_NOT_NOW = re.compile(r"\b(?:would|could|will|if|needs?|last (?:season|year|round|time)|previous|ago|\d{4})\b", re.I)
_OF_A_TIE = re.compile("through|advance|progress|reach|qualify|out|eliminated", re.I)
_STANDING = re.compile(
    rf"\b(?:(?P<won>wins?|won|beat|through|advance|progress|reach|qualify|out(?= {_T}))"
    r"|(?P<lost>lose|lost|out|eliminated)|(?P<leads>leads?|ahead|up)|trails?|behind|down)\b",
    re.I,
)


class Marked(NamedTuple):
    """A scoreline that is said to be of the tie or of the shoot-out."""

    line: Scoreline
    kind: Literal["aggregate", "tally"]
    leader: Side | None = None
    final: bool = False


@dataclass(frozen=True)
class Notation:
    flags: frozenset[str] = frozenset()
    roles: tuple[tuple[Mention, str], ...] = ()
    score: Scoreline | None = None  # a title's
    marked: tuple[Marked, ...] = ()
    card: str | None = None  # pictured, or as a label. The readers say whose it is
    announces_goal: bool = False
    carded: Mention | None = None  # the name that comes straight after the card
    missed_penalty: bool = False  # as a label. The play reader says whose it is


class _Outline:
    def __init__(self, passage: str, mentions: Sequence[Mention], lines: Sequence[Scoreline]) -> None:
        label = LABEL.match(passage)
        # Blanked, not cut, so that the mentions keep their places.
        passage = re.sub(rf"(?i)^{_STAMP.pattern}|#\w+|@|[{_P}{_T}{_S}]", lambda found: "\0" * len(found[0]), passage)
        names = [m for m in mentions if m.start >= (label.end() if label else 0) and passage[m.start] != "\0"]
        pieces: list[Mention | Scoreline] = [*lines, *names]
        self.text, position = "", 0
        self.names: dict[int, Mention] = {}
        self.lines: dict[int, Scoreline] = {}
        for piece in sorted(pieces, key=lambda piece: piece.start):
            if piece.start >= position:
                self.text += passage[position : piece.start].replace("\0", "")
                if isinstance(piece, Mention):
                    self.names[len(self.text)] = piece
                else:
                    self.lines[len(self.text)] = piece
                self.text += _S if isinstance(piece, Scoreline) else _P if piece.is_person else _T
                position = piece.end
        self.text += passage[position:].replace("\0", "")

    def names_in(self, start: int, end: int) -> list[Mention]:
        return [name for at, name in self.names.items() if start <= at < end]


def read_notation(passage: str, mentions: Sequence[Mention], lines: Sequence[Scoreline]) -> Notation:
    outline = _Outline(passage, mentions, lines)
    text, flags, roles = outline.text, set(), []
    whistle, goal = (next(filter(None, (p.match(text) for p in group)), None) for group in (_WHISTLES, _GOAL_TITLES))
    if whistle:
        flags.add("full_time" if whistle["full_time"] else "half_time")
    if goal:
        flags |= {"goal", "penalty"} if goal["penalty"] else {"goal"}
        roles.append((outline.names[goal.start("who")], "own_goal" if goal["own_goal"] else "scorer"))
    if (ticker := TICKER.match(text)) and text[ticker.end() :].rstrip(". ") == _P:
        name, role = outline.names[ticker.end()], str(ticker.lastgroup)
        if name.players or " " in name.name and not name.maybe_word:  # `Red Card Rescinded` is nobody's
            flags |= _TICKER_FLAGS.get(role, set())
            roles.append((name, role))
    for change in max((list(pattern.finditer(text)) for pattern in (*_CHANGES, _A_TICKERS_CHANGE)), key=len):
        roles += [(name, role) for role in ("on", "off") for name in outline.names_in(*change.span(role))]
    marked, title = tuple(_marked(outline)), whistle or goal
    score = next((line for at, line in outline.lines.items() if title and at < title.end()), None)
    cards = found[0] + "🟥" * bool(found["red"]) if (found := _CARD.match(text)) else ""
    cards = cards or "🟥" * bool(_A_MAN_SHORT.match(text))
    return Notation(
        frozenset(flags),
        tuple(roles),
        None if any(one.line == score for one in marked) else score,
        marked,
        None if not cards else "yellow" if "🟥" not in cards else "second_yellow" if "🟨" in cards else "red",
        bool(_ANNOUNCEMENT.match(text)),
        outline.names[named.end() - 1] if found and (named := _ITS_NAME.match(text, found.end())) else None,
        bool(_A_MISSED_PENALTY.match(text)),
    )


def _marked(outline: _Outline) -> Iterator[Marked]:
    for at, line in outline.lines.items():
        before, after = re.split(r"(?<!agg)[.!?]\s|\n", outline.text[:at], flags=re.I)[-1], outline.text[at + 1 :]
        if _NOT_NOW.search(before + re.split(r"[.!?,\n]| and ", after)[0]):
            continue
        for kind, word in _KINDS.items():
            labelled = re.search(rf"(?:^|[(\[|,] ?){word}(?: score)?:? ?$", before, re.I)
            follows = re.match(rf"\)?(?: \w+)? (?:on|in the) {word}| \(?{word}(?![\s:]*[{_S}{_T}])", after, re.I)
            # `Verano beat Dunmore 5-2 on aggregate` is another tie.
            others = any(name.kind == "stranger" for name in outline.names_in(at - len(before), at))
            if labelled or follows and not others:
                yield Marked(line, kind, *(_standing(outline, at - len(before), at) if follows else (None, False)))


def _standing(outline: _Outline, start: int, at: int) -> tuple[Side | None, bool]:
    """Who is ahead by the last verb before the scoreline, or the word after it, and whether that is the result."""
    # In `win 1-0 (2-3 on aggregate)` the verb is of the earlier score alone.
    own, (first, second) = outline.text.rfind(_S, start, at), outline.lines[at].goals
    own = own if first < second or " but " in outline.text[own:at] else -1
    verbs = [v for v in _STANDING.finditer(outline.text, start, at) if v.start() > own or _OF_A_TIE.fullmatch(v[0])]
    verbs += filter(None, [_STANDING.match(outline.text, at + 2)])
    teams = [name.side for name in outline.names_in(start, verbs[-1].start()) if not name.is_person] if verbs else []
    if not teams or not teams[-1]:
        return None, False
    before, _, since = outline.text[start : verbs[-1].start()].rpartition(_T)
    an_object = not re.search(r"(?:\b(?:and|but|as)|,) $", before) and re.search(r"\b(?:but|and|to)\b", since)
    if len(set(teams)) > 1 and an_object:  # `Aldwick score against Verano but trail`
        return None, False
    sense = verbs[-1].lastgroup
    return teams[-1] if sense in ("won", "leads") else opponent(teams[-1]), sense in ("won", "lost")
