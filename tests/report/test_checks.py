"""Which of a rewriter's sentences get through."""

from dataclasses import replace

import pytest

from core.match import TeamSheet
from core.names.linking import linker_for
from core.reading.vocabulary import READER_FLAGS
from core.report.briefs import Brief, subject_of
from core.report.checks.rules import broken_rule
from core.report.checks.vetting import vet
from core.report.effects import without_its_effect
from core.report.finishes import lost_finish, with_its_free_kick
from core.report.requests import FluencyRequest
from core.tracking.happenings import Context, Offence, Play
from tests.fake_models import act
from tests.scripted import make_match

BRIEF = Brief("goal", "Jones", "Smith crosses from the right and Jones volleys in from 12 yards. It's 2-1!")
LINKER = linker_for(make_match([]))
GOAL = Play(
    id="goal", comment_id="c", passage="Marsh crosses and Quill heads past Ibarra.", outcome="goal", team="home",
    shooter="Sam Quill", creator="Ben Marsh",
)  # fmt: skip


@pytest.mark.parametrize(
    ("sentence", "check"),
    [
        ("Smith crossed from the right for Jones to volley in from twelve yards.", None),
        ("Smith crossed and Jones wrongfooted the frontman to volley in.", None),
        ("Smith crossed and Jones volleyed in", "form"),
        ("Smith crossed and Jones vollyed the ball in.", "form"),
        ("Jones volleyed in what a goal we have here.", "form"),
        ("Wilson crossed and Jones volleyed in.", "names"),
        ("Smith crossed and the striker volleyed in.", "names"),
        ("Smith crossed and Jones volleyed in from 20 yards.", "numbers"),
        ("Smith crossed and Jones volleyed in from thirty yards.", "numbers"),
        ("Smith crossed and Jones volleyed in to make it 2-1.", "numbers"),
        ("Smith crossed and Jones headed in.", "details"),
        ("Smith crossed from the left and Jones volleyed in.", "details"),
    ],
)
def test_the_rules(sentence, check):
    refusal = broken_rule(sentence, BRIEF)
    assert (refusal and refusal.check) == check


@pytest.mark.parametrize(
    ("text", "sentence", "check"),
    [
        ("Jones swaps passes with Smith and scores.", "Jones played a one-two with Smith and scored.", None),
        ("Jones scores from thirty-five yards.", "Jones scored from 35 yards.", None),
        ("Jones scores from thirty-five yards.", "Jones scored from 30 yards.", "numbers"),
        ("Jones scores his 14th goal.", "Jones scored his fourteenth goal.", None),
        ("Jones wins it high up and scores.", "Jones won the ball in the final third and scored.", None),
        ("Jones wins a 50/50 and scores.", "Jones won a 50-50 challenge and scored.", None),
        ("Jones goes clear and scores.", "Jones went one-on-one and scored.", None),
        ("Jones beats Smith and scores.", "Jones beat two defenders and scored.", "numbers"),
    ],
)
def test_a_number_is_known_in_any_spelling_and_an_idiom_counts_nothing(text, sentence, check):
    refusal = broken_rule(sentence, Brief("goal", "Jones", text))
    assert (refusal and refusal.check) == check


@pytest.mark.parametrize(
    ("task", "text", "sentence", "check"),
    [
        ("goal", "Jones curls Leeds ahead.", "Jones curled in to give Leeds an early lead.", "numbers"),
        ("wide", "Jones should put Leeds ahead.", "Jones should have put Leeds ahead but shot wide.", None),
        ("after stakes", "Leeds are well placed for the return.", "Leeds are through to the return.", "details"),
        ("after stakes", "Leeds book their place in the final.", "Leeds are through to the final.", None),
        ("after stakes", "Leeds are in deep trouble.", "Leeds are relegated after all.", "details"),
    ],
)
def test_a_rewriter_does_not_decide_what_a_goal_or_a_result_brought(task, text, sentence, check):
    refusal = broken_rule(sentence, Brief(task, "", text))
    assert (refusal and refusal.check) == check


