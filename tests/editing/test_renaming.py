from dataclasses import replace

import pytest

from core.copy.document import copy_of
from core.copy.pieces import Piece
from core.copy.renaming import renames_for, renames_like, with_later_names
from core.copy.suggestions import accept_all, refuse
from core.match import TeamSheet
from core.names.linking import linker_for

from .sample import COPY, DRAFT, LEVEL, edited, reviewed


def with_sheet(*starters, **details):
    match = replace(LEVEL[0].match, home_sheet=TeamSheet(starters), **details)
    return [replace(LEVEL[0], match=match, linker=linker_for(match))]


@pytest.mark.parametrize(
    ("seen", "renames"),
    [
        (with_sheet("Ada Quill", "Bea Marsch"), [("Marsh", "Marsch")]),
        (with_sheet("Ada Quill", "Bea Stone"), [("Marsh", "Stone")]),
        (with_sheet("Ada Quill", "Bea Marsh", away="Veráno"), [("Verano", "Veráno")]),
        (with_sheet("Ada Quill", "Eve Stone"), []),
        (with_sheet("Ada Quill", "Bea Jo Marsh"), []),
        (with_sheet("Ada Quill", "Bea Marsch", "Eve Marsh-Lee", "Jo Marsh"), []),
        (with_sheet("Ada Quill", "Bea Marsh", "Cora Fynch"), []),
        (with_sheet("Ada Quill", "Bea Marsch", id="another"), []),
    ],
)
def test_which_changes_to_the_names_are_corrections_of_the_copy(seen, renames):
    assert list(renames_for(COPY, seen)) == renames


def test_a_competition_is_renamed_only_as_a_whole():
    before, after = (with_sheet("Ada Quill", competition=name) for name in ("Harbour Cup", "Harbour Trophy"))
    copy = edited(copy_of(DRAFT, before), before, p1="Roca, a World Cup winner, is out of the Harbour Cup.")
    assert renames_for(copy, after) == (("Harbour Cup", "Harbour Trophy"),)


def test_one_suggestion_corrects_edited_and_untouched_sentences_and_is_made_once():
    seen = with_sheet("Ada Quill", "Bea Marsch", "Cora Finch")
    copy = with_later_names(edited(p1="Marsh watched Roca hit the bar at Marshgate.", headline="Marsh shines"), seen)
    (suggestion,) = reviewed(copy, seen=seen).suggestions
    taken = accept_all(copy, [suggestion], DRAFT, seen)
    assert taken.text_of("p1") == "Marsch watched Roca hit the bar at Marshgate."
    assert "Marsch's" in taken.text_of("g1") and not taken.find("g1").edited
    assert taken.text_of("headline") == "Marsch shines"
    assert refuse(copy, suggestion).passages == copy.passages
    assert not renames_for(taken, seen) and not renames_for(refuse(copy, suggestion), seen)


def test_a_sheet_that_came_after_the_first_edit_is_corrected_too():
    copy = with_later_names(copy_of(DRAFT, with_sheet("Ada Quill")), LEVEL)
    assert renames_for(copy, with_sheet("Ada Quill", "Bea Marsch")) == (("Marsh", "Marsch"),)


def test_a_word_that_the_copy_has_in_another_name_is_changed_only_within_the_whole_name():
    copy = edited(p1="Manager Ada Okoro praised Ada Quill.")
    assert renames_for(copy, with_sheet("Eda Quill", "Bea Marsh")) == (("Ada Quill", "Eda Quill"),)


def test_a_correction_accepted_elsewhere_spares_a_namesake_and_brings_no_other_with_it():
    copy = edited(p1="Tom Quill watched Ada Quill and Marsh.")
    seen = with_sheet("Ada Quille", "Bea Marsch")
    assert renames_like((("Quill", "Quille"),), copy, seen) == (("Ada Quill", "Ada Quille"),)


@pytest.mark.parametrize(
    ("before", "after", "text", "corrected"),
    [
        ({"home": "Home", "away": "Away"}, {"home": "Galway", "away": "Bohs"}, "Home beat Away.", "Galway beat Bohs."),
        ({"home": "West Elm United"}, {"home": "The Irons"}, "West Elm led.", "The Irons led."),
        (
            {"home": "Elm Hotspur", "venue": "Elm Hotspur Stadium"}, {"home": "Spurs", "venue": "Elm Hotspur Stadium"},
            "Elm Hotspur won at Elm Hotspur Stadium.", "Spurs won at Elm Hotspur Stadium.",
        ),
        ({"home": "Elm Rovers", "venue": "Elm"}, {"home": "Elm Rovers", "venue": "Mill Lane"}, "Elm led.", "Elm led."),
    ],
)  # fmt: skip
def test_an_unlike_name_replaces_only_its_own(before, after, text, corrected):
    before, after = (with_sheet("Ada Quill", **details) for details in (before, after))
    copy = edited(copy_of(DRAFT, before), before, p1=text)
    assert Piece(copy=copy).renamed(renames_for(copy, after), after).copy.text_of("p1") == corrected
