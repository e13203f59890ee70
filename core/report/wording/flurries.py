"""Tells several lesser attempts in one sentence, as a side's search for a goal."""

from collections.abc import Sequence

from core.match import opponent
from core.report.plan.flurries import fate
from core.report.plan.points import Point
from core.report.wording.chances import aim_is_news, aim_of, aims_in
from core.report.wording.english import listed
from core.report.wording.marks import END, club, player
from core.report.wording.plays import plain_play
from core.report.wording.voice import Told, Voice
from core.tracking.happenings import Play

_PRESSURE = 3  # attempts


def tell_flurry(voice: Voice, point: Point) -> list[Told]:
    story, plays, say = voice.story, point.plays, voice.phrases.must_say
    assert point.side
    kinds: dict[str, list[Play]] = {}
    for play in plays:
        kinds.setdefault(fate(play), []).append(play)
    *earlier, latest = (_alike(voice, kind, alike) for kind, alike in kinds.items())
    # `denied Quill and Marsh shot wide` would seem to deny both.
    first, between_names = ", ".join(earlier) or None, "".join(earlier).endswith(END)
    parts = voice.facts(None, earlier=first, last=latest, between_names=between_names, three=len(earlier) > 1)
    tries = say("chances.flurry.tries", "chances.flurry.only", **parts)
    last = voice.last if voice.last and voice.last.period == point.period else None
    if point.lead_in:
        return [Told(tries)]
    if last and last.role in ("judgement", "balance") and club(point.side) in voice.last_words:
        return [Told(say("incidents.timed", how=tries, when=_span(voice, point) if last.verdict else ""))]
    teams = [play.team for play in story.state.plays if story.passage(play) == story.passage(plays[0])]
    pressing = teams.count(point.side) >= max(_PRESSURE, teams.count(opponent(point.side)) + 1)
    in_reply = last and last.role in ("chance", "flurry") and last.side != point.side
    keys = (["pressing"] * pressing + ["seeking"]) * aim_is_news(voice, point)
    keys = [*["in_reply"] * bool(in_reply and not pressing), *keys, "any"]
    facts = voice.facts(point.side, about=point.id, tries=tries, when=_span(voice, point), **aim_of(voice, point))
    text = voice.phrases.say_afresh(*(f"chances.flurry.{key}" for key in keys), **facts)
    voice.aims |= aims_in(text)
    return [Told(text)]


def _span(voice: Voice, point: Point) -> str:
    """Only what is true of them all."""
    first, last = (voice.story.chronology.stretch(point.plays[end]) for end in (0, -1))
    before, voice.minute, voice.stretch = voice.stretch, None, first or voice.stretch
    if first and first == last != before and first[1] != "middle":
        return voice.phrases.must_say("spells.span.{}_{}".format(*first), about=point.id)
    new_half = first and first[0] != (before[0] if before else "first_half")
    return voice.phrases.must_say(f"time.{point.period}.middle") if new_half else ""


def _alike(voice: Voice, kind: str, plays: Sequence[Play]) -> str:
    first = plays[0]
    if len(plays) == 1 and kind != "saved":  # `tested the keeper` would not follow `but`
        return plain_play(voice, first, supplied=False) or ""
    shooters = list(dict.fromkeys(f"{player(play.shooter)}" for play in plays))
    keepers = {play.stopper for play in plays}
    keeper = first.stopper if len(keepers) == 1 and first.stopper and voice.may_keep_goal(first.stopper) else None
    facts = voice.facts(
        None, about=first.id, shooters=listed(shooters), keeper=player(keeper), all="all" if shooters[2:] else "both",
        times={1: "", 2: "twice", 3: "three times", 4: "four times"}[len(plays)],
        far={play.range for play in plays} <= {"edge", "long"},
    )  # fmt: skip
    table = f"chances.{'several' if shooters[1:] else 'one'}_{kind}"
    return voice.phrases.must_say(f"{table}.full", f"{table}.least", **facts)