@pytest.mark.parametrize(
    ("sentence", "passes"),
    [
        ("Leeds play the Dutch side next.", False),
        ("Leeds face another test of that kind next.", False),
        ("Leeds play the Dutch side Twente next.", True),
    ],
)
def test_context_does_not_point_back_to_a_sentence_that_is_not_printed(sentence, passes):
    brief = Brief("after next_fixture", "", "Leeds play the Dutch side next, a test of that kind.", "Twente are top.")
    assert (broken_rule(sentence, brief) is None) == passes


@pytest.mark.parametrize(("text", "passes"), [("Jones is off for a late tackle.", True), ("Jones is off.", False)])
def test_a_card_is_not_put_down_to_a_foul_that_nobody_saw(text, passes):
    assert (broken_rule("Jones was penalised for a foul.", Brief("offence", "Jones", text)) is None) == passes


@pytest.mark.parametrize(
    ("sentence", "passes"), [("Jones was tripped in the box.", True), ("Leeds were penalised for it.", False)]
)
def test_an_offence_needs_a_player(sentence, passes):
    brief = Brief("offence", "", "Penalty to Leeds! Jones is tripped in the box.")
    assert (broken_rule(sentence, brief) is None) == passes


@pytest.mark.parametrize(("club", "passes"), [("Leeds", True), ("Leeds United", False), ("Leeds Ladies", True)])
def test_a_stand_in_gains_no_second_name(club, passes):
    brief = Brief("after next_fixture", "", "Leeds and Leeds Ladies both visit Norwich United on Saturday.")
    assert (broken_rule(f"{club} visit Norwich on Saturday.", brief) is None) == passes


@pytest.mark.parametrize(
    ("sentence", "check"),
    [
        ("Jones aimed for the top corner, but Smith saved for the home side.", None),
        ("Jones fired into the side netting.", None),
        ("Jones fired into the top corner, but Smith saved.", "details"),
        ("Jones squeezed home, but Smith saved.", "details"),
        ("Jones's goal was saved by Smith.", "details"),
        ("Jones struck a low strike that Smith saved.", "form"),
    ],
)
def test_a_miss_is_not_told_as_a_goal_nor_a_shot_twice(sentence, check):
    refusal = broken_rule(
        sentence, Brief("saved", "Jones", "Jones aims low for the top corner; Smith saves for the hosts.")
    )
    assert (refusal and refusal.check) == check


def vetted(happening, sentences, acts=lambda _text: [], support=lambda _sentence: 0.9):
    def read(request):
        found = acts(request.question.text)
        return {"flags": [0.0] * len(READER_FLAGS), "slots": [], "allies": [], "acts": found}

    word = sentences if callable(sentences) else lambda _: sentences
    models = {"rewriter": word, "reader": read, "checker": support, "fluency": lambda _: 50.0}
    answers = {}
    while (result := vet(happening, "rewriter", LINKER, answers)).needs:
        answers |= {request: models[request.stage](request) for request in result.needs}
    return result.rewrites, answers


@pytest.mark.parametrize(
    ("reading", "passes"),
    [
        ([act(1, outcome="goal", creator=0)], True),
        ([act(1, outcome="goal")], True),
        ([act(0, outcome="goal", creator=1)], False),
        ([act(1, outcome="saved")], False),
        ([act(1, outcome="saved"), act(1, outcome="goal")], True),
        ([act(2, outcome="blocked"), act(1, outcome="goal", creator=2)], True),
        ([act(1, outcome="goal", creator=2)], False),
        ([act(1, outcome="goal"), act(0, outcome="goal")], False),
        ([], False),
    ],
)
def test_a_sentence_must_read_back_as_the_same_play(reading, passes):
    (rewrite,), _ = vetted(GOAL, ["Smith crossed for Jones to head past Wilson."], lambda _: reading)
    assert rewrite.text == "Ben Marsh crossed for Sam Quill to head past Iker Ibarra."
    assert (rewrite.refusal and rewrite.refusal.check) == (None if passes else "read_back")


