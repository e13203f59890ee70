"""Who is playing, for formats that have no field for it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from core.errors import MatchdeskError
from core.match import Comment
from core.names.sheets import BENCH_WORDS, SIDE_WORDS, listings, own_and_rival
from core.text import simplify, words

Fixture = tuple[str, str]

_SHORTENED = ("St", "Man", "Sheff", "Nottm", "Notts", "Atl", "Ath", "Dep", "Bor")  # never a name's last word
_WORD = rf"(?:(?:{'|'.join(_SHORTENED)})\.|(?:[A-Z]\.)+[A-Z]?|[^\W\d_a-zà-ÿ][\w'’/-]*)"
_TEAM = rf"(?:\d{{1,4}}\.? )?{_WORD}(?: (?:(?:&|and|de|del|la|of) )?{_WORD}){{0,4}}(?: \d{{2,4}})?"
_VERSUS = re.compile(
    rf"({_TEAM}) (?i:vs?\.?|versus) ({_TEAM})(?: (?:live|as it happened|commentary|updates|match thread)\b.*)?"
)
_SCORE = re.compile(rf"({_TEAM}) \d{{1,2}} ?[-–:] ?\d{{1,2}} ({_TEAM})")
_SCORE_EACH = re.compile(rf"(?:Match ends, |Half ends, |Goal! +)({_TEAM}) \d{{1,2}}, ({_TEAM}) \d{{1,2}}\.")
_NOT_SHORTENED = "".join(rf"(?<!\b{word})" for word in (*_SHORTENED, "vs", "v", "[A-Z]"))
_CLAUSE_END = re.compile(
    rf"[!?\n()|,;#=*]|:(?!\d)|\.(?<=Group [A-Z]\.)|(?=\.){_NOT_SHORTENED}(?<!\d)\.|(?<!\.[A-Z])\.$|(?<!\d) [-–—] "
)
_FULL_STOP = re.compile(r"(?<!\.[A-Z])\.$")
_PICTURES = re.compile("[\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]+")
_LABEL = re.compile(r"^\W*(?:(?:full|half)[- ]?time|ft|ht|go+a+l|final score|result|live)\b\W*", re.I)
_TITLE_TAIL = re.compile(
    r" (?:live|as it happened|(?:match |text )?(?:commentary|updates|thread|report|blog|recap|highlights))\b.*", re.I
)
_COMPETITION = re.compile(
    rf"(?:{_WORD} ){{1,4}}(?:League|Cup|Trophy|Vase|Shield|Division|Championship|Premiership)"
    r"(?: (?:One|Two|North|South|East|West|Premier|Division))*"
)
_HEADING_WORD = re.compile(r".|xi|start(?:ing|ers)|teams?|news|line|(?:line)?ups?|the|for|our|today")
LOOKS_AHEAD = re.compile(r"(?i)\b(?:next(?! gen)|coming (?:up|soon)|upcoming|to (?:come|follow)|tomorrow|later)\b")
_LONGEST_CLAUSE = 120


class TeamsUnknown(MatchdeskError):
    """The commentary was read, but the user has to name the teams."""


def _clauses(text: str) -> list[str]:
    return _CLAUSE_END.split(text if text.isascii() else _PICTURES.sub("|", text))


def _fixtures(text: str, pattern: re.Pattern[str]) -> Iterator[Fixture]:
    for clause in _clauses(text):
        if len(clause) <= _LONGEST_CLAUSE and (found := pattern.fullmatch(_LABEL.sub("", " ".join(clause.split())))):
            yield _unshouted(found[1]), _unshouted(_TITLE_TAIL.sub("", found[2]))


def _unshouted(name: str) -> str:
    return " ".join(word.title() if len(word) > 3 else word for word in name.split()) if name.isupper() else name


def _in_title(title: str) -> Fixture | None:
    return next((fixture for pattern in (_VERSUS, _SCORE) for fixture in _fixtures(title, pattern)), None)


def is_trailer(line: str) -> bool:
    """`Next up: A v B` is said in one match about another."""
    return bool(LOOKS_AHEAD.search(line)) and any(_fixtures(line, _VERSUS))


def is_title(line: str) -> bool:
    """Whether a line only names the match, as `Aldwick v Verano: Harbour Cup` does and `FT: A 1-0 B` does not."""
    is_a_comment = len(line) > _LONGEST_CLAUSE or _LABEL.match(line) or _FULL_STOP.search(line)
    return not is_a_comment and bool(_in_title(line)) and not is_trailer(line)


def is_fixture(line: str) -> bool:
    """A title with no score in it."""
    return is_title(line) and any(_fixtures(line, _VERSUS))


def titles_another_match(line: str, title: str) -> bool:
    """Under `title`, a score between the same teams is that match's own."""
    teams = _in_title(title) if is_title(line) else None
    return bool(teams) and (_in_title(line) != teams or is_fixture(line))


