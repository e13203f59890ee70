"""The options that are worth telling, given those that outweigh them."""

from dataclasses import replace
from itertools import pairwise

from core.match import Side, opponent
from core.report.article import ArticleSettings
from core.report.material import Material
from core.report.plan import extras
from core.report.plan.clubs import sides_named
from core.report.plan.context import family, is_vague, out_of_place
from core.report.plan.flurries import flurries
from core.report.plan.likeness import adds_nothing, overlap
from core.report.plan.options import REMARKED_WITHIN, Option, Reach, is_bare, option_for, reach_for_a_chance
from core.report.plan.points import Point
from core.report.plan.ranking import continues_a_list, is_a_meaning, is_big, of_an_event, tellable
from core.report.plan.spells import balances
from core.report.plan.stakes import is_league_news_in_a_cup, is_of_this_competition
from core.report.plan.story import Story
from core.report.plan.untellable import untellable
from core.tracking.happenings import Happening, Offence, Play
from core.tracking.state import Event

_A_COACH_SENT_AWAY, _BALANCE, _CHASING, _EXTRA = 0.9, 0.3, 0.3, 0.1  # weights
_NEVER_SLIGHT = ("context", "staff_dismissal")
_OFF_TARGET = {"wide", "over", "missed"}
_SLIGHT = 0.45  # size
_RETOLD_WITHIN = 3  # comments
_WORTH_OF_A_SPELL, _WORTH_OF_A_LULL, _WORTH_OF_A_MEANING = 0.75, 1.5, 1.3
_SAYS_THE_SAME, _SAYS_MUCH_THE_SAME = 0.55, 0.45
_THEIRS, _LESS_SURE = "It is the other club's news.", "A surer sentence says what the result means."