def test_a_goal_is_told_with_its_provider_if_any_wording_has_him():
    wordings = ["Jones met a cross and headed past Wilson.", "Smith crossed for Jones to head past Wilson."]
    (rewrite,), _ = vetted(GOAL, wordings, lambda _: [act(1, outcome="goal")])
    assert "Ben Marsh" in rewrite.text and not rewrite.refusal


@pytest.mark.parametrize(("blocker", "passes"), [(2, True), (0, False)])
def test_a_block_by_the_keeper_is_his_save(blocker, passes):
    save = replace(GOAL, outcome="saved", stopper="Iker Ibarra", creator=None)
    reading = [act(1, outcome="blocked", stopper=blocker)]
    (rewrite,), _ = vetted(save, ["Smith crossed for Jones, but Wilson blocked."], lambda _: reading)
    assert (not rewrite.refusal) == passes


@pytest.mark.parametrize(
    ("known", "told", "passes"),
    [
        ({"shot": "curler", "range": "edge"}, {}, False),
        ({"shot": "curler", "range": "edge"}, {"range": "edge"}, True),
        ({"place": "top_corner"}, {}, False),
        ({"shot": "low", "range": "box"}, {}, True),
        ({"shot": "free_kick"}, {"shot": "curler", "place": "top_corner"}, False),
        ({"shot": "free_kick"}, {"shot": "free_kick"}, False),
    ],
)
def test_a_sentence_may_not_lose_the_finish(known, told, passes):
    reading = [act(0, outcome="goal", **told)]
    (rewrite,), _ = vetted(replace(GOAL, **known), ["Jones got the ball past Wilson."], lambda _: reading)
    assert (rewrite.refusal and rewrite.refusal.check) == (None if passes else "details")


@pytest.mark.parametrize(("known", "passes"), [("curler", False), ("header", True), (None, False)])
def test_a_shot_does_not_become_a_header(known, passes):
    reading = [act(0, outcome="goal", shot="header")]
    (rewrite,), _ = vetted(replace(GOAL, shot=known), ["Jones headed past Wilson."], lambda _: reading)
    assert (rewrite.refusal and rewrite.refusal.check) == (None if passes else "read_back")


def test_the_next_sentence_is_tried_and_none_after_one_passes():
    sentences = [
        f"Smith crossed and Jones {ending}." for ending in ("volleyed in", "stooped to score", "headed in", "scored")
    ]
    rewrites, answers = vetted(
        GOAL, sentences, lambda _: [act(1, outcome="goal")], lambda pair: 0.1 if "stooped" in pair.sentence else 0.9
    )
    assert [rewrite.refusal and rewrite.refusal.check for rewrite in rewrites] == [None, "details", "support"]
    assert rewrites[0].perplexity == 50 and FluencyRequest(sentences[3]) not in answers


def test_context_is_asked_for_with_what_it_follows():
    passage = "Welcome. Aldwick are in form. They need a point. Enjoy it."
    context = Context(
        id="stakes",
        comment_id="c",
        passage=passage,
        sentence="They need a point.",
        topic="stakes",
        side="home",
        when="before",
    )
    brief, _ = subject_of(context).masked(LINKER)
    assert brief.source == "before stakes: Welcome. Leeds are in form. >> They need a point."
    offered = ["They came into the match needing a point.", "Leeds need a point.", "Leeds had needed a point."]
    (rewrite, *refused), _ = vetted(context, offered)
    assert (rewrite.text, rewrite.refusal) == ("Aldwick had needed a point.", None)
    assert [one.refusal.check for one in refused] == ["form", "form"]


def consequence(said):
    return Context(id="table", comment_id="c", passage=said, sentence=said, topic="table", side="home", when="after")


