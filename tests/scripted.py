"""Invented matches whose readings are dictated, to test the fold and the writer apart from any model."""

from core.clock import parse_minute
from core.match import Match, TeamSheet, make_comments
from core.names.linking import linker_for
from core.names.mentions import Mention
from core.reading.annotation import annotate, tracker_witness
from core.reading.prompts import make_prompt
from core.reading.vocabulary import FLAGS, READER_FLAGS, READER_ROLES, ROLES, SENTENCE_FIELDS
from core.tracking.fold import fold_with
from core.tracking.weights import Weights
from tests.fake_models import act, spreads

HOME = TeamSheet(("Tom Haldane", "Sam Quill", "Ben Marsh", "Ross Finch"), ("Theo Varley", "Joel Tregear"))
AWAY = TeamSheet(("Iker Ibarra", "Luis Roca", "Pau Soler", "Nuno Baleiro"), ("Hugo Belmar",))
KICK_OFF = ("1", "Under way.", "kick_off")
FULL_TIME = ("90+6", "It is over.", "full_time")


def goal(minute, name, extra=""):
    return (str(minute), f"{name} scores, on {minute}.", f"goal scorer:{name} {extra}")


def make_match(lines, **details):
    comments = make_comments((parse_minute(minute or ""), text) for minute, text, *_ in lines)
    return Match(
        "m", "Aldwick Rovers", "Sporting Verano", comments, **{"home_sheet": HOME, "away_sheet": AWAY} | details
    )


def answers(prompt, labels, *readings):
    """`labels` holds flags and `role:Name`, each with an optional `=chance`, or `=tracker's/reader's`.

    A scoreline's role stands alone, or as `tally:3-1`. `allies:A+B` pairs two names. Each of `readings` is an act, as
    `{"who": "Quill", "outcome": "saved", "creator": "Marsh"}`, or context, as `{"sentence": 0, "topic": "form"}`, or
    `{"competition": "Harbour Cup"}`.
    """
    said = {label.partition("=")[0]: label.partition("=")[2] or "0.99" for label in labels.split()}
    names = [s.name.replace(" ", "_") if isinstance(s, Mention) else "{}-{}".format(*s.goals) for s in prompt.slots]

    def witness(number, flags, roles):
        def chance(label, otherwise=0.001):
            return float(said[label].split("/")[number]) if label in said else otherwise

        def role(role, slot, name):
            usual = 0.99 if role == "player" else 0.001 if isinstance(slot, Mention) else chance(role)
            return chance(f"{role}:{name}", usual)

        slots = [[role(one, *pair) for one in roles] for pair in zip(prompt.slots, names, strict=True)]
        allies = [[chance(f"allies:{a}+{b}", chance(f"allies:{b}+{a}", 0.5)) for b in names] for a in names]
        return {"flags": [chance(flag) for flag in flags], "slots": slots, "allies": allies}

    def slots(fields):
        people = ("who", "creator", "stopper", "victim")
        return {key: names.index(value) if key in people and value else value for key, value in fields.items()}

    acts = [act(fields.pop("who"), **fields) for fields in map(slots, readings) if "who" in fields]
    sentences = [(one["sentence"], spreads(SENTENCE_FIELDS, **one)) for one in readings if "sentence" in one]
    named = [(prompt.question.text.index(name), name) for one in readings if (name := one.get("competition"))]
    occasions = [("competition", start, start + len(name), 0.99) for start, name in named]
    rest = {"acts": acts, "sentences": sentences, "occasions": occasions}
    return witness(0, FLAGS, ROLES), witness(-1, READER_FLAGS, READER_ROLES) | rest


def annotations(match, lines):
    found, previous, linker = [], None, linker_for(match)
    for comment, (_, _, *script) in zip(match.comments, lines, strict=True):
        prompt = make_prompt(comment.text, linker, previous)
        tracker, reader = answers(prompt, *script)
        found.append(annotate(comment, prompt, tracker, reader))
        previous = comment.text if tracker_witness(tracker).sets_context else None
    return found


def folded(lines, corrections=(), third_witness=None, **details):
    """With the priors for weights, so that a new fit cannot move a borderline script."""
    match = make_match(lines, **details)
    return fold_with(
        Weights(), match, annotations(match, lines), linker_for(match), corrections, third_witness or {}
    ).state
