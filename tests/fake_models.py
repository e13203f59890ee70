"""Stands in for the models with a few keywords. It reads only invented matches, and loads in no time."""

import os
import re
import time
import zlib
from pathlib import Path

from core.reading.prompts import READ_BACK
from core.reading.vocabulary import ACT_FIELDS, FLAGS, READER_FLAGS, READER_ROLES, ROLES, SENTENCE_FIELDS

_FLAG_WORDS = {
    "goal": r"^Goal!",
    "penalty": r"^Goal!.*\bpenalty kick",
    "no_goal": r"ruled out",
    "overturn": r"overturned",
    "kick_off": r"^We are under way|^First Half begins",
    "half_time": r"^Half-time",
    "second_half": r"second half is under way",
    "full_time": r"^Full-time",
}
_ROLE_WORDS = {  # @ is the person asked about
    "scorer": r"^Goal! (?:Perhaps )?@",
    "assist": r"@ takes the assist|Credit @|assist[^.]* for @|for @, who claims|@ has been [^.]*assist",
    "yellow": r"@ (?:is booked|is shown the first yellow|goes into the book)",
    "red": r"@ is sent off",
    "on": r"@ (?:comes on|replaces?|takes the place|is sent on)|makes way for @",
    "off": r"(?:comes on for|replaces?|the place of) @|@ (?:trudges off|is down with cramp|[^.]*makes way)",
    "missed_penalty": r"@ misses the penalty",
    "disallowed": r"@'s strike is ruled out",
}
_STRIKES = (
    r"(?:shot|effort|header|volley|drive|strike|heads|headed|fires|firing|blazes|stabs|curls|lets fly|his luck"
    r"|turn it home)"
)
_OUTCOME_WORDS = {
    "off_line": r"off the line",
    "bar": r"Off the bar",
    "post": r"hits the post",
    "saved": r"\bsave|gathers|clutches|real stop",
    "blocked": r"charged down|blocked|thicket|in the way",
    "over": r"over the bar|blazes over|roof of the net",
    "wide": r"\bwide\b|side netting",
}
_DETAIL_WORDS = {
    "shot": {
        "header": r"\bhead(?:s|er|ed)\b",
        "volley": "volley",
        "curler": r"curl(?:s|ed)|bends",
        "penalty": "penalty kick",
    },
    "supply": {"cross": r"\bcross\b", "cutback": "cuts the ball back", "corner": r"hangs a corner|resulting corner"},
    "range": {"edge": "edge of the area", "long": r"(?:twenty-five|thirty) yards"},
    "place": {"top_corner": "top corner", "bottom_corner": "into the bottom corner"},
}
_TOPIC_WORDS = {  # with when it holds
    ("stakes", "before"): r"for a place in",
    ("form", "before"): r"unbeaten in",
    ("team_news", "before"): r"makes one change",
    ("run_of_play", "now"): r"longest spell|attack against defence|complete control",
    ("stakes", "after"): r"^The result takes",
    ("quote", "after"): r"^Manager \w+ \w+:",
}
_OCCASION_WORDS = {"competition": r"place in the (\w+ Cup)", "venue": r"welcome to ([A-Z][\w']+ [A-Z]\w+)"}
_SCORED = r"\b(?:swept|curled a shot|glanced|turn it home|thump a header in|headed it in|into the net)\b"
_CHANCE_WORDS = re.compile(r"\b(?:goal!|sent off|shot|saves?|heads?|header|bar|post|volley|wide|drive|stop)", re.I)
_PAST = dict(
    pair.split(":")
    for pair in """is:was are:were has:had cannot:could_not runs:ran wins:won swings:swung sells:sold bends:bent
    gathers:gathered drifts:drifted skips:skipped cuts:cut sweeps:swept meets:met flings:flung rises:rose heads:headed
    clips:clipped takes:took switches:switched steps:stepped curls:curled plays:played gets:got drills:drilled
    slides:slid collects:collected hits:hit beats:beat crashes:crashed slips:slipped hauls:hauled hangs:hung
    powers:powered twists:twisted whips:whipped darts:darted glances:glanced presses:pressed feeds:fed leads:led
    rolls:rolled races:raced blocks:blocked hurls:hurled flicks:flicked hooks:hooked lifts:lifted cushions:cushioned
    leans:leaned blazes:blazed flaps:flapped stabs:stabbed hacks:hacked threads:threaded fires:fired saves:saved
    drops:dropped throws:threw tries:tried""".split()  # noqa: SIM905
)


def _chance(pattern, text):
    return 0.99 if re.search(pattern, text) else 0.002


def _track(request):
    text, start, spans, _ = request.question
    slots = {}
    for begin, end, tag, slot in spans:
        if slot >= 0:
            roles = slots.setdefault(slot, dict.fromkeys(ROLES, 0.002))
            marked = f"{text[start:begin]}@{text[end:]}".strip()
            for role, pattern in _ROLE_WORDS.items() if tag != "score" and "team" not in tag else ():
                roles[role] = max(roles[role], _chance(pattern, marked))
            roles["current"] = 0.99 if tag == "score" else 0.002
    text = text[start:].strip()
    flags = {flag: _chance(_FLAG_WORDS[flag], text) if flag in _FLAG_WORDS else 0.002 for flag in FLAGS}
    if text.startswith("Goal! Perhaps"):
        for roles in slots.values():
            roles["scorer"] = min(roles["scorer"], 0.05)
    return {"flags": list(flags.values()), "slots": [list(slots[slot].values()) for slot in sorted(slots)]}


def spreads(choices, **values):
    """A model's answer for each field: sure of the value given, or else of the first choice. A dict gives chances."""

    def spread(value, options):
        if isinstance(value, dict):
            return [value.get(one, 0.0) for one in options]
        return [0.98 if one == value else 0.02 / (len(options) - 1) for one in options]

    return {name: spread(values.get(name, options[0]), options) for name, options in choices.items()}


