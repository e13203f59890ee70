from dataclasses import replace

import pytest

from core.desk import complete
from core.inspection.gold import beliefs, prompts
from core.inspection.happenings import IN_THE_REPORT, happening_rows
from core.inspection.neighbours import context_of
from core.inspection.plan import planned_points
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


def rows_of(workings):
    return sentence_rows(workings, happening_rows(workings))


def fates(workings):
    return {row.fate.name for row in rows_of(workings)}


@pytest.mark.parametrize("words", [60, 300, 450])
def test_the_plan_and_the_steps_are_those_behind_the_article(desk, words):
    workings = desk.workings(ArticleSettings(words=words))
    assert workings.article == desk.article(workings.settings)
    planned = planned_points(workings.plan, workings.article)
    assert [sentence for one in planned for sentence in one.sentences] == list(workings.article.sentences)
    picks = {step.picked.candidate.id: step.picked.mmr for step in workings.steps[:-1]}
    told = {s.id: s.ranking["mmr"] for s in workings.article.sentences if "mmr" in s.ranking}
    assert told.items() <= picks.items() and (told or words == 60)
    rows = happening_rows(workings)
    assert {row.happening.id for row in rows if row.fate.name == "Picked"} == picks.keys() & {
        r.happening.id for r in rows
    }
    assert all(bool(row.sentences) == (row.fate.name in IN_THE_REPORT) for row in rows)


def test_every_sentence_has_one_row_with_its_own_score(workings):
    rows = rows_of(workings)
    assert [row.text for row in rows] == [text for c in workings.match.comments for text in sentences(c.text)]
    assert [row.score for row in rows if row.score is not None] == [scored.score for scored in workings.scores]
    assert fates(workings) >= {"Picked", "Not picked", "Told", "Nothing to report"}
    assert "Waiting" not in fates(workings)


def test_a_play_shows_its_fields_and_the_check_that_refused_each_wording(desk):
    class Inventing(FakeModels):
        def run(self, requests):
            if requests[0].stage == "rewriter":
                return [[f"{one.brief.subject} struck it at 71 miles an hour."] for one in requests]
            return super().run(requests)

    workings = complete(InspectedDesk(desk.match), Inventing()).workings(SETTINGS)
    goal = next(row for row in happening_rows(workings) if ("outcome", "goal") in row.fields)
    assert ("shooter", workings.whole.goals[0].player) in goal.fields and goal.fate.name == "Told"
    assert [one.refusal.check for one in goal.rewrites if "71" in one.text] == ["numbers"]


def test_before_any_model_has_answered_nothing_has_a_fate(desk):
    assert rows_of(InspectedDesk(desk.match).workings(SETTINGS)) == []
    assert "Waiting" in fates(complete(InspectedDesk(desk.match), FakeModels(), tracker_only=True).workings(SETTINGS))


def test_why_not_names_the_term_that_lost_it(workings):
    big, twin, dull, clumsy, long = [play.id for play in workings.whole.plays][:5]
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
                asked = removal.request
                assert asked.sentences[asked.scored[removal.place]] == own
                left[removal.name] = list(asked.sentences)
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
