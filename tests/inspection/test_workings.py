import json
from dataclasses import replace

import pytest
from core.article.edits import Edits

from core.desk import complete
from core.inspection.gold import beliefs, prompts
from core.inspection.neighbours import context_of
from core.inspection.reranking import why_not, wording
from core.inspection.sentences import sentence_rows
from core.inspection.workings import InspectedDesk
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.report.article import ArticleSettings
from core.report.mmr import Candidate, Reranking, steps
from core.text import sentences
from tests.fake_models import FakeModels

SETTINGS = ArticleSettings(words=330)


@pytest.fixture(scope="module")
def desk():
    return complete(InspectedDesk(read_file(demo_paths()[0])[0].match), FakeModels())


@pytest.fixture(scope="module")
def workings(desk):
    return desk.workings(SETTINGS)


def fates(workings):
    return {row.fate.name for row in sentence_rows(workings)}


@pytest.mark.parametrize("words", [60, 300, 450])
def test_the_steps_are_those_behind_the_article(desk, words):
    workings = desk.workings(ArticleSettings(words=words))
    assert workings.article == desk.article(workings.settings)
    told = {s.id: s.ranking["mmr"] for s in workings.article.sentences if "mmr" in s.ranking}
    assert {step.picked.candidate.id: step.picked.mmr for step in workings.steps[:-1]} == told
    assert bool(told) == (words > 60)
    assert {f"chance:{row.comment.id}" for row in sentence_rows(workings) if row.fate.name == "Picked"} == set(told)


def test_every_sentence_has_one_row_with_its_own_score(workings):
    rows = sentence_rows(workings)
    assert [row.text for row in rows] == [text for c in workings.match.comments for text in sentences(c.text)]
    assert [row.score for row in rows if row.score is not None] == [scored.score for scored in workings.scores]
    assert fates(workings) >= {"Picked", "Not picked", "Not in play", "Told as an event", "Part of an event"}
    assert "Waiting" not in fates(workings)


def test_settings_and_edits_show_as_fates(desk, workings):
    assert "No room" in fates(desk.workings(ArticleSettings(words=60)))
    assert "Not fluent enough" in fates(desk.workings(replace(SETTINGS, fluency_floor=0.99)))
    first, second, *_ = (s for s in workings.article.sentences if "mmr" in s.ranking)
    desk.update(edits=Edits().drop(first.id).pin(second))
    edited = desk.workings(SETTINGS)
    desk.update(edits=Edits())
    assert fates(edited) - fates(workings) == {"Dropped", "Kept by the editor"}


def test_before_any_model_has_answered_nothing_has_a_fate(desk):
    assert sentence_rows(InspectedDesk(desk.match).workings(SETTINGS)) == []
    assert "Waiting" in fates(complete(InspectedDesk(desk.match), FakeModels(), tracker_only=True).workings(SETTINGS))


def test_why_not_names_the_term_that_lost_it(workings):
    big, twin, dull, clumsy, long = [moment.id for moment in workings.material.chances if moment.usable][:5]
    numbers = {big: (0.9, 40, 10), twin: (0.85, 40, 10), dull: (0.7, 40, 10), clumsy: (0.8, 390, 10), long: (1, 9, 50)}
    run = Reranking([Candidate(name, *three) for name, three in numbers.items()], (), 20)
    made = replace(workings, steps=list(steps(run, lambda *pair: 0.9 * (set(pair) == {big, twin}), SETTINGS)))
    assert [step.picked and step.picked.candidate.id for step in made.steps] == [big, dull, None]
    assert made.steps[0].runner_up.candidate.id == twin
    assert "0.030 ahead of the runner-up" in why_not(made, big)
    assert f"redundant, 0.90 against 0.00, because of “{wording(made, big)[:20]}" in why_not(made, twin, 1)
    assert "closest at step 1" in why_not(made, twin)
    assert "perplexity 390 against 40" in why_not(made, clumsy)
    assert why_not(made, dull, 0).endswith("0.70 against 0.90. It was picked later, at step 2.")
    assert why_not(made, long, 0) == "The budget ran out: it needs about 50 words, with only 20 left."


def test_a_removal_scores_the_same_sentence_without_its_neighbours(workings):
    for window in workings.windows:
        for span in (window.targets[0], window.targets[-1]):
            context = context_of(span, workings.windows)
            own, left = context.sentences[context.own], {}
            for removal in context.removals:
                asked = json.loads(removal.request.text)
                assert asked["sentences"][asked["first"] :][: asked["count"]][removal.place] == own
                left[removal.name] = asked["sentences"]
            assert [own] in left.values()
            assert context.sentences not in left.values()
            if context.own:
                assert left["The one before"] == [s for n, s in enumerate(context.sentences) if n != context.own - 1]


def test_the_prompt_and_probabilities_are_the_trackers_own(workings):
    goal = workings.whole.goals[0]
    [(_, shown)] = prompts(workings, goal.comment_id)
    assert shown.startswith("Goal!")
    assert goal.player.split()[-1] not in shown
    scorer = next(belief for belief in beliefs(workings, goal.comment_id) if belief.claim == "scorer")
    assert (scorer.about in goal.player, scorer.tracker, scorer.reader) == (True, 0.99, 0.99)
    ids = [comment.id for comment in workings.match.comments]
    assert prompts(workings, ids[ids.index(goal.comment_id) + 1])[0][0].startswith("Goal!")