def beside_the_teams(title: str) -> list[str]:
    """What else a title says, clause by clause. `Live` and `Match thread` say nothing."""
    others = (clause for clause in _clauses(title) if not _in_title(clause))
    return [said for clause in others if words(said := _TITLE_TAIL.sub("", f" {clause}").strip())]


def competition_in_title(title: str) -> str | None:
    return next(filter(_COMPETITION.fullmatch, beside_the_teams(title)), None)


def teams_in_title(title: str) -> Fixture:
    """Blank if it names none."""
    return _in_title(title) or ("", "")


def _in_scorelines(comments: Sequence[Comment]) -> Fixture | None:
    """The pair named most often, since scores from other grounds are reported too."""
    votes: Counter[Fixture] = Counter()
    for comment in comments:
        for fixture in _fixtures(comment.text, _SCORE):
            votes[fixture] += 3 if _LABEL.match(comment.text) else 1
        if found := _SCORE_EACH.search(comment.text):
            votes[found[1], found[2]] += 3
    return votes.most_common(1)[0][0] if votes else None


def _in_sheets(comments: Sequence[Comment]) -> Fixture | None:
    teams: list[str] = []
    for comment in comments:
        for heading, _ in listings(comment.text):
            if BENCH_WORDS.isdisjoint(heading):
                spelling = {simplify(word): word for word in re.findall(r"[^\W_]+", comment.text)[::-1]}
                own = own_and_rival(heading)[0]
                name = [spelling.get(w, w) for w in own if w not in SIDE_WORDS and not _HEADING_WORD.fullmatch(w)]
                if re.fullmatch(_TEAM, team := _unshouted(" ".join(name))) and team not in teams:
                    teams.insert(0 if "home" in map(SIDE_WORDS.get, own) else len(teams), team)
    return (teams[0], teams[1]) if len(teams) == 2 else None


def _in_opening(comments: Sequence[Comment]) -> Fixture | None:
    """A title that is not the first line, or is the last because the newest comment is first."""
    build_up = list(takewhile(lambda comment: not comment.minute, comments[:5]))
    ends = (c for c in (*comments[:5], *comments[-5:]) if not c.minute and (c in build_up or not is_trailer(c.text)))
    return next((fixture for comment in ends for fixture in _fixtures(comment.text, _VERSUS)), None)


def _in_commentary(comments: Sequence[Comment]) -> Fixture | None:
    return _in_scorelines(comments) or _in_sheets(comments) or _in_opening(comments)


def trailed_teams(before: Sequence[Comment], comments: Sequence[Comment]) -> Fixture:
    """The fixture that the match before looked ahead to, for a match that names no teams. Or else blank."""
    after_play = takewhile(lambda comment: not comment.minute, reversed(before))
    trailers = [comment.text for comment in after_play if is_trailer(comment.text)]
    return teams_in_title(trailers[0] if len(trailers) == 1 and not _in_commentary(comments) else "")


def find_teams(title: str, comments: Sequence[Comment], home: str | None, away: str | None) -> Fixture:
    """The names given, or else those in the title, the scorelines or the headings of the team sheets."""
    if home and away:
        return home, away
    found = _in_title(title) or _in_commentary(comments)
    if found is None:
        raise TeamsUnknown("the commentary does not say which teams are playing. Pass --home and --away.")
    return home or found[0], away or found[1]
