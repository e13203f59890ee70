"""Invented matches, built straight into a state so that no model or fold is needed."""

from dataclasses import replace

from core.clock import parse_minute
from core.match import Comment, Match, TeamSheet
from core.names.linking import linker_for
from core.reading.literals import read_literals
from core.reading.manner import read_manner
from core.report.article import ArticleSettings
from core.report.material import Material, Rewrite
from core.report.writer import write_article
from core.tracking.fixture import managers, round_of
from core.tracking.happenings import Context, Injury, Offence, Play
from core.tracking.rulings import rulings
from core.tracking.state import Event, State

HOME = ("Tom Haldane", "Niall Fenwick", "Sam Adeyo", "Theo Varley", "Marcus Ellery", "Jonah Whitlock")
AWAY = ("Iker Salcedo", "Pau Torrent", "Emilio Zabarte", "Rafa Quintela", "Lucas Ordóñez", "Tiago Seixal")
MATCH = Match("m", "Aldwick Rovers", "Sporting Verano", (), TeamSheet(HOME), TeamSheet(AWAY), competition="Harbour Cup")


def full(surname):
    return surname and next((name for name in HOME + AWAY if name.endswith(surname)), surname)


def side_of(surname):
    return "away" if full(surname) in AWAY else "home"


class Game:
    """Each call adds a comment, so make them in match order. `says` is the happening's rewrite."""

    def __init__(self, clock=True, **details):
        self.match, self.clock = replace(MATCH, **details), clock
        self.comments, self.phases, self.rewrites = [], [], {}
        self.held = {name: [] for name in ("events", "incidents", "plays", "offences", "injuries", "context")}

    def comment(self, at, text="Play goes on."):
        minute = parse_minute(str(at))
        phase = ("first_half" if minute.base <= 45 else "second_half") if minute else at
        self.comments.append(Comment(f"c{len(self.comments)}", minute if self.clock else None, text))
        self.phases.append(phase)
        return {"comment_id": self.comments[-1].id, "minute": self.comments[-1].minute, "phase": phase}

    def _add(self, where, thing, says=None):
        self.held[where].append(thing)
        if says:
            self.rewrites[thing.id] = (Rewrite(says, "test", perplexity=30 + 7 * len(says) % 200),)
        return thing

    def _play(self, place, who, outcome, says, /, **fields):
        fields |= {role: full(fields[role]) for role in ("creator", "stopper") if role in fields}
        name = f"play-{place['comment_id']}"
        fields["manner"] = read_manner(fields.setdefault("passage", "Text."))
        play = Play(id=name, outcome=outcome, team=side_of(who), shooter=full(who), **place, **fields)
        return self._add("plays", play, says)

    def _event(self, place, kind, who, **fields):
        event = Event(f"{kind}-{place['comment_id']}", kind, side_of(who), full(who), **place, **fields)
        return self._add("events" if kind in ("goal", "red_card") else "incidents", event)

    def goal(self, at, who, says=None, own_goal=False, doubts=(), **play):
        place = self.comment(at)
        event = self._event(place, "goal", who, own_goal=own_goal, penalty=play.get("shot") == "penalty", doubts=doubts)
        self._play(place, who, "own_goal" if own_goal else "goal", says, event_id=event.id, size=2, **play)
        return event

    def incident(self, at, kind, who, outcome=None, says=None, **play):
        place = self.comment(at)
        event = self._event(place, kind, who)
        if outcome:
            self._play(place, who, outcome, says, event_id=event.id, size=2, **play)
        return event

    def chance(self, at, who, outcome, says=None, **play):
        return self._play(self.comment(at), who, outcome, says, **play)

    def offence(self, event, who, victim, sanction, says=None, kind="foul"):
        offence = Offence(
            id=f"offence-{event.id}", comment_id=event.comment_id, passage="Text.", team=side_of(who), kind=kind,
            offender=full(who), victim=full(victim), sanction=sanction, event_ids=(event.id,),
        )  # fmt: skip
        return self._add("offences", offence, says)

    def injury(self, at, who):
        place = self.comment(at)
        return self._add("injuries", Injury(id="injury", team=side_of(who), player=full(who), out=True, **place))

    def context(self, at, topic, when, says, side=None, worth=2, rewritten=True):
        place = self.comment(at, says)
        name = f"context-{place['comment_id']}"
        found = Context(id=name, passage=says, sentence=says, topic=topic, side=side, when=when, worth=worth, **place)
        return self._add("context", found, says if rewritten else None)

    def material(self, phase="full_time", **state):
        match = replace(self.match, comments=tuple(self.comments))
        sides = [event.scoring_side for event in self.held["events"] if event.type == "goal"]
        held = {name: tuple(things) for name, things in self.held.items()}
        score = sides.count("home"), sides.count("away")
        told = State(match.home, match.away, score, phase=phase, phases=tuple(self.phases), **held, **state)
        linker = linker_for(match)
        stated = [read_literals(comment.text, linker.mentions(comment.text)) for comment in match.comments]
        billings, decisions = [one.billing for one in stated], [one.decisions for one in stated]
        told = replace(
            told,
            round=round_of(match.comments, billings, phase == "full_time" and not (told.aggregate or told.through)),
            managers=managers(billings),
            rulings=rulings(match.comments, decisions, told.events + told.incidents, told.plays, told.offences),
        )
        return Material(match, told, linker, rewrites=self.rewrites)

    def write(self, state=None, **settings):
        return write_article(self.material(**state or {}), ArticleSettings(**settings))


def cup_tie(**details):
    """Aldwick come from behind to win 2-1, with more to tell than 400 words hold."""
    game = Game(**details)
    game.context("pre_match", "stakes", "before", "Aldwick came into the match needing a win to go through.", "home")
    game.context("pre_match", "form", "before", "Verano had won their last six away games.", "away")
    game.context(6, "run_of_play", "now", "Verano dominated possession in the opening minutes.", "away")
    shooters = ["Adeyo", "Quintela", "Varley", "Seixal", "Whitlock", "Zabarte"]
    for minute in range(8, 88, 4):
        who, outcome = shooters[minute // 4 % 6], ("wide", "saved", "over", "post", "saved")[minute // 4 % 5]
        keeper = "Salcedo" if side_of(who) == "home" else "Haldane"
        says = f"{who} turned sharply {minute} yards out and struck a rising shot that ended up {outcome}."
        game.chance(minute, who, outcome, says, size=1 + minute % 3 / 2, range="long", stopper=keeper)
        if minute == 12:
            game.goal(14, "Ordóñez", "Zabarte cut the ball back for Ordóñez to sweep it into the bottom corner.")
        if minute == 52:
            game.goal(53, "Whitlock", "Whitlock slid in to turn Fenwick's low cross home.")
            game.context(54, "run_of_play", "now", "Aldwick penned Verano in after the break.", "home")
    game.goal("90+2", "Ellery", "Fenwick whipped a cross to the near post, where Ellery glanced a header in.")
    game.context("full_time", "table", "after", "The win takes Aldwick top of the group.", "home")
    game.context("full_time", "next_fixture", "after", "Aldwick visit Port Ellen on Saturday.", "home")
    return game


def of_kind(article, kind):
    return " ".join(sentence.text for sentence in article.sentences if sentence.kind == kind)
