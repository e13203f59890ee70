"""Every report here is invented."""

from dataclasses import replace

import pytest

from core.match import Match, TeamSheet, make_comments
from core.reference import GoldEvent, Record, Reference
from ml.research.evaluation.facts import fact_tally
from ml.research.evaluation.tallies import paired_p

SHEETS = TeamSheet(("Bruno Quill", "David Quill", "Ben Marsh")), TeamSheet(("Ivo Roca", "Luis Ibarra"))
MATCH = Match("", "Aldwick", "Verano", make_comments([(None, "We are under way.")]), *SHEETS)
GOLD = (
    GoldEvent("goal", "home", "Bruno Quill"),
    GoldEvent("goal", "away", "Roca"),
    GoldEvent("red_card", "away", "Ibarra"),
    GoldEvent("goal", "home", "Marsh"),
)
RECORD = Record(MATCH, Reference(GOLD, (2, 1)))
TRUE = (
    "Marsh's late winner gave Aldwick a 2-1 victory over Verano.\n"
    "Bruno Quill put Aldwick ahead. Roca equalised for Verano. Verano's Ibarra was sent off. Marsh scored at the last."
)


def faults(report, record=RECORD):
    return {name for name, (right, all_) in fact_tally(record, report).items() if right < all_}


@pytest.mark.parametrize(
    "lead",
    [
        "{w} beat {l} 2-1.",
        "{w} sent {l} packing, 2–1.",
        "{l} lost 2-1 at {w}.",
        "{l} went down 1-2 to {w}.",
        "{l} were beaten 2-1 by {w}.",
        "{l} fell to a 2-1 defeat.",
        "{w} came from behind against {l} to win 2-1.",
        "A late goal sealed a 2-1 win for {w}.",
        "A late goal condemned {l} to a 2-1 defeat.",
        "Ten-man {l} could not hold on as {w} won 2-1.",
        "{w} won 2-1, but {l} won 4-3 on aggregate.",
        "{l} 1-2 {w}: a late twist.",
        "{w} stunned {l} with a 2-1 win.",
        "{w} eased past {l} with a 2-1 victory.",
        "{w} ended {l}'s unbeaten run with a 2-1 victory.",
        "{w} survived a late {l} rally to win 2-1.",
        "{w} held off {l} 2-1.",
        "{w} came from 1-0 down to beat {l} 2-1.",
        "{l} beat {w} 3-2 on aggregate, but {w} won 2-1 on the night.",
        "Late drama in the rain\n{w} beat {l} 2-1.",
        "{w} beat {l} on Saturday. It finished 2-1.",
    ],
)
def test_a_result_is_right_only_with_its_winner(lead):
    assert "right_result" not in faults(lead.format(w="Aldwick", l="Verano"))
    assert {"right_result", "right_winner"} <= faults(lead.format(w="Verano", l="Aldwick"))


@pytest.mark.parametrize(
    ("score", "lead", "right"),
    [
        ((2, 1), "Aldwick beat Verano 12-1.", False),
        ((2, 1), "Aldwick and Verano drew 2-1.", False),
        ((1, 1), "Aldwick beat Verano on penalties after a 1-1 draw.", True),
        ((0, 0), "Verano held Aldwick to a goalless draw.", True),
        ((1, 1), "Aldwick beat Verano 1-1.", False),
        ((0, 0), "Aldwick beat Verano 2-0 after a goalless first half.", False),
        ((2, 1), "Aldwick beat Verano 3-1, having led 2-1 at half-time.", False),
        ((2, 1), "Aldwick beat Verano 1-0 to win 2-1 on aggregate.", False),
    ],
)
def test_other_results(score, lead, right):
    assert ("right_result" not in faults(lead, replace(RECORD, reference=Reference(score=score)))) == right


def test_a_true_report_is_right_on_every_count():
    assert not faults(TRUE) and all(count for _, count in fact_tally(RECORD, TRUE).values())


@pytest.mark.parametrize(
    ("true", "false", "found"),
    [
        ("Bruno Quill", "David Quill", {"scorers_named", "goals_told", "right_scorers"}),
        ("equalised for Verano", "equalised for Aldwick", {"right_sides"}),
        ("Verano's Ibarra", "Verano's Roca", {"dismissals_told", "right_dismissals"}),
        (
            "Bruno Quill put Aldwick ahead. Roca equalised for Verano.",
            "Roca scored. Bruno Quill scored.",
            {"right_order"},
        ),
        ("Roca equalised for Verano", "Roca shot wide", {"goals_told"}),
    ],
)
def test_each_slip_shows_in_its_own_measure(true, false, found):
    assert faults(TRUE.replace(true, false)) == found


def test_the_paired_test_sees_a_small_steady_gain_and_not_noise():
    base = [{"score": (10 * n, 1)} for n in range(8)]
    steady, mixed = (
        [{"score": (10 * n + gain(n), 1)} for n in range(8)] for gain in (lambda n: 1, lambda n: (-1) ** n)
    )
    assert paired_p(steady, base, "score", 0) == pytest.approx(2 / 2**8, abs=0.003)
    assert paired_p(mixed, base, "score", 0) == paired_p(base, base, "score", 0) == 1


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        ("Ibarra scored the winning kick as Verano won on penalties.", 0),
        ("Ibarra put Marsh through to give Aldwick the lead.", 0),
        ("Ibarra scored in the first leg.", 0),
        ("Ibarra scored in the last minute.", 1),
        ("Ibarra scored his tenth goal of the season.", 1),
    ],
)
def test_only_a_goal_in_this_match_is_a_claim(sentence, claims):
    assert fact_tally(RECORD, sentence)["right_scorers"] == (0, claims)
