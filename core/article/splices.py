"""Finds where an edit has cut its comment, and whether the two ends of each cut belong together.

Most wrong edits use only the comment's own words: they join the start of one clause to the end of another.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from core.article.lexicon import EPITHET, FUNCTION_WORDS, names, stem, table
from core.names.masking import CLUBS

_TOKEN = re.compile(rf"(?:{EPITHET})(?![\w-])|\w+|'s\b|[.,!?;:]| - ")
_EPITHET = re.compile(EPITHET)
_NAMED_THING = re.compile(r"\b[Tt]he ((?:[A-Z]\w* ?)+)")  # the Champions League
_JOINS = frozenset(
    ". , ! ? ; : - and but as before after when where who whose which while that only however although though".split()
)
_GLUE = FUNCTION_WORDS | _JOINS | {"'s"}
_DOUBTING = frozenset(
    "not t no never cannot unable fail fails failed failing instead if will would should could might may almost "
    "nearly tries tried try trying attempts looks looked looking thinks thought believes without".split()
)
_FILLER = re.compile(r"\w+ly|this|time|yet|then|just|also|now|again|once|still|well|somehow|soon|meanwhile|he|she")
_PRONOUNS = frozenset("he she his her him".split())
_OFFICIALS = frozenset("referee ref official linesman".split())
_KEEPER = re.compile("keeper|stopper")
_DEFENDING = re.compile(r"sav|stop|block|tackl|den[iy]|defend|clear", re.I)
_ATTACKER = "(unnamed)"  # `What a save by Smith!` has a second player in it
_DETERMINERS = frozenset("a an the his her their".split())
_NEGATIONS = frozenset("not t no never cannot".split())
_SUFFERS = frozenset("has have sees see".split())
_DIRECTIONS = frozenset("from into over past off".split())
_RELATIVES = frozenset("who whose which".split())
_OWN_SUBJECT = frozenset("a an the it its there this".split())
_SAME = {stem(word): line.split()[0] for (line,) in table("synonyms.txt") for word in line.split()}
_MOST_DROPPED = 6  # words inside one clause
# A data feed's fixed formulas are not sentences. They are retold rather than cut, and the other checks suffice.
_FORMULA = re.compile(
    r"(?:^|[.!] )[A-Z]\w+ (?:(?:(?:left|right) footed shot|header) from|"
    r"(?:converts the penalty|from a free kick|hits the (?:bar|\w+ post)) with a (?:\w+ footed shot|header))|"
    r"^(?:Attempt \w+|Penalty (?:saved|missed))[.!]|\bAssisted by |^Own Goal by |^Second yellow card to |"
    r"^\w+ is shown the red card"
)


@dataclass(frozen=True)
class _Cut:
    """Between two words that the edit kept. `before` is empty at the start, and `after` at the end."""

    before: str
    dropped: list[str]
    added: list[str]
    after: str
    named: frozenset[str]  # the people and clubs that the comment has named by the end of the cut


def unsafe_cut(edit: str, source: str, hero: str | None = None) -> str | None:
    """Why a cut may have changed the meaning. `hero` is the player whom the state vouches for."""
    if _FORMULA.search(source):
        return None
    things = {word for found in _NAMED_THING.findall(source) for word in found.split()}
    people = {name[0] for name in names(source)} - things - set(CLUBS)
    if _DEFENDING.search(source.partition("!")[0]) and "!" in source:
        people.add(_ATTACKER)
    old, new = ([token[0].strip() for token in _TOKEN.finditer(_in_full(text))] for text in (source, edit))
    blocks = SequenceMatcher(None, list(map(_key, old)), list(map(_key, new)), autojunk=False).get_matching_blocks()
    pairs = [(a + n, b + n) for a, b, size in blocks for n in range(size)]
    problems = (
        _new_word(cut, people, hero) or _lost_word(cut) or _lost_clause(cut, people) or _bad_join(cut, people, hero)
        for cut in _cuts(old, new, pairs, people)
    )
    return next(filter(None, problems), None) or _lost_antecedent(old, new, pairs, people, hero)


def _in_full(text: str) -> str:
    """`can't` must line up with `could not`."""
    text = re.sub(r"\b(?:can['’]t|cannot)\b", "could not", text)
    return re.sub(r"['’]re\b", " are", re.sub(r"(?<!\bwo)n['’]t\b", " not", text))


def _key(token: str) -> str:
    return _SAME.get(stem(token.lower()), stem(token.lower()))


def _is_content(token: str) -> bool:
    return token.lower() not in _GLUE and not _EPITHET.fullmatch(token)


def _cuts(old: list[str], new: list[str], pairs: list[tuple[int, int]], people: set[str]) -> Iterator[_Cut]:
    kept = [(a, b) for a, b in pairs if _is_content(new[b])]
    for (a, b), (next_a, next_b) in zip([(-1, -1), *kept], [*kept, (len(old), len(new))], strict=True):
        dropped, added = old[a + 1 : next_a], new[b + 1 : next_b]
        if list(map(_key, dropped)) != list(map(_key, added)):
            before, after = old[a] if a >= 0 else "", old[next_a] if next_a < len(old) else ""
            yield _Cut(before, dropped, added, after, frozenset({*people, *CLUBS} & {_ATTACKER, *old[:next_a]}))


def _is_reference(token: str) -> bool:
    return token.lower() in _PRONOUNS or bool(_EPITHET.fullmatch(token)) and not _KEEPER.search(token)


def _lost_antecedent(
    old: list[str], new: list[str], pairs: list[tuple[int, int]], people: set[str], hero: str | None
) -> str | None:
    """A `he` or `the winger` that is kept, where the person it may stand for is not."""
    persons = [n for n, token in enumerate(old) if token in people or token.lower() in _OFFICIALS]
    ends = [-1, *(n for n, token in enumerate(old) if token in ".!?")]
    for at, place in (pair for pair in pairs if _is_reference(new[pair[1]])):
        *_, last_but_one, last = [-1, *(end for end in ends if end < at)]
        earlier = [n for n in persons if n < at]
        subject = [n for n in earlier if n > last_but_one][:1] if at == last + 1 else []
        if lost := [old[n] for n in (*earlier[-1:], *subject) if old[n] not in (hero, *new[:place])]:
            return f"keeps '{new[place]}' without {lost[0]}, whom it may mean"
    return None


def _onset(tokens: Sequence[str]) -> list[str]:
    """What comes after the last join: the words with which the next clause opens."""
    start = max((n + 1 for n, token in enumerate(tokens) if token.lower() in _JOINS), default=0)
    return [token[0].lower() + token[1:] if " " in token else token.lower() for token in tokens[start:]]


def _new_word(cut: _Cut, people: set[str], hero: str | None) -> str | None:
    if _NEGATIONS.intersection(cut.added) and not _NEGATIONS.intersection(cut.dropped):
        return "adds a denial that the comment does not have there"
    for token in (token for token in cut.added if _is_content(token) or token in _DIRECTIONS):
        if token in people and token != hero and len(people) > 1:
            return f"puts {token} where the comment does not name him"
        if token not in people and token != "ball" and _key(token) not in map(_key, cut.dropped):
            return f"puts '{token}' where the comment has nothing like it"
    return None


def _lost_word(cut: _Cut) -> str | None:
    onset, added = _onset(cut.dropped) if cut.after else [], {token.lower() for token in cut.added}
    doubting = _DOUBTING | {"rather"} if "than" in onset else _DOUBTING
    if (doubts := doubting.intersection(onset)) and not doubting & added:
        return f"drops '{min(doubts)}'"
    if _loses_a_passive(cut.after, onset, added):
        return f"turns '{cut.after}' from what was done into who did it"
    return None


def _loses_a_passive(verb: str, onset: list[str], added: set[str]) -> bool:
    """`The shot is blocked` and `Smith has a shot blocked` may not lose the word that makes them passive."""
    if not verb.islower() or {"was", "were", "being", "been"} & added:
        return False
    if {"is", "are", "was", "were"}.intersection(onset[-2:]) and not verb.endswith("ing"):
        return True
    words = [word for word in onset if not _is_filler(word)]
    suffers = len(words) > 1 and words[0] in _SUFFERS and "been" not in words
    return suffers and verb.endswith("ed") and not {"had", "saw"} & added


def _lost_clause(cut: _Cut, people: set[str]) -> str | None:
    """The words after the cut lean on a clause that went with it."""
    if not cut.before or not cut.after:
        return None
    relative = max((n for n, token in enumerate(cut.dropped) if token in _RELATIVES), default=None)
    if relative is not None and cut.dropped[relative] in cut.added:
        gone = [token for token in cut.dropped[:relative] if token != ","]
        if any(token.lower() in _JOINS or token in people for token in gone) and gone[-1] != cut.before:
            return f"keeps '{cut.dropped[relative]}' without what it refers to"
    moves_alone = cut.after == "ball" and _onset(cut.added) == ["the"] and _JOINS.intersection(cut.added)
    if moves_alone and people.intersection(cut.dropped):
        return "drops the player who last touched the ball"
    by_a_comma = {token.lower() for token in cut.added} & _JOINS == {","} and not cut.after.endswith("ing")
    if by_a_comma and "." in cut.dropped or cut.after == "instead" and any(map(_is_content, cut.dropped)):
        return f"joins '{cut.after}' to another clause than its own"
    return None


def _names_the_reference(cut: _Cut, people: set[str], hero: str | None) -> bool:
    """`Chance for Smith! The winger shoots` as `Smith shot`. Nobody else is named yet, or he is the known scorer."""
    name = next((token for token in reversed((cut.before, *cut.added)) if token not in _GLUE), "")
    if name in CLUBS and cut.named == {name}:
        opening = [word for word in _onset(cut.dropped) if not _is_filler(word)]
        return opening == ["they"] or not opening and cut.dropped[-1:] in (["who"], ["and"])
    if name not in people or name != hero and cut.named - set(CLUBS) != {name}:
        return False
    kept = set(map(_key, cut.added))
    lost = [word for word in _onset(cut.dropped) if _key(word) not in kept and not _is_filler(word)]
    if lost:
        return len(lost) == 1 and _is_reference(lost[0])
    start = max((n + 1 for n, token in enumerate(cut.dropped) if token in ".!?"), default=0)
    return any(map(_is_reference, (*_onset(cut.dropped), *cut.dropped[start : start + 1])))


def _is_filler(word: str) -> bool:
    return bool(_FILLER.fullmatch(word))


def _bad_join(cut: _Cut, people: set[str], hero: str | None) -> str | None:
    onset, kept = _onset(cut.dropped), _onset(cut.added)
    if not cut.after or not cut.before and (cut.after in {*people, *CLUBS} or people.intersection(cut.added)):
        return None
    if _names_the_reference(cut, people, hero):
        return None
    spliced = f"joins '{cut.after}' to another clause than its own"
    lost = [word for word in onset if _key(word) not in map(_key, kept) and not _is_filler(word)]
    others = [] if len(people) == 1 else _others_dropped(cut, people)
    if cut.before and not any(token.lower() in _JOINS for token in cut.added):
        if cut.before in people and not others and not set(lost) - {cut.before.lower()}:
            return None  # the same player goes on to his next action
        crosses = any(token.lower() in _JOINS - {",", "-"} for token in cut.dropped)
        return spliced if crosses or others or len(cut.dropped) > _MOST_DROPPED else None
    named = people.intersection(cut.added[-2:])
    adjectives = _DETERMINERS.intersection(kept) and len(lost) <= 3 and not FUNCTION_WORDS.intersection(lost)
    lone_person = len(lost) == 1 and _EPITHET.fullmatch(lost[0]) and (named or len(people) == 1)
    if lost and not adjectives and not lone_person:
        return spliced
    own_epithet = kept and kept[0] in onset and _EPITHET.fullmatch(kept[0])
    has_subject = cut.after in {*people, *CLUBS} or named or _OWN_SUBJECT.intersection(kept[:1]) or own_epithet
    return f"may give '{cut.after}' to another player" if others and not has_subject else None


def _others_dropped(cut: _Cut, people: set[str]) -> list[str]:
    """People who go with the cut, and whom the words after it might have been about."""
    joins = [n for n, token in enumerate(cut.dropped) if token.lower() in _JOINS]
    # In `wins it from Jones and shoots`, Jones cannot be the one who shoots.
    plain_and = len(joins) == 1 and cut.dropped[joins[0]] in ("and", "but") and not _onset(cut.dropped) and cut.before
    still_there = {token.lower() for token in (cut.before, *cut.added)}
    tokens = [] if plain_and else [token for token in cut.dropped if token.lower() not in still_there]
    return [token for token in tokens if token in people or _EPITHET.fullmatch(token)]
