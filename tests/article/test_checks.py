import pytest

from core.article.checks import fact_problem, style_problem

SOURCE = (
    "Chance! Smith skips past Jones on the left. He whips in a cross and Wilson heads wide from eight yards, "
    "with Taylor rooted to his line."
)


@pytest.mark.parametrize(
    "edit",
    [
        "Smith skipped past Jones and whipped in a cross, but Wilson headed wide from eight yards.",
        "Smith crossed from the left for Wilson, who headed wide.",
        "Smith's cross was headed wide by Wilson.",
    ],
)
def test_a_faithful_edit_passes(edit):
    assert (fact_problem(edit, SOURCE), style_problem(edit)) == (None, None)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("Smith crossed for Davis, who headed wide.", "names Davis"),
        ("Wilson crossed for Smith, who headed wide.", "another order"),
        ("Smith skipped past Jones, who whipped in a cross.", "gives 'whipped' to Jones"),
        ("Smith crossed for Wilson, but he headed wide.", "gives 'headed' to Smith"),
        ("Wilson headed wide from 18 yards.", "number 18"),
        ("Wilson headed against the post.", "'post'"),
        ("Wilson's header was saved by Taylor.", "'saved'"),
        ("Smith skipped past Jones on the right.", "'the right'"),
        ("Wilson headed wide on his league debut before a record crowd.", "words that the comment does not"),
    ],
)
def test_a_changed_fact_is_caught(edit, reason):
    assert reason in fact_problem(edit, SOURCE)


def test_a_later_passive_does_not_take_the_first_verb():
    source = "Smith fires a skidding drive which is smartly saved by Jones."
    assert fact_problem("Smith fired a drive which was saved by Jones.", source) is None


def test_the_provider_is_not_made_the_goalkeeper():
    source = "Attempt saved. Smith header is saved in the top corner. Assisted by Jones."
    assert "save" in fact_problem("Smith forced a save from Jones.", source)


@pytest.mark.parametrize(
    "edit",
    [
        "Smith crossed and Wilson heads wide.",
        "What a miss by Wilson from there!",
        "We thought Wilson had scored there.",
        "The striker headed wide from Smith's cross.",
        "Wilson headed the resulting corner wide.",
        "Wilson headed in to make it 2-0.",
        "Wilson struck a low strike wide.",
        "Wilson, whose low effort was held by Taylor.",
        "Wilson steadies himself and his lob dropped wide.",
        "Jones slid in to rob the frontman.",
        "Jones was on the Brazilian's heels and then shot wide.",
    ],
)
def test_commentators_habits_are_caught(edit):
    assert style_problem(edit)


@pytest.mark.parametrize(
    "edit",
    [
        "Wilson, who had stayed forward, headed wide.",
        "Wilson turned the defender and shot wide.",
        "Wilson ran clear, but the Brazilian shot wide.",
        "Smith found Wilson for the striker to head wide.",
    ],
)
def test_a_reference_with_its_person_passes(edit):
    assert style_problem(edit) is None


def test_a_scorer_put_in_for_he_does_not_pass_to_himself():
    source = "Jones wins it back. He slides the ball across for Smith to tap in."
    assert "passing to Smith" in fact_problem("Smith slid the ball across for Smith to tap in.", source, "Smith")
    assert fact_problem("Jones slid the ball across for Smith to tap in.", source, "Smith") is None


@pytest.mark.parametrize(
    ("edit", "usable"),
    [
        ("Smith took a throw and rolled the ball to the Wales international, whose shot flew wide.", False),
        ("Smith turned and teed up the winger, who fired over.", False),
        ("Smith shot and the ball came back to the winger, who fired over.", True),
        ("Smith found Jones and ran on to collect the return from the winger.", True),
        ("Only Smith could curl it in from there.", False),
        ("Only a save from Jones denied Smith.", True),
    ],
)
def test_a_wording_names_whom_it_passes_to_and_passes_no_remark(edit, usable):
    assert (style_problem(edit) is None) == usable
