"""What the rewriter is shown, and which of its wordings may be used."""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal

from core.article.agents import shooters
from core.article.checks import fact_problem, style_problem
from core.article.incidents import event_problem, incident_problem, tells_a_chance, tells_an_incident
from core.article.lexicon import EPITHET, names
from core.article.splices import unsafe_cut
from core.match import Comment, Side
from core.models import Answers
from core.names.linking import Linker, Mention
from core.names.masking import CLUBS, Masker
from core.reading.annotation import Witness, tracker_witness
from core.reading.prompts import Prompt, make_prompt
from core.text import sentences
from core.tracking.state import Event

Task = Literal["moment", "meaning"]
_EVENT_WORDINGS, _CHANCE_WORDINGS = 6, 3
# The tracker takes a goal in the past tense for one recalled. With this in front, it is asked only who scored.
_GOAL_CUE = "What a goal! "
ANOTHER_PLAYER = "reads as if someone other than"
_TAKES_BACK = re.compile(r"offside|flag|whistle|counted|referee|VAR")
_EVENT_ROLES = {
    "goal": ("scorer", "own_goal"),
    "red_card": ("red", "second_yellow", "yellow"),
    "missed_penalty": ("missed_penalty",),
    "disallowed_goal": ("disallowed", "scorer"),
}


@dataclass(frozen=True)
class Wording:
    text: str  # with real names
    source: str  # a comment id
    problem: str | None  # why it may not be used
    perplexity: float = 0.0
    attacker: Side | None = None  # the side that tries for goal, if the wording shows one


def rewriter_input(task: Task, text: str, linker: Linker) -> tuple[str, Masker]:
    masker = Masker(linker, "drop_framed")
    masked = masker.mask(text).text.strip()
    return (f"Meaning: {masked}" if task == "meaning" else masked), masker


class Rewrites:
    """The checked wordings of one match. They are kept, since the article is gathered again for every comment."""

    def __init__(self, linker: Linker, answers: Answers) -> None:
        self.linker, self.answers = linker, answers
        self._checked: dict[tuple[object, ...], list[Wording] | None] = {}

    def of(self, task: Task, comment: Comment, text: str, event: Event | None = None) -> list[Wording] | None:
        """Every wording of `text`. None while a model has yet to answer."""
        key = (task, comment.id, text, event and (event.type, event.player, event.own_goal))
        if self._checked.get(key) is None:
            self._checked[key] = _wordings(task, comment, text, event, self.linker, self.answers)
        return self._checked[key]


def _wordings(
    task: Task, comment: Comment, text: str, event: Event | None, linker: Linker, answers: Answers
) -> list[Wording] | None:
    source, masker = rewriter_input(task, text, linker)
    request = {"text": source, "wordings": _EVENT_WORDINGS if event else _CHANCE_WORDINGS}
    outputs = answers.get("rewriter", json.dumps(request, ensure_ascii=False))
    if outputs is None:
        return None
    if not outputs[0]:  # the rewriter's way to say that nothing happened
        return []
    hero = next(
        (name for name, m in masker.originals.items() if event and event.player in {p.name for p in m.players}), None
    )
    scored = bool(event and event.type == "goal")
    scorer = hero if scored else None
    checked: list[Wording | None] = []
    for output in dict.fromkeys(part for edit in outputs if edit for part in _parts(edit, task, event, scorer)):
        problem = fact_problem(output, source, hero) or unsafe_cut(output, source, hero)
        output = _with_scorer(output, scorer)
        real = masker.unmask(output)
        problem = problem or style_problem(output, standalone=task == "moment")
        if event:
            problem = problem or event_problem(output, scored)
        elif task == "moment" and tells_a_chance(text):
            problem = problem or incident_problem(output, text)
        perplexity = 0.0
        if not problem:
            prompt = make_prompt(_GOAL_CUE * scored + real, linker)
            read: Any = answers.get("tracker", prompt.request) if task == "moment" else False
            perplexity = answers.get("fluency", output) or 0.0
            problem = _contradiction(prompt, tracker_witness(read), event) if read else None
            if read is None or not perplexity:
                checked.append(None)
                continue
        checked.append(Wording(real, comment.id, problem, perplexity, _attacker(output, masker)))
    return None if None in checked else [wording for wording in checked if wording]


def _parts(edit: str, task: Task, event: Event | None, scorer: str | None) -> list[str]:
    """The edit, its ending alone, and a chance's opening alone. A run-up that tells nothing is better left out."""
    told = sentences(edit)
    endings = [" ".join(told[start:]) for start in range(1, len(told)) if task == "moment"]
    endings = [ending for ending in endings if not style_problem(_with_scorer(ending, scorer))]
    if endings and not event and not tells_an_incident(edit.removesuffix(endings[0])):
        return [*endings, edit]
    openings = told[:1] if task == "moment" and not event and not _TAKES_BACK.search(edit) else []
    return [edit, *endings, *openings]


def _with_scorer(edit: str, scorer: str | None) -> str:
    """`...and the winger tapped it in`, where only the dropped shout had named him."""
    epithets = [found for found in re.finditer(EPITHET, edit) if "keeper" not in found[0]]
    if not scorer or not epithets or re.search(rf"\b{scorer}\b", edit):
        return edit
    # A move ends with its scorer, but an epithet with nobody named before it can only be him too.
    his = epithets[-1] if names(edit[: epithets[0].start()]) else epithets[0]
    return edit[: his.start()] + scorer + edit[his.end() :]


def _attacker(edit: str, masker: Masker) -> Side | None:
    sides = {masker.originals[name].side for name in shooters(edit, set(masker.originals) - set(CLUBS), set(CLUBS))}
    return sides.pop() if len(sides) == 1 else None


def _contradiction(prompt: Prompt, read: Witness, event: Event | None) -> str | None:
    """The wording is read back through the tracker, and must tell the event that the state has, or none."""
    slots = zip(prompt.slots, read.roles, strict=False)
    people = {slot: roles for slot, roles in slots if isinstance(slot, Mention) and slot.is_person}

    def best(*roles: str) -> float:
        return max((chances[role] for chances in people.values() for role in roles), default=0.0)

    if event is None:
        told = max(read.flags["goal"], best("red", "second_yellow", "on", "off"))
        return "reads as an event that the state does not have" if told > 0.5 else None
    roles = ("own_goal", "scorer") if event.own_goal else _EVENT_ROLES[event.type]
    ranked = sorted(people, key=lambda person: -max(people[person][role] for role in roles))
    if event.player is None:
        return "names a player whom the state does not" if best(*roles) > 0.3 else None
    known_as = [{person.name, *(player.name for player in person.players)} for person in ranked]
    mine = [n for n, known in enumerate(known_as) if any(event.player.endswith(name) for name in known)]
    if not mine:
        return f"does not name {event.player}"
    if mine[0] != 0 and best(*roles) > 0.1:
        return f"{ANOTHER_PLAYER} {event.player} did it"
    return None
