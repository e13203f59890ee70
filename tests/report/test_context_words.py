from types import SimpleNamespace

import pytest

from core.report.plan.context import is_vague, looks_back_on_the_first_half, looks_back_on_the_second_half


@pytest.mark.parametrize(
    ("text", "halves"),
    [
        ("Aldwick were second best in the first half.", (True, False)),
        ("Aldwick pushed for a second goal.", (False, False)),
        ("Aldwick had the better of the second half.", (False, True)),
        ("Aldwick led in the first half but faded in the second.", (False, False)),
    ],
)
def test_only_a_second_that_is_a_half_dates_a_judgement(text, halves):
    assert (looks_back_on_the_first_half(text), looks_back_on_the_second_half(text)) == halves


@pytest.mark.parametrize(
    ("text", "vague"),
    [("Weymouth were in good form.", True), ("It was worth the wait.", True), ("It was their 31st win.", False)]
    + [("They were in twelfth place.", False)],
)
def test_a_word_that_ends_like_an_ordinal_is_no_figure(text, vague):
    nobody = SimpleNamespace(linker=SimpleNamespace(mentions=lambda _text: []))
    assert is_vague(SimpleNamespace(topic="form"), text, nobody) == vague
