import re
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from core.match import Club, SquadMember, TeamSheet
from core.reading.vocabulary import OffenceKind, Place, Range, Shot, Supply
from core.report.article import Quote
from core.report.material import Refusal
from core.report.style import HouseStyle
from tests.report.invented import Game, cup_tie, of_kind

MISSES = ("saved", "blocked", "off_line", "post", "bar", "wide", "over", "missed")
BROKEN = re.compile(r"None|[{}\ue000-\ue002]|  | [,.]|[,.:][,.]|\b(\w+) \1\b|^[a-z]|[^.”]$")


def maybe(*values):
    return st.sampled_from([None, *values])


PLAYS = st.fixed_dictionaries(
    {
        "shot": maybe(*get_args(Shot)),
        "supply": maybe(*get_args(Supply)),
        "range": maybe(*get_args(Range)),
        "place": maybe(*get_args(Place)),
        "creator": maybe("Fenwick"),
        "stopper": maybe("Salcedo"),
        "shot_word": maybe("slots", "firing", "tries"),
    }
)
KINDS = st.sampled_from(["goal", "own_goal", "red_card", "missed_penalty", "disallowed_goal", "injury", *MISSES])
ACTIONS = st.tuples(KINDS, maybe("Ellery", "Adeyo", "Quintela"), PLAYS, maybe(*get_args(OffenceKind)))
ENDINGS = st.sampled_from(["full_time", "full_time", "half_time", "second_half", "extra_time", "abandoned"])


@settings(max_examples=80, derandomize=True, deadline=None, phases=[Phase.generate])
@given(st.lists(ACTIONS, max_size=7), ENDINGS, st.booleans(), st.booleans(), st.sampled_from([40, 90, 400]), st.data())
def test_any_match_reads_as_whole_sentences_with_no_rewriter(actions, phase, clock, tie, words, data):
    game = Game(clock=clock)
    for number, (kind, who, play, offence) in enumerate(actions):
        minute = 1 + 14 * number
        if kind in ("goal", "own_goal"):
            event = game.goal(minute, who, own_goal=kind == "own_goal", **play)
        elif kind in MISSES:
            event = game.chance(minute, who, kind, size=number % 3, offside=number == 2, **play) and None
        elif kind == "injury":
            event = game.injury(minute, who or "Varley") and None
        else:
            outcome = {"missed_penalty": "saved", "disallowed_goal": "disallowed"}.get(kind)
            event = game.incident(minute, kind, who, outcome, **play)
        if event and offence:
            game.offence(event, "Torrent", play["creator"], "penalty_red", kind=offence)
    home, away = game.material().state.score
    state = {"phase": phase}
    if tie:
        state |= {"aggregate": (home, away + 1), "through": "home" if home > away + 1 else "away"}
    article = game.write(state, words=words, side=data.draw(maybe("home", "away")))
    texts = [text for sentence in article.sentences for text in (sentence.text, *sentence.alternatives)]
    for text in (*texts, article.standfirst, *(f"{headline}." for headline in article.headlines)):
        assert not BROKEN.search(text), text
    assert all(who in article.text for kind, who, _, _ in actions if who and kind in ("goal", "own_goal", "red_card"))
    assert len({sentence.id for sentence in article.sentences}) == len(article.sentences)


def test_a_refused_rewrite_never_costs_a_goal_its_how():
    game = Game()
    game.goal(20, "Ellery", "Ellery volleyed in.", shot="header", supply="cross", creator="Fenwick", range="close")
    [(name, (rewrite,))] = game.rewrites.items()
    game.rewrites[name] = (replace(rewrite, refusal=Refusal("details", "It was a header.")),)
    told = of_kind(game.write(), "goal")
    assert (
        all(part in told for part in ("Niall Fenwick", "cross", "head", "close range", "20")) and "volley" not in told
    )


def test_the_plain_wording_is_offered_beside_a_rewrite():
    game = Game()
    game.goal(20, "Ellery", "Ellery rose highest to score.", shot="header")
    [told] = [sentence for sentence in game.write().sentences if sentence.kind == "goal"]
    assert told.origin == "rewritten" and any("head" in text for text in told.alternatives)


