import re
from dataclasses import replace

import pytest

from core.report.article import ArticleSettings, Quote
from core.report.material import Refusal, Rewrite
from core.report.mmr import steps
from core.report.plan import worth_rewriting
from core.report.writer import write_with_plan
from core.tracking.happenings import Offence
from core.tracking.state import Event, Kick, OtherReading
from tests.report.invented import Game, cup_tie, full, of_kind, side_of


@pytest.mark.parametrize("words", [60, 80, 150, 250, 400])
def test_every_length_is_met_and_names_every_scorer(words):
    article = cup_tie().write(words=words)
    assert 0.9 * words <= article.words <= 1.1 * words and not article.shortfall
    assert all(name in article.text for name in ("Ordóñez", "Whitlock", "Ellery", "2-1", "top of the group"))


def test_a_report_runs_from_its_lead_and_the_stakes_to_what_comes_next():
    article = cup_tie().write()
    kinds = [sentence.kind for sentence in article.sentences]
    assert kinds[:3] == ["lead", "context", "context"] and kinds.count("spell") >= 2 and "chance" in kinds
    assert "needing a win" in article.text and article.text.endswith("Port Ellen on Saturday.")
    assert all(how in of_kind(article, "goal") for how in ("bottom corner", "low cross", "near post"))
    assert "top of the group" in article.standfirst
    assert not any(sentence.text in article.standfirst for sentence in article.sentences)
    assert all(sentence.sources for sentence in article.sentences)


def test_a_budget_that_cannot_be_met_says_why():
    game = Game()
    game.goal(10, "Ellery")
    assert "nothing more" in game.write().shortfall
    assert "must be told" in cup_tie().write(words=10).shortfall


def test_the_woodwork_comes_before_tame_shots():
    game = Game()
    for minute in range(5, 40, 5):
        game.chance(minute, "Varley", "wide", size=0.6, range="long")
    game.chance(80, "Quintela", "bar", size=2)
    assert "Quintela" in game.write(words=50).text


def test_lesser_chances_share_a_sentence():
    game = Game()
    for minute in (20, 24):
        game.chance(minute, "Varley", "saved", stopper="Salcedo")
    [told] = [sentence for sentence in game.write().sentences if sentence.kind == "chance"]
    assert "twice" in told.text and "Salcedo" in told.text and len(told.sources) == 2


def test_lesser_attempts_share_a_sentence_only_if_they_are_one_sides_with_no_goal_between():
    game = Game()
    for minute, who, outcome in ((10, "Varley", "wide"), (15, "Seixal", "over"), (19, "Adeyo", "saved")):
        game.chance(minute, who, outcome, size=0.5)
    game.goal(22, "Zabarte")
    for minute, who in ((26, "Whitlock"), (31, "Fenwick"), (36, "Ellery")):
        game.chance(minute, who, "wide", size=0.5)
    before, after = (sentence for sentence in game.write().sentences if sentence.kind == "chance")
    assert (before.sources, after.sources) == (("c0", "c2"), ("c4", "c5", "c6"))
    assert re.search("Varley.*wide.*Adeyo.*saved", before.text)
    assert "equaliser" in after.text and re.search("Whitlock.*Fenwick.*Ellery", after.text)


def test_a_doubt_about_a_spells_wording_marks_the_sentence_that_it_leads_into():
    game = Game()
    spell = game.context(9, "run_of_play", "now", "Aldwick made the brighter start.", "home")
    game.rewrites[spell.id] = (replace(game.rewrites[spell.id][0], doubt="Not sure."),)
    game.chance(10, "Varley", "wide", size=0.7)
    game.chance(12, "Adeyo", "over", size=0.7)
    assert [s.doubts for s in game.write().sentences if "Varley" in s.text] == [("Not sure.",)]


def test_a_substitute_who_scores_is_brought_on_by_his_goal_alone():
    game = Game()
    game.held["events"].append(Event("sub", "substitution", "home", full("Whitlock"), **game.comment(60)))
    game.goal(70, "Ellery", creator="Whitlock")
    assert "Whitlock" in of_kind(game.write(), "incident")
    game.goal(80, "Whitlock")
    assert not of_kind(game.write(), "incident")


