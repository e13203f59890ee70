"""Carries a corrected name into the copy, whoever wrote the sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from rapidfuzz import fuzz

from core.copy.claims import KnownName, ToldMatch, all_names
from core.copy.document import Copy, Passage
from core.text import ordinary_words, simplify

Renames = tuple[tuple[str, str], ...]  # old words, and new
_ALIKE, _RESPELT = 60, 80


def _likeness(one: str, other: str) -> float:
    return fuzz.ratio(simplify(one), simplify(other))


def _changed_words(old: str, new: str) -> Renames:
    """Nothing if they are different names, or if one only adds to the other."""
    before, after = old.split(), new.split()
    lost, gained = [word for word in before if word not in after], [word for word in after if word not in before]
    if not lost or not gained:
        return ()
    if len(lost) == len(gained) == 1 < len(before):
        return ((lost[0], gained[0]),)
    pairs = tuple((word, max((_likeness(word, other), other) for other in gained)[1]) for word in lost)
    return pairs if all(_likeness(*pair) >= _ALIKE for pair in pairs) else ()


def _is_replaced(old: KnownName, new: KnownName) -> bool:
    """A player may have left the sheet as another joined it, but a team, a ground or a cup has only been renamed."""
    before, after = set(old.text.split()), set(new.text.split())
    return old.of == new.of != "player" and bool(before - after and after - before)


def _successors(had: Sequence[KnownName], now: Sequence[KnownName]) -> dict[KnownName, KnownName]:
    """What each name that has gone has become, the likeliest first."""
    gone, added = [name for name in had if name not in now], [name for name in now if name not in had]
    pairs = [(old, new) for old in gone for new in added if old.match_id == new.match_id]
    found: dict[KnownName, KnownName] = {}

    def nearness(pair: tuple[KnownName, KnownName]) -> float:
        """Two teams that are both named anew keep their order, however the letters fall."""
        likeness = _likeness(pair[0].text, pair[1].text)
        return _RESPELT if pair[0].of == pair[1].of == "team" and likeness < _RESPELT else likeness

    for old, new in sorted(pairs, key=nearness, reverse=True):
        follows = _changed_words(old.text, new.text) or _is_replaced(old, new)
        if follows and old not in found and new not in found.values():
            found[old] = new
    return found


def _is_anothers(word: str, name: str, copy: Copy) -> bool:
    """Whether the copy has it in another name too: `Sam Okoro`, `Bristol Rovers`."""
    patterns = (rf"\b([A-Z][\w-]+) {re.escape(word)}\b", rf"\b{re.escape(word)} ([A-Z][\w-]+)")
    beside = (other for pattern in patterns for passage in copy.passages for other in re.findall(pattern, passage.text))
    return any(other not in name.split() and simplify(other) not in ordinary_words() for other in beside)


def renames_for(copy: Copy, told_matches: Sequence[ToldMatch]) -> Renames:
    """Those that would change its text. A word that another name still has is changed only within the whole name."""
    now = all_names(told_matches)
    untold = (name for name in copy.names if all(name.match_id != one.match.id for one in told_matches))
    in_use = {word for name in (*now, *untold) for word in name.text.split()}
    found: list[tuple[str, str]] = []
    for old, new in _successors(copy.names, now).items():
        # `Cup` and `Road` are in many names.
        parts = old.text.split() if new.of in ("team", "player") else []
        its_own = [word for word in parts if word not in in_use and not _is_anothers(word, old.text, copy)]
        if not parts and old.text in in_use:  # a ground that was named by its town
            continue
        if changed := _changed_words(old.text, new.text):
            found += changed if set(dict(changed)) <= set(its_own) else [(old.text, new.text)]
        else:
            runs = (parts[start:stop] for start, stop in combinations(range(len(parts) + 1), 2))
            named = (run for run in runs if run[0][0].isupper() and run[-1][0].isupper())
            forms = (" ".join(run) for run in named if not set(its_own).isdisjoint(run))
            found += [(form, new.text) for form in (old.text, *forms)]
    changing = tuple(one for one in dict.fromkeys(found) if any(renamed_passage(p, (one,)) != p for p in copy.passages))
    # The longest match wins, so a name that is set against itself stays: `Aldwick Road`.
    return (*changing, *((n.text, n.text) for n in now if changing and _renamed(n.text, changing) != n.text))


def renames_like(accepted: Renames, copy: Copy, told_matches: Sequence[ToldMatch]) -> Renames:
    """The same corrections for another copy, in which a word may be someone else's too."""
    corrected = {name for name in copy.names if accepted and _renamed(name.text, accepted) != name.text}
    unasked = {name for name in _successors(copy.names, all_names(told_matches)) if name not in corrected}
    return renames_for(replace(copy, names=tuple(name for name in copy.names if name not in unasked)), told_matches)


def with_later_names(copy: Copy, told_matches: Sequence[ToldMatch]) -> Copy:
    """Team sheets may arrive after the first edit. A correction that awaits its answer is kept waiting."""
    now = all_names(told_matches)
    waiting = {new: old for old, new in _successors(copy.names, now).items()}
    return replace(copy, names=tuple(waiting.get(name, name) for name in now))


def _renamed(text: str, renames: Renames) -> str:
    new = dict(renames)
    olds = "|".join(map(re.escape, sorted(new, key=len, reverse=True)))
    return re.sub(rf"(?<![\w@#])(?:{olds})(?!\w)", lambda found: new[found[0]], text)


def renamed_passage(passage: Passage, renames: Renames) -> Passage:
    """A quote is never reworded."""
    if passage.kind == "quote" or (text := _renamed(passage.text, renames)) == passage.text:
        return passage
    claims = tuple(replace(claim, player=claim.player and _renamed(claim.player, renames)) for claim in passage.claims)
    return replace(passage, text=text, drafted=_renamed(passage.drafted, renames), claims=claims)


def without_offer(copy: Copy, renames: Renames) -> Copy:
    """The text stays, and the correction is not offered again."""
    return replace(copy, names=tuple(replace(name, text=_renamed(name.text, renames)) for name in copy.names))


def renamed(copy: Copy, renames: Renames) -> Copy:
    return replace(without_offer(copy, renames), passages=tuple(renamed_passage(p, renames) for p in copy.passages))
