"""Tells chances, so that each follows on from the sentence before and the reader knows whose it was."""

import re
from dataclasses import replace

from core.match import Side
from core.report.plan.points import Point
from core.report.plan.ranking import WOODWORK, is_big
from core.report.wording.english import listed
from core.report.wording.naming import END, PLAYER, club, player
from core.report.wording.phrases import blank_if
from core.report.wording.plays import finish_of, plain_play
from core.report.wording.voice import Told, Voice, can_follow, subject_of
from core.tracking.happenings import Play

_NO_THEN = re.compile(rf"^[^{END}]*{END} was |\bthen\b")
_CLEAR = 1.6  # size


def tell_chance(voice: Voice, point: Point) -> list[Told]:
    play, side, several = point.plays[0], point.side, len(point.plays) > 1
    rewritten = any(voice.rewrite(one, point) for one in point.plays)
    how = _several(voice, point) if several else voice.rewrite(play, point) or plain_play(voice, play)
    how = how or plain_play(voice, play, shooter=side and club(side), supplied=False) or ""
    last = voice.last if voice.last and voice.last.period == point.period else None
    when = _when(voice, point, bool(rewritten and last and last.role == "chance"))
    same_side = bool(last and last.side == side and (last.plays or club(side or "home") in voice.last_words))
    subject = subject_of(how)
    evident = (
        not side or same_side or club(side) in how or any(f"{player(name)}" in how for name in _known(voice, play))
    )
    close = not several and not play.offside and (play.outcome in WOODWORK or rewritten and play.size >= _CLEAR)
    follows_on = same_side and subject and not _NO_THEN.search(how) and " then " not in voice.last_words
    soon = bool(last and last.plays and voice.story.chronology.soon_after(last.plays[-1], play))
    tagged = how if evident or not side else _with_the_club(voice, how, play, side)
    facts = voice.facts(
        side, about=point.id, how=how, when=when, tagged=tagged,
        then=how.replace(f"{END} ", f"{END} then ", 1) if follows_on and soon else None,
        open_ended=blank_if("," not in how and not several and not how.endswith(END) and not rewritten),
    )  # fmt: skip
    keys = ["timed" if when else "then", "alone", "for_the_club"]
    if side and not same_side and club(side) not in how:
        if close and can_follow(how) and " when " not in voice.last_words:
            keys.insert(0, "close")
        elif soon and not when and last and last.role == "chance":
            keys.insert(0, "other_end")
    return [Told(voice.phrases.say_afresh(*(f"chances.{key}" for key in keys), **facts), rewritten)]


def _when(voice: Voice, point: Point, in_a_run: bool) -> str:
    """A big chance has its minute, unless it is told well enough and follows another."""
    play = point.plays[0]
    if len(point.plays) == 1 and play.minute and is_big(play) and not in_a_run:
        return voice.when(play, point.id)
    return voice.roughly(play, point.id)


def _known(voice: Voice, play: Play) -> frozenset[str]:
    """Those in it whose club the reader has been told."""
    return voice.shooters & {play.shooter, play.creator}


def _with_the_club(voice: Voice, how: str, play: Play, side: Side) -> str | None:
    """`Milan's Bacca`, where one of the attackers is first named."""
    names = [name for name in (subject_of(how), play.creator, play.shooter) if name and not voice.namer.knows(name)]
    for name in names:
        before, mark, after = how.partition(f"{player(name)}")
        alone = not after.startswith(("'", " and ")) and not re.search(r"\b(?:an?|the) (?:\w+ )?$", before)
        if mark and alone and (name in (play.creator, play.shooter) or voice.namer.side_of(name) == side):
            return f"{before}{club(side)}'s {mark}{after}"
    return None


def _several(voice: Voice, point: Point) -> str:
    say, plays, first = voice.phrases.must_say, point.plays, point.plays[0]
    if any(rewrites := [voice.rewrite(play, point) for play in plays]):
        one, other = (
            told or plain_play(voice, play, supplied=False) for told, play in zip(rewrites, plays, strict=True)
        )
        if subject_of(f"{one}") == first.shooter and f"{one}".count(PLAYER) == 1:
            other = voice.by_pronoun(f"{other}", first.shooter) or other
        return say("chances.pair.two", about=first.id, first=one, second=other)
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