def test_penalties_and_dismissals_have_their_offence():
    game = Game()
    game.offence(game.goal(20, "Ellery", shot="penalty"), "Torrent", "Varley", "penalty", "Torrent tripped Varley.")
    game.offence(game.incident(60, "red_card", "Seixal"), "Seixal", None, "red", kind="violent")
    article = game.write()
    assert "tripped Theo Varley" in of_kind(article, "goal") and "penalty" in of_kind(article, "goal")
    assert "violent conduct" in of_kind(article, "incident") and "10-man" in article.sentences[0].text


def test_what_did_not_count_says_so():
    game = Game()
    game.incident(10, "disallowed_goal", "Adeyo", "disallowed", "Adeyo slotted past Salcedo.")
    game.chance(60, "Varley", "post", offside=True, size=2)
    game.goal(70, "Torrent", "Torrent deflected a cross past Salcedo.", own_goal=True)
    article = game.write()
    assert "ruled out" in of_kind(article, "incident") and "offside" in of_kind(article, "chance")
    assert "own goal" in of_kind(article, "goal")


def test_without_a_clock_no_minute_is_given():
    article = cup_tie(clock=False).write()
    assert not re.search(r"\d+(?:th|st|nd|rd)? minute|stoppage|minutes later", article.text)
    assert re.search("second half|restart|break", of_kind(article, "goal") + of_kind(article, "spell"))


def test_names_are_in_full_once():
    text = cup_tie().write().text
    for name, short in (("Niall Fenwick", "Fenwick"), ("Aldwick Rovers", "Aldwick")):
        assert text.count(name) == 1 and text.count(short) > 1 and text.index(name) <= text.index(short)


@pytest.mark.parametrize("club", ["Man City", "Man United", "West Town", "Real County"])
def test_a_club_is_never_cut_to_a_word_that_is_not_its_name(club):
    game = Game(home=club)
    game.goal(20, "Ellery")
    article = game.write()
    first, rest = club.split()
    assert not re.search(rf"\b{first}\b(?! {rest})", " ".join([article.text, *article.headlines]))


def test_another_club_of_the_town_keeps_its_name():
    game = Game()
    game.context("full_time", "next_fixture", "after", "Aldwick visit Aldwick Rovers Reserves and Real Verano.")
    assert "Aldwick Rovers Reserves and Real Verano" in game.write().text


def test_players_on_no_team_sheet_are_named():
    game = Game(home_sheet=None, away_sheet=None)
    game.goal(20, "Liam Carter", "Carter curled the ball into the top corner.")
    text = game.write().text
    assert text.count("Liam Carter") == 1 and "top corner" in text


@pytest.mark.parametrize(
    ("details", "pronoun"),
    [
        ({"competition": "Women's Cup"}, "her"),
        ({"home_club": Club("Aldwick Rovers", squad=(SquadMember("Marcus Ellery", "they"),))}, "their"),
    ],
)
def test_pronouns_are_the_players_own(details, pronoun):
    game = Game(**details)
    for minute in (10, 30, 50):
        game.goal(minute, "Ellery", "Ellery beat Torrent and sent his shot into the corner.")
    text = game.write().text
    assert f"{pronoun} hat-trick" in text and not re.search(r"\b(?:he|his)\b", text, re.I)


def test_a_kept_clubs_short_name_is_used():
    article = cup_tie(home_club=Club("Aldwick Rovers", "Rovers")).write()
    assert article.text.count("Aldwick") == 1 and article.text.count("Rovers") > 3