@pytest.mark.parametrize(
    ("said", "printed"),
    [
        ("Aldwick go top of the league.", ["Aldwick go top of the league."]),
        ("The win lifts Aldwick to fourth.", ["The win lifts Aldwick to fourth."]),
        ("Aldwick stay bottom of the group, and it'll take a miracle now!", ["Aldwick stay bottom of the group."]),
        ("Aldwick go top tonight!", []),
        ("If Aldwick win the next two games, they go top.", []),
    ],
)
def test_what_a_result_means_is_told_in_the_commentators_words_if_they_stand_alone(said, printed):
    rewrites, _ = vetted(consequence(said), ["Leeds go 12 points clear."], support=lambda _: 0.1)
    assert [rewrite.text for rewrite in rewrites if not rewrite.refusal] == printed


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Aldwick lost their last two games.", True),
        ("Aldwick embark on their first season since they were promoted.", False),
        ("Aldwick started well but have faded since.", False),
    ],
)
def test_other_context_stands_as_written_only_in_the_past_tense(said, kept):
    rewrites, _ = vetted(replace(consequence(said), topic="form", when="before"), [])
    assert [rewrite.text for rewrite in rewrites if not rewrite.refusal] == [said] * kept


@pytest.mark.parametrize(("support", "used"), [(0.68, True), (0.3, False)])
def test_a_near_miss_is_used_with_a_doubt_only_where_there_is_no_plain_wording(support, used):
    (rewrite,), _ = vetted(consequence("Top go Aldwick!"), ["Leeds go top of the table."], support=lambda _: support)
    assert (not rewrite.refusal, bool(rewrite.doubt)) == (used, used)
    header = replace(GOAL, shot="header")
    told = ["Smith crossed for Jones to head past Wilson."]
    (rewrite,), _ = vetted(header, told, lambda _: [act(1, outcome="goal", shot="header")], lambda _: support)
    assert rewrite.refusal.check == "support"


@pytest.mark.parametrize(
    ("told", "lowered", "printed"),
    [
        ("Next up for Aldwick is a trip to PSV on Tuesday!", "to Psv", "to PSV"),
        ("Next up for Aldwick is a trip in the FA Cup on Tuesday!", "in the fa Cup", "in the FA Cup"),
        ("Next up for Aldwick is a trip to BVB on Tuesday!", "to Bvb", "to BVB"),
        ("Next up for Aldwick is a trip AWAY on Tuesday!", "away", "away"),
    ],
)
def test_an_acronym_keeps_its_capitals_and_a_shout_does_not(told, lowered, printed):
    context = Context(
        id="next", comment_id="c", passage=told, sentence=told, topic="next_fixture", side="home", when="after"
    )
    rewrites, _ = vetted(context, [f"Leeds travel {lowered} on Tuesday."])
    assert rewrites[0].text == f"Aldwick travel {printed} on Tuesday."


@pytest.mark.parametrize(("kind", "used"), [(None, True), ("foul", False)])
def test_a_near_miss_tells_a_dismissal_that_would_otherwise_have_no_cause(kind, used):
    red = Offence(
        id="red", comment_id="c", passage="Quill kicks the back of Roca and is off.", team="home", kind=kind,
        offender="Sam Quill", victim=None, sanction="red", event_ids=("card",),
    )  # fmt: skip
    (rewrite,), _ = vetted(red, ["Smith kicked the back of Jones."], support=lambda _: 0.67)
    assert (not rewrite.refusal, bool(rewrite.doubt)) == (used, used)


@pytest.mark.parametrize(
    ("sentence", "passes"),
    [("Smith kicked the back of Jones.", True), ("Smith lashed out wildly at Jones from behind.", False)],
)
def test_a_sentence_needs_more_support_the_more_of_its_words_are_new(sentence, passes):
    red = Offence(
        id="red", comment_id="c", passage="Quill kicks the back of Roca and is off.", team="home", kind="violent",
        offender="Sam Quill", victim=None, sanction="red", event_ids=("card",),
    )  # fmt: skip
    (rewrite,), _ = vetted(red, [sentence], support=lambda _: 0.8)
    assert (rewrite.refusal and rewrite.refusal.check) == (None if passes else "support")


