from dataclasses import replace

import pytest

from core.clock import Minute
from core.copy.document import Passage, copy_of
from core.copy.pieces import Piece, review
from core.copy.retyping import retyped
from core.copy.suggestions import accept_all, refuse
from core.report.article import Quote, Sentence, id_of
from core.report.style import HouseStyle
from core.tracking.state import Event

from .sample import (
    CHANCE,
    COPY,
    DRAFT,
    LEAD,
    LEVEL,
    LEVELLER,
    MARSH,
    OPENER,
    QUILL,
    ROCA,
    WINNER,
    draft,
    edited,
    reviewed,
    told_matches,
)


def doubted(*arguments, **settings):
    found = reviewed(*arguments, **settings)
    doubts = found.field_doubts | {sentence.id: sentence.doubts for sentence in found.article.sentences}
    return {name: " ".join(raised) for name, raised in doubts.items() if raised}


def with_own(text):
    return COPY.with_paragraphs([*COPY.paragraphs, [Passage("own:1", text, own=True)]])


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("g1", "Finch nodded in Marsh's cross.", "Ada Quill"),
        ("g1", "Marsh scored from Quill's cross.", "Ada Quill"),
        ("g1", "Quill made it 2-0.", "1-0"),
        ("g1", "Quill headed in in the 21st minute.", "12′"),
        ("g1", "Quill headed in after nine minutes.", "12′"),
        ("p1", "Roca hit the bar five minutes later.", "15′"),
        ("lead", "Aldwick beat Verano 1-0.", "1-1"),
        ("headline", "Finch winner sinks Verano", "Finch has not scored"),
        ("headline", "Verano beat Aldwick", "1-1"),
        ("lead", "Aldwick lost to Verano.", "1-1"),
        ("headline", "", "no headline"),
        ("lead", "Roca levelled in the 70th minute.", "60′"),
        ("standfirst", "Aldwick 2-1 Verano", "1-1"),
    ],
)
def test_a_wrong_scorer_score_or_time_is_marked(name, text, says):
    found = doubted(edited(**{name: text}))
    assert list(found) == [name] and says in found[name]


@pytest.mark.parametrize(
    "texts",
    [
        {"g1": "Ada Quill made it 1-0 after 11 minutes, beating Ibarra, when Finch should have scored."},
        {"p1": "Just 3 minutes later Roca, lively in a 4-4-2, rattled the bar."},
        {"lead": "Aldwick failed to beat Verano."},
        {"g2": "Roca equalised in the 15th minute of the second half."},
        {"lead": "Aldwick led 1-0 but drew 1–1, as Roca scored in the 60th minute."},
    ],
)
def test_true_words_of_the_editors_raise_nothing(texts):
    found = reviewed(edited(**texts))
    assert (doubted(edited(**texts)), found.suggestions) == ({}, ())


def test_a_sentence_of_the_editors_own_is_checked_too():
    assert not doubted(with_own("Quill scored in the 12th minute."))
    for text in ("Finch scored.", "It was 3-0 at the break.", "Quill struck in the 40th minute."):
        assert list(doubted(with_own(text))) == ["own:1"]


def test_later_is_marked_when_the_moment_before_it_is_cut_or_retimed():
    assert list(doubted(COPY.without("g1"))) == ["p1"]
    moved = told_matches(replace(QUILL, minute=Minute(5)), ROCA)
    latest = draft(
        LEAD, replace(OPENER, text="Quill scored early."), replace(CHANCE, text="Roca hit the bar."), LEVELLER
    )
    assert list(doubted(COPY, latest, moved)) == ["g1", "p1"]


def test_a_corrected_scorer_stays_marked_through_a_small_edit_until_the_name_is_changed():
    corrected = told_matches(replace(QUILL, player="Cora Finch"), ROCA)
    latest = draft(LEAD, replace(OPENER, text="Finch scored."), CHANCE, LEVELLER)
    touched = edited(seen=corrected, g1="Quill headed in Marsh's fine cross.")
    assert "Cora Finch" in doubted(touched, latest, corrected)["g1"]
    assert [(s.reason, s.new.text) for s in reviewed(touched, latest, corrected).suggestions] == [
        ("facts", "Finch scored.")
    ]
    assert not doubted(edited(touched, corrected, g1="Finch headed in Marsh's fine cross."), latest, corrected)


def test_a_goal_given_to_a_namesake_marks_the_other_first_name():
    seen = told_matches(replace(QUILL, player="Eve Quill"), ROCA)
    assert "Eve Quill" in doubted(edited(g1="Ada Quill nodded in Marsh's cross."), seen=seen)["g1"]
    assert "g1" not in doubted(edited(g1="Quill nodded in Marsh's cross."), seen=seen)