class Shortlist:
    """`points` are by id, the weightiest first. `left_out` says why each other happening cannot be told."""

    def __init__(self, material: Material, settings: ArticleSettings, story: Story) -> None:
        self._material, self._settings, self._story = material, settings, story
        self.points: dict[str, Option] = {}
        self.left_out: dict[str, str] = {}
        state = material.state
        self._occasion = " ".join(filter(None, (state.home, state.away, state.competition, *state.round, "leg")))
        happenings: list[Happening] = [*state.plays, *state.offences, *state.injuries, *state.context]
        self._of_events = {name for one in happenings if of_an_event(one) for name in (one.comment_id, *one.related)}
        found = [option_for(one, material, settings, story) for one in happenings if not of_an_event(one)]
        found += [Option(point, _BALANCE, None) for point in balances(story)]
        found += [Option(point, _EXTRA, None) for point in extras.bookings(story)]
        found += [Option(point, _A_COACH_SENT_AWAY, None) for point in extras.staff_dismissals(story)]
        for point in extras.changes(story):
            found.append(Option(point, _CHASING if extras.goal_behind(point.events[0], story) else _EXTRA, None))
        for option in sorted(found, key=lambda option: -option.weight):
            reason = untellable(option, material, story) or (
                None if self._asked_for(option) else self._needless(option)
            )
            if reason:
                self.left_out[option.point.id] = reason
            else:
                self.points[option.point.id] = replace(option, reach=self._reach(option))
        self._drop_needless_meanings()
        self._drop_what_is_overtaken()
        for flurry in list(flurries((one for one in self.points.values() if not self._asked_for(one)), story)):
            self.points[flurry.point.id] = flurry
            for play in flurry.point.plays[1:]:
                del self.points[play.id]

    def _asked_for(self, option: Option) -> bool:
        return bool(set(option.point.sources) & set(self._settings.must_tell) and option.point.happenings)

    def _needless(self, option: Option) -> str | None:
        point, context, taken = option.point, option.point.context, [other.point for other in self.points.values()]
        if point.role == "booking" or point.injury and not point.injury.out or option.weight < 0.08:
            return "It is too slight."
        theirs = self._settings.side and point.side == opponent(self._settings.side)
        if theirs and (point.role == "changes" or context and context.topic in ("next_fixture", "team_news")):
            return _THEIRS
        afterwards = (last := self._story.late_last_goal) and point.place > self._story.chronology.place(last)
        slight = not is_big(point.plays[0]) if point.plays else not point.verdict and point.role not in _NEVER_SLIGHT
        if afterwards and slight and point.period:
            return "It would be an anticlimax."
        if point.plays:
            play = point.plays[0]
            worded = [one.point for one in self.points.values() if one.point.plays and (one.rewrite or option.rewrite)]
            told = {source for other in worded if other.side == play.team for source in other.sources}
            if play.comment_id in told | self._of_events:
                return "It is part of a move that is told already."
            if any(self._same_attempt(play, other) for other in self._plays_taken()):
                return "It may be an attempt that is told already."
            vague = play.outcome in ("blocked", "missed") and (play.size < _SLIGHT or is_bare(option))
            if vague or play.size < 1 and not play.shooter:
                return "It is too slight."
        if point.role == "claim" and point.offence and self._was_given(point.offence, point.side):
            return "The penalty may have been given."
        if point.role == "claim" and not option.rewrite and any(other.role == "claim" for other in taken):
            return "It is too slight."
        if point.injury and any(other.injury and other.injury.player == point.injury.player for other in taken):
            return "This injury is told already."
        if context and not tellable(context):
            return "It is too slight, or no longer holds."
        if point.role == "balance" and any(other.role == "balance" and other.side == point.side for other in taken):
            return "The same has been said of the first half."
        if point.role == "balance" and point.period == "second_half" and self._story.margin > 2:
            return "The score says the same."
        if point.role == "judgement" and context and not (option.rewrite or point.verdict):
            stretch = self._story.chronology.stretch(context)
            if not stretch or stretch[1] == "middle":
                return "It would say neither when nor how."
        if point.kind == "spell":
            rivals = [other for other in taken if other.kind == "spell" and other.period == point.period]
            if any(not option.rewrite or self._spell(other) == self._spell(point) for other in rivals):
                return "A weightier judgement covers the same spell."
        if not context or not option.rewrite:
            return None
        if reason := out_of_place(point, option.rewrite.text, self._story):
            return reason
        if context.topic == "stakes" and context.when == "before" and adds_nothing(option.rewrite.text, self._occasion):
            return "The lead says the same."
        if any(overlap(option.rewrite.text, told) > _SAYS_THE_SAME for told in self._wordings_of(point.events)):
            return "The goal's own sentence says the same."
        if any(option.likeness(other) > _SAYS_THE_SAME for other in self.points.values()):
            return "A weightier sentence says the same."
        if point.role == "context" and self._of_its_family(point) > (not point.events):
            return "Weightier sentences are of the same kind."
        return None

    def _was_given(self, claim: Offence, side: Side | None) -> bool:
        """An appeal that is waved away at first may be upheld on review."""
        state, place = self._story.state, self._story.chronology.place
        kicks = [event for event in (*state.goals, *state.incidents) if event.penalty or event.type == "missed_penalty"]
        return any(side in (kick.team, None) and 0 <= place(kick) - place(claim) <= REMARKED_WITHIN for kick in kicks)

    def _of_its_family(self, point: Point) -> int:
        taken = (option.point for option in self.points.values() if option.point.role == "context")
        return sum(family(other) == family(point) for other in taken)

    def _wordings_of(self, events: tuple[Event, ...]) -> list[str]:
        plays = (play for play in self._story.state.plays for event in events if play.event_id == event.id)
        return [rewrite.text for play in plays for rewrite in self._material.usable(play.id)]

    def _drop_needless_meanings(self) -> None:
        """A wording in doubt is a last resort for what the result means. So, in a club's version, is the other's."""
        meanings = [one for one in self.points.values() if one.point.context and is_a_meaning(one.point.context)]
        theirs = self._settings.side and opponent(self._settings.side)
        lesser = {one.point.id: _THEIRS for one in meanings if theirs and one.point.side == theirs}
        lesser |= {one.point.id: _LESS_SURE for one in meanings if one.rewrite and one.rewrite.doubt}
        if any(one.point.id not in lesser and not one.reach for one in meanings):
            self.left_out |= {name: why for name, why in lesser.items() if not self._asked_for(self.points[name])}
            self.points = {name: option for name, option in self.points.items() if name not in self.left_out}

    def _drop_what_is_overtaken(self) -> None:
        """The table after the match replaces the one before it, and a list of fixtures is told by its first."""
        contexts = [point.context for option in self.points.values() if (point := option.point).context]
        standings = [one for one in contexts if one.topic in ("stakes", "table")]
        after = (self.points[one.id] for one in standings if one.when == "after")
        texts = [option.rewrite.text for option in after if option.rewrite and not option.reach]
        settled = {side for text in texts for side in sides_named(text, self._material)}
        for one in standings:
            rewrite = self.points[one.id].rewrite
            retold = rewrite and any(overlap(rewrite.text, text) >= _SAYS_MUCH_THE_SAME for text in texts)
            why_they_met = rewrite and texts and len(sides_named(rewrite.text, self._material)) > 1
            if one.when == "before" and (retold or why_they_met or one.topic == "table" and one.side in settled):
                self.left_out[one.id] = "What the result means says the same."
        brought_up_to_date = {one.side for one in contexts if one.topic == "form" and one.when == "after"}
        for one in contexts:
            if one.topic == "form" and one.when == "before" and one.side in brought_up_to_date:
                self.left_out[one.id] = "The club's run is told as it now stands."
        fixtures = [(one, self.points[one.id].rewrite) for one in contexts if one.topic == "next_fixture"]
        here = [one for one, worded in fixtures if worded and is_of_this_competition(worded.text, self._material)]
        for one, _ in fixtures:
            if one not in here and any(other.side == one.side and other.when == "after" for other in here):
                self.left_out[one.id] = "The club's next match in this competition matters more."
        for first, one in pairwise(self._story.state.context):
            if continues_a_list(first, one) and one.id in self.points:
                self.left_out[one.id] = "Another fixture comes first."
        self.points = {name: option for name, option in self.points.items() if name not in self.left_out}

    def _reach(self, option: Option) -> Reach:
        point, context = option.point, option.point.context
        if point.plays:
            return reach_for_a_chance(option)
        if point.role in ("changes", "bookings"):
            return Reach.EXTRAS if extras.is_news(point, self._material) else Reach.ROUTINE
        if point.role == "balance":
            return Reach.BEST if point.side and point.period == "first_half" else Reach.THIN
        if not context:
            return Reach.BEST
        if point.role == "judgement":
            spells = [other.point for other in self.points.values() if other.point.kind == "spell" and not other.reach]
            crowded = any(other.period == point.period and other.verdict == point.verdict for other in spells)
            empty = not (option.rewrite or point.verdict)  # it could say only who was on top
            one_sided = context.side or context.even or point.verdict  # else it is of a mood, or a lull
            slight = context.worth < (_WORTH_OF_A_SPELL if one_sided else _WORTH_OF_A_LULL)
            return Reach.THIN if crowded or empty or slight else Reach.BEST
        background = option.rewrite.text if option.rewrite and context.when == "before" else ""
        if background and is_vague(context, background, self._material):
            return Reach.ROUTINE
        if context.topic in ("table", "stakes", "form") and is_league_news_in_a_cup(background, self._material):
            return Reach.ROUTINE
        slight = context.worth < (_WORTH_OF_A_MEANING if context.when == "after" else 1) and not point.events
        old_form = context.topic == "form" and context.when == "before"
        return Reach.EXTRAS if slight or old_form or self._of_its_family(point) else Reach.BEST

    def _plays_taken(self) -> list[Play]:
        penalties = {miss.id for miss in self._story.state.incidents if miss.type == "missed_penalty"}
        told = [play for play in self._story.state.plays if play.event_id in penalties]
        return told + [play for option in self.points.values() for play in option.point.plays]

    def _same_attempt(self, one: Play, other: Play) -> bool:
        """A retelling that the readers took for a new attempt would have a player denied twice."""
        place = self._story.chronology.place
        alike = one.outcome == other.outcome or {one.outcome, other.outcome} <= _OFF_TARGET
        apart = abs(one.minute.elapsed - other.minute.elapsed) if one.minute and other.minute else 0
        near = 0 < abs(place(one) - place(other)) <= _RETOLD_WITHIN and apart <= 2
        return alike and near and (one.shooter == other.shooter or not (one.shooter and other.shooter))

    def _spell(self, point: Point) -> object:
        if not point.context or point.verdict:
            return point.period, "verdict"
        stretch = self._story.chronology.stretch(point.context)
        if stretch and stretch[1] == "middle":  # long enough for each side to have had a spell
            return stretch, point.side
        return stretch or (point.period, point.place // 15)