def test_each_weight_changes_the_choice_and_the_run_can_be_repeated():
    material, chosen = cup_tie().material(), set()
    for importance, fluency, redundancy in ((1, 0, 0), (0, 1, 0), (0.1, 0, 0.9)):
        settings = ArticleSettings(300, importance, fluency, redundancy)
        writing = write_with_plan(material, settings)
        picks = {s.picked.candidate.id for s in steps(writing.reranking, writing.similarity, settings) if s.picked}
        assert picks <= {one.id for point in writing.plan.points for one in (point, *point.happenings)}
        chosen.add(frozenset(picks))
    assert len(chosen) == 3


def test_the_same_input_gives_the_same_article_and_ids_outlive_a_slider():
    assert cup_tie().write() == cup_tie().write()
    ids = [{s.id for s in cup_tie().write(words=words).sentences if s.id.count(":") == 1} for words in (250, 400)]
    assert ids[0] == ids[1] and len(ids[0]) == 3


@pytest.mark.parametrize(
    ("topic", "when", "says"),
    [
        ("table", "before", "Aldwick are third in the table."),
        ("table", "now", "As it stood, Aldwick were third."),
        ("table", "after", "The draw leaves Aldwick third."),
        ("next_fixture", "after", "Aldwick faced the third round on Saturday."),
        ("record", "now", "It was the third of the season."),
    ],
)
def test_context_that_would_mislead_is_left_out(topic, when, says):
    game = Game()
    game.context(3, topic, when, says, "home")
    game.goal(60, "Ellery")
    assert "third" not in game.write().text


def test_two_sentences_never_say_the_same():
    game = Game()
    game.context("pre_match", "form", "before", "Verano had won 13 games in a row.", "away")
    game.context("pre_match", "stakes", "before", "Verano were defending a run of 13 games won.", "away")
    assert game.write().text.count("13") == 1


def test_the_run_of_play_needs_no_rewrite_but_other_context_does():
    game = Game()
    game.context("pre_match", "form", "before", "They've won six.", "away", rewritten=False)
    game.context(8, "run_of_play", "now", "All Verano.", "away", rewritten=False)
    article = game.write()
    assert "Verano" in of_kind(article, "spell") and not of_kind(article, "context")


def test_a_spell_with_neither_words_nor_a_time_is_not_told():
    game = Game()
    game.context(25, "run_of_play", "now", "All Verano.", "away", rewritten=False)
    assert not of_kind(game.write(), "spell")


def test_a_remark_follows_its_scorers_goal():
    game = Game()
    game.goal(20, "Ellery")
    game.chance(25, "Quintela", "post", size=2)
    game.context(30, "record", "now", "It was Ellery's first goal for the club.", "home")
    kinds = [sentence.kind for sentence in game.write().sentences]
    assert kinds[1:4] == ["goal", "context", "chance"]


def test_a_doubt_marks_all_that_rests_on_it():
    game = Game()
    game.goal(20, "Ellery", doubts=("Was it Ellery?",))
    game.chance(10, "Quintela", "post", size=2)
    article = game.write()
    assert article.doubts == article.standfirst_doubts == ("Was it Ellery?",)
    assert {sentence.kind for sentence in article.sentences if not sentence.doubts} == {"chance"}


def test_the_editor_picks_the_angle_and_adds_notes_and_quotes():
    game = cup_tie()
    first, other = game.write().angles[:2]
    note, quote = "Lee's 1st game {{ x }}, after 3-0", Quote("We was ten-out-of-10", "Ann Lee")
    article = game.write(angle=other.id, notes=(note,), quotes=(quote,))
    assert article.angles[0] == other != first and article.headline != game.write().headline
    assert note in of_kind(article, "context") and "Ann Lee" in of_kind(article, "quote")
    assert quote.words in of_kind(article, "quote")
    (angle,) = (angle.id for angle in game.write(notes=(note,)).angles if angle.label == note)
    assert game.write(angle=angle, notes=(note,)).text.startswith(note)


def test_quotes_are_offered_with_their_speaker_and_not_used_unasked():
    game = Game()
    game.context("full_time", "quote", "after", 'Gaffer Steve Hale: "The lads never stop."')
    game.context("full_time", "quote", "after", "“It was a fair result in the end,” said Ana Ruiz.")
    article = game.write()
    assert [quote.speaker for quote in article.quotes] == ["Steve Hale", "Ana Ruiz"] and not of_kind(article, "quote")


