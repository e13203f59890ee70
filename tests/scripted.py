"""Invented matches whose readings are dictated, to test the fold and the writer apart from any model."""

from core.article.edits import Edits
from core.article.moments import TOLD, Material, Moment
from core.article.naming import take_roll
from core.article.rewriting import Wording
from core.article.writer import write_article
from core.clock import parse_minute
from core.match import Match, TeamSheet, make_comments
from core.names.linking import Mention, linker_for
from core.reading.prompts import make_prompt
from core.reading.vocabulary import FLAGS, ROLES
from core.report.article import ArticleSettings
from core.tracking.corrections import position
from core.tracking.fold import fold
from core.tracking.reading import make_reading

HOME = TeamSheet(("Tom Haldane", "Sam Quill", "Ben Marsh", "Ross Finch"), ("Theo Varley", "Joel Tregear"))
AWAY = TeamSheet(("Iker Ibarra", "Luis Roca", "Pau Soler", "Nuno Baleiro"), ("Hugo Belmar",))
KICK_OFF = ("1", "Under way.", "kick_off")
FULL_TIME = ("90+6", "It is over.", "full_time")


def goal(minute, name, extra=""):
    return (str(minute), f"{name} scores, on {minute}.", f"goal scorer:{name} {extra}")


def make_match(lines, **details):
    comments = make_comments((parse_minute(minute or ""), text) for minute, text, _ in lines)
    return Match("m", "Aldwick Rovers", "Sporting Verano", comments, HOME, AWAY, **details)


def _reading(comment, labels, linker):
    """`labels` holds flags and `role:Name`, each with an optional `=chance`. `current` credits the scorelines."""
    chances = {label.partition("=")[0]: float(label.partition("=")[2] or 0.99) for label in labels.split()}
    prompt = make_prompt(comment.text, linker)
    keys = [f":{slot.name}".replace(" ", "_") if isinstance(slot, Mention) else "" for slot in prompt.slots]
    slots = [[chances.get(role + key, 0.001) for role in ROLES] for key in keys]
    output = {"flags": [chances.get(flag, 0.001) for flag in FLAGS], "slots": slots}
    return make_reading(comment, comment.text, prompt, output)


def folded(lines, corrections=(), **details):
    match = make_match(lines, **details)
    linker = linker_for(match)
    readings = [_reading(comment, line[2], linker) for comment, line in zip(match.comments, lines, strict=True)]
    return fold(match, readings, linker, corrections)


def written(lines, hows=None, chances=(), edits=None, corrections=(), details=None, **settings):
    """`hows` gives wordings by comment index; `chances` are (index, wording, importance, perplexity)."""
    match, state = make_match(lines, **details or {}), folded(lines, corrections, **details or {})
    linker = linker_for(match)

    def moment(name, index, text, importance=1.0, perplexity=50.0, event=None):
        comment = match.comments[index]
        wordings = (Wording(text, comment.id, None, perplexity),) if text else ()
        return Moment(name or f"chance:{comment.id}", index, comment, importance, wordings, event)

    told = [(position(e, match.comments), e) for e in (*state.events, *state.incidents) if e.type in TOLD]
    events = [moment(e.id, n, (hows or {}).get(n), event=e) for n, e in sorted(told, key=lambda pair: pair[0])]
    material = Material(match, state, linker, take_roll(match, linker), events, [moment("", *c) for c in chances], [])
    return write_article(material, ArticleSettings(**settings), edits or Edits())