def test_a_deleted_goal_marks_all_that_rested_on_it():
    latest = draft(replace(LEAD, text="Verano won 1-0."), replace(LEVELLER, text="Roca scored."), headline="Verano win")
    assert list(doubted(COPY, latest, told_matches(ROCA))) == ["headline", "lead", "g1", "g2"]


def test_a_lead_written_during_play_is_marked_at_the_whistle():
    playing = draft(replace(LEAD, text="Aldwick and Verano are level at 1-1."), OPENER, CHANCE, LEVELLER)
    assert list(doubted(copy_of(playing, told_matches(QUILL, ROCA, phase="second_half")))) == ["lead"]


def test_a_banned_word_is_marked_only_where_it_is():
    style = HouseStyle(banned_words=("brace",))
    latest = replace(DRAFT, doubts=("The house style bans “brace”.",))
    assert list(doubted(with_own("No Brace today."), latest, style=style)) == ["own:1"]
    assert not reviewed(COPY, latest, style=style).article.doubts


WON = told_matches(QUILL, ROCA, MARSH)
LATEST = draft(replace(LEAD, text="Aldwick beat Verano 2-1."), OPENER, LEVELLER, WINNER, headline="Aldwick win")


def test_a_new_draft_changes_nothing_and_its_goal_is_suggested_first():
    found = reviewed(COPY, LATEST, WON)
    assert (found.article.headline, found.article.text) == (DRAFT.headline, DRAFT.text)
    assert [(s.reason, *s.key) for s in found.suggestions] == [
        ("goal", None, "g3"),
        ("facts", "headline", "headline"),
        ("facts", "lead", "lead"),
        ("wording", "p1", None),
    ]


def test_accepting_everything_gives_the_draft_and_refusing_is_remembered():
    suggestions, refused = reviewed(COPY, LATEST, WON).suggestions, COPY
    after = reviewed(accept_all(COPY, suggestions, LATEST, WON), LATEST, WON)
    assert (after.article.headline, after.article.text, after.suggestions) == (LATEST.headline, LATEST.text, ())
    for suggestion in suggestions:
        refused = refuse(refused, suggestion)
    assert (refused.passages, reviewed(refused, LATEST, WON).suggestions) == (COPY.passages, ())
    assert list(doubted(refused, LATEST, WON)) == ["headline", "lead"]


def accepted(copy, latest, seen, *reasons):
    chosen = [one for one in reviewed(copy, latest, seen).suggestions if one.reason in reasons]
    return accept_all(copy, chosen, latest, seen)


def test_a_new_goal_comes_after_an_opening_of_the_editors_own():
    copy = COPY.with_paragraphs([[Passage("own:1", "What a day.", own=True)]])
    assert [passage.id for passage in accepted(copy, LATEST, WON, "goal").body] == ["own:1", "g3"]


def test_a_goal_that_goes_with_the_sentence_it_was_joined_to_is_offered_again():
    lead, opener = COPY.body[:2]
    copy = retyped(COPY, [[(lead.text, lead), (opener.text, opener)]], LEVEL)
    after = reviewed(accepted(copy, LATEST, WON, "facts", "goal"), LATEST, WON)
    assert "Quill" in after.article.text or any("Quill" in one.text for one in after.suggestions)


def test_a_match_added_to_a_round_up_is_offered_whole():
    other = [replace(one, id=f"other:{one.id}", sources=("z",), paragraph=3, match=1) for one in (LEAD, OPENER)]
    (offer,) = reviewed(COPY, draft(*DRAFT.sentences, *other), LEVEL * 2).suggestions
    assert offer.is_news and offer.sentences == tuple(other)


def test_a_quote_that_is_removed_is_pressing_and_can_be_added_again():
    quote = Quote("We were brave.", "Ann Lee")
    quoted = draft(*DRAFT.sentences, Sentence(id_of(quote), "“We were brave,” said Lee.", "composed", kind="quote"))
    copy = accepted(COPY, quoted, LEVEL, "asked")
    assert [(one.reason, one.new) for one in reviewed(copy).suggestions] == [("asked", None)]
    again = Piece(copy=copy.without(id_of(quote))).adding(quote)["copy"]
    assert [one.reason for one in reviewed(again, quoted).suggestions] == ["asked"]


def test_a_deleted_sentence_is_offered_again_only_when_asked_for():
    piece = Piece(copy=COPY.without("p1"))
    assert not reviewed(piece.copy).suggestions
    asked = piece.telling("b")
    assert [(s.reason, s.new) for s in reviewed(asked["copy"], must_tell=("b",)).suggestions] == [("asked", CHANCE)]


