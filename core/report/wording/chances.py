"""Tells chances, so that each follows on from the sentence before and the reader knows whose it was."""

from collections.abc import Sequence

from core.report.plan.points import Point
from core.report.plan.story import lead_of
from core.report.wording.english import listed
from core.report.wording.naming import club, player
from core.report.wording.plays import finish_of, plain_play
from core.report.wording.voice import Told, Voice, can_follow
from core.tracking.happenings import Play

_BIG = 1.5
_CLOSE_IN_ORDER = 5  # comments


def tell_chance(voice: Voice, point: Point) -> list[Told]:
    play, side, last = point.plays[0], point.side, voice.last
    assert side
    rewrite = voice.rewrite(play, point)
    several = len(point.plays) > 1
    how = rewrite or (_several(voice, point.plays) if several else plain_play(voice, play))
    how = how or plain_play(voice, play, shooter=club(side), supplied=False) or ""
    big = not several and not play.offside and (play.size >= _BIG or play.outcome in ("post", "bar", "off_line"))
    when = voice.roughly(play, point.id)
    if several and voice.chronology.stretch(point.plays[-1]) != voice.stretch:
        when = when if not last or last.period != point.period else ""
        if when:
            when = voice.phrases.must_say(f"time.{point.period}.middle")
    follows = bool(last and last.period == point.period and last.kind != "context")
    soon = bool(last and follows and point.place - last.place <= _CLOSE_IN_ORDER)
    ours = bool(last and follows and last.side == side and last.role not in ("dismissal", "injury"))
    facts = voice.facts(
        side, about=point.id, how=how, when=when, joined="" if can_follow(how) and club(side) not in how else None,
        introduced=voice.introduced(how, side), lead=lead_of(side, voice.score), goalless=voice.score == (0, 0),
        in_tie=bool(voice.story.state.aggregate), soon=soon, single=None if several else "",
    )  # fmt: skip
    keys = []
    if club(side) in how or last and ours and last.kind == "spell":
        keys.append("alone")
    elif last and follows and last.role == "goal" and not ours and soon:
        keys.append("reply")
    elif last and follows and last.role == "chance":
        keys.append("again" if ours else "other_end")
    if big and "alone" not in keys:
        keys.insert(0 if not keys or keys == ["other_end"] and play.size > 1.8 and when else 1, "big")
    keys += ["several" if several else "fresh", "alone"]
    return [Told(voice.phrases.must_say(*(f"chances.{key}" for key in keys), **facts), bool(rewrite))]


def _several(voice: Voice, plays: Sequence[Play]) -> str:
    say, first = voice.phrases.must_say, plays[0]
    shooters = list(dict.fromkeys(f"{player(play.shooter)}" for play in plays))
    one_move = first.comment_id == plays[1].comment_id
    if all(play.outcome == "saved" and play.stopper and play.stopper == first.stopper for play in plays):
        key = "one_shooter" if len(shooters) == 1 else "one_keeper"
        times = "twice" if len(plays) == 2 else "three times"
        return say(
            f"chances.saves.{key}", about=first.id, keeper=player(first.stopper), shooters=listed(shooters), times=times
        )
    opening = plain_play(voice, first, supplied=first.size >= _BIG) or ""
    if len(shooters) == 1:
        return say("chances.pair.one_shooter", about=first.id, first=opening, finish=finish_of(voice, plays[1]))
    second = plain_play(voice, plays[1], supplied=plays[1].size >= _BIG and not one_move)
    return say(f"chances.pair.{'one_move' if one_move else 'two'}", about=first.id, first=opening, second=second)