def test_a_comment_that_must_be_told_is():
    game = Game()
    tame = game.chance(10, "Varley", "blocked", size=0)
    lights = game.comment(30, "The floodlights fail")["comment_id"]
    assert "Varley" not in game.write().text
    article = game.write(words=40, must_tell=(tame.comment_id, lights))
    assert "Varley" in article.text and next(s for s in article.sentences if "floodlights" in s.text).doubts


def test_the_crowd_comes_last():
    assert cup_tie().write({"attendance": 18432}).text.endswith("18,432.")


def test_the_rewriter_is_asked_for_goals_first_and_a_growing_match_keeps_its_requests():
    state = cup_tie().material().state
    wanted = worth_rewriting(state, {})
    assert all(one.event_id for one in wanted[:3]) and 20 < len(wanted) <= 35
    early = {name: [one for one in getattr(state, name) if one.phase != "second_half"] for name in ("plays", "context")}
    assert set(worth_rewriting(replace(state, phase="half_time", **early), {})) <= set(wanted)


@pytest.mark.parametrize(
    ("other", "marked"), [(OtherReading("Sam Adeyo", "home"), False), (OtherReading("Pau", "away"), True)]
)
def test_a_later_goal_is_marked_if_the_score_before_it_is_in_doubt(other, marked):
    game = Game()
    game.held["events"][0] = replace(game.goal(20, "Ellery", doubts=("Whose was it?",)), candidates=(other,))
    game.goal(40, "Varley")
    assert bool([s for s in game.write().sentences if s.kind == "goal"][-1].doubts) == marked


def test_a_remark_on_a_goal_is_not_left_hanging_in_a_brief():
    game = Game()
    for minute, who in zip(range(10, 90, 12), ["Ellery", "Seixal", "Adeyo", "Zabarte"] * 2, strict=False):
        game.goal(minute, who)
    game.context(83, "record", "now", "The goal was Adeyo's 50th.", "home")
    assert "50th" in game.write().text and "50th" not in game.write(words=55).text


@pytest.mark.parametrize(
    ("at", "topic", "when", "says"),
    [
        ("pre_match", "form", "before", "Verano have not won in thirteen games."),
        (30, "record", "before", "Aldwick were on course for thirteen wins."),
        ("pre_match", "next_fixture", "after", "Aldwick host Verano at thirteen hundred hours."),
        (30, "run_of_play", "now", "Verano had yet to shoot after thirteen attacks."),
        (10, "run_of_play", "now", "Verano had thirteen attacks in the first half."),
        (46, "run_of_play", "now", "Verano started the first half with thirteen attacks."),
    ],
)
def test_what_the_match_has_overtaken_is_left_out(at, topic, when, says):
    game = Game()
    game.context(at, topic, when, says, "away")
    game.goal(60, "Ellery")
    assert "thirteen" not in game.write().text


def test_the_run_of_play_is_not_claimed_from_thin_or_contrary_evidence():
    game = Game()
    for minute, who in ((10, "Varley"), (20, "Adeyo"), (25, "Whitlock"), (60, "Seixal"), (70, "Varley")):
        game.chance(minute, who, "wide", range="long")
    game.context(75, "run_of_play", "now", "All Verano.", "away", rewritten=False)
    game.chance(78, "Adeyo", "post", size=2)
    assert not of_kind(game.write(), "spell")


def test_a_judgement_opens_the_spell_that_it_sums_up():
    game = Game()
    game.chance(4, "Varley", "post", size=2)
    game.context(9, "run_of_play", "now", "Aldwick made the brighter start.", "home")
    spell, chance = game.write().sentences[1:3]
    assert "brighter start" in spell.text and "Varley" in chance.text and "Aldwick" not in chance.text


def test_a_retold_attempt_is_told_once():
    game = Game()
    for minute in (20, 21):
        game.chance(minute, "Varley", "saved", stopper="Salcedo")
    assert [len(s.sources) for s in game.write().sentences if s.kind == "chance"] == [1]


def test_changes_and_bookings_are_told_only_when_all_else_is():
    game = cup_tie()
    place = {"comment_id": game.comments[20].id, "minute": game.comments[20].minute, "phase": "second_half"}
    game.held["events"] += [
        Event("sub", "substitution", "away", "Jon Arrieta", player_off="Tiago Seixal", **place),
        Event("with him", "substitution", "away", "Unai Goya", player_off="Rafa Quintela", **place),
        Event("card", "yellow_card", "away", "Pau Torrent", **place),
        Event("another", "yellow_card", "home", "Sam Adeyo", **place),
    ]
    assert not any(name in game.write().text for name in ("Arrieta", "Torrent"))
    assert all(name in game.write(words=900).text for name in ("Arrieta", "Torrent"))