def act(slot, word=(0, 0, 0.0), creator=None, stopper=None, victim=None, **values):
    return {
        "slot": slot,
        "fields": spreads(ACT_FIELDS, **values),
        "partners": {"creator": (creator, 0.98), "stopper": (stopper, 0.98), "victim": (victim, 0.98)},
        "words": {"shot_word": word, "supply_word": (0, 0, 0.0)},
    }


def _first(patterns, text):
    return next((value for value, pattern in patterns.items() if re.search(pattern, text)), None)


def _acts(text, start, people, roles):
    """The shooter is the scorer, or else whoever is named last before the word for a shot."""
    strike, passage = re.compile(rf"\b{_STRIKES}\b").search(text, start), text[start:]
    scorer = next((slot for _, slot in people if roles[slot]["scorer"] > 0.5), None)
    before = [slot for at, slot in people if strike and at < strike.start()]
    if passage.startswith(f" {READ_BACK}") and (struck := re.search(_SCORED, passage)):
        subjects = [slot for at, slot in people if at < start + struck.start() and text[at - 5 : at] != "from "]
        scorer = subjects[-1] if subjects else None
    outcome = "goal" if scorer is not None else _first(_OUTCOME_WORDS, passage) if before else None
    if outcome:
        details = {field: _first(patterns, passage) for field, patterns in _DETAIL_WORDS.items()}
        size = 2 if outcome in ("goal", "bar", "post", "off_line") or "What a save" in passage else 1
        word = (*strike.span(), 0.98) if strike else (0, 0, 0.0)
        yield act(before[-1] if scorer is None else scorer, word, outcome=outcome, size=size, **details)
    for at, slot in people:
        if roles[slot]["red"] > 0.5 and "hauls" in passage:
            yield act(slot, offence="last_man", sanction="red")
            break
        if re.match(r"\w+ is down with cramp", text[at:]):
            yield act(slot, gravity="out")


def _read(request):
    tracked, (text, start, spans, starts) = _track(request), request.question
    tags = {slot: tag for _, _, tag, slot in spans if slot >= 0}
    people = [(at, slot) for at, _, tag, slot in spans if slot >= 0 and tag.endswith(("player", "person"))]
    roles = [dict(zip(ROLES, row, strict=True)) for row in tracked["slots"]]
    for slot, tag in tags.items():
        roles[slot]["player"] = 0.99 if "player" in tag or max(roles[slot].values()) > 0.5 else 0.3
    told = [_first(_TOPIC_WORDS, text[a:b].strip()) for a, b in zip(starts, [*starts[1:], None], strict=False)]
    named = {kind: re.compile(pattern).search(text, start) for kind, pattern in _OCCASION_WORDS.items()}
    return {
        "flags": tracked["flags"] + [0.002] * (len(READER_FLAGS) - len(FLAGS)),
        "slots": [[slot.get(role, 0.002) for role in READER_ROLES] for slot in roles],
        "allies": [[0.5] * len(roles) for _ in roles],
        "acts": list(_acts(text, start, people, roles)),
        "sentences": [
            (number, spreads(SENTENCE_FIELDS, topic=topic[0], when=topic[1], worth=2))
            for number, topic in enumerate(told)
            if topic
        ],
        "occasions": [(kind, *found.span(1), 0.98) for kind, found in named.items() if found],
    }


def _select(request):
    targets = [request.sentences[number] for number in request.scored]
    return [min(0.95, 0.1 + 0.3 * len(_CHANCE_WORDS.findall(text)) + _noise(text) / 5) for text in targets]


def _rewrite(request):
    told = re.findall(r"[A-Z][^.!]*\.", request.brief.text)
    subject = request.brief.subject
    longest = max(told, key=lambda sentence: (subject in sentence, len(sentence)), default="")
    past = re.sub(r"\w+", lambda word: _PAST.get(word[0], word[0]).replace("_", " "), longest)
    return [past, past.replace(" and ", " and then ", 1)]


def _noise(text):
    return zlib.crc32(text.encode()) % 100 / 100


def _similarity(pair):
    one, other = (set(text.split()) for text in (pair.first, pair.second))
    return len(one & other) / len(one | other)


_STAGES = {
    "tracker": _track,
    "reader": _read,
    "selector": _select,
    "rewriter": _rewrite,
    "checker": lambda _pair: 0.9,
    "fluency": lambda request: 40 + 200 * _noise(request.sentence),
    "similarity": _similarity,
}


class FakeModels:
    """`FAKE_MODELS_LOG` names a file that gets a line for each batch: the process id, the stage and its size."""

    versions = dict.fromkeys(_STAGES, "fake")
    base_models = ()

    def run(self, requests):
        if log := os.environ.get("FAKE_MODELS_LOG"):
            with Path(log).open("a") as file:
                print(os.getpid(), requests[0].stage, len(requests), file=file)
        return [_STAGES[request.stage](request) for request in requests]


class StuckModels(FakeModels):
    """For ever in mid-inference."""

    def run(self, requests):
        super().run(requests)
        time.sleep(600)


class UndownloadedModels(FakeModels):
    """Needs a download, which fails a quarter of the way through."""

    base_models = ("invented/tiny-model",)

    def __init__(self):
        import huggingface_hub

        huggingface_hub.snapshot_download = _broken_download


def _broken_download(_name, revision, allow_patterns, tqdm_class=None, local_files_only=False):
    if local_files_only:
        raise FileNotFoundError
    bar = tqdm_class(total=80_000_000, unit="B", name="download", mininterval=0)
    bar.update(20_000_000)
    time.sleep(0.4)
    raise ConnectionError
