"""Tells chances, so that each follows on from the sentence before and the reader knows whose it was."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.match import opponent
from core.report.plan.points import Point
from core.report.plan.ranking import is_big
from core.report.plan.story import lead_of
from core.report.wording.english import listed
from core.report.wording.naming import END, club, player
from core.report.wording.phrases import blank_if
from core.report.wording.plays import finish_of, plain_play
from core.report.wording.voice import Told, Voice, can_follow, subject_of
from core.tracking.happenings import Play

_NO_THEN = re.compile(rf"^[^{END}]*{END} was |\bthen\b")
_CLOSE_IN_ORDER, _CLOSE_IN_TIME = 4, 5  # comments, minutes
_THREATENING = 0.9  # size


def tell_chance(voice: Voice, point: Point) -> list[Told]:
    play, side, several = point.plays[0], point.side, len(point.plays) > 1
    rewrite = voice.rewrite(play, point)
    how = rewrite or (
        _several(voice, point.plays) if several else plain_play(voice, play, supplied=_worth_its_supply(voice, play))
    )
    how = how or plain_play(voice, play, shooter=side and club(side), supplied=False) or ""
    last = voice.last if voice.last and voice.last.period == point.period else None
    when = voice.roughly(play, point.id)
    if when and voice.story.chronology.stretch(point.plays[-1]) != voice.stretch:
        when = "" if last or point.period == "first_half" else voice.phrases.must_say(f"time.{point.period}.middle")
    if not side or club(side) in how:
        return [Told(voice.phrases.must_say("chances.alone", how=how, when=when), bool(rewrite))]
    subject, clause = subject_of(how), can_follow(how)
    threatening = play.size >= _THREATENING and (play.outcome == "saved" or bool(rewrite) and play.outcome != "blocked")
    open_ended = not rewrite and not how.endswith(END) and "," not in how
    follows_on = subject and not _NO_THEN.search(how) and " then " not in voice.last_words
    # "Went close" needs the words after it to show why.
    big = is_big(play) and (bool(rewrite) or play.range == "close" or play.outcome in ("post", "bar", "off_line"))
    facts = voice.facts(
        side, about=point.id, how=how, when=when, introduced=voice.introduced(how, side),
        joined=blank_if(clause and not several and " when " not in voice.last_words and (big or not voice.framed)),
        threat=blank_if(big or threatening and not play.offside),
        familiar=blank_if(subject in voice.shooters),
        then=how.replace(f"{END} ", f"{END} then ", 1) if follows_on else None,
        lead=lead_of(side, voice.score), goalless=voice.score == (0, 0), in_tie=bool(voice.story.state.aggregate),
        soon=bool(last and _soon_after(last, point) and "soon" not in voice.last_words),
        open_ended=blank_if(open_ended), follows=blank_if(clause and not several),
        last_resort=blank_if(when and not open_ended and (several or not clause)),
        late=point.period != "first_half",
    )  # fmt: skip
    keys = ["big"] * big + ["fresh", "tagged"]
    named_first = club(side) in voice.last_words.partition(club(opponent(side)))[0]
    if last and last.kind == "spell" and named_first and last.side in (side, None):
        keys = ["alone"]
    elif last and last.side == side and last.kind in ("chance", "goal"):
        keys = ["big"] * (big and last.kind == "goal") + ["again"]
    elif last and last.side and last.role == "chance" and not when:
        keys = ["big"] * big + ["other_end", "tagged"]
    elif last and last.role == "goal" and facts["soon"]:
        keys.insert(big, "reply")
    text = voice.phrases.say_afresh(*(f"chances.{key}" for key in keys), **facts)
    voice.framed = 2 if text.count(" when ") > how.count(" when ") else max(0, voice.framed - 1)
    return [Told(text, bool(rewrite))]


def _worth_its_supply(voice: Voice, play: Play) -> bool:
    """Who passed is news if the kind of pass is known, and otherwise not twice running."""
    just_given = bool(voice.last and any(one.creator for one in voice.last.plays) and not voice.last.events)
    return play.supply not in (None, "pass") or is_big(play) or play.size >= _THREATENING or not just_given


def _soon_after(last: Point, point: Point) -> bool:
    before = last.events or last.plays
    if before and (since := before[-1].minute) and (minute := point.plays[0].minute):
        return 0 <= minute.elapsed - since.elapsed <= _CLOSE_IN_TIME
    return bool(before) and point.place - last.place <= _CLOSE_IN_ORDER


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
    if (
        len(shooters) > 1
        and first.outcome == plays[1].outcome
        and not (any(map(is_big, plays)) and first.outcome != "blocked")
    ):
        far = {play.range for play in plays} <= {"edge", "long"}
        if both := voice.phrases.say(
            f"chances.both.{first.outcome}", about=first.id, shooters=listed(shooters), far=far
        ):
            return both
    repeated = len(shooters) == 1 and first.outcome == plays[1].outcome and not any(map(is_big, plays))
    if repeated and (twice := voice.phrases.say(f"chances.twice.{first.outcome}", shooter=shooters[0])):
        return twice
    opening = plain_play(voice, first, supplied=False) or ""
    later = replace(plays[1], range=None) if plays[1].range == first.range else plays[1]
    if len(shooters) == 1:
        return say("chances.pair.one_shooter", about=first.id, first=opening, finish=finish_of(voice, later))
    second = plain_play(voice, later, supplied=False)
    return say(f"chances.pair.{'one_move' if one_move else 'two'}", about=first.id, first=opening, second=second)