def test_a_second_leg_gives_the_first():
    game = Game()
    game.goal(20, "Ellery")
    told = of_kind(game.write({"aggregate": (2, 3), "through": "away"}), "context")
    assert "Verano" in told and "first leg 3-1" in told


@pytest.mark.parametrize(("tally", "named"), [((2, 3), True), ((3, 4), False)])
def test_a_shoot_outs_takers_are_named_if_the_kicks_add_up(tally, named):
    takers = ["Adeyo", "Torrent", "Varley", "Seixal", "Ellery", "Zabarte"]
    kicks = tuple(Kick(side_of(who), full(who), who != "Varley", "c0") for who in takers)
    text = Game().write({"shootout": tally, "kicks": kicks, "through": "away"}).text
    assert ("Varley" in text) == ("Zabarte" in text) == named and "Adeyo" not in text


def test_what_it_means_for_the_winners_comes_first_and_for_the_losers_last():
    game = Game()
    game.goal(20, "Ellery")
    game.context("full_time", "table", "after", "Verano stay bottom.")
    game.context("full_time", "table", "after", "Aldwick climb to second.", worth=1.5)
    told = [sentence.text for sentence in game.write().sentences]
    assert told[0].endswith("to climb to second.") and "bottom" in told[-1]


def test_a_scorers_tally_is_left_out_once_he_has_added_to_it():
    game = Game()
    game.goal(20, "Ellery")
    game.context(21, "record", "now", "Ellery has scored 28 goals this season.", "home")
    assert "28" in game.write().text
    game.goal(70, "Ellery")
    assert "28" not in game.write().text


@pytest.mark.parametrize("says", ["Verano appeared happy.", "Verano had possession, but Fenwick cleared."])
def test_a_remark_that_sums_up_no_spell_is_not_printed(says):
    game = Game()
    game.context(30, "run_of_play", "now", says, "away")
    assert not re.search("happy|Fenwick", game.write().text)


def test_an_appeal_is_not_turned_down_and_then_given():
    game = Game()
    place = game.comment(58)
    game.held["offences"].append(Offence(id="claim", team="away", offender="Pau Torrent", sanction="claim", **place))
    assert "appeal" in game.write().text
    game.goal(60, "Ellery", shot="penalty")
    assert "appeal" not in game.write().text


def test_a_report_ends_on_a_goal_or_the_whistle_and_not_on_a_miss():
    game = Game()
    game.goal(20, "Ellery")
    game.goal(60, "Adeyo")
    assert game.write().sentences[-1].kind == "goal"
    game.chance(86, "Quintela", "post", size=2)
    assert game.write().text.endswith("saw out the win.")


def test_team_news_comes_last_in_the_build_up_and_never_after_the_match():
    game = Game()
    game.context("pre_match", "team_news", "before", "Aldwick were without their injured captain, Haldane.", "home")
    game.context("pre_match", "stakes", "before", "Aldwick came into the match needing a win.", "home")
    game.context("pre_match", "form", "before", "Verano had won six away games.", "away")
    game.goal(20, "Ellery")
    told = game.write().sentences
    assert "captain" in told[2].text and told[3].kind == "goal"


@pytest.mark.parametrize(
    ("scorer", "ending"),
    [
        ("Ellery", "dominated the first half and led 1-0 at the break."),
        ("Seixal", "dominated the first half, but Sporting Verano led 1-0 at the break."),
        (None, "dominated the first half, but it was goalless at the break."),
    ],
)
def test_a_verdict_on_the_first_half_ends_on_the_score(scorer, ending):
    game = Game()
    if scorer:
        game.goal(20, scorer)
    game.context("half_time", "run_of_play", "now", "Aldwick dominated the first half.", "home")
    game.goal(70, "Adeyo")
    article = game.write()
    assert of_kind(article, "spell").endswith(ending) and "half-time" not in article.text


def test_a_verdict_opens_a_half_that_ended_on_a_goal():
    game = Game()
    game.goal(44, "Ellery")
    game.context("half_time", "run_of_play", "now", "Aldwick dominated the first half.", "home")
    game.goal(70, "Adeyo")
    verdict, goal = game.write().sentences[1:3]
    assert (verdict.kind, goal.kind) == ("spell", "goal") and "1-0" not in verdict.text