def test_a_house_style_reaches_every_sentence():
    game = Game(competition="Coast League")
    game.context("pre_match", "form", "before", "Verano were unbeaten in their 12 Ligue 1 games of 2019-20.", "away")
    game.goal(12, "Quintela", "Quintela fired in from ten yards.")
    game.goal(30, "Seixal", "Seixal scored from the centre of the box.")
    game.context("full_time", "next_fixture", "after", "Verano face Port Ellen, who won 3-0.", "away")
    style = HouseStyle("–", "home_first", 12, "american", "singular", {"Sporting Verano": "SV"})
    article = game.write(style=style)
    wanted = ("0–2", "3–0", "2019-20", "Ligue 1", "ten yards", "center", "SV was unbeaten in its", "SV faces")
    assert [part for part in wanted if part not in article.text] == []
    assert "Verano" not in article.text and "0–2" in article.headline and "10 yards" in game.write().text


def test_a_banned_word_gives_way_to_another_wording():
    game = cup_tie()
    used = re.search(
        r"broke the deadlock|took the lead|went ahead|opened the scoring|ahead|the lead", game.write().text
    )
    article = game.write(style=HouseStyle(banned_words=(used[0], "whipped")))
    assert used[0] not in article.text and "whipped" not in article.text and "Ellery" in of_kind(article, "goal")


def test_a_rewrite_that_names_another_scorer_is_never_used():
    game = Game()
    game.goal(20, "Ellery", "Adeyo headed in.", shot="header")
    assert "Adeyo" not in game.write().text


@pytest.mark.parametrize(("order", "ours", "other"), [("winner_first", "1-0", "2-1"), ("home_first", "0-1", "1-2")])
def test_context_has_the_houses_order_of_scores(order, ours, other):
    game = Game()
    game.context("pre_match", "form", "before", "Aldwick had lost 1-2 and waited 2-3 weeks.", "home")
    game.goal(30, "Seixal")
    game.context("full_time", "table", "after", "The 1-0 win takes Verano top.", "away")
    told = of_kind(game.write(style=HouseStyle(score_order=order)), "context")
    assert f"{ours} win" in told and f"lost {other}" in told and "2-3 weeks" in told


def test_an_outfield_player_makes_no_save():
    game = Game()
    game.chance(20, "Varley", "saved", stopper="Torrent", range="close")
    told = of_kind(game.write(), "chance")
    assert "Torrent" in told and not re.search("save|tested|kept out", told)


def test_a_manager_is_named_in_full_first():
    game = Game()
    game.comment("pre_match", "Verano coach Mikel Arrondo has a full squad.")
    game.context("full_time", "manager", "after", "The result eases the pressure on Verano's Arrondo.", "away")
    assert "Mikel Arrondo" in game.write().text


def test_a_country_that_takes_an_article_has_it_outside_headlines():
    game = Game(home="Netherlands")
    game.goal(20, "Ellery")
    article = game.write()
    assert article.text.count("Netherlands") == article.text.lower().count("the netherlands") > 1
    assert article.headline.startswith("Netherlands")


def test_a_club_that_only_describes_a_person_keeps_its_name():
    game = Game()
    game.context("pre_match", "form", "before", "Verano had won six games.", "away")
    game.context("pre_match", "team_news", "before", "Verano boss Mikel Arrondo recalled Seixal.", "away")
    assert "Verano boss" in game.write().text


def test_a_judgement_that_opens_the_second_half_says_so():
    game = Game()
    game.goal(20, "Ellery")
    game.context(48, "run_of_play", "now", "Verano started brightly.", "away")
    assert re.search("second half|restart|break", of_kind(game.write(), "spell"))


def test_a_penalty_is_timed_from_its_award_and_names_the_spot_once():
    game = Game()
    awarded = game.comment(37)
    goal = game.goal(39, "Ellery", "Ellery sent Salcedo the wrong way from the spot.", shot="penalty")
    game.held["offences"][0] = replace(game.offence(goal, "Torrent", "Varley", "penalty"), **awarded)
    award, kick = (sentence.text for sentence in game.write().sentences if sentence.kind == "goal")
    assert re.search("37|eight minutes before", award) and "spot" not in award and re.search("the lead|ahead", kick)


