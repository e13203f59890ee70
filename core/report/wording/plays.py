"""The plain wording of a play: only what its sure fields say."""

import re

from core.report.wording.english import lemma
from core.report.wording.marks import player
from core.report.wording.phrases import table
from core.report.wording.voice import Voice
from core.tracking.happenings import Play

_IN_THE_NET = ("goal", "disallowed")


def plain_play(voice: Voice, play: Play, shooter: str | None = None, supplied: bool = True) -> str | None:
    """A clause that begins with its subject. None if nothing is known beyond who it was."""
    shooter = shooter or player(play.shooter)
    if not shooter:
        return None
    say = voice.phrases.say
    facts = voice.facts(
        None, play.shooter, about=play.id, shooter=shooter, creator=player(play.creator), keeper=player(play.stopper)
    )
    if play.outcome == "own_goal":
        ball = table("plays.ball").get(play.supply)
        return say("plays.own_goal.supplied", "plays.own_goal.forced", "plays.own_goal.alone", **facts, ball=ball)
    scored = play.outcome in _IN_THE_NET
    finish = finish_of(voice, play)
    passed = lemma(play.supply_word or "") in table("plays.passes") or play.manner.assisted
    crossed = "cross" if play.manner.crossed else None  # the reader cannot choose it over a corner
    supply: str = play.supply or crossed or ("pass" if play.creator and passed else "unsaid")
    if play.shot in ("penalty", "free_kick") or not supplied:
        supply = "none"
    known = play.shot or play.range or play.place or play.stopper or supply not in ("unsaid", "pass") or _verb(play)
    if scored and not (known or play.manner.outside_the_box):
        return None
    facts |= {
        "finish": finish,
        "first_time": play.shot in ("header", "volley"),
        "link": "and"
        if scored or play.outcome in ("post", "bar") or finish.startswith(("forced", "tested"))
        else "but",
    }
    keys = [f"plays.supply.{supply}.{who}" for who in ("named", "unnamed")]
    keys += ["plays.supply.unsaid.named"] * (supply not in ("none", "rebound", "error", "solo"))
    clause = say(*keys, "plays.supply.none.unnamed", **facts, scored=scored)
    return (
        say("plays.flagged", about=play.id, clause=clause, turned=" but " in f"{clause}")
        if play.offside and not scored
        else clause
    )


def finish_of(voice: Voice, play: Play) -> str:
    """What the shooter did, and how it ended: `headed wide from close range`."""
    say = voice.phrases.say
    set_piece = play.shot in ("penalty", "free_kick")
    # Most shots come from inside the area, so it is said only of a goal, or for want of anything else.
    little_else = not (play.shot or play.stopper or "inside the" in voice.last_words)
    telling_range = play.shot != "penalty" and (play.range != "box" or play.outcome in _IN_THE_NET or little_else)
    where = "outside" if play.manner.outside_the_box else play.range
    range_ = say(f"plays.range.{where}", about=play.id) if telling_range else None
    attempt = say(f"plays.attempt.{_shot(play)}", "plays.attempt.any", about=play.id)
    verb, his = _verb(play), voice.namer.pronouns(play.shooter).his
    facts = voice.facts(
        None, play.shooter, about=play.id, verb=verb, attempt=attempt, range=range_ or "",
        own_attempt=re.sub("^an?(?= )", his, f"{attempt}"), keeper=player(play.stopper),
        place=table("plays.place").get(play.place),
        with_it=f"with {attempt}" if table("plays.attempt").get(play.shot) else "",
        struck=play.shot_word in ("shot", "shoots", "shoot") and not play.shot,
        set_piece=set_piece, stood=play.outcome == "goal", low="low" if play.shot == "low" else "",
        just="just" if play.manner.narrowly else "",
    )  # fmt: skip
    if play.stopper and not voice.may_keep_goal(play.stopper) and play.shot != "penalty":
        if play.outcome == "saved":
            return voice.phrases.must_say("plays.saved.by_anyone", **facts)
        facts |= {"keeper": None} if play.outcome in _IN_THE_NET else {}
    if play.outcome in _IN_THE_NET:
        kind = f"plays.goal.{play.shot if set_piece else 'open_play'}"
        finishes = ["panenka"] * play.is_a_panenka + ["placed", "past", "struck", "scored"]
        return voice.phrases.must_say(*(f"{kind}.{known}" for known in finishes), **facts)
    return voice.phrases.must_say(f"plays.{play.outcome}.full", f"plays.{play.outcome}.least", **facts)


def _shot(play: Play) -> str | None:
    return "half_volley" if play.shot == "volley" and play.manner.half_volley else play.shot


def _verb(play: Play) -> str | None:
    """The comment's own verb if it is one that fits any phrase, or else the one that the kind of shot implies."""
    implied: str | None = table("plays.verb_of_shot").get(_shot(play))
    if implied or not play.shot_word:
        return implied
    verbs = table("plays.verbs") | (table("plays.verbs_of_goals") if play.outcome in _IN_THE_NET else {})
    return verbs.get(play.shot_word) or verbs.get(lemma(play.shot_word))
