from hypothesis import given
from hypothesis import strategies as st

from core.report.article import ArticleSettings
from core.report.mmr import Candidate, rerank

BIG, TWIN, SMOOTH = Candidate("big", 0.9, 300, 10), Candidate("twin", 0.8, 300, 10), Candidate("smooth", 0.3, 20, 10)


def picks(budget, **settings):
    def similarity(one, other):
        return 0.95 if {one, other} == {"big", "twin"} else 0.1

    return list(rerank([BIG, TWIN, SMOOTH], [], similarity, ArticleSettings(**settings), budget))


def test_each_control_changes_the_choice():
    assert picks(20, importance=1, fluency=0, redundancy=0) == ["big", "twin"]
    assert picks(20, importance=0.5, fluency=0, redundancy=0.5) == ["big", "smooth"]
    assert picks(10, importance=0.2, fluency=0.8, redundancy=0) == ["smooth"]
    assert (picks(10, eta=400), picks(10, eta=50)) == (["big"], ["smooth"])


def test_what_is_routine_waits_for_all_else_however_well_it_scores():
    routine = Candidate("change", 1, 10, 10, routine=True)
    assert list(rerank([routine, SMOOTH], [], lambda *_: 0, ArticleSettings(), 20)) == ["smooth", "change"]


@given(st.lists(st.tuples(st.floats(0, 1), st.floats(1, 900), st.integers(1, 40)), max_size=20), st.integers(0, 300))
def test_the_budget_is_met_as_nearly_as_a_sentence_allows(rows, budget):
    candidates = {str(n): Candidate(str(n), *row) for n, row in enumerate(rows)}
    picked = rerank(list(candidates.values()), [], lambda *_: 0.5, ArticleSettings(), budget)
    left = budget - sum(candidates[name].words for name in picked)
    assert left > -20
    assert all(candidate.words >= 2 * left for name, candidate in candidates.items() if name not in picked)


@given(st.lists(st.tuples(st.floats(0, 1), st.floats(1, 900)), max_size=12), st.randoms(use_true_random=False))
def test_no_pick_scores_above_the_one_before(rows, rng):
    candidates = [Candidate(str(n), *row, 10) for n, row in enumerate(rows)]
    alike = {frozenset((one.id, other.id)): rng.random() for one in candidates for other in candidates}
    picked = rerank(candidates, [], lambda *pair: alike[frozenset(pair)], ArticleSettings(), 1000)
    scores = [numbers["mmr"] for numbers in picked.values()]
    assert (len(scores), scores) == (len(rows), sorted(scores, reverse=True))
