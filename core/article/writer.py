"""Plans the article within its budget and writes it. Runs no model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.article.arranging import arrange, facts_of_state
from core.article.edits import Edits
from core.article.lead import write_half_time, write_headlines, write_lead
from core.article.moments import Material, Moment
from core.article.naming import Namer
from core.article.phrasing import Variety, listed
from core.article.rewriting import Wording
from core.article.story import Story
from core.article.telling_chances import tell_chance
from core.article.telling_goals import tell_goal
from core.article.telling_incidents import tell_incident
from core.article.timing import Timekeeper
from core.article.voice import Voice
from core.match import SIDES
from core.report.article import Article, ArticleSettings, Sentence
from core.report.mmr import Candidate, Reranking, fluency, rerank
from core.text import word_count, words
from core.tracking.state import Event

_TOLERANCE = 1.08
_ROOM_FOR_CONTEXT = 150  # below this budget there is none for what the result means, or for the half-time score
_FRAME_WORDS = 7  # what a time, a side and first names add to a chance, on average
_PARAGRAPH_WORDS = 45
_BUSY_HALF = 3  # moments; after so many, the reader needs the score again
Ranking = dict[str, dict[str, float]]
Placed = tuple[int, Sentence]  # with the index of its comment; the lead comes before all, the tail after


@dataclass(frozen=True)
class _Plan:
    chances: Ranking
    bare: frozenset[str] = frozenset()  # events told without their how
    listed: bool = False  # all goals in one sentence


def write_article(material: Material, settings: ArticleSettings, edits: Edits) -> Article:
    return write_with_reranking(material, settings, edits)[0]


def write_with_reranking(material: Material, settings: ArticleSettings, edits: Edits) -> tuple[Article, Reranking]:
    """Also what the MMR run behind the article was given, for the inspector. It is empty if there was no room."""
    return _Writer(material, settings, edits).write()


class _Writer:
    def __init__(self, material: Material, settings: ArticleSettings, edits: Edits) -> None:
        self.material, self.settings, self.edits = material, settings, edits
        self.story = Story(material.state)
        self.kept = {sentence.id for sentence in edits.kept}
        self.facts = facts_of_state(self.story)
        match = material.match
        self.seed = f"{match.home}{match.away}{match.date}"

    def write(self) -> tuple[Article, Reranking]:
        forced = {f"chance:{source}" for source in self.edits.added_comments} | self.kept
        plan = _Plan({moment.id: {} for moment in self.material.chances if moment.id in forced})
        article, limit = self.draft(plan), self.settings.words * _TOLERANCE
        if article.words > limit:
            return self.shortened(plan, limit), Reranking()
        candidates = [
            Candidate(moment.id, moment.importance, best.perplexity, word_count(best.text) + _FRAME_WORDS)
            for moment in self.material.chances
            if moment.id not in forced and moment.id not in self.edits.dropped
            for best in self.wordings(moment)[:1]
        ]
        told = [moment.id for moment in self.material.events] + list(plan.chances)
        room, drafts = self.settings.words - article.words, [(article, Reranking(candidates, told))]
        for _ in range(3):  # a sentence's length depends on its neighbours, so aim, measure and aim again
            picked = rerank(candidates, told, self.similarity, self.settings, room)
            drafts.append((self.draft(_Plan(plan.chances | picked)), Reranking(candidates, told, room)))
            miss = self.settings.words - drafts[-1][0].words
            if abs(miss) <= 0.03 * self.settings.words or miss > 0 and len(picked) == len(candidates):
                break
            room += miss
        return min(drafts, key=lambda draft: abs(self.settings.words - draft[0].words))

    def shortened(self, plan: _Plan, limit: float) -> Article:
        """Events lose their how, the least decisive first; then the goals share one sentence. None is dropped."""
        decisive = self.story.decisive.event if self.story.decisive else None
        for moment in sorted(
            self.material.events, key=lambda m: (m.event is decisive, m.event and m.event.type == "goal")
        ):
            plan = replace(plan, bare=plan.bare | {moment.id})
            if (article := self.draft(plan)).words <= limit:
                return article
        return self.draft(replace(plan, listed=True))

    def similarity(self, one: str, other: str) -> float:
        return self.material.similarity.get(frozenset((one, other)), 0.0)

    def wordings(self, moment: Moment) -> list[Wording]:
        floor = self.settings.fluency_floor
        return [
            wording for wording in moment.usable if floor <= 0 or fluency(wording.perplexity, self.settings) >= floor
        ]

    def draft(self, plan: _Plan) -> Article:
        material, state = self.material, self.material.state
        namer, variety = Namer(material.roll, material.linker), Variety(self.seed)
        roomy = self.settings.words >= _ROOM_FOR_CONTEXT
        placed = [(-1, sentence) for sentence in (*self.lead(namer, variety), *(self.meaning(namer) if roomy else ()))]
        voice = Voice(self.story, namer, variety, Timekeeper(state))
        events = [
            m for m in material.events if not (plan.listed and m.event and m.event.type in ("goal", "disallowed_goal"))
        ]
        if plan.listed and state.goals:
            placed.append((0, self.goal_list(namer)))
        chances = [moment for moment in material.chances if moment.id in plan.chances]
        moments = _in_match_order(events, chances)
        first_half = [moment for moment in moments if state.phases[moment.index] == "first_half"]
        for moment in moments:
            told = self.event(moment, plan, voice) if moment.event else self.chance(moment, plan, voice)
            placed += [(moment.index, sentence) for sentence in told]
            if roomy and len(first_half) >= _BUSY_HALF and moment is first_half[-1]:
                placed += [(moment.index, sentence) for sentence in self.half_time(voice)]
        if roomy and material.match.attendance and state.finished:
            crowd = variety.pick(
                "crowd",
                ["The attendance was {count}.", "A crowd of {count} watched the match."],
                count=f"{material.match.attendance:,}",
            )
            placed.append((len(material.match.comments), Sentence("attendance", crowd, "composed")))
        headlines = write_headlines(self.story, material.roll, variety)
        article = Article(headlines[0], (), headlines, state.doubts, self.facts)
        return arrange(article, placed, self.edits, material, _PARAGRAPH_WORDS)

    def lead(self, namer: Namer, variety: Variety) -> list[Sentence]:
        material, story = self.material, self.story
        texts = write_lead(story, material.match, material.roll, namer, variety, brief=self.settings.words < 60)
        named = [goal.event for goal in story.goals if goal.event.player and namer.knows(goal.event.player)]
        sources = [event.comment_id for event in named or material.state.goals]
        sources += [material.roll.venue[1]] if material.roll.venue else []
        last = max((n for n, phase in enumerate(material.state.phases) if phase != "full_time"), default=None)
        sources += [material.match.comments[last].id] if last is not None else []
        doubts = self.doubts(named)
        cited = tuple(dict.fromkeys(source for source in sources if source))
        return [
            Sentence("lead:tie" if number else "lead", text, "composed", cited, doubts=() if number else doubts)
            for number, text in enumerate(texts)
        ]

    def meaning(self, namer: Namer) -> list[Sentence]:
        found: list[Sentence] = []
        for moment in self.material.meanings:
            for best in self.wordings(moment)[:1] if moment.id not in self.edits.dropped else ():
                own = set(words(best.text))
                if len(found) < 2 and all(len(own & set(words(s.text))) < 0.5 * len(own) for s in found):
                    found.append(Sentence(moment.id, namer.render(best.text), "rewritten", (best.source,)))
        return found

    def half_time(self, voice: Voice) -> list[Sentence]:
        phases = self.material.state.phases
        if "second_half" not in phases or not self.story.order_known:
            return []
        whistle = self.material.match.comments[max(n for n, phase in enumerate(phases) if phase == "first_half")]
        voice.last = None
        return [
            Sentence("interval", write_half_time(self.story, voice.namer, voice.variety), "composed", (whistle.id,))
        ]

    def goal_list(self, namer: Namer) -> Sentence:
        goals, clauses = self.material.state.goals, []
        for side in SIDES:
            scorers: dict[str, list[str]] = {}
            for goal in (goal for goal in goals if goal.scoring_side == side):
                notes = [str(goal.minute or ""), "own goal" * goal.own_goal, "penalty" * goal.penalty]
                scorers.setdefault(goal.player or "", []).append(" ".join(filter(None, notes)))
            names = [
                (namer.player(name) if name else "an unnamed player")
                + (f" ({', '.join(notes)})" if all(notes) else f" ({len(notes)} goals)" * (len(notes) > 1))
                for name, notes in scorers.items()
            ]
            clauses += [f"{listed(names)} scored for {namer.team(side)}"] if names else []
        text = "; ".join(clauses)
        sources = tuple(goal.comment_id for goal in goals if goal.comment_id)
        return Sentence("goals", f"{text[0].upper()}{text[1:]}.", "composed", sources, doubts=self.doubts(goals))

    def doubts(self, events: Sequence[Event]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(doubt for m in self.material.events if m.event in events for doubt in m.doubts))

    def event(self, moment: Moment, plan: _Plan, voice: Voice) -> list[Sentence]:
        event = moment.event
        assert event
        what_id, how_id, whole_id = (f"{part}:{event.id}" for part in ("what", "how", "event"))
        hows = [] if moment.id in plan.bare else self.wordings(moment)
        apart = bool({what_id, how_id} & (self.kept | set(self.edits.dropped)))
        joined = False if apart else True if whole_id in self.kept else None
        when = voice.clock.when(moment, voice.variety)
        goal = next((goal for goal in self.story.goals if goal.event is event), None)

        def tell(voice: Voice, how: str | None) -> list[str]:
            return tell_goal(voice, goal, when, how, joined) if goal else tell_incident(voice, event, when, how, joined)

        versions = [tell(voice.fork(), how.text) for how in hows[1:]]
        texts = tell(voice, hows[0].text if hows else None)
        sources = tuple(
            dict.fromkeys(filter(None, (event.comment_id, hows[0].source if hows else None, *event.related)))
        )
        ranking = (
            {"perplexity": hows[0].perplexity, "fluency": fluency(hows[0].perplexity, self.settings)} if hows else {}
        )
        others = tuple(version[-1] for version in versions if len(version) == len(texts))
        last = Sentence(
            whole_id, texts[-1], "rewritten" if hows else "composed", sources, alternatives=others, ranking=ranking
        )
        if len(texts) == 1:
            return [replace(last, id=what_id if apart else whole_id, doubts=moment.doubts)]
        return [Sentence(what_id, texts[0], "composed", sources, doubts=moment.doubts), replace(last, id=how_id)]

    def chance(self, moment: Moment, plan: _Plan, voice: Voice) -> list[Sentence]:
        assert moment.comment
        hows = self.wordings(moment) or moment.usable
        if not hows:  # the editor asked for this comment, and no wording of it passed
            doubt = "This is the comment as it was written: no rewrite of it passed the fact check."
            return [
                Sentence(
                    moment.id, " ".join(moment.comment.text.split()), "edited", (moment.comment.id,), doubts=(doubt,)
                )
            ]
        when = voice.clock.when(moment, voice.variety)
        others = [tell_chance(voice.fork(), moment.id, when, how) for how in hows[1:]]
        text = tell_chance(voice, moment.id, when, hows[0])
        ranking = plan.chances[moment.id]
        return [
            Sentence(moment.id, text, "rewritten", (moment.comment.id,), alternatives=tuple(others), ranking=ranking)
        ]


def _in_match_order(events: list[Moment], chances: list[Moment]) -> list[Moment]:
    """Events keep the state's order, so that the score they tell runs true; chances go between them."""
    waiting, ordered = sorted(chances, key=lambda moment: moment.index), []
    for event in events:
        while waiting and waiting[0].index < event.index:
            ordered.append(waiting.pop(0))
        ordered.append(event)
    return ordered + waiting
