"""Tells chances, so that each follows on from the sentence before and the reader knows whose it was."""

import re

from core.match import SIDES, Side
from core.report.plan.points import Point
from core.report.plan.ranking import WOODWORK, is_big, is_tame
from core.report.plan.story import lead_of
from core.report.wording.marks import END, club, player
from core.report.wording.phrases import blank_if, table
from core.report.wording.plays import plain_play
from core.report.wording.voice import Told, Voice, can_follow, subject_of
from core.tracking.happenings import Play

_PASSIVE = re.compile(rf"^[^{END}]*{END} was ")
_NO_THEN = re.compile(rf"{_PASSIVE.pattern}|\bthen\b")
_NARROWLY = re.compile(r"\b(?:just|narrowly|inches|fraction\w*|whisker|tipp?\w*|claw\w*|fingertips?|close[ -]range)\b")
_A_MOVE = re.compile(r" (?:who|whose|but|and|to) ")  # so that what follows "when" is the chance, and not only the miss
_FOLLOWED = re.compile(r"\b(?:later|afterwards)\b")
_A_MINUTE = re.compile(r"\bminutes?\b")
_ITS_OWN_FRAME = re.compile(r"\b(?:nearly|almost|(?:came|went) close|chance|threat\w*)\b")
_A_THREAT, _CLEAR = 1.1, 1.2  # sizes
_ONE_PASSAGE = 8  # minutes


def tell_chance(voice: Voice, point: Point) -> list[Told]:
    play, side = point.plays[0], point.side
    rewrite = voice.rewrite(play, point)
    how = rewrite or plain_play(voice, play) or plain_play(voice, play, shooter=side and club(side), supplied=False)
    assert how
    last = voice.last if voice.last and voice.last.period == point.period else None
    named = [one for one in SIDES if club(one) in voice.last_words]
    same_side = bool(
        last and (last.side == side and (last.plays or side in named) or named == [side] and not last.plays)
    )
    evident = (
        not side or same_side or club(side) in how or any(f"{player(name)}" in how for name in _known(voice, play))
    )
    after_a_chance = bool(last and last.role in ("chance", "flurry"))
    soon = bool(last and last.plays and voice.story.chronology.soon_after(last.plays[-1], play))
    subject = subject_of(how)
    follows_on = soon and after_a_chance and same_side and bool(subject) and subject in (play.shooter, play.creator)
    follows_on = follows_on and not _NO_THEN.search(how) and " then " not in voice.last_words
    when = "" if follows_on else _when(voice, point, soon, after_a_chance)
    of_the_spell = bool(last and last.kind == "spell" and same_side)
    framed = [] if of_the_spell or follows_on else _frames(voice, point, how, bool(rewrite))
    in_reply = after_a_chance and not same_side and not (last and _long_after(last.plays[-1], play))
    linked = when or follows_on or framed or of_the_spell or in_reply
    if not linked:
        place = voice.story.chronology.place  # a flurry may run on past this chance
        later = last and after_a_chance and place(last.plays[-1]) < place(play) and "later" not in voice.last_words
        when = voice.in_passing(play, point.id) or "later" * bool(later)
    when = "" if "early" in when and " early " in how else when
    facts = voice.facts(
        side, about=point.id, how=how, when=when, soon=soon, **aim_of(voice, point),
        tagged=how if evident or not side else _with_the_club(voice, how, play, side),
        then=how.replace(f"{END} ", f"{END} then ", 1) if follows_on else None,
        open_ended=blank_if("," not in how and not how.endswith((END, " over")) and not rewrite and when != "later"),
        again="again" if last and same_side and after_a_chance and is_big(last.plays[-1]) else "",
    )  # fmt: skip
    keys = ["timed" if when else "then", "alone", "for_the_club"]
    if side and club(side) not in how and not (follows_on or of_the_spell):
        if same_side and after_a_chance:
            keys = framed[:1] + keys
        else:
            conceded = last and last.role == "goal" and last.side != side
            reply = ["reply"] * bool(conceded and soon and {"close", "chance"} & set(framed))
            turned = ["other_end"] * after_a_chance
            seeking = ["seeking"] * (not (when or play.offside) and aim_is_news(voice, point))
            keys = reply + turned * soon + framed + turned + seeking + keys
    text = voice.phrases.say_afresh(*(f"chances.{key}" for key in keys), **facts)
    voice.aims |= aims_in(text)
    return [Told(text, bool(rewrite))]


def _long_after(first: Play, then: Play) -> bool:
    return bool(first.minute and then.minute and then.minute.elapsed - first.minute.elapsed > _ONE_PASSAGE)


def _frames(voice: Voice, point: Point, how: str, rewritten: bool) -> list[str]:
    """The strongest that the attempt bears out comes first."""
    play = point.plays[0]
    if play.offside or not can_follow(how) or " when " in voice.last_words or _ITS_OWN_FRAME.search(how):
        return []
    clear = is_big(play) and play.range not in ("long", "edge") and play.shot != "free_kick" and _A_MOVE.search(how)
    described, in_the_balance = rewritten or play.manner.formula, not point.side or lead_of(point.side, voice.score) < 2
    fitting = {
        "close": play.outcome in WOODWORK or rewritten and play.size >= _CLEAR and bool(_NARROWLY.search(how)),
        "chance": clear,
        "threat": described and in_the_balance and play.size >= _A_THREAT and not _PASSIVE.search(how),
    }
    return [key for key, fits in fitting.items() if fits]


def aim_of(voice: Voice, point: Point) -> dict[str, str]:
    """What a goal would have done to the score, if that is sure."""
    story = voice.story
    earlier = [goal for goal in story.state.goals if story.chronology.place(goal) <= point.place]
    unsure = not story.order_known or any(goal.doubts for goal in earlier) or len(earlier) != sum(voice.score)
    key = "unsure"
    if point.side and not (unsure or story.state.aggregate):
        lead = max(-2, min(2, lead_of(point.side, voice.score)))
        again = lead == -2 and earlier[-1].scoring_side == point.side
        key = "again" if again else str(lead) if earlier else "goalless"
    return dict(zip(("to_score", "scoring", "aim"), table("chances.aims")[key], strict=True))


def aim_is_news(voice: Voice, point: Point) -> bool:
    """What a side was looking for is said once, and not in two sentences running."""
    return not aims_in(voice.last_words) and aim_of(voice, point)["aim"] not in voice.aims


def aims_in(text: str) -> frozenset[str]:
    return frozenset(aim for *_, aim in table("chances.aims").values() if f" {aim}" in text)


def _when(voice: Voice, point: Point, soon: bool, in_a_run: bool) -> str:
    """A big chance has its minute. Any other has one only if nothing else places it."""
    play, rough = point.plays[0], ""
    if not (play.minute and is_big(play)) or in_a_run and play.outcome not in WOODWORK:
        rough = voice.roughly(play, point.id)
        if soon and not rough and not _FOLLOWED.search(voice.last_words):
            rough = voice.phrases.must_say("time.next", about=point.id)
        if rough or not play.minute or is_tame(play) or _A_MINUTE.search(voice.last_words):
            return rough
    return voice.in_passing(play, point.id)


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