@pytest.mark.parametrize(
    ("lead_in", "text", "sentence", "check"),
    [
        ("Leeds are level with Preston.", "The German side began well.", "Leeds began well enough.", "names"),
        ("Leeds are pressing.", "The German side began well.", "Leeds began well enough.", None),
        ("", "Leeds began well.", "The hosts began well.", "details"),
        ("", "A win takes Leeds through, as would a draw.", "Leeds needed a win to go through.", "details"),
        ("", "Leeds must win to go through.", "Leeds needed a win to go through.", None),
    ],
)
def test_context_gains_no_club_and_no_necessity(lead_in, text, sentence, check):
    refusal = broken_rule(sentence, Brief("now run_of_play", "", text, lead_in))
    assert (refusal and refusal.check) == check


@pytest.mark.parametrize(
    ("sentence", "told"),
    [
        ("Quill powered a fierce strike over the wall.", "Quill powered a fierce free-kick over the wall."),
        ("Quill curled an effort into the corner.", "Quill curled a free-kick into the corner."),
        ("Quill's shot flew in.", "Quill's free-kick flew in."),
        ("Quill hit a shot in from a free-kick.", "Quill hit a shot in from a free-kick."),
        ("Quill shot over the wall and in.", None),
        ("Quill scored after Roca had handled a shot.", None),
        ("Quill found the corner, beating Ibarra's best effort.", None),
    ],
)
def test_a_free_kick_is_called_one(sentence, told):
    play = replace(GOAL, shot="free_kick")
    named = with_its_free_kick(sentence, play, "Quill")
    assert (None if lost_finish(named, play) else named) == told


def test_a_shared_surname_stands_for_the_player_whom_the_state_names():
    linker = linker_for(make_match([], away_sheet=TeamSheet(("Iker Ibarra", "Joe Quill"))))
    brief, masker = subject_of(GOAL).masked(linker)
    assert brief.subject in brief.text and masker.unmask(brief.subject) == "Sam Quill"


@pytest.mark.parametrize(("fields", "tries"), [({"event_id": "goal"}, 2), ({"size": 2}, 2), ({"size": 1}, 1)])
def test_what_matters_has_a_second_try_from_fewer_words_and_is_checked_against_them_all(fields, tries):
    def word(request):
        return ["Smith gave it away." if "gives" in request.brief.text else "Jones lofted the ball into the net."]

    play = replace(GOAL, passage="Roca gives it away near his own box. Quill lofts it into the net.", **fields)
    rewrites, answers = vetted(play, word, lambda _: [act(0, outcome="goal")])
    assert len(rewrites) == tries and (rewrites[0].refusal is None) == (tries == 2)
    assert all("gives" in request.source for request in answers if request.stage == "checker")


@pytest.mark.parametrize(
    ("said", "printed"),
    [
        ("Meanwhile, Aldwick drop to fourth.", "Aldwick drop to fourth."),
        ("Aldwick, meanwhile, lie third in the table.", "Aldwick lie third in the table."),
        ("As for Aldwick, they'll finish in third place.", "Aldwick will finish in third place."),
        ("Aldwick stay top of the group - and what a night it is!", "Aldwick stay top of the group."),
    ],
)
def test_a_consequence_stands_without_its_link_to_the_last_sentence(said, printed):
    rewrites, _ = vetted(consequence(said), [])
    assert [rewrite.text for rewrite in rewrites if not rewrite.refusal] == [printed]


@pytest.mark.parametrize(
    ("said", "written", "printed"),
    [
        ("Up go Aldwick into the top four, provisionally!", "Leeds go into the top four.", ["top four for now."]),
        (
            "Up go Aldwick into the last eight, and lead the group for now!",
            "Leeds go into the last eight.",
            ["last eight."],
        ),
        ("Up go Aldwick into the top four for now!", "Leeds go into the top four with a win.", []),
        ("Up go Aldwick into the top four, while Verano sink for now!", "Leeds go into the top four.", ["top four."]),
    ],
)
def test_a_place_that_is_held_for_now_is_not_told_as_won(said, written, printed):
    rewrites, _ = vetted(consequence(said), [written])
    assert [one.text.removeprefix("Aldwick go into the ") for one in rewrites if not one.refusal] == printed


@pytest.mark.parametrize(("where", "refused"), [("here", True), ("here at home", False)])
def test_here_need_not_be_a_clubs_own_ground(where, refused):
    brief = Brief("before record", "", f"Preston have not won {where} for nine years.", "Leeds are strong at home.")
    assert bool(broken_rule("Preston had not won at home for nine years.", brief)) == refused


