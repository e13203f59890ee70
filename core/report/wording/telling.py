"""Words a plan, from its first point to its last."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from core.report.article import ArticleSettings, Sentence
from core.report.material import Material
from core.report.plan.points import Plan, Point, Role
from core.report.plan.ranking import is_sure
from core.report.plan.story import Story
from core.report.wording import background, chances, flurries, goals, incidents
from core.report.wording.english import with_a_full_stop
from core.report.wording.lead import write_lead
from core.report.wording.marks import player
from core.report.wording.names import names_in
from core.report.wording.naming import Namer
from core.report.wording.phrases import Phrasebook
from core.report.wording.quotes import set_quote
from core.report.wording.voice import Told, Voice

_ALTERNATIVES = 2
_OF_THE_RESULT = ("lead", "first_leg", "second_leg", "shootout", "closing")
_UNCHECKED = "These are the commentator's own words: Matchdesk could not make a sentence of it."
_READ_TWO_WAYS = "Matchdesk read this chance in two ways. Check it against its comment."
_UNSURE = "Matchdesk is not sure who had this chance, or how it ended. Check it against its comment."
_NO_SPEAKER = "This quote has no speaker."
_TELLERS: dict[Role, Callable[[Voice, Point], list[Told]]] = {
    "goal": goals.tell_goal,
    "scorers": goals.tell_scorers,
    "dismissal": incidents.tell_dismissal,
    "staff_dismissal": incidents.tell_staff_dismissal,
    "missed_penalty": incidents.tell_missed_penalty,
    "ruled_out": incidents.tell_ruled_out,
    "claim": incidents.tell_claim,
    "booking": incidents.tell_booking,
    "bookings": incidents.tell_bookings,
    "changes": incidents.tell_changes,
    "first_leg": background.tell_first_leg,
    "second_leg": background.tell_second_leg,
    "injury": incidents.tell_injury,
    "chance": chances.tell_chance,
    "flurry": flurries.tell_flurry,
    "judgement": background.tell_judgement,
    "balance": background.tell_balance,
    "context": background.tell_context,
    "interval": background.tell_interval,
    "shootout": background.tell_shootout,
    "closing": background.tell_closing,
    "crowd": background.tell_crowd,
}


def new_voice(material: Material, settings: ArticleSettings, story: Story) -> Voice:
    match, state = material.match, material.state
    people = [name for event in (*state.events, *state.incidents) for name in (event.player, event.player_off)]
    people += [name for play in state.plays for name in (play.shooter, play.creator, play.stopper)]
    namer = Namer(names_in(match, material.linker), material.linker, settings.style, filter(None, people))
    phrases = Phrasebook(f"{match.home}{match.away}{match.date}", settings.style)
    return Voice(material, settings, story, namer, phrases)


def tell(voice: Voice, plan: Plan, with_alternatives: bool = False) -> Iterator[tuple[Point, Sentence]]:
    spells = (voice.rewrite(point.context, point) for point in plan.points if point.role == "judgement")
    voice.aims = chances.aims_in(" ".join(filter(None, spells)))
    for number, paragraph in enumerate(plan.paragraphs):
        for point in paragraph.points:
            opens = point is paragraph.points[0]
            count = _ALTERNATIVES
            if point.context and (rewrites := voice.material.usable(point.context.id)):  # it has no frame to vary
                count = min(count, len(rewrites) - 1)
            forks = [voice.fork(variant + 1) for variant in range(count * with_alternatives)]
            sentences = _sentences(voice, plan, point, opens)
            versions = [_sentences(fork, plan, point, opens) for fork in forks]
            for index, sentence in enumerate(sentences):
                # A version that is split differently would leave out, or repeat, part of the point.
                others = [v[index].text for v in versions if [s.id for s in v] == [s.id for s in sentences]]
                alternatives = tuple(text for text in dict.fromkeys(others) if text != sentence.text)
                yield point, replace(sentence, paragraph=number, alternatives=alternatives)
            voice.last = point
            attackers = [
                name for play in point.plays if play.team == point.side for name in (play.shooter, play.creator)
            ]
            attackers += [event.player for event in point.events if event.team == point.side]
            voice.shooters |= {name for name in attackers if name and voice.namer.knows(name)}


def wording_doubts(voice: Voice, point: Point) -> tuple[str, ...]:
    happenings = (one for part in (point, *point.clauses) for one in part.happenings)
    rewrites = (rewrite for one in happenings for rewrite in voice.material.usable(one.id))
    return tuple({rewrite.doubt for rewrite in rewrites if rewrite.doubt})


def _reading_doubts(voice: Voice, point: Point) -> tuple[str, ...]:
    """A chance has only the play reader's word for it."""
    plays = point.plays if point.role in ("chance", "flurry") else ()
    if not all(map(is_sure, plays)):
        return (_UNSURE,)
    return (_READ_TWO_WAYS,) * any(voice.material.disputed(play.id) for play in plays)