def test_the_two_clubs_standings_share_a_sentence():
    game = Game()
    game.context("pre_match", "table", "before", "Aldwick came into the match fifth in the table.", "home")
    game.context("pre_match", "table", "before", "Verano came into the match two points off the top.", "away")
    [told] = [sentence for sentence in game.write().sentences if sentence.kind == "context"]
    assert "fifth" in told.text and "were two points" in told.text and len(told.sources) == 2


def test_a_doubtful_goal_marks_the_sentence_that_gives_the_score_at_the_break():
    game = Game()
    game.goal(20, "Ellery", doubts=("Did it count?",))
    game.context("half_time", "run_of_play", "now", "Aldwick dominated the first half.", "home")
    game.goal(70, "Adeyo")
    assert [s.doubts for s in game.write().sentences if s.kind == "spell"] == [("Did it count?",)]


@pytest.mark.parametrize(("scorer", "told"), [("Ellery", True), ("Seixal", False)])
def test_a_spell_is_told_if_something_came_of_it(scorer, told):
    game = Game()
    game.context(24, "run_of_play", "now", "Aldwick piled on the pressure.", "home")
    game.goal(30, scorer)
    game.context(50, "run_of_play", "now", "Verano controlled possession after the break.", "away")
    game.goal(55, "Zabarte")
    assert ("piled" in game.write().text) == told


def test_a_verdict_on_the_match_ends_the_report():
    game = Game()
    game.goal(20, "Ellery")
    game.context("full_time", "run_of_play", "after", "Aldwick dominated throughout.", "home")
    assert "throughout" in game.write().sentences[-1].text


@pytest.mark.parametrize(
    ("topic", "says", "told"),
    [
        ("team_news", "Aldwick made four changes.", False),
        ("team_news", "Aldwick recalled Varley.", True),
        ("form", "Aldwick had been looking strong with the ball this month.", False),
        ("form", "Aldwick had been unbeaten since March.", True),
    ],
)
def test_a_build_up_has_facts(topic, says, told):
    game = Game()
    game.context("pre_match", topic, "before", says, "home")
    assert bool(of_kind(game.write(), "context")) == told


@pytest.mark.parametrize(
    ("says", "side", "opening"),
    [
        ("Aldwick sit fourth, and have a game in hand.", "home", "The win means Aldwick sit"),
        ("Verano drop to ninth now.", "away", "The defeat means Verano drop to ninth."),
        ("Verano drop to ninth after the defeat.", "away", "Verano drop"),
        ("Verano were left in ninth place.", "away", "Verano were"),
    ],
)
def test_the_result_leads_into_a_table_in_the_present_tense(says, side, opening):
    game = Game()
    game.goal(20, "Ellery")
    game.context("full_time", "table", "after", says, side)
    assert game.write().sentences[1].text.replace("Sporting ", "").startswith(opening)


def test_a_long_report_does_not_end_on_its_bookings():
    game = Game()
    game.goal(20, "Ellery")
    for minute, who in ((50, "Torrent"), (60, "Adeyo")):
        game.held["events"].append(Event(who, "yellow_card", side_of(who), full(who), **game.comment(minute)))
    *_, bookings, last = game.write(words=600).sentences
    assert "Torrent" in bookings.text and last.kind == "score"


def test_a_flurry_names_no_player_twice_and_an_aim_is_given_once():
    game = Game()
    for minute, who, outcome in [
        (5, "Varley", "wide"), (8, "Adeyo", "over"), (12, "Varley", "saved"), (15, "Ellery", "wide"),
        (60, "Fenwick", "wide"), (65, "Whitlock", "wide"),
    ]:  # fmt: skip
        game.chance(minute, who, outcome, size=0.7)
    article = game.write()
    assert article.text.count("Varley") == 2 and article.text.count("the opening goal") == 1
    assert all(sentence.text.count("Varley") < 2 for sentence in article.sentences)