def test_a_penalty_of_which_nothing_is_known_is_one_sentence():
    game = Game()
    game.offence(game.goal(20, "Ellery", shot="penalty"), "Torrent", "Varley", "penalty")
    [told] = [sentence.text for sentence in game.write().sentences if sentence.kind == "goal"]
    assert all(part in told for part in ("Ellery", "penalty spot", "Torrent"))


@pytest.mark.parametrize(("doubts", "told"), [((), True), (("Was it a goal?",), False)])
def test_a_chance_says_what_it_would_have_done_only_to_a_sure_score(doubts, told):
    game = Game()
    game.goal(10, "Seixal", doubts=doubts)
    game.chance(14, "Quintela", "saved", stopper="Haldane", range="long")
    game.chance(30, "Varley", "saved", "Varley ran clear, but Salcedo saved.", size=2)
    assert ("to equalise" in of_kind(game.write(), "chance")) == told


def test_a_chance_is_not_said_to_follow_one_that_was_long_before():
    game = Game()
    game.chance(12, "Varley", "wide", "Varley turned, but he shot wide.")
    game.chance(20, "Adeyo", "over", "Adeyo cut inside, but he shot over.", size=0.9)
    assert "Adeyo" in game.write().text and " then " not in game.write().text


def test_a_feeds_formula_comes_out_as_prose():
    game = Game()
    line = (
        "Theo Varley (Aldwick) left footed shot from outside the box is close, but misses. Assisted by Niall Fenwick."
    )
    game.chance(20, "Varley", "wide", "Varley shot from outside the box to the left.", creator="Fenwick", passage=line)
    told = of_kind(game.write(), "chance")
    assert all(part in told for part in ("Fenwick", "just wide", "from outside the")) and "left" not in told


@pytest.mark.parametrize(("introduced", "named"), [("Verano coach Mikel Arrondo is here.", True), ("Arrondo.", False)])
def test_a_managers_men_are_his_club_if_the_commentary_says_which(introduced, named):
    game = Game()
    game.comment("pre_match", introduced)
    game.context("full_time", "table", "after", "Arrondo's men stay bottom.")
    assert ("Verano stay bottom" in game.write().text) == named and "men stay" not in game.write().text


def test_a_scorers_second_goal_is_counted_once():
    game = Game()
    game.goal(20, "Ellery")
    game.goal(60, "Ellery", "Ellery headed in for his second goal of the day.")
    assert of_kind(game.write(), "goal").count("his second") <= 1 and "of the day" not in game.write().text


def test_a_kept_manager_is_quoted_with_his_title():
    game = Game(home_club=Club("Aldwick Rovers", manager="Steve Hale"))
    told = of_kind(game.write(quotes=(Quote("We never stop", "Steve Hale"),)), "quote")
    assert told.startswith("Aldwick Rovers manager Steve Hale said")


def test_two_players_who_score_twice_are_both_credited_in_the_lead():
    game = Game()
    for minute, who in zip(range(10, 90, 15), ["Adeyo", "Ellery", "Ellery", "Varley", "Varley"], strict=False):
        game.goal(minute, who)
    assert "Marcus Ellery and Theo Varley each scored twice" in game.write().sentences[0].text


def test_own_goals_are_listed_together():
    game = Game()
    game.goal(10, "Ellery")
    for minute, who in ((30, "Torrent"), (60, "Zabarte")):
        game.goal(minute, who, own_goal=True)
    assert "own goals by Pau Torrent and Emilio Zabarte" in game.write().standfirst


def test_the_effect_on_the_score_is_not_put_down_to_the_goalkeeper():
    game = Game()
    for minute, who in zip(range(10, 90, 20), ["Ellery", "Adeyo", "Varley", "Whitlock"], strict=True):
        game.goal(minute, who, f"{who} fired high and Salcedo had no chance.")
    assert "no chance to" not in game.write().text


@pytest.mark.parametrize("booked", [True, False])
def test_a_doubted_dismissal_is_a_second_booking_if_the_first_is_known(booked):
    game = Game()
    card = game.incident(60, "red_card", "Torrent")
    first = [replace(card, id="first", type="yellow_card")] * booked
    game.held["events"] = [*first, replace(card, second_yellow=True, doubts=("Not sure.",))]
    assert bool(re.search("second (?:yellow|booking)", game.write().text)) == booked


