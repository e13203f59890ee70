from dataclasses import replace

from core.article.moments import Moment, gather
from core.article.rewriting import ANOTHER_PLAYER, Rewrites, Wording
from core.models import Answers
from core.names.linking import linker_for
from core.selection import ScoredSentence
from tests.fake_models import FakeModels
from tests.scripted import KICK_OFF, folded, goal, make_match


def usable(comment, edit, labels=""):
    """The wordings that pass when the rewriter answers `edit`. It sees the first player named as Smith."""
    lines = [KICK_OFF, ("10", comment, labels)]
    match, answers, models = make_match(lines), Answers(), FakeModels()
    rewrites, event = Rewrites(linker_for(match), answers), next(iter(folded(lines).events), None)
    while (wordings := rewrites.of("moment", match.comments[1], comment, event)) is None:
        asked = list(answers.missing)
        answers.add({r: [edit] if r.stage == "rewriter" else models.run(r.stage, [r.text])[0] for r in asked})
    return [wording.text for wording in wordings if not wording.problem]


def test_a_goals_last_sentence_stands_alone_with_the_scorers_name():
    comment = "Quill gets his second of the night! The striker lifts the ball over the goalkeeper."
    edit = "Smith got his second of the night. The striker lifted the ball over the goalkeeper."
    assert usable(comment, edit, "goal scorer:Quill") == ["Sam Quill lifted the ball over the goalkeeper."]


def test_a_chances_first_sentence_stands_alone():
    comment = "Quill's shot is deflected wide. The corner comes to nothing."
    edit = "Smith's shot was deflected wide. The corner comes to nothing here."
    assert usable(comment, edit) == ["Sam Quill's shot was deflected wide."]


def test_a_chance_keeps_what_takes_it_back():
    comment = "Quill's shot is deflected wide. The flag is up."
    assert usable(comment, "Smith's shot was deflected wide. The flag is up.") == []


def test_a_goal_whose_only_wording_reads_as_anothers_is_doubted_until_the_editor_confirms_it():
    (event,) = folded([KICK_OFF, goal(10, "Quill")]).goals
    disputed, sound = Wording("Marsh scored.", "1", ANOTHER_PLAYER), Wording("Quill scored.", "1", None)
    moment = Moment(event.id, 1, None, 1.0, (disputed,), event)
    assert "Sam Quill" in moment.doubts[0]
    assert not replace(moment, wordings=(disputed, sound)).doubts
    assert not replace(moment, event=replace(event, corrected=True)).doubts


def test_a_saved_penalty_is_not_told_again_as_a_chance():
    lines = [
        KICK_OFF,
        ("20", "Soler trips Quill, and it is a penalty.", ""),
        ("21", "Quill takes the penalty and fails.", "missed_penalty:Quill"),
        ("21", "Ibarra saves the spot-kick, low to his left.", ""),
        ("23", "Ibarra saves a header from Marsh.", ""),
    ]
    match, state = make_match(lines), folded(lines)
    scores = [ScoredSentence(comment.id, 0, len(comment.text), 0.9, True) for comment in match.comments]
    material = gather(match, state, Rewrites(linker_for(match), Answers()), scores, (), state, True)
    assert sorted(moment.index for moment in material.chances) == [1, 4]
