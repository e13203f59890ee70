"""Checks a light edit against its source. Both hold stand-in names, so every name is one capitalised word."""

import re

from core.article.agents import misattributed
from core.article.lexicon import EPITHET, FUNCTION_WORDS, PLAIN_FORM, is_verb, names, stem, table
from core.names.masking import CLUBS
from core.text import ordinary_words, sentences

_MOST_NEW_WORDS = 2
_LONGEST = 48
_CLAIMS = [(re.compile(rf"\b(?:{said})\b"), re.compile(rf"\b(?:{support})")) for said, support in table("claims.txt")]
# A report may bring these in without saying anything new.
_NEUTRAL = FUNCTION_WORDS | frozenset(
    "ball effort attempt shot strike area box goal net saw sent went put made took way through fired found set teed "
    "finished finish met forced tested goalkeeper following pass picked played inside range direct".split()
)
_REFERENCE = re.compile(rf"\b(?:[Hh]e|[Hh]is|[Hh]im|[Ss]he|[Hh]er)\b|{EPITHET}")
_LIVE_SPEAK = re.compile(
    r"[!?\"“”…]|\.\.|\b(?:we|us|our|i|you|your|now|tonight|today|here|this|these|so far|ago|at the moment|currently|"
    r"often|latest|"
    r"is|are|has|have(?<!should have)(?<!could have)(?<!to have)(?<!would have)(?<!might have)|does|can|cannot|will|"
    r"isn't|can't|doesn't|won't|it's|that's|he's|there's|they're)\b",
    re.I,
)
_LOOKS_BACK = re.compile(
    r"^(?:But|And|However|They|Their|It|That|From the|The (?:shot|strike|effort|header|delivery|clearance))\b|"
    r"^[^.,]{0,40}\b(?:resulting|ensuing|subsequent|the rebound)\b"
)
_CLAUSE_ENDS = re.compile(r"[.,;]|\b(?:and|but|as|after|before|when|where|who|whose|which|while|that)\b")
_ANY_OPPONENT = re.compile(r"keeper|stopper|defender|-back|centre-half|\bman\b")
_NO_MAIN_CLAUSE = re.compile(r"^[A-Z]\w+, (?:who|whose)\b(?![^.]*, (?!but|and))")
_PRESENT_VERB = re.compile(r"\b(?:[A-Z][a-z]+|he|she|who|it|which|and|but|then|ball|shot|effort) ([a-z]{2,}[^s'\W])s\b")
_VERB_BY_PLACE = re.compile(
    r"\b[A-Z][a-z]+ (?!was|has|towards|perhaps)([a-z]{2,}[^s'\W])s (?:\w+self|the|an?|his|her|it)\b"
)
_TEAM_VERB = re.compile(rf"(?:^|\b(?:and|but|as) )(?:{'|'.join(CLUBS)}|[Tt]he (?:hosts|visitors)) ([a-z]+)")
_PASTS = frozenset([*PLAIN_FORM, *"was were had could did would cut hit put set let beat".split()])
_PLURAL_NOUNS = frozenset("defender player team yard minute fan point goal leg hand shirt side host exchange".split())
_PASSES_TO = "to|for|found|fed|set up|teed up|picked out|played in"
_OWN_PASS = re.compile(rf"\b([A-Z]\w+)\b[^A-Z.]* (?:{_PASSES_TO}) \1\b")
_PASS_TO_NOBODY = re.compile(rf" [^A-Z.,]*\band (?!(?:the|it|his|her|an?) )(?:[^A-Z.,]* )?(?:{_PASSES_TO}) ({EPITHET})")
_REMARK = re.compile(r"^Only [A-Z]\w+ (?:could|would)\b")
_KEEPING = r"sav|den[iy]|stop|keep|kept|parr|palm|tip|claw|catch|gather|smother|equal|hold|block|push|claim|hands|arms"