def test_a_slip_in_a_full_name_is_not_copied():
    game = Game(away_sheet=TeamSheet(("Salcedo", "Arter")))
    game.comment(5, "A foul by Harry Arter.")
    game.chance(10, "Varley", "post", "Theo Varley went past Harry Artur and hit the post.", size=2)
    assert "past Harry Arter" in game.write().text


def test_a_goal_that_was_ruled_out_is_not_said_to_be_scored():
    for minute in range(10, 20):
        game = Game()
        game.incident(minute, "disallowed_goal", "Varley", "disallowed", range="close")
        assert "Varley scored" not in game.write().text


def test_singular_clubs_leave_a_players_pronoun_alone():
    game = Game(home_club=Club("Aldwick Rovers", pronoun="they"))
    game.goal(10, "Ellery", own_goal=True)
    text = game.write(style=HouseStyle(club_verbs="singular")).text
    assert "their own" in text and "its own" not in text


@pytest.mark.parametrize(
    ("says", "kept"),
    [
        ("Torrent tripped Varley after Zabarte missed a tackle.", False),
        ("Varley went down after Torrent missed a tackle.", True),
    ],
)
def test_a_foul_that_is_whole_is_told_without_what_led_to_it(says, kept):
    game = Game()
    game.offence(game.goal(20, "Ellery", shot="penalty"), "Torrent", "Varley", "penalty", says)
    told = of_kind(game.write(), "goal")
    assert "Torrent" in told and "Varley" in told and ("missed a tackle" in told) == kept


def test_two_attempts_in_a_sentence_do_not_run_their_names_together():
    game = Game()
    game.chance(20, "Varley", "saved", size=0.7, stopper="Salcedo")
    game.chance(22, "Adeyo", "wide", size=0.7)
    assert ", while Sam Adeyo" in of_kind(game.write(), "chance")


def test_an_early_chance_is_called_early_once():
    game = Game()
    game.chance(4, "Varley", "wide", "Varley curled an early chance wide.", size=1)
    assert of_kind(game.write(), "chance").lower().count("early") == 1


@pytest.mark.parametrize(
    ("comment", "told"),
    [
        ("Ellery dinks a Panenka down the middle.", True),
        ("No Panenka or chip this time, as Ellery blasts it down the middle.", False),
    ],
)
def test_a_panenka_is_told(comment, told):
    game = Game()
    game.offence(game.goal(30, "Ellery", shot="penalty", passage=comment), "Torrent", "Adeyo", "penalty")
    assert ("Panenka" in game.write().text) == told


@pytest.mark.parametrize(("minute", "told"), [(1, True), (2, False), (47, False)])
def test_a_goal_in_the_first_minute_is_timed_in_seconds(minute, told):
    game = Game()
    game.goal(minute, "Ellery", shot="header", passage="Ellery heads in after just 38 seconds!")
    assert ("after 38 seconds" in game.write().text) == told


@pytest.mark.parametrize(
    ("comment", "told"),
    [
        ("The referee goes to the monitor.", True),
        ("There is no VAR review.", False),
        ("VAR is not in use, and the physio will monitor him.", False),
    ],
)
def test_a_penalty_that_was_reviewed_says_so(comment, told):
    game = Game()
    review = game.comment(29, comment)
    offence = game.offence(game.goal(31, "Ellery", shot="penalty"), "Torrent", "Adeyo", "penalty")
    game.held["offences"] = [replace(offence, comment_id=review["comment_id"])]
    assert ("VAR review" in game.write().text) == told


def test_a_second_dismissal_and_a_second_disallowed_goal_are_not_told_as_the_first():
    game = Game()
    game.incident(10, "disallowed_goal", "Ellery", "disallowed", shot="header")
    game.incident(20, "red_card", "Torrent")
    game.incident(60, "disallowed_goal", "Adeyo", "disallowed", shot="volley")
    game.incident(70, "red_card", "Fenwick")
    told = [sentence.text for sentence in game.write().sentences if sentence.kind == "incident"]
    assert [("second time" in text, "also" in text) for text in told] == [(0, 0), (0, 0), (1, 0), (0, 1)]


