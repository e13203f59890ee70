"""Tells chances, so that each follows on from the sentence before and the reader knows whose it was."""

import re
from dataclasses import replace

from core.match import SIDES, Side
from core.report.formula import is_formula
from core.report.plan.points import Point
from core.report.plan.ranking import WOODWORK, is_big, is_tame
from core.report.plan.story import lead_of
from core.report.wording.english import listed
from core.report.wording.naming import END, PLAYER, club, player
from core.report.wording.phrases import blank_if, table
from core.report.wording.plays import finish_of, plain_play
from core.report.wording.voice import Told, Voice, can_follow, subject_of
from core.tracking.happenings import Play

_PASSIVE = re.compile(rf"^[^{END}]*{END} was ")
_NO_THEN = re.compile(rf"{_PASSIVE.pattern}|\bthen\b")
_NARROWLY = re.compile(r"\b(?:just|narrowly|inches|fraction\w*|whisker|tipp?\w*|claw\w*|fingertips?|close[ -]range)\b")
_A_MOVE = re.compile(r" (?:who|whose|but|and|to) ")  # so that what follows "when" is the chance, and not only the miss
_CLEAR = 1.2  # size


def tell_chance(voice: Voice, point: Point) -> list[Told]:
    play, side, several = point.plays[0], point.side, len(point.plays) > 1
    rewritten = any(voice.rewrite(one, point) for one in point.plays)
    how = _several(voice, point) if several else voice.rewrite(play, point) or plain_play(voice, play)
    how = how or plain_play(voice, play, shooter=side and club(side), supplied=False) or ""
    last = voice.last if voice.last and voice.last.period == point.period else None
    when = _when(voice, point, bool(last and last.role == "chance" and play.outcome not in WOODWORK))
    named = [one for one in SIDES if club(one) in voice.last_words]
    same_side = bool(
        last and (last.side == side and (last.plays or side in named) or named == [side] and not last.plays)
    )
    subject = subject_of(how)
    evident = (
        not side or same_side or club(side) in how or any(f"{player(name)}" in how for name in _known(voice, play))
    )
    after_a_chance = bool(last and last.role == "chance")
    soon = bool(last and after_a_chance and voice.story.chronology.soon_after(last.plays[-1], play))
    follows_on = soon and same_side and subject in (play.shooter, play.creator) and subject and not _NO_THEN.search(how)
    tagged = how if evident or not side else _with_the_club(voice, how, play, side)
    facts = voice.facts(
        side, about=point.id, how=how, when=when, tagged=tagged, **_aim(voice, point),
        then=how.replace(f"{END} ", f"{END} then ", 1) if follows_on and " then " not in voice.last_words else None,
        open_ended=blank_if("," not in how and not several and not how.endswith(END) and not rewritten),
        again="again" if last and same_side and after_a_chance and is_big(last.plays[-1]) else "",
    )  # fmt: skip
    keys = ["timed" if when else "then", "alone", "for_the_club"]
    if side and club(side) not in how:
        turned = ["other_end"] * (after_a_chance and not same_side and not when)
        framed = _frames(voice, point, how, rewritten)[: 1 if same_side and after_a_chance else None]
        keys = turned * soon + framed + turned + keys
    return [Told(voice.phrases.say_afresh(*(f"chances.{key}" for key in keys), **facts), rewritten)]


def _frames(voice: Voice, point: Point, how: str, rewritten: bool) -> list[str]:
    """The strongest that the attempt bears out comes first."""
    play = point.plays[0]
    if len(point.plays) > 1 or play.offside or not can_follow(how) or " when " in voice.last_words:
        return []
    clear = is_big(play) and play.range not in ("long", "edge") and play.shot != "free_kick" and _A_MOVE.search(how)
    fitting = {
        "close": play.outcome in WOODWORK or rewritten and play.size >= _CLEAR and bool(_NARROWLY.search(how)),
        "chance": clear,
        "opening": clear,
        "threat": (rewritten or is_formula(play)) and not is_tame(play) and not _PASSIVE.search(how),
    }
    return [key for key, fits in fitting.items() if fits]


def _aim(voice: Voice, point: Point) -> dict[str, str]:
    """What a goal would have done to the score, if that is sure."""
    story = voice.story
    earlier = [goal for goal in story.state.goals if story.chronology.place(goal) <= point.place]
    unsure = not story.order_known or any(goal.doubts for goal in earlier) or len(earlier) != sum(voice.score)
    if unsure or story.state.aggregate or not point.side:
        return {"to_score": "", "scoring": "scoring"}
    lead = max(-2, min(2, lead_of(point.side, voice.score)))
    again = lead == -2 and earlier[-1].scoring_side == point.side
    to_score, scoring = table("chances.aims")["again" if again else str(lead) if earlier else "goalless"]
    return {"to_score": to_score, "scoring": scoring}


def _when(voice: Voice, point: Point, in_a_run: bool) -> str:
    """A big chance has its minute, unless it follows another."""
    play = point.plays[0]
    if len(point.plays) == 1 and play.minute and is_big(play) and not in_a_run:
        when = voice.when(play, point.id)
        voice.minute = None  # a goal is not timed from a miss
        return when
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