def test_a_wording_that_is_in_doubt_reaches_neither_the_lead_nor_the_headings():
    game = Game()
    game.goal(20, "Ellery")
    table = game.context("full_time", "table", "after", "Aldwick go top of the table.", "home")
    sure = game.write()
    assert all("top" in text for text in (sure.sentences[0].text, sure.standfirst, " ".join(sure.headlines)))
    game.rewrites[table.id] = (replace(game.rewrites[table.id][0], doubt="Not sure."),)
    unsure = game.write()
    assert [sentence.doubts for sentence in unsure.sentences if "top" in sentence.text] == [("Not sure.",)]
    assert "top" not in " ".join((unsure.sentences[0].text, unsure.standfirst, *unsure.headlines))
    game.context("full_time", "table", "after", "Verano drop into the relegation zone.", "away")
    assert "relegation" in game.write().text and "top" not in game.write().text


@pytest.mark.parametrize(("confidence", "told"), [(0.7, False), (0.95, True)])
def test_a_rewrite_does_not_vouch_for_an_appeal(confidence, told):
    game = Game()
    claim = Offence(
        id="claim", passage="Text.", team="away", kind="foul", offender="Pau Torrent", victim="Theo Varley",
        sanction="claim", confidence=confidence, **game.comment(20),
    )  # fmt: skip
    game._add("offences", claim, "Torrent dragged Varley to the ground, but play went on.")
    assert ("Varley" in game.write().text) == told


@pytest.mark.parametrize(
    ("checks", "marked"),
    [(("support", "read_back"), True), (("support", "form"), False), (("read_back", "read_back", None), False)],
)
def test_a_chance_that_the_rewriter_tells_as_another_play_is_marked(checks, marked):
    game = Game()
    play = game.chance(20, "Varley", "post", size=2)
    game.rewrites[play.id] = tuple(Rewrite("Varley hit the post.", "test", c and Refusal(c, "")) for c in checks)
    assert [bool(s.doubts) for s in game.write().sentences if s.kind == "chance"] == [marked]


@pytest.mark.parametrize(
    ("confidence", "size", "marks"), [(0.85, 1, []), (0.85, 2, [True]), (0.99, 1, [False]), (0.99, 2, [False])]
)
def test_a_chance_that_may_be_misread_is_flagged_if_big_and_else_left_out(confidence, size, marks):
    game = Game()
    game.chance(20, "Varley", "saved", "Varley cut inside and forced a fine save.", size=size, confidence=confidence)
    assert [bool(sentence.doubts) for sentence in game.write().sentences if "Varley" in sentence.text] == marks


def test_both_clubs_next_fixtures_are_told():
    game = Game()
    game.context("full_time", "next_fixture", "after", "Aldwick visit Oakfield in the league on Saturday.", "home")
    game.context("full_time", "next_fixture", "after", "Verano visit Port Ellen in the league on Saturday.", "away")
    assert game.write().text.count("Saturday") == 2


def test_a_brief_that_lists_its_scorers_tells_the_decisive_goal_before_any_background():
    game = Game()
    game.context("pre_match", "record", "before", "Aldwick had never lost to Verano in this competition.", "home")
    for minute, who in zip(range(10, 90, 12), ["Ellery", "Seixal", "Adeyo", "Zabarte"] * 2, strict=False):
        game.goal(minute, who, shot="header" if minute == 82 else None)
    text = game.write(words=60).text
    assert "scored through" in text and "head" in text and "never lost" not in text


def test_what_awaited_the_winners_is_not_said_of_one_club():
    game = Game()
    stakes = game.context("pre_match", "stakes", "before", "Verano knew that they would meet Oakfield.", "away")
    game.held["context"][0] = replace(stakes, sentence="The winners will meet Oakfield.")
    assert "Oakfield" not in game.write().text


def test_only_a_remark_on_scoring_follows_a_goal():
    game = Game()
    game.goal(20, "Ellery")
    game.context(21, "record", "now", "It was Ellery's 17th game of the season.", "home")
    assert "17th" not in game.write().text


@pytest.mark.parametrize(("replaced", "told"), [("Seixal", True), ("Varley", False)])
def test_team_news_is_given_the_club_whose_sheet_has_all_its_players(replaced, told):
    game = Game()
    game.context("pre_match", "team_news", "before", f"Torrent started in place of {replaced}.")
    assert ("Verano, Pau Torrent started" in game.write().text) == told


def test_a_comment_with_no_play_in_it_goes_in_without_its_shouts():
    game = Game()
    said = (
        "SAVED!!! The lights go out, and the referee takes both sides off the pitch for the next few minutes! Dear me."
    )
    text = game.write(must_tell=(game.comment(30, said)["comment_id"],)).text
    assert "few minutes." in text and not re.search("SAVED|!|Dear", text)