@pytest.mark.parametrize(("first", "late"), [(86, True), (50, False)])
def test_the_lead_says_when_a_double_came_late(first, late):
    game = Game()
    game.goal(first, "Ellery")
    game.goal("90+1", "Ellery")
    assert bool(re.search(r"\blate\b", of_kind(game.write(), "lead"))) == late


@pytest.mark.parametrize(("minute", "joined"), [(88, True), (62, False)])
def test_only_a_late_chance_runs_on_into_the_result(minute, joined):
    game = Game()
    game.goal(20, "Ellery")
    game.chance(minute, "Quintela", "post", size=2)
    assert ("held on" in of_kind(game.write(), "chance")) == joined


@pytest.mark.parametrize("news", ["Leckie drops Fenwick and brings in Adeyo.", "Leckie makes two changes."])
def test_a_managers_side_is_told_as_his_club_or_not_at_all(news):
    game = Game()
    game.context("pre_match", "team_news", "before", news, rewritten=False)
    game.context(8, "run_of_play", "now", "Leckie's side pinned Verano back early on.")
    game.goal(10, "Ellery")
    text = game.write().text
    assert "Leckie" not in text and ("pinned" in text) == ("Fenwick" in news)


@pytest.mark.parametrize(
    ("comment", "why"),
    [
        ("No goal! VAR finds Ellery offside.", "ruled out for offside after a VAR review"),
        ("It won't count as Ellery was offside.", "ruled out for offside "),
        ("Offside, and there is no VAR in this cup.", "ruled out for offside "),
        ("Ellery wasn't offside, but he pushed Torrent.", "ruled out (?:in|on|after 20)"),
        ("Adeyo was fouled and the referee played on, but the ball had gone out.", "ruled out (?:in|on|after 20)"),
    ],
)
def test_a_goal_is_ruled_out_only_for_what_the_comment_affirms(comment, why):
    game = Game()
    game.incident(20, "disallowed_goal", "Ellery")
    game.comments[-1] = replace(game.comments[-1], text=comment)
    text = game.write().text
    assert re.search(why, text) and ("VAR" in text) == ("VAR" in why)


def test_the_offside_trap_is_no_ruling():
    game = Game()
    game.incident(20, "disallowed_goal", "Ellery", "disallowed", "Ellery beat the offside trap and found the net.")
    assert "ruled out" in game.write().text


def test_a_red_card_after_the_whistle_is_told_as_such():
    game = Game()
    game.goal(10, "Ellery")
    game.incident("full_time", "red_card", "Torrent")
    assert game.write().text.endswith("sent off after the final whistle.")


def test_a_sides_second_penalty_is_another():
    game = Game()
    for minute in (30, 70):
        game.offence(game.incident(minute, "missed_penalty", "Ellery", "over"), "Torrent", "Adeyo", "penalty")
    assert game.write().text.count("another penalty") == 1


def test_a_beaten_clubs_standfirst_names_its_scorer():
    assert "Ordóñez" in cup_tie().write(side="away").standfirst


def test_a_feeds_formula_gives_a_cross_and_the_reason_for_an_overturn():
    game = Game()
    game.goal(
        9,
        "Ellery",
        shot="header",
        creator="Fenwick",
        passage="Ellery (A) header from close range. Assisted by Fenwick with a cross following a corner.",
    )
    game.comment(32, "Offside, Aldwick. Fenwick tries a through ball, but Adeyo is caught offside.")
    game.incident(32, "disallowed_goal", "Adeyo", "disallowed", "Adeyo scored, but the goal was ruled out.")
    article = game.write()
    assert "cross" in of_kind(article, "goal")
    assert "ruled out for offside" in of_kind(article, "incident") and "scored" not in of_kind(article, "incident")