def test_a_miss_is_not_told_as_a_chain_of_passers():
    brief = Brief("wide", "Wilson", "Smith squares to Jones, who lays it out to Wilson, and he fires wide.")
    chained, plain = "Smith squared to Jones, who laid it out to Wilson, who fired wide.", "Wilson fired his shot wide."
    assert (broken_rule(chained, brief).check, broken_rule(plain, brief)) == ("form", None)


@pytest.mark.parametrize(
    "effect",
    [
        ", making it 2-0",
        " to make it 2–1 to Leeds",
        " to make it two-nil",
        " to give Leeds a 1-0 lead",
        ", putting Leeds ahead",
        " to double the lead",
        " to equalise for the hosts",
    ],
)
def test_a_goal_is_told_without_what_it_did_to_the_score(effect):
    rewrites, _ = vetted(GOAL, [f"Smith crossed and Jones headed in{effect}."], lambda _: [act(1, outcome="goal")])
    assert [(one.text, one.refusal) for one in rewrites] == [("Ben Marsh crossed and Sam Quill headed in.", None)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Jones ran on, putting it in front of Smith.",
        "Smith crossed and Jones made it 2-0.",
        "Smith passed to Jones, who made it 2-0.",
        "Smith's pass allowed Jones to open the scoring.",
        "Jones found an opening to score.",
        "Jones rose to equalise for Leeds with a header.",
    ],
)
def test_no_part_of_a_move_is_cut_with_a_goals_effect(sentence):
    assert without_its_effect(sentence, BRIEF) == sentence


@pytest.mark.parametrize(
    ("text", "sentence", "passes"),
    [
        ("Jones fires over, but he would've been ruled offside.", "Jones fired over and was ruled offside.", False),
        ("Jones fires over, but he would have been given offside.", "Jones fired over and was flagged offside.", False),
        ("Jones fires over, and it may have been deflected.", "Jones saw a shot deflected over.", False),
        ("Jones fires over, but he would have been offside.", "Jones fired over but would have been offside.", True),
        (
            "Jones is offside and fires over. He might have been offside twice.",
            "Jones was offside and fired over.",
            True,
        ),
        ("Jones should have scored, but fires over.", "Jones should have scored but fired over.", True),
    ],
)
def test_what_is_only_supposed_is_not_told_as_fact(text, sentence, passes):
    assert (broken_rule(sentence, Brief("over", "Jones", text)) is None) == passes


def test_a_fixture_in_the_preview_is_still_to_come():
    said = "Aldwick host Kelby on Sunday."
    fixture = Context(
        id="c", comment_id="c", passage=said, sentence=said, topic="next_fixture", side=None, when="before"
    )
    assert subject_of(fixture).task == "after next_fixture"


@pytest.mark.parametrize(("said", "passes"), [("depart with a point", False), ("are eliminated", True)])
def test_a_club_is_out_only_if_the_comment_says_so(said, passes):
    brief = Brief("after table", "", f"The whistle goes and Leeds {said}.")
    assert (broken_rule("Leeds are out after the whistle.", brief) is None) == passes


def test_a_consequence_does_not_tell_the_winning_goal_again():
    rewrites, _ = vetted(consequence("Aldwick rise to the top of the table as a late penalty from Quill wins it."), [])
    assert rewrites[0].text == "Aldwick rise to the top of the table."


@pytest.mark.parametrize(("confidence", "told"), [(0.99, True), (0.6, False)])
def test_a_sure_foul_is_worded_though_the_state_cannot_say_whose_it_was(confidence, told):
    foul = Offence(
        id="foul", comment_id="c", passage="Okereke trips Quill from behind.", team=None, offender=None,
        sanction="penalty", confidence=confidence,
    )  # fmt: skip
    rewrites, _ = vetted(foul, ["Okereke tripped Smith from behind."])
    assert [one.text for one in rewrites if not one.refusal] == ["Okereke tripped Sam Quill from behind."] * told
