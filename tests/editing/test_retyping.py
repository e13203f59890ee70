from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from core.copy.document import copy_of, reworded
from core.copy.retyping import retyped
from core.copy.spelling import Speller, names_of
from core.match import Club, SquadMember, TeamSheet
from core.report.article import Sentence

from .sample import COPY, LEVEL, draft, edited

LEAD, OPENER, CHANCE, LEVELLER = COPY.body


def typed(*paragraphs):
    return [(p.text, p.sources, p.paragraph) for p in retyped(COPY, paragraphs, LEVEL).body]


def test_untouched_text_gives_the_same_copy_even_with_a_quote_of_two_sentences():
    quote = Sentence("q", "“We were poor. They were not,” said Jo Rushworth.", "composed", kind="quote")
    copy = copy_of(draft(quote, Sentence("s", "It ended 1-1.", "composed")), LEVEL)
    assert (
        retyped(copy, [[(copy.body[0].text, copy.body[0]), ("  ", None), (copy.body[1].text, copy.body[1])]], LEVEL)
        == copy
    )


def test_a_split_sentence_keeps_its_comments_in_both_halves_and_a_new_one_has_none():
    runs = [("Quill headed in. Marsh's cross came in the 12th minute. Nobody moved.", OPENER)]
    assert [sources for _, sources, _ in typed(runs)] == [("a",), ("a",), ()]


def test_joined_sentences_keep_all_their_comments():
    runs = [("Quill headed in Marsh's cross, ", OPENER), ("and Roca hit the bar.", CHANCE)]
    assert typed([], runs) == [("Quill headed in Marsh's cross, and Roca hit the bar.", ("a", "b"), 0)]


def test_a_sentence_typed_over_keeps_its_comments_and_is_a_lesson():
    copy = retyped(COPY, [[(LEAD.text, LEAD)], [("The woodwork shook.", CHANCE)], [("Mine.", None)]], LEVEL)
    assert [(p.text, p.drafted, p.sources) for p in reworded(copy)] == [("The woodwork shook.", CHANCE.text, ("b",))]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(
            st.tuples(
                st.text("ab Q.!“”\xa0🔥1", max_size=14) | st.just(CHANCE.text), st.sampled_from([None, *COPY.body])
            ),
            max_size=4,
        ),
        max_size=3,
    )
)
def test_every_word_typed_is_kept_whole_and_in_order(paragraphs):
    copy = retyped(COPY, paragraphs, LEVEL)
    wanted = [words for runs in paragraphs if (words := "".join(text for text, _ in runs).split())]
    assert [" ".join(p.text for p in group).split() for group in copy.paragraphs] == wanted
    assert len({p.id for p in copy.passages}) == len(copy.passages)


def test_a_sentence_moves_past_its_neighbour_and_then_into_the_next_paragraph():
    once = edited().moved("g1", later=True)
    assert [[p.id for p in group] for group in once.moved("g1", later=True).paragraphs] == [
        ["lead"],
        ["p1"],
        ["g1", "g2"],
    ]


def test_spelling_knows_the_squads_and_the_side_of_the_atlantic():
    text = "Ibarra’s colour, Quill's color, Ibara, teh 黄牌 @ibrra news.exmple/teh 3-2 didn’t"
    for spelling, foreign in (("british", "color"), ("american", "colour")):
        speller = Speller(spelling, names_of(LEVEL[0]))
        assert [text[start:end] for start, end in speller.misspelt(text)] == [foreign, "Ibara", "teh"]
        assert speller.offers("Ibara")[0] == "Ibarra"


def test_spelling_knows_nicknames_the_venue_and_football():
    (told,) = LEVEL
    club = Club("Aldwick", manager="Jo Rushwerth", squad=(SquadMember("Eve Stone", known_as=("Stonzo",)),))
    match = replace(told.match, home_sheet=TeamSheet(("Ada Quill (Quilly)",)), home_club=club)
    told = replace(told, match=match, state=replace(told.state, venue="Stade des Brumes"))
    text = "Quilly’s Panenka left Rushwerth and Stonzo winless at the Stade des Brumes"
    assert not list(Speller("british", names_of(told)).misspelt(text))