def fact_problem(edit: str, source: str, hero: str | None = None) -> str | None:
    """Why the edit may say something that the source does not. `hero` is the player whom the state vouches for."""
    source_words = re.findall(r"\w+", source)
    named = [name[0] for name in names(edit)]
    if new := [name for name in named if name not in source_words and name.lower() not in source_words]:
        return f"names {new[0]}, whom the comment does not"
    if not _in_order([name for name in dict.fromkeys(named) if name != hero and name in source_words], source):
        return "has the names in another order than the comment"
    if new := [number for number in re.findall(r"\d+", edit) if number not in re.findall(r"\d+", source)]:
        return f"has the number {new[0]}, which the comment does not"
    said, heard = edit.lower().replace("-", " "), source.lower().replace("-", " ")
    for claim, support in _CLAIMS:
        if (found := claim.search(said)) and not support.search(heard):
            return f"says '{found[0]}', which the comment does not"
    stems = {stem(word.lower()) for word in source_words}
    unclaimed = re.sub("|".join(claim.pattern for claim, _ in _CLAIMS), " ", said)
    fresh = [word for word in re.findall(r"\b[a-z]+\b", unclaimed) if word not in _NEUTRAL and stem(word) not in stems]
    if len(fresh) > _MOST_NEW_WORDS or any(word not in ordinary_words() for word in fresh):
        return f"has words that the comment does not: {', '.join(fresh)}"
    for keeper in re.findall(r"\b(?:save from|(?:denied|saved|kept out|tested|stopped)(?: by)?) ([A-Z]\w+)", edit):
        if not re.search(
            rf"{keeper}[^.!]*?(?:{_KEEPING})|(?:{_KEEPING}|straight at|test)[^.!]*?{keeper}", source, re.I
        ):
            return f"has {keeper} making a save, which the comment does not"
    if (found := _OWN_PASS.search(edit)) and found[1] not in CLUBS and not _OWN_PASS.search(source):
        return f"has {found[1]} passing to {found[1]}"
    everyone = {name[0] for name in names(source)}
    return misattributed(edit, source, everyone - set(CLUBS), set(CLUBS))


def _in_order(wanted: list[str], source: str) -> bool:
    """A name may also stand where the source has `the goalkeeper` or `he`, once it has been given."""
    given: set[str] = set()
    waiting = list(wanted)
    for token in re.finditer(rf"(?P<reference>{EPITHET})|\w+", source):
        given.add(token[0])
        if waiting and (token[0] == waiting[0] or token["reference"] and waiting[0] in given):
            waiting.pop(0)
        while token["reference"] and waiting and waiting[0] in token[0]:
            waiting.pop(0)
    return not waiting


def _has_past_verb(text: str) -> bool:
    return any(word in _PASTS or word.endswith("ed") for word in re.findall(r"[a-z]+", text))


def style_problem(edit: str, standalone: bool = True) -> str | None:
    """Why the edit would not pass as a sentence of a report."""
    split = edit.split()
    if not edit.endswith(".") or not edit[0].isupper() or not 4 <= len(split) <= _LONGEST or len(sentences(edit)) > 2:
        return "is not a whole sentence of a usable length"
    if found := _LIVE_SPEAK.search(edit) or _REMARK.search(edit):
        return f"speaks like a commentator ('{found[0]}')"
    if re.search(r"\b\d+-\d+\b", edit):
        return "gives a score, which only the state may do"
    candidates = (verb for verb in _PRESENT_VERB.findall(edit) if verb not in _PLURAL_NOUNS)
    verbs = [verb for verb in candidates if is_verb(verb) or verb.endswith("e") and is_verb(verb[:-1])]
    if verbs := verbs or [verb for verb in _VERB_BY_PLACE.findall(edit) if verb not in _PLURAL_NOUNS]:
        return f"leaves '{verbs[0]}s' in the present"
    if verbs := [verb for verb in _TEAM_VERB.findall(edit) if is_verb(verb) and not _has_past_verb(verb)]:
        return f"leaves '{verbs[0]}' in the present"
    if re.search(r", but [^.]*, but ", edit):
        return "has one 'but' too many"
    if not all(map(_has_past_verb, sentences(edit))) or _NO_MAIN_CLAUSE.search(edit):
        return "has no verb"
    content = [stem(word) for word in re.findall(r"\b[a-z]+\b", edit) if word not in FUNCTION_WORDS]
    pairs = list(zip(content, content[1:], strict=False))
    if len(set(pairs)) < len(pairs) or re.search(
        r"\b(\w+) \1\b|struck[^,]* strike|headed[^,]* header|\bshot[^,]* shot", edit
    ):
        return "repeats itself"
    if not standalone:
        return None
    people, reference = [name for name in names(edit) if name[0] not in CLUBS], _REFERENCE.search(edit)
    if not people or reference and reference.start() < people[0].start() or _LOOKS_BACK.search(edit):
        return "refers to someone or something that it does not name"
    # In `Smith denied the frontman`, the frontman is someone else.
    clause = _CLAUSE_ENDS.split(edit[people[0].end() :])[0]
    if (other := re.search(EPITHET, clause)) and not names(f"x {clause[: other.start()]}"):
        return None if _ANY_OPPONENT.search(other[0]) else f"does not name '{other[0]}'"
    # So he is in `Smith turned and passed to the frontman`.
    if (other := _PASS_TO_NOBODY.match(edit, people[0].end())) and not _ANY_OPPONENT.search(other[1]):
        return f"does not name '{other[1]}'"
    return None
