"""Stands in for the five models with a few keywords. It reads only invented matches, and loads in no time."""

import json
import os
import re
import time
import zlib
from pathlib import Path

from core.reading.vocabulary import FLAGS, ROLES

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
    request = json.loads(request)
    text, start = request["text"], request["start"]
    slots = {}
    for begin, end, tag, slot in request["spans"]:
        if slot >= 0:
            roles = slots.setdefault(slot, dict.fromkeys(ROLES, 0.002))
            marked = f"{text[start:begin]}@{text[end:]}".strip()
            for role, pattern in _ROLE_WORDS.items() if tag != "score" and "team" not in tag else ():
                roles[role] = max(roles[role], _chance(pattern, marked))
            roles["current"] = 0.99 if tag == "score" else 0.002
    text = text[start:].strip()
    flags = {flag: _chance(_FLAG_WORDS[flag], text) if flag in _FLAG_WORDS else 0.002 for flag in FLAGS}
    if re.search(r"\b(?:swept|curled|glanced|turn it home|thump a header in|into the net)\b", text):
        flags["goal"] = max(flags["goal"], 0.2)  # enough for a goal's wording to pass when it is read back
    if text.startswith("Goal! Perhaps"):
        for roles in slots.values():
            roles["scorer"] = min(roles["scorer"], 0.05)
    return {"flags": list(flags.values()), "slots": [list(slots[slot].values()) for slot in sorted(slots)]}


def _select(request):
    request = json.loads(request)
    targets = request["sentences"][request["first"] :][: request["count"]]
    return [min(0.95, 0.1 + 0.3 * len(_CHANCE_WORDS.findall(text)) + _noise(text) / 5) for text in targets]


def _rewrite(request):
    told = re.findall(r"[A-Z][^.!]*\.", json.loads(request)["text"].removeprefix("Meaning: "))
    longest = max(told, key=len, default="")
    past = re.sub(r"\w+", lambda word: _PAST.get(word[0], word[0]).replace("_", " "), longest)
    return [past, past.replace(" and ", " and then ", 1)]


def _noise(text):
    return zlib.crc32(text.encode()) % 100 / 100


def _similarity(pair):
    one, other = (set(text.split()) for text in pair.split("\n"))
    return len(one & other) / len(one | other)


_STAGES = {
    "tracker": _track,
    "selector": _select,
    "rewriter": _rewrite,
    "fluency": lambda text: 40 + 200 * _noise(text),
    "similarity": _similarity,
}


class FakeModels:
    """`FAKE_MODELS_LOG` names a file that gets a line for each batch: the process id, the stage and its size."""

    versions = dict.fromkeys(_STAGES, "fake")
    base_models = ()

    def run(self, stage, texts):
        if log := os.environ.get("FAKE_MODELS_LOG"):
            with Path(log).open("a") as file:
                print(os.getpid(), stage, len(texts), file=file)
        return [_STAGES[stage](text) for text in texts]


class StuckModels(FakeModels):
    """For ever in mid-inference."""

    def run(self, stage, texts):
        super().run(stage, texts)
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
