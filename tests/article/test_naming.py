from core.article.naming import Namer, take_roll
from core.match import Match, TeamSheet
from core.names.linking import linker_for

MATCH = Match("", "Aldwick Rovers", "Sporting Verano", (), TeamSheet(("Van der Quill", "Ben Marsh")))


def namer():
    linker = linker_for(MATCH)
    return Namer(take_roll(MATCH, linker), linker)


def test_a_surname_keeps_all_its_particles():
    told = "Van der Quill found Marsh, and Marsh found Van der Quill."
    assert namer().render(told) == "Van der Quill found Ben Marsh, and Marsh found Van der Quill."


def test_another_club_of_the_town_keeps_its_name():
    assert namer().render("Verano drew level with Real Verano.") == "Sporting Verano drew level with Real Verano."
