"""Lays the editor's work over the written sentences, and breaks them into paragraphs."""

from dataclasses import replace

from core.article.edits import Edits
from core.article.moments import Material
from core.article.story import Story
from core.report.article import Article, Fact, Sentence
from core.text import word_count, words

_CHANGED = "The match has changed since this was written. Check it against the state."


def facts_of_state(story: Story) -> tuple[Fact, ...]:
    state = story.state
    scores = {goal.event.id: goal.score for goal in story.goals}
    facts = []
    for event in (*state.events, *state.incidents):
        score = scores.get(event.id)
        claim = f"{event.type} {event.team} {event.player} {event.minute} {event.own_goal} {event.penalty} {score}"
        cues = [f"{part}:{event.id}" for part in ("what", "how", "event")] + words(event.player or "")[-1:]
        cues += (
            ["{}-{}".format(*score), "{1}-{0}".format(*score), "lead", "headline", "goals", "interval"] if score else []
        )
        if event.type not in ("substitution", "assist"):
            facts.append(Fact(claim, tuple(cues)))
    result = f"score {state.score} {state.shootout} {state.aggregate} {state.finished}"
    return (*facts, Fact(result, ("lead", "lead:tie", "headline", "goals")))


def arrange(
    article: Article, written: list[tuple[int, Sentence]], edits: Edits, material: Material, paragraph_words: int
) -> Article:
    """`written` pairs each sentence with the index of its comment; the lead's is -1."""
    holds = {fact.claim for fact in article.facts}
    index = {comment.id: number for number, comment in enumerate(material.match.comments)}
    placed = [
        (place, replace(sentence, facts=article.facts_of(sentence.id, sentence.text)))
        for place, sentence in written
        if sentence.id not in edits.dropped
    ]
    for kept in edits.kept:
        at = next((number for number, (_, sentence) in enumerate(placed) if sentence.id == kept.id), None)
        doubts = [_CHANGED] * (not holds.issuperset(kept.facts.splitlines()))
        if at is None:
            place = next((index[source] for source in kept.sources if source in index), len(index))
            at = next((number for number, (other, _) in enumerate(placed) if other > place), len(placed))
            placed.insert(at, (place, replace(kept, doubts=tuple(doubts))))
        else:
            place, fresh = placed[at]
            others = tuple(text for text in (fresh.text, *fresh.alternatives) if text != kept.text)
            open_doubts = fresh.doubts if fresh.origin != "edited" else ()
            placed[at] = (place, replace(kept, doubts=(*doubts, *open_doubts), alternatives=others))
    for moved, after in edits.moves:
        _move(placed, moved, after)
    stale = edits.headline is not None and not holds.issuperset(edits.headline_facts.splitlines())
    return replace(
        article,
        headline=edits.headline or article.headline,
        sentences=_paragraphs(placed, material, paragraph_words),
        doubts=article.doubts + ("The match has changed since the headline was written.",) * stale,
    )


def _move(placed: list[tuple[int, Sentence]], moved: str, after: str | None) -> None:
    ids = [sentence.id for _, sentence in placed]
    if moved in ids and moved != after and (after is None or after in ids):
        _, sentence = placed.pop(ids.index(moved))
        ids.remove(moved)
        at = 0 if after is None else ids.index(after) + 1
        placed.insert(at, (placed[at - 1][0] if at else -1, sentence))


def _paragraphs(placed: list[tuple[int, Sentence]], material: Material, paragraph_words: int) -> tuple[Sentence, ...]:
    """A new paragraph for each period, and within one whenever the last is long enough. A moment is never split."""
    phases = material.state.phases
    sentences, paragraph, length = [], 0, 0
    last: tuple[int, object] | None = None
    for place, sentence in placed:
        period = phases[place] if 0 <= place < len(phases) else "lead" if place < 0 else last[1] if last else None
        if sentence.id.startswith("meaning:"):
            period = "meaning"
        full = (
            length >= paragraph_words or length >= paragraph_words // 2 and sentence.id.startswith(("event:", "what:"))
        )
        if last and (period != last[1] or place != last[0] and full and sentence.id != "attendance"):
            paragraph, length = paragraph + 1, 0
        sentences.append(replace(sentence, paragraph=paragraph))
        length, last = length + word_count(sentence.text), (place, period)
    return tuple(sentences)