def test_a_clubs_version_leaves_out_the_other_clubs_next_fixture():
    assert "Port Ellen" in cup_tie().write(side="home").text and "Port Ellen" not in cup_tie().write(side="away").text


@pytest.mark.parametrize(
    ("says", "told"),
    [("Aldwick met Verano in the Harbour Cup.", False), ("Aldwick needed a win in the Harbour Cup.", True)],
)
def test_stakes_that_only_repeat_the_fixture_are_left_out(says, told):
    game = Game()
    game.context("pre_match", "stakes", "before", says, "home")
    assert bool(of_kind(game.write({"competition": "Harbour Cup"}), "context")) == told


def test_a_lone_tame_shot_is_told_only_if_it_fills_the_budget_or_the_report_is_long():
    game = Game()
    for minute, who in zip(range(10, 70, 7), ["Ellery", "Seixal", "Adeyo"] * 3, strict=True):
        game.goal(minute, who, f"{who} ran on to a long ball, cut inside and curled a shot into the far corner.")
    game.chance(70, "Torrent", "over", "Torrent cut inside and lifted a shot high over the bar.", size=0.7)
    short = game.write()
    assert "Torrent" not in short.text and "Torrent" in game.write(words=round((short.words + 8) / 0.9)).text
    assert "Torrent" in game.write(words=600).text


def test_a_clubs_run_is_told_once_as_it_now_stands():
    game = Game()
    game.context("pre_match", "form", "before", "Aldwick had been unbeaten all season.", "home")
    game.context("full_time", "form", "after", "Aldwick's run extends to 16 matches.", "home")
    told = of_kind(game.write(), "context")
    assert "16 matches" in told and "unbeaten" not in told


@pytest.mark.parametrize(
    ("says", "told"), [("Aldwick deserved the win.", True), ("Aldwick were in control at the break.", False)]
)
def test_a_verdict_is_kept_from_a_summary_of_the_score_unless_it_retells_it(says, told):
    game = Game()
    game.goal(20, "Ellery")
    verdict = game.context("full_time", "run_of_play", "after", says, "home")
    game.held["context"][0] = replace(verdict, sentence=f"It ends 1-0, and {says}")
    assert bool(of_kind(game.write(), "spell")) == told


def test_a_count_of_possession_is_no_verdict():
    game = Game()
    game.context("half_time", "run_of_play", "now", "Aldwick had 64 per cent of possession.", "home")
    assert "64" not in game.write().text


def test_a_big_chance_that_may_be_misread_needs_a_rewrite_or_the_woodwork():
    game = Game()
    game.chance(20, "Varley", "saved", size=2, confidence=0.85)
    game.chance(70, "Seixal", "post", size=2, confidence=0.85)
    assert [(s.id, bool(s.doubts)) for s in game.write().sentences if s.kind == "chance"] == [("play-c1", True)]


@pytest.mark.parametrize(
    ("says", "told"),
    [
        ("Ellery scored his 20th goal of the season.", "It was Ellery's 20th goal of the season."),
        ("Ellery played a one-two with Varley and scored.", ""),
    ],
)
def test_a_remark_on_a_goal_gives_a_figure_and_is_no_further_goal(says, told):
    game = Game()
    game.goal(20, "Ellery")
    game.context(21, "record", "now", says, "home")
    assert of_kind(game.write(), "context") == told


def test_a_penalty_and_its_foul_are_each_told_once():
    game = Game()
    kick = game.goal(20, "Ellery", "Ellery slotted it past Salcedo after Torrent had tripped Varley.", shot="penalty")
    game.offence(kick, "Torrent", "Varley", "penalty", "Varley was tripped by Torrent and awarded an early penalty.")
    told = of_kind(game.write(), "goal")
    assert (told.count("Torrent"), told.count("penalty")) == (1, 1)


def test_a_clubs_version_tells_its_own_place_in_the_table_before_the_others():
    game = Game()
    game.goal(20, "Ellery")
    game.context("full_time", "table", "after", "Verano drop into the relegation zone.", "away")
    assert "relegation" in game.write(side="home").text
    game.context("full_time", "table", "after", "Aldwick stay second in the group.", "home")
    assert "relegation" in game.write().text and "relegation" not in game.write(side="home").text