def _with_what_it_names(sentence: Sentence, voice: Voice, point: Point, told: Told) -> Sentence:
    """A plain wording has only the state's word for who made a goal, or who replaced an injured player."""
    goals, hurt = [goal.id for goal in point.events if point.role == "goal"], point.injury and point.injury.player
    events = (e for e in voice.story.state.events if e.goal_id in goals or hurt and e.player_off == hurt)
    named = [e for e in events if e.player and not told.rewritten and f"{player(e.player)}" in told.text]
    deed = "came on" if hurt else "made this goal"
    doubts = (f"It is not clear that {event.player} {deed}." for event in named if event.doubts)
    sources = dict.fromkeys(filter(None, (*sentence.sources, *(event.comment_id for event in named))))
    return replace(sentence, sources=tuple(sources), doubts=(*sentence.doubts, *doubts))


def _told(voice: Voice, point: Point) -> list[Told]:
    if not point.lead_in:
        return _TELLERS[point.role](voice, point)
    [first] = _told(voice, point.lead_in)
    voice.last, voice.last_words = point.lead_in, first.text
    [then] = _TELLERS[point.role](voice, point)
    text = voice.phrases.must_say(f"spells.led_into.{point.role}", first=first.text, then=then.text)
    return [Told(text, first.rewritten or then.rewritten)]


def _sentences(voice: Voice, plan: Plan, point: Point, opens_paragraph: bool) -> list[Sentence]:
    blank = Sentence(point.id, "", "composed", point.sources, doubts=point.doubts, kind=point.kind)
    if point.quote:
        text = set_quote(point.quote, voice.material.match, voice.settings.style)
        return [replace(blank, text=text, doubts=() if point.quote.speaker.strip() else (_NO_SPEAKER,))]
    if point.role in ("note", "comment"):
        text = with_a_full_stop(" ".join(point.text.split()))
        return [replace(blank, text=text, origin="edited", doubts=(_UNCHECKED,) * (point.role == "comment"))]
    if any(one.role in _OF_THE_RESULT for one in (point, *point.clauses)):
        blank = replace(blank, doubts=(*voice.story.state.doubts, *blank.doubts))
    told = [Told(write_lead(voice, plan.storylines[0], point))] if point.role == "lead" else _told(voice, point)
    if point.whistle:
        told[-1] = told[-1]._replace(text=background.with_its_whistle(voice, point, told[-1].text))
    voice.last_words = told[-1].text
    afresh = opens_paragraph or (point.lead_in or point).verdict  # a verdict follows on from nothing
    sentences = (
        replace(
            blank,
            id=f"{point.id}:{one.part}" if one.part else point.id,
            text=voice.namer.sentence(one.text, afresh and one is told[0], point.role == "context")
            + "." * (one.text[-1] not in "!?"),
            origin="rewritten" if one.rewritten else "composed",
            doubts=blank.doubts + wording_doubts(voice, point) * one.rewritten + _reading_doubts(voice, point),
        )
        for one in told
    )
    return [_with_what_it_names(sentence, voice, point, one) for sentence, one in zip(sentences, told, strict=True)]