def test_a_sentence_under_another_id_is_known_by_its_comment_but_a_chance_turned_goal_is_news():
    renamed = draft(LEAD, replace(OPENER, id="other", text="Quill scored."), CHANCE, LEVELLER)
    assert not reviewed(edited(g1="Quill rose to head in."), renamed).suggestions
    turned = draft(LEAD, OPENER, Sentence("g4", "Roca's shot went in.", "composed", ("b",), 1, kind="goal"), LEVELLER)
    assert reviewed(edited(p1="Roca rattled the bar."), turned).suggestions[0].reason == "goal"


def test_a_new_goal_comes_with_its_how():
    how = replace(WINNER, id="g3:how", text="She volleyed in a corner.")
    latest = replace(LATEST, sentences=(*LATEST.sentences, how))
    goal = reviewed(COPY, latest, WON).suggestions[0]
    assert [p.text for p in accept_all(COPY, [goal], latest, WON).paragraphs[-1]] == [WINNER.text, how.text]
    assert not any(s.is_news or s.new == how for s in reviewed(refuse(COPY, goal), latest, WON).suggestions)


@pytest.mark.parametrize("copy", [None, COPY])
def test_a_doubt_of_the_writers_is_ruled_out_for_every_piece_at_once(copy):
    unsure = draft(LEAD, replace(OPENER, doubts=("Not sure.",)), replace(CHANCE, doubts=("Not sure.",)), LEVELLER)
    piece, dismissed = Piece(copy=copy), [Piece("flash").dismissal(OPENER.id, "Not sure.")]
    article = review(piece, unsure, piece.settings, LEVEL, dismissed).article
    assert [sentence.id for sentence in article.sentences if sentence.doubts] == [CHANCE.id]


RED = Event("4", "red_card", "away", "Luz Ibarra", "b", Minute(15))


@pytest.mark.parametrize(
    ("text", "events", "marked"),
    [
        ("Quill hat-trick sinks Verano.", (), True),
        ("Quill scored twice.", (), True),
        ("Quill scored twice.", (replace(QUILL, id="5", comment_id="d"),), False),
        ("Quill scored twice last week, and Ibarra's double-save kept her out.", (), False),
        ("Verano sat with ten men behind the ball, without nine players through injury.", (), False),
        ("Roca, who came on with 40 minutes left, levelled.", (), False),
        ("Ibarra twice denied Quill.", (), False),
        ("Verano played on with ten men.", (), True),
        ("Ibarra was sent off, and Aldwick were held by ten-man Verano.", (RED,), False),
        ("Roca was sent off.", (RED,), True),
        ("Aldwick were down to ten men.", (RED,), True),
    ],
)
def test_a_feat_or_a_dismissal_that_is_typed_is_checked(text, events, marked):
    assert ("own:1" in doubted(with_own(text), seen=told_matches(QUILL, ROCA, *events))) == marked


@pytest.mark.parametrize(
    "when", ["on the hour", "30 minutes from time", "15 minutes into the second half", "60 minutes in", "(60')"]
)
def test_any_way_of_giving_a_time_is_checked(when):
    copy = edited(g2=f"Roca levelled {when}.")
    assert "g2" not in doubted(copy)
    assert "does not fit" in doubted(copy, seen=told_matches(QUILL, replace(ROCA, minute=Minute(49))))["g2"]


def test_a_result_in_the_body_is_marked_when_it_changes_and_until_it_is_mended():
    ahead = told_matches(QUILL, phase="second_half")
    copy = edited(seen=ahead, g1="Quill headed the winner.")
    assert "g1" not in doubted(copy, seen=told_matches(QUILL))
    assert "The score is now 1-1" in doubted(copy)["g1"]
    assert "g1" not in doubted(edited(copy, g1="Quill headed the opener."))


def test_a_goal_that_becomes_an_own_goal_is_marked():
    own = told_matches(QUILL, replace(ROCA, own_goal=True, team="home"))
    assert "own goal" in doubted(edited(g2="Roca fired home the equaliser."), seen=own)["g2"]


@pytest.mark.parametrize(
    ("text", "marked"), [("Verano won 2-1", True), ("Aldwick drew with Verano", True), ("Aldwick won 2-1", False)]
)
def test_a_headline_with_the_wrong_result_is_marked(text, marked):
    won = told_matches(QUILL, ROCA, MARSH)
    assert ("headline" in doubted(edited(seen=won, headline=text), seen=won)) == marked
